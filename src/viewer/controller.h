/// The player controller: a fixed timestep with interpolation (Quake III: CL_CreateCmd and cgame's view).
///
/// Frame time goes into an accumulator, and the game runs a tick for each BW_TICK_SECONDS in it. The remainder blends
/// the last two ticks, so motion is smooth at any frame rate. The view turns on every frame, with no wait for a tick.
#pragma once

#include "game/game.h"
#include "places/places.h"
#include "viewer/autopilot.h"
#include "viewer/input/input.h"
#include "viewer/trail.h"

typedef struct {
    bw_game *game; ///< not owned
    bw_rules rules;
    bw_view view;
    /// After a teleport the eye stays exactly where it was put, ignoring gravity and walls, until the first move.
    bool pinned;
    bool rewound; ///< after a step back the game waits, with the player's speed kept, until the first move
    bool time_frozen;
    bool auto_noclip;   ///< noclip is on only because the last destination had no floor
    bw_place place;     ///< the last that was gone to; the keys step through its kind
    float flying_speed; ///< units a second
    double accumulator; ///< seconds since the last tick
    bw_trail trail;
    bw_autopilot autopilot; ///< until the user moves
} bw_controller;

/// Enters another game, at its first spawn point.
void bw_controller_enter(bw_controller *controller, bw_game *game);
/// Moves the player, unchanged, into a reloaded level's game. The earlier game must still exist.
void bw_controller_transfer(bw_controller *controller, bw_game *game);
void bw_controller_respawn(bw_controller *controller);

/// A view that states a time freezes time there.
void bw_controller_teleport(bw_controller *controller, bw_view view);
/// Teleports, and flies if there is nowhere to stand.
void bw_controller_arrive(bw_controller *controller, bw_destination destination);
/// Goes back along the trail. False if there is nothing to go back to.
bool bw_controller_step_back(bw_controller *controller);
/// Restores the game that the autopilot was rehearsed from, and takes over `pilot`.
void bw_controller_play(bw_controller *controller, const bw_saved_game *start, bw_autopilot pilot);
/// The view to hand to others: it states a time only if time is frozen.
bw_view bw_controller_shared_view(const bw_controller *controller);

void bw_controller_set_noclip(bw_controller *controller, bool noclip);
void bw_controller_set_body(bw_controller *controller, bw_body body);

/// Turns at once, and runs as many ticks as are due. Returns how many that was.
uint32_t bw_controller_advance(bw_controller *controller, bw_player_input intent, double seconds);

/// Valid until the next call on the controller.
bw_snapshot bw_controller_snapshot(bw_controller *controller);
