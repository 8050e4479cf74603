/// The games that are on offer, and the folder and archive in use. Each is listed when it is first needed.
#pragma once

#include "base/os.h"
#include "files/files.h"

typedef struct {
    char *name;         ///< of an installed game, or a folder as it was given
    bw_strings folders; ///< real paths for an installed game
    bw_files *files;
} bw_game_data;

typedef struct {
    char *path;
    bw_files *files;
} bw_opened_path;

typedef struct {
    BW_ARRAY(bw_game_data) games; ///< from the highest priority down
    bool given;                   ///< the games were named by the user, and are all used together
    bool sought;
    bw_opened_path folder, archive; ///< the latest of each
    const bw_embedded *builtin;     ///< the built-in level's pk3, or NULL
    bw_files *builtin_files;
} bw_library;

bool bw_library_open(bw_library *library, const char *const *folders, uint32_t count, bw_error *error);
void bw_library_close(bw_library *library);

/// Finds the installed games, if none were given and this is the first call.
uint32_t bw_library_game_count(bw_library *library);
bw_files *bw_library_game(bw_library *library, uint32_t game);
/// The game that has this among its folders, or BW_NONE.
uint32_t bw_library_game_at(bw_library *library, const char *folder);

/// Each result holds until the next call of the same function. Share it to keep it.
bw_files *bw_library_folder(bw_library *library, const char *folder);
bw_files *bw_library_archive(bw_library *library, const char *path, bw_error *error);
bw_files *bw_library_builtin(bw_library *library, bw_error *error);
