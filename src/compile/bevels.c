// Brush bevels (q3map2: AddBrushBevels).
//
// A box is traced against a brush by pushing each plane outwards by the box's extent. With only the brush's own planes,
// that leaves invisible spikes at corners and along slanted edges. Bevels cut them off: the six planes of the brush's
// bounds, and each plane that holds an edge and an axis and has the whole brush behind it.
#include "base/limits.h"
#include "compile/state.h"

// The side that faces most nearly along `normal`.
static uint32_t nearest_side(const bw_compile_state *state, const bw_map_brush *brush, bw_dvec3 normal)
{
    uint32_t best = brush->first_side;
    for (uint32_t side = best; side < state->sides.count; side++)
        if (bw_ddot(bw_side_plane(state, side).normal, normal) > bw_ddot(bw_side_plane(state, best).normal, normal))
            best = side;
    return best;
}

// Returns the side that faces this way, which is new unless one is within `tolerance` of the same direction.
static uint32_t add_bevel(bw_compile_state *state, const bw_map_brush *brush, bw_dplane plane, double tolerance)
{
    uint32_t nearest = nearest_side(state, brush, plane.normal);
    if (bw_dlength(bw_dsub(bw_side_plane(state, nearest).normal, plane.normal)) <= tolerance)
        return nearest;
    // A bevel takes the nearest side's material, since a player who stands on it gets its surface flags.
    bw_map_side bevel = {.plane = bw_planes_add(&state->planes, plane),
                         .material = state->sides.items[nearest].material};
    BW_PUSH(state->sides, bevel);
    return state->sides.count - 1;
}

static void bevel_edge(bw_compile_state *state, const bw_map_brush *brush, bw_dvec3 from, bw_dvec3 to)
{
    bw_dvec3 edge = bw_dsub(to, from);
    if (bw_dlength(edge) < 0.5)
        return;
    for (int i = 0; i < 6 && state->sides.count - brush->first_side < BW_LIMIT_BRUSH_SIDES; i++) {
        bw_dvec3 normal = bw_dcross(bw_dnormalize(edge), bw_box_plane(brush->bounds, i).normal);
        if (bw_dlength(normal) < 1e-3)
            continue;
        bw_dplane plane = {bw_dnormalize(normal), bw_ddot(bw_dnormalize(normal), from)};
        if (bw_polygon_classify(brush->corners.points, brush->corners.count, plane, 2 * BW_ON_EPSILON) == BW_SIDE_BACK)
            add_bevel(state, brush, plane, 1e-4);
    }
}

void bw_add_bevels(bw_compile_state *state, bw_map_brush *brush)
{
    for (int i = 0; i < 6; i++) {
        uint32_t found = add_bevel(state, brush, bw_box_plane(brush->bounds, i), 0);
        bw_map_side *wanted = &state->sides.items[brush->first_side + (uint32_t)i], displaced = *wanted;
        *wanted = state->sides.items[found];
        state->sides.items[found] = displaced;
    }
    for (uint32_t side = brush->first_side + 6, end = state->sides.count; side < end; side++) {
        bw_winding winding = state->sides.items[side].winding;
        for (uint32_t i = 0; i < winding.count; i++)
            bevel_edge(state, brush, winding.points[i], winding.points[(i + 1) % winding.count]);
    }
    brush->side_count = state->sides.count - brush->first_side;
}
