/// Finds which of the triangles in view are not behind walls, so that a driver that is slow need not be given the rest.
#pragma once

#include "scene/parts.h"
#include "visibility/occlusion/buffer.h"

/// Empty when zeroed. Reusing one saves its allocations.
typedef struct {
    bw_coverage coverage;
    /// These have a bit for each triangle of the scene's mesh. An occluder hides so much of what is drawn before it
    /// that its depth should go first.
    BW_ARRAY(uint64_t) shown, occluders;
    BW_ARRAY(struct bw_candidate) found, near_to_far;
} bw_occlusion;

/// Sorts out the world's surfaces in `visible`. Start `coverage` first.
void bw_find_shown(bw_occlusion *occlusion, bw_scene *scene, const uint64_t *visible, bw_vec3 eye, uint32_t style);
bool bw_shows_part(const bw_occlusion *occlusion, bw_mesh_part part);
void bw_occlusion_free(bw_occlusion *occlusion);
