/// Four numbers at a time, in the vectors that every processor has. Operators work on them lane by lane.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float bw_lanes __attribute__((vector_size(16)));
/// A comparison gives all ones where it holds.
typedef int32_t bw_lane_bits __attribute__((vector_size(16)));

static inline bw_lanes bw_lanes_of(float value)
{
    return (bw_lanes){value, value, value, value};
}

static inline bw_lanes bw_lanes_choose(bw_lane_bits which, bw_lanes if_set, bw_lanes if_clear)
{
    return (bw_lanes)((which & (bw_lane_bits)if_set) | (~which & (bw_lane_bits)if_clear));
}

/// These two give `b` where `a` is not a number.
static inline bw_lanes bw_lanes_min(bw_lanes a, bw_lanes b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return bw_lanes_choose(a < b, a, b);
#endif
}

static inline bw_lanes bw_lanes_max(bw_lanes a, bw_lanes b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return bw_lanes_choose(a > b, a, b);
#endif
}

static inline float bw_lanes_least(bw_lanes v)
{
    v = bw_lanes_min(v, (bw_lanes){v[2], v[3], v[0], v[1]});
    return bw_lanes_min(v, (bw_lanes){v[1], v[0], v[3], v[2]})[0];
}

static inline float bw_lanes_most(bw_lanes v)
{
    return -bw_lanes_least(-v);
}

static inline bool bw_lanes_any(bw_lane_bits bits)
{
#ifdef __SSE2__
    return _mm_movemask_epi8((__m128i)(bits == 0)) != 0xffff;
#else
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// Towards zero. Each must fit.
static inline bw_lane_bits bw_lanes_truncate(bw_lanes v)
{
    return __builtin_convertvector(v, bw_lane_bits);
}
