// Chooses the moves to try from a node.
//
// Ticks are the cost of the search, and a trace costs a fraction of one. So each direction is probed first. A step
// towards a cell that was reached sooner is not simulated, a jump is tried only at a drop or a ledge, and a crawl only
// under something low.
#include "reach/search.h"

#define PROBE_LENGTH 48.0f
#define STRIDE 0.9f       // of a cell
#define JUMP_REACH 68.0f  // the highest ledge that a jump and a step could gain, under Quake III's gravity
#define ITEM_RANGE 112.0f // from which a missing item is aimed at
#define FLIGHT_RANGE 1024.0f
#define SHOT_RANGE 2048.0f
#define MOVER_RANGE 96.0f

enum { DIRECTIONS = 16, FULL_INPUT = 127, MAX_AIMED_MOVES = 8 };

typedef struct {
    bw_walker *walker;
    uint32_t index;
    const bw_search_node *node;
    bw_random random;
    float cell;
} expansion;

typedef struct {
    bool wall, ledge, low_ledge, crawlway, ladder;
} probe;

static bw_command run_towards(float yaw, int up)
{
    return (bw_command){.forward = FULL_INPUT, .up = (int8_t)up, .yaw = yaw};
}

/// Leaves the game at the node again.
static bw_move_result try_move(const expansion *from, bw_move move)
{
    // A jump at a ledge ends with a step, which a forecast lacks.
    move.forecasts = !(move.jumps && move.distance == 0) && move.command.pitch == 0;
    bw_move_result result = bw_make_move(from->walker, &move);
    if (result.arrived)
        bw_walker_arrive(from->walker);
    bw_walker_restore(from->walker, from->index);
    return result;
}

static bw_hit sweep(const bw_game *game, bool crouched, bw_vec3 from, bw_vec3 way)
{
    bw_shape shape = bw_player_shape(&game->bsp->profile->player,
                                     &(bw_player){.body = game->state->player.body, .crouched = crouched});
    return bw_trace_obstacles(&game->obstacles, shape, from, bw_add(from, way));
}

/// Goes up by as much of `rise` as there is room for, and then along `way`.
static bw_hit sweep_raised(const bw_game *game, bool crouched, float rise, bw_vec3 way)
{
    return sweep(game, crouched, sweep(game, crouched, game->state->player.origin, bw_up(rise)).end, way);
}

static probe probe_ahead(const bw_game *game, bw_vec3 way)
{
    float step = game->bsp->profile->player.step, jump = JUMP_REACH * 800 / bw_clamp(game->defs.gravity, 100, 800);
    bw_hit ahead = sweep_raised(game, game->state->player.crouched, step, way);
    if (ahead.fraction == 1)
        return (probe){0};
    float beyond = fminf(ahead.fraction + 0.02f, 0.999f);
    probe found = {.wall = true, .ladder = ahead.surface_flags & BW_SURFACE_LADDER};
    found.crawlway =
        sweep_raised(game, true, 0, way).fraction > beyond || sweep_raised(game, true, step, way).fraction > beyond;
    found.ledge = sweep_raised(game, false, jump, way).fraction > beyond ||
                  sweep_raised(game, false, jump * 0.6f, way).fraction > beyond;
    found.low_ledge = !found.ledge && (sweep_raised(game, true, jump, way).fraction > beyond ||
                                       sweep_raised(game, true, jump * 0.72f, way).fraction > beyond ||
                                       sweep_raised(game, true, jump * 0.5f, way).fraction > beyond);
    return found;
}

/// If a node that a step could not improve on is at `point`, and in plain reach, links to it.
static bool link_if_known(const expansion *from, bw_vec3 point)
{
    const bw_search *search = from->walker->search;
    const bw_game *game = from->walker->game;
    uint32_t index = bw_node_with_key(search, bw_walker_key(from->walker, point, from->node->switches));
    if (index == BW_NONE || index == from->index)
        return false;
    const bw_search_node *known = &search->nodes.items[index];
    bw_vec3 way = bw_sub(known->origin, from->node->origin);
    float step = game->bsp->profile->player.step;
    bool floats = from->node->footing >= BW_IN_WATER;
    float speed = game->bsp->profile->player.speed / (floats ? 2 : 1);
    uint32_t fewest_ticks = (uint32_t)(from->cell * STRIDE / speed / BW_TICK_SECONDS);
    if ((!known->settled && known->cost > from->node->cost + fewest_ticks) || (!floats && fabsf(way.z) > step))
        return false;
    bool crouched = game->state->player.crouched;
    bw_hit hit = floats ? sweep(game, crouched, from->node->origin, way)
                        : sweep_raised(game, crouched, step, (bw_vec3){way.x, way.y, 0});
    if (hit.fraction == 1)
        bw_walker_link(from->walker, index, (uint32_t)ceil(bw_length(way) / speed / BW_TICK_SECONDS));
    return hit.fraction == 1;
}

