/// One player among a level's doors, lifts, jump pads and teleporters, on a fixed tick. The same commands give the same
/// game on every machine. A game is for one thread at a time, but any number of games may share a level.
#ifndef BSPWALK_MOVE_H
#define BSPWALK_MOVE_H

#include <bspwalk/level.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BW_TICK_MILLISECONDS = 8 };
#define BW_TICK_SECONDS (BW_TICK_MILLISECONDS / 1000.0)
#define BW_EYE_HEIGHT 26.0f ///< above the origin of a player who stands, in Quake III

typedef enum bw_body { BW_BODY_BOX, BW_BODY_SPHERE, BW_BODY_POINT } bw_body;

/// The game's own when zeroed.
typedef struct bw_rules {
    bool no_entities; ///< no movers, triggers or inline models
    bool visitor;     ///< bends the game's rules so that nobody is trapped, and adds Nexuiz's classes
    bool noclip;
    bw_body body;
} bw_rules;

typedef struct bw_command {
    int8_t forward, right, up; ///< -127..127; up jumps, and down crouches
    float pitch, yaw;          ///< degrees, absolute; positive pitch looks down
    float flying_speed;        ///< units a second in noclip; 0 for the game's own
} bw_command;

/// What a tick or a call did to the view. The caller owns the angles, so it applies this to them, or ignores it.
typedef struct bw_turn {
    bool absolute; ///< after a teleport or a respawn, take these angles; otherwise add them
    float pitch, yaw;
} bw_turn;

typedef struct bw_player_state {
    bw_vec3 origin, velocity;
    bool on_ground; ///< that can be walked on
    bool crouched, noclip;
    uint8_t water_level; ///< 0 dry, 1 feet, 2 waist, 3 eyes
    bw_body body;
} bw_player_state;

typedef struct bw_game bw_game;

/// A game 0.4 s old, with the player at the first spawn point. Never NULL. The level must outlive it.
bw_game *bw_game_start(const bw_level *level, bw_rules rules);
/// NULL is ignored.
void bw_game_destroy(bw_game *game);

/// The player moves, then touches triggers, then movers move.
bw_turn bw_game_tick(bw_game *game, bw_command command);

/// Puts the player's origin there, at rest, even inside a wall.
void bw_game_place(bw_game *game, bw_vec3 origin);
/// Goes to the spawn point after the one that was last used; the first call goes to the first.
/// A visitor starts on the floor there, and anyone else drops to it, as in the game.
bw_turn bw_game_respawn(bw_game *game);

bw_player_state bw_game_player(const bw_game *game);

/// A copy in memory of all that changes in a game: the player, the clock, and every mover and trigger.
typedef struct bw_saved_game bw_saved_game;

/// Never NULL.
bw_saved_game *bw_game_save(const bw_game *game);
/// Afterwards the same commands give the same game as they did after the save. Any game of the same open level, with
/// the same `no_entities` and `visitor`, can restore it, any number of times. Any other returns false, unchanged.
bool bw_game_restore(bw_game *game, const bw_saved_game *saved);
/// NULL is ignored.
void bw_saved_game_destroy(bw_saved_game *saved);

/// For a camera: `blend` runs from 0 at the tick before the last to 1 at the last. The eye is eased over steps and
/// crouches, and jumps at a teleport.
bw_vec3 bw_game_eye(const bw_game *game, float blend);

#ifdef __cplusplus
}
#endif

#endif
