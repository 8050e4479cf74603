#include "viewer/controller.h"

static float blend_of(const bw_walker *walker)
{
    return (float)(walker->lag / BW_TICK_SECONDS);
}

static void apply_turn(bw_view *view, bw_turn turn)
{
    if (turn.absolute)
        view->pitch = view->yaw = 0;
    // Angles that were given from outside stay as they are until they are changed.
    if (turn.pitch != 0)
        view->pitch = bw_clamp(view->pitch + turn.pitch, -BW_PITCH_LIMIT, BW_PITCH_LIMIT);
    if (turn.yaw != 0)
        view->yaw = remainderf(view->yaw + turn.yaw, 360);
}

static void unpin(bw_walker *walker)
{
    walker->pinned = false;
    bw_game_set_noclip(walker->game, walker->rules.noclip);
}

void bw_walker_respawn(bw_walker *walker)
{
    unpin(walker);
    apply_turn(&walker->view, bw_game_respawn(walker->game));
    walker->view.eye = bw_game_eye(walker->game, 1);
}

void bw_walker_enter(bw_walker *walker, bw_game *game)
{
    walker->game = game;
    bw_game_set_body(game, walker->rules.body);
    bw_walker_respawn(walker);
}

void bw_walker_carry_on(bw_walker *walker, bw_game *game)
{
    bw_game_copy_player(game, walker->game);
    walker->game = game;
}

void bw_walker_go(bw_walker *walker, bw_view view)
{
    if (view.time != 0)
        walker->time_frozen = true;
    else
        view.time = walker->view.time;
    walker->view = view;
    walker->pinned = true;
    // The level lives on around a player in noclip, whom nothing touches.
    bw_game_set_noclip(walker->game, true);
    bw_game_place(walker->game, bw_sub(view.eye, (bw_vec3){0, 0, BW_EYE_HEIGHT}));
}

bw_view bw_walker_shared_view(const bw_walker *walker)
{
    bw_view view = walker->view;
    if (!walker->time_frozen)
        view.time = 0;
    return view;
}

void bw_walker_set_noclip(bw_walker *walker, bool noclip)
{
    walker->rules.noclip = noclip;
    if (!noclip || !walker->pinned)
        unpin(walker);
}

void bw_walker_set_body(bw_walker *walker, bw_body body)
{
    walker->rules.body = body;
    bw_game_set_body(walker->game, body);
}

static int8_t move_of(float fraction)
{
    return (int8_t)lroundf(fraction * INT8_MAX);
}

uint32_t bw_walker_advance(bw_walker *walker, bw_intent intent, double seconds)
{
    const float haste = 3;
    bw_command command = {
        .forward = move_of(intent.forward),
        .right = move_of(intent.right),
        .up = move_of(intent.up),
        .flying_speed = walker->flying_speed * (intent.faster ? haste : 1),
    };
    if (walker->pinned && (command.forward || command.right || command.up))
        unpin(walker);
    apply_turn(&walker->view, (bw_turn){.pitch = intent.pitch, .yaw = intent.yaw});

    bw_game_set_frozen(walker->game, walker->time_frozen);
    uint32_t ticks = 0;
    for (walker->lag += seconds; walker->lag >= BW_TICK_SECONDS; ticks++) {
        walker->lag -= BW_TICK_SECONDS;
        command.pitch = walker->view.pitch;
        command.yaw = walker->view.yaw;
        bw_turn turn = bw_game_tick(walker->game, command);
        if (!walker->pinned)
            apply_turn(&walker->view, turn);
    }
    if (!walker->pinned)
        walker->view.eye = bw_game_eye(walker->game, blend_of(walker));
    if (!walker->time_frozen)
        walker->view.time += seconds;
    return ticks;
}

bw_snapshot bw_walker_arrangement(bw_walker *walker)
{
    return bw_game_snapshot(walker->game, blend_of(walker));
}
