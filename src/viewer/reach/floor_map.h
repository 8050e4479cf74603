/// A search's spots as tiles on the floor, coloured by the time to get there.
#pragma once

#include "debug/draw.h"
#include "reach/reach.h"
#include "visibility/pvs.h"

enum { BW_TIME_BANDS = 6 };

/// Tiles that are near one another, and are culled together.
typedef struct {
    bw_bounds bounds;
    uint32_t end; ///< of its vertices
} bw_floor_chunk;

/// Empty when zeroed.
typedef struct {
    bw_debug_draw tiles;
    BW_ARRAY(bw_floor_chunk) chunks;
    char bands[BW_TIME_BANDS][32]; ///< the legend's texts
    uint32_t band_count;           ///< those that have tiles, and any before them
} bw_floor_map;

/// `game` supplies the movers. If it is cancelled, the map is incomplete.
bw_floor_map bw_floor_map_create(const bw_reach *reach, const bw_game *game, const atomic_bool *cancel);
void bw_floor_map_free(bw_floor_map *map);

/// Adds the tiles in view, and the legend.
void bw_floor_map_draw(const bw_floor_map *map, const bw_bsp *bsp, const bw_cull_view *view, bw_debug_draw *debug);
