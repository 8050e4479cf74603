// Picking: a ray against the drawn triangles, and not the collision model, so that it finds what has no brush.
#include "inspect/pick.h"

#include "base/bitset.h"
#include "inspect/instances.h"

#define OUTLINE_COLOUR 0x5ed6beffU

typedef struct {
    const bw_scene *scene;
    bw_camera camera;
    bw_vec3 from, direction;
    bw_picks found;
} pick_ray;

// How far along the ray the triangle is; negative on a miss.
static float distance_to(const pick_ray *ray, const bw_world_triangle *target, bw_drawn_sides sides)
{
    float approach = bw_dot(target->area, ray->direction);
    if (approach == 0 || (sides != BW_DRAW_BOTH && (approach < 0) != (sides == BW_DRAW_FRONT)))
        return -1;
    float distance = bw_dot(target->area, bw_sub(target->corners[0], ray->from)) / approach;
    bw_vec3 point = bw_add_scaled(ray->from, ray->direction, distance);
    // The slack closes the seams between triangles.
    float slack = -1e-5f * bw_dot(target->area, target->area);
    for (int i = 0; i < 3; i++) {
        bw_vec3 corner = target->corners[i], edge = bw_sub(target->corners[(i + 1) % 3], corner);
        if (!(bw_dot(bw_cross(bw_sub(point, corner), edge), target->area) >= slack))
            return -1;
    }
    return distance;
}

// Of two surfaces in one plane, the one that is drawn later is on top. Overlays are drawn last.
static bool is_before(const bw_pick *a, const bw_pick *b)
{
    if (fabsf(a->distance - b->distance) >= 0.05f)
        return a->distance < b->distance;
    return b->batch && (!a->batch || a->batch > b->batch);
}

static void keep(bw_picks *picks, bw_pick pick)
{
    uint32_t at = picks->count;
    for (; at && is_before(&pick, &picks->items[at - 1]); at--)
        if (at < BW_MAX_PICKS)
            picks->items[at] = picks->items[at - 1];
    if (at < BW_MAX_PICKS)
        picks->items[at] = pick;
    picks->count = BW_MIN(picks->count + 1, BW_MAX_PICKS);
}

static void pick_surface(pick_ray *ray, bw_pick pick)
{
    bw_vertex_transform model = bw_vertex_transform_of(ray->scene, &pick, ray->camera.axes);
    bw_mesh_part part = pick.surface->part;
    pick.distance = FLT_MAX;
    for (uint32_t i = part.first_index; i + 2 < part.first_index + part.index_count; i += 3) {
        bw_world_triangle target = bw_transform_triangle(&model, i);
        float distance =
            distance_to(ray, &target, model.sprite ? BW_DRAW_BOTH : pick.batch->material.key.material->sides);
        if (distance > 0 && distance < pick.distance) {
            pick.distance = distance;
            pick.normal = bw_scale(bw_normalize(target.area), bw_dot(target.area, ray->direction) < 0 ? 1 : -1);
            pick.point = bw_add_scaled(ray->from, ray->direction, distance);
        }
    }
    if (pick.distance < FLT_MAX)
        keep(&ray->found, pick);
}

// `visible` is NULL except for the world.
static void pick_instance(pick_ray *ray, bw_pick pick, const uint64_t *visible)
{
    const bw_scene *scene = ray->scene;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        pick.batch = &scene->batches.items[i];
        if (pick.batch->model != pick.placement.model || (pick.batch->sky && ray->camera.orthographic))
            continue;
        for (uint32_t j = pick.batch->first_surface; j < pick.batch->first_surface + pick.batch->surface_count; j++) {
            pick.surface = &scene->surfaces.items[j];
            if (!visible || bw_bit_test(visible, j))
                pick_surface(ray, pick);
        }
    }
}

static bool is_near_ray(const pick_ray *ray, const bw_pick *instance)
{
    bw_bounds bounds = ray->scene->model_bounds[instance->placement.model];
    return bounds.min.x <= bounds.max.x &&
           bw_length(bw_cross(bw_sub(instance->placement.origin, ray->from), ray->direction)) <=
               bw_length(instance->scale) * bw_farthest_corner_distance(bounds, (bw_vec3){0});
}

static bool is_opaque(const bw_material *material)
{
    const bw_stage *first = material->stage_count ? material->stages : NULL;
    return material->is_sky || (first && !first->blended && first->alpha_test == BW_ALPHA_TEST_NONE);
}

