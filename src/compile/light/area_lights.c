// Turns a glowing face into a few rectangular lamps. Its crumbs are grouped by place and direction, and each group
// becomes the rectangle that has the same middle and the same spread.
#include "compile/light/baker.h"

#define PANEL_SIZE 64.0f
#define LARGEST_PANEL 512.0f
/// A dim face gets larger panels, up to those that give about this much at a distance of 1.
#define PANEL_POWER 400000.0f
/// A panel has faded out where it would give this much. Quake 3's compilers end theirs sooner than point lamps too.
#define FAINTEST 2.0f

/// A lamp in front of a panel lights the wall that it is set in.
#define USUAL_BACKSPLASH 5.0f
#define USUAL_BACKSPLASH_DISTANCE 23.0f
#define BACKSPLASH_SCALE 0.0105f

typedef struct {
    uint64_t group;
    uint32_t order;
    bw_crumb crumb;
} member;

typedef struct {
    const bw_shadow_world *occluders;
    bw_vec3 origin, groups_per_unit;
    bool two_sided;
    BW_ARRAY(member) members;
} grouping;

static void add_member(grouping *work, bw_crumb crumb)
{
    bw_vec3 above = bw_add_scaled(crumb.middle, crumb.normal, BW_LIFT / 2);
    uint32_t blocker = BW_NONE;
    if (bw_ray_hits_brush(work->occluders, above, above, &blocker))
        return;
    bw_vec3 cell = bw_multiply(bw_sub(crumb.middle, work->origin), work->groups_per_unit);
    uint64_t group = bw_main_way(crumb.normal);
    for (int axis = 0; axis < 3; axis++)
        group = group << 20 | (uint64_t)bw_clamp(bw_component(cell, axis), 0, (1 << 20) - 1);
    BW_PUSH(work->members, (member){group, work->members.count, crumb});
}

static void take_crumb(void *context, const bw_crumb *crumb)
{
    grouping *work = context;
    bw_crumb back = *crumb;
    back.normal = bw_scale(crumb->normal, -1);
    add_member(work, *crumb);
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

/// Finds the panel's edges, and moves it in front of every crumb, since a curved group would shade its own middle.
static void fit_panel(bw_lamp *panel, const member *members, uint32_t count, float area)
{
    bw_vec3 tangents[2];
    bw_tangents(panel->direction, tangents);
    float uu = 0, uv = 0, vv = 0, height = 0;
    for (const member *each = members; each < members + count; each++) {
        for (int i = 0; i < 3; i++) {
            // The middles of a triangle's edges have the same spread as all of it.
            bw_vec3 point = bw_lerp(each->crumb.corners[i], each->crumb.corners[(i + 1) % 3], 0.5f);
            bw_vec3 offset = bw_sub(point, panel->position);
            float u = bw_dot(offset, tangents[0]), v = bw_dot(offset, tangents[1]), share = each->crumb.area / area / 3;
            uu += u * u * share;
            uv += u * v * share;
            vv += v * v * share;
            height = fmaxf(height, bw_dot(offset, panel->direction));
        }
    }
    float turn = atan2f(2 * uv, uu - vv) / 2, unevenness = hypotf(uu - vv, 2 * uv);
    bw_vec3 longer = bw_add_scaled(bw_scale(tangents[0], cosf(turn)), tangents[1], sinf(turn));
    panel->halves[0] = bw_scale(longer, sqrtf(fmaxf(1.5f * (uu + vv + unevenness), 0.01f)));
    panel->halves[1] = bw_scale(bw_cross(panel->direction, longer), sqrtf(fmaxf(1.5f * (uu + vv - unevenness), 0.01f)));
    panel->position = bw_add_scaled(panel->position, panel->direction, height + BW_LIFT / 4);
}

static void add_backsplash(bw_light_baker *lighting, const bw_compile_hints *hints, const bw_lamp *panel)
{
    float percent = hints->has_backsplash ? bw_clamp(hints->backsplash, 0, 1000) : USUAL_BACKSPLASH;
    float distance = hints->has_backsplash ? bw_clamp(hints->backsplash_distance, 0, 1024) : USUAL_BACKSPLASH_DISTANCE;
    bw_lamp lamp = {.position = bw_add_scaled(panel->position, panel->direction, distance),
                    .colour = panel->colour,
                    .power = panel->power * percent * BACKSPLASH_SCALE};
    lamp.range = sqrtf(lamp.power / FAINTEST);
    if (lamp.range > distance)
        BW_PUSH(lighting->lamps, lamp);
}

static void add_panel(bw_light_baker *lighting, const bw_light_material *finish, const member *members, uint32_t count)
{
    bw_vec3 front = {0}, moment = {0}, first = members->crumb.middle;
    float area = 0;
    for (const member *each = members; each < members + count; each++) {
        area += each->crumb.area;
        front = bw_add_scaled(front, each->crumb.normal, each->crumb.area);
        moment = bw_add_scaled(moment, bw_sub(each->crumb.middle, first), each->crumb.area);
    }
    bw_lamp panel = {.kind = BW_LAMP_PANEL,
                     .position = bw_add_scaled(first, moment, 1 / area),
                     .direction = bw_normalize(front),
                     .colour = bw_hue(finish->glow),
                     .power = bw_strongest(finish->glow) * area / (float)BW_PI};
    fit_panel(&panel, members, count, area);
    panel.range = sqrtf(panel.power / FAINTEST) + 2 * bw_length(bw_add(panel.halves[0], panel.halves[1]));
    BW_PUSH(lighting->lamps, panel);
    add_backsplash(lighting, &finish->material->hints, &panel);
}

/// Divides the box into equal groups.
static float groups_per_unit(float length, float size)
{
    return ceilf(length / size) / (length + 0.01f);
}

void bw_add_glow(bw_light_baker *lighting, uint32_t face, float least_size)
{
    const bw_light_material *finish = &lighting->finishes[lighting->bsp->faces[face].shader];
    const bw_sheet *sheet = &lighting->sheets[face];
    if (finish->is_sky || bw_strongest(finish->glow) <= 0 || !sheet->index_count)
        return;
    float size = bw_clamp(sqrtf(PANEL_POWER / bw_strongest(finish->glow)), PANEL_SIZE, LARGEST_PANEL);
    size = fmaxf(size, 4 * least_size);
    bw_vec3 extent = bw_sub(sheet->bounds.max, sheet->bounds.min);
    grouping work = {
        .occluders = lighting->occluders,
        .origin = sheet->bounds.min,
        .groups_per_unit = {groups_per_unit(extent.x, size), groups_per_unit(extent.y, size),
                            groups_per_unit(extent.z, size)},
        .two_sided = finish->material->sides == BW_DRAW_BOTH,
    };
    bw_crumble(sheet, size / 4, take_crumb, &work);
    member *members = work.members.items;
    bw_sort(members, work.members.count, sizeof *members, compare_members);
    for (uint32_t first = 0, end = 0; first < work.members.count; first = end) {
        while (end < work.members.count && members[end].group == members[first].group)
            end++;
        add_panel(lighting, finish, members + first, end - first);
    }
    free(members);
}
