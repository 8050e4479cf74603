#include "pattern.h"

#include "base/random.h"

float chance(int x, int y, int seed)
{
    uint64_t key = (uint64_t)(uint16_t)x | (uint64_t)(uint16_t)y << 16 | (uint64_t)(seed + 1) << 32;
    return (float)(int32_t)(bw_hash64(key) >> 40) / (1 << 24);
}

static int wrapped(int index, int count)
{
    return index >= 0 && index < count ? index : (index % count + count) % count;
}

// floorf is a library call on the baseline x86-64.
static int whole_part(float x)
{
    int whole = (int)x;
    return whole - (x < (float)whole);
}

float noise(float u, float v, int across, int down, int seed)
{
    float x = u * (float)across, y = v * (float)down;
    int column = whole_part(x), row = whole_part(y);
    int left = wrapped(column, across), right = wrapped(left + 1, across);
    int top = wrapped(row, down), bottom = wrapped(top + 1, down);
    float sideways = ramp(0, 1, x - (float)column);
    float above = mix(chance(left, top, seed), chance(right, top, seed), sideways);
    float below = mix(chance(left, bottom, seed), chance(right, bottom, seed), sideways);
    return 2 * mix(above, below, ramp(0, 1, y - (float)row)) - 1;
}

float cloudy(float u, float v, int across, int down, int octaves, int seed)
{
    float sum = 0, weight = 0.55f;
    for (int i = 0; i < octaves; i++) {
        // The shift keeps the octaves' grids from lining up.
        sum += weight * noise(u + 0.137f * (float)i, v + 0.291f * (float)i, across << i, down << i, seed + 100 * i);
        weight *= 0.56f;
    }
    return sum;
}

piece block_at(float u, float v, int across, int down, float stagger, int seed)
{
    float y = fraction(v) * (float)down;
    int row = whole_part(y);
    float x = u * (float)across + stagger * (0.5f * (float)row + 0.3f * chance(row, 0, seed + 1));
    int column = whole_part(x);
    float joints[4];
    for (int i = 0; i < 4; i++)
        joints[i] =
            (float)(column + i - 1) + stagger * 0.4f * (chance(wrapped(column + i - 1, across), row, seed) - 0.5f);
    int which = x < joints[1] ? 0 : x < joints[2] ? 1 : 2;
    float from = joints[which], to = joints[which + 1];
    return (piece){
        .x = (x - from) / (to - from),
        .y = y - (float)row,
        .edge = fminf(fminf(x - from, to - x) / (float)across, from_whole(y) / (float)down),
        .variation = chance(wrapped(column + which - 1, across), row, seed + 2),
    };
}

piece cell_at(float u, float v, int across, int down, int seed)
{
    float x = u * (float)across, y = v * (float)down, nearest = 9, second = 9;
    piece found = {0};
    for (int i = 0; i < 9; i++) {
        int column = whole_part(x) + i % 3 - 1, row = whole_part(y) + i / 3 - 1;
        int a = wrapped(column, across), b = wrapped(row, down);
        float dx = x - (float)column - chance(a, b, seed), dy = y - (float)row - chance(a, b, seed + 1);
        float distance = radius_of(dx, dy);
        if (distance < nearest) {
            second = nearest;
            nearest = distance;
            found = (piece){dx, dy, 0, chance(a, b, seed + 2)};
        } else if (distance < second) {
            second = distance;
        }
    }
    found.edge = (second - nearest) / 2;
    return found;
}
