/// A search box: a text field, and a list of the items that match it.
#pragma once

#include "base/arena.h"
#include "ui/menu.h"

typedef struct {
    const char *text;
    const char *tag;    ///< its kind, shown at the right
    const char *detail; ///< shown at the foot while it is selected
    bw_colour tag_colour;
    uint32_t kind, number; ///< the caller's own
} bw_search_item;

/// Empty when zeroed.
typedef struct {
    char query[96];
    BW_ARRAY(bw_search_item) entries;
    BW_ARRAY(struct bw_ranked_item) ranking; ///< those that match, best first
    bw_menu menu;                            ///< its rows are those of the ranking
    bw_arena texts;
} bw_search_box;

typedef struct {
    const char *prompt; ///< placeholder for an empty query
    const char *empty;  ///< shown if there are no items
    const char *action; ///< what Enter does
    bool with_picture;
    bw_image picture; ///< of the selected item, if it has pixels
} bw_search_box_desc;

/// Keeps printable copies of the strings. Call bw_search_box_rank after the last.
void bw_search_box_add(bw_search_box *box, bw_search_item item);
/// Of equal matches, the one that was added first comes first.
void bw_search_box_rank(bw_search_box *box);
/// Drops the items, and keeps what was typed.
void bw_search_box_clear(bw_search_box *box);

/// Both rank again, and select the best.
void bw_search_box_type(bw_search_box *box, const char *text);
void bw_search_box_erase(bw_search_box *box, bool whole_word);

/// Stops at either end.
void bw_search_box_move(bw_search_box *box, int rows);
/// NULL if nothing matches.
const bw_search_item *bw_search_box_selected(const bw_search_box *box);

void bw_draw_search_box(bw_canvas *canvas, bw_search_box *box, const bw_search_box_desc *desc);
