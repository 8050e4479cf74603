/// The inspector's card.
#pragma once

#include "inspect/properties.h"
#include "ui/theme.h"

typedef struct {
    const bw_properties *properties;
    uint32_t page; ///< wraps round
    uint32_t layer, layer_count;
    const char *copy_keys, *page_keys, *layer_keys;
} bw_property_card;

/// At the top right of `room`, clear of the crosshair. Takes its height from the room.
void bw_draw_property_card(bw_canvas *canvas, bw_rect *room, const bw_property_card *card);
