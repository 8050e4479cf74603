/// What every step of bw_bake_light shares. Light is in the units of `ambient`, and adds up unclamped until
/// bw_store_colour. A luxel is one texel of a lightmap.
#pragma once

#include "compile/light/light.h"
#include "compile/light/shadow_rays.h"

/// How far a sample is lifted off its surface.
#define BW_SAMPLE_LIFT 1.0f

enum { BW_PAGE_SIDE = 128 };

/// What a shader does with light.
typedef struct {
    const bw_material *material;
    bool is_sky, is_opaque;
    bool casts_shadow, wants_lightmap;
    bool shows_no_light;   ///< it is sky, or `nolightmap` and with no use for the vertices' colours
    bw_vec3 transmittance; ///< the share of light that passes through it
    bw_vec3 albedo;        ///< the share that it reflects
    bw_vec3 emission;      ///< the light that it gives a surface whose whole view it fills
} bw_light_material;

/// Where light is measured.
typedef struct {
    bw_vec3 position;
    bw_vec3 normal; ///< zero in the light grid, where light counts from every side
    bool occluded;  ///< it is in solid, so it gets no light
    uint8_t phase;  ///< 0 to 3. Neighbours differ and aim their rays differently, and smoothing then blends the four
} bw_sample;

typedef struct {
    bw_vec3 colour;
    bw_vec3 direction; ///< the sum of the directions that it came from, each as long as its brightness
} bw_irradiance;

typedef struct bw_chart bw_chart;
typedef struct bw_light bw_light;

/// Evenly spread directions, in a set for each phase.
typedef struct {
    bw_vec3 *directions;
    uint32_t count; ///< in each set
} bw_ray_set;

/// A spatial hash of the light that surfaces reflect.
typedef struct {
    struct bw_voxel *slots;   ///< NULL until there is light to bounce
    uint32_t capacity, count; ///< the capacity is a power of two
    float voxels_per_unit;
} bw_radiosity_cache;

typedef struct {
    bw_bsp *bsp;
    const bw_entities *entities;
    const bw_compile_options *options;
    bw_light_material *materials; ///< for each shader
    bw_chart *charts;             ///< for each face
    bw_shadow_world *shadows;

    BW_ARRAY(bw_light) lights;
    BW_ARRAY(bw_sun) suns; ///< with the intensity in the colour
    bool sky_emits;
    bw_vec3 ambient;
    float world_diameter; ///< farther than any two points of the world are apart

    bw_ray_set rays; ///< of the pass of indirect light that is running
    bw_radiosity_cache cache;
} bw_light_baker;

static inline float bw_max_channel(bw_vec3 colour)
{
    return BW_MAX(BW_MAX(colour.x, colour.y), colour.z);
}

/// Scaled so that its largest component is 1. Black gives white.
static inline bw_vec3 bw_normalize_colour(bw_vec3 colour)
{
    colour = bw_vec_max(colour, (bw_vec3){0});
    float strongest = bw_max_channel(colour);
    return strongest > 1e-6f && strongest < FLT_MAX ? bw_scale(colour, 1 / strongest) : (bw_vec3){1, 1, 1};
}

/// Clamped to what a lightmap can hold, with its hue kept.
static inline bw_vec3 bw_clamp_colour(bw_vec3 colour)
{
    colour = bw_vec_max(colour, (bw_vec3){0});
    return bw_max_channel(colour) > 255 ? bw_scale(bw_normalize_colour(colour), 255) : colour;
}

static inline void bw_add_irradiance(bw_irradiance *irradiance, bw_vec3 colour, bw_vec3 direction)
{
    irradiance->colour = bw_add(irradiance->colour, colour);
    irradiance->direction = bw_add_scaled(irradiance->direction, direction, colour.x + colour.y + colour.z);
}

/// The axis that a direction is nearest to. Ties, as at 45 degrees, go the same way in spite of rounding.
static inline int bw_major_axis(bw_vec3 direction)
{
    float x = fabsf(direction.x), y = fabsf(direction.y) * 1.01f, z = fabsf(direction.z) * 1.02f;
    return z >= x && z >= y ? 2 : y >= x;
}

/// The nearest of the six signed axes, from 0 to 5.
static inline uint32_t bw_major_direction(bw_vec3 direction)
{
    int axis = bw_major_axis(direction);
    return (uint32_t)axis * 2 + (bw_component(direction, axis) < 0);
}

/// Two directions of length 1 at right angles to `normal` and to each other.
static inline void bw_tangents(bw_vec3 normal, bw_vec3 tangents[2])
{
    tangents[0] = bw_normalize(bw_cross(bw_axis_vector((bw_major_axis(normal) + 1) % 3, 1), normal));
    tangents[1] = bw_cross(normal, tangents[0]);
}

// materials.c

void bw_load_light_materials(bw_light_baker *baker);
/// Collects the brushes and triangles that cast shadows. Needs the charts.
void bw_find_shadow_casters(bw_light_baker *baker);

// light.c

/// bw_parallel_for, with a progress bar.
void bw_bake_parallel(const bw_light_baker *baker, const char *label, uint32_t count,
                      void (*work)(void *context, uint32_t index), void *context);

void bw_light_baker_free(bw_light_baker *baker);
