#include "base/bitset.h"
#include "bsp/locate.h"
#include "scene/animate.h"
#include "scene/lister.h"
#include "scene/overview.h"
#include "scene/sky.h"

#define SKY_SHARE_OF_FAR (1 / 1.75f)
// A triangle that is smaller than this in the picture costs more to draw twice than it saves by what it hides.
#define OCCLUDER_PIXELS 1000.0f

static const bw_pose UNMOVED = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .scale = 1};

static void put(float slot[4], bw_vec3 v, float w)
{
    memcpy(slot, (float[]){v.x, v.y, v.z, w}, 4 * sizeof *slot);
}

static void put_plane(float slot[4], bw_plane plane, const bw_pose *model)
{
    put(slot, bw_scale(bw_rotate_back(model->axes, plane.normal), model->scale),
        bw_plane_distance(plane, model->origin));
}

static uint32_t add_setting(const bw_lister *view, const bw_projection *projection, const bw_pose *model, int32_t fog,
                            const bw_grid_light *light)
{
    const bw_camera *camera = view->camera;
    bw_setting setting = {0};
    for (int row = 0; row < 4; row++)
        put_plane(setting.to_clip[row], projection->rows[row], model);
    put(setting.eye, bw_scale(bw_rotate_back(model->axes, bw_sub(camera->eye, model->origin)), 1 / model->scale), 0);
    put(setting.forward, bw_rotate_back(model->axes, camera->axes.forward), 0);
    put(setting.left, bw_scale(bw_rotate_back(model->axes, camera->axes.left), camera->mirrored ? -1 : 1), 0);
    put(setting.up, bw_rotate_back(model->axes, camera->axes.up), 0);
    if (fog >= 0) {
        const bw_fog_volume *volume = &view->scene->fogs[fog];
        put(setting.fog_colour, volume->colour, 1 / volume->distance);
        put_plane(setting.fog_depth, volume->depth, model);
        setting.eye[3] = bw_plane_distance(volume->depth, camera->eye);
    }
    if (light) {
        put(setting.ambient, light->ambient, 0);
        put(setting.directed, light->directed, 0);
        put(setting.light_direction, bw_rotate_back(model->axes, light->direction), 0);
    }
    BW_PUSH(view->list->settings, setting);
    return view->list->settings.count - 1;
}

// Joins the run to the last one if it follows on, and that is `first_range` or later.
static void add_range(bw_draw_list *list, uint32_t first_range, uintptr_t offset, int32_t size)
{
    uint32_t last = list->range_sizes.count - 1;
    if (list->range_sizes.count > first_range &&
        list->range_offsets.items[last] + (uintptr_t)list->range_sizes.items[last] * sizeof(uint32_t) == offset) {
        list->range_sizes.items[last] += size;
    } else {
        BW_PUSH(list->range_offsets, offset);
        BW_PUSH(list->range_sizes, size);
    }
}

void bw_add_indices(bw_draw_list *list, const bw_draw *draw, uint32_t first_index, uint32_t index_count)
{
    add_range(list, draw->ranges.first, first_index * sizeof(uint32_t), (int32_t)index_count);
    list->counts.triangles_drawn += index_count / 3;
}

/// Consecutive surfaces.
typedef struct {
    uint32_t first, end;
    uint32_t first_index, index_count;
} surface_run;

// Moves `run` on to the next visible surfaces of the batch. With no bitset they are all visible.
static bool next_run(const bw_lister *view, const bw_batch *batch, const uint64_t *visible, surface_run *run)
{
    uint32_t end = batch->first_surface + batch->surface_count, from = BW_MAX(run->end, batch->first_surface);
    run->first = visible ? bw_bit_find(visible, from, end, true) : from;
    if (run->first == end)
        return false;
    run->end = visible ? bw_bit_find(visible, run->first, end, false) : end;
    const bw_surface *surfaces = view->scene->surfaces.items;
    run->first_index = surfaces[run->first].part.first_index;
    run->index_count =
        surfaces[run->end - 1].part.first_index + surfaces[run->end - 1].part.index_count - run->first_index;
    return true;
}

static void count_faces(const bw_lister *view, surface_run run)
{
    if (view->scene->surfaces.items[run.first].face != BW_NONE)
        view->list->counts.faces_drawn += run.end - run.first;
}

void bw_finish_draw(const bw_lister *view, bw_draw draw)
{
    draw.ranges.count = view->list->range_sizes.count - draw.ranges.first;
    if (!draw.ranges.count || !draw.plan->pass_count || view->list->counts_only)
        return;
    for (bw_pass *pass = draw.plan->passes; pass < draw.plan->passes + draw.plan->pass_count; pass++) {
        bw_animate(pass, view->frame->view.time);
        for (uint32_t i = 0; i < pass->recipe->layer_count; i++)
            if (pass->textures[i] && !pass->textures[i]->requested)
                bw_texture_request(view->scene->textures, pass->textures[i]);
    }
    BW_PUSH(view->list->draws, draw);
}