static pick_ray ray_through(const bw_scene *scene, const bw_frame *frame, float right, float up)
{
    const float reach = 0.01f;
    bw_camera camera = bw_frame_camera(frame);
    camera.scissor = (bw_ndc_rect){right - reach, right + reach, up - reach, up + reach};
    bw_vec3 aside = bw_rotate(camera.axes, (bw_vec3){0, -right * camera.half_width, up * camera.half_height});
    pick_ray ray = {.scene = scene, .camera = camera, .from = camera.eye, .direction = camera.axes.forward};
    if (camera.orthographic)
        ray.from = bw_add(ray.from, aside);
    else
        ray.direction = bw_normalize(bw_add(ray.direction, aside));
    return ray;
}

bw_picks bw_pick_at(const bw_scene *scene, const bw_frame *frame, float right, float up)
{
    pick_ray ray = ray_through(scene, frame, right, up);
    uint64_t *visible = BW_NEW(uint64_t, bw_bitset_words(scene->surfaces.count) + 1);
    bw_cull_view view =
        bw_cull_view_of(&scene->level->bsp, &ray.camera, NULL, frame->no_pvs || frame->frozen || frame->overview);
    bw_face_tree_mark(scene->face_tree, &view, visible);
    bw_model_instances instances = bw_list_model_instances(scene, frame);
    for (uint32_t i = 0; i < instances.count; i++)
        if (i == 0 || is_near_ray(&ray, &instances.items[i]))
            pick_instance(&ray, instances.items[i], i ? NULL : visible);
    free(instances.items);
    free(visible);

    for (uint32_t i = 0; i < ray.found.count; i++)
        if (is_opaque(ray.found.items[i].batch->material.key.material))
            ray.found.count = i + 1;
    return ray.found;
}

bw_pick bw_pick_of_entity(uint32_t entity)
{
    return (bw_pick){.subject.entity = entity, .placement.entity = entity};
}

static bool has_entity(const bw_picks *picks, uint32_t entity)
{
    for (uint32_t i = 0; entity != BW_NONE && i < picks->count; i++)
        if (!picks->items[i].surface && picks->items[i].placement.entity == entity)
            return true;
    return false;
}

void bw_pick_overlays(bw_picks *picks, const bw_scene *scene, const bw_frame *frame, uint32_t shown, float right,
                      float up)
{
    pick_ray ray = ray_through(scene, frame, right, up);
    const bw_pick *last = picks->count ? &picks->items[picks->count - 1] : NULL;
    float reach = last && is_opaque(last->batch->material.key.material) ? last->distance + 0.05f : FLT_MAX;
    bw_overlay_hits hits = bw_overlays_pick(scene->overlays, shown, ray.from, ray.direction, reach);
    for (uint32_t i = 0; i < hits.count; i++) {
        bw_pick pick = bw_pick_of_entity(hits.items[i].subject.entity);
        pick.subject = hits.items[i].subject;
        pick.distance = hits.items[i].distance;
        pick.point = bw_add_scaled(ray.from, ray.direction, pick.distance);
        // A trigger is in two overlays.
        if (!has_entity(picks, pick.subject.entity))
            keep(picks, pick);
    }
    free(hits.items);
}

static int compare_edges(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

void bw_debug_pick_outline(bw_debug_draw *debug, const bw_scene *scene, const bw_frame *frame, const bw_pick *pick)
{
    if (!pick->surface) {
        bw_debug_subject(debug, scene->level, pick->subject, OUTLINE_COLOUR);
        return;
    }
    bw_vertex_transform model = bw_vertex_transform_of(scene, pick, bw_frame_camera(frame).axes);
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
        bw_vec3 from = bw_transform_vertex(&model, (uint32_t)(edges[i] >> 32)),
                to = bw_transform_vertex(&model, (uint32_t)edges[i]);
        bool is_inner = i + 1 < count && edges[i] == edges[i + 1];
        bw_debug_line(debug, BW_DEBUG_LINES, from, to, bw_rgba_faded(OUTLINE_COLOUR, is_inner ? 0.2f : 1));
        if (!is_inner)
            bw_debug_line(debug, BW_DEBUG_XRAY_LINES, from, to, bw_rgba_faded(OUTLINE_COLOUR, 0.4f));
    }
    free(edges);
}
