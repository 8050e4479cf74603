/// Seeded random numbers that are the same on every machine (the SplitMix64 sequence).
#pragma once

#include <stdint.h>

/// Set `state` to the seed.
typedef struct {
    uint64_t state;
} bw_random;

/// SplitMix64's finaliser: every bit of `value` affects every bit of the result.
static inline uint64_t bw_hash64(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

static inline uint64_t bw_random_next(bw_random *random)
{
    return bw_hash64(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

static inline uint32_t bw_random_below(bw_random *random, uint32_t limit)
{
    return (uint32_t)((bw_random_next(random) >> 32) * limit >> 32);
}

static inline float bw_random_between(bw_random *random, float low, float high)
{
    return low + (high - low) * ((float)(bw_random_next(random) >> 40) / (float)(1 << 24));
}
