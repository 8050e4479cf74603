#include "inspect/pick.h"

#include "base/bitset.h"
#include "bsp/locate.h"
#include "collision/collision.h"

#define OUTLINE_INK 0x5ed6beffU

typedef BW_ARRAY(bw_pick) pick_list;

// The world, and each inline model and prop where it stands. A placement's `model` is here a batch's `body`.
static pick_list list_bodies(const bw_scene *scene, const bw_frame *frame)
{
    pick_list bodies = {0};
    BW_PUSH(bodies, (bw_pick){.placement.entity = BW_NONE, .scale = 1});
    for (uint32_t i = 0; !frame->no_entities && i < frame->arrangement.placement_count; i++)
        BW_PUSH(bodies, (bw_pick){.placement = frame->arrangement.placements[i], .scale = 1});
    for (uint32_t i = 0; !frame->no_entities && frame->mode != BW_MODE_FLAT && i < scene->props.list.count; i++) {
        const bw_prop *prop = &scene->props.list.items[i];
        bw_placement placement = bw_prop_placement(&scene->props, prop, frame->view.time);
        placement.model = scene->level->bsp.model_count + prop->model;
        placement.entity = prop->entity;
        BW_PUSH(bodies, (bw_pick){.placement = placement, .scale = prop->scale});
    }
    return bodies;
}

/// Takes a batch's vertices to where they are drawn.
typedef struct {
    const bw_mesh *mesh;
    bw_vec3 origin;
    bw_axes axes, camera; ///< the camera's are in the model's space
    float scale;
    const bw_deform *sprite; ///< or NULL
} placer;

static placer placer_of(const bw_scene *scene, const bw_pick *pick, bw_axes camera)
{
    bw_axes axes = bw_axes_of(pick->placement.angles);
    placer made = {
        &scene->mesh,
        pick->placement.origin,
        axes,
        {bw_rotate_back(axes, camera.forward), bw_rotate_back(axes, camera.left), bw_rotate_back(axes, camera.up)},
        pick->scale,
        NULL};
    const bw_material *material = pick->batch->finish.look.material;
    for (uint32_t i = material->deform_count; i--;)
        if (material->deforms[i].kind == BW_DEFORM_SPRITE || material->deforms[i].kind == BW_DEFORM_LONG_SPRITE)
            made.sprite = &material->deforms[i];
    return made;
}

static bw_vec3 place(const placer *by, uint32_t vertex_number)
{
    const bw_mesh_vertex *vertex = &by->mesh->vertices.items[vertex_number];
    bw_vec3 position = vertex->position, stance = vertex->normal;
    if (by->sprite && by->sprite->kind == BW_DEFORM_SPRITE)
        position = bw_add_scaled(bw_add_scaled(vertex->pivot, by->camera.left, stance.x), by->camera.up, stance.y);
    else if (by->sprite)
        position = bw_add_scaled(vertex->pivot, bw_unit(bw_cross(stance, by->camera.forward)), bw_length(stance));
    return bw_add_scaled(by->origin, bw_rotate(by->axes, position), by->scale);
}

typedef struct {
    bw_vec3 corners[3];
    bw_vec3 area; ///< along its front normal, and twice as long as its area
} triangle;

static triangle triangle_at(const placer *by, uint32_t first_index)
{
    const uint32_t *indices = by->mesh->indices.items + first_index;
    bw_vec3 a = place(by, indices[0]), b = place(by, indices[1]), c = place(by, indices[2]);
    return (triangle){{a, b, c}, bw_cross(bw_sub(c, a), bw_sub(b, a))};
}

typedef struct {
    const bw_scene *scene;
    bw_camera camera;
    bw_vec3 from, direction;
    bw_picks found;
} picker;

// How far along the line the triangle is; negative on a miss.
static float distance_to(const picker *line, const triangle *target, bw_sides sides)
{
    float approach = bw_dot(target->area, line->direction);
    if (approach == 0 || (sides != BW_DRAW_BOTH && (approach < 0) != (sides == BW_DRAW_FRONT)))
        return -1;
    float distance = bw_dot(target->area, bw_sub(target->corners[0], line->from)) / approach;
    bw_vec3 point = bw_add_scaled(line->from, line->direction, distance);
    // The slack closes the seams between triangles.
    float slack = -1e-5f * bw_dot(target->area, target->area);
    for (int i = 0; i < 3; i++) {
        bw_vec3 corner = target->corners[i], edge = bw_sub(target->corners[(i + 1) % 3], corner);
        if (!(bw_dot(bw_cross(bw_sub(point, corner), edge), target->area) >= slack))
            return -1;
    }
    return distance;
}

