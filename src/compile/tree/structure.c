// The tree is built twice. The first, from every structural side, tells inside from outside. The second needs only
// the sides that face the inside, and so is far smaller.
#include "base/limits.h"
#include "compile/state.h"

enum { BORDER = 64 };

typedef BW_ARRAY(bw_divider) dividers;

static bw_bounds world_box(const bw_draft *draft)
{
    const bw_map_file *source = draft->source;
    bw_bounds box = bw_bounds_empty();
    for (uint32_t i = 0; i < draft->solids.count; i++)
        box = bw_bounds_union(box, draft->solids.items[i].bounds);
    for (uint32_t i = 0; i < source->points.count; i++)
        if (bw_dlength(source->points.items[i].position) < BW_LIMIT_SOURCE_COORDINATE)
            box = bw_bounds_add_point(box, bw_to_vec3(source->points.items[i].position));
    return bw_bounds_expand(box, BORDER);
}

// With a first tree, gives the dividers of the second.
static dividers collect_dividers(bw_draft *draft, const bw_tree *first)
{
    dividers list = {0};
    for (uint32_t i = 0; i < draft->parts.items[0].solid_count; i++) {
        const bw_map_brush *solid = &draft->solids.items[i];
        for (uint32_t s = solid->first_side; s < solid->first_side + solid->side_count; s++) {
            const bw_map_side *side = &draft->sides.items[s];
            bool hint = bw_paint_material(draft, side->paint)->surface_flags & BW_SURFACE_HINT;
            bool divides = solid->structural || (first && (hint || solid->contents & BW_CONTENTS_AREA_PORTAL));
            if (!divides || !side->outline.count)
                continue;
            bw_winding outline = first ? bw_exposed_part(draft, first, NULL, solid, s) : side->outline;
            if (outline.count)
                BW_PUSH(list, (bw_divider){outline, side->plane, hint});
        }
    }
    return list;
}

static bw_tree *build_tree(bw_draft *draft, bw_bounds box, const bw_tree *first, bw_error *error)
{
    const bw_compile_settings *settings = &draft->options->settings;
    dividers list = collect_dividers(draft, first);
    bw_tree_plan plan = {&draft->planes, list.items, list.count, box, first ? settings->tries : 0, settings->seed};
    bw_tree *tree = bw_tree_build(&plan, error);
    free(list.items);
    if (tree && bw_find_portals(tree, error))
        return tree;
    bw_tree_destroy(tree);
    return NULL;
}

static bool list_solids(bw_draft *draft, bw_error *error)
{
    bw_indices cells = {0};
    bw_lists *lists = &draft->cell_solids;
    for (uint32_t i = 0; i < draft->parts.items[0].solid_count && lists->keys.count < BW_LIMIT_RANGE_TOTAL; i++) {
        cells.count = 0;
        bw_cells_near(draft->tree, draft->solids.items[i].corners, 0, &cells);
        for (uint32_t k = 0; k < cells.count; k++)
            bw_lists_add(lists, cells.items[k], i);
    }
    free(cells.items);
    bw_lists_close(lists, draft->tree->cells.count);
    return lists->values.count < BW_LIMIT_RANGE_TOTAL ||
           bw_fail(error, BW_LIMIT, "the leaves hold more than the limit of %d brushes", BW_LIMIT_RANGE_TOTAL);
}

bool bw_make_structure(bw_draft *draft, bw_error *error)
{
    bw_bounds box = world_box(draft);
    if (box.min.x > box.max.x)
        return bw_fail(error, BW_CORRUPT, "the map has no brushes and no patches");
    bw_tree *first = build_tree(draft, box, NULL, error);
    if (!first)
        return false;
    bw_fill(draft, first);
    bw_draft_progress(draft, "tree", 1, 2);
    bw_tree *tree = draft->tree = build_tree(draft, box, first, error);
    for (uint32_t i = 0; tree && i < tree->cells.count; i++) {
        bw_tree_leaf *cell = &tree->cells.items[i];
        cell->open = cell->surface > 0 && first->cells.items[bw_cell_at(first, cell->centre)].open;
    }
    bw_tree_destroy(first);
    if (!tree || !list_solids(draft, error))
        return false;
    bw_number_areas(draft);
    return true;
}
