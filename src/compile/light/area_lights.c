// Area lights for a face with q3map_surfaceLight (q3map2: RadLightForTriangles).
//
// The face's radiosity patches are grouped by position and direction. Each group becomes one rectangular light with the
// same centroid and covariance (principal component analysis).
#include "compile/light/lights.h"

#define MIN_SIZE 64.0f
#define MAX_SIZE 512.0f
/// A dim face gets larger area lights, up to those that give about this much at a distance of 1.
#define TARGET_POWER 400000.0f
/// An area light has faded out where it would give this much. q3map2 too ends these sooner than point lights.
#define CUTOFF 2.0f

/// Backsplash: a point light in front of an area light, which lights the wall round it.
#define DEFAULT_BACKSPLASH 5.0f
#define DEFAULT_BACKSPLASH_DISTANCE 23.0f
#define BACKSPLASH_SCALE 0.0105f

typedef struct {
    uint64_t group;
    uint32_t order;
    bw_radiosity_patch patch;
} member;

typedef struct {
    const bw_shadow_world *shadows;
    bw_vec3 origin, groups_per_unit;
    bool two_sided;
    BW_ARRAY(member) members;
} grouping;

static void add_member(grouping *work, bw_radiosity_patch patch)
{
    bw_vec3 above = bw_add_scaled(patch.centre, patch.normal, BW_SAMPLE_LIFT / 2);
    uint32_t blocker = BW_NONE;
    if (bw_ray_hits_brush(work->shadows, above, above, &blocker))
        return;
    bw_vec3 cell = bw_multiply(bw_sub(patch.centre, work->origin), work->groups_per_unit);
    uint64_t group = bw_major_direction(patch.normal);
    for (int axis = 0; axis < 3; axis++)
        group = group << 20 | (uint64_t)bw_clamp(bw_component(cell, axis), 0, (1 << 20) - 1);
    BW_PUSH(work->members, (member){group, work->members.count, patch});
}

static void visit_patch(void *context, const bw_radiosity_patch *patch)
{
    grouping *work = context;
    bw_radiosity_patch back = *patch;
    back.normal = bw_scale(patch->normal, -1);
    add_member(work, *patch);
    if (work->two_sided)
        add_member(work, back);
}

static int compare_members(const void *a, const void *b)
{
    const member *first = a, *second = b;
    if (first->group != second->group)
        return first->group < second->group ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

/// Finds the light's edges, and moves it in front of every patch, since a curved group would shade its own middle.
static void fit_rectangle(bw_light *light, const member *members, uint32_t count, float area)
{
    bw_vec3 tangents[2];
    bw_tangents(light->direction, tangents);
    float uu = 0, uv = 0, vv = 0, height = 0;
    for (const member *each = members; each < members + count; each++) {
        for (int i = 0; i < 3; i++) {
            // The middles of a triangle's edges have the same covariance as all of it.
            bw_vec3 point = bw_lerp(each->patch.corners[i], each->patch.corners[(i + 1) % 3], 0.5f);
            bw_vec3 offset = bw_sub(point, light->position);
            float u = bw_dot(offset, tangents[0]), v = bw_dot(offset, tangents[1]), share = each->patch.area / area / 3;
            uu += u * u * share;
            uv += u * v * share;
            vv += v * v * share;
            height = fmaxf(height, bw_dot(offset, light->direction));
        }
    }
    float angle = atan2f(2 * uv, uu - vv) / 2, anisotropy = hypotf(uu - vv, 2 * uv);
    bw_vec3 longer = bw_add_scaled(bw_scale(tangents[0], cosf(angle)), tangents[1], sinf(angle));
    light->half_axes[0] = bw_scale(longer, sqrtf(fmaxf(1.5f * (uu + vv + anisotropy), 0.01f)));
    light->half_axes[1] =
        bw_scale(bw_cross(light->direction, longer), sqrtf(fmaxf(1.5f * (uu + vv - anisotropy), 0.01f)));
    light->position = bw_add_scaled(light->position, light->direction, height + BW_SAMPLE_LIFT / 4);
}

static void add_backsplash(bw_light_baker *baker, const bw_compile_hints *hints, const bw_light *light)
{
    float percent = hints->has_backsplash ? bw_clamp(hints->backsplash, 0, 1000) : DEFAULT_BACKSPLASH;
    float distance =
        hints->has_backsplash ? bw_clamp(hints->backsplash_distance, 0, 1024) : DEFAULT_BACKSPLASH_DISTANCE;
    bw_light splash = {.position = bw_add_scaled(light->position, light->direction, distance),
                       .colour = light->colour,
                       .power = light->power * percent * BACKSPLASH_SCALE};
    splash.range = sqrtf(splash.power / CUTOFF);
    if (splash.range > distance)
        BW_PUSH(baker->lights, splash);
}

static void add_area_light(bw_light_baker *baker, const bw_light_material *info, const member *members, uint32_t count)
{
    bw_vec3 front = {0}, moment = {0}, first = members->patch.centre;
    float area = 0;
    for (const member *each = members; each < members + count; each++) {
        area += each->patch.area;
        front = bw_add_scaled(front, each->patch.normal, each->patch.area);
        moment = bw_add_scaled(moment, bw_sub(each->patch.centre, first), each->patch.area);
    }
    bw_light light = {.kind = BW_EMIT_AREA,
                      .position = bw_add_scaled(first, moment, 1 / area),
                      .direction = bw_normalize(front),
                      .colour = bw_normalize_colour(info->emission),
                      .power = bw_max_channel(info->emission) * area / (float)BW_PI};
    fit_rectangle(&light, members, count, area);
    light.range = sqrtf(light.power / CUTOFF) + 2 * bw_length(bw_add(light.half_axes[0], light.half_axes[1]));
    BW_PUSH(baker->lights, light);
    add_backsplash(baker, &info->material->hints, &light);
}

/// Divides the box into equal groups.
static float groups_per_unit(float length, float size)
{
    return ceilf(length / size) / (length + 0.01f);
}

void bw_add_area_lights(bw_light_baker *baker, uint32_t face, float min_size)
{
    const bw_light_material *info = &baker->materials[baker->bsp->faces[face].shader];
    const bw_chart *chart = &baker->charts[face];
    if (info->is_sky || bw_max_channel(info->emission) <= 0 || !chart->index_count)
        return;
    float size = bw_clamp(sqrtf(TARGET_POWER / bw_max_channel(info->emission)), MIN_SIZE, MAX_SIZE);
    size = fmaxf(size, 4 * min_size);
    bw_vec3 extent = bw_sub(chart->bounds.max, chart->bounds.min);
    grouping work = {
        .shadows = baker->shadows,
        .origin = chart->bounds.min,
        .groups_per_unit = {groups_per_unit(extent.x, size), groups_per_unit(extent.y, size),
                            groups_per_unit(extent.z, size)},
        .two_sided = info->material->sides == BW_DRAW_BOTH,
    };
    bw_subdivide_chart(chart, size / 4, visit_patch, &work);
    member *members = work.members.items;
    bw_sort(members, work.members.count, sizeof *members, compare_members);
    for (uint32_t first = 0, end = 0; first < work.members.count; first = end) {
        while (end < work.members.count && members[end].group == members[first].group)
            end++;
        add_area_light(baker, info, members + first, end - first);
    }
    free(members);
}
