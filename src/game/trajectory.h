/// A mover's origin or angles, as a function of the game's clock (Quake III: trajectory_t). Times are in milliseconds.
#pragma once

#include "base/vec.h"

#include <stdint.h>

typedef enum {
    BW_TRAJECTORY_STATIONARY,
    BW_TRAJECTORY_LINEAR_STOP, ///< `delta` each second, for `duration`
    BW_TRAJECTORY_LINEAR,      ///< `delta` each second
    BW_TRAJECTORY_SINE,        ///< `delta` times a sine whose period is `duration`
} bw_trajectory_kind;

typedef struct {
    bw_trajectory_kind kind;
    int64_t start, duration;
    bw_vec3 base, delta;
} bw_trajectory;

/// Rounds down, and keeps any number within what the clock can count.
int64_t bw_whole_milliseconds(float milliseconds);
/// How long the way from `from` to `to` takes; at least 1.
int64_t bw_move_duration(bw_vec3 from, bw_vec3 to, float speed);

bw_trajectory bw_linear_move(bw_vec3 from, bw_vec3 to, int64_t start, int64_t duration);
bw_vec3 bw_trajectory_at(const bw_trajectory *trajectory, double time);

static inline int64_t bw_trajectory_end(const bw_trajectory *trajectory)
{
    return trajectory->start + trajectory->duration;
}
