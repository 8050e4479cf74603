// The harder search. The first pass keeps one state for each cell and tries few moves from it, so it misses what takes
// a run-up, a narrow ledge or good timing. This one tries random runs of moves: a few from every border, many round
// each item that is still missing, and many in each place that seems to be a trap. Whatever they open is flooded.
#include "reach/search.h"

#define IN_TRAP (BW_NONE - 1)
#define NEAR_ITEM 400.0f // the distance at which a node is half as likely to be chosen

enum {
    FULL_INPUT = 127,
    MAX_MOVES = 3,
    MAX_ROUNDS = 12,
    MAX_TRIGGERS = 256,
    FEWEST_TRIES = 24,
    BORDER_TRIES = 16, // for each unit of a node's weight
    ALL_BORDER_TRIES = 2000,
    ITEM_TRIES = 400,      // for each item, in each round
    ALL_ITEM_TRIES = 2400, // in each round
    TRAP_TRIES = 48,       // for each node, in each round
    ALL_TRAP_TRIES = 1500,
    QUIET_ROUNDS = 2, // that find no item and free no node, before it gives up
};

static bool chance(bw_random *random, uint32_t one_in)
{
    return bw_random_below(random, one_in) == 0;
}

static float random_yaw(bw_random *random)
{
    return (float)(chance(random, 4) ? bw_random_below(random, 8) * 45 : bw_random_below(random, 360));
}

static void steer_at_random(bw_move *move, bw_random *random, const bw_vec3 *target, bool flying)
{
    move->steering = (bw_air_steering)bw_random_below(random, target ? 6 : 3);
    move->steering_delay = chance(random, 2) ? 0 : bw_random_below(random, flying ? 160 : 60);
    move->air_yaw = fmodf(move->command.yaw + (float)bw_random_below(random, 360), 360);
    move->crouches_in_air = chance(random, 8);
    if (!target || move->steering < BW_AIR_AIM)
        return;
    // Aiming beside an item finds the ledges that lead to it.
    float spread = chance(random, 2) ? 16 : 160;
    float x = bw_random_between(random, -spread, spread), y = bw_random_between(random, -spread, spread);
    move->steering = BW_AIR_AIM;
    move->target = bw_add(*target, (bw_vec3){x, y, bw_random_between(random, -24, 40)});
}

static bw_move random_move(const bw_walker *walker, bw_random *random, const bw_vec3 *target)
{
    const bw_player *player = &walker->game->state->player;
    bw_footing footing = bw_walker_footing(walker);
    bw_move move = {{.forward = FULL_INPUT, .yaw = random_yaw(random)}, .distance = bw_random_between(random, 4, 128)};
    if (target && chance(random, 2))
        move.command.yaw = bw_yaw_towards(player->origin, *target) + (float)bw_random_below(random, 41) - 20;
    else if (walker->steps.count && chance(random, 3))
        move.command.yaw = bw_yaw_towards((bw_vec3){0}, player->velocity);
    if (footing == BW_IN_WATER || footing == BW_ON_LADDER) {
        move.command.pitch = chance(random, 2) ? 0 : (float)bw_random_below(random, 171) - 85;
        move.command.up = (int8_t)(((int)bw_random_below(random, 3) - 1) * FULL_INPUT);
    } else if (footing == BW_IN_AIR) {
        move.command.forward = chance(random, 3) ? 0 : FULL_INPUT;
    } else if (chance(random, 12)) {
        move.command.up = -FULL_INPUT;
    } else {
        move.jumps = !chance(random, 3);
        move.distance *= chance(random, 3) ? 0.1f : 1;
    }
    steer_at_random(&move, random, target, footing == BW_IN_AIR);
    return move;
}

/// Shifts the player within the cell, and backs away from where the next move leads. False if that went wrong.
static bool prepare(bw_walker *walker, bw_random *random, float yaw)
{
    if (chance(random, 2) && !bw_brake(walker))
        return false;
    const bw_features *features = &walker->search->features;
    bw_bounds here = {walker->last_footing, walker->last_footing};
    bool near_mover = bw_walker_footing(walker) == BW_ON_MOVER || bw_switch_is_opening(walker->search, walker->game);
    for (uint32_t i = 0; i < features->tracks.count && !near_mover; i++)
        near_mover = bw_bounds_gap(features->tracks.items[i].bounds, here) < 256;
    if (near_mover && chance(random, 2) && !(bw_brake(walker) && bw_stand(walker, bw_random_below(random, 500))))
        return false;
    if (chance(random, 2))
        return true;
    bw_move back = {{.forward = FULL_INPUT}, .avoids_falls = true};
    back.command.yaw = chance(random, 2) ? fmodf(yaw + 180, 360) : random_yaw(random);
    back.distance = bw_random_between(random, 2, 48);
    return bw_make_move(walker, &back).arrived && bw_brake(walker);
}

