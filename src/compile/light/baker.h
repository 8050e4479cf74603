/// What the steps of bw_bake_light share. Light is in the units of `ambient`, and adds up until bw_store_colour.
#pragma once

#include "bsp/patch.h"
#include "compile/light/light.h"
#include "compile/light/shadow_rays.h"

/// How far from its surface light is measured.
#define BW_LIFT 1.0f

enum { BW_PAGE_SIDE = 128 };

/// How a shader takes part.
typedef struct {
    const bw_material *material;
    bool is_sky, is_opaque;
    bool casts_shadow, wants_lightmap;
    bool shows_no_light; ///< it is sky, or `nolightmap` and with no use for the vertices' colours
    bw_vec3 passes;      ///< the share of light that its shadow keeps
    bw_vec3 reflects;    ///< the share that bounces
    bw_vec3 glow;        ///< what it gives a surface that sees nothing else
} bw_light_material;

/// A lattice in a face's chart, whose unit is one texel. Point (0, 0) is at `first` times `step`.
typedef struct {
    int32_t first[2];
    uint32_t size[2];
    float step;
} bw_lattice;

/// Where light is measured.
typedef struct {
    bw_vec3 position;
    bw_vec3 normal; ///< zero in the open air, where light counts from every side
    bool buried;    ///< there was no room for it, so it gets nothing
    uint8_t phase;  ///< 0 to 3. Neighbours differ and aim their rays differently, and smoothing then blends the four
} bw_sample;

typedef struct {
    bw_vec3 colour;
    bw_vec3 towards; ///< the sum of the directions that it came from, each as long as its brightness
} bw_irradiance;

/// A face as triangles in the world, and its light.
typedef struct {
    uint32_t model;
    bw_vec3 offset;      ///< of that model
    bw_vertex *vertices; ///< `lightmap` is the place in the chart
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    bw_patch_size grid; ///< zero unless it is a patch
    bw_bounds bounds;

    bool charted;      ///< else its texels are one row, with one for each vertex
    bool stored;       ///< its texels become a lightmap
    bw_lattice texels; ///< of size 0 if it takes no light
    bw_vec3 across[2]; ///< a polygon's way from one texel to the next

    bw_sample *samples;    ///< these three have one for each texel
    bw_vec3 *direct, *lit; ///< `lit` adds what was gathered
} bw_sheet;

typedef enum { BW_LAMP_POINT, BW_LAMP_SPOT, BW_LAMP_PANEL } bw_lamp_kind;

typedef struct {
    bw_vec3 position;
    float range;
    int32_t cluster;
    bw_lamp_kind kind;
    bw_vec3 colour; ///< its strongest part is 1, or -1 in a lamp that darkens
    float power;    ///< the light at a distance of 1
    bool linear, ignores_angle;
    bw_vec3 direction; ///< of a spot or a panel
    float cone;        ///< how much a spot widens for each unit
    bw_vec3 halves[2]; ///< from a panel's middle to its edges
} bw_lamp;

typedef BW_ARRAY(uint32_t) bw_lamp_list;

typedef struct bw_bounce bw_bounce;

typedef struct {
    bw_bsp *bsp;
    const bw_light_options *options;
    bw_light_material *finishes; ///< for each shader
    bw_sheet *sheets;            ///< for each face
    bw_shadow_world *occluders;

    BW_ARRAY(bw_lamp) lamps;
    BW_ARRAY(bw_sun) suns; ///< with the intensity in the colour
    bool sky_glows;
    bw_vec3 ambient;
    float across; ///< farther than any two points of the world are apart

    bw_bounce *bounce; ///< NULL until there is light to bounce
} bw_light_baker;

static inline float bw_strongest(bw_vec3 colour)
{
    return BW_MAX(BW_MAX(colour.x, colour.y), colour.z);
}

/// Scaled so that its strongest part is 1. Black gives white.
static inline bw_vec3 bw_hue(bw_vec3 colour)
{
    colour = bw_vec_max(colour, (bw_vec3){0});
    float strongest = bw_strongest(colour);
    return strongest > 1e-6f && strongest < FLT_MAX ? bw_scale(colour, 1 / strongest) : (bw_vec3){1, 1, 1};
}

/// Within what a lightmap can hold, with its hue kept.
static inline bw_vec3 bw_storable(bw_vec3 colour)
{
    colour = bw_vec_max(colour, (bw_vec3){0});
    return bw_strongest(colour) > 255 ? bw_scale(bw_hue(colour), 255) : colour;
}

static inline void bw_arrive(bw_irradiance *arrival, bw_vec3 colour, bw_vec3 direction)
{
    arrival->colour = bw_add(arrival->colour, colour);
    arrival->towards = bw_add_scaled(arrival->towards, direction, colour.x + colour.y + colour.z);
}

static inline uint32_t bw_lattice_count(const bw_lattice *lattice)
{
    return lattice->size[0] * lattice->size[1];
}

