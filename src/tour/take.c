// The camera's path along a route.
//
// A route is a shortest path, so it grazes corners and jumps about. Its points are relaxed: each moves towards the
// middle of its neighbours, and away from near walls, as far as a swept sphere allows.
#include "tour/take.h"

#include "bsp/locate.h"
#include "film/camera_path.h"
#include "game/state.h"

#define CAMERA_RADIUS 12.0f  // fits in the top of a player's box
#define LEAST_CLEARANCE 7.0f // the near plane's corners are within this
#define WALL_DISTANCE 64.0f  // a nearer wall pushes the camera away
#define LIFT 24.0f           // above the player's head, where there is room
#define FASTEST_FALL 420.0f  // a take ends before a drop of over 110 units
#define FLIGHT 260.0f
#define GOOD_DISTANCE 420.0f

enum { LEAST_TICKS = 24, RELAXATIONS = 16, WALL_PROBES = 8 };

bw_view bw_take_play(const bw_take *take, bw_tour_player *player, double fraction)
{
    double ticks = fraction * take->tick_count;
    uint32_t wanted = BW_MIN((uint32_t)ticks + 1, take->tick_count);
    if (player->take != take || player->tick > wanted) {
        bw_game_restore(player->game, take->start);
        player->take = take;
        player->tick = 0;
    }
    while (player->tick < wanted)
        bw_game_tick(player->game, take->commands[player->tick++]);
    player->blend = (float)(ticks + 1 - wanted);
    return bw_camera_path_at(take->keys, BW_TAKE_KEYS, fraction);
}

static bw_hit sweep(const bw_collision *world, float radius, bw_vec3 from, bw_vec3 to)
{
    // Clips count, since they wrap models that have no brushes.
    return bw_trace(world, (bw_shape){.radius = radius}, from, to, BW_MASK_PLAYER);
}

static bool is_open(const bw_collision *world, bw_vec3 from, bw_vec3 to)
{
    bw_hit hit = sweep(world, CAMERA_RADIUS, from, to);
    return hit.fraction == 1 && !hit.start_solid;
}

static bw_vec3 push_from_walls(const bw_collision *world, bw_vec3 eye)
{
    bw_vec3 push = {0};
    for (int i = 0; i < WALL_PROBES; i++) {
        bw_vec3 reach =
            bw_scale(bw_angles_to_axes((bw_vec3){0, 360.0f * (float)i / WALL_PROBES, 0}).forward, WALL_DISTANCE);
        push = bw_add_scaled(push, reach, sweep(world, 0, eye, bw_add(eye, reach)).fraction - 1);
    }
    return bw_scale(push, 1.0f / WALL_PROBES);
}

static void relax(bw_view *keys, const bw_collision *world)
{
    for (int round = 0; round < RELAXATIONS; round++) {
        for (int i = 0; i < BW_TAKE_KEYS; i++) {
            bw_vec3 eye = keys[i].eye, before = keys[BW_MAX(i - 1, 0)].eye,
                    after = keys[BW_MIN(i + 1, BW_TAKE_KEYS - 1)].eye;
            bw_vec3 goal = i && i + 1 < BW_TAKE_KEYS ? bw_lerp(before, after, 0.5f) : eye;
            // The last rounds only smooth.
            if (round < RELAXATIONS * 3 / 4)
                goal = bw_add(goal, push_from_walls(world, eye));
            if (round < RELAXATIONS / 2 && is_open(world, eye, bw_add(eye, bw_up(2 * LIFT))))
                goal.z += 2 * LIFT / RELAXATIONS;
            if (is_open(world, before, goal) && is_open(world, goal, after))
                keys[i].eye = goal;
        }
    }
}

static bw_vec3 head_of(const bw_game *game)
{
    return bw_add(game->state->player.origin, bw_up(bw_game_shape(game).box.max.z - CAMERA_RADIUS - 1));
}

