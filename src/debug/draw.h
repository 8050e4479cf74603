/// Lines, triangles and captions to lay over a level.
#pragma once

#include "base/dvec.h"
#include "base/memory.h"

/// 0xRRGGBBAA.
typedef uint32_t bw_rgba;

static inline bw_rgba bw_rgba_faded(bw_rgba colour, float share)
{
    return (colour & ~0xffU) | (uint32_t)((float)(colour & 0xff) * bw_clamp(share, 0, 1));
}

typedef struct {
    bw_vec3 position;
    uint8_t colour[4];
} bw_debug_vertex;

typedef enum {
    BW_DEBUG_TRIANGLES,  ///< triangles, seen from both sides
    BW_DEBUG_LINES,      ///< hidden by walls
    BW_DEBUG_XRAY_LINES, ///< seen through them
    BW_DEBUG_LAYERS,
} bw_debug_layer;

typedef struct {
    float x, y; ///< from 0 to 1 over the picture
    float distance;
    bw_rgba colour;
    const char *text;
} bw_caption;

typedef struct {
    bw_rgba colour;
    const char *meaning;
} bw_legend_row;

typedef BW_ARRAY(bw_debug_vertex) bw_debug_vertices;

/// Empty when zeroed. Its texts belong to others.
typedef struct {
    bw_debug_vertices layers[BW_DEBUG_LAYERS];
    BW_ARRAY(bw_caption) captions; ///< nearest first
    BW_ARRAY(bw_legend_row) legend;
} bw_debug_draw;

void bw_debug_draw_clear(bw_debug_draw *debug);
void bw_debug_draw_free(bw_debug_draw *debug);

/// Adds all that `other` holds.
void bw_debug_draw_append(bw_debug_draw *debug, const bw_debug_draw *other);

void bw_debug_line(bw_debug_draw *debug, bw_debug_layer layer, bw_vec3 from, bw_vec3 to, bw_rgba colour);
void bw_debug_arrow(bw_debug_draw *debug, bw_debug_layer layer, bw_vec3 from, bw_vec3 to, bw_rgba colour);
void bw_debug_box(bw_debug_draw *debug, bw_debug_layer layer, bw_bounds box, bw_rgba colour);

/// A convex polygon's edges, or with BW_DEBUG_TRIANGLES its inside.
void bw_debug_polygon(bw_debug_draw *debug, bw_debug_layer layer, const bw_dvec3 *points, uint32_t count,
                      bw_rgba colour);
