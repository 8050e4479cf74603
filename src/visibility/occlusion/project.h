/// Where a triangle or a box lies in the picture, and how near it is there. For buffer.c.
#pragma once

#include "base/simd.h"
#include "visibility/camera.h"

/// Which of a triangle's sides are drawn. From the front its corners run clockwise.
enum { BW_FRONT_FACING = 1, BW_BACK_FACING = 2 };

/// A projection onto pixels, whose middles are at whole numbers.
typedef struct {
    /// They give x, y, 1 and depth, each times w. Depth is 1 less OpenGL's: 2 at the near plane, 0 at the far.
    bw_float4 axes[3], offset;
    bw_float4 size;
    bool mirrored;
} bw_viewport;

bw_viewport bw_viewport_of(const bw_projection *projection, bool mirrored, uint32_t width, uint32_t height);

/// Every pixel that something may touch, with one to spare all round. The ends are left out.
typedef struct {
    int32_t left, bottom, right, top;
    float nearest, farthest;
} bw_screen_bounds;

/// Returns false if it reaches no pixel.
bool bw_project_box(const bw_viewport *viewport, const bw_bounds *box, bw_screen_bounds *bounds);

/// Rounded, step * y + start is the first pixel to the right of an edge.
typedef struct {
    float step, start;
} bw_screen_edge;

/// The last is kept for the near plane. Those that are not needed limit nothing.
enum { BW_SCREEN_EDGES = 4 };

typedef struct {
    bw_screen_bounds bounds;
    bw_screen_edge edges[2][BW_SCREEN_EDGES];  ///< on the left, then on the right
    uint32_t edge_count;                       ///< the most edges on one side, not counting the near plane's
    float depth_dx, depth_dy, depth_at_origin; ///< its depth is linear in x and y; NaN on a sliver
    bool cut;                                  ///< the near plane may cut it
    bool solid; ///< it is seen from the front, and a driver draws all that is within its edges
} bw_screen_triangle;

/// Returns false if it reaches no pixel, or is seen from a side that is not drawn.
bool bw_project_triangle(const bw_viewport *viewport, const bw_vec3 corners[3], unsigned sides,
                         bw_screen_triangle *triangle);
