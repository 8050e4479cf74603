/// What the files of this folder share while they list one view. draw_list.c is the main path.
#pragma once

#include "base/bitset.h"
#include "draw/draw_list.h"

/// A model's place in the world.
typedef struct {
    bw_vec3 origin;
    bw_axes axes;
    bw_vec3 scale;
} bw_pose;

#define BW_IDENTITY_POSE ((bw_pose){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .scale = {1, 1, 1}})

/// An inline model (a door, a lift) or a prop that is in view.
typedef struct bw_instance {
    bw_pose pose;
    bw_grid_light light;
    int32_t fog;   ///< a prop's, or -1
    uint32_t next; ///< the next instance of the same model, or BW_NONE
    bool occluded; ///< it is counted, but not drawn
} bw_instance;

typedef struct {
    bw_draw_list *list;
    const bw_scene *scene;
    const bw_frame *frame;
    const bw_camera *camera;
    const bw_visible_set *visible;
    uint32_t style;                  ///< as for bw_build_passes
    bw_occlusion *occlusion;         ///< NULL without occlusion culling
    const bw_scene_painter *painter; ///< NULL unless some surfaces are sorted back to front
    int32_t view_fog;                ///< the fog on all that is in no fog volume, or -1
    bool sky_is_portal;              ///< the sky is left to a view of its own
    bw_projection projection;
    uint32_t world_uniforms;
} bw_list_builder;

/// Consecutive surfaces, and their indices in the mesh.
typedef struct {
    uint32_t first, end;
    uint32_t first_index, index_count;
} bw_surface_run;

/// Moves `run`, which starts zeroed, to the batch's next run of set bits. If `visible` is NULL, every bit is set.
static inline bool bw_next_run(const bw_scene *scene, const bw_batch *batch, const uint64_t *visible,
                               bw_surface_run *run)
{
    uint32_t end = batch->first_surface + batch->surface_count, from = BW_MAX(run->end, batch->first_surface);
    run->first = visible ? bw_bit_find(visible, from, end, true) : from;
    if (run->first == end)
        return false;
    run->end = visible ? bw_bit_find(visible, run->first, end, false) : end;
    const bw_surface *surfaces = scene->surfaces.items;
    run->first_index = surfaces[run->first].part.first_index;
    run->index_count =
        surfaces[run->end - 1].part.first_index + surfaces[run->end - 1].part.index_count - run->first_index;
    return true;
}

/// Appends a range of indices. If it continues the last range, and that is `first_range` or later, they are merged.
static inline void bw_add_range(bw_draw_list *list, uint32_t first_range, uint32_t first_index, uint32_t index_count)
{
    uintptr_t offset = first_index * sizeof(uint32_t);
    uint32_t last = list->range_sizes.count - 1;
    if (list->range_sizes.count > first_range &&
        list->range_offsets.items[last] + (uintptr_t)list->range_sizes.items[last] * sizeof(uint32_t) == offset) {
        list->range_sizes.items[last] += (int32_t)index_count;
    } else {
        BW_PUSH(list->range_offsets, offset);
        BW_PUSH(list->range_sizes, (int32_t)index_count);
    }
}

// draw_list.c
void bw_cull(bw_visible_set *visible, const bw_scene *scene, const bw_frame *frame, bw_camera camera, bool no_pvs);
bw_view_draws bw_list_view(bw_list_builder *builder);
/// `instance` is NULL for the world.
void bw_list_batch(const bw_list_builder *builder, const bw_batch *batch, const bw_instance *instance);
/// A draw takes the indices that are added between its beginning and its end.
bw_draw bw_begin_draw(const bw_list_builder *builder, const bw_batch *batch, const bw_instance *instance);
void bw_add_indices(bw_draw_list *list, const bw_draw *draw, uint32_t first_index, uint32_t index_count);
void bw_end_draw(bw_draw_list *list, bw_draw draw);

// instances.c
/// Fills the list's `instances` with the models that are in view.
void bw_cull_instances(const bw_list_builder *builder);
/// Returns their index. `fog` may be -1, and `light` NULL.
uint32_t bw_add_view_uniforms(const bw_list_builder *builder, const bw_projection *projection, const bw_pose *model,
                              int32_t fog, const bw_grid_light *light);

// sky.c
void bw_list_sky(const bw_list_builder *builder, const bw_batch *batch);

// sky_portal.c
bool bw_sky_portal_in_view(const bw_list_builder *builder);
/// Adds the sky's faces to the depth pre-pass of the view that was listed last, so that nothing shows through them.
void bw_mask_sky_faces(const bw_list_builder *builder, bw_view_draws *view);
void bw_list_sky_portal(bw_list_builder builder);

// overdraw.c
/// Gives the view that was listed last a depth pre-pass, and moves its sky later. The picture stays the same.
void bw_reduce_overdraw(const bw_list_builder *builder, bw_view_draws *view);

// occlusion.c
/// Finds which of the world's visible triangles are not behind others.
void bw_cull_occluded(const bw_list_builder *builder);
/// As bw_add_indices, but occluded triangles are only counted.
void bw_add_unoccluded(const bw_list_builder *builder, const bw_draw *draw, const bw_instance *instance,
                       bw_surface_run run);
bool bw_is_occluded(const bw_occlusion *occlusion, bw_mesh_part part);
/// Adds ranges for the triangles from `first` to `end` that have a bit in `chosen`, and returns how many do.
uint32_t bw_add_chosen_triangles(bw_draw_list *list, uint32_t first_range, const uint64_t *chosen, uint32_t first,
                                 uint32_t end);

// back_to_front.c
/// Lists the visible polygons of the builder's `painter`, and those of the instances that belong with them.
void bw_list_back_to_front(const bw_list_builder *builder);

// debug_views.c
/// Sets the builder's `style` and `painter` from the frame's options.
void bw_choose_style(bw_list_builder *builder);
/// Lists what is drawn over the level: the faces that a frozen PVS culls, the wireframe, and overlays.
void bw_list_debug_views(bw_list_builder builder);
