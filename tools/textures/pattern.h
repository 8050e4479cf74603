/// Noise, masonry and blending, from which the textures are painted. Everything repeats when u or v grows by 1.
#pragma once

#include "base/vec.h"

#include <stdint.h>

static inline float fraction(float x)
{
    return x - floorf(x);
}

static inline float mix(float a, float b, float amount)
{
    return a + (b - a) * amount;
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
static inline float ramp(float from, float to, float x)
{
    float t = bw_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/// The distance to the nearest whole number.
static inline float from_whole(float x)
{
    return fabsf(fraction(x + 0.5f) - 0.5f);
}

static inline float radius_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/// 0xRRGGBB, as 0..1.
static inline bw_vec3 rgb(uint32_t hex)
{
    return bw_scale((bw_vec3){(float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)}, 1.0f / 255);
}

/// A fixed random number in 0..1.
float chance(int x, int y, int seed);

/// Smooth, in -1..1, with that many cells across and down.
float noise(float u, float v, int across, int down, int seed);
/// Octaves of noise, each twice as fine as the last.
float cloudy(float u, float v, int across, int down, int octaves, int seed);

/// The piece of a tiling that holds a point.
typedef struct {
    float x, y;      ///< where the point is in it: 0..1 in a block, or from the middle of a cell
    float edge;      ///< how far from its border
    float variation; ///< a random number in 0..1, the same all over it
} piece;

/// Courses of blocks. With a `stagger` of 0 they form a grid; at 1 each course is shifted and its blocks vary in
/// length. `edge` is in texture widths.
piece block_at(float u, float v, int across, int down, float stagger, int seed);
/// The cells round scattered points. Lengths are in cells.
piece cell_at(float u, float v, int across, int down, int seed);
