/// One view being listed: what draw_list.c shares with far_to_near.c.
#pragma once

#include "scene/draw_list.h"

/// A model's place in the world.
typedef struct {
    bw_vec3 origin;
    bw_axes axes;
    float scale;
} bw_pose;

/// An inline model or a prop that is in view.
typedef struct bw_copy {
    bw_pose pose;
    bw_grid_light light;
    int32_t fog;   ///< a prop's
    uint32_t next; ///< the next copy of the same body, or BW_NONE
} bw_copy;

typedef struct {
    bw_draw_list *list;
    bw_scene *scene;
    const bw_frame *frame;
    uint32_t style;
    const bw_camera *camera;
    bw_sight sight;
    const uint64_t *visible;
    bw_projection projection;
    uint32_t world_setting;
} bw_lister;

/// A draw of the batch with no ranges yet. `copy` is NULL for the world.
bw_draw bw_start_draw(const bw_lister *view, bw_batch *batch, const bw_copy *copy);
void bw_add_indices(bw_draw_list *list, const bw_draw *draw, uint32_t first_index, uint32_t index_count);
/// The draw takes the ranges that were added since it was started.
void bw_finish_draw(const bw_lister *view, bw_draw draw);

/// All three for what is visible of a batch.
void bw_list_batch(const bw_lister *view, bw_batch *batch, const bw_copy *copy);

/// Lists the tree's visible polygons, and those of the models in view that belong with them.
void bw_list_far_to_near(const bw_lister *view, const bw_scene_order *order, bw_order_kind kind);
