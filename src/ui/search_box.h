/// A search box: a text field, and a list of the items that match it.
#pragma once

#include "base/arena.h"
#include "ui/widgets.h"

typedef struct {
    const char *text;
    const char *tag;    ///< its kind, shown at the right
    const char *detail; ///< shown at the foot while it is selected
    bw_colour tag_colour;
    uint32_t kind, number; ///< the caller's own
    const char *only_for;  ///< NULL, or a static word without which the query does not list it
} bw_search_item;

/// Empty when zeroed.
typedef struct {
    bw_field query;
    BW_ARRAY(bw_search_item) entries;
    BW_ARRAY(struct bw_ranked_item) ranking; ///< those that match, best first
    bw_list list;                            ///< its rows are those of the ranking
    bw_arena texts;
} bw_search_box;

typedef struct {
    const char *prompt; ///< placeholder for an empty query
    const char *empty;  ///< shown if there are no items
    const char *action; ///< what Enter does
} bw_search_box_desc;

/// Keeps printable copies of the strings. Call bw_search_box_rank after the last.
void bw_search_box_add(bw_search_box *box, bw_search_item item);
/// Of equal matches, the one that was added first comes first.
void bw_search_box_rank(bw_search_box *box);
/// Drops the items, and keeps what was typed.
void bw_search_box_clear(bw_search_box *box);

/// Call when the query has changed. Ranks again, and selects the best.
void bw_search_box_requery(bw_search_box *box);
/// NULL if nothing matches.
const bw_search_item *bw_search_box_selected(const bw_search_box *box);

typedef enum { BW_SEARCH_OPEN, BW_SEARCH_CHOSEN, BW_SEARCH_CLOSED } bw_search_result;

bw_search_result bw_draw_search_box(bw_widgets *widgets, bw_search_box *box, const bw_search_box_desc *desc);
