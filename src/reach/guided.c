// Second searches for one item: a team's way to a flag, and another route in place of a fragile one. They are A*
// searches, with the first search's links giving the time left from each place, so they try few cells.
#include "game/items.h"
#include "reach/search.h"

#define GOAL_SURROUNDINGS 48.0f
#define NUDGE 1.2e-7f // of a coordinate: about its last bit

enum { FAR_AWAY = 1 << 20, ROUNDING_TRIALS = 6, REPLACEMENTS = 4, TEAM_ATTEMPTS = 4, ATTEMPT_TICKS = 120000 };

/// Dijkstra's algorithm over the links in reverse. Free the result.
static uint32_t *ticks_to_goal(const bw_search *search, const bw_links_in *links, const bw_goal *goal)
{
    const bw_search_node *nodes = search->nodes.items, *end = &nodes[goal->item.node];
    uint32_t *ticks = BW_NEW(uint32_t, search->nodes.count);
    bw_node_queue queue = {0};
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        ticks[i] = FAR_AWAY;
        if (nodes[i].place == i && bw_length(bw_sub(nodes[i].origin, goal->item.origin)) < GOAL_SURROUNDINGS)
            bw_queue_push(&queue, 0, i);
    }
    if (end->parent != BW_NONE)
        bw_queue_push(&queue, end->trip.ticks - nodes[end->parent].trip.ticks, nodes[end->parent].place);
    while (queue.count) {
        uint32_t left = bw_queue_lowest(&queue), place = bw_queue_pop(&queue);
        if (left >= ticks[place])
            continue;
        ticks[place] = left;
        for (uint32_t i = links->first[place]; i < links->first[place + 1]; i++)
            if (ticks[links->links[i].from] == FAR_AWAY)
                bw_queue_push(&queue, left + links->links[i].ticks, links->links[i].from);
    }
    free(queue.items);
    return ticks;
}

/// Takes the route. Returns a node of `search` that stands for all of it.
static uint32_t add_route(bw_search *search, bw_route route)
{
    BW_PUSH(search->nodes, (bw_search_node){.parent = BW_NONE,
                                            .place = BW_NONE,
                                            .trip.ticks = route.ticks,
                                            .origin = route.start,
                                            .steps = route.steps,
                                            .step_count = route.step_count});
    return search->nodes.count - 1;
}

/// A route with no steps if none was found. It spends the budget of `guide`. Each attempt but the first is quick.
static bw_route search_again(bw_search *guide, uint32_t goal, const uint32_t *ticks_left, bw_team team,
                             uint32_t attempt)
{
    bw_reach_request request = guide->request;
    request.team = team;
    request.wanted = &guide->goals.items[goal].item.entity;
    request.wanted_count = 1;
    request.progress = NULL;
    request.team_times = false;
    request.quick = attempt > 0 || request.quick;
    request.seed += attempt;
    guide->partial |= guide->ticks >= request.max_ticks;
    if (bw_search_stopped(guide))
        return (bw_route){0};
    request.max_ticks = BW_MIN(request.max_ticks - guide->ticks, attempt ? ATTEMPT_TICKS : UINT64_MAX);

    bw_search search = bw_search_create(guide->level, &request);
    search.guide = guide;
    search.ticks_left = ticks_left;
    search.yaw_offset = (float)attempt;
    bw_search_explore(&search);
    const bw_goal *found = &search.goals.items[goal];
    bw_route route = bw_route_to(&search.nodes, bw_goal_is_missing(found) ? BW_NONE : found->item.node);
    guide->ticks += search.ticks;
    guide->partial |= search.partial && !attempt;
    bw_search_free(&search);
    return route;
}

static bool survives_trial(bw_walker *walker, const bw_route *route, bw_vec3 item, bw_random *random)
{
    bw_game *game = walker->game;
    bw_vec3 *origin = &game->state->player.origin;
    bw_walker_restore(walker, BW_NONE);
    bw_game_place(game, route->start);
    for (uint32_t i = 0; i < route->step_count; i++) {
        for (uint32_t tick = 0; tick < route->steps[i].ticks; tick++) {
            float height = origin->z;
            bw_game_tick(game, route->steps[i].command);
            // Every engine has the same height on a level floor.
            if (origin->z != height && bw_random_below(random, 4) == 0) {
                origin->x *= 1 + bw_random_between(random, -NUDGE, NUDGE);
                origin->y *= 1 + bw_random_between(random, -NUDGE, NUDGE);
                origin->z *= 1 + bw_random_between(random, -NUDGE, NUDGE);
            }
        }
    }
    return bw_touch_depth(*origin, item) > 0;
}

