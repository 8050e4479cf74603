/// What is drawn along a line of sight.
#pragma once

#include "scene/scene.h"

typedef struct {
    const bw_batch *batch;
    const bw_surface *surface;
    bw_placement placement; ///< its entity is BW_NONE for the world
    bw_vec3 scale;
    float distance;
    bw_vec3 point, normal; ///< in the world; the normal faces the eye
} bw_pick;

enum { BW_MAX_PICKS = 8 };

/// Nearest first, as far as the first surface that cannot be seen through.
typedef struct {
    bw_pick items[BW_MAX_PICKS];
    uint32_t count;
} bw_picks;

/// The triangles that the frame draws at a place in its picture, which runs from -1 to 1 rightwards and upwards.
/// Waves and bulges are taken at rest.
bw_picks bw_pick_at(const bw_scene *scene, const bw_frame *frame, float right, float up);

/// Adds the outline of the picked surface.
void bw_debug_pick_outline(bw_debug_draw *debug, const bw_scene *scene, const bw_frame *frame, const bw_pick *pick);
