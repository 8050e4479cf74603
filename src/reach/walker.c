// One thread's game: restoring a node, ticking with damage counted, and offering what it comes to as a new node.
#include "reach/search.h"

#define HEALTH 100.0f
#define LAVA_DAMAGE 30.0f // each time, for each level of depth (Quake III: P_WorldEffects)
#define SLIME_DAMAGE 10.0f
#define DROWNING_DAMAGE 11.0f // each second, on average
#define COST_OF_DAMAGE 25.0f  // ticks that a point of health is worth
#define COST_OF_TURNING 0.1f  // and a degree
#define FLOOR_CELL_HEIGHT 16.0f
#define COARSE_CELL 64.0f
#define OPEN_WATER_CELL 128.0f
#define TRICK_SPEED 1.05f  // of the running speed
#define SUDDEN_SPEED 50.0f // more than a tick's acceleration

enum { BURN_TICKS = 88, BREATH_TICKS = 1500 };

bw_walker *bw_walker_create(const bw_search *search)
{
    const bw_level *level = search->level;
    bw_walker *walker = BW_NEW(bw_walker, 1);
    walker->search = search;
    walker->game = bw_game_create(&level->bsp, &level->entities, level->collision, search->request.rules);
    walker->near_centre = bw_splat(INFINITY);
    return walker;
}

void bw_walker_destroy(bw_walker *walker)
{
    if (!walker)
        return;
    bw_game_destroy(walker->game);
    free(walker->steps.items);
    free(walker->near_goals.items);
    free(walker->arrivals.items);
    free(walker);
}

void bw_walker_restore(bw_walker *walker, uint32_t node)
{
    bw_game *game = walker->game;
    memcpy(game->state, walker->search->fresh->state, game->state_size);
    walker->from = node;
    walker->trip = (bw_trip){.pad = BW_NONE};
    if (node != BW_NONE) {
        const bw_search_node *saved = &walker->search->nodes.items[node];
        for (uint32_t i = 0; i < saved->word_count; i++)
            memcpy((uint8_t *)game->state + sizeof(uint32_t) * saved->words[i].index, &saved->words[i].value,
                   sizeof(uint32_t));
        walker->trip = saved->trip;
    }
    walker->steps.count = 0;
    walker->last_footing = game->state->player.origin;
    walker->damage_at_footing = walker->trip.damage;
}

static void save_state(const bw_walker *walker, bw_search_node *node)
{
    const uint8_t *now = (const uint8_t *)walker->game->state, *fresh = (const uint8_t *)walker->search->fresh->state;
    BW_ARRAY(bw_state_word) words = {0};
    for (size_t at = 0; at < walker->game->state_size; at += sizeof(uint32_t)) {
        if (memcmp(now + at, fresh + at, sizeof(uint32_t)) == 0)
            continue;
        bw_state_word word = {(uint32_t)(at / sizeof(uint32_t)), 0};
        memcpy(&word.value, now + at, sizeof word.value);
        BW_PUSH(words, word);
    }
    node->words = bw_resize(words.items, words.count, sizeof *words.items);
    node->word_count = words.count;
}

uint32_t bw_trip_cost(const bw_trip *trip)
{
    return trip->ticks + trip->penalty + (uint32_t)(trip->damage * COST_OF_DAMAGE) +
           (uint32_t)trip->needs * BW_COST_OF_NEEDS;
}

bw_footing bw_walker_footing(const bw_walker *walker)
{
    const bw_game *game = walker->game;
    const bw_player *player = &game->state->player;
    if (player->water_jumping || walker->trip.pad != BW_NONE || player->knocked_back)
        return BW_IN_AIR;
    if (player->water_level > 1)
        return BW_IN_WATER;
    if (player->on_ladder || (game->bsp->profile->player.ladders == BW_LADDER_VOLUME &&
                              bw_obstacle_contents(&game->obstacles, player->origin, BW_CONTENTS_LADDER)))
        return BW_ON_LADDER;
    if (!player->on_ground)
        return BW_IN_AIR;
    if (player->ground_entity == BW_NONE)
        return BW_ON_FLOOR;
    const bw_entity_def *ground = &game->defs.entities[player->ground_entity];
    bool still = ground->kind == BW_MOVER_SCENERY && ground->initial.trajectory.kind == BW_TRAJECTORY_STATIONARY;
    return still ? BW_ON_FLOOR : BW_ON_MOVER;
}

static float cell_size_at(const bw_walker *walker, bw_footing footing, bw_vec3 origin)
{
    if (footing != BW_IN_WATER)
        return footing == BW_IN_AIR ? COARSE_CELL : BW_REACH_CELL;
    bw_shape room = {.box = {bw_splat(-COARSE_CELL), bw_splat(COARSE_CELL)}};
    return bw_trace_obstacles(&walker->game->obstacles, room, origin, origin).start_solid ? COARSE_CELL
                                                                                          : OPEN_WATER_CELL;
}

