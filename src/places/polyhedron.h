/// Convex polyhedra, in doubles.
#pragma once

#include "base/memory.h"
#include "base/polygon.h"

/// The plane faces out, and the points run anticlockwise as seen from there.
typedef struct {
    bw_dplane plane;
    uint32_t first_point, point_count;
} bw_hull_side;

/// Empty when zeroed.
typedef struct {
    BW_ARRAY(bw_hull_side) sides;
    BW_ARRAY(bw_dvec3) points; ///< a corner is listed by each of its sides
} bw_hull;

bw_hull bw_hull_of_box(bw_bounds box);
bw_hull bw_hull_copy(const bw_hull *hull);
void bw_hull_free(bw_hull *hull);

/// Corners within `epsilon` of the plane count as on it.
bw_facing bw_hull_facing(const bw_hull *hull, bw_dplane plane, double epsilon);
/// Makes two new hulls from one that lies across the plane.
void bw_hull_split(const bw_hull *hull, bw_dplane plane, double epsilon, bw_hull *front, bw_hull *back);

/// The mean of its points, which is inside it.
bw_dvec3 bw_hull_middle(const bw_hull *hull);
double bw_hull_volume(const bw_hull *hull);
bw_bounds bw_hull_bounds(const bw_hull *hull);
