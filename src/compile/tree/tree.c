// Building the tree by splitting polygons, and looking things up in it.
#include "compile/tree/tree.h"

#include "base/best_of.h"
#include "base/limits.h"

enum { CANDIDATES = 16, SMALLEST_BLOCK = 1024, MAX_BLOCKS_ACROSS = 16 };

typedef BW_ARRAY(bw_divider) dividers;

typedef struct {
    uint32_t pair; ///< a plane's index, halved
    double worth;
} candidate;

typedef struct {
    const bw_planes *planes;
    bw_tree *tree;
    bool shuffled;
    float block;
    double *worths; ///< for each pair of planes; all 0 between choices
    bw_polygon halves[2];
    bw_arena pieces;
    uint64_t work;
    bool too_complex;
} grower;

static bw_dplane plane_of_pair(const grower *g, uint32_t pair)
{
    return g->planes->list.items[2 * pair];
}

// Large walls hide most, and axial planes leave the fewest slivers.
static double worth_of(const grower *g, const bw_divider *divider)
{
    bw_dvec3 normal = plane_of_pair(g, divider->plane / 2).normal;
    bool axial = normal.x == 1 || normal.y == 1 || normal.z == 1;
    return (bw_outline_area(divider->outline) + 1) * (axial ? 4 : 1);
}

// The worthiest planes, or in a shuffled list the first ones. While there are hints, only they are offered.
static uint32_t find_candidates(grower *g, dividers list, candidate candidates[CANDIDATES + 1])
{
    bool hinted = false;
    for (uint32_t i = 0; i < list.count; i++)
        hinted |= list.items[i].hint;
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].hint == hinted)
            g->worths[list.items[i].plane / 2] += worth_of(g, &list.items[i]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        candidate next = {list.items[i].plane / 2, g->worths[list.items[i].plane / 2]};
        if (next.worth == 0)
            continue;
        g->worths[next.pair] = 0;
        uint32_t at = count;
        for (; !g->shuffled && at && candidates[at - 1].worth < next.worth; at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = next;
        count += count < CANDIDATES;
    }
    return count;
}

static bw_dplane choose_plane(grower *g, dividers list)
{
    candidate candidates[CANDIDATES + 1], best = {0};
    uint32_t count = find_candidates(g, list, candidates);
    for (uint32_t c = 0; c < count; c++) {
        bw_dplane plane = plane_of_pair(g, candidates[c].pair);
        uint32_t facings[4] = {0};
        for (uint32_t i = 0; i < list.count; i++)
            facings[bw_polygon_classify(list.items[i].outline.points, list.items[i].outline.count, plane, BW_NEAR)]++;
        candidates[c].worth /= 2 + facings[BW_SIDE_CROSS];
        if (candidates[c].worth > best.worth)
            best = candidates[c];
    }
    return plane_of_pair(g, best.pair);
}

// Upright cuts on a grid come first, so that no wall's plane runs across the whole map.
static bool choose_block_cut(const grower *g, bw_bounds block, int *axis, float *at)
{
    bw_vec3 size = bw_sub(block.max, block.min);
    *axis = size.y > size.x;
    *at = rintf(bw_component(bw_bounds_centre(block), *axis) / g->block) * g->block;
    return bw_component(size, *axis) > 1.25f * g->block;
}

static void divide(grower *g, dividers list, bw_dplane plane, dividers sides[2])
{
    for (uint32_t i = 0; i < list.count; i++) {
        bw_divider piece = list.items[i];
        bw_winding whole = piece.outline;
        bw_plane_side facing = bw_polygon_classify(whole.points, whole.count, plane, BW_NEAR);
        if (facing == BW_SIDE_CROSS)
            bw_polygon_split(whole.points, whole.count, plane, BW_NEAR, &g->halves[0], &g->halves[1]);
        for (int side = 0; side < 2; side++) {
            if (facing == BW_SIDE_CROSS)
                piece.outline = bw_outline_copy(&g->pieces, bw_outline_of(&g->halves[side]));
            if (facing & (side ? BW_SIDE_BACK : BW_SIDE_FRONT))
                BW_PUSH(sides[side], piece);
        }
    }
}

// Frees the list, and returns the child that it became.
static int32_t grow(grower *g, dividers list, bw_bounds block, uint32_t depth)
{
    bw_tree *tree = g->tree;
    int axis;
    float at;
    bool on_grid = choose_block_cut(g, block, &axis, &at);
    g->work += list.count;
    g->too_complex |=
        depth >= BW_LIMIT_TREE_DEPTH || tree->forks.count >= BW_LIMIT_COMPILED_NODES || g->work > BW_LIMIT_COMPILE_WORK;
    if (g->too_complex || (!on_grid && !list.count && depth)) {
        free(list.items);
        BW_PUSH(tree->cells, (bw_tree_leaf){.bounds = bw_bounds_empty(), .cluster = -1, .area = -1});
        return -(int32_t)tree->cells.count;
    }
    bw_bounds blocks[2] = {block, block};
    bw_dplane plane = bw_axial_plane(axis, bw_component(bw_bounds_centre(block), axis));
    if (on_grid) {
        plane.distance = at;
        *(axis ? &blocks[0].min.y : &blocks[0].min.x) = *(axis ? &blocks[1].max.y : &blocks[1].max.x) = at;
    } else if (list.count) {
        plane = choose_plane(g, list);
    }
    dividers sides[2] = {0};
    divide(g, list, plane, sides);
    free(list.items);
    uint32_t fork = tree->forks.count;
    BW_PUSH(tree->forks, (bw_fork){.plane = plane});
    for (int side = 0; side < 2; side++) {
        int32_t child = grow(g, sides[side], blocks[side], depth + 1);
        tree->forks.items[fork].children[side] = child;
    }
    return (int32_t)fork;
}