/// Targets are numbered through the goals, and on through the triggers and buttons.
static bw_vec3 target_point(const bw_search *search, uint32_t target)
{
    if (target < search->goals.count)
        return search->goals.items[target].item.origin;
    return bw_bounds_centre(search->features.volumes.items[target - search->goals.count].bounds);
}

/// The low half of `argument` is a target, IN_TRAP or BW_NONE, and the high half is a seed.
static void try_at_random(bw_walker *walker, uint32_t node, uint64_t argument)
{
    const bw_search *search = walker->search;
    uint32_t purpose = (uint32_t)argument;
    bw_vec3 point = purpose < IN_TRAP ? target_point(search, purpose) : (bw_vec3){0};
    const bw_vec3 *target = purpose < IN_TRAP ? &point : NULL;
    bw_random random = {bw_hash64(argument) + node};
    bw_walker_restore(walker, node);
    for (uint32_t i = 0, count = 1 + bw_random_below(&random, MAX_MOVES); i < count; i++) {
        bw_move move = random_move(walker, &random, target);
        move.forecasts = purpose != IN_TRAP && i + 1 == count;
        if (!i && bw_walker_footing(walker) <= BW_ON_MOVER && !prepare(walker, &random, move.command.yaw))
            return;
        if (!bw_make_move(walker, &move).arrived || bw_walker_arrive(walker))
            return;
        // Far below where it began, it is somewhere else's business.
        if (walker->game->state->player.origin.z < search->nodes.items[node].origin.z - 128 && !walker->thrown)
            return;
    }
}

typedef struct {
    bw_search *search;
    bw_search_jobs jobs;
    bw_random random;
    bool with_needs;      ///< it starts only from nodes that needed a shot or the like
    uint32_t nodes_tried; ///< those before this one have had their tries as borders
} retry;

static bool is_source(const retry *state, uint32_t index)
{
    const bw_search_node *node = &state->search->nodes.items[index];
    return node->settled && (node->trip.needs || !state->with_needs);
}

static void add_tries(retry *state, uint32_t node, uint32_t purpose, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        BW_PUSH(state->jobs, (bw_search_job){try_at_random, node, bw_random_next(&state->random) << 32 | purpose});
}

static uint32_t border_weight(const retry *state, uint32_t index)
{
    const bw_search_node *node = &state->search->nodes.items[index];
    if (!is_source(state, index) || node->place != index)
        return 0;
    return node->footing == BW_IN_AIR ? 24 : node->at_border ? 4 : node->at_wall;
}

/// Tries from the nodes that are new since the last round. What only the harder search reached is likely to lead on
/// in hard ways too, so fewer nodes get more tries each.
static void try_borders(retry *state)
{
    const bw_search *search = state->search;
    double total = 1, owed = 0;
    for (uint32_t i = state->nodes_tried; i < search->nodes.count; i++)
        total += border_weight(state, i);
    double share = fmax(fmin(ALL_BORDER_TRIES / total, state->nodes_tried ? 2 : BORDER_TRIES), 0.125);
    for (uint32_t i = state->nodes_tried; i < search->nodes.count; i++) {
        owed += border_weight(state, i) * share;
        add_tries(state, i, BW_NONE, (uint32_t)owed);
        owed -= floor(owed);
    }
    state->nodes_tried = search->nodes.count;
}

/// How likely a try from the node is to lead to the point.
static double promise(const retry *state, uint32_t index, bw_vec3 point, bool flights)
{
    const bw_search_node *node = &state->search->nodes.items[index];
    if (!is_source(state, index) || (node->footing == BW_IN_AIR) != flights)
        return 0;
    bw_vec3 way = bw_sub(point, node->origin);
    if (flights)
        way = bw_scale(way, 0.3f);
    else
        way.z *= way.z > 0 ? 3 : 0.3f;
    double ratio = bw_dot(way, way) / (NEAR_ITEM * NEAR_ITEM) + (flights ? 1 : 0.1);
    return (node->at_border || (flights && node->trip.pad != BW_NONE) ? 4 : 1) / (ratio * ratio);
}

