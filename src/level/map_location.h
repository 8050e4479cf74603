/// Where a map is, and the steps from there to a level.
#pragma once

#include "level/game_folders.h"
#include "level/map_list.h"

typedef enum {
    BW_FROM_FILE,    ///< `path` is the map
    BW_FROM_ARCHIVE, ///< `member` of the archive at `path`
    BW_FROM_FOLDER,  ///< the winning `member` of the folder at `path`, with its archives
    BW_FROM_GAME,    ///< the winning `member` of `game`
    BW_FROM_BUILTIN, ///< `member` of the library's built-in archive
} bw_origin_kind;

typedef struct {
    bw_map_entry map;
    bw_origin_kind kind;
    const char *path, *member;
    uint32_t game;
} bw_origin;

/// The search path that holds a member. NULL if an archive cannot be read.
bw_files *bw_origin_files(bw_library *library, const bw_origin *origin, bw_error *error);

bw_level *bw_origin_load(bw_library *library, const bw_origin *origin, const bw_level_request *request,
                         bw_error *error);

/// Fills in the level's `files`, `materials` and `game`, once its map is read. `source` is NULL, or stands in for a map
/// that is yet to be compiled.
void bw_find_assets(bw_level *level, bw_library *library, const bw_origin *origin, const bw_map_file *source);

/// Compiles a .map file, and finds the level's assets on the way.
bool bw_origin_compile(bw_level *level, bw_library *library, const bw_origin *origin, bw_compile_settings settings,
                       bw_compiled *result, bw_error *error);
