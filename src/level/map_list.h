/// The maps that some MAP arguments stand for. Loading them in turn lists each game and folder only once.
#pragma once

#include "level/level.h"

/// Not for use by two threads at once.
typedef struct bw_map_list bw_map_list;

/// Its strings last as long as the list. They come from files, so pass them through bw_printable to show them.
typedef struct {
    const char *name;   ///< bare, such as "oa_dm1"; its only slash is that of "mp/NAME"
    const char *game;   ///< the name or folder of the game that it was found in by name, else NULL
    const char *source; ///< the file, as bw_file_describe writes it
} bw_map_entry;

/// `games` are as in bw_level_request. NULL if one of them is not a folder.
bw_map_list *bw_map_list_create(const char *const *games, uint32_t game_count, bw_error *error);
/// Levels that were loaded from it stay usable.
void bw_map_list_destroy(bw_map_list *maps);

/// Lets BW_BUILTIN name the map in this pk3.
void bw_map_list_set_builtin(bw_map_list *maps, const bw_embedded *archive);

/// Adds what a MAP argument stands for: one map, or by name each winning map of a folder or an archive. Fails if
/// there is none.
bool bw_map_list_add(bw_map_list *maps, const char *argument, bw_error *error);
/// The same for an empty list, but it also fails if the argument stands for more than one map.
bool bw_map_list_add_one(bw_map_list *maps, const char *argument, bw_error *error);
/// Adds every map of every game, game by game.
void bw_map_list_add_games(bw_map_list *maps);

uint32_t bw_map_list_count(const bw_map_list *maps);
bw_map_entry bw_map_list_entry(const bw_map_list *maps, uint32_t index);

/// A "bad-archive" warning for each archive that could not be read when all its maps were wanted. A map that is found
/// by name adds none: its level's notes have them.
const bw_notes *bw_map_list_notes(const bw_map_list *maps);

/// Ignores the map and the games of `request`. NULL on failure.
bw_level *bw_map_list_load(bw_map_list *maps, uint32_t index, const bw_level_request *request, bw_error *error);