// Of two surfaces in one plane, the one that is drawn later is on top.
static bool is_before(const bw_pick *a, const bw_pick *b)
{
    return fabsf(a->distance - b->distance) < 0.05f ? a->batch > b->batch : a->distance < b->distance;
}

static void keep(bw_picks *picks, bw_pick pick)
{
    uint32_t at = picks->count;
    for (; at && is_before(&pick, &picks->items[at - 1]); at--)
        if (at < BW_MOST_PICKS)
            picks->items[at] = picks->items[at - 1];
    if (at < BW_MOST_PICKS)
        picks->items[at] = pick;
    picks->count = BW_MIN(picks->count + 1, BW_MOST_PICKS);
}

static void try_surface(picker *line, bw_pick pick)
{
    placer by = placer_of(line->scene, &pick, line->camera.axes);
    bw_mesh_part part = pick.surface->part;
    pick.distance = FLT_MAX;
    for (uint32_t i = part.first_index; i + 2 < part.first_index + part.index_count; i += 3) {
        triangle target = triangle_at(&by, i);
        float distance = distance_to(line, &target, by.sprite ? BW_DRAW_BOTH : pick.batch->finish.look.material->sides);
        if (distance > 0 && distance < pick.distance) {
            pick.distance = distance;
            pick.normal = bw_scale(bw_unit(target.area), bw_dot(target.area, line->direction) < 0 ? 1 : -1);
            pick.point = bw_add_scaled(line->from, line->direction, distance);
        }
    }
    if (pick.distance < FLT_MAX)
        keep(&line->found, pick);
}

// `visible` is NULL except for the world.
static void try_body(picker *line, bw_pick pick, const uint64_t *visible)
{
    const bw_scene *scene = line->scene;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        pick.batch = &scene->batches.items[i];
        if (pick.batch->body != pick.placement.model || (pick.batch->sky && line->camera.orthographic))
            continue;
        for (uint32_t j = pick.batch->first_surface; j < pick.batch->first_surface + pick.batch->surface_count; j++) {
            pick.surface = &scene->surfaces.items[j];
            if (!visible || bw_bit_test(visible, j))
                try_surface(line, pick);
        }
    }
}

static bool is_near_line(const picker *line, const bw_pick *body)
{
    bw_bounds bounds = line->scene->body_bounds[body->placement.model];
    return bounds.min.x <= bounds.max.x &&
           bw_length(bw_cross(bw_sub(body->placement.origin, line->from), line->direction)) <=
               fabsf(body->scale) * bw_farthest(bounds, (bw_vec3){0});
}

static bool hides_all(const bw_material *material)
{
    const bw_stage *first = material->stage_count ? material->stages : NULL;
    return material->is_sky || (first && !first->blended && first->alpha_test == BW_ALPHA_TEST_NONE);
}

bw_picks bw_pick_at(const bw_scene *scene, const bw_frame *frame, float right, float up)
{
    const float reach = 0.01f;
    bw_camera camera = bw_frame_camera(frame);
    camera.window = (bw_picture_part){right - reach, right + reach, up - reach, up + reach};
    bw_vec3 aside = bw_rotate(camera.axes, (bw_vec3){0, -right * camera.half_width, up * camera.half_height});
    picker line = {.scene = scene, .camera = camera, .from = camera.eye, .direction = camera.axes.forward};
    if (camera.orthographic)
        line.from = bw_add(line.from, aside);
    else
        line.direction = bw_unit(bw_add(line.direction, aside));

    uint64_t *visible = BW_NEW(uint64_t, bw_bitset_words(scene->surfaces.count) + 1);
    bw_sight sight = bw_sight_of(&scene->level->bsp, &camera, NULL, frame->no_pvs || frame->frozen || frame->overview);
    bw_mark_visible(scene->tree, &sight, visible);
    pick_list bodies = list_bodies(scene, frame);
    for (uint32_t i = 0; i < bodies.count; i++)
        if (i == 0 || is_near_line(&line, &bodies.items[i]))
            try_body(&line, bodies.items[i], i ? NULL : visible);
    free(bodies.items);
    free(visible);

    for (uint32_t i = 0; i < line.found.count; i++)
        if (hides_all(line.found.items[i].batch->finish.look.material))
            line.found.count = i + 1;
    return line.found;
}