/// The axis that a direction is nearest to. Ties, as at 45 degrees, go the same way in spite of rounding.
static inline int bw_main_axis(bw_vec3 direction)
{
    float x = fabsf(direction.x), y = fabsf(direction.y) * 1.01f, z = fabsf(direction.z) * 1.02f;
    return z >= x && z >= y ? 2 : y >= x;
}

/// Which of the six ways along the axes it is nearest to.
static inline uint32_t bw_main_way(bw_vec3 direction)
{
    int axis = bw_main_axis(direction);
    return (uint32_t)axis * 2 + (bw_component(direction, axis) < 0);
}

/// Two directions of length 1 at right angles to `normal` and to each other.
static inline void bw_tangents(bw_vec3 normal, bw_vec3 tangents[2])
{
    tangents[0] = bw_normalize(bw_cross(bw_axis_vector((bw_main_axis(normal) + 1) % 3, 1), normal));
    tangents[1] = bw_cross(normal, tangents[0]);
}

// light_finishes.c

void bw_choose_finishes(bw_light_baker *lighting);
/// Needs the sheets.
void bw_find_occluders(bw_light_baker *lighting);

// light_sheets.c

/// Charts every face and cuts it into triangles.
bool bw_make_sheets(bw_light_baker *lighting, bw_error *error);

/// A small triangle of a sheet.
typedef struct {
    bw_vec3 corners[3], middle, normal;
    float area;
    float place[2]; ///< of its middle, among the sheet's texels
} bw_crumb;

/// The smallest size of crumb, from `least` up, at which the whole map makes no more than a few million.
float bw_crumb_size(const bw_light_baker *lighting, float least);
/// Visits crumbs that cover the sheet, and have no edge longer than `size`.
void bw_crumble(const bw_sheet *sheet, float size, void (*visit)(void *context, const bw_crumb *crumb), void *context);

// light_samples.c

/// The lattice of `step` that covers a sheet's texels, with `margin` more points all round.
bw_lattice bw_lattice_over(const bw_sheet *sheet, float step, uint32_t margin);
/// One for each point of the lattice, row by row. Free the result.
bw_sample *bw_place_samples(const bw_light_baker *lighting, const bw_sheet *sheet, const bw_lattice *lattice);

// light_lamps.c and light_panels.c

/// Finds the lamps, the suns, the sky's glow and the ambient light.
void bw_find_lamps(bw_light_baker *lighting);
/// Adds lamps for a face that glows. No part of it is made smaller than `least_size`.
void bw_add_glow(bw_light_baker *lighting, uint32_t face, float least_size);

// light_direct.c

enum { BW_TILE_SIDE = 8, BW_TILE = BW_TILE_SIDE * BW_TILE_SIDE };

/// Lists the lamps that may light something in the box. False if all of the box is in solid or outside the map.
bool bw_lamps_near(const bw_light_baker *lighting, bw_bounds box, bw_lamp_list *lamps);

/// Adds what the suns and the listed lamps give to at most BW_TILE samples. If they are close neighbours in rows,
/// `row_length` says so, and faint lamps then need fewer rays; else it is 0.
void bw_shine(const bw_light_baker *lighting, const bw_lamp_list *lamps, const bw_sample *samples, uint32_t count,
              uint32_t row_length, bw_irradiance *arrivals);

// light_gather.c

/// Evenly spread directions, in a set for each phase.
typedef struct {
    bw_vec3 *directions;
    uint32_t count; ///< in each set
} bw_fan;

/// Round +Z and denser towards it for surfaces, else all round. Free its `directions`.
bw_fan bw_fan_of(uint32_t count, bool for_surfaces);
/// Adds the light of the sky and of other surfaces.
void bw_gather(const bw_light_baker *lighting, const bw_fan *fan, const bw_sample *sample, bw_irradiance *arrival);
/// Replaces `bounce` by what the sheets now reflect.
void bw_reflect(bw_light_baker *lighting);
void bw_bounce_destroy(bw_bounce *bounce);

// light_texels.c

/// Makes a sheet's `samples`, `direct` and `lit`.
void bw_shine_on_sheet(const bw_light_baker *lighting, bw_sheet *sheet);
/// Makes its `lit` anew.
void bw_gather_on_sheet(const bw_light_baker *lighting, const bw_fan *fan, bw_sheet *sheet);
/// `lit` at a place among its texels.
bw_vec3 bw_sheet_light_at(const bw_sheet *sheet, float column, float row);

// light_store.c and light_volume.c

/// Writes the lightmaps, the faces' places in them, and the vertices' colours.
void bw_store_sheets(bw_light_baker *lighting);
void bw_store_colour(bw_vec3 colour, float least, uint8_t stored[3]);
/// The worldspawn's floor for light: the key `own_key` if it has that, else `_minlight`.
float bw_least_light(const bw_light_baker *lighting, const char *own_key);
void bw_make_light_grid(bw_light_baker *lighting);

// light.c

/// bw_parallel_for, with a progress bar.
void bw_light_each(const bw_light_baker *lighting, const char *label, uint32_t count,
                   void (*work)(void *context, uint32_t index), void *context);

void bw_lighting_free(bw_light_baker *lighting);
