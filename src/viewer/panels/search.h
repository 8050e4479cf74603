/// The state that the search and findings panels share, and their items (search_items.c).
#pragma once

#include "app/bookmarks.h"
#include "ui/search_box.h"
#include "viewer/actions.h"
#include "viewer/session.h"

typedef struct {
    bw_search_box box;
    bool stale;             ///< the items must be listed again
    bw_bookmarks bookmarks; ///< what the bookmark items index
} bw_search_list;

/// These add items to the box.
void bw_list_everything(bw_viewer *viewer);
void bw_list_findings(bw_search_list *search, bw_session *session);
void bw_run_search_item(bw_viewer *viewer, bw_search_item item);
/// Frees the items, and keeps what was typed.
void bw_search_clear(bw_search_list *search);
