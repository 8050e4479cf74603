/// What is drawn along a line of sight.
#pragma once

#include "scene/scene.h"

typedef struct {
    const bw_batch *batch;
    const bw_surface *surface;  ///< NULL, like the batch, for what an overlay shows
    bw_overlay_subject subject; ///< only for that
    bw_placement placement;     ///< its entity is BW_NONE for the world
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

/// Merges into what bw_pick_at found there the shapes of the prepared overlays in `shown`.
void bw_pick_overlays(bw_picks *picks, const bw_scene *scene, const bw_frame *frame, uint32_t shown, float right,
                      float up);

/// One of bw_all_entities, as the overlay would give it.
bw_pick bw_pick_of_entity(uint32_t entity);

/// Adds the outline of what was picked.
void bw_debug_pick_outline(bw_debug_draw *debug, const bw_scene *scene, const bw_frame *frame, const bw_pick *pick);
