/// Where a map was found, and the steps of loading that the files of this folder share.
#pragma once

#include "base/arena.h"
#include "level/map_list.h"
#include "level/search_paths.h"

typedef enum {
    BW_FROM_FILE,    ///< `path` is the map
    BW_FROM_ARCHIVE, ///< `member` of the archive at `path`
    BW_FROM_FOLDER,  ///< the winning `member` of the folder at `path`, with its archives
    BW_FROM_GAME,    ///< the winning `member` of `game`
    BW_FROM_BUILTIN, ///< `member` of the built-in archive
} bw_map_location_kind;

typedef struct {
    bw_search_paths *paths;
    bw_map_location_kind kind;
    const char *path, *member;
    uint32_t game;
    bw_map_entry map;
} bw_map_location;

struct bw_map_list {
    bw_search_paths paths;
    bw_arena strings;
    bw_notes *notes;
    BW_ARRAY(bw_map_location) locations;
};

/// "." for a path that has none. Free it.
char *bw_folder_of(const char *path);

/// The search path that holds `member`. NULL if an archive cannot be read.
bw_files *bw_files_of_location(const bw_map_location *location, bw_error *error);

/// Fills in the level's `files`, with their profile, and its `game`, once its map is read. A .ent file replaces its
/// `entities`. `source` is NULL, or the .map that is about to be compiled.
void bw_find_assets(bw_level *level, const bw_map_location *location, const bw_map_file *source,
                    const bw_level_request *request);

/// Compiles a .map file, and finds the level's assets and materials on the way. `profile` is as in a request.
bool bw_compile_at(bw_level *level, const bw_map_location *location, const bw_profile *profile,
                   bw_compile_settings settings, bw_compiled *result, bw_error *error);
