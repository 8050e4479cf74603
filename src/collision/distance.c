// The nearest convex to a point: a branch-and-bound search of the BVH, nearest box first.
#include "collision/distance.h"

#include "base/limits.h"
#include "collision/nearest.h"

typedef struct {
    const bw_collision *world;
    bw_dvec3 point;
    bw_vec3 rounded;
    uint32_t mask;
    bw_nearest best;
} search;

uint32_t bw_convex_count(const bw_collision *world)
{
    return world->convexes.count;
}

bw_convex_owner bw_convex_owner_of(const bw_collision *world, uint32_t convex)
{
    return (bw_convex_owner){world->convexes.items[convex].edge_count ? BW_HIT_PATCH : BW_HIT_BRUSH,
                             world->convexes.items[convex].owner};
}

uint32_t bw_convex_plane_count(const bw_collision *world, uint32_t convex)
{
    return world->convexes.items[convex].side_count;
}

bw_dplane bw_convex_dplane(const bw_collision *world, uint32_t convex, uint32_t side)
{
    bw_plane plane = bw_convex_plane(world, &world->convexes.items[convex], side);
    return (bw_dplane){bw_to_dvec3(plane.normal), plane.distance};
}

bool bw_convex_side_polygon(const bw_collision *world, uint32_t convex, uint32_t side, bw_polygon *polygon)
{
    bw_polygon_of_plane(polygon, bw_convex_dplane(world, convex, side), 2 * BW_LIMIT_COORDINATE);
    for (uint32_t other = 0; other < bw_convex_plane_count(world, convex) && polygon->count; other++)
        if (other != side)
            bw_polygon_clip(polygon, bw_convex_dplane(world, convex, other), 0.01);
    return bw_dlength(bw_polygon_area_vector(polygon->points, polygon->count)) >= 1;
}

double bw_distance_to_convex(const bw_collision *world, uint32_t convex, bw_dvec3 point)
{
    bw_dvec3 nearest;
    return bw_closest_point_on_convex(world, &world->convexes.items[convex], point, &nearest)
               ? bw_dlength(bw_dsub(nearest, point))
               : DBL_MAX;
}

static void try_convex(search *query, uint32_t convex)
{
    // No point of it is nearer than any one of its sides.
    for (uint32_t side = 0; side < bw_convex_plane_count(query->world, convex); side++)
        if (bw_dplane_distance(bw_convex_dplane(query->world, convex, side), query->point) >= query->best.distance)
            return;
    double distance = bw_distance_to_convex(query->world, convex, query->point);
    if (distance < query->best.distance)
        query->best = (bw_nearest){convex, distance};
}

static void search_node(search *query, uint32_t child)
{
    if (child & BW_BVH_LEAF) {
        try_convex(query, child & ~BW_BVH_LEAF);
        return;
    }
    const bw_bvh_node *node = &query->world->nodes.items[child];
    float squares[BW_LANES] = {0};
    for (int axis = 0; axis < 3; axis++) {
        float at = bw_component(query->rounded, axis);
        for (int lane = 0; lane < BW_LANES; lane++) {
            float below = node->bounds[axis][lane] - at, above = at - node->bounds[axis + 3][lane];
            float gap = BW_MAX(BW_MAX(below, above), 0);
            squares[lane] += gap * gap;
        }
    }
    for (int lane = 0; lane < BW_LANES; lane++)
        if (!(node->contents[lane] & query->mask))
            squares[lane] = INFINITY;
    while (query->best.distance > 0) {
        int nearest = 0;
        for (int lane = 1; lane < BW_LANES; lane++)
            nearest = squares[lane] < squares[nearest] ? lane : nearest;
        if (!(sqrtf(squares[nearest]) < query->best.distance))
            return;
        squares[nearest] = INFINITY;
        search_node(query, node->children[nearest]);
    }
}

bw_nearest bw_nearest_convex(const bw_collision *world, bw_dvec3 point, double reach, uint32_t mask)
{
    search query = {world, point, bw_to_vec3(point), mask, {BW_NONE, reach}};
    search_node(&query, world->world_bvh);
    return query.best;
}
