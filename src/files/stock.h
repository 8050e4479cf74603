/// Which files on a search path are stock: part of the base game, so that every player has them.
///
/// A game's folder also collects downloads and a designer's own files. So where the archives that the profile names
/// are found, only they are stock. A folder that the user names as a game counts whole if it is a mod or a game that
/// has no such archives, but for the map's own archive and the loose files around the map.
#pragma once

#include "files/games.h"

typedef enum {
    BW_ORIGIN_STOCK,
    BW_ORIGIN_OWN,     ///< in the archive or unpacked archive that holds the map
    BW_ORIGIN_OUTSIDE, ///< loose, or in a neighbour's archive
} bw_file_origin;

/// Says where the map lies: in `folder`, and in `pack` unless that is NULL. `games` are those that are on the path.
void bw_files_locate_stock(bw_files *files, const bw_game_data *games, uint32_t game_count, const char *folder,
                           const char *pack);

/// A map that is in one of the game's own archives is stock too.
bw_file_origin bw_files_origin(const bw_files *files, const bw_file *file);

/// The highest copy of the name that is stock, whether or not another overrides it; or NULL.
const bw_file *bw_files_find_stock(bw_files *files, const char *name);

/// A new search path with the profile and the stock files of this one, and no others.
bw_files *bw_files_create_stock(const bw_files *files);
/// Puts such a path below the archive `pack`, which is on `files` already, and takes its profile.
void bw_files_add_stock(bw_files *files, const bw_files *stock, const char *pack);
