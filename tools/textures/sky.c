// Evening over a sea with islands.
#include "painters.h"

// Towards the q3map_sun in the level's shader script.
static const bw_vec3 sun = {-0.7863f, -0.4913f, 0.3746f};

// 1 towards the sun's bearing, and 0 opposite.
static float sunward(bw_vec3 view)
{
    float side = 0.5f + 0.5f * (view.x * sun.x + view.y * sun.y) / radius_of(sun.x, sun.y);
    return side * side;
}

static bw_vec3 clear_sky(bw_vec3 view)
{
    float side = sunward(view), up = fabsf(view.z), away = 1 - bw_dot(view, sun);
    bw_vec3 horizon = bw_lerp(rgb(0xf0bca0), rgb(0xffc470), side), middle = bw_lerp(rgb(0x7c9cc4), rgb(0xb4b4bc), side);
    bw_vec3 colour =
        bw_lerp(bw_lerp(middle, rgb(0x305898), ramp(0.1f, 0.9f, up)), horizon, expf(-up * mix(7, 3.5f, side)));
    colour = bw_lerp(colour, rgb(0xffdc9c), 0.85f * expf(-11 * away));
    return bw_lerp(colour, rgb(0xfffcec), fminf(1, 1.35f * expf(-260 * away)));
}

static float cloud_at(float x, float y, int octaves)
{
    return cloudy((0.8f * x + 0.6f * y) / 16, (0.8f * y - 0.6f * x) / 16, 15, 26, octaves, 304);
}

// A cloud is bright where it thins towards the sun.
static bw_vec3 clouded(bw_vec3 view)
{
    float reach = 1 / (view.z + 0.14f), x = view.x * reach, y = view.y * reach;
    float density = cloud_at(x, y, 6), cover = ramp(0.04f, 0.42f, density) * ramp(0.01f, 0.16f, view.z);
    bw_vec3 behind = clear_sky(view);
    if (cover <= 0)
        return behind;
    float side = sunward(view), lit = ramp(-0.22f, 0.2f, density - cloud_at(x + 0.12f * sun.x, y + 0.12f * sun.y, 4));
    bw_vec3 bright = bw_lerp(rgb(0xffd0b0), rgb(0xffe8b8), side), dull = bw_lerp(rgb(0x9890ac), rgb(0xc09888), side);
    return bw_lerp(behind, bw_lerp(dull, bright, lit), 0.9f * cover * ramp(0, 0.04f, 1 - bw_dot(view, sun)));
}

static bw_vec3 sea(bw_vec3 view)
{
    float down = -view.z, reach = 1 / (down + 0.03f);
    float waves = cloudy(view.x * reach / 8, view.y * reach / 8, 70, 36, 3, 310) * ramp(0, 0.12f, down);
    bw_vec3 mirrored = clear_sky(bw_normalize((bw_vec3){view.x, view.y, 0.06f + 0.5f * down}));
    bw_vec3 colour = bw_lerp(rgb(0x1c4860), mirrored, 0.12f + 0.66f * expf(-7 * down) + 0.1f * waves);
    float aside = view.x * sun.y - view.y * sun.x, width = 0.07f + 0.22f * down;
    float path = expf(-aside * aside / (width * width)) * ramp(0.4f, 0.8f, sunward(view));
    return bw_lerp(colour, rgb(0xffe0a0), path * (0.25f + 0.7f * ramp(-0.3f, 0.5f, waves)));
}

// Ranges of hills, from the farthest and palest.
static bw_vec3 with_hills(bw_vec3 colour, bw_vec3 view)
{
    float bearing = atan2f(view.y, view.x) / (float)(2 * BW_PI);
    bw_vec3 haze = clear_sky(bw_normalize((bw_vec3){view.x, view.y, 0.02f}));
    for (int range = 0; range < 3; range++) {
        float near = (float)range, shore = -0.004f * near;
        float peak =
            (0.11f - 0.02f * near) * (cloudy(bearing, 0, 11 + 3 * range, 1, 6, 322 + range) + 0.35f - 0.17f * near);
        float cover = ramp(0.002f, -0.002f, view.z - peak) * ramp(shore - 0.002f, shore + 0.002f, view.z);
        bw_vec3 hill = bw_lerp(haze, rgb(0x4c5478), 0.26f + 0.19f * near + 1.5f * view.z);
        colour = bw_lerp(colour, hill, cover);
    }
    return colour;
}

static texel sky_towards(float x, float y, float z)
{
    bw_vec3 view = bw_normalize((bw_vec3){x, y, z}), colour = view.z >= 0 ? clouded(view) : sea(view);
    return (texel){view.z > -0.02f && view.z < 0.15f ? with_hills(colour, view) : colour, 0, 0};
}

texel paint_east(float u, float v)
{
    return sky_towards(1, 1 - 2 * u, 1 - 2 * v);
}

texel paint_west(float u, float v)
{
    return sky_towards(-1, 2 * u - 1, 1 - 2 * v);
}

texel paint_north(float u, float v)
{
    return sky_towards(2 * u - 1, 1, 1 - 2 * v);
}

texel paint_south(float u, float v)
{
    return sky_towards(1 - 2 * u, -1, 1 - 2 * v);
}

texel paint_zenith(float u, float v)
{
    return sky_towards(2 * v - 1, 1 - 2 * u, 1);
}

texel paint_nadir(float u, float v)
{
    return sky_towards(1 - 2 * v, 1 - 2 * u, -1);
}
