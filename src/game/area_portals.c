#include "game/area_portals.h"

#include "bsp/locate.h"

#include <bspwalk/flags.h>

#define EYE_REACH 8.0f // the near plane's corners are no farther from the eye

typedef struct {
    const bw_bsp *bsp;
    bw_doorway doorway;
} area_search;

static void note_area(void *context, uint32_t leaf)
{
    area_search *search = context;
    uint32_t area = (uint32_t)search->bsp->leaves[leaf].area, *areas = search->doorway.areas;
    if (area != BW_NONE && area != areas[0])
        areas[areas[0] != BW_NONE] = area;
}

static void add_doorway(bw_doorways *doorways, const bw_bsp *bsp, uint32_t door, bw_bounds bounds)
{
    area_search search = {bsp, {door, {BW_NONE, BW_NONE}, bw_bounds_expand(bounds, 1)}};
    bw_leaves_in_box(bsp, search.doorway.bounds, note_area, &search);
    if (search.doorway.areas[1] != BW_NONE)
        BW_PUSH(doorways->list, search.doorway);
}

bw_doorways bw_doorways_find(const bw_game_defs *cast)
{
    bw_doorways doorways = {.groups = BW_NEW(uint32_t, cast->bsp->area_count)};
    for (uint32_t i = 0; i < cast->placements.count && cast->bsp->area_count > 1; i++) {
        const bw_entity_def *actor = &cast->entities[cast->placements.items[i].entity];
        if (bw_has_two_positions(actor))
            add_doorway(&doorways, cast->bsp, actor->home.entity,
                        bw_bounds_translate(bw_entity_def_bounds(cast, actor), actor->home.origin));
    }
    return doorways;
}

static bool has_door(const bw_doorway *doors, uint32_t count, bw_bounds portal)
{
    for (uint32_t i = 0; i < count; i++)
        if (bw_bounds_overlap(doors[i].bounds, portal))
            return true;
    return false;
}

void bw_doorways_add_doorless(bw_doorways *doorways, const bw_bsp *bsp)
{
    enum { MAX_PORTALS = 1024 };
    uint32_t door_count = doorways->list.count;
    for (uint32_t i = 0, portals = 0; i < bsp->brush_count && portals < MAX_PORTALS; i++) {
        const bw_brush *brush = &bsp->brushes[i];
        if (!(bsp->shaders[brush->shader].contents & BW_CONTENTS_AREA_PORTAL) || brush->side_count < 6)
            continue;
        portals++;
        bw_bounds bounds = bw_brush_box(bsp, brush);
        if (!has_door(doorways->list.items, door_count, bounds))
            add_doorway(doorways, bsp, BW_NONE, bounds);
    }
}

void bw_doorways_free(bw_doorways *doorways)
{
    free(doorways->list.items);
    free(doorways->groups);
    *doorways = (bw_doorways){0};
}

static uint32_t group_of(uint32_t *groups, uint32_t area)
{
    while (groups[area] != area) {
        groups[area] = groups[groups[area]];
        area = groups[area];
    }
    return area;
}

/// A door that starts open is open at rest too.
static bool is_ajar(const bw_entity_def *door)
{
    bw_vec3 shift = bw_sub(door->ends[0], door->turns ? door->home.angles : door->home.origin);
    return door->leg != BW_AT_REST || bw_dot(shift, shift) > 0;
}

const uint32_t *bw_group_areas(bw_doorways *doorways, const bw_game_defs *cast, bw_vec3 eye)
{
    uint32_t *groups = doorways->groups;
    for (uint32_t area = 0; area < cast->bsp->area_count; area++)
        groups[area] = area;
    bw_bounds near_eye = bw_bounds_expand((bw_bounds){eye, eye}, EYE_REACH);
    for (uint32_t i = 0; i < doorways->list.count; i++) {
        const bw_doorway *doorway = &doorways->list.items[i];
        uint32_t one = group_of(groups, doorway->areas[0]), other = group_of(groups, doorway->areas[1]);
        if (doorway->door == BW_NONE || is_ajar(&cast->entities[doorway->door]) ||
            bw_bounds_overlap(near_eye, doorway->bounds))
            groups[one] = other;
    }
    for (uint32_t area = 0; area < cast->bsp->area_count; area++)
        groups[area] = group_of(groups, area);
    return groups;
}