bool bw_take_follow(bw_take *take, bw_game *game, const bw_route *route)
{
    bw_vec3 heads[BW_TAKE_TICKS + 1];
    bw_game_restore(game, take->start);
    heads[0] = head_of(game);
    take->tick_count = 0;
    bool ended = false;
    for (const bw_route_step *step = route->steps; step < route->steps + route->step_count; step++) {
        for (uint32_t i = 0; i < step->ticks && !ended; i++) {
            bw_game_tick(game, step->command);
            ended =
                game->teleported || game->state->player.velocity.z < -FASTEST_FALL || take->tick_count == BW_TAKE_TICKS;
            if (!ended) {
                take->commands[take->tick_count++] = step->command;
                heads[take->tick_count] = head_of(game);
            }
        }
    }
    if (take->tick_count < LEAST_TICKS)
        return false;
    for (uint32_t i = 0; i < BW_TAKE_KEYS; i++)
        take->keys[i] = (bw_view){heads[i * take->tick_count / (BW_TAKE_KEYS - 1)], .time = i / (BW_TAKE_KEYS - 1.0)};
    relax(take->keys, game->obstacles.world);
    return true;
}

void bw_take_fly(bw_take *take, const bw_collision *world, bw_view view)
{
    bw_vec3 ahead = bw_angles_to_axes((bw_vec3){view.pitch / 2, view.yaw, 0}).forward;
    bw_hit room = bw_trace(world, (bw_shape){.radius = 2 * CAMERA_RADIUS}, view.eye,
                           bw_add_scaled(view.eye, ahead, 2 * FLIGHT), BW_CONTENTS_SOLID | BW_MASK_LIQUID);
    take->tick_count = BW_TAKE_TICKS;
    memset(take->commands, 0, sizeof take->commands);
    for (int i = 0; i < BW_TAKE_KEYS; i++) {
        take->keys[i] = view;
        take->keys[i].time = i / (BW_TAKE_KEYS - 1.0);
        take->keys[i].eye = bw_lerp(view.eye, room.end, (float)take->keys[i].time / 2);
    }
}

float bw_take_motion_score(const bw_take *take)
{
    // A step is how far the camera goes from one key to the next: about 36 units, behind a player who runs.
    const float calm_step = 48, calm_change = 9;
    const bw_view *keys = take->keys;
    float excess = 0;
    for (int i = 1; i + 1 < BW_TAKE_KEYS; i++) {
        bw_vec3 in = bw_sub(keys[i].eye, keys[i - 1].eye), out = bw_sub(keys[i + 1].eye, keys[i].eye);
        excess = fmaxf(excess, fmaxf(bw_length(in) / calm_step, bw_length(bw_sub(out, in)) / calm_change) - 1);
    }
    float distance = bw_length(bw_sub(keys[BW_TAKE_KEYS - 1].eye, keys[0].eye));
    return (0.25f + 0.75f * fminf(distance / GOOD_DISTANCE, 1)) / (1 + excess);
}

bool bw_take_is_clear(const bw_take *take, bw_game *game)
{
    bw_tour_player player = {.game = game};
    bw_obstacles solids = game->obstacles;
    solids.mask = BW_CONTENTS_SOLID | BW_CONTENTS_LAVA | BW_CONTENTS_SLIME;
    bw_vec3 last = take->keys[0].eye;
    // Between two of these steps the curve is much nearer to the straight line than the clearance.
    for (int i = 0; i <= BW_TAKE_TICKS; i++) {
        bw_vec3 eye = bw_take_play(take, &player, (double)i / BW_TAKE_TICKS).eye;
        bw_hit hit = bw_trace_obstacles(&solids, (bw_shape){.radius = LEAST_CLEARANCE}, last, eye);
        if (hit.start_solid || hit.fraction < 1 || game->bsp->leaves[bw_leaf_at(game->bsp, eye)].cluster < 0)
            return false;
        last = eye;
    }
    return true;
}
