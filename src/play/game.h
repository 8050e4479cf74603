/// One player in a living level, on a fixed tick. The same commands give the same game on every machine.
#pragma once

#include "base/view.h"
#include "bsp/entities.h"
#include "collision/collision.h"

enum { BW_TICK_MILLISECONDS = 8 };
#define BW_TICK_SECONDS (BW_TICK_MILLISECONDS / 1000.0)
#define BW_EYE_HEIGHT 26.0f ///< above the origin of a player who stands
#define BW_PITCH_LIMIT 87.890625f

typedef enum { BW_BODY_BOX, BW_BODY_SPHERE, BW_BODY_POINT, BW_BODY_COUNT } bw_body;
/// For `--body`. Ends with NULL.
extern const char *const bw_body_names[];

typedef struct {
    bool no_entities; ///< no movers, triggers or inline models
    bool visitor;     ///< bends the game's rules so that nobody is trapped, and adds Nexuiz's classes
    bool noclip;
    bw_body body;
} bw_rules;

typedef struct {
    int8_t forward, right, up; ///< -127..127; up jumps, and down crouches
    float pitch, yaw;          ///< degrees, absolute
    float flying_speed;        ///< units a second in noclip; 0 for the game's own
} bw_command;

/// What a tick or a call did to the view. The caller owns the angles, so it applies this to them, or ignores it.
typedef struct {
    bool absolute; ///< after a teleport or a respawn, take these angles; otherwise add them
    float pitch, yaw;
} bw_turn;

typedef struct {
    bw_vec3 origin, velocity;
    bool on_ground; ///< that can be walked on
    bool crouched, noclip;
    uint8_t water_level; ///< 0 dry, 1 feet, 2 waist, 3 eyes
    bw_body body;
} bw_player_state;

typedef struct bw_game bw_game;

/// A game 0.4 s old, with the player at the first spawn point. The first three must outlive it.
bw_game *bw_game_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world, bw_rules rules);
void bw_game_destroy(bw_game *game);

bw_turn bw_game_tick(bw_game *game, bw_command command);

/// Puts the player's origin there, at rest, even inside a wall.
void bw_game_place(bw_game *game, bw_vec3 origin);
/// Gives the player the place, speed and posture that they have in a game of an earlier version of the level.
void bw_game_take_player(bw_game *game, const bw_game *earlier);
/// Goes to the spawn point after the one that was last used; the first call goes to the first.
bw_turn bw_game_respawn(bw_game *game);
/// A visitor whom these two leave inside a wall moves to the nearest free spot.
void bw_game_set_noclip(bw_game *game, bool noclip);
void bw_game_set_body(bw_game *game, bw_body body);
/// While frozen the player still moves, but the clock and the movers stand still.
void bw_game_set_frozen(bw_game *game, bool frozen);
/// Sets off the mover that the player sees in that direction. Returns its entity, or BW_NONE.
uint32_t bw_game_use(bw_game *game, float pitch, float yaw);

bw_player_state bw_game_player(const bw_game *game);

/// For these three, `blend` runs from 0 at the tick before the last to 1 at the last.
/// The eye is eased over steps and crouches, and jumps at a teleport.
bw_vec3 bw_game_eye(const bw_game *game, float blend);
double bw_game_seconds(const bw_game *game, float blend);
/// Holds until the next call on `game`.
bw_arrangement bw_game_arrangement(bw_game *game, float blend);
