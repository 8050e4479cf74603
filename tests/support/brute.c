#include "support/brute.h"

#include "base/polygon.h"

#define HUGE_SIDE 1e6

bw_dplane brute_side(const brute_world *world, const brute_brush *brush, uint32_t side)
{
    bw_plane plane = world->bsp->planes[world->bsp->sides[brush->source->first_side + side].plane];
    return (bw_dplane){bw_to_dvec3(plane.normal), plane.distance};
}

static void add_side_face(brute_world *world, brute_brush *brush, uint32_t side)
{
    bw_polygon face;
    bw_dplane plane = brute_side(world, brush, side);
    double length = bw_dlength(plane.normal);
    bw_polygon_of_plane(&face, (bw_dplane){bw_dnormalize(plane.normal), plane.distance / length}, HUGE_SIDE);
    for (uint32_t other = 0; other < brush->source->side_count; other++)
        if (other != side && !bw_polygon_clip(&face, brute_side(world, brush, other), 1e-6))
            return;
    BW_PUSH(world->faces, (brute_face){world->points.count, face.count});
    brush->face_count++;
    for (uint32_t i = 0; i < face.count; i++) {
        BW_PUSH(world->points, face.points[i]);
        brush->bounds = bw_bounds_add_point(brush->bounds, bw_to_vec3(face.points[i]));
    }
}

brute_world brute_create(const bw_bsp *bsp)
{
    brute_world world = {.bsp = bsp};
    for (uint32_t i = 0; i < bsp->models[0].brush_count; i++) {
        brute_brush brush = {&bsp->brushes[bsp->models[0].first_brush + i], bw_bounds_empty(), world.faces.count, 0};
        if (!(bsp->shaders[brush.source->shader].contents & BW_MASK_PLAYER))
            continue;
        for (uint32_t side = 0; side < brush.source->side_count; side++)
            add_side_face(&world, &brush, side);
        if (brush.face_count)
            BW_PUSH(world.brushes, brush);
    }
    return world;
}

void brute_free(brute_world *world)
{
    free(world->brushes.items);
    free(world->faces.items);
    free(world->points.items);
}

static double distance_to_polygon(const bw_dvec3 *points, uint32_t count, bw_dvec3 point)
{
    bw_dvec3 normal = bw_dnormalize(bw_polygon_area_vector(points, count));
    bool above_it = bw_dlength(normal) > 0;
    double nearest_edge = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        bw_dvec3 edge = bw_dsub(points[(i + 1) % count], points[i]), offset = bw_dsub(point, points[i]);
        double along = fmin(fmax(bw_ddot(offset, edge) / bw_ddot(edge, edge), 0), 1);
        nearest_edge = fmin(nearest_edge, bw_dlength(bw_dadd_scaled(offset, edge, -along)));
        above_it &= bw_ddot(bw_dcross(edge, offset), normal) >= 0;
    }
    return above_it ? fabs(bw_ddot(bw_dsub(point, points[0]), normal)) : nearest_edge;
}

static bool polygon_enters_box(const bw_dvec3 *points, uint32_t count, bw_bounds box, bw_vec3 at, double margin)
{
    bw_polygon polygon;
    for (polygon.count = 0; polygon.count < count; polygon.count++)
        polygon.points[polygon.count] = bw_dsub(points[polygon.count], bw_to_dvec3(at));
    for (int axis = 0; axis < 3; axis++) {
        bw_dplane high = {bw_to_dvec3(bw_axis_vector(axis, 1)), bw_component(box.max, axis) + margin};
        bw_dplane low = {bw_to_dvec3(bw_axis_vector(axis, -1)), margin - bw_component(box.min, axis)};
        if (!bw_polygon_clip(&polygon, high, 0) || !bw_polygon_clip(&polygon, low, 0))
            return false;
    }
    return true;
}

static bool brute_overlaps(const brute_world *world, const brute_brush *brush, bw_shape shape, bw_vec3 at,
                           double margin)
{
    bw_bounds reach = shape.radius > 0 ? bw_bounds_expand((bw_bounds){0}, shape.radius) : shape.box;
    if (!bw_bounds_overlap(bw_bounds_expand(bw_bounds_translate(reach, at), (float)margin + 1), brush->bounds))
        return false;
    bw_dvec3 centre = bw_to_dvec3(bw_add(at, bw_bounds_centre(reach)));
    bool holds_centre = true;
    for (uint32_t side = 0; side < brush->source->side_count && holds_centre; side++)
        holds_centre = bw_dplane_distance(brute_side(world, brush, side), centre) <= fmin(margin, 0);
    if (holds_centre)
        return true;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        brute_face face = world->faces.items[brush->first_face + i];
        const bw_dvec3 *points = world->points.items + face.first_point;
        if (shape.radius > 0 ? distance_to_polygon(points, face.point_count, centre) <= shape.radius + margin
                             : polygon_enters_box(points, face.point_count, shape.box, at, margin))
            return true;
    }
    return false;
}

bool brute_overlaps_any(const brute_world *world, bw_shape shape, bw_vec3 at, double margin)
{
    for (uint32_t i = 0; i < world->brushes.count; i++)
        if (brute_overlaps(world, &world->brushes.items[i], shape, at, margin))
            return true;
    return false;
}
