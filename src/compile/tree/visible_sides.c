// The visible hull of a brush side (q3map2: ClipSidesIntoTree).
//
// The side's winding is filtered down the tree. Pieces are dropped if they end in a closed leaf or inside another
// brush, and the convex hull of the rest is kept.
#include "compile/tree/structure.h"

/// With more brushes than this in a leaf, testing a piece against them would cost more than drawing it.
enum { MAX_OCCLUDERS = 4096 };
#define LIFT (4 * BW_ON_EPSILON)

typedef struct {
    const bw_compile_state *state;
    const bw_tree *tree;
    const bw_map_brush *brush;
    bw_dvec3 normal;
    double lift; ///< how far in front of the side the pieces are
    bw_points seen;
    bool all_seen;
} side_clipper;

static bool can_occlude(const bw_map_brush *occluder, const bw_map_brush *brush)
{
    bool same_fluid = occluder->contents == brush->contents && brush->contents & (BW_MASK_LIQUID | BW_CONTENTS_FOG);
    return occluder != brush && (same_fluid || (occluder->opaque && occluder->drawn));
}

static bool is_occluded(const side_clipper *c, uint32_t leaf, bw_winding piece)
{
    const bw_lists *lists = &c->tree->leaf_brushes;
    if (!lists->starts || lists->starts[leaf + 1] - lists->starts[leaf] > MAX_OCCLUDERS)
        return false;
    // A brush whose own side is flush with the piece holds the piece, but not this point.
    bw_dvec3 in_front = bw_dadd_scaled(bw_winding_centre(piece), c->normal, LIFT);
    bw_bounds spot = {bw_to_vec3(in_front), bw_to_vec3(in_front)};
    for (uint32_t i = lists->starts[leaf]; i < lists->starts[leaf + 1]; i++) {
        const bw_map_brush *occluder = &c->state->brushes.items[lists->values.items[i]];
        if (bw_bounds_overlap(occluder->bounds, spot) && can_occlude(occluder, c->brush) &&
            bw_brush_contains(c->state, occluder, (bw_winding){&in_front, 1}, 0) &&
            bw_brush_contains(c->state, occluder, piece, 0.01))
            return true;
    }
    return false;
}

static void visit_leaf(void *context, uint32_t leaf, bw_winding piece)
{
    side_clipper *c = context;
    bw_polygon lowered;
    lowered.count = piece.count;
    for (uint32_t i = 0; i < piece.count; i++)
        lowered.points[i] = bw_dadd_scaled(piece.points[i], c->normal, -c->lift);
    if (c->tree->leaves.items[leaf].open && !is_occluded(c, leaf, bw_winding_of(&lowered)))
        bw_points_add(&c->seen, bw_winding_of(&lowered));
    else
        c->all_seen = false;
}

bw_winding bw_visible_hull(bw_compile_state *state, const bw_tree *tree, const bw_map_brush *brush, uint32_t side)
{
    bw_winding whole = state->sides.items[side].winding;
    side_clipper c = {state, tree, brush, bw_side_plane(state, side).normal, .all_seen = true};
    bw_tree_filter filter = {c.normal, BW_ON_EPSILON, visit_leaf, &c};
    bw_filter_winding(tree, 0, whole, &filter);
    bw_polygon polygon;
    if (!c.all_seen) {
        // Where brushes are slightly off the grid, a thin layer of solid leaves may cover a side.
        c.lift = LIFT;
        polygon.count = whole.count;
        for (uint32_t i = 0; i < whole.count; i++)
            polygon.points[i] = bw_dadd_scaled(whole.points[i], c.normal, LIFT);
        bw_filter_winding(tree, 0, bw_winding_of(&polygon), &filter);
        if (bw_convex_hull(&polygon, (bw_winding){c.seen.items, c.seen.count}, c.normal))
            whole = bw_winding_copy(&state->arena, bw_winding_of(&polygon));
    }
    free(c.seen.items);
    return whole;
}
