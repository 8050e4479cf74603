#include "places/polyhedron.h"

#include <string.h>

static void add_face(bw_polyhedron *hull, bw_dplane plane, const bw_polygon *polygon)
{
    if (polygon->count < 3)
        return;
    BW_PUSH(hull->faces, (bw_polyhedron_face){plane, hull->points.count, polygon->count});
    BW_RESERVE(hull->points, polygon->count);
    memcpy(hull->points.items + hull->points.count, polygon->points, polygon->count * sizeof(bw_dvec3));
    hull->points.count += polygon->count;
}

bw_polyhedron bw_polyhedron_of_box(bw_bounds box)
{
    bw_polyhedron hull = {0};
    bw_polygon polygon = {.count = 4};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, high = face % 2, first = 1 << (axis + 2 - high) % 3, second = 1 << (axis + 1 + high) % 3;
        const int corners[] = {0, first, first | second, second};
        for (int i = 0; i < 4; i++)
            polygon.points[i] = bw_to_dvec3(bw_bounds_corner(box, corners[i] | high << axis));
        bw_dvec3 normal = bw_to_dvec3(bw_axis_vector(axis, high ? 1 : -1));
        add_face(&hull, (bw_dplane){normal, bw_ddot(normal, polygon.points[0])}, &polygon);
    }
    return hull;
}

bw_polyhedron bw_polyhedron_copy(const bw_polyhedron *hull)
{
    uint32_t faces = hull->faces.count, points = hull->points.count;
    return (bw_polyhedron){{bw_duplicate(hull->faces.items, faces, sizeof(bw_polyhedron_face)), faces, faces},
                           {bw_duplicate(hull->points.items, points, sizeof(bw_dvec3)), points, points}};
}

void bw_polyhedron_free(bw_polyhedron *hull)
{
    free(hull->faces.items);
    free(hull->points.items);
    *hull = (bw_polyhedron){0};
}

bw_plane_side bw_polyhedron_classify(const bw_polyhedron *hull, bw_dplane plane, double epsilon)
{
    return bw_polygon_classify(hull->points.items, hull->points.count, plane, epsilon);
}

// Caps both halves. The cap is the plane's base winding clipped by the old faces, which needs no matching of edges.
static void add_caps(const bw_polyhedron *hull, bw_dplane plane, double epsilon, bw_polyhedron *front,
                     bw_polyhedron *back)
{
    double reach = 0;
    for (uint32_t i = 0; i < hull->points.count; i++)
        reach = BW_MAX(reach, bw_ddot(hull->points.items[i], hull->points.items[i]));
    bw_polygon cap;
    bw_polygon_of_plane(&cap, plane, 2 * sqrt(reach) + 1);
    for (uint32_t i = 0; i < hull->faces.count; i++)
        bw_polygon_clip(&cap, hull->faces.items[i].plane, epsilon);
    add_face(back, plane, &cap);
    for (uint32_t i = 0; i < cap.count / 2; i++) {
        bw_dvec3 swapped = cap.points[i];
        cap.points[i] = cap.points[cap.count - 1 - i];
        cap.points[cap.count - 1 - i] = swapped;
    }
    add_face(front, bw_dplane_flipped(plane), &cap);
}

void bw_polyhedron_split(const bw_polyhedron *hull, bw_dplane plane, double epsilon, bw_polyhedron *front,
                         bw_polyhedron *back)
{
    *front = *back = (bw_polyhedron){0};
    BW_RESERVE(front->points, hull->points.count);
    BW_RESERVE(back->points, hull->points.count);
    for (uint32_t i = 0; i < hull->faces.count; i++) {
        const bw_polyhedron_face *face = &hull->faces.items[i];
        bw_polygon ahead, behind;
        bw_polygon_split(hull->points.items + face->first_point, face->point_count, plane, epsilon, &ahead, &behind);
        add_face(front, face->plane, &ahead);
        add_face(back, face->plane, &behind);
    }
    add_caps(hull, plane, epsilon, front, back);
}

bw_dvec3 bw_polyhedron_centre(const bw_polyhedron *hull)
{
    bw_dvec3 sum = {0};
    for (uint32_t i = 0; i < hull->points.count; i++)
        sum = bw_dadd(sum, hull->points.items[i]);
    return bw_dscale(sum, 1.0 / BW_MAX(hull->points.count, 1));
}

// The sum of the pyramids from the centre to each face.
double bw_polyhedron_volume(const bw_polyhedron *hull)
{
    bw_dvec3 centre = bw_polyhedron_centre(hull);
    double volume = 0;
    for (uint32_t i = 0; i < hull->faces.count; i++) {
        const bw_polyhedron_face *face = &hull->faces.items[i];
        const bw_dvec3 *points = hull->points.items + face->first_point;
        volume += bw_ddot(bw_polygon_area_vector(points, face->point_count), bw_dsub(points[0], centre)) / 3;
    }
    return volume;
}

bw_bounds bw_polyhedron_bounds(const bw_polyhedron *hull)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < hull->points.count; i++)
        bounds = bw_bounds_add_point(bounds, bw_to_vec3(hull->points.items[i]));
    return bounds;
}
