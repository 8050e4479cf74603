/// Where a frame draws each triangle, worked out on the CPU.
#pragma once

#include "inspect/pick.h"

typedef BW_ARRAY(bw_pick) bw_model_instances;

/// The world, and each inline model and prop where it stands. A placement's `model` is here a batch's `model`.
bw_model_instances bw_list_model_instances(const bw_scene *scene, const bw_frame *frame);

/// Takes a batch's vertices to where they are drawn.
typedef struct {
    const bw_mesh *mesh;
    bw_vec3 origin;
    bw_axes axes, camera; ///< the camera's are in the model's space
    bw_vec3 scale;
    const bw_deform *sprite; ///< or NULL
} bw_vertex_transform;

bw_vertex_transform bw_vertex_transform_of(const bw_scene *scene, const bw_pick *pick, bw_axes camera);

typedef struct {
    bw_vec3 corners[3];
    bw_vec3 area; ///< along its front normal, and twice as long as its area
} bw_world_triangle;

bw_vec3 bw_transform_vertex(const bw_vertex_transform *model, uint32_t vertex_number);
bw_world_triangle bw_transform_triangle(const bw_vertex_transform *model, uint32_t first_index);