float bw_walker_cell_size(const bw_walker *walker)
{
    return cell_size_at(walker, bw_walker_footing(walker), walker->game->state->player.origin);
}

/// Tells apart the times when a mover passes one point.
static uint64_t ride_state(const bw_game *game)
{
    uint32_t entity = game->state->player.ground_entity;
    const bw_entity_state *state = bw_state_of(game, &game->defs.entities[entity]);
    const bw_trajectory *path = &state->trajectory;
    uint64_t quarter = 0;
    if (path->kind == BW_TRAJECTORY_SINE)
        quarter = (uint64_t)((game->state->time - path->start) * 4 / path->duration) & 3;
    return bw_hash64((uint64_t)entity << 32 | state->corner) + quarter * 4 + state->mover_state;
}

static uint64_t add_to_key(uint64_t key, float coordinate, float size)
{
    return bw_hash64(key + (uint64_t)(int64_t)floorf(coordinate / size));
}

static uint64_t cell_key(bw_footing footing, uint64_t detail, bw_vec3 origin, float size, uint32_t switches)
{
    uint64_t key = bw_hash64(detail * 8 + footing + 1);
    key = add_to_key(add_to_key(key, origin.x, size), origin.y, size);
    key = add_to_key(key, origin.z, footing <= BW_ON_MOVER ? FLOOR_CELL_HEIGHT : size);
    return (key ^ (uint64_t)switches << 32) | 1;
}

uint64_t bw_walker_key(const bw_walker *walker, bw_vec3 origin, uint32_t switches)
{
    const bw_player *player = &walker->game->state->player;
    bw_footing footing = bw_walker_footing(walker);
    float size = cell_size_at(walker, footing, origin);
    uint64_t detail = footing == BW_ON_MOVER   ? ride_state(walker->game)
                      : footing == BW_IN_WATER ? player->water_level + (uint64_t)size
                      : footing == BW_IN_AIR   ? (uint64_t)walker->trip.pad * 2 + player->knocked_back
                                               : 0;
    return cell_key(footing, detail, origin, size, switches);
}

uint64_t bw_floor_key(bw_vec3 origin, uint32_t switches)
{
    return cell_key(BW_ON_FLOOR, 0, origin, BW_REACH_CELL, switches);
}

static bw_search_node node_so_far(const bw_walker *walker)
{
    return (bw_search_node){.parent = walker->from,
                            .place = BW_NONE,
                            .cost = bw_trip_cost(&walker->trip),
                            .trip = walker->trip,
                            .origin = walker->game->state->player.origin,
                            .steps = bw_duplicate(walker->steps.items, walker->steps.count, sizeof(bw_route_step)),
                            .step_count = walker->steps.count};
}

void bw_walker_link(bw_walker *walker, uint32_t node, uint32_t ticks)
{
    if (walker->search->keeps_links && node != walker->from)
        BW_PUSH(walker->arrivals,
                (bw_arrival){BW_ARRIVAL_LINK, node, .node = {walker->from, .trip.ticks = walker->trip.ticks + ticks}});
}

void bw_walker_end_route(bw_walker *walker, bw_arrival_kind kind, uint32_t goal, uint32_t cost)
{
    bw_arrival arrival = {kind, goal, .node = node_so_far(walker)};
    arrival.node.cost = cost;
    if (kind == BW_ARRIVAL_ESCAPE)
        arrival.node.origin = walker->last_footing;
    BW_PUSH(walker->arrivals, arrival);
}

bool bw_walker_arrive(bw_walker *walker)
{
    const bw_search *search = walker->search;
    uint32_t switches = bw_switch_state(search, walker->game);
    uint64_t key = bw_walker_key(walker, walker->game->state->player.origin, switches);
    uint32_t known = bw_node_with_key(search, key);
    if (known != BW_NONE &&
        (search->nodes.items[known].settled || search->nodes.items[known].cost <= bw_trip_cost(&walker->trip))) {
        bw_walker_link(walker, known, 0);
        return false;
    }
    // Keys are odd, and places' keys are even.
    bw_arrival arrival = {BW_ARRIVAL_NODE, 0, key, (key ^ (uint64_t)switches << 32) << 1, node_so_far(walker)};
    arrival.node.footing = bw_walker_footing(walker);
    arrival.node.switches = switches;
    save_state(walker, &arrival.node);
    BW_PUSH(walker->arrivals, arrival);
    return known == BW_NONE;
}

