// A search from start to finish: flood from the starts, search harder, allow shots, and gather the results.
#include "base/limits.h"
#include "reach/search.h"

/// The time that a tick takes in an empty level and for each mover, where an item or a trigger takes 1.
enum { LOAD_OF_A_TICK = 1000, MOVER_LOAD = 8 };

static bw_team team_of(const bw_entity *spawn)
{
    static const char *const red[] = {"team_CTF_redplayer", "team_CTF_redspawn", "info_player_team1", NULL};
    static const char *const blue[] = {"team_CTF_blueplayer", "team_CTF_bluespawn", "info_player_team2", NULL};
    return bw_names_hold(red, spawn->class_name)    ? BW_TEAM_RED
           : bw_names_hold(blue, spawn->class_name) ? BW_TEAM_BLUE
                                                    : BW_TEAM_ANY;
}

bw_spawns bw_reach_spawns(const bw_level *level, bw_team team)
{
    static const char *const deathmatch[] = {"info_player_deathmatch", "info_player_start", NULL};
    bw_spawns spawns = {0};
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        bool for_anyone = bw_names_hold(deathmatch, entity->class_name) ||
                          bw_names_hold(level->bsp.profile->classes.spawns, entity->class_name);
        if (team ? team_of(entity) != team : !team_of(entity) && !for_anyone)
            continue;
        bw_vec3 origin = bw_entity_vector(entity, "origin", (bw_vec3){0}), angles = bw_entity_angles(entity);
        origin.z += level->bsp.profile->player.spawn_lift;
        if (bw_entity_number(entity, "nohumans", 0) == 0)
            BW_PUSH(spawns, (bw_spawn){origin, angles.x, angles.y, i});
    }
    return spawns.count || team ? spawns : bw_find_spawns(&level->bsp, &level->entities);
}

static void start_at(bw_walker *walker, uint32_t node, uint64_t spawn)
{
    bw_walker_restore(walker, node);
    if (!walker->search->request.from)
        bw_game_place(walker->game, walker->search->spawns.items[spawn].origin);
    bw_walker_arrive(walker);
}

static void add_starts(bw_search *search)
{
    bw_search_jobs jobs = {0};
    if (!search->request.from)
        search->spawns = bw_reach_spawns(search->level, search->request.team);
    for (uint32_t i = 0; i < (search->request.from ? 1 : search->spawns.count); i++)
        BW_PUSH(jobs, (bw_search_job){start_at, BW_NONE, i});
    bw_run_search_jobs(search, &jobs);
    free(jobs.items);
}

static bool has_doubts(const bw_search *search)
{
    bw_index_list trapped = bw_trapped_nodes(search);
    bool doubts = trapped.count;
    free(trapped.items);
    for (uint32_t i = 0; i < search->goals.count; i++)
        doubts |= bw_goal_is_missing(&search->goals.items[i]) && !search->goals.items[i].item.hidden;
    return doubts;
}

void bw_search_explore(bw_search *search)
{
    add_starts(search);
    bw_flood(search, BW_COST_OF_NEEDS);
    if (search->request.quick)
        return;
    bw_search_harder(search, false);
    if (!search->queue.count || !has_doubts(search))
        return;
    bw_flood(search, UINT32_MAX);
    bw_search_harder(search, true);
}

static void gather_items(const bw_search *search, bw_reach *reach)
{
    reach->items = BW_NEW(bw_reach_item, search->goals.count);
    for (uint32_t i = 0; i < search->goals.count; i++) {
        const bw_goal *goal = &search->goals.items[i];
        bw_reach_item item = goal->item;
        if (item.node != BW_NONE)
            item.needs = (bw_needs)(goal->cost / BW_COST_OF_NEEDS);
        if (item.needs)
            item.node = BW_NONE;
        if (item.node != BW_NONE)
            item.seconds = (float)(search->nodes.items[item.node].trip.ticks * BW_TICK_SECONDS);
        reach->items[reach->item_count++] = item;
    }
}

static int compare_spots(const void *first, const void *second)
{
    const bw_reach_spot *a = first, *b = second;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : (a->node > b->node) - (a->node < b->node);
}

