// Convex polygon clipping (Sutherland-Hodgman; q3map2: ClipWindingEpsilon).
//
// Each vertex is classified as in front of the plane, behind it or on it. Walking the edges, a vertex goes to the
// output of its own side, or to both if it is on the plane. An edge whose ends are on opposite sides adds its
// intersection with the plane to both.
#include "base/polygon.h"

#include <assert.h>
#include <string.h>

static bw_plane_side side_of(double distance, double epsilon)
{
    return distance > epsilon ? BW_SIDE_FRONT : distance < -epsilon ? BW_SIDE_BACK : BW_SIDE_ON;
}

bw_plane_side bw_polygon_classify(const bw_dvec3 *points, uint32_t count, bw_dplane plane, double epsilon)
{
    unsigned side = BW_SIDE_ON;
    for (uint32_t i = 0; i < count; i++)
        side |= side_of(bw_dplane_distance(plane, points[i]), epsilon);
    return (bw_plane_side)side;
}

// Drops the corner that adds least to the area, which leaves the polygon convex.
static void drop_smallest_corner(bw_polygon *polygon)
{
    uint32_t least = 1;
    double least_area = INFINITY;
    for (uint32_t i = 1; i + 1 < polygon->count; i++) {
        double area = bw_dlength(bw_polygon_area_vector(&polygon->points[i - 1], 3));
        if (area < least_area)
            least = i, least_area = area;
    }
    polygon->count--;
    memmove(&polygon->points[least], &polygon->points[least + 1], (polygon->count - least) * sizeof *polygon->points);
}

static void add_point(bw_polygon *polygon, bw_dvec3 point)
{
    if (!polygon)
        return;
    if (polygon->count == BW_POLYGON_POINTS)
        drop_smallest_corner(polygon);
    polygon->points[polygon->count++] = point;
}

// Always interpolates from the front end, so that two polygons which share the edge get the same point.
static bw_dvec3 intersect_edge(bw_dplane plane, bw_dvec3 front, double above, bw_dvec3 back, double below)
{
    bw_dvec3 point = bw_dlerp(front, back, above / (above - below));
    // Axial planes, which are most, give exact coordinates. A slightly tilted normal in floats also has a 1 in it.
    if ((plane.normal.x != 0) + (plane.normal.y != 0) + (plane.normal.z != 0) != 1)
        return point;
    if (fabs(plane.normal.x) == 1)
        point.x = plane.distance * plane.normal.x;
    if (fabs(plane.normal.y) == 1)
        point.y = plane.distance * plane.normal.y;
    if (fabs(plane.normal.z) == 1)
        point.z = plane.distance * plane.normal.z;
    return point;
}

bw_plane_side bw_polygon_split(const bw_dvec3 *points, uint32_t count, bw_dplane plane, double epsilon,
                               bw_polygon *front, bw_polygon *back)
{
    assert(count <= BW_POLYGON_POINTS);
    if (front)
        front->count = 0;
    if (back)
        back->count = 0;
    bw_plane_side side = bw_polygon_classify(points, count, plane, epsilon);
    if (side != BW_SIDE_CROSS) {
        bw_polygon *whole = side == BW_SIDE_FRONT ? front : side == BW_SIDE_BACK ? back : NULL;
        for (uint32_t i = 0; whole && i < count; i++)
            add_point(whole, points[i]);
        return side;
    }
    double distance_here = bw_dplane_distance(plane, points[0]);
    for (uint32_t i = 0; i < count; i++) {
        bw_dvec3 point = points[i], next = points[i + 1 < count ? i + 1 : 0];
        double distance_next = bw_dplane_distance(plane, next);
        bw_plane_side point_side = side_of(distance_here, epsilon);
        if (point_side != BW_SIDE_BACK)
            add_point(front, point);
        if (point_side != BW_SIDE_FRONT)
            add_point(back, point);
        if ((point_side | side_of(distance_next, epsilon)) == BW_SIDE_CROSS) {
            bw_dvec3 cut = distance_here > 0 ? intersect_edge(plane, point, distance_here, next, distance_next)
                                             : intersect_edge(plane, next, distance_next, point, distance_here);
            add_point(front, cut);
            add_point(back, cut);
        }
        distance_here = distance_next;
    }
    return side;
}

bool bw_polygon_clip(bw_polygon *polygon, bw_dplane plane, double epsilon)
{
    bw_plane_side side = bw_polygon_classify(polygon->points, polygon->count, plane, epsilon);
    if (side == BW_SIDE_FRONT) {
        polygon->count = 0;
    } else if (side == BW_SIDE_CROSS) {
        bw_polygon back;
        bw_polygon_split(polygon->points, polygon->count, plane, epsilon, NULL, &back);
        polygon->count = back.count;
        memcpy(polygon->points, back.points, back.count * sizeof *back.points);
    }
    return polygon->count > 0;
}

void bw_polygon_of_plane(bw_polygon *polygon, bw_dplane plane, double half_side)
{
    bw_dvec3 helper = fabs(plane.normal.z) < 0.7 ? (bw_dvec3){0, 0, 1} : (bw_dvec3){1, 0, 0};
    bw_dvec3 across = bw_dscale(bw_dnormalize(bw_dcross(helper, plane.normal)), half_side);
    bw_dvec3 up = bw_dcross(plane.normal, across), centre = bw_dscale(plane.normal, plane.distance);
    polygon->count = 4;
    for (int i = 0; i < 4; i++)
        polygon->points[i] =
            bw_dadd_scaled(bw_dadd_scaled(centre, across, i == 1 || i == 2 ? 1 : -1), up, i < 2 ? -1 : 1);
}

bw_dvec3 bw_polygon_area_vector(const bw_dvec3 *points, uint32_t count)
{
    bw_dvec3 sum = {0};
    for (uint32_t i = 2; i < count; i++)
        sum = bw_dadd(sum, bw_dcross(bw_dsub(points[i - 1], points[0]), bw_dsub(points[i], points[0])));
    return bw_dscale(sum, 0.5);
}

#define MIN_TRIANGLE_AREA 1e-6

bool bw_triangle_plane(const bw_triangle *triangle, bw_dplane *plane)
{
    bw_dvec3 corner = bw_to_dvec3(triangle->corners[0]);
    bw_dvec3 normal = bw_dcross(bw_dsub(bw_to_dvec3(triangle->corners[1]), corner),
                                bw_dsub(bw_to_dvec3(triangle->corners[2]), corner));
    plane->normal = bw_dnormalize(normal);
    plane->distance = bw_ddot(plane->normal, corner);
    return bw_dlength(normal) > 2 * MIN_TRIANGLE_AREA;
}

bw_dvec3 bw_barycentric(const bw_triangle *triangle, bw_dvec3 point)
{
    bw_dvec3 corner = bw_to_dvec3(triangle->corners[0]), offset = bw_dsub(point, corner);
    bw_dvec3 first = bw_dsub(bw_to_dvec3(triangle->corners[1]), corner),
             second = bw_dsub(bw_to_dvec3(triangle->corners[2]), corner);
    bw_dvec3 normal = bw_dcross(first, second);
    double scale = 1 / bw_ddot(normal, normal);
    double y = scale * bw_ddot(bw_dcross(offset, second), normal),
           z = scale * bw_ddot(bw_dcross(first, offset), normal);
    return (bw_dvec3){1 - y - z, y, z};
}