static bool same_vector(bw_vec3 a, bw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void notice_throws(bw_walker *walker, bw_vec3 velocity_before)
{
    const bw_game *game = walker->game;
    const bw_features *features = &walker->search->features;
    const bw_player *player = &game->state->player;
    bw_vec3 change = bw_sub(player->velocity, velocity_before);
    uint32_t pad = BW_NONE;
    if (walker->trip.pad != BW_NONE || bw_dot(change, change) > SUDDEN_SPEED * SUDDEN_SPEED)
        for (uint32_t i = 0; i < features->pads.count && pad == BW_NONE; i++)
            if (same_vector(game->defs.entities[features->pads.items[i]].launch, player->velocity) &&
                bw_dot(player->velocity, player->velocity) > 0)
                pad = features->pads.items[i];
    walker->thrown = game->teleported || (pad != BW_NONE && pad != walker->trip.pad);
    walker->trip.pad = pad;
    for (uint32_t i = 0; game->teleported && i < features->random_destinations.count; i++)
        if (bw_length(bw_sub(game->defs.entities[features->random_destinations.items[i]].home.origin, player->origin)) <
            2)
            walker->trip.needs = BW_MAX(walker->trip.needs, BW_NEEDS_LUCK);
}

/// A trigger_hurt deals a tenth of a second's damage at once, or a whole second's if it is slow.
static float trigger_hit_seconds(const bw_walker *walker)
{
    const bw_game *game = walker->game;
    const bw_index_list *slow = &walker->search->features.slow_hurts;
    bw_bounds body = bw_shape_bounds(bw_game_shape(game), game->state->player.origin);
    for (uint32_t i = 0; i < slow->count; i++)
        if (bw_bounds_overlap(body, bw_placement_bounds(game->bsp, &game->defs.entities[slow->items[i]].home)))
            return 1;
    return 0.1f;
}

static void count_damage(bw_walker *walker)
{
    const bw_player *player = &walker->game->state->player;
    bw_trip *trip = &walker->trip;
    if (walker->game->damage > 0 && trip->ticks >= trip->next_hurt) {
        float seconds = trigger_hit_seconds(walker);
        trip->damage += walker->game->damage * seconds;
        trip->next_hurt = trip->ticks + (uint32_t)(seconds / BW_TICK_SECONDS);
        walker->can_die = true;
    }
    if (player->liquid & (BW_CONTENTS_LAVA | BW_CONTENTS_SLIME) && trip->ticks >= trip->next_burn) {
        trip->damage += (player->liquid & BW_CONTENTS_LAVA ? LAVA_DAMAGE : SLIME_DAMAGE) * player->water_level;
        trip->next_burn = trip->ticks + BURN_TICKS;
        walker->can_die = true;
    }
    trip->submerged = player->water_level == 3 ? trip->submerged + 1 : 0;
    walker->can_die |= trip->submerged > 0;
    if (trip->submerged > BREATH_TICKS)
        trip->damage += DROWNING_DAMAGE * (float)BW_TICK_SECONDS;
}

static void record(bw_walker *walker, bw_command command)
{
    bw_route_step *last = walker->steps.count ? &walker->steps.items[walker->steps.count - 1] : NULL;
    if (last && bw_same_command(last->command, command))
        last->ticks++;
    else
        BW_PUSH(walker->steps, (bw_route_step){1, command});
    walker->trip.ticks++;
    walker->ticks++;
}

/// Turns cost a little, which keeps routes straight. So does gaining more than running speed, by strafing or by running
/// along a wall, so that a time is that of a plain run.
static void count_penalty(bw_walker *walker, bw_command command, bw_vec3 before)
{
    const bw_player *player = &walker->game->state->player;
    bw_trip *trip = &walker->trip;
    float limit = TRICK_SPEED * walker->game->bsp->profile->player.speed;
    float square = player->velocity.x * player->velocity.x + player->velocity.y * player->velocity.y;
    trip->penalty +=
        square > limit * limit && (player->on_ground || square > before.x * before.x + before.y * before.y);
    if (command.yaw != trip->yaw && command.forward && trip->ticks > 1)
        trip->penalty += (uint32_t)(fabsf(remainderf(command.yaw - trip->yaw, 360)) * COST_OF_TURNING);
    trip->yaw = command.yaw;
}

bool bw_walker_tick(bw_walker *walker, bw_command command)
{
    bw_game *game = walker->game;
    const bw_player *player = &game->state->player;
    bw_vec3 velocity = player->velocity;
    uint32_t next_spawn = game->state->next_spawn;
    bw_game_tick(game, command);
    record(walker, command);
    count_damage(walker);
    count_penalty(walker, command, velocity);
    // A player who is inside a solid is being crushed. A visitor who would have died is at the next spawn point.
    if (walker->trip.damage >= HEALTH || player->stuck || game->state->next_spawn != next_spawn) {
        walker->can_die = true;
        return false;
    }
    notice_throws(walker, velocity);
    bw_touch_goals(walker);
    if (player->on_ground || player->water_level > 1 || game->teleported) {
        walker->last_footing = player->origin;
        walker->damage_at_footing = walker->trip.damage;
    }
    if (player->origin.z >= walker->search->features.bottom)
        return true;
    if (walker->search->finds_faults && walker->trip.damage == walker->damage_at_footing && !walker->trip.needs)
        bw_walker_end_route(walker, BW_ARRIVAL_ESCAPE, 0, bw_trip_cost(&walker->trip));
    walker->can_die = true;
    return false;
}
