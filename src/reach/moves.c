// Moves: short runs of input that react to what happens, such as "run, jump at the edge, and steer to that ledge".
#include "reach/search.h"

#define STAIR_DROP 40.0f // running down stairs drops the player by less
#define STOPPED_SPEED 30.0f
#define STALL_DISTANCE 0.1f
#define BOARDING_GAP 160.0f
#define BOARDING_HEIGHT 40.0f

enum {
    MAX_MOVE_TICKS = 1500,
    MAX_WAIT_TICKS = 4000,
    MAX_PUSHING_TICKS = 750, // against a door that is opening
    STALL_TICKS = 4,
    STEERING_TICKS = 6,
    FORECAST_TICKS = 40,
    LONG_FLIGHT_TICKS = 24,
    FULL_INPUT = 127,
};

typedef struct {
    const bw_move *move;
    bw_vec3 start, stall_origin;
    float start_damage;
    uint32_t air_ticks, ground_ticks, stalls;
    bool wants_jump, left_ground;
    bw_command command;
} move_run;

static bw_vec3 flattened(bw_vec3 v)
{
    return (bw_vec3){v.x, v.y, 0};
}

float bw_yaw_towards(bw_vec3 from, bw_vec3 to)
{
    return roundf(bw_direction_to_angles(bw_sub(to, from)).y) + 0.0f; // which turns -0 into 0
}

/// Accelerates towards a horizontal velocity.
static bw_command steer_to(const bw_player *player, bw_vec3 wanted, float yaw)
{
    if (bw_length(flattened(bw_sub(wanted, player->velocity))) < 10)
        return (bw_command){.yaw = yaw};
    return (bw_command){.forward = FULL_INPUT, .yaw = bw_yaw_towards(player->velocity, wanted)};
}

static bw_vec3 velocity_to_land_on(const bw_game *game, const bw_player *player, bw_vec3 target)
{
    bw_vec3 way = bw_sub(target, player->origin);
    float gravity = fmaxf(game->defs.gravity, 1), rise = player->velocity.z;
    float seconds = (rise + sqrtf(fmaxf(rise * rise - 2 * gravity * way.z, 0))) / gravity;
    return bw_scale(flattened(way), 1 / fmaxf(seconds, 0.05f));
}

bw_command bw_steer(const bw_game *game, const bw_player *player, const bw_move *move, bw_command held)
{
    if (move->steering == BW_AIR_HOLD)
        return held;
    if (move->steering == BW_AIR_TURN)
        return (bw_command){.forward = FULL_INPUT, .yaw = move->air_yaw};
    bool aims = move->steering == BW_AIR_AIM;
    return steer_to(player, aims ? velocity_to_land_on(game, player, move->target) : (bw_vec3){0}, held.yaw);
}

static bw_command air_command(const bw_game *game, const move_run *run)
{
    const bw_move *move = run->move;
    bw_command command = run->air_ticks > move->steering_delay ? run->command : move->command;
    if (run->air_ticks > move->steering_delay && (run->air_ticks - move->steering_delay) % STEERING_TICKS == 1)
        command = bw_steer(game, &game->state->player, move, command);
    command.up = (int8_t)(move->crouches_in_air ? -FULL_INPUT : move->command.up);
    return command;
}

static bool is_at_edge(const bw_game *game)
{
    const bw_player *player = &game->state->player;
    bw_vec3 next = bw_add_scaled(player->origin, player->velocity, 1.1f * (float)BW_TICK_SECONDS);
    bw_hit floor = bw_trace_obstacles(&game->obstacles, bw_game_shape(game), next, bw_sub(next, bw_up(2)));
    return floor.fraction == 1 && !floor.start_solid;
}

