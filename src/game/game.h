/// What the program does with a game, beyond the calls in <bspwalk/move.h>.
#pragma once

#include "base/view.h"
#include "bsp/entities.h"
#include "collision/collision.h"
#include "game/snapshot.h"

#include <bspwalk/move.h>

#define BW_PITCH_LIMIT 87.890625f
#define BW_BODY_COUNT (BW_BODY_POINT + 1)

/// The box of a player who stands, and the eye's place in it, in the map's game.
bw_shape bw_player_box(const bw_bsp *bsp);
static inline bw_vec3 bw_eye_offset(const bw_bsp *bsp)
{
    return bw_up(bsp->profile->player.eye);
}

/// For `--body`. Ends with NULL.
extern const char *const bw_body_names[];

/// A game 0.4 s old, with the player at the first spawn point. The first three must outlive it.
bw_game *bw_game_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world, bw_rules rules);

/// Puts a standing player's eye there.
void bw_game_place_eye(bw_game *game, bw_vec3 eye);
/// Gives the player the place, speed and posture that they have in a game of an earlier version of the level.
void bw_game_copy_player(bw_game *game, const bw_game *earlier);
/// A visitor whom these two leave inside a wall moves to the nearest free spot.
void bw_game_set_noclip(bw_game *game, bool noclip);
void bw_game_set_body(bw_game *game, bw_body body);
/// While frozen the player still moves, but the clock and the movers stand still.
void bw_game_set_frozen(bw_game *game, bool frozen);
/// Sets off the mover that the player sees in that direction. Returns its entity, or BW_NONE.
uint32_t bw_game_use(bw_game *game, float pitch, float yaw);

/// For these two, `blend` is as for bw_game_eye.
double bw_game_seconds(const bw_game *game, float blend);
/// Holds until the next call on `game`.
bw_snapshot bw_game_snapshot(bw_game *game, float blend);
