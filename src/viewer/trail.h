/// Where the player has been: a path, its jumps, saved game states to step back to, and a stopwatch.
///
/// It records all the time, so a jump can be looked at after it has been made. Old entries are dropped.
#pragma once

#include "game/game.h"

/// Each record starts with the trail's tick at which it was made.
typedef struct {
    uint64_t tick;
    bw_vec3 feet;
    bool joined; ///< to the point before; not so after a teleport
    bool airborne;
} bw_trail_point;

typedef struct {
    uint64_t tick;               ///< of the landing
    bw_vec3 start, peak, finish; ///< of the feet
} bw_jump;

/// It counts game ticks, so a slow frame does not change a time.
typedef struct {
    enum { BW_STOPWATCH_OFF, BW_STOPWATCH_READY, BW_STOPWATCH_RUNNING, BW_STOPWATCH_STOPPED } state;
    uint64_t ticks;
} bw_stopwatch;

typedef struct {
    uint64_t tick;
    bw_view view;
    bw_saved_game *state;
} bw_checkpoint;

/// Empty when zeroed.
typedef struct {
    uint64_t tick;
    BW_ARRAY(bw_trail_point) points;
    BW_ARRAY(bw_jump) jumps;
    BW_ARRAY(bw_checkpoint) checkpoints; ///< all on the ground
    bw_stopwatch stopwatch;

    bw_player_state last; ///< after the last tick
    bool in_jump;
    bw_jump jump; ///< the one in progress; its tick is the take-off's
} bw_trail;

/// Runs one tick of the game, and records it.
bw_turn bw_trail_tick(bw_trail *trail, bw_game *game, bw_command command, bw_view view);

/// Puts the game and the view's angles back to the ground, about a second of moving earlier, and forgets what came
/// after. False if there is nothing to go back to.
bool bw_trail_step_back(bw_trail *trail, bw_game *game, bw_view *view);

/// A checkpoint fits only the game that it came from.
void bw_trail_drop_checkpoints(bw_trail *trail);
/// Frees it, and leaves it empty but for the stopwatch.
void bw_trail_clear(bw_trail *trail);

static inline float bw_jump_height(const bw_jump *jump)
{
    return jump->peak.z - jump->start.z;
}

static inline float bw_jump_length(const bw_jump *jump)
{
    return hypotf(jump->finish.x - jump->start.x, jump->finish.y - jump->start.y);
}
