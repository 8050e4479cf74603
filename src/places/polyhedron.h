/// Convex polyhedra, in doubles.
#pragma once

#include "base/memory.h"
#include "base/polygon.h"

/// The plane faces out, and the points run anticlockwise as seen from there.
typedef struct {
    bw_dplane plane;
    uint32_t first_point, point_count;
} bw_polyhedron_face;

/// Empty when zeroed.
typedef struct {
    BW_ARRAY(bw_polyhedron_face) faces;
    BW_ARRAY(bw_dvec3) points; ///< a vertex is listed once for each of its faces
} bw_polyhedron;

bw_polyhedron bw_polyhedron_of_box(bw_bounds box);
bw_polyhedron bw_polyhedron_copy(const bw_polyhedron *hull);
void bw_polyhedron_free(bw_polyhedron *hull);

/// Vertices within `epsilon` of the plane count as on it.
bw_plane_side bw_polyhedron_classify(const bw_polyhedron *hull, bw_dplane plane, double epsilon);
/// Makes two new hulls from one that lies across the plane.
void bw_polyhedron_split(const bw_polyhedron *hull, bw_dplane plane, double epsilon, bw_polyhedron *front,
                         bw_polyhedron *back);

/// The mean of its points, which is inside it.
bw_dvec3 bw_polyhedron_centre(const bw_polyhedron *hull);
double bw_polyhedron_volume(const bw_polyhedron *hull);
bw_bounds bw_polyhedron_bounds(const bw_polyhedron *hull);