/// Spreads the tries in proportion to promise (systematic sampling), over the nodes in the air or over the others.
static void try_near_target(retry *state, uint32_t target, uint32_t tries, bool flights)
{
    const bw_search *search = state->search;
    bw_vec3 point = target_point(search, target);
    double total = 0, owed = bw_random_between(&state->random, 0, 1);
    for (uint32_t i = 0; i < search->nodes.count; i++)
        total += promise(state, i, point, flights);
    for (uint32_t i = 0; i < search->nodes.count && total > 0; i++) {
        owed += promise(state, i, point, flights) / total * tries;
        add_tries(state, i, target, (uint32_t)owed);
        owed -= floor(owed);
    }
}

/// With very many targets, each round takes a random run of them.
static void try_near_targets(retry *state, const bw_index_list *targets, uint32_t total)
{
    uint32_t count = BW_MIN(targets->count, total / FEWEST_TRIES),
             first = bw_random_below(&state->random, targets->count);
    for (uint32_t i = 0; i < count && !bw_search_stopped(state->search); i++) {
        uint32_t target = targets->items[(first + i) % targets->count], tries = BW_MIN(ITEM_TRIES, total / count);
        try_near_target(state, target, tries - tries / 4, false);
        try_near_target(state, target, tries / 4, true);
    }
}

/// The way to an item may be a teleporter or a button that is far from it, and is itself hard to get to.
static void try_unused_triggers(retry *state)
{
    const bw_search *search = state->search;
    bw_index_list targets = {0};
    for (uint32_t i = 0; i < BW_MIN(search->features.volumes.count, MAX_TRIGGERS) && !bw_search_stopped(search); i++) {
        const bw_reach_volume *volume = &search->features.volumes.items[i];
        bool passed = search->fresh->defs.entities[volume->entity].kind == BW_TRIGGER_HURT;
        for (uint32_t j = 0; j < search->nodes.count && !passed; j++) {
            bw_vec3 origin = search->nodes.items[j].origin;
            passed = bw_bounds_overlap(volume->bounds, bw_bounds_expand((bw_bounds){origin, origin}, BW_REACH_CELL));
        }
        if (!passed)
            BW_PUSH(targets, search->goals.count + i);
    }
    try_near_targets(state, &targets, ALL_ITEM_TRIES / 2);
    free(targets.items);
}

/// Returns how many items are missing, and nodes trapped.
static uint32_t try_where_needed(retry *state)
{
    const bw_search *search = state->search;
    bw_index_list missing = {0}, trapped = bw_trapped_nodes(search);
    for (uint32_t i = 0; i < search->goals.count; i++)
        if (bw_goal_is_missing(&search->goals.items[i]) && !search->goals.items[i].item.hidden &&
            !(state->with_needs && search->goals.items[i].item.node != BW_NONE))
            BW_PUSH(missing, i);
    try_near_targets(state, &missing, ALL_ITEM_TRIES);
    if (missing.count)
        try_unused_triggers(state);
    for (uint32_t i = 0; i < trapped.count; i++)
        add_tries(state, trapped.items[i], IN_TRAP, BW_MAX(BW_MIN(TRAP_TRIES, ALL_TRAP_TRIES / trapped.count), 1));
    free(missing.items);
    free(trapped.items);
    return missing.count + trapped.count;
}

/// Lets each switch's effect be carried to any distance.
static void follow_switches_far(retry *state)
{
    bw_search *search = state->search;
    for (uint32_t i = 0; i < search->nodes.count && !search->follows_switches_far; i++)
        if (search->nodes.items[i].settled && search->nodes.items[i].switches)
            BW_PUSH(state->jobs, (bw_search_job){bw_expand_node, i, bw_random_next(&state->random)});
    search->follows_switches_far = true;
}

void bw_search_harder(bw_search *search, bool with_needs)
{
    retry state = {search, .random = {search->request.seed + (uint64_t)with_needs}, with_needs};
    uint32_t fewest = UINT32_MAX;
    for (uint32_t round = 0, quiet = 0; round < MAX_ROUNDS && !bw_search_stopped(search); round++) {
        uint32_t left = try_where_needed(&state);
        quiet = left < fewest ? 0 : quiet + 1;
        fewest = left;
        if (quiet >= QUIET_ROUNDS || (!left && (round || with_needs || !search->finds_faults)))
            break;
        if (round)
            follow_switches_far(&state);
        try_borders(&state);
        bw_run_search_jobs(search, &state.jobs);
        bw_flood(search, with_needs ? UINT32_MAX : BW_COST_OF_NEEDS);
    }
    free(state.jobs.items);
}
