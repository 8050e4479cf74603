#include "viewer/trail.h"

#include "base/limits.h"
#include "game/state.h"

#define POINT_SPACING 8.0f

enum { CHECKPOINT_TICKS = 25, STEP_BACK_TICKS = 125, SHORTEST_JUMP_TICKS = 32 };

#define DROP_OLDEST(array, number) \
    ((array).count -= (number), memmove((array).items, (array).items + (number), (array).count * sizeof *(array).items))
#define LAST(array) ((array).items[(array).count - 1])

static bool is_at(bw_vec3 a, bw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void add_point(bw_trail *trail, bw_trail_point point)
{
    if (trail->points.count && point.joined && point.airborne == LAST(trail->points).airborne &&
        bw_length(bw_sub(point.feet, LAST(trail->points).feet)) < POINT_SPACING)
        return;
    if (trail->points.count == BW_LIMIT_TRAIL_POINTS)
        DROP_OLDEST(trail->points, BW_LIMIT_TRAIL_POINTS / 8);
    BW_PUSH(trail->points, point);
    while (trail->jumps.count && trail->jumps.items[0].tick < trail->points.items[0].tick)
        DROP_OLDEST(trail->jumps, 1);
}

static void add_checkpoint(bw_trail *trail, const bw_game *game, bw_view view)
{
    if (trail->checkpoints.count && trail->tick < LAST(trail->checkpoints).tick + CHECKPOINT_TICKS)
        return;
    if (trail->checkpoints.count >= BW_LIMIT_CHECKPOINTS ||
        trail->checkpoints.count * game->state_size > BW_LIMIT_CHECKPOINT_BYTES) {
        bw_saved_game_destroy(trail->checkpoints.items[0].state);
        DROP_OLDEST(trail->checkpoints, 1);
    }
    BW_PUSH(trail->checkpoints, (bw_checkpoint){trail->tick, view, bw_game_save(game)});
}

// `from` is where the feet were before the tick.
static void follow_jump(bw_trail *trail, bw_vec3 from, bw_trail_point to, bool was_on_ground)
{
    bw_jump *jump = &trail->jump;
    if (was_on_ground && to.airborne) {
        *jump = (bw_jump){.tick = trail->tick, .start = from, .peak = from};
        trail->in_jump = true;
    }
    trail->in_jump &= to.joined && !trail->last.noclip;
    if (!trail->in_jump)
        return;
    if (to.feet.z > jump->peak.z)
        jump->peak = to.feet;
    trail->in_jump = to.airborne;
    // Each step down a stair is a short fall.
    if (!to.airborne && trail->tick - jump->tick >= SHORTEST_JUMP_TICKS)
        BW_PUSH(trail->jumps, (bw_jump){trail->tick, jump->start, jump->peak, to.feet});
}

static void run_stopwatch(bw_stopwatch *stopwatch, bw_command command)
{
    if (stopwatch->state == BW_STOPWATCH_READY && (command.forward || command.right || command.up))
        stopwatch->state = BW_STOPWATCH_RUNNING;
    stopwatch->ticks += stopwatch->state == BW_STOPWATCH_RUNNING;
}

bw_turn bw_trail_tick(bw_trail *trail, bw_game *game, bw_command command, bw_view view)
{
    bw_player_state before = bw_game_player(game);
    bool was_placed = !is_at(before.origin, trail->last.origin);
    // Only on the move, or standing still would push the run-up out of reach.
    if (before.on_ground && !before.noclip && (command.forward || command.right || command.up))
        add_checkpoint(trail, game, view);
    bw_turn turn = bw_game_tick(game, command);
    trail->tick++;
    run_stopwatch(&trail->stopwatch, command);

    const bw_player *player = &game->state->player;
    trail->last = bw_game_player(game);
    bw_vec3 to_feet = bw_up(player->body == BW_BODY_POINT ? 0 : bw_player_box(game->bsp).box.min.z);
    bw_trail_point point = {trail->tick, bw_add(player->origin, to_feet), !was_placed && !game->teleported,
                            !player->on_ground && !player->noclip && !player->on_ladder && player->water_level < 2};
    follow_jump(trail, bw_add(before.origin, to_feet), point, before.on_ground);
    add_point(trail, point);
    return turn;
}

bool bw_trail_step_back(bw_trail *trail, bw_game *game, bw_view *view)
{
    if (!trail->checkpoints.count)
        return false;
    // Counted from the last move on the ground, so neither a long fall nor a rest uses up the step.
    uint64_t latest = LAST(trail->checkpoints).tick;
    while (trail->checkpoints.count > 1 && LAST(trail->checkpoints).tick + STEP_BACK_TICKS > latest)
        bw_saved_game_destroy(trail->checkpoints.items[--trail->checkpoints.count].state);
    bw_checkpoint checkpoint = LAST(trail->checkpoints);
    bw_game_restore(game, checkpoint.state);
    view->pitch = checkpoint.view.pitch;
    view->yaw = checkpoint.view.yaw;

    if (trail->stopwatch.state == BW_STOPWATCH_RUNNING)
        trail->stopwatch.ticks -= BW_MIN(trail->stopwatch.ticks, trail->tick - checkpoint.tick);
    trail->tick = checkpoint.tick;
    while (trail->points.count && LAST(trail->points).tick > trail->tick)
        trail->points.count--;
    while (trail->jumps.count && LAST(trail->jumps).tick > trail->tick)
        trail->jumps.count--;
    trail->last = bw_game_player(game);
    trail->in_jump = false;
    return true;
}

void bw_trail_drop_checkpoints(bw_trail *trail)
{
    while (trail->checkpoints.count)
        bw_saved_game_destroy(trail->checkpoints.items[--trail->checkpoints.count].state);
}

void bw_trail_clear(bw_trail *trail)
{
    bw_trail_drop_checkpoints(trail);
    free(trail->points.items);
    free(trail->jumps.items);
    free(trail->checkpoints.items);
    *trail = (bw_trail){.stopwatch = trail->stopwatch};
}