bw_draw bw_start_draw(const bw_lister *view, bw_batch *batch, const bw_copy *copy)
{
    bw_draw draw = {.ranges.first = view->list->range_sizes.count, .setting = view->world_setting};
    int32_t fog = copy && copy->fog >= 0 ? copy->fog : batch->fog;
    if (copy || fog >= 0)
        draw.setting =
            add_setting(view, &view->projection, copy ? &copy->pose : &UNMOVED, fog, copy ? &copy->light : NULL);
    draw.plan = bw_finish_plan(view->scene, &batch->finish, fog >= 0, view->style);
    return draw;
}

void bw_list_batch(const bw_lister *view, bw_batch *batch, const bw_copy *copy)
{
    const uint64_t *visible = copy ? NULL : view->visible;
    surface_run run = {0};
    if (!next_run(view, batch, visible, &run))
        return;
    bw_draw draw = bw_start_draw(view, batch, copy);
    draw.walls = !copy && draw.plan->solid ? batch : NULL;
    do {
        bw_add_indices(view->list, &draw, run.first_index, run.index_count);
        count_faces(view, run);
    } while (next_run(view, batch, visible, &run));
    bw_finish_draw(view, draw);
}

static uint32_t add_sky_setting(const bw_lister *view, int32_t fog)
{
    // Only fog shows how large the cube is.
    const bw_bsp *bsp = &view->scene->level->bsp;
    float far = fmaxf(
        bw_farthest(fog >= 0 ? bw_sight_bounds(bsp, &view->sight) : bsp->models[0].bounds, view->camera->eye), 64);
    bw_camera camera = *view->camera;
    camera.clipped = false;
    bw_projection projection = bw_camera_projection(&camera, 2 * far);
    return add_setting(view, &projection, &(bw_pose){camera.eye, UNMOVED.axes, far * SKY_SHARE_OF_FAR}, fog, NULL);
}

static void list_sky(const bw_lister *view, bw_batch *batch)
{
    surface_run run = {0};
    if (!next_run(view, batch, view->visible, &run))
        return;
    bw_sky_cover cover = bw_sky_cover_start(view->camera);
    do {
        bw_sky_cover_add(&cover, &view->scene->mesh, run.first_index, run.index_count);
        count_faces(view, run);
    } while (next_run(view, batch, view->visible, &run));
    if (view->scene->lightmaps.darkplaces)
        bw_sky_cover_all(&cover);

    bw_draw draw = {.setting = add_sky_setting(view, batch->fog), .sky = true};
    for (uint32_t side = 0; side < BW_SKY_SIDES; side++) {
        bw_sky_cells cells = bw_sky_cells_of(&cover, view->scene->sky_cube, side);
        draw.plan = bw_finish_plan(view->scene, &batch->sky[side], batch->fog >= 0, view->style);
        draw.ranges.first = view->list->range_sizes.count;
        for (uint32_t row = 0; draw.plan->pass_count && row < cells.row_count; row++)
            bw_add_indices(view->list, &draw, cells.first_index + row * cells.row_step, cells.index_count);
        bw_finish_draw(view, draw);
    }
}

