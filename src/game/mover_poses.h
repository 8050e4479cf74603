/// A level's inline models with no player in it, for pictures. It needs no collision.
#pragma once

#include "game/game.h"

/// A game that is only for bw_mover_poses_at and bw_game_destroy. Both arguments must outlive it.
bw_game *bw_mover_poses_create(const bw_bsp *bsp, const bw_entities *entities);

/// Trains and whatever bobs, turns or swings are where the game has them at the view's time. Doors and lifts are at
/// rest, and a shut door parts two areas. Views may come in any order; the result holds until the next call.
bw_snapshot bw_mover_poses_at(bw_game *game, bw_view view);
