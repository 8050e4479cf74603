// The game traces a box against a brush by moving each plane outwards. Without bevels, that leaves invisible spikes
// at the corners and along slanted edges.
#include "base/limits.h"
#include "compile/state.h"

// The side that faces most nearly along `normal`.
static uint32_t nearest_side(const bw_draft *draft, const bw_map_brush *solid, bw_dvec3 normal)
{
    uint32_t best = solid->first_side;
    for (uint32_t side = best; side < draft->sides.count; side++)
        if (bw_ddot(bw_side_plane(draft, side).normal, normal) > bw_ddot(bw_side_plane(draft, best).normal, normal))
            best = side;
    return best;
}

// Returns the side that faces this way, which is new unless one is within `tolerance` of the same direction.
static uint32_t add_bevel(bw_draft *draft, const bw_map_brush *solid, bw_dplane plane, double tolerance)
{
    uint32_t nearest = nearest_side(draft, solid, plane.normal);
    if (bw_dlength(bw_dsub(bw_side_plane(draft, nearest).normal, plane.normal)) <= tolerance)
        return nearest;
    // It takes its neighbour's paint, for a player who stands on it gets its flags.
    bw_map_side bevel = {.plane = bw_planes_add(&draft->planes, plane), .paint = draft->sides.items[nearest].paint};
    BW_PUSH(draft->sides, bevel);
    return draft->sides.count - 1;
}

static void bevel_edge(bw_draft *draft, const bw_map_brush *solid, bw_dvec3 from, bw_dvec3 to)
{
    bw_dvec3 edge = bw_dsub(to, from);
    if (bw_dlength(edge) < 0.5)
        return;
    for (int i = 0; i < 6 && draft->sides.count - solid->first_side < BW_LIMIT_BRUSH_SIDES; i++) {
        bw_dvec3 normal = bw_dcross(bw_dnormalize(edge), bw_box_plane(solid->bounds, i).normal);
        if (bw_dlength(normal) < 1e-3)
            continue;
        bw_dplane plane = {bw_dnormalize(normal), bw_ddot(bw_dnormalize(normal), from)};
        if (bw_polygon_classify(solid->corners.points, solid->corners.count, plane, 2 * BW_NEAR) == BW_SIDE_BACK)
            add_bevel(draft, solid, plane, 1e-4);
    }
}

void bw_bevel_solid(bw_draft *draft, bw_map_brush *solid)
{
    for (int i = 0; i < 6; i++) {
        uint32_t found = add_bevel(draft, solid, bw_box_plane(solid->bounds, i), 0);
        bw_map_side *wanted = &draft->sides.items[solid->first_side + (uint32_t)i], displaced = *wanted;
        *wanted = draft->sides.items[found];
        draft->sides.items[found] = displaced;
    }
    for (uint32_t side = solid->first_side + 6, end = draft->sides.count; side < end; side++) {
        bw_winding outline = draft->sides.items[side].outline;
        for (uint32_t i = 0; i < outline.count; i++)
            bevel_edge(draft, solid, outline.points[i], outline.points[(i + 1) % outline.count]);
    }
    solid->side_count = draft->sides.count - solid->first_side;
}
