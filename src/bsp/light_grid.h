/// The grid that lights whatever has no lightmap.
#pragma once

#include "bsp/brightness.h"

/// Where the grid's points lie. Cell (x, y, z) is number x + counts[0] * (y + counts[1] * z).
typedef struct {
    bw_vec3 origin, spacing;
    uint32_t counts[3];
} bw_grid_layout;

/// From the world's bounds and the worldspawn's `gridsize`.
bw_grid_layout bw_grid_layout_of(bw_bounds world, const bw_entity *worldspawn);

/// Colours are 0..1, and `direction` points to the light.
typedef struct {
    bw_vec3 ambient, directed, direction;
} bw_grid_light;

/// An even light if the map's grid is absent or does not fit `layout`.
bw_grid_light bw_grid_light_at(const bw_bsp *bsp, const bw_grid_layout *layout, bw_brightness brightness,
                               bw_vec3 point);
