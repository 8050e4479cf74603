/// Lines, panes and captions to lay over a level.
#pragma once

#include "base/dvec.h"
#include "base/memory.h"

/// 0xRRGGBBAA.
typedef uint32_t bw_ink;

static inline bw_ink bw_ink_faded(bw_ink ink, float share)
{
    return (ink & ~0xffU) | (uint32_t)((float)(ink & 0xff) * bw_clamp(share, 0, 1));
}

typedef struct {
    bw_vec3 position;
    uint8_t colour[4];
} bw_sketch_vertex;

typedef enum {
    BW_SKETCH_PANES,      ///< triangles, seen from both sides
    BW_SKETCH_LINES,      ///< hidden by walls
    BW_SKETCH_XRAY_LINES, ///< seen through them
    BW_SKETCH_LAYERS,
} bw_sketch_layer;

typedef struct {
    float across, down; ///< from 0 to 1 over the picture
    float distance;
    bw_ink ink;
    const char *text;
} bw_caption;

typedef struct {
    bw_ink ink;
    const char *meaning;
} bw_legend_row;

typedef BW_ARRAY(bw_sketch_vertex) bw_sketch_vertices;

/// Empty when zeroed. Its texts belong to others.
typedef struct {
    bw_sketch_vertices layers[BW_SKETCH_LAYERS];
    BW_ARRAY(bw_caption) captions; ///< nearest first
    BW_ARRAY(bw_legend_row) legend;
} bw_sketch;

void bw_sketch_clear(bw_sketch *sketch);
void bw_sketch_free(bw_sketch *sketch);

/// Adds the lines and panes of `other`.
void bw_sketch_add(bw_sketch *sketch, const bw_sketch *other);

void bw_sketch_line(bw_sketch *sketch, bw_sketch_layer layer, bw_vec3 from, bw_vec3 to, bw_ink ink);
void bw_sketch_arrow(bw_sketch *sketch, bw_sketch_layer layer, bw_vec3 from, bw_vec3 to, bw_ink ink);
void bw_sketch_box(bw_sketch *sketch, bw_sketch_layer layer, bw_bounds box, bw_ink ink);

/// A convex polygon's edges, or with BW_SKETCH_PANES its inside.
void bw_sketch_polygon(bw_sketch *sketch, bw_sketch_layer layer, const bw_dvec3 *points, uint32_t count, bw_ink ink);
