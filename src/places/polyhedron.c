#include "places/polyhedron.h"

#include <string.h>

static void add_side(bw_hull *hull, bw_dplane plane, const bw_polygon *polygon)
{
    if (polygon->count < 3)
        return;
    BW_PUSH(hull->sides, (bw_hull_side){plane, hull->points.count, polygon->count});
    BW_RESERVE(hull->points, polygon->count);
    memcpy(hull->points.items + hull->points.count, polygon->points, polygon->count * sizeof(bw_dvec3));
    hull->points.count += polygon->count;
}

bw_hull bw_hull_of_box(bw_bounds box)
{
    bw_hull hull = {0};
    bw_polygon polygon = {.count = 4};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, high = side % 2, first = 1 << (axis + 2 - high) % 3, second = 1 << (axis + 1 + high) % 3;
        const int corners[] = {0, first, first | second, second};
        for (int i = 0; i < 4; i++)
            polygon.points[i] = bw_widen(bw_bounds_corner(box, corners[i] | high << axis));
        bw_dvec3 normal = bw_widen(bw_along(axis, high ? 1 : -1));
        add_side(&hull, (bw_dplane){normal, bw_ddot(normal, polygon.points[0])}, &polygon);
    }
    return hull;
}

bw_hull bw_hull_copy(const bw_hull *hull)
{
    uint32_t sides = hull->sides.count, points = hull->points.count;
    return (bw_hull){{bw_duplicate(hull->sides.items, sides, sizeof(bw_hull_side)), sides, sides},
                     {bw_duplicate(hull->points.items, points, sizeof(bw_dvec3)), points, points}};
}

void bw_hull_free(bw_hull *hull)
{
    free(hull->sides.items);
    free(hull->points.items);
    *hull = (bw_hull){0};
}

bw_facing bw_hull_facing(const bw_hull *hull, bw_dplane plane, double epsilon)
{
    return bw_polygon_facing(hull->points.items, hull->points.count, plane, epsilon);
}

// The new side is cut from a large square by the old sides, which needs no matching of edges.
static void add_lids(const bw_hull *hull, bw_dplane plane, double epsilon, bw_hull *front, bw_hull *back)
{
    double reach = 0;
    for (uint32_t i = 0; i < hull->points.count; i++)
        reach = BW_MAX(reach, bw_ddot(hull->points.items[i], hull->points.items[i]));
    bw_polygon lid;
    bw_polygon_of_plane(&lid, plane, 2 * sqrt(reach) + 1);
    for (uint32_t i = 0; i < hull->sides.count; i++)
        bw_polygon_clip(&lid, hull->sides.items[i].plane, epsilon);
    add_side(back, plane, &lid);
    for (uint32_t i = 0; i < lid.count / 2; i++) {
        bw_dvec3 swapped = lid.points[i];
        lid.points[i] = lid.points[lid.count - 1 - i];
        lid.points[lid.count - 1 - i] = swapped;
    }
    add_side(front, bw_dplane_flipped(plane), &lid);
}

void bw_hull_split(const bw_hull *hull, bw_dplane plane, double epsilon, bw_hull *front, bw_hull *back)
{
    *front = *back = (bw_hull){0};
    BW_RESERVE(front->points, hull->points.count);
    BW_RESERVE(back->points, hull->points.count);
    for (uint32_t i = 0; i < hull->sides.count; i++) {
        const bw_hull_side *side = &hull->sides.items[i];
        bw_polygon ahead, behind;
        bw_polygon_split(hull->points.items + side->first_point, side->point_count, plane, epsilon, &ahead, &behind);
        add_side(front, side->plane, &ahead);
        add_side(back, side->plane, &behind);
    }
    add_lids(hull, plane, epsilon, front, back);
}

bw_dvec3 bw_hull_middle(const bw_hull *hull)
{
    bw_dvec3 sum = {0};
    for (uint32_t i = 0; i < hull->points.count; i++)
        sum = bw_dadd(sum, hull->points.items[i]);
    return bw_dscale(sum, 1.0 / BW_MAX(hull->points.count, 1));
}

double bw_hull_volume(const bw_hull *hull)
{
    bw_dvec3 middle = bw_hull_middle(hull);
    double volume = 0;
    for (uint32_t i = 0; i < hull->sides.count; i++) {
        const bw_hull_side *side = &hull->sides.items[i];
        const bw_dvec3 *points = hull->points.items + side->first_point;
        volume += bw_ddot(bw_polygon_area_vector(points, side->point_count), bw_dsub(points[0], middle)) / 3;
    }
    return volume;
}

bw_bounds bw_hull_bounds(const bw_hull *hull)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < hull->points.count; i++)
        bounds = bw_bounds_with(bounds, bw_narrow(hull->points.items[i]));
    return bounds;
}
