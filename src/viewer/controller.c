#include "viewer/controller.h"

static float tick_fraction(const bw_controller *controller)
{
    return (float)(controller->accumulator / BW_TICK_SECONDS);
}

static void apply_turn(bw_view *view, bw_turn turn)
{
    if (turn.absolute)
        view->pitch = view->yaw = 0;
    // Clamp and wrap only on a change, so that a pasted view keeps its exact angles.
    if (turn.pitch != 0)
        view->pitch = bw_clamp(view->pitch + turn.pitch, -BW_PITCH_LIMIT, BW_PITCH_LIMIT);
    if (turn.yaw != 0)
        view->yaw = remainderf(view->yaw + turn.yaw, 360);
}

static void unpin(bw_controller *controller)
{
    controller->pinned = controller->rewound = false;
    bw_game_set_noclip(controller->game, controller->rules.noclip);
}

void bw_controller_respawn(bw_controller *controller)
{
    unpin(controller);
    apply_turn(&controller->view, bw_game_respawn(controller->game));
    controller->view.eye = bw_game_eye(controller->game, 1);
}

void bw_controller_enter(bw_controller *controller, bw_game *game)
{
    controller->game = game;
    bw_trail_clear(&controller->trail);
    bw_game_set_body(game, controller->rules.body);
    bw_controller_respawn(controller);
}

void bw_controller_transfer(bw_controller *controller, bw_game *game)
{
    bw_game_copy_player(game, controller->game);
    bw_trail_drop_checkpoints(&controller->trail);
    controller->game = game;
}

void bw_controller_teleport(bw_controller *controller, bw_view view)
{
    if (view.time != 0)
        controller->time_frozen = true;
    else
        view.time = controller->view.time;
    controller->view = view;
    controller->pinned = true;
    controller->rewound = false;
    // In noclip no mover or trigger affects the player, so the game can keep running.
    bw_game_set_noclip(controller->game, true);
    bw_game_place_eye(controller->game, view.eye);
}

void bw_controller_arrive(bw_controller *controller, bw_destination destination)
{
    // Noclip is turned on where there is no floor, and off again at the next destination that has one.
    if (destination.flying && !controller->rules.noclip)
        controller->auto_noclip = true;
    if (controller->auto_noclip)
        bw_controller_set_noclip(controller, destination.flying);
    controller->auto_noclip &= destination.flying;
    bw_controller_teleport(controller, destination.view);
}

static void adopt_restored_game(bw_controller *controller)
{
    controller->rules.noclip = controller->auto_noclip = controller->pinned = false;
    controller->rules.body = bw_game_player(controller->game).body;
}

void bw_controller_play(bw_controller *controller, const bw_saved_game *start, bw_autopilot pilot)
{
    bw_game_restore(controller->game, start);
    adopt_restored_game(controller);
    controller->rewound = controller->time_frozen = false;
    bw_autopilot_clear(&controller->autopilot);
    controller->autopilot = pilot;
}

bool bw_controller_step_back(bw_controller *controller)
{
    if (!bw_trail_step_back(&controller->trail, controller->game, &controller->view))
        return false;
    adopt_restored_game(controller);
    controller->rewound = true;
    return true;
}

bw_view bw_controller_shared_view(const bw_controller *controller)
{
    bw_view view = controller->view;
    if (!controller->time_frozen)
        view.time = 0;
    return view;
}

void bw_controller_set_noclip(bw_controller *controller, bool noclip)
{
    controller->rules.noclip = noclip;
    if (!noclip || !controller->pinned)
        unpin(controller);
}

void bw_controller_set_body(bw_controller *controller, bw_body body)
{
    controller->rules.body = body;
    bw_game_set_body(controller->game, body);
}

static int8_t to_move_axis(float fraction)
{
    return (int8_t)lroundf(fraction * INT8_MAX);
}

uint32_t bw_controller_advance(bw_controller *controller, bw_player_input intent, double seconds)
{
    const float fast_factor = 3;
    bw_command command = {
        .forward = to_move_axis(intent.forward),
        .right = to_move_axis(intent.right),
        .up = to_move_axis(intent.up),
        .flying_speed = controller->flying_speed * (intent.faster ? fast_factor : 1),
    };
    bw_autopilot *pilot = &controller->autopilot;
    if (command.forward || command.right || command.up) {
        if (controller->pinned)
            unpin(controller);
        controller->rewound = false;
        bw_autopilot_clear(pilot);
    }
    if (controller->rewound)
        seconds = 0;
    apply_turn(&controller->view, (bw_turn){.pitch = intent.pitch, .yaw = intent.yaw});

    bw_game_set_frozen(controller->game, controller->time_frozen);
    uint32_t ticks = 0;
    for (controller->accumulator += seconds; controller->accumulator >= BW_TICK_SECONDS; ticks++) {
        controller->accumulator -= BW_TICK_SECONDS;
        command.pitch = controller->view.pitch;
        command.yaw = controller->view.yaw;
        bool piloted = bw_autopilot_is_on(pilot);
        bw_command chosen = piloted ? bw_autopilot_take(pilot, &controller->view) : command;
        bw_turn turn = bw_trail_tick(&controller->trail, controller->game, chosen, controller->view);
        if (!controller->pinned && !piloted)
            apply_turn(&controller->view, turn);
    }
    if (bw_autopilot_is_on(pilot))
        bw_autopilot_turn(pilot, &controller->view, seconds);
    if (!controller->pinned)
        controller->view.eye = bw_game_eye(controller->game, tick_fraction(controller));
    if (!controller->time_frozen)
        controller->view.time += seconds;
    return ticks;
}

bw_snapshot bw_controller_snapshot(bw_controller *controller)
{
    return bw_game_snapshot(controller->game, tick_fraction(controller));
}
