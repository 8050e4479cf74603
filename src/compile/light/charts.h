/// Lightmap charts: the luxels that cover each face, the places at which they are sampled, and how they are stored.
#pragma once

#include "bsp/patch.h"
#include "compile/light/baker.h"

/// A regular grid of points in a face's chart, whose unit is one luxel. Point (0, 0) is at `first` times `step`.
typedef struct {
    int32_t first[2];
    uint32_t size[2];
    float step;
} bw_lattice;

/// A face's lightmap chart: its triangles in the world, its luxels, and their light.
struct bw_chart {
    uint32_t model;
    bw_vec3 offset;      ///< of that model
    bw_vertex *vertices; ///< `lightmap` holds chart coordinates
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    bw_patch_size grid; ///< zero unless it is a patch
    bw_bounds bounds;

    bool unwrapped;         ///< else it is lit at its vertices, and has one row with a luxel for each
    bool has_lightmap;      ///< its luxels become a lightmap
    bw_lattice luxels;      ///< of size 0 if it takes no light
    bw_vec3 luxel_steps[2]; ///< on a polygon, from one luxel to the next in the world

    bw_sample *samples;    ///< these three have one for each luxel
    bw_vec3 *direct, *lit; ///< `lit` adds the indirect light
};

static inline uint32_t bw_lattice_count(const bw_lattice *lattice)
{
    return lattice->size[0] * lattice->size[1];
}

// charts.c

/// Makes every face's chart and triangles.
bool bw_make_charts(bw_light_baker *baker, bw_error *error);

/// A small triangle of a chart, which emits or reflects light as one.
typedef struct {
    bw_vec3 corners[3], centre, normal;
    float area;
    float uv[2]; ///< of its centre, in luxels from the chart's corner
} bw_radiosity_patch;

/// The smallest size of patch, from `minimum` up, at which the whole map makes no more than a few million.
float bw_radiosity_patch_size(const bw_light_baker *baker, float minimum);
/// Visits patches that cover the chart, and have no edge longer than `size`.
void bw_subdivide_chart(const bw_chart *chart, float size,
                        void (*visit)(void *context, const bw_radiosity_patch *patch), void *context);

// samples.c

/// The lattice of `step` that covers a chart's luxels, with `margin` more points all round.
bw_lattice bw_lattice_over(const bw_chart *chart, float step, uint32_t margin);
/// One for each point of the lattice, row by row. Free the result.
bw_sample *bw_map_samples(const bw_light_baker *baker, const bw_chart *chart, const bw_lattice *lattice);

// luxels.c

/// `lit` between luxels, by bilinear interpolation.
bw_vec3 bw_chart_light_at(const bw_chart *chart, float column, float row);

// pack.c

/// Writes the lightmaps, the faces' places in them, and the vertices' colours.
void bw_store_lightmaps(bw_light_baker *baker);
void bw_store_colour(bw_vec3 colour, bw_vec3 minimum, uint8_t stored[3]);
/// The worldspawn's `_color`, which is not normalized. White if it is absent or black.
bw_vec3 bw_world_colour(const bw_light_baker *baker);
/// The minimum light, in that colour: the key `own_key` if it has that, else `_minlight`.
bw_vec3 bw_min_light(const bw_light_baker *baker, const char *own_key);
