/// The person at the window: a game run on its fixed tick, seen by a camera that moves on every frame.
#pragma once

#include "game/game.h"
#include "viewer/input/input.h"

typedef struct {
    bw_game *game; ///< not owned
    bw_rules rules;
    bw_view view;
    /// After bw_walker_go the eye stays exactly where it was put, whatever gravity and walls say, until the first move.
    bool pinned;
    bool time_frozen;
    float flying_speed; ///< units a second
    double lag;         ///< seconds since the last tick
} bw_walker;

/// Carries on in another game, at its first spawn point.
void bw_walker_enter(bw_walker *walker, bw_game *game);
/// Carries on where it is, in a new version of its level. The earlier game must still be there.
void bw_walker_carry_on(bw_walker *walker, bw_game *game);
void bw_walker_respawn(bw_walker *walker);

/// A view that states a time freezes time there.
void bw_walker_go(bw_walker *walker, bw_view view);
/// The view to hand to others: it states a time only if time is frozen.
bw_view bw_walker_shared_view(const bw_walker *walker);

void bw_walker_set_noclip(bw_walker *walker, bool noclip);
void bw_walker_set_body(bw_walker *walker, bw_body body);

/// Turns at once, and runs as many ticks as are due. Returns how many that was.
uint32_t bw_walker_advance(bw_walker *walker, bw_intent intent, double seconds);

/// Holds until the next call on the walker.
bw_snapshot bw_walker_arrangement(bw_walker *walker);
