/// A cache of search paths: one for each game, and the latest folder and archive. Each is mounted when it is first
/// needed, so loading many maps reads each pk3's directory once.
#pragma once

#include "files/games.h"

typedef struct {
    char *path;
    bw_files *files;
} bw_cached_path;

typedef struct {
    bw_game_data_list games; ///< from the highest priority down
    bool given;              ///< the games were named by the user, and are all used together
    bool games_known;        ///< they were given, or the installed ones have been searched for
    bw_cached_path folder, archive;
    const bw_embedded *builtin; ///< the built-in level's pk3, or NULL
} bw_search_paths;

/// With no `folders`, the games are the installed ones.
bool bw_search_paths_init(bw_search_paths *paths, const char *const *folders, uint32_t count, bw_error *error);
void bw_search_paths_free(bw_search_paths *paths);

/// Finds the installed games, if none were given and this is the first call.
uint32_t bw_search_paths_game_count(bw_search_paths *paths);
bw_files *bw_files_of_game(bw_search_paths *paths, uint32_t game);
/// The game that has this among its folders, or BW_NONE.
uint32_t bw_search_paths_game_at(bw_search_paths *paths, const char *folder);

/// Each result holds until the next call of the same function. Share it to keep it.
bw_files *bw_files_of_folder(bw_search_paths *paths, const char *folder);
/// `path` may be BW_BUILTIN.
bw_files *bw_files_of_archive(bw_search_paths *paths, const char *path, bw_error *error);
