/// Commands that the controller plays in the user's stead, with a view that looks where they lead.
#pragma once

#include "game/game.h"

typedef struct {
    bw_command command;
    bw_vec3 eye; ///< after the tick
    bool teleported;
} bw_autopilot_tick;

/// Off when zeroed.
typedef struct {
    BW_ARRAY(bw_autopilot_tick) ticks;
    uint32_t next;
    float pitch, yaw; ///< these follow the way ahead, and the view follows these, so that a turn starts gently
} bw_autopilot;

/// Runs a command on a rehearsal of the game, and records it.
void bw_autopilot_add(bw_autopilot *pilot, bw_game *rehearsal, bw_command command);
/// Adds the commands that bring a player who is on the ground to rest.
void bw_autopilot_add_stop(bw_autopilot *pilot, bw_game *rehearsal);
/// Frees it, and leaves it off.
void bw_autopilot_clear(bw_autopilot *pilot);

static inline bool bw_autopilot_is_on(const bw_autopilot *pilot)
{
    return pilot->next < pilot->ticks.count;
}

/// Takes the next tick's command. A teleporter turns the view at once.
bw_command bw_autopilot_take(bw_autopilot *pilot, bw_view *view);
/// Turns the view for a frame of that length.
void bw_autopilot_turn(bw_autopilot *pilot, bw_view *view, double seconds);
