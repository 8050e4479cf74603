/// Games that are installed in their usual places.
#pragma once

#include "base/os.h"

typedef struct {
    const char *name;   ///< such as "OpenArena"
    bw_strings folders; ///< from the highest priority down; at least one
} bw_installed_game;

typedef BW_ARRAY(bw_installed_game) bw_installed_games;

/// In the order that a map's name is sought in. If BSPWALK_SYSTEM_ROOT is set, the places outside the user's own
/// folders are taken to be below it.
bw_installed_games bw_installed_games_find(void);
void bw_installed_games_free(bw_installed_games *games);
