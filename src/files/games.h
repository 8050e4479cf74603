/// Games that are installed in their usual places, which the profiles list.
#pragma once

#include "files/files.h"

typedef struct {
    const char *name;          ///< such as "OpenArena", or a folder as the user gave it
    bw_strings folders;        ///< from the highest priority down; at least one
    bw_files *files;           ///< NULL until its folders are mounted
    const bw_profile *profile; ///< NULL for a folder that the user gave
} bw_game_data;

typedef BW_ARRAY(bw_game_data) bw_game_data_list;

/// In the order that a map's name is looked up in.
bw_game_data_list bw_find_installed_games(void);
void bw_game_data_list_free(bw_game_data_list *games);
