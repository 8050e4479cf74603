// Builds the world's tree (q3map2: ProcessWorldModel).
//
// It is built twice. The first tree, from every structural side, is flood filled to tell inside from outside. The
// second needs only the parts of sides that face the inside, with the hints and area portals, and so is far smaller.
#include "compile/tree/structure.h"

#include "base/limits.h"

enum { BORDER = 64 };

typedef BW_ARRAY(bw_splitter) splitters;

static bw_bounds world_bounds(const bw_compile_state *state)
{
    const bw_map_file *source = state->source;
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < state->brushes.count; i++)
        box = bw_bounds_union(box, state->brushes.items[i].bounds);
    for (uint32_t i = 0; i < source->points.count; i++)
        if (bw_dlength(source->points.items[i].position) < BW_LIMIT_SOURCE_COORDINATE)
            box = bw_bounds_add_point(box, bw_to_vec3(source->points.items[i].position));
    return bw_bounds_expand(box, BORDER);
}

// With a first tree, gives the splitters of the second.
static splitters collect_splitters(bw_compile_state *state, const bw_tree *first)
{
    splitters list = {0};
    for (uint32_t i = 0; i < state->submodels.items[0].brush_count && !bw_compile_cancelled(state); i++) {
        const bw_map_brush *brush = &state->brushes.items[i];
        for (uint32_t s = brush->first_side; s < brush->first_side + brush->side_count; s++) {
            const bw_map_side *side = &state->sides.items[s];
            bool hint = bw_material_at(state, side->material)->surface_flags & BW_SURFACE_HINT;
            bool splits = brush->structural || (first && (hint || brush->contents & BW_CONTENTS_AREA_PORTAL));
            if (!splits || !side->winding.count)
                continue;
            bw_winding winding = first ? bw_visible_hull(state, first, brush, s) : side->winding;
            if (winding.count)
                BW_PUSH(list, (bw_splitter){winding, side->plane, hint});
        }
    }
    return list;
}

static bw_tree *build_tree(bw_compile_state *state, bw_bounds box, const bw_tree *first, bw_error *error)
{
    const bw_compile_settings *settings = &state->options->settings;
    splitters list = collect_splitters(state, first);
    bw_tree_input input = {&state->planes, list.items,      list.count, box, first ? settings->tries : 0,
                           settings->seed, settings->cancel};
    bw_tree *tree = bw_tree_build(&input, error);
    free(list.items);
    if (tree && bw_make_portals(tree, error))
        return tree;
    bw_tree_destroy(tree);
    return NULL;
}

static bool filter_brushes(const bw_compile_state *state, bw_tree *tree, bw_error *error)
{
    bw_indices leaves = {0};
    bw_lists *lists = &tree->leaf_brushes;
    for (uint32_t i = 0; i < state->submodels.items[0].brush_count && lists->keys.count < BW_LIMIT_RANGE_TOTAL; i++) {
        leaves.count = 0;
        bw_filter_hull(tree, 0, state->brushes.items[i].corners, 0, &leaves);
        for (uint32_t k = 0; k < leaves.count; k++)
            bw_lists_add(lists, leaves.items[k], i);
        BW_PUSH(tree->brush_boxes.boxes, (bw_boxed){state->brushes.items[i].bounds, i});
    }
    free(leaves.items);
    bw_box_tree_build(&tree->brush_boxes, NULL);
    bw_lists_close(lists, tree->leaves.count);
    return lists->values.count < BW_LIMIT_RANGE_TOTAL ||
           bw_fail(error, BW_LIMIT, "the leaves hold more than the limit of %d brushes", BW_LIMIT_RANGE_TOTAL);
}

bw_tree *bw_build_world_tree(bw_compile_state *state, bw_error *error)
{
    bw_bounds box = world_bounds(state);
    if (box.min.x > box.max.x) {
        bw_error_set(error, BW_CORRUPT, "the map has no brushes and no patches");
        return NULL;
    }
    bw_tree *first = build_tree(state, box, NULL, error);
    if (!first)
        return NULL;
    bw_flood_entities(state, first);
    bw_compile_progress(state, "tree", 1, 2);
    bw_tree *tree = build_tree(state, box, first, error);
    for (uint32_t i = 0; tree && i < tree->leaves.count; i++) {
        bw_tree_leaf *leaf = &tree->leaves.items[i];
        leaf->open = leaf->surface > 0 && first->leaves.items[bw_tree_leaf_at(first, leaf->centre)].open;
    }
    bw_tree_destroy(first);
    if (!tree || !filter_brushes(state, tree, error)) {
        bw_tree_destroy(tree);
        return NULL;
    }
    bw_flood_areas(state, tree);
    return tree;
}