/// Builds of the real game differ in the last bit of a trace, and on a slope that can decide whether the player is on
/// the ground. So a route is replayed with such errors put in. Returns in how many trials it fails.
static uint32_t count_failures(bw_walker *walker, const bw_route *route, bw_vec3 item)
{
    bw_random random = {route->ticks};
    uint32_t failures = 0;
    for (int trial = 0; trial < ROUNDING_TRIALS && !bw_cancelled(walker->search->request.cancel); trial++)
        failures += !survives_trial(walker, route, item, &random);
    walker->ticks += (uint64_t)ROUNDING_TRIALS * route->ticks;
    return failures;
}

static void replace_if_fragile(bw_search *search, bw_walker *walker, const bw_links_in *links, uint32_t index)
{
    bw_goal *goal = &search->goals.items[index];
    bw_route route = bw_route_to(&search->nodes, goal->item.node);
    uint32_t fewest = count_failures(walker, &route, goal->item.origin);
    bw_route_free(&route);
    uint32_t *ticks_left = fewest ? ticks_to_goal(search, links, goal) : NULL;
    for (uint32_t attempt = 1; attempt <= REPLACEMENTS && fewest; attempt++) {
        route = search_again(search, index, ticks_left, search->request.team, attempt);
        uint32_t failures = route.step_count ? count_failures(walker, &route, goal->item.origin) : fewest;
        if (failures < fewest)
            goal->item.node = add_route(search, route);
        else
            bw_route_free(&route);
        fewest = BW_MIN(fewest, failures);
    }
    free(ticks_left);
}

static void time_teams(bw_search *search, const bw_links_in *links, uint32_t index)
{
    bw_goal *goal = &search->goals.items[index];
    uint32_t *ticks_left = ticks_to_goal(search, links, goal);
    for (int team = 0; team < BW_TEAM_COUNT; team++) {
        // One search may miss a short cut by chance, which would make a fair map look unfair.
        bw_route route = {0};
        for (uint32_t attempt = 0; attempt < TEAM_ATTEMPTS; attempt++) {
            bw_route other = search_again(search, index, ticks_left, (bw_team)(BW_TEAM_RED + team), attempt);
            bool better = other.step_count && (!route.step_count || other.ticks < route.ticks);
            bw_route_free(better ? &route : &other);
            route = better ? other : route;
        }
        goal->item.teams[team].seconds = (float)(route.ticks * BW_TICK_SECONDS);
        goal->item.teams[team].node = route.step_count ? add_route(search, route) : BW_NONE;
    }
    free(ticks_left);
}

static bool has_both_teams(const bw_level *level)
{
    bw_spawns red = bw_reach_spawns(level, BW_TEAM_RED), blue = bw_reach_spawns(level, BW_TEAM_BLUE);
    free(red.items);
    free(blue.items);
    return red.count && blue.count;
}

void bw_search_for_items_again(bw_search *search)
{
    if (!search->keeps_links || search->request.from)
        return;
    bool has_teams = search->request.team_times && has_both_teams(search->level);
    bw_links_in links = bw_links_in_create(search);
    bw_walker *walker = bw_walker_create(search);
    for (uint32_t i = 0; i < search->goals.count && !bw_search_stopped(search); i++) {
        bw_goal *goal = &search->goals.items[i];
        if (!goal->wanted || bw_goal_is_missing(goal))
            continue;
        goal->item.has_team_times = has_teams && bw_is_flag(&search->level->entities.items[goal->item.entity]);
        if (goal->item.has_team_times)
            time_teams(search, &links, i);
        if (!search->request.quick)
            replace_if_fragile(search, walker, &links, i);
        search->ticks += walker->ticks;
        walker->ticks = 0;
        search->partial |= search->ticks >= search->request.max_ticks;
    }
    bw_walker_destroy(walker);
    bw_links_in_free(&links);
}
