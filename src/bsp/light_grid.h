/// Stored light: its brightening at load, and the grid that lights whatever has no lightmap.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"

/// Multiplies by 2^shift. Where that overflows the colour is scaled back as a whole, which keeps its hue.
static inline void bw_overbright_shift(const uint8_t stored[3], uint32_t shift, uint8_t shown[3])
{
    uint32_t red = stored[0], green = stored[1], blue = stored[2], highest = BW_MAX(BW_MAX(red, green), blue);
    bool overflows = highest << shift > 255;
    shown[0] = (uint8_t)(overflows ? red * 255 / highest : red << shift);
    shown[1] = (uint8_t)(overflows ? green * 255 / highest : green << shift);
    shown[2] = (uint8_t)(overflows ? blue * 255 / highest : blue << shift);
}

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
bw_grid_light bw_grid_light_at(const bw_bsp *bsp, const bw_grid_layout *layout, uint32_t shift, bw_vec3 point);
