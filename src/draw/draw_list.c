#include "base/bitset.h"
#include "bsp/locate.h"
#include "draw/builder.h"
#include "draw/overview.h"

static int32_t fog_at(const bw_scene *scene, bw_vec3 point)
{
    for (uint32_t i = 0; i < scene->level->bsp.fog_count; i++)
        if (scene->fogs[i].distance > 0 && bw_bounds_overlap(scene->fogs[i].bounds, (bw_bounds){point, point}))
            return (int32_t)i;
    return -1;
}

static void add_copy(const bw_lister *view, uint32_t body, bw_placement placement, float scale)
{
    const bw_scene *scene = view->scene;
    const bw_bsp *bsp = &scene->level->bsp;
    bw_bounds bounds = scene->body_bounds[body];
    if (bounds.min.x > bounds.max.x)
        return;
    if (bw_length(placement.angles) > 0 || scale != 1)
        bounds = bw_bounds_expand((bw_bounds){0}, scale * bw_farthest_corner_distance(bounds, (bw_vec3){0}));
    bounds = bw_bounds_translate(bounds, placement.origin);
    if (!bw_box_visible(bsp, &view->sight, bounds))
        return;
    BW_PUSH(view->list->copies,
            (bw_copy){
                .pose = {placement.origin, bw_angles_to_axes(placement.angles), scale},
                .light = bw_grid_light_at(bsp, &scene->grid, scene->lightmaps.shift, placement.origin),
                .fog = body < bsp->model_count ? -1 : fog_at(scene, placement.origin),
                .next = view->list->first_copies.items[body],
                .hidden = view->occlusion && !bw_coverage_shows_box(&view->occlusion->coverage, &bounds),
            });
    view->list->first_copies.items[body] = view->list->copies.count - 1;
}

static void find_copies(const bw_lister *view)
{
    bw_draw_list *list = view->list;
    const bw_props *props = &view->scene->props;
    list->copies.count = 0;
    BW_RESERVE(list->first_copies, view->scene->body_count);
    memset(list->first_copies.items, 0xff, view->scene->body_count * sizeof(uint32_t));
    if (view->frame->no_entities || view->style == BW_STYLE_CULLED)
        return;
    bool shows_props = view->frame->mode != BW_MODE_FLAT && view->frame->mode != BW_MODE_PAINTER;
    const bw_snapshot *arrangement = &view->frame->snapshot;
    for (uint32_t i = 0; i < arrangement->placement_count; i++)
        add_copy(view, arrangement->placements[i].model, arrangement->placements[i], 1);
    for (uint32_t i = 0; shows_props && i < props->list.count; i++) {
        const bw_prop *prop = &props->list.items[i];
        add_copy(view, view->scene->level->bsp.model_count + prop->model,
                 bw_prop_placement(props, prop, view->frame->view.time), prop->scale);
    }
}

// Skips the world's batches that have nothing in view. `surface` is the next that is, and moves on with `from`.
static uint32_t next_batch(const bw_lister *view, uint32_t from, uint32_t *surface)
{
    const bw_scene *scene = view->scene;
    if (from == scene->batches.count)
        return from;
    const bw_batch *batch = &scene->batches.items[from];
    *surface = bw_bit_find(view->visible, BW_MAX(*surface, batch->first_surface), scene->surfaces.count, true);
    return *surface < scene->surfaces.count ? BW_MIN(scene->surfaces.items[*surface].batch, batch->next_with_body)
                                            : batch->next_with_body;
}

static void list_batches(const bw_lister *view, bool without_ordered)
{
    const bw_draw_list *list = view->list;
    bw_scene *scene = view->scene;
    for (uint32_t i = 0, surface = 0; (i = next_batch(view, i, &surface)) < scene->batches.count; i++) {
        bw_batch *batch = &scene->batches.items[i];
        if (without_ordered && bw_is_ordered(batch->material.key.material))
            continue;
        if (batch->sky && bw_mode_shows_materials(view->style)) {
            if (!batch->model && !view->camera->orthographic)
                bw_list_sky(view, batch);
        } else if (!batch->model) {
            bw_list_batch(view, batch, NULL);
        } else {
            for (uint32_t copy = list->first_copies.items[batch->model]; copy != BW_NONE;
                 copy = list->copies.items[copy].next)
                bw_list_batch(view, batch, &list->copies.items[copy]);
        }
    }
}

