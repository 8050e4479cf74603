// The visible hull of a brush side (q3map2: ClipSidesIntoTree).
//
// The side's winding is filtered down the tree. Pieces are dropped if they end in a closed leaf or inside another
// brush, and the convex hull of the rest is kept.
#include "compile/tree/structure.h"

/// With more brushes than this at one spot, testing a piece against them would cost more than drawing it.
enum { MAX_OCCLUDERS = 256 };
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

typedef struct {
    const side_clipper *clipper;
    bw_winding piece;
    bw_dvec3 in_front; ///< a brush whose own side is flush with the piece holds the piece, but not this point
    uint32_t tested;
    bool occluded;
} occlusion_test;

static bool test_occluder(void *context, uint32_t brush)
{
    occlusion_test *test = context;
    const bw_compile_state *state = test->clipper->state;
    const bw_map_brush *occluder = &state->brushes.items[brush];
    test->occluded = can_occlude(occluder, test->clipper->brush) &&
                     bw_brush_contains(state, occluder, (bw_winding){&test->in_front, 1}, 0) &&
                     bw_brush_contains(state, occluder, test->piece, 0.01);
    return !test->occluded && ++test->tested < MAX_OCCLUDERS;
}

static bool is_occluded(const side_clipper *c, bw_winding piece)
{
    occlusion_test test = {c, piece, .in_front = bw_dadd_scaled(bw_winding_centre(piece), c->normal, LIFT)};
    bw_vec3 spot = bw_to_vec3(test.in_front);
    bw_box_tree_query(&c->tree->brush_boxes, (bw_bounds){spot, spot}, test_occluder, &test);
    return test.occluded;
}

static void visit_leaf(void *context, uint32_t leaf, bw_winding piece)
{
    side_clipper *c = context;
    bw_polygon lowered;
    lowered.count = piece.count;
    for (uint32_t i = 0; i < piece.count; i++)
        lowered.points[i] = bw_dadd_scaled(piece.points[i], c->normal, -c->lift);
    if (c->tree->leaves.items[leaf].open && !is_occluded(c, bw_winding_of(&lowered)))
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
