/// Where a triangle or a box lies in the picture, and how near it is there. For coverage.c.
#pragma once

#include "base/simd.h"
#include "visibility/camera.h"

/// Which of a triangle's sides are drawn. From the front its corners run clockwise.
enum { BW_FRONT_FACING = 1, BW_BACK_FACING = 2 };

/// A projection onto pixels, whose middles are at whole numbers.
typedef struct {
    /// They give x, y, 1 and nearness, each times w. Nearness is 1 less the depth: 2 at the near plane, 0 at the far.
    bw_float4 axes[3], offset;
    bw_float4 size;
    bool mirrored;
} bw_viewport;

bw_viewport bw_viewport_of(const bw_projection *projection, bool mirrored, uint32_t width, uint32_t height);

/// Every pixel that something may touch, with one to spare all round. The ends are left out.
typedef struct {
    int32_t left, bottom, right, top;
    float nearest, farthest;
} bw_reach;

/// Returns false if it reaches no pixel.
bool bw_box_reach(const bw_viewport *viewport, const bw_bounds *box, bw_reach *reach);

/// Rounded, step * y + start is the first pixel to the right of an edge.
typedef struct {
    float step, start;
} bw_border;

/// The last is kept for the near plane. Those that are not needed limit nothing.
enum { BW_BORDERS = 4 };

typedef struct {
    bw_reach reach;
    bw_border borders[2][BW_BORDERS]; ///< on the left, then on the right
    uint32_t edge_count;              ///< the most borders that its edges give to one side
    float across, up, at_origin;      ///< its nearness is across * x + up * y + at_origin, or not a number on a sliver
    bool cut;                         ///< the near plane may cut it
    bool solid;                       ///< it is seen from the front, and a driver draws all that is within its borders
} bw_screen_triangle;

/// Returns false if it reaches no pixel, or is seen from a side that is not drawn.
bool bw_triangle_outline(const bw_viewport *viewport, const bw_vec3 corners[3], unsigned sides,
                         bw_screen_triangle *outline);