static void walk(expansion *from, int direction)
{
    float yaw = (float)direction * 360 / DIRECTIONS + from->walker->search->yaw_offset, stride = from->cell * STRIDE;
    bw_vec3 heading = bw_angles_to_axes((bw_vec3){0, yaw, 0}).forward;
    bw_vec3 next = bw_add_scaled(from->node->origin, heading, from->cell);
    // Falls and jumps are long, so neighbouring nodes share out the directions that are not along an axis.
    bool in_full = direction % 4 == 0 || bw_random_below(&from->random, 4) == 0;
    probe ahead = probe_ahead(from->walker->game, bw_scale(heading, PROBE_LENGTH));
    bool known = link_if_known(from, next) || link_if_known(from, bw_add(next, bw_up(16))) ||
                 link_if_known(from, bw_sub(next, bw_up(16)));
    bw_command run = run_towards(yaw, 0);
    bw_move_result step = {0};
    if (!known && (!ahead.wall || in_full || direction % 2 == 0))
        step = try_move(from, (bw_move){run, stride, .avoids_falls = !in_full});
    from->walker->at_wall |= ahead.wall;
    from->walker->at_border |= step.fell || ahead.ledge || ahead.low_ledge || ahead.crawlway;
    if (!in_full)
        return;
    if (step.fell) {
        try_move(from, (bw_move){run, step.safe_distance, .jumps = true});
        if (bw_random_below(&from->random, 2))
            try_move(from, (bw_move){run, stride, .steering = BW_AIR_BRAKE});
    }
    if (ahead.ledge || ahead.low_ledge)
        try_move(from, (bw_move){run, .jumps = true, .crouches_in_air = ahead.low_ledge});
    if (ahead.crawlway)
        try_move(from, (bw_move){run_towards(yaw, -FULL_INPUT), .distance = PROBE_LENGTH});
    if (ahead.ladder)
        try_move(from, (bw_move){{.forward = FULL_INPUT, .pitch = -45, .yaw = yaw}, .distance = 2 * PROBE_LENGTH});
}

static void stroke(expansion *from, bw_command command)
{
    const bw_game *game = from->walker->game;
    bw_vec3 way = bw_up((float)command.up / FULL_INPUT);
    if (command.forward)
        way = bw_add(way, bw_angles_to_axes((bw_vec3){0, command.yaw, 0}).forward);
    way = bw_scale(way, from->cell);
    bw_hit hit = sweep(game, game->state->player.crouched, from->node->origin, way);
    from->walker->at_wall |= hit.fraction < 1;
    bool surfaces = from->node->footing == BW_IN_WATER && command.up > 0 &&
                    !bw_obstacle_contents(&game->obstacles, bw_add(from->node->origin, way), BW_MASK_LIQUID);
    // Swimming up and forward is what climbs a bank.
    if (surfaces && game->state->player.water_level < 3) {
        way.z = 0;
        if (sweep(game, false, from->node->origin, way).fraction == 1)
            return;
    } else if (from->node->footing == BW_IN_WATER && hit.fraction < 0.3f && hit.entity == BW_NONE
                   ? bw_random_below(&from->random, command.up ? 8 : 2) != 0
                   : link_if_known(from, bw_add(from->node->origin, way))) {
        return;
    }
    try_move(from, (bw_move){command, .distance = from->cell * STRIDE});
}

static void swim(expansion *from)
{
    bool at_surface = from->walker->game->state->player.water_level < 3;
    for (int up = -1; up <= 1; up++) {
        for (int direction = 0; direction < 8; direction++)
            if (!up || direction % 2 == 0 || (up > 0 && at_surface))
                stroke(from, run_towards((float)direction * 45, up * FULL_INPUT));
        if (up)
            stroke(from, (bw_command){.up = (int8_t)(up * FULL_INPUT)});
    }
}

static void fly(const expansion *from)
{
    float heading = bw_yaw_towards((bw_vec3){0}, from->walker->game->state->player.velocity);
    try_move(from, (bw_move){.command.yaw = heading});
    for (int direction = 0; direction < 8; direction++)
        try_move(from, (bw_move){.command = run_towards(fmodf(heading + (float)direction * 45, 360), 0)});
}