// Diagrams cost too little to shade, and some are there to show what is hidden.
static bool uses_occlusion(const bw_lister *view)
{
    return view->frame->occlusion == BW_OCCLUSION_ON && bw_mode_shows_materials(view->style) &&
           !view->camera->orthographic && !view->list->counts_only;
}

static bw_list_view list_view(bw_lister view)
{
    bw_draw_list *list = view.list;
    bw_scene *scene = view.scene;
    // Movers and props may stand well outside the world's own bounds.
    view.projection = bw_camera_projection(
        view.camera, 2 * bw_farthest_corner_distance(scene->level->bsp.models[0].bounds, view.camera->eye) + 4096);
    view.world_setting = bw_add_world_setting(&view);
    if (uses_occlusion(&view)) {
        bw_coverage_start(&list->occlusion.coverage,
                          bw_lens_of(&view.projection, view.camera->mirrored, view.frame->width, view.frame->height));
        bw_find_shown(&list->occlusion, scene, view.visible, view.camera->eye, view.style);
        view.occlusion = &list->occlusion;
    }
    find_copies(&view);

    uint32_t first_draw = list->draws.count;
    bool paints = view.style == BW_MODE_PAINTER || view.style == BW_STYLE_CUTS;
    bool blends = view.frame->exact_blend && bw_mode_shows_materials(view.style);
    bw_painter_set kind = paints ? BW_PAINTER_ALL : BW_PAINTER_BLENDED;
    const bw_scene_painter *order = paints || blends ? bw_scene_painter_of(scene, kind) : NULL;
    bool ordered = order && order->tree;
    if (paints && !ordered)
        view.style = BW_MODE_FLAT;
    if (!paints || !ordered)
        list_batches(&view, ordered);
    if (ordered)
        bw_list_far_to_near(&view, order, kind);
    bw_delay_sky(list, first_draw);
    return (bw_list_view){*view.camera, first_draw, list->draws.count - first_draw, view.world_setting,
                          bw_list_occluders(&view, first_draw)};
}

static void cull(bw_lister *view, const bw_camera *camera, bool no_pvs, uint64_t *visible)
{
    const bw_frame *frame = view->frame;
    view->sight = bw_cull_view_of(&view->scene->level->bsp, camera,
                                  frame->no_entities ? NULL : frame->snapshot.area_groups, no_pvs);
    memset(visible, 0, bw_bitset_words(view->scene->surfaces.count) * sizeof *visible);
    bw_face_tree_mark(view->scene->tree, &view->sight, visible);
    view->visible = visible;
}

// Follows the main view, whose occlusion it reads.
static void list_beyond_portal(bw_lister view)
{
    bw_draw_list *list = view.list;
    bw_camera beyond;
    const bw_portal_surface *portal =
        bw_portal_camera(view.scene, view.visible, view.camera, view.frame->view.time, &beyond);
    if (!portal)
        return;
    bool hidden =
        uses_occlusion(&view) && !bw_shows_part(&list->occlusion, view.scene->surfaces.items[portal->surface].part);
    view.camera = &beyond;
    cull(&view, &beyond, view.frame->no_pvs, list->also_visible.items);
    if (!hidden) {
        list->beyond = list_view(view);
        return;
    }
    uint32_t drawn = list->counts.triangles_drawn;
    list->counts_only = true;
    list_view(view);
    list->counts_only = false;
    list->counts.triangles_hidden += list->counts.triangles_drawn - drawn;
}

