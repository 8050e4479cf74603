/// The thumbnail cache. Each map has a record of its details and, if one was drawn, a PNG of its plan. Whatever is
/// missing, damaged or older than its map reads as absent, and a failure to write is ignored. `folder` may be NULL.
#pragma once

#include "base/os.h"
#include "browse/details.h"

/// The folder's name holds the format's version. NULL if the user has no cache. Free it.
char *bw_thumbnail_folder(void);

bool bw_cache_read_details(const char *folder, const bw_found_map *map, bw_map_details *details);
/// `state` is that of the map's file before it was read. Drops the map's plan.
void bw_cache_write_details(const char *folder, const bw_found_map *map, bw_path_state state,
                            const bw_map_details *details);

bool bw_cache_read_plan(const char *folder, const bw_found_map *map, bw_image *plan);
void bw_cache_write_plan(const char *folder, const bw_found_map *map, bw_image plan);
