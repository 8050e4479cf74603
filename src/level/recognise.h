/// Which game a map is for. No engine asks this, so it is judged from the signs that the profiles list.
#pragma once

#include "compile/map_file.h"
#include "files/games.h"
#include "level/level.h"

/// A map and its surroundings.
typedef struct {
    const bw_level *level;          ///< with its name and its own files; and its map, unless there is a `source`
    const bw_map_file *source;      ///< or NULL
    const char *pack;               ///< the archive or unpacked archive that holds it, or NULL
    const char *folder;             ///< the data folder that it lies in, or NULL
    const bw_profile *installed;    ///< of the installed game that has that folder, or NULL
    const bw_game_data_list *given; ///< the folders that the user named, or NULL
} bw_map_evidence;

/// The profile that has the strongest signs, or NULL if none has any.
const bw_profile *bw_recognise_game(const bw_map_evidence *map);

const bw_profile *bw_first_profile_of(bw_bsp_format format);

/// The last resorts. Without a `profile`, it is the first of the map's format. And a map whose lightmaps Quake III's
/// engine could not use is not for that engine, wherever it lies.
const bw_profile *bw_settle_profile(const bw_profile *profile, const bw_bsp *bsp);
