// The closest point on a convex, by Seidel's incremental method.
//
// It takes the sides one at a time. When a side cuts off the closest point so far, the new closest point lies in that
// side's plane, which leaves the same problem in one dimension less.
#include "collision/nearest.h"

#define ROUNDING 1e-7
#define PARALLEL 1e-14
#define ENCLOSED 0.01

typedef struct {
    const bw_collision *world;
    const bw_convex *convex;
} hull;

static bw_dplane side_of(hull of, uint32_t side)
{
    bw_plane plane = bw_convex_plane(of.world, of.convex, side);
    return (bw_dplane){bw_to_dvec3(plane.normal), plane.distance};
}

/// Moves along `direction` into the plane, unless the two are parallel.
static bw_dvec3 move_into(bw_dplane plane, bw_dvec3 point, bw_dvec3 direction)
{
    double rate = bw_ddot(plane.normal, direction);
    return fabs(rate) > PARALLEL ? bw_dadd_scaled(point, direction, -bw_dplane_distance(plane, point) / rate) : point;
}

/// `point` is the nearest on the whole line. Only the first `side_count` sides bound it.
static bw_dvec3 nearest_on_line(hull of, uint32_t side_count, bw_dvec3 point, bw_dvec3 along)
{
    for (uint32_t i = 0; i < side_count; i++)
        if (bw_dplane_distance(side_of(of, i), point) > ROUNDING)
            point = move_into(side_of(of, i), point, along);
    return point;
}

static bw_dvec3 nearest_in_plane(hull of, uint32_t side_count, bw_dvec3 point, bw_dplane plane)
{
    bw_dvec3 foot = move_into(plane, point, plane.normal), nearest = foot;
    for (uint32_t i = 0; i < side_count; i++) {
        bw_dplane side = side_of(of, i);
        if (bw_dplane_distance(side, nearest) <= ROUNDING)
            continue;
        bw_dvec3 along = bw_dcross(plane.normal, side.normal);
        nearest = nearest_on_line(of, i, move_into(side, foot, bw_dcross(along, plane.normal)), along);
    }
    return nearest;
}

bool bw_closest_point_on_convex(const bw_collision *world, const bw_convex *convex, bw_dvec3 point, bw_dvec3 *nearest)
{
    hull of = {world, convex};
    uint32_t side_count = convex->edge_count ? convex->edge_count + 1U : convex->side_count;
    *nearest = point;
    if (convex->edge_count)
        *nearest = nearest_in_plane(of, side_count, point, side_of(of, 0));
    else
        for (uint32_t i = 0; i < side_count; i++)
            if (bw_dplane_distance(side_of(of, i), *nearest) > ROUNDING)
                *nearest = nearest_in_plane(of, i, point, side_of(of, i));
    for (uint32_t i = 0; i < side_count; i++)
        if (!(bw_dplane_distance(side_of(of, i), *nearest) < ENCLOSED))
            return false;
    return true;
}
