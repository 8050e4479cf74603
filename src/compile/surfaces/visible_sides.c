// Which part of a brush's side can be seen.
#include "compile/state.h"

/// Beyond this many in one cell, seeking what hides a piece would cost more than drawing it.
enum { MAX_HIDERS = 4096 };
#define LIFT (4 * BW_NEAR)

typedef struct {
    const bw_draft *draft;
    const bw_tree *tree;
    const bw_lists *cell_solids;
    const bw_map_brush *solid;
    bw_dvec3 normal;
    double lift; ///< how far in front of the side the pieces are
    bw_points seen;
    bool all_seen;
} exposure;

static bool can_hide(const bw_map_brush *hider, const bw_map_brush *solid)
{
    bool same_fluid = hider->contents == solid->contents && solid->contents & (BW_MASK_LIQUID | BW_CONTENTS_FOG);
    return hider != solid && (same_fluid || (hider->opaque && hider->drawn));
}

static bool is_hidden(const exposure *e, uint32_t cell, bw_winding piece)
{
    const bw_lists *lists = e->cell_solids;
    if (!lists || lists->starts[cell + 1] - lists->starts[cell] > MAX_HIDERS)
        return false;
    // A solid whose own side is flush with the piece holds the piece, but not this point.
    bw_dvec3 before = bw_dadd_scaled(bw_outline_centre(piece), e->normal, LIFT);
    bw_bounds spot = {bw_to_vec3(before), bw_to_vec3(before)};
    for (uint32_t i = lists->starts[cell]; i < lists->starts[cell + 1]; i++) {
        const bw_map_brush *hider = &e->draft->solids.items[lists->values.items[i]];
        if (bw_bounds_overlap(hider->bounds, spot) && can_hide(hider, e->solid) &&
            bw_solid_holds(e->draft, hider, (bw_winding){&before, 1}, 0) &&
            bw_solid_holds(e->draft, hider, piece, 0.01))
            return true;
    }
    return false;
}

static void reach_cell(void *context, uint32_t cell, bw_winding piece)
{
    exposure *e = context;
    bw_polygon lowered;
    lowered.count = piece.count;
    for (uint32_t i = 0; i < piece.count; i++)
        lowered.points[i] = bw_dadd_scaled(piece.points[i], e->normal, -e->lift);
    if (e->tree->cells.items[cell].open && !is_hidden(e, cell, bw_outline_of(&lowered)))
        bw_points_add(&e->seen, bw_outline_of(&lowered));
    else
        e->all_seen = false;
}

bw_winding bw_exposed_part(bw_draft *draft, const bw_tree *tree, const bw_lists *cell_solids, const bw_map_brush *solid,
                           uint32_t side)
{
    bw_winding whole = draft->sides.items[side].outline;
    exposure e = {draft, tree, cell_solids, solid, bw_side_plane(draft, side).normal, .all_seen = true};
    bw_sieve sieve = {e.normal, BW_NEAR, reach_cell, &e};
    bw_tree_sift(tree, 0, whole, &sieve);
    bw_polygon polygon;
    if (!e.all_seen) {
        // Where brushes are slightly off the grid, a film of solid cells may cover a side.
        e.lift = LIFT;
        polygon.count = whole.count;
        for (uint32_t i = 0; i < whole.count; i++)
            polygon.points[i] = bw_dadd_scaled(whole.points[i], e.normal, LIFT);
        bw_tree_sift(tree, 0, bw_outline_of(&polygon), &sieve);
        if (bw_convex_hull(&polygon, (bw_winding){e.seen.items, e.seen.count}, e.normal))
            whole = bw_outline_copy(&draft->arena, bw_outline_of(&polygon));
    }
    free(e.seen.items);
    return whole;
}