static void aim_at_items(const expansion *from)
{
    const bw_search *search = from->walker->search;
    bool flying = from->node->footing == BW_IN_AIR;
    for (uint32_t i = 0, tried = 0; i < search->goals.count && tried < MAX_AIMED_MOVES; i++) {
        const bw_goal *goal = &search->goals.items[i];
        bw_vec3 target = goal->item.origin, way = bw_sub(target, from->node->origin);
        if (!goal->wanted || goal->cost <= from->node->cost || bw_length(way) > (flying ? FLIGHT_RANGE : ITEM_RANGE) ||
            bw_trace(search->level->collision, (bw_shape){0},
                     bw_add(from->node->origin, bw_up(flying ? fmaxf(way.z, 0) : 24)), target, BW_MASK_PLAYER)
                    .fraction < 1)
            continue;
        tried++;
        bw_move move = {run_towards(bw_yaw_towards(from->node->origin, target), 0), bw_length(way),
                        .steering = BW_AIR_AIM, .target = target};
        if (from->node->footing == BW_IN_WATER) {
            move.command.pitch = roundf(bw_direction_to_angles(way).x);
        } else if (way.z > 24 && !flying) {
            move.jumps = true;
            move.distance = 0;
        }
        try_move(from, move);
    }
}

static void wait_for_movers(expansion *from)
{
    bw_walker *walker = from->walker;
    const bw_features *features = &walker->search->features;
    bw_bounds here = {from->node->origin, from->node->origin};
    bool waits = from->node->footing == BW_ON_MOVER;
    for (uint32_t i = 0; i < features->switches.count && from->node->switches; i++)
        waits |= bw_bounds_gap(features->switches.items[i].movers, here) < MOVER_RANGE;
    if (waits && bw_wait_for_new_key(walker))
        bw_walker_arrive(walker);
    bw_walker_restore(walker, from->index);

    uint32_t tried = walker->game->state->player.ground_entity;
    for (uint32_t i = 0; i < features->tracks.count && walker->at_border; i++) {
        const bw_reach_volume *track = &features->tracks.items[i];
        if (track->entity == tried || bw_bounds_gap(track->bounds, here) > MOVER_RANGE ||
            bw_random_below(&from->random, 3))
            continue;
        tried = track->entity;
        if (bw_board(walker, track->entity))
            bw_walker_arrive(walker);
        bw_walker_restore(walker, from->index);
    }
}

static void shoot_switches(const expansion *from)
{
    bw_walker *walker = from->walker;
    const bw_features *features = &walker->search->features;
    bw_obstacles targets = walker->game->obstacles;
    targets.mask = BW_MASK_SHOT;
    bw_vec3 eye = bw_add(from->node->origin, bw_eye_offset(walker->game->bsp));
    for (uint32_t i = 0; i < features->switches.count; i++) {
        const bw_switch *each = &features->switches.items[i];
        const bw_entity_def *def = &walker->game->defs.entities[each->entity];
        if (!def->needs_shot || bw_length(bw_sub(each->centre, eye)) > SHOT_RANGE ||
            bw_trace_obstacles(&targets, (bw_shape){0}, eye, each->centre).entity != each->entity)
            continue;
        walker->game->use_count = 0;
        bw_use_mover(walker->game, def);
        walker->trip.needs = BW_NEEDS_SHOT;
        // A shot from near by leaves more time to get through.
        walker->trip.penalty += (uint32_t)bw_bounds_gap(each->movers, (bw_bounds){eye, eye});
        bw_walker_arrive(walker);
        bw_walker_restore(walker, from->index);
    }
}

void bw_expand_node(bw_walker *walker, uint32_t node, uint64_t argument)
{
    bw_walker_restore(walker, node);
    expansion from = {walker, node, &walker->search->nodes.items[node], {argument}, bw_walker_cell_size(walker)};
    bw_footing footing = from.node->footing;
    if (footing == BW_IN_AIR)
        fly(&from);
    if (footing == BW_IN_WATER || footing == BW_ON_LADDER)
        swim(&from);
    for (int direction = 0; direction < DIRECTIONS && footing <= BW_ON_MOVER; direction++)
        walk(&from, direction);
    aim_at_items(&from);
    if (footing <= BW_ON_MOVER)
        wait_for_movers(&from);
    if (!walker->search->request.quick && !from.node->switches)
        shoot_switches(&from);
}