static int compare_edges(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

void bw_sketch_pick(bw_sketch *sketch, const bw_scene *scene, const bw_frame *frame, const bw_pick *pick)
{
    placer by = placer_of(scene, pick, bw_frame_camera(frame).axes);
    const uint32_t *indices = scene->mesh.indices.items + pick->surface->part.first_index;
    uint32_t count = pick->surface->part.index_count / 3 * 3;
    uint64_t *edges = BW_NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = indices[i], b = indices[i % 3 == 2 ? i - 2 : i + 1];
        edges[i] = (uint64_t)BW_MIN(a, b) << 32 | BW_MAX(a, b);
    }
    bw_sort(edges, count, sizeof *edges, compare_edges);
    for (uint32_t i = 0; i < count; i++) {
        if (i && edges[i] == edges[i - 1])
            continue;
        bw_vec3 from = place(&by, (uint32_t)(edges[i] >> 32)), to = place(&by, (uint32_t)edges[i]);
        bool is_inner = i + 1 < count && edges[i] == edges[i + 1];
        bw_sketch_line(sketch, BW_SKETCH_LINES, from, to, bw_ink_faded(OUTLINE_INK, is_inner ? 0.2f : 1));
        if (!is_inner)
            bw_sketch_line(sketch, BW_SKETCH_XRAY_LINES, from, to, bw_ink_faded(OUTLINE_INK, 0.4f));
    }
    free(edges);
}

// Backs away from the surface's largest triangle, and returns how well that shows it.
static float view_surface(const bw_scene *scene, const bw_pick *pick, bw_view *view)
{
    placer by = placer_of(scene, pick, bw_axes_of((bw_vec3){0}));
    bw_mesh_part part = pick->surface->part;
    triangle largest = {0};
    for (uint32_t i = part.first_index; i + 2 < part.first_index + part.index_count; i += 3) {
        triangle next = triangle_at(&by, i);
        if (bw_length(next.area) > bw_length(largest.area))
            largest = next;
    }
    bw_vec3 centre = bw_scale(bw_add(largest.corners[0], bw_add(largest.corners[1], largest.corners[2])), 1 / 3.0f);
    bw_vec3 out = bw_scale(bw_unit(largest.area), pick->batch->finish.look.material->sides == BW_DRAW_BACK ? -1 : 1);
    // Straight up or down is no way to look at a room.
    if (fabsf(out.z) > 0.9f)
        out = bw_unit(bw_add(out, (bw_vec3){-0.8f, 0, 0}));
    float size = fminf(sqrtf(bw_length(largest.area)), 256), wanted = bw_clamp(1.5f * size, 64, 256);
    bw_hit hit = bw_trace(scene->level->collision, (bw_shape){0}, bw_add(centre, out),
                          bw_add_scaled(centre, out, wanted), BW_CONTENTS_SOLID);
    bw_vec3 angles = bw_angles_of(bw_scale(out, -1));
    *view = (bw_view){bw_lerp(centre, hit.end, 0.85f), angles.x, angles.y, 0};
    const bw_bsp *bsp = &scene->level->bsp;
    bool is_open = !hit.start_solid && bsp->leaves[bw_leaf_at(bsp, view->eye)].cluster >= 0;
    return size * (is_open ? hit.fraction * hit.fraction : 1e-6f);
}

bool bw_view_of_material(const bw_scene *scene, const bw_frame *frame, const bw_material *material, bw_view *view)
{
    pick_list bodies = list_bodies(scene, frame);
    float best = 0;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        uint32_t body = batch->finish.look.material == material ? 0 : bodies.count;
        while (body < bodies.count && bodies.items[body].placement.model != batch->body)
            body++;
        for (uint32_t i = 0; body < bodies.count && i < batch->surface_count; i++) {
            bw_pick *pick = &bodies.items[body];
            pick->batch = batch;
            pick->surface = &scene->surfaces.items[batch->first_surface + i];
            bw_view candidate;
            float worth = view_surface(scene, pick, &candidate);
            if (worth > best) {
                best = worth;
                *view = candidate;
            }
        }
    }
    free(bodies.items);
    return best > 0;
}
