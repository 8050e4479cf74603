/// A mover's origin or angles, as a function of the game's clock. Times are in milliseconds.
#pragma once

#include "base/vec.h"

#include <stdint.h>

typedef enum {
    BW_COURSE_STILL,
    BW_COURSE_TRIP,    ///< `change` each second, for `duration`
    BW_COURSE_ENDLESS, ///< `change` each second
    BW_COURSE_WAVE,    ///< `change` times a sine whose period is `duration`
} bw_course_kind;

typedef struct {
    bw_course_kind kind;
    int64_t start, duration;
    bw_vec3 base, change;
} bw_course;

/// Rounds down, and keeps any number within what the clock can count.
int64_t bw_whole_milliseconds(float milliseconds);
/// How long the way from `from` to `to` takes; at least 1.
int64_t bw_trip_duration(bw_vec3 from, bw_vec3 to, float speed);

bw_course bw_trip(bw_vec3 from, bw_vec3 to, int64_t start, int64_t duration);
bw_vec3 bw_course_at(const bw_course *course, double time);
