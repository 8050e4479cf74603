/// A panel with a line to type in, and the choices that match it.
#pragma once

#include "base/arena.h"
#include "ui/menu.h"

typedef struct {
    const char *text;
    const char *tag;    ///< its kind, shown at the right
    const char *detail; ///< shown at the foot while it is chosen
    bw_colour tag_colour;
    uint32_t kind, number; ///< the caller's own
} bw_search_item;

/// Empty when zeroed.
typedef struct {
    char typed[96];
    BW_ARRAY(bw_search_item) choices;
    BW_ARRAY(struct bw_ranked_choice) ranking; ///< those that match, best first
    bw_menu menu;                              ///< its rows are those of the ranking
    bw_arena texts;
} bw_finder;

typedef struct {
    const char *prompt; ///< stands where nothing is typed yet
    const char *empty;  ///< stands for the choices if there are none
    const char *action; ///< what Enter does
    bool with_picture;
    bw_image picture; ///< of the chosen one, if it has pixels
} bw_finder_look;

/// Keeps safe copies of the strings. Call bw_finder_rank after the last.
void bw_finder_add(bw_finder *finder, bw_search_item choice);
/// Of equal matches, the one that was added first comes first.
void bw_finder_rank(bw_finder *finder);
/// Drops the choices, and keeps what was typed.
void bw_finder_clear(bw_finder *finder);

/// Both rank again, and choose the best.
void bw_finder_type(bw_finder *finder, const char *text);
void bw_finder_erase(bw_finder *finder, bool whole_word);

/// Stops at either end.
void bw_finder_move(bw_finder *finder, int rows);
/// NULL if nothing matches.
const bw_search_item *bw_finder_chosen(const bw_finder *finder);

void bw_draw_finder(bw_canvas *canvas, bw_finder *finder, const bw_finder_look *look);
