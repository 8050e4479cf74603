/// Which installed game supplies the assets of a map that lies in none.
#pragma once

#include "level/recognise.h"
#include "level/search_paths.h"

typedef struct {
    uint32_t game; ///< BW_NONE if none suits the map
    bool related;  ///< it has materials that the map's own files lack, or the map's folder is named as its own is
} bw_game_choice;

/// `profile` is the map's, or NULL if that is not known yet. `notes`, which may be NULL, is told of a guess.
bw_game_choice bw_choose_game(const bw_map_evidence *map, bw_search_paths *paths, const bw_profile *profile,
                              bw_notes *notes);