/// The cheapest node of each place that has a footing.
static void gather_spots(const bw_search *search, bw_reach *reach)
{
    const bw_search_node *nodes = search->nodes.items;
    uint32_t *spot_of_place = BW_NEW(uint32_t, search->nodes.count); // index + 1
    BW_ARRAY(bw_reach_spot) spots = {0};
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        if (nodes[i].place == BW_NONE || nodes[i].trip.needs || nodes[i].footing > BW_IN_WATER)
            continue;
        bw_reach_spot spot = {nodes[i].origin, (float)(nodes[i].trip.ticks * BW_TICK_SECONDS), i,
                              nodes[i].footing == BW_IN_WATER, nodes[i].footing == BW_ON_MOVER};
        uint32_t *known = &spot_of_place[nodes[i].place];
        if (!*known) {
            BW_PUSH(spots, spot);
            *known = spots.count;
        } else if (spots.items && nodes[i].cost < nodes[spots.items[*known - 1].node].cost) {
            spots.items[*known - 1] = spot;
        }
    }
    free(spot_of_place);
    bw_sort(spots.items, spots.count, sizeof *spots.items, compare_spots);
    reach->spots = spots.items;
    reach->spot_count = spots.count;
}

static void free_nodes(bw_search_nodes *nodes)
{
    for (uint32_t i = 0; i < nodes->count; i++) {
        free(nodes->items[i].steps);
        free(nodes->items[i].words);
    }
    free(nodes->items);
}

void bw_search_free(bw_search *search)
{
    free_nodes(&search->nodes);
    for (uint32_t i = 0; i < BW_MAX_WORKERS; i++)
        bw_walker_destroy(search->walkers[i]);
    bw_game_destroy(search->fresh);
    bw_features_free(&search->features);
    free(search->spawns.items);
    free(search->goals.items);
    free(search->slots);
    free(search->queue.items);
    free(search->links.items);
    free(search->escapes.items);
}

bw_search bw_search_create(const bw_level *level, const bw_reach_request *request)
{
    bw_search search = {level, *request, .finds_faults = !request->quick && !request->wanted_count};
    search.keeps_links = search.finds_faults || request->team_times;
    search.request.rules.noclip = false;
    search.fresh = bw_game_create(&level->bsp, &level->entities, level->collision, search.request.rules);
    search.features = bw_features_find(search.fresh);
    bw_find_goals(&search);
    const bw_game_defs *defs = &search.fresh->defs;
    uint32_t load =
        search.goals.count + defs->touchable.count + MOVER_LOAD * (defs->thinkers.count + defs->placements.count);
    if (!request->max_ticks)
        search.request.max_ticks = BW_LIMIT_REACH_TICKS / (1 + load / LOAD_OF_A_TICK);
    if (request->from && !bw_game_restore(search.fresh, request->from))
        assert(!"the saved game is of another level, or has other rules");
    bw_game_set_noclip(search.fresh, false);
    return search;
}

bw_reach *bw_reach_search(const bw_level *level, const bw_reach_request *request)
{
    bw_search search = bw_search_create(level, request);
    bw_search_explore(&search);
    bw_reach *reach = BW_NEW(bw_reach, 1);
    if (!bw_cancelled(request->cancel)) {
        bw_report_faults(&search, reach);
        bw_search_for_items_again(&search);
        gather_items(&search, reach);
        gather_spots(&search, reach);
    }
    reach->ticks = search.ticks;
    reach->partial = search.partial;
    reach->routes = BW_NEW(struct bw_route_tree, 1);
    reach->routes->nodes = search.nodes;
    for (uint32_t i = 0; i < search.nodes.count; i++) {
        free(search.nodes.items[i].words);
        search.nodes.items[i].words = NULL;
    }
    search.nodes = (bw_search_nodes){0};
    bw_search_free(&search);
    if (!bw_cancelled(request->cancel))
        return reach;
    bw_reach_destroy(reach);
    return NULL;
}

void bw_reach_destroy(bw_reach *reach)
{
    if (!reach)
        return;
    free_nodes(&reach->routes->nodes);
    free(reach->routes);
    free(reach->items);
    free(reach->spots);
    free(reach->traps);
    free(reach->escapes);
    free(reach);
}

uint32_t bw_reach_nearest_spot(const bw_reach *reach, bw_vec3 point)
{
    uint32_t nearest = BW_NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < reach->spot_count; i++) {
        float distance = bw_length(bw_sub(reach->spots[i].origin, point));
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
