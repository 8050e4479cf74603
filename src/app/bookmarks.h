/// Saved views, in a file for each map's name. The window uses the names "1" to "9" and "last"; people may add others.
#pragma once

#include "base/memory.h"
#include "base/notes.h"
#include "base/view.h"

typedef struct {
    char name[64];
    bw_view view;
} bw_bookmark;

typedef BW_ARRAY(bw_bookmark) bw_bookmarks;

/// In file order. Bad lines are warnings in `notes`, which may be NULL. Free its `items`.
bw_bookmarks bw_bookmarks_read(const char *map, bw_notes *notes);

/// False, with `view` as it was, if the map has no such bookmark.
bool bw_bookmark_find(const char *map, const char *name, bw_view *view, bw_notes *notes);

bool bw_bookmark_save(const char *map, const char *name, bw_view view, bw_error *error);

/// The map's name in lower case, with any byte that might trouble a file system as %XX. Free it.
char *bw_escaped_map_name(const char *map);
