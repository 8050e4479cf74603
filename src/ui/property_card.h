/// The inspector's card.
#pragma once

#include "inspect/properties.h"
#include "ui/widgets.h"

typedef struct {
    const bw_properties *properties;
    uint32_t page; ///< wraps round
    uint32_t layer, layer_count;
    const char *copy_keys, *page_keys, *layer_keys;
    bool pinned;
    bool with_pointer; ///< its foot has buttons, and not keys
} bw_property_card;

typedef enum {
    BW_CARD_NOTHING,
    BW_CARD_LINK,
    BW_CARD_PAGE,
    BW_CARD_LAYER,
    BW_CARD_COPY,
    BW_CARD_PIN,
    BW_CARD_CLOSE
} bw_card_part;

typedef struct {
    bw_card_part part;
    uint32_t entity; ///< of a link
} bw_card_click;

/// At the top right of `room`, clear of the crosshair. Takes its height from the room.
bw_card_click bw_draw_property_card(bw_widgets *widgets, bw_rect *room, const bw_property_card *card);
