// Area portals (Quake III: CM_FloodAreaConnections). Areas that open doors join are put in one group, by union-find.
#include "game/area_portals.h"

#include "bsp/locate.h"

#include <bspwalk/flags.h>

#define EYE_REACH 8.0f // the near plane's corners are no farther from the eye

typedef struct {
    const bw_bsp *bsp;
    bw_area_portal portal;
} area_search;

static void note_area(void *context, uint32_t leaf)
{
    area_search *search = context;
    uint32_t area = (uint32_t)search->bsp->leaves[leaf].area, *areas = search->portal.areas;
    if (area != BW_NONE && area != areas[0])
        areas[areas[0] != BW_NONE] = area;
}

static void add_portal(bw_area_portals *area_portals, const bw_bsp *bsp, uint32_t door, bw_bounds bounds)
{
    area_search search = {bsp, {door, {BW_NONE, BW_NONE}, bw_bounds_expand(bounds, 1)}};
    bw_leaves_in_box(bsp, search.portal.bounds, note_area, &search);
    if (search.portal.areas[1] != BW_NONE)
        BW_PUSH(area_portals->list, search.portal);
}

bw_area_portals bw_area_portals_find(const bw_game_defs *defs)
{
    bw_area_portals area_portals = {.groups = BW_NEW(uint32_t, defs->bsp->area_count)};
    for (uint32_t i = 0; i < defs->placements.count && defs->bsp->area_count > 1; i++) {
        const bw_entity_def *def = &defs->entities[defs->placements.items[i].entity];
        if (bw_has_two_positions(def))
            add_portal(&area_portals, defs->bsp, def->home.entity,
                       bw_bounds_translate(bw_entity_def_bounds(defs, def), def->home.origin));
    }
    return area_portals;
}

static bool has_door(const bw_area_portal *doors, uint32_t count, bw_bounds portal)
{
    for (uint32_t i = 0; i < count; i++)
        if (bw_bounds_overlap(doors[i].bounds, portal))
            return true;
    return false;
}

void bw_area_portals_add_doorless(bw_area_portals *area_portals, const bw_bsp *bsp)
{
    enum { MAX_PORTALS = 1024 };
    uint32_t door_count = area_portals->list.count;
    for (uint32_t i = 0, seen = 0; i < bsp->brush_count && seen < MAX_PORTALS; i++) {
        const bw_brush *brush = &bsp->brushes[i];
        if (!(bsp->shaders[brush->shader].contents & BW_CONTENTS_AREA_PORTAL) || brush->side_count < 6)
            continue;
        seen++;
        bw_bounds bounds = bw_brush_box(bsp, brush);
        if (!has_door(area_portals->list.items, door_count, bounds))
            add_portal(area_portals, bsp, BW_NONE, bounds);
    }
}

void bw_area_portals_free(bw_area_portals *area_portals)
{
    free(area_portals->list.items);
    free(area_portals->groups);
    *area_portals = (bw_area_portals){0};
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
static bool is_open(const bw_entity_def *door, const bw_entity_state *states)
{
    bw_vec3 shift = bw_sub(door->ends[0], door->turns ? door->home.angles : door->home.origin);
    return states[door->state].mover_state != BW_MOVER_AT_POS1 || bw_dot(shift, shift) > 0;
}

const uint32_t *bw_group_areas(bw_area_portals *area_portals, const bw_game_defs *defs, const bw_entity_state *states,
                               bw_vec3 eye)
{
    uint32_t *groups = area_portals->groups;
    for (uint32_t area = 0; area < defs->bsp->area_count; area++)
        groups[area] = area;
    bw_bounds near_eye = bw_bounds_expand((bw_bounds){eye, eye}, EYE_REACH);
    for (uint32_t i = 0; i < area_portals->list.count; i++) {
        const bw_area_portal *portal = &area_portals->list.items[i];
        uint32_t one = group_of(groups, portal->areas[0]), other = group_of(groups, portal->areas[1]);
        if (portal->door == BW_NONE || is_open(&defs->entities[portal->door], states) ||
            bw_bounds_overlap(near_eye, portal->bounds))
            groups[one] = other;
    }
    for (uint32_t area = 0; area < defs->bsp->area_count; area++)
        groups[area] = group_of(groups, area);
    return groups;
}
