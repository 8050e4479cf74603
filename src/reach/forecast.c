// Forecasts a flight with one trace for every ten ticks. Most falls and jumps end on floor that was reached sooner, or
// in a pit that kills, and need not be simulated. A forecast only rules moves out: every route is made of real ticks.
#include "reach/search.h"

#define STEP_SECONDS 0.08f
#define MARGIN 24.0f            // for the forecast's error
#define ROUNDED_GRAVITY 0.9375f // what is left of 800 once each tick has rounded the velocity
#define DEADLY_RATE 500.0f      // damage each second
#define SHORT_FLIGHT 3

enum { MAX_STEPS = 48, STEP_TICKS = 10 };

typedef enum { CLEAR, HURTS, KILLS, MATTERS } encounter;

static encounter what_is_met(const bw_walker *walker, bw_vec3 from, bw_vec3 to)
{
    const bw_game *game = walker->game;
    bw_shape shape = bw_game_shape(game);
    bw_bounds swept =
        bw_bounds_expand(bw_bounds_union(bw_shape_bounds(shape, from), bw_shape_bounds(shape, to)), MARGIN);
    encounter worst = CLEAR;
    for (uint32_t i = 0; i < walker->search->features.volumes.count; i++) {
        const bw_reach_volume *volume = &walker->search->features.volumes.items[i];
        if (!bw_bounds_overlap(swept, volume->bounds))
            continue;
        const bw_entity_def *def = &game->defs.entities[volume->entity];
        if (def->kind != BW_TRIGGER_HURT)
            return MATTERS;
        bw_hit hit = bw_trace_model(game->obstacles.world, &def->home, shape, from, to, UINT32_MAX);
        if ((hit.fraction < 1 || hit.start_solid) && !bw_state_of(game, def)->disabled)
            worst = BW_MAX(worst, def->damage >= DEADLY_RATE ? KILLS : HURTS);
    }
    swept = bw_bounds_expand(swept, MARGIN);
    for (uint32_t i = 0; i < walker->search->goals.count; i++) {
        const bw_goal *goal = &walker->search->goals.items[i];
        if (goal->wanted && goal->cost > bw_trip_cost(&walker->trip) &&
            bw_bounds_overlap(swept, (bw_bounds){goal->item.origin, goal->item.origin}))
            return MATTERS;
    }
    return worst;
}

static void accelerate(const bw_game *game, bw_player *player, bw_command command)
{
    const bw_profile_player *rules = &game->bsp->profile->player;
    float radians = command.yaw * (float)BW_RADIANS_PER_DEGREE;
    bw_vec3 heading = {cosf(radians), sinf(radians), 0};
    float missing = command.forward ? rules->speed - bw_dot(player->velocity, heading) : 0;
    // Rounding makes 2.56 a tick into 3.
    float most = 1.15f * rules->air_acceleration * rules->speed * STEP_SECONDS;
    player->velocity = bw_add_scaled(player->velocity, heading, bw_clamp(missing, 0, most));
}

static bw_forecast landing(bw_walker *walker, bw_vec3 point, uint32_t ticks)
{
    const bw_search *search = walker->search;
    uint32_t known = bw_node_with_key(search, bw_floor_key(point, bw_switch_state(search, walker->game)));
    if (known == BW_NONE ||
        (!search->nodes.items[known].settled && search->nodes.items[known].cost > bw_trip_cost(&walker->trip) + ticks))
        return (bw_forecast){0};
    bw_walker_link(walker, known, ticks);
    return (bw_forecast){true, point.z};
}

bw_forecast bw_forecast_flight(bw_walker *walker, const bw_move *move, uint32_t air_ticks)
{
    const bw_game *game = walker->game;
    bw_player player = game->state->player;
    bw_shape shape = bw_game_shape(game);
    float fall = game->defs.gravity * ROUNDED_GRAVITY * STEP_SECONDS;
    encounter harm = CLEAR;
    for (uint32_t step = 0; step < MAX_STEPS; step++) {
        bw_vec3 before = player.velocity, from = player.origin;
        bool steers = air_ticks + step * STEP_TICKS >= move->steering_delay;
        accelerate(game, &player, steers ? bw_steer(game, &player, move, move->command) : move->command);
        player.velocity.z -= fall;
        bw_vec3 way = bw_scale(bw_add(before, player.velocity), STEP_SECONDS / 2);
        bw_hit hit = bw_trace_obstacles(&game->obstacles, shape, from, bw_add(from, way));
        player.origin = hit.end;
        if (hit.fraction < 1 && hit.normal.z < BW_MIN_WALK_NORMAL) {
            // It may be the lip of a ledge, which the player would step on to.
            bw_vec3 higher = bw_add(from, bw_up(game->bsp->profile->player.step + MARGIN));
            if (bw_trace_obstacles(&game->obstacles, shape, higher, bw_add(higher, way)).fraction == 1 &&
                hit.normal.z > -0.1f)
                break;
            player.velocity = bw_clip_velocity(player.velocity, hit.normal);
            bw_vec3 rest = bw_clip_velocity(bw_scale(way, 1 - hit.fraction), hit.normal);
            hit = bw_trace_obstacles(&game->obstacles, shape, hit.end, bw_add(hit.end, rest));
            player.origin = hit.end;
        }
        encounter met = what_is_met(walker, from, player.origin);
        harm = BW_MAX(harm, met);
        if (harm == MATTERS || hit.all_solid)
            break;
        bool is_out = player.origin.z < walker->search->features.bottom;
        if (harm == KILLS || (is_out && (harm == HURTS || !walker->search->finds_faults))) {
            walker->can_die = true;
            return (bw_forecast){true, -INFINITY};
        }
        bool lands = hit.fraction < 1 && hit.normal.z >= BW_MIN_WALK_NORMAL;
        if (lands && step >= SHORT_FLIGHT && harm == CLEAR)
            return landing(walker, player.origin, step * STEP_TICKS);
        if (lands || is_out)
            break;
    }
    return (bw_forecast){0};
}
