/// What a browser shows of a map: its title, author, game, modes and picture. No level is loaded for them.
#pragma once

#include "browse/finder.h"
#include "image/image.h"
#include "level/level.h"
#include "level/search_paths.h"

enum { BW_PREVIEW_WIDTH = 256, BW_PREVIEW_HEIGHT = 192 };

/// Printable text, which is "" where it is not known.
typedef struct {
    char title[96], author[64], game[48];
    char modes[96];    ///< such as "ffa team ctf"
    char problem[256]; ///< why the map cannot be read
} bw_map_details;

/// For one thread at a time.
typedef struct {
    bw_search_paths paths;
    char *cache; ///< the folder of the thumbnail cache, or NULL to keep none
} bw_map_reader;

/// `games` are as in bw_level_request. With `cached`, results are kept in the user's cache.
bw_map_reader bw_map_reader_create(const char *const *games, uint32_t game_count, bool cached);
void bw_map_reader_free(bw_map_reader *reader);

bw_map_details bw_read_map_details(bw_map_reader *reader, const bw_found_map *map);
/// The levelshot, or else a plan. It has no pixels if there is neither. Read the details first: that drops a cached
/// plan that is out of date.
bw_image bw_read_map_preview(bw_map_reader *reader, const bw_found_map *map);

/// Fills in the title, author and modes of a level that has its name, files and entities (description.c).
void bw_describe_level(const bw_level *level, const char *pack, bw_map_details *details);
/// The floors from above, coloured by height (plan.c).
bw_image bw_draw_plan(const bw_bsp *bsp);