static bw_command next_command(const bw_walker *walker, move_run *run, bw_footing footing)
{
    const bw_player *player = &walker->game->state->player;
    if (footing == BW_IN_AIR)
        return air_command(walker->game, run);
    bw_command command = run->move->command;
    if (run->wants_jump && (run->stalls || bw_length(bw_sub(player->origin, run->start)) >= run->move->distance ||
                            is_at_edge(walker->game))) {
        command.up = FULL_INPUT;
        run->wants_jump = false;
    }
    return command;
}

static bool is_about_to_move(const bw_game *game, uint32_t entity)
{
    const bw_entity_def *def = &game->defs.entities[game->defs.entities[entity].leader];
    const bw_entity_state *state = bw_state_of(game, def);
    if (def->kind == BW_MOVER_BUTTON || (def->has_zone && state->mover_state == BW_MOVER_AT_POS2))
        return false; // the player's presence holds it there
    return state->trajectory.kind != BW_TRAJECTORY_STATIONARY || state->next_think;
}

static bool pushes_opening_door(const bw_game *game)
{
    const bw_player *player = &game->state->player;
    for (uint32_t i = 0; i < player->touched_count; i++)
        if (player->touched[i] != player->ground_entity &&
            bw_has_two_positions(&game->defs.entities[player->touched[i]]) &&
            is_about_to_move(game, player->touched[i]))
            return true;
    return false;
}

/// Whether the player has stopped making way.
static bool is_blocked(const bw_walker *walker, move_run *run, uint32_t tick)
{
    const bw_player *player = &walker->game->state->player;
    if (tick < MAX_PUSHING_TICKS && pushes_opening_door(walker->game)) {
        run->stalls = run->ground_ticks = 0;
        return false;
    }
    if (tick % STALL_TICKS == 0) {
        run->stalls = bw_length(bw_sub(player->origin, run->stall_origin)) < STALL_DISTANCE ? run->stalls + 1 : 0;
        run->stall_origin = player->origin;
    }
    float ticks_each_unit = player->crouched ? 2.5f : player->water_level > 1 ? 1.2f : 0.6f;
    return run->stalls >= (run->air_ticks ? 8U : 2U) ||
           (!run->air_ticks && (float)run->ground_ticks > 24 + run->move->distance * ticks_each_unit);
}

bw_move_result bw_make_move(bw_walker *walker, const bw_move *move)
{
    const bw_player *player = &walker->game->state->player;
    move_run run = {
        move, player->origin, player->origin, walker->trip.damage, .wants_jump = move->jumps, .command = move->command};
    bw_move_result result = {0};
    bw_footing footing = bw_walker_footing(walker), first_footing = footing;
    for (uint32_t tick = 1; tick <= MAX_MOVE_TICKS; tick++) {
        float footing_height = walker->last_footing.z;
        run.command = next_command(walker, &run, footing);
        bool alive = bw_walker_tick(walker, run.command);
        result.fell |= !alive || walker->trip.damage > run.start_damage ||
                       (!walker->thrown && player->origin.z < footing_height - STAIR_DROP);
        if (!alive || (result.fell && move->avoids_falls))
            return result;
        if (walker->thrown)
            break;
        footing = bw_walker_footing(walker);
        if (footing == BW_IN_AIR) {
            run.air_ticks++;
            run.left_ground = true;
            bw_forecast forecast = {0};
            if (move->forecasts && run.air_ticks % FORECAST_TICKS == 2 && walker->trip.pad == BW_NONE &&
                !player->water_level)
                forecast = bw_forecast_flight(walker, move, run.air_ticks);
            result.fell |= forecast.finds_nothing && forecast.end_height < footing_height - STAIR_DROP;
            if (forecast.finds_nothing)
                return result;
        } else {
            float gone = bw_length(bw_sub(player->origin, run.start));
            if (!run.left_ground && !result.fell)
                result.safe_distance = gone;
            if (run.air_ticks > LONG_FLIGHT_TICKS || first_footing == BW_IN_AIR ||
                (gone >= move->distance && !run.wants_jump))
                break;
            run.air_ticks = 0;
            run.ground_ticks++;
        }
        if (is_blocked(walker, &run, tick))
            break;
    }
    result.arrived = true;
    return result;
}