static void list_culled(bw_lister view)
{
    const uint64_t *drawn = view.visible;
    uint64_t *culled = view.list->also_visible.items;
    view.style = BW_STYLE_CULLED;
    cull(&view, view.camera, true, culled);
    for (size_t i = 0; i < bw_bitset_words(view.scene->surfaces.count); i++)
        culled[i] &= ~drawn[i];
    view.list->culled = list_view(view);
}

static void start_list(bw_draw_list *list, const bw_scene *scene, bw_vec3 eye)
{
    const bw_bsp *bsp = &scene->level->bsp;
    uint32_t leaf = bw_leaf_at(bsp, eye);
    list->counts = (bw_frame_stats){.leaf = leaf,
                                    .cluster = bsp->leaves[leaf].cluster,
                                    .area = bsp->leaves[leaf].area,
                                    .faces_total = bsp->face_count};
    list->beyond = list->culled = list->edges = (bw_list_view){0};
    list->stream.vertices.count = list->stream.indices.count = 0;
    list->draws.count = list->settings.count = list->range_sizes.count = list->range_offsets.count = 0;
    BW_RESERVE(list->visible, bw_bitset_words(scene->surfaces.count) + 1);
    BW_RESERVE(list->also_visible, bw_bitset_words(scene->surfaces.count) + 1);
}

void bw_list_draws(bw_draw_list *list, bw_scene *scene, const bw_frame *frame)
{
    start_list(list, scene, frame->view.eye);
    bw_camera camera = bw_frame_camera(frame), culler = camera;
    bool is_frozen = frame->frozen && !frame->overview;
    if (is_frozen)
        culler = bw_camera_of(*frame->frozen, frame->fov, camera.half_width / camera.half_height);
    bw_lister view = {.list = list, .scene = scene, .frame = frame, .style = frame->mode, .camera = &camera};
    bool is_painter = frame->mode == BW_MODE_PAINTER, has_edges = frame->wireframe != BW_WIREFRAME_OFF;
    if (is_painter && (has_edges || frame->show_splits))
        view.style = BW_STYLE_CUTS;
    cull(&view, &culler, frame->no_pvs || frame->overview, list->visible.items);
    list->main = list_view(view);
    if (bw_mode_shows_materials(frame->mode) && !frame->overview)
        list_beyond_portal(view);

    // The rest is not the level, and is not counted.
    bw_frame_stats counts = list->counts;
    if (is_frozen)
        list_culled(view);
    view.style = BW_STYLE_EDGES;
    if (is_painter ? frame->wireframe == BW_WIREFRAME_THROUGH : has_edges)
        list->edges = list_view(view);
    bw_sketch_overlays(scene->overlays,
                       &(bw_overlay_request){frame->overlays, &camera, is_frozen ? &culler : NULL, &view.sight},
                       &list->sketch);
    if (frame->overview)
        bw_debug_overview_edges(&list->sketch, scene, frame->overview->max.z);
    if (frame->extra_debug)
        bw_debug_draw_append(&list->sketch, frame->extra_debug);
    list->counts = counts;
}

void bw_draw_list_free(bw_draw_list *list)
{
    bw_mesh_free(&list->stream);
    bw_debug_draw_free(&list->sketch);
    free(list->draws.items);
    free(list->settings.items);
    free(list->range_sizes.items);
    free(list->range_offsets.items);
    free(list->visible.items);
    free(list->also_visible.items);
    bw_occlusion_free(&list->occlusion);
    free(list->copies.items);
    free(list->first_copies.items);
    *list = (bw_draw_list){0};
}

void bw_scene_request_images(bw_scene *scene, const bw_frame *frame)
{
    bw_draw_list list = {0};
    // Whatever the driver turns out to be, the images that show are the ones to start with.
    bw_frame first = *frame;
    if (first.occlusion == BW_OCCLUSION_AUTO)
        first.occlusion = BW_OCCLUSION_ON;
    bw_list_draws(&list, scene, &first);
    bw_draw_list_free(&list);
}
