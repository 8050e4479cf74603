/// Four numbers at a time, in the vectors that every processor has. Operators work on them lane by lane.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float bw_float4 __attribute__((vector_size(16)));
/// A comparison gives all ones where it holds.
typedef int32_t bw_int4 __attribute__((vector_size(16)));

static inline bw_float4 bw_float4_splat(float value)
{
    return (bw_float4){value, value, value, value};
}

/// Reads 16 bytes, at any alignment.
static inline bw_float4 bw_float4_load(const void *lanes)
{
    bw_float4 loaded;
    memcpy(&loaded, lanes, sizeof loaded);
    return loaded;
}

static inline bw_float4 bw_float4_select(bw_int4 which, bw_float4 if_set, bw_float4 if_clear)
{
    return (bw_float4)((which & (bw_int4)if_set) | (~which & (bw_int4)if_clear));
}

/// These two give `b` where `a` is not a number.
static inline bw_float4 bw_float4_min(bw_float4 a, bw_float4 b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return bw_float4_select(a < b, a, b);
#endif
}

static inline bw_float4 bw_float4_max(bw_float4 a, bw_float4 b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return bw_float4_select(a > b, a, b);
#endif
}

static inline float bw_float4_reduce_min(bw_float4 v)
{
    v = bw_float4_min(v, (bw_float4){v[2], v[3], v[0], v[1]});
    return bw_float4_min(v, (bw_float4){v[1], v[0], v[3], v[2]})[0];
}

static inline float bw_float4_reduce_max(bw_float4 v)
{
    return -bw_float4_reduce_min(-v);
}

/// A bit for each lane in which a comparison held.
static inline uint32_t bw_int4_mask(bw_int4 comparison)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_ps((__m128)comparison);
#else
    comparison &= (bw_int4){1, 2, 4, 8};
    return (uint32_t)(comparison[0] | comparison[1] | comparison[2] | comparison[3]);
#endif
}

static inline bool bw_int4_any(bw_int4 bits)
{
#ifdef __SSE2__
    return _mm_movemask_epi8((__m128i)(bits == 0)) != 0xffff;
#else
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// Towards zero. Each must fit.
static inline bw_int4 bw_float4_to_int4(bw_float4 v)
{
    return __builtin_convertvector(v, bw_int4);
}
