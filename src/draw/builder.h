/// Adds one view's draws to a list. draw_list.c and far_to_near.c choose what to add, and in what order.
#pragma once

#include "draw/draw_list.h"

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
    bool hidden;   ///< behind walls, so it is only counted
} bw_copy;

typedef struct {
    bw_draw_list *list;
    bw_scene *scene;
    const bw_frame *frame;
    uint32_t style;
    const bw_camera *camera;
    bw_cull_view sight;
    const uint64_t *visible;
    const bw_occlusion *occlusion; ///< NULL if nothing is dropped for being behind walls
    bw_projection projection;
    uint32_t world_setting;
} bw_lister;

uint32_t bw_add_world_setting(const bw_lister *view);

/// A draw of the batch with no ranges yet. `copy` is NULL for the world.
bw_draw bw_start_draw(const bw_lister *view, bw_batch *batch, const bw_copy *copy);
void bw_add_indices(bw_draw_list *list, const bw_draw *draw, uint32_t first_index, uint32_t index_count);
/// The draw takes the ranges that were added since it was started.
void bw_finish_draw(const bw_lister *view, bw_draw draw);

/// All three for what is visible of a batch.
void bw_list_batch(const bw_lister *view, bw_batch *batch, const bw_copy *copy);

void bw_list_sky(const bw_lister *view, bw_batch *batch);

/// The game draws a sky first. It lies at the far depth, so it can as well wait for all that would paint over it.
void bw_delay_sky(bw_draw_list *list, uint32_t first_draw);
/// The ranges whose depth should go before the draws from `first_draw` on.
bw_ranges bw_list_occluders(const bw_lister *view, uint32_t first_draw);

/// Lists the tree's visible polygons, and those of the models in view that belong with them.
void bw_list_far_to_near(const bw_lister *view, const bw_scene_painter *order, bw_painter_set kind);
