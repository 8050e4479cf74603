/// The built-in level's images, each as a function of a point: u runs right and v down, from 0 to 1.
#pragma once

#include "pattern.h"

typedef struct {
    bw_vec3 colour;
    float height; ///< in texture widths; slopes are shaded as if lit from above
    float clear;  ///< 1 less the alpha
} texel;

typedef texel painter(float u, float v);

/// Building materials.
painter paint_ashlar, paint_rustic, paint_rock, paint_stone, paint_voussoirs, paint_dentils, paint_riser, paint_coffer,
    paint_plaster, paint_paving, paint_marble, paint_roof, paint_wood, paint_bronze, paint_copper;

/// Ornament, plants, water and light.
painter paint_mosaic, paint_stars, paint_compass, paint_door, paint_railing, paint_leading, paint_pane, paint_enamel,
    paint_hedge, paint_leaves, paint_creeper, paint_water, paint_caustics, paint_lantern, paint_halo, paint_swirl;

/// The sides of the sky box.
painter paint_east, paint_west, paint_north, paint_south, paint_zenith, paint_nadir;
