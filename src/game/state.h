/// The inside of a game, and the parts of its tick.
#pragma once

#include "game/area_portals.h"
#include "game/player.h"
#include "game/spawn.h"

/// A height that the eye still lags by, and makes up at an even rate.
typedef struct {
    float height;
    int32_t milliseconds;
} bw_lag;

struct bw_game {
    const bw_bsp *bsp;
    bw_rules rules;
    bool frozen;
    bw_game_defs cast;
    bw_obstacles obstacles; ///< the world, and the cast's placements
    bw_player player;
    int64_t time; ///< milliseconds

    // Of this tick.
    bw_turn turn;
    uint32_t firings;
    bool jumped;  ///< the player was moved in an instant
    float damage; ///< each second

    // For visitors.
    bw_spawns spawns;
    uint32_t next_spawn;
    float wounds;

    // For drawing.
    bw_vec3 eye, previous_eye;
    float eye_height;
    bw_lag step_lag, crouch_lag;
    bw_placement *previous, *blended;
    bw_doorways doorways;
};

/// Whether the player's shape overlaps anything with its origin there.
bool bw_blocked_at(const bw_game *game, bw_vec3 origin);

// triggers.c

/// Sets off what the player is in, then what the player ran into or stands on.
void bw_touch_actors(bw_game *game);
/// `depth` counts the firings that led to this one.
void bw_fire_targets(bw_game *game, const bw_entity_def *source, uint32_t depth);

// movers.c

/// Fires a door, button or lift, with its team.
void bw_fire_mover(bw_game *game, const bw_entity_def *member);
/// Advances the clock, moves the movers, and ends waits.
void bw_advance(bw_game *game, int32_t milliseconds);

// visitor.c

/// Moves a player who is inside something, or outside the level, to the nearest free spot.
void bw_free_player(bw_game *game);
/// Skips a short drop to the floor, which under the game's rules can bounce a player who stands still for ever.
void bw_land_player(bw_game *game);
/// After a tick, frees a player who is stuck, and respawns one who would have died.
void bw_rescue(bw_game *game);

// display.c

void bw_display_start(bw_game *game);
void bw_display_free(bw_game *game);
/// Remembers where everything is, before a tick.
void bw_display_remember(bw_game *game);
/// Brings the eye up to date after a tick, or at once if the player has `jumped`.
void bw_display_follow(bw_game *game);
