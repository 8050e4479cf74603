#include "collision/distance.h"

#include "collision/nearest.h"

typedef struct {
    const bw_collision *world;
    bw_dvec3 point;
    bw_vec3 rounded;
    uint32_t mask;
    bw_nearest best;
} search;

uint32_t bw_solid_count(const bw_collision *world)
{
    return world->solids.count;
}

bw_solid_origin bw_solid_source(const bw_collision *world, uint32_t solid)
{
    return (bw_solid_origin){world->solids.items[solid].edge_count ? BW_HIT_PATCH : BW_HIT_BRUSH,
                             world->solids.items[solid].owner};
}

uint32_t bw_solid_side_count(const bw_collision *world, uint32_t solid)
{
    return world->solids.items[solid].side_count;
}

bw_dplane bw_solid_plane(const bw_collision *world, uint32_t solid, uint32_t side)
{
    bw_plane plane = bw_solid_side(world, &world->solids.items[solid], side);
    return (bw_dplane){bw_widen(plane.normal), plane.distance};
}

double bw_distance_to_solid(const bw_collision *world, uint32_t solid, bw_dvec3 point)
{
    bw_dvec3 nearest;
    return bw_solid_nearest(world, &world->solids.items[solid], point, &nearest) ? bw_dlength(bw_dsub(nearest, point))
                                                                                 : DBL_MAX;
}

static void try_solid(search *query, uint32_t solid)
{
    // No point of it is nearer than any one of its sides.
    for (uint32_t side = 0; side < bw_solid_side_count(query->world, solid); side++)
        if (bw_dplane_distance(bw_solid_plane(query->world, solid, side), query->point) >= query->best.distance)
            return;
    double distance = bw_distance_to_solid(query->world, solid, query->point);
    if (distance < query->best.distance)
        query->best = (bw_nearest){solid, distance};
}

static void search_branch(search *query, uint32_t child)
{
    if (child & BW_CHILD_SOLID) {
        try_solid(query, child & ~BW_CHILD_SOLID);
        return;
    }
    const bw_branch *branch = &query->world->branches.items[child];
    float squares[BW_LANES] = {0};
    for (int axis = 0; axis < 3; axis++) {
        float at = bw_component(query->rounded, axis);
        for (int lane = 0; lane < BW_LANES; lane++) {
            float below = branch->bounds[axis][lane] - at, above = at - branch->bounds[axis + 3][lane];
            float gap = BW_MAX(BW_MAX(below, above), 0);
            squares[lane] += gap * gap;
        }
    }
    for (int lane = 0; lane < BW_LANES; lane++)
        if (!(branch->contents[lane] & query->mask))
            squares[lane] = INFINITY;
    while (query->best.distance > 0) {
        int nearest = 0;
        for (int lane = 1; lane < BW_LANES; lane++)
            nearest = squares[lane] < squares[nearest] ? lane : nearest;
        if (!(sqrtf(squares[nearest]) < query->best.distance))
            return;
        squares[nearest] = INFINITY;
        search_branch(query, branch->children[nearest]);
    }
}

bw_nearest bw_nearest_solid(const bw_collision *world, bw_dvec3 point, double reach, uint32_t mask)
{
    search query = {world, point, bw_narrow(point), mask, {BW_NONE, reach}};
    search_branch(&query, world->all_cells);
    return query.best;
}
