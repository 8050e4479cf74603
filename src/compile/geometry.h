/// Windings (convex polygons, as q3map2 calls them) and the table of planes.
#pragma once

#include "base/arena.h"
#include "base/polygon.h"

/// Geometry within this distance of a plane counts as on it.
#define BW_ON_EPSILON 0.05

/// Points that are stored elsewhere: a convex polygon, or a brush's corners.
typedef struct {
    const bw_dvec3 *points;
    uint32_t count;
} bw_winding;

typedef BW_ARRAY(bw_dvec3) bw_points;

static inline bw_winding bw_winding_of(const bw_polygon *polygon)
{
    return (bw_winding){polygon->points, polygon->count};
}

bw_winding bw_winding_copy(bw_arena *arena, bw_winding winding);
void bw_winding_load(bw_polygon *polygon, bw_winding winding);
double bw_winding_area(bw_winding winding);
/// The mean of its points.
bw_dvec3 bw_winding_centre(bw_winding winding);
bw_bounds bw_winding_bounds(bw_winding winding);
void bw_points_add(bw_points *points, bw_winding winding);

/// The plane that faces along an axis.
static inline bw_dplane bw_axial_plane(int axis, double distance)
{
    return (bw_dplane){bw_to_dvec3(bw_axis_vector(axis, 1)), distance};
}

/// One of a box's outward planes, in the order -X, +X, -Y, +Y, -Z, +Z.
bw_dplane bw_box_plane(bw_bounds box, int side);

/// Two unit vectors in a plane, with across x up = normal. `across` is horizontal.
void bw_plane_axes(bw_dvec3 normal, bw_dvec3 *across, bw_dvec3 *up);

/// The smallest convex polygon around points that lie in a plane. False if it has too many corners.
bool bw_convex_hull(bw_polygon *hull, bw_winding points, bw_dvec3 normal);

/// A hash table that holds each plane once (q3map2: FindFloatPlane). Plane i ^ 1 is plane i flipped, and the even one
/// has a positive major axis. Empty when zeroed.
typedef struct {
    BW_ARRAY(bw_dplane) list;
    uint32_t *slots, slot_count;
} bw_planes;

/// The index of this plane, or of one that differs only by rounding.
uint32_t bw_planes_add(bw_planes *planes, bw_dplane plane);
void bw_planes_free(bw_planes *planes);
