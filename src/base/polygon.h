/// Convex polygons (q3map2's windings), and the project's one clipper. Points run anticlockwise as seen from the
/// front. Planes have unit normals.
#pragma once

#include "base/dvec.h"

#include <stdint.h>

enum { BW_POLYGON_POINTS = 128 };

/// Working space. It is large, so keep finished polygons elsewhere, as a pointer and a count.
typedef struct {
    uint32_t count;
    bw_dvec3 points[BW_POLYGON_POINTS];
} bw_polygon;

typedef enum { BW_SIDE_ON = 0, BW_SIDE_FRONT = 1, BW_SIDE_BACK = 2, BW_SIDE_CROSS = 3 } bw_plane_side;

/// Points within `epsilon` of the plane count as on it.
bw_plane_side bw_polygon_classify(const bw_dvec3 *points, uint32_t count, bw_dplane plane, double epsilon);

/// Cuts a polygon of at most BW_POLYGON_POINTS in two. A side that gets nothing has a count of 0, as both have for
/// BW_SIDE_ON. Either output may be NULL, and neither may hold `points`. An edge is cut at the same point whichever way
/// it runs, so neighbours stay joined.
bw_plane_side bw_polygon_split(const bw_dvec3 *points, uint32_t count, bw_dplane plane, double epsilon,
                               bw_polygon *front, bw_polygon *back);

/// Keeps what is behind the plane or lies in it. Returns whether anything is left.
bool bw_polygon_clip(bw_polygon *polygon, bw_dplane plane, double epsilon);

/// The base winding: a square in the plane, which reaches `half_side` from the plane's nearest point to the origin.
void bw_polygon_of_plane(bw_polygon *polygon, bw_dplane plane, double half_side);

/// Points to the front, and is as long as the area.
bw_dvec3 bw_polygon_area_vector(const bw_dvec3 *points, uint32_t count);

/// False if it has no area.
bool bw_triangle_plane(const bw_triangle *triangle, bw_dplane *plane);

/// The barycentric coordinates of a point in the triangle's plane: the weights for interpolating its vertices'
/// attributes.
bw_dvec3 bw_barycentric(const bw_triangle *triangle, bw_dvec3 point);
