/// Where things are in the node tree.
#pragma once

#include "bsp/bsp.h"

uint32_t bw_leaf_at(const bw_bsp *bsp, bw_vec3 point);

/// Visits each leaf that the box touches, front child first.
void bw_leaves_in_box(const bw_bsp *bsp, bw_bounds box, void (*visit)(void *context, uint32_t leaf), void *context);

/// Writes the areas that the box touches, in rising order, up to `room` of them. Returns how many there are.
uint32_t bw_areas_in_box(const bw_bsp *bsp, bw_bounds box, int32_t *areas, uint32_t room);

/// Cuts a line into spans that each lie in one area, in one walk of the tree. Writes up to `room` of them, in
/// order, and returns how many there are.
uint32_t bw_spans_along(const bw_bsp *bsp, bw_vec3 from, bw_vec3 to, bw_span *spans, uint32_t room);

/// The box that a brush's first six sides give, which compilers make axial. It must have as many.
bw_bounds bw_brush_box(const bw_bsp *bsp, const bw_brush *brush);

/// A node's or a leaf's box.
static inline bw_bounds bw_stored_bounds(const int32_t min[3], const int32_t max[3])
{
    return (bw_bounds){{(float)min[0], (float)min[1], (float)min[2]}, {(float)max[0], (float)max[1], (float)max[2]}};
}

/// Whether `to` is potentially visible from `from`. From cluster -1, or with no visibility, everything is.
static inline bool bw_cluster_visible(const bw_bsp *bsp, int32_t from, int32_t to)
{
    if (from < 0 || !bsp->visibility)
        return true;
    // Bit `to` of row `from`.
    return to >= 0 && bsp->visibility[(size_t)from * bsp->visibility_row_bytes + (size_t)to / 8] >> (to % 8) & 1;
}
