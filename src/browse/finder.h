/// Finds every map below some folders, one file at a time, so that the caller can stop or do other work in between.
/// Unlike a search path, it keeps every version of a name, and goes into subfolders.
#pragma once

#include "base/notes.h"
#include "base/string_map.h"

typedef struct {
    char *name;   ///< bare, such as "oa_dm1"
    char *source; ///< the MAP argument that opens this copy
    char *path;   ///< the file on disk: the map itself or an archive
} bw_found_map;

typedef BW_ARRAY(bw_found_map) bw_found_maps;

/// Empty when zeroed.
typedef struct {
    bw_notes *notes; ///< NULL, or told of what cannot be read
    bool skip_subfolders;
    bw_strings queue; ///< breadth first, so that what is near comes soon
    uint32_t next, root_count;
    bw_strings folders; ///< those that were listed, since links may form a loop
    bw_string_map listed;
} bw_map_finder;

/// Adds a folder, an archive, a map or FILE.pk3:NAME. Only before the first step.
void bw_finder_add(bw_map_finder *finder, const char *path);
/// Looks at one file or folder, and adds its maps. False if none was left.
bool bw_finder_step(bw_map_finder *finder, bw_found_maps *maps);
void bw_finder_free(bw_map_finder *finder);

void bw_found_map_free(bw_found_map *map);
void bw_found_maps_free(bw_found_maps *maps);

/// By name, with numbers in their order, and then by source.
int bw_compare_found_maps(const bw_found_map *a, const bw_found_map *b);

/// Whether the MAP argument is a folder with a map somewhere in it, or an archive with several.
bool bw_needs_browsing(const char *argument);

/// Whether its extension is that of a map or an archive.
bool bw_may_hold_maps(bw_text name);
/// Free it.
char *bw_path_in(const char *folder, const char *name);
