/// The inside of a game: constant definitions, a flat state, and the smoothing of what is drawn.
#pragma once

#include "game/area_portals.h"
#include "game/events.h"
#include "game/player.h"
#include "game/spawn.h"

#include <assert.h>

/// All that one tick hands to the next. It is one block with no pointers, so memcpy saves and restores a game.
typedef struct {
    bw_player player;
    int64_t time; ///< milliseconds
    uint32_t next_spawn;
    float health_lost;          ///< by a visitor
    bw_entity_state entities[]; ///< by bw_entity_def.state; the movers' placements follow
} bw_game_state;

/// A height that the eye still lags by, and makes up at an even rate.
typedef struct {
    float height;
    int32_t milliseconds;
} bw_lag;

/// For drawing between ticks. The simulation never reads it.
typedef struct {
    bw_vec3 eye, previous_eye;
    float eye_height;
    bw_lag step_lag, crouch_lag;
    bw_placement *previous, *blended;
} bw_interpolation;

struct bw_game {
    const bw_bsp *bsp;
    bw_rules rules;
    bool frozen;
    bw_game_defs defs;
    bw_spawns spawns;

    bw_game_state *state;
    size_t state_size;
    bw_placement *placements; ///< where each mover is now, inside `state`
    bw_obstacles obstacles;   ///< the world, and those placements
    bw_trace_cache *trace_cache;

    // Of this tick.
    bw_turn turn;
    uint32_t use_count; ///< entities used so far, which is limited since targets may form loops
    bool teleported;    ///< the player was moved in an instant
    float damage;       ///< each second

    bw_interpolation view;
    bw_area_portals area_portals;
    bw_event_log *log; ///< or NULL
};

/// A game at time 0, with no player in it yet. `world` may be NULL if there never will be one.
bw_game *bw_game_create_empty(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world,
                              bw_rules rules);

static inline bw_entity_state *bw_state_of(const bw_game *game, const bw_entity_def *def)
{
    assert(def->state != BW_NONE);
    return &game->state->entities[def->state];
}

static inline bw_shape bw_game_shape(const bw_game *game)
{
    return bw_player_shape(&game->bsp->profile->player, &game->state->player);
}

/// Whether the player's shape overlaps anything with its origin there.
bool bw_blocked_at(const bw_game *game, bw_vec3 origin);

// triggers.c

/// Sets off what the player is in, then what the player ran into or stands on.
void bw_touch_triggers(bw_game *game);
/// `depth` counts the uses that led to this one.
void bw_use_targets(bw_game *game, const bw_entity_def *source, uint32_t depth);

// movers.c

/// Sets off a door, button or lift, with its team.
void bw_use_mover(bw_game *game, const bw_entity_def *member);
/// Brings one of the thinkers up to the clock, which has advanced by `milliseconds`.
void bw_run_entity(bw_game *game, const bw_entity_def *def, int32_t milliseconds);
/// Advances the clock, and runs them all.
void bw_run_entities(bw_game *game, int32_t milliseconds);

// visitor.c

/// Moves a player who is inside something, or outside the level, to the nearest free spot.
void bw_unstick_player(bw_game *game);
/// Skips a short drop to the floor, which under Quake III's rules can bounce a player who stands still for ever.
void bw_land_player(bw_game *game);
/// After a tick, frees a player who is stuck, and respawns one who would have died.
void bw_rescue(bw_game *game);

// events.c

/// These two do nothing if the game has no log.
void bw_log_event(const bw_game *game, bw_event_kind kind, uint32_t entity);
void bw_log_mover(const bw_game *game, const bw_entity_def *mover, bool starts);
/// After the player's move, in a game that has one.
void bw_log_player(const bw_game *game, const bw_player *before, bw_command command);

// interpolate.c

/// Remembers where everything is, before a tick.
void bw_interpolation_save_previous(bw_game *game);
/// Brings the eye up to date after a tick, or at once if the player was teleported.
void bw_interpolation_update(bw_game *game);