static void *grow_tree(void *context, bw_random random, uint64_t *cost)
{
    const bw_tree_plan *plan = context;
    bw_vec3 size = bw_sub(plan->box.max, plan->box.min);
    grower g = {.planes = plan->planes, .tree = BW_NEW(bw_tree, 1), .shuffled = plan->tries, .block = SMALLEST_BLOCK};
    while (g.block * MAX_BLOCKS_ACROSS < BW_MAX(size.x, size.y))
        g.block *= 2;
    g.worths = BW_NEW(double, plan->planes->list.count / 2);
    g.tree->box = plan->box;
    dividers list = {0};
    for (uint32_t i = 0; i < plan->divider_count; i++) {
        uint32_t place = g.shuffled ? bw_random_below(&random, i + 1) : i;
        BW_PUSH(list, plan->dividers[i]);
        list.items[i] = list.items[place];
        list.items[place] = plan->dividers[i];
    }
    grow(&g, list, plan->box, 0);
    bw_arena_free(&g.pieces);
    free(g.worths);
    *cost = g.too_complex ? UINT64_MAX : g.tree->forks.count;
    if (!g.too_complex)
        return g.tree;
    bw_tree_destroy(g.tree);
    return NULL;
}

static void discard_tree(void *tree)
{
    bw_tree_destroy(tree);
}

bw_tree *bw_tree_build(const bw_tree_plan *plan, bw_error *error)
{
    bw_tree_plan shared = *plan;
    bw_tree *tree =
        bw_best_of(&(bw_best_of_job){BW_MAX(plan->tries, 1), plan->seed, grow_tree, discard_tree, &shared}, NULL);
    if (!tree)
        bw_error_set(error, BW_LIMIT,
                     "the tree is past the limit of %d nodes, %d levels or %d polygons sorted; make the intricate "
                     "brushes detail",
                     BW_LIMIT_COMPILED_NODES, BW_LIMIT_TREE_DEPTH, BW_LIMIT_COMPILE_WORK);
    return tree;
}

void bw_tree_destroy(bw_tree *tree)
{
    if (!tree)
        return;
    free(tree->forks.items);
    free(tree->cells.items);
    free(tree->portals.items);
    bw_lists_free(&tree->cell_portals);
    bw_arena_free(&tree->arena);
    free(tree);
}

uint32_t bw_cell_at(const bw_tree *tree, bw_dvec3 point)
{
    int32_t child = 0;
    while (child >= 0)
        child = tree->forks.items[child].children[bw_dplane_distance(tree->forks.items[child].plane, point) <= 0];
    return (uint32_t)(-1 - child);
}

void bw_tree_sift(const bw_tree *tree, int32_t child, bw_winding polygon, const bw_sieve *sieve)
{
    while (child >= 0) {
        const bw_fork *fork = &tree->forks.items[child];
        bw_plane_side facing = bw_polygon_classify(polygon.points, polygon.count, fork->plane, sieve->epsilon);
        if (facing == BW_SIDE_CROSS) {
            // A deep tree's worth of these would not fit on a stack.
            bw_polygon *halves = bw_resize(NULL, 2, sizeof *halves);
            bw_polygon_split(polygon.points, polygon.count, fork->plane, sieve->epsilon, &halves[0], &halves[1]);
            for (int side = 0; side < 2; side++)
                bw_tree_sift(tree, fork->children[side], bw_outline_of(&halves[side]), sieve);
            free(halves);
            return;
        }
        child = fork->children[facing == BW_SIDE_ON ? bw_ddot(sieve->lean, fork->plane.normal) < 0
                                                    : facing == BW_SIDE_BACK];
    }
    sieve->visit(sieve->context, (uint32_t)(-1 - child), polygon);
}

static void add_cells_near(const bw_tree *tree, int32_t child, bw_winding points, double margin, bw_indices *cells)
{
    if (child < 0) {
        BW_PUSH(*cells, (uint32_t)(-1 - child));
        return;
    }
    const bw_fork *fork = &tree->forks.items[child];
    bw_plane_side facing = bw_polygon_classify(points.points, points.count, fork->plane, 0);
    for (int side = 0; side < 2; side++) {
        bw_dplane moved = {fork->plane.normal, fork->plane.distance + (side ? margin : -margin)};
        bw_plane_side wanted = side ? BW_SIDE_BACK : BW_SIDE_FRONT;
        if (facing & wanted || (margin > 0 && bw_polygon_classify(points.points, points.count, moved, 0) & wanted))
            add_cells_near(tree, fork->children[side], points, margin, cells);
    }
}

void bw_cells_near(const bw_tree *tree, bw_winding points, double margin, bw_indices *cells)
{
    add_cells_near(tree, 0, points, margin, cells);
}
