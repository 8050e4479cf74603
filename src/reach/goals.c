// Where items come to rest, and when the player touches them (Quake III: FinishSpawningItem, BG_PlayerTouchesItem).
#include "game/items.h"
#include "reach/search.h"

#define FIRM_TOUCH 4.0f  // a route goes this far into the item if it can, to allow for another engine's rounding
#define NEAR_RANGE 96.0f // how far the player goes before the items nearby are listed again

static bool is_wanted(const bw_reach_request *request, uint32_t entity)
{
    for (uint32_t i = 0; i < request->wanted_count; i++)
        if (request->wanted[i] == entity)
            return true;
    return !request->wanted_count;
}

static bw_reach_item dropped_item(const bw_search *search, uint32_t index)
{
    const bw_entity *entity = &search->level->entities.items[index];
    bw_reach_item item = {index, bw_entity_vector(entity, "origin", (bw_vec3){0}), .node = BW_NONE};
    item.hidden = search->level->bsp.profile->stock && bw_entity_value(entity, "targetname");
    if (bw_item_is_suspended(entity))
        return item;
    bw_obstacles solids = search->fresh->obstacles;
    solids.mask = BW_CONTENTS_SOLID;
    bw_shape box = {.box = {bw_splat(-BW_ITEM_RADIUS), bw_splat(BW_ITEM_RADIUS)}};
    bw_vec3 below = bw_sub(item.origin, bw_up(BW_ITEM_DROP));
    bw_hit floor = bw_trace_obstacles(&solids, box, item.origin, below);
    if (!floor.start_solid)
        item.origin = floor.end;
    // Other games' items have other sizes.
    else if (search->level->bsp.profile->stock)
        item.in_solid = bw_trace(solids.world, box, item.origin, below, solids.mask).start_solid;
    return item;
}

void bw_find_goals(bw_search *search)
{
    static const char *const movement_items[] = {"item_haste", "item_flight", NULL};
    const bw_entities *entities = &search->level->entities;
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        if (bw_item_kind_of(entity) == BW_NOT_AN_ITEM)
            continue;
        bw_goal goal = {dropped_item(search, i), .cost = UINT32_MAX};
        goal.wanted = !goal.item.in_solid && is_wanted(&search->request, i);
        goal.changes_movement = !goal.item.in_solid && !goal.item.hidden && !search->request.rules.visitor &&
                                bw_entity_in_play(entity) && bw_names_hold(movement_items, entity->class_name);
        BW_PUSH(search->goals, goal);
    }
}

bool bw_goal_is_missing(const bw_goal *goal)
{
    return goal->wanted && goal->cost >= BW_COST_OF_NEEDS;
}

float bw_touch_depth(bw_vec3 player, bw_vec3 item)
{
    bw_vec3 offset = bw_sub(player, item);
    float x = 47 - fabsf(offset.x + 3), y = 36 - fabsf(offset.y), z = 36 - fabsf(offset.z);
    return BW_MIN(x, BW_MIN(y, z));
}

static void list_near_goals(bw_walker *walker, bw_vec3 origin)
{
    const bw_search *search = walker->search;
    walker->near_centre = origin;
    walker->near_goals.count = 0;
    for (uint32_t i = 0; i < search->goals.count; i++)
        if (bw_touch_depth(origin, search->goals.items[i].item.origin) > -NEAR_RANGE - 2 * FIRM_TOUCH)
            BW_PUSH(walker->near_goals, i);
}

/// Whether this job has already offered as good a route.
static bool is_offered(const bw_walker *walker, uint32_t goal, uint32_t cost)
{
    for (uint32_t i = walker->arrivals.count; i-- > 0;) {
        const bw_arrival *arrival = &walker->arrivals.items[i];
        if (arrival->kind == BW_ARRIVAL_ITEM && arrival->index == goal)
            return arrival->node.cost <= cost;
    }
    return false;
}

void bw_touch_goals(bw_walker *walker)
{
    bw_vec3 origin = walker->game->state->player.origin, moved = bw_sub(origin, walker->near_centre);
    if (bw_dot(moved, moved) > NEAR_RANGE * NEAR_RANGE)
        list_near_goals(walker, origin);
    bool powered = false;
    for (uint32_t i = 0; i < walker->near_goals.count; i++) {
        uint32_t index = walker->near_goals.items[i];
        const bw_goal *goal = &walker->search->goals.items[index];
        float depth = bw_touch_depth(origin, goal->item.origin);
        // A power-up's own route may go on into it: a few ticks at another speed still end inside.
        powered |= goal->changes_movement && depth > -1;
        bw_trip trip = walker->trip;
        if (goal->changes_movement && trip.needs == BW_NEEDS_POWER_UP && trip.ticks - trip.powered_at < 4)
            trip.needs = BW_NEEDS_NOTHING;
        uint32_t cost = bw_trip_cost(&trip) + (depth < FIRM_TOUCH ? BW_COST_OF_GRAZING : 0);
        if (goal->wanted && depth > 0.01f && cost < goal->cost && !is_offered(walker, index, cost))
            bw_walker_end_route(walker, BW_ARRIVAL_ITEM, index, cost);
    }
    if (powered && !walker->trip.needs) {
        walker->trip.needs = BW_NEEDS_POWER_UP;
        walker->trip.powered_at = walker->trip.ticks;
    }
}
