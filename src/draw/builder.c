#include "draw/builder.h"

#include "base/bitset.h"
#include "scene/animate.h"
#include "scene/sky.h"

#define SKY_SHARE_OF_FAR (1 / 1.75f)
#define BEYOND_EVERYTHING 1e8f
// A triangle that is smaller than this in the picture costs more to draw twice than it saves by what it hides.
#define OCCLUDER_PIXELS 1000.0f

static const bw_pose UNMOVED = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .scale = 1};

static void put(float slot[4], bw_vec3 v, float w)
{
    memcpy(slot, (float[]){v.x, v.y, v.z, w}, 4 * sizeof *slot);
}

static void put_plane(float slot[4], bw_plane plane, const bw_pose *model)
{
    put(slot, bw_scale(bw_rotate_inverse(model->axes, plane.normal), model->scale),
        bw_plane_distance(plane, model->origin));
}

static uint32_t add_setting(const bw_lister *view, const bw_projection *projection, const bw_pose *model, int32_t fog,
                            const bw_grid_light *light)
{
    const bw_camera *camera = view->camera;
    bw_view_uniforms setting = {0};
    for (int row = 0; row < 4; row++)
        put_plane(setting.to_clip[row], projection->rows[row], model);
    put(setting.eye, bw_scale(bw_rotate_inverse(model->axes, bw_sub(camera->eye, model->origin)), 1 / model->scale), 0);
    put(setting.forward, bw_rotate_inverse(model->axes, camera->axes.forward), 0);
    put(setting.left, bw_scale(bw_rotate_inverse(model->axes, camera->axes.left), camera->mirrored ? -1 : 1), 0);
    put(setting.up, bw_rotate_inverse(model->axes, camera->axes.up), 0);
    if (fog >= 0) {
        const bw_fog_volume *volume = &view->scene->fogs[fog];
        put(setting.fog_colour, volume->colour, 1 / volume->distance);
        put_plane(setting.fog_depth, volume->depth, model);
        setting.eye[3] = bw_plane_distance(volume->depth, camera->eye);
    }
    if (light) {
        put(setting.ambient, light->ambient, 0);
        put(setting.directed, light->directed, 0);
        put(setting.light_direction, bw_rotate_inverse(model->axes, light->direction), 0);
    }
    BW_PUSH(view->list->settings, setting);
    return view->list->settings.count - 1;
}

uint32_t bw_add_world_setting(const bw_lister *view)
{
    return add_setting(view, &view->projection, &UNMOVED, -1, NULL);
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

// Adds those of the triangles that have a bit in `chosen`, and returns how many do.
static uint32_t add_chosen(bw_draw_list *list, uint32_t first_range, const uint64_t *chosen, uint32_t first,
                           uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t stop; (first = bw_bit_find(chosen, first, end, true)) < end; first = stop) {
        stop = bw_bit_find(chosen, first, end, false);
        add_range(list, first_range, first * sizeof(uint32_t[3]), (int32_t)(3 * (stop - first)));
        count += stop - first;
    }
    return count;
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
    draw.plan = bw_finish_plan(view->scene, &batch->material, fog >= 0, view->style);
    return draw;
}

static void add_shown(const bw_lister *view, const bw_draw *draw, const bw_copy *copy, surface_run run)
{
    bw_draw_list *list = view->list;
    if (!view->occlusion || (copy && !copy->hidden)) {
        bw_add_indices(list, draw, run.first_index, run.index_count);
        return;
    }
    uint32_t first = run.first_index / 3, count = run.index_count / 3;
    uint32_t shown =
        copy ? 0 : add_chosen(list, draw->ranges.first, view->occlusion->shown.items, first, first + count);
    list->counts.triangles_drawn += count;
    list->counts.triangles_hidden += count - shown;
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
        add_shown(view, &draw, copy, run);
        count_faces(view, run);
    } while (next_run(view, batch, visible, &run));
    bw_finish_draw(view, draw);
}

static uint32_t add_sky_setting(const bw_lister *view, int32_t fog)
{
    // Only fog shows how large the cube is.
    const bw_bsp *bsp = &view->scene->level->bsp;
    float far = fmaxf(bw_farthest_corner_distance(
                          fog >= 0 ? bw_visible_bounds(bsp, &view->sight) : bsp->models[0].bounds, view->camera->eye),
                      64);
    bw_camera camera = *view->camera;
    camera.clipped = false;
    bw_projection projection = bw_camera_projection(&camera, 2 * far);
    return add_setting(view, &projection, &(bw_pose){camera.eye, UNMOVED.axes, far * SKY_SHARE_OF_FAR}, fog, NULL);
}

static void add_sky_row(const bw_lister *view, const bw_draw *draw, uint32_t first_index, uint32_t index_count)
{
    // A portal's plane cuts everything but the sky.
    if (!view->occlusion || view->camera->clipped) {
        bw_add_indices(view->list, draw, first_index, index_count);
        return;
    }
    for (uint32_t index = first_index; index < first_index + index_count; index += 3) {
        bw_triangle triangle = bw_mesh_triangle(&view->scene->mesh, index);
        for (int i = 0; i < 3; i++)
            triangle.corners[i] = bw_add_scaled(view->camera->eye, triangle.corners[i], BEYOND_EVERYTHING);
        if (bw_coverage_shows_triangle(&view->occlusion->coverage, triangle.corners,
                                       BW_FRONT_FACING | BW_BACK_FACING)) {
            bw_add_indices(view->list, draw, index, 3);
        } else {
            view->list->counts.triangles_drawn++;
            view->list->counts.triangles_hidden++;
        }
    }
}

void bw_list_sky(const bw_lister *view, bw_batch *batch)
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
            add_sky_row(view, &draw, cells.first_index + row * cells.row_step, cells.index_count);
        bw_finish_draw(view, draw);
    }
}

static bool replaces_what_it_covers(const bw_draw *draw)
{
    const bw_pass *first = draw->plan->passes;
    bool whole = first->recipe->layers[0].alpha_test == BW_ALPHA_TEST_NONE;
    return !draw->sky && !first->blended && first->depth_write && (whole || draw->plan->pass_count == 1);
}

void bw_delay_sky(bw_draw_list *list, uint32_t first_draw)
{
    bw_draw *draws = list->draws.items;
    uint32_t first = first_draw, count = list->draws.count;
    while (first < count && !draws[first].sky)
        first++;
    uint32_t end = first;
    while (end < count && draws[end].sky)
        end++;
    for (; end < count && replaces_what_it_covers(&draws[end]); first++, end++) {
        bw_draw wall = draws[end];
        memmove(&draws[first + 1], &draws[first], (end - first) * sizeof *draws);
        draws[first] = wall;
    }
}

bw_ranges bw_list_occluders(const bw_lister *view, uint32_t first_draw)
{
    bw_draw_list *list = view->list;
    uint32_t first_range = list->range_sizes.count;
    if (view->occlusion) {
        add_chosen(list, first_range, view->occlusion->occluders.items, 0, view->scene->mesh.indices.count / 3);
        return (bw_ranges){first_range, list->range_sizes.count - first_range};
    }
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