static float last_yaw(const bw_walker *walker)
{
    if (walker->steps.count)
        return walker->steps.items[walker->steps.count - 1].command.yaw;
    return bw_yaw_towards((bw_vec3){0}, walker->game->state->player.velocity);
}

bool bw_brake(bw_walker *walker)
{
    const bw_player *player = &walker->game->state->player;
    bw_vec3 velocity = flattened(player->velocity), heading = bw_normalize(velocity);
    bw_command back = {.forward = -FULL_INPUT, .yaw = bw_yaw_towards((bw_vec3){0}, velocity)};
    for (int i = 0; i < 2 * LONG_FLIGHT_TICKS && bw_dot(player->velocity, heading) > STOPPED_SPEED; i++)
        if (!bw_walker_tick(walker, back))
            return false;
    return true;
}

bool bw_stand(bw_walker *walker, uint32_t ticks)
{
    bw_command still = {.yaw = last_yaw(walker)};
    for (uint32_t i = 0; i < ticks; i++)
        if (!bw_walker_tick(walker, still))
            return false;
    return true;
}

bool bw_wait_for_new_key(bw_walker *walker)
{
    const bw_game *game = walker->game;
    const bw_player *player = &game->state->player;
    if (!bw_brake(walker))
        return false;
    uint32_t switches = bw_switch_state(walker->search, game);
    uint64_t key = bw_walker_key(walker, player->origin, switches);
    for (uint32_t waited = 0; waited < MAX_WAIT_TICKS; waited += STALL_TICKS) {
        if (!bw_stand(walker, STALL_TICKS))
            return false;
        bw_footing footing = bw_walker_footing(walker);
        if (footing == BW_IN_AIR)
            return bw_make_move(walker, &(bw_move){.command.yaw = last_yaw(walker)}).arrived;
        if (bw_walker_key(walker, player->origin, bw_switch_state(walker->search, game)) != key ||
            !(bw_switch_is_opening(walker->search, game) ||
              (footing == BW_ON_MOVER && is_about_to_move(game, player->ground_entity))))
            break;
    }
    return true;
}

bool bw_board(bw_walker *walker, uint32_t entity)
{
    const bw_game *game = walker->game;
    const bw_player *player = &game->state->player;
    const bw_entity_def *def = &game->defs.entities[entity];
    const bw_trajectory *path = &bw_state_of(game, def)->trajectory;
    int64_t longest = path->kind == BW_TRAJECTORY_SINE ? path->duration / BW_TICK_MILLISECONDS : MAX_WAIT_TICKS;
    if (!bw_brake(walker))
        return false;
    float last_gap = INFINITY;
    for (int64_t waited = 0; waited <= BW_MIN(longest, MAX_WAIT_TICKS); waited += STEERING_TICKS) {
        // Where its top will be when a jump lands.
        bw_bounds top = bw_bounds_translate(bw_entity_def_bounds(&game->defs, def),
                                            bw_trajectory_at(path, (double)game->state->time + 600));
        top.min.z = top.max.z += 24;
        float gap = bw_bounds_gap(top, (bw_bounds){player->origin, player->origin});
        if (gap < BOARDING_GAP && top.max.z < player->origin.z + BOARDING_HEIGHT && (gap >= last_gap || gap < 48)) {
            bw_vec3 target = bw_bounds_centre(top);
            bw_move jump = {{.forward = FULL_INPUT, .yaw = bw_yaw_towards(player->origin, target)},
                            .distance = 24,
                            .jumps = true,
                            .steering = BW_AIR_AIM,
                            .target = target};
            return bw_make_move(walker, &jump).arrived;
        }
        last_gap = gap;
        if (!bw_stand(walker, STEERING_TICKS))
            return false;
    }
    return false;
}
