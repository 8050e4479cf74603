/// Light sources, and the light that reaches a sample from them: directly, or by way of the sky and other surfaces.
#pragma once

#include "compile/light/charts.h"
#include "compile/lists.h"

typedef enum { BW_EMIT_POINT, BW_EMIT_SPOT, BW_EMIT_AREA } bw_light_kind;

struct bw_light {
    bw_vec3 position;
    float range;
    int32_t cluster;
    bw_light_kind kind;
    bw_vec3 colour; ///< its largest component is 1, or -1 in a light that darkens
    float power;    ///< the light at a distance of 1
    bool linear, ignores_angle;
    bw_vec3 direction;    ///< of a spot or an area light
    float cone;           ///< how much a spot widens for each unit
    bw_vec3 half_axes[2]; ///< from an area light's centre to its edges
};

// lights.c and area_lights.c

/// Finds the lights, the suns, the sky's light and the ambient light.
void bw_find_lights(bw_light_baker *baker);
/// Adds area lights for a face that emits light. No part of it is made smaller than `min_size`.
void bw_add_area_lights(bw_light_baker *baker, uint32_t face, float min_size);

// direct.c

enum { BW_TILE_SIDE = 8, BW_TILE = BW_TILE_SIDE * BW_TILE_SIDE };

/// Lists the lights that may light something in the box. False if all of the box is in solid or outside the map.
bool bw_cull_lights(const bw_light_baker *baker, bw_bounds box, bw_indices *lights);

/// Adds what the suns and the listed lights give to at most BW_TILE samples. If they are close neighbours in rows,
/// `row_length` says so, and faint lights then need fewer rays; else it is 0.
void bw_add_direct_light(const bw_light_baker *baker, const bw_indices *lights, const bw_sample *samples,
                         uint32_t count, uint32_t row_length, bw_irradiance *irradiance);

// bounce.c

/// For surfaces, a cosine-weighted hemisphere round +Z; else the whole sphere. Free its `directions`.
bw_ray_set bw_make_ray_set(uint32_t count, bool for_surfaces);
/// Adds the light of the sky and of other surfaces, along the baker's `rays`.
void bw_add_indirect_light(const bw_light_baker *baker, const bw_sample *sample, bw_irradiance *irradiance);
/// Replaces `cache` by what the charts now reflect.
void bw_cache_radiosity(bw_light_baker *baker);

// luxels.c

/// For bw_bake_parallel, with the baker as the context. Makes the `samples`, `direct` and `lit` of a face's chart.
void bw_light_chart_direct(void *context, uint32_t face);
/// Likewise. Sets its `lit` to `direct` plus the indirect light.
void bw_light_chart_indirect(void *context, uint32_t face);

// grid.c

void bw_make_light_grid(bw_light_baker *baker);