static int32_t fog_at(const bw_scene *scene, bw_vec3 point)
{
    for (uint32_t i = 0; i < scene->level->bsp.fog_count; i++)
        if (scene->fogs[i].distance > 0 && bw_bounds_touch(scene->fogs[i].bounds, (bw_bounds){point, point}))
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
        bounds = bw_bounds_grown((bw_bounds){0}, scale * bw_farthest(bounds, (bw_vec3){0}));
    if (!bw_sight_holds_box(bsp, &view->sight, bw_bounds_moved(bounds, placement.origin)))
        return;
    BW_PUSH(view->list->copies,
            (bw_copy){
                .pose = {placement.origin, bw_axes_of(placement.angles), scale},
                .light = bw_grid_light_at(bsp, &scene->grid, scene->lightmaps.shift, placement.origin),
                .fog = body < bsp->model_count ? -1 : fog_at(scene, placement.origin),
                .next = view->list->first_copies.items[body],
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
    const bw_arrangement *arrangement = &view->frame->arrangement;
    for (uint32_t i = 0; i < arrangement->placement_count; i++)
        add_copy(view, arrangement->placements[i].model, arrangement->placements[i], 1);
    for (uint32_t i = 0; shows_props && i < props->list.count; i++) {
        const bw_prop *prop = &props->list.items[i];
        add_copy(view, view->scene->level->bsp.model_count + prop->model,
                 bw_prop_placement(props, prop, view->frame->view.time), prop->scale);
    }
}

static bw_ranges gather_occluders(const bw_lister *view, uint32_t first_draw)
{
    bw_draw_list *list = view->list;
    uint32_t first_range = list->range_sizes.count;
    float focus = (float)view->frame->width / (2 * view->camera->half_width), gain = focus * focus / OCCLUDER_PIXELS;
    for (uint32_t i = first_draw; i < list->draws.count; i++) {
        const bw_batch *batch = list->draws.items[i].walls;
        for (surface_run run = {0}; batch && next_run(view, batch, view->visible, &run);) {
            for (uint32_t number = run.first; number < run.end; number++) {
                const bw_surface *surface = &view->scene->surfaces.items[number];
                bw_vec3 offset = bw_sub(surface->centre, view->camera->eye);
                if (surface->triangle_area * gain > bw_dot(offset, offset) || view->camera->orthographic)
                    add_range(list, first_range, surface->part.first_index * sizeof(uint32_t),
                              (int32_t)surface->part.index_count);
            }
        }
    }
    return (bw_ranges){first_range, list->range_sizes.count - first_range};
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
        if (without_ordered && bw_is_ordered(batch->finish.look.material))
            continue;
        if (batch->sky && bw_mode_shows_materials(view->style)) {
            if (!batch->body && !view->camera->orthographic)
                list_sky(view, batch);
        } else if (!batch->body) {
            bw_list_batch(view, batch, NULL);
        } else {
            for (uint32_t copy = list->first_copies.items[batch->body]; copy != BW_NONE;
                 copy = list->copies.items[copy].next)
                bw_list_batch(view, batch, &list->copies.items[copy]);
        }
    }
}

static bw_list_view list_view(bw_lister view)
{
    bw_draw_list *list = view.list;
    bw_scene *scene = view.scene;
    // Movers and props may stand well outside the world's own bounds.
    view.projection =
        bw_camera_projection(view.camera, 2 * bw_farthest(scene->level->bsp.models[0].bounds, view.camera->eye) + 4096);
    view.world_setting = add_setting(&view, &view.projection, &UNMOVED, -1, NULL);
    find_copies(&view);

    uint32_t first_draw = list->draws.count;
    bool paints = view.style == BW_MODE_PAINTER || view.style == BW_STYLE_CUTS;
    bool blends = view.frame->exact_blend && bw_mode_shows_materials(view.style);
    bw_order_kind kind = paints ? BW_ORDER_ALL : BW_ORDER_BLENDED;
    const bw_scene_order *order = paints || blends ? bw_order_of(scene, kind) : NULL;
    bool ordered = order && order->tree;
    if (paints && !ordered)
        view.style = BW_MODE_FLAT;
    if (!paints || !ordered)
        list_batches(&view, ordered);
    if (ordered)
        bw_list_far_to_near(&view, order, kind);
    return (bw_list_view){*view.camera, first_draw, list->draws.count - first_draw, view.world_setting,
                          gather_occluders(&view, first_draw)};
}

static void cull(bw_lister *view, const bw_camera *camera, bool no_pvs, uint64_t *visible)
{
    const bw_frame *frame = view->frame;
    view->sight = bw_sight_of(&view->scene->level->bsp, camera,
                              frame->no_entities ? NULL : frame->arrangement.area_groups, no_pvs);
    memset(visible, 0, bw_bitset_words(view->scene->surfaces.count) * sizeof *visible);
    bw_mark_visible(view->scene->tree, &view->sight, visible);
    view->visible = visible;
}

static void list_beyond_portal(bw_lister view)
{
    bw_camera beyond;
    if (!bw_portal_camera(view.scene, view.visible, view.camera, view.frame->view.time, &beyond))
        return;
    view.camera = &beyond;
    cull(&view, &beyond, view.frame->no_pvs, view.list->also_visible.items);
    view.list->beyond = list_view(view);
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
    list->counts = (bw_frame_counts){.leaf = leaf,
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
    if (is_painter && (has_edges || frame->shows_cuts))
        view.style = BW_STYLE_CUTS;
    cull(&view, &culler, frame->no_pvs || frame->overview, list->visible.items);
    list->main = list_view(view);
    if (bw_mode_shows_materials(frame->mode) && !frame->overview)
        list_beyond_portal(view);

    // The rest is not the level, and is not counted.
    bw_frame_counts counts = list->counts;
    if (is_frozen)
        list_culled(view);
    view.style = BW_STYLE_EDGES;
    if (is_painter ? frame->wireframe == BW_WIREFRAME_THROUGH : has_edges)
        list->edges = list_view(view);
    bw_sketch_overlays(scene->overlays,
                       &(bw_overlay_request){frame->shown, &camera, is_frozen ? &culler : NULL, &view.sight},
                       &list->sketch);
    if (frame->overview)
        bw_sketch_plan(&list->sketch, scene, frame->overview->max.z);
    if (frame->marks)
        bw_sketch_add(&list->sketch, frame->marks);
    list->counts = counts;
}

void bw_draw_list_free(bw_draw_list *list)
{
    bw_mesh_free(&list->stream);
    bw_sketch_free(&list->sketch);
    free(list->draws.items);
    free(list->settings.items);
    free(list->range_sizes.items);
    free(list->range_offsets.items);
    free(list->visible.items);
    free(list->also_visible.items);
    free(list->copies.items);
    free(list->first_copies.items);
    *list = (bw_draw_list){0};
}

void bw_scene_request_images(bw_scene *scene, const bw_frame *frame)
{
    bw_draw_list list = {0};
    bw_list_draws(&list, scene, frame);
    bw_draw_list_free(&list);
}
