// Builds a BSP tree from polygons, and filters geometry down it (q3map2: FaceBSP, SelectSplitPlaneNum).
//
// Each node picks the plane of one of its polygons. The others go to its front or its back, or are cut in two, and each
// side is built in the same way until no polygon is left. The heuristic takes the plane with the most polygon area for
// the splits that it causes. The top levels are cut on a grid of blocks instead.
#include "compile/tree/tree.h"

#include "base/best_of.h"
#include "base/limits.h"

#include <assert.h>

enum { CANDIDATES = 16, SMALLEST_BLOCK = 1024, MAX_BLOCKS_ACROSS = 16 };

typedef BW_ARRAY(bw_splitter) splitters;

typedef struct {
    uint32_t pair; ///< a plane's index, halved
    double score;
} candidate;

typedef struct {
    const bw_planes *planes;
    bw_tree *tree;
    const atomic_bool *cancel;
    bool shuffled;
    float block;
    double *scores; ///< for each pair of planes; all 0 between choices
    bw_polygon halves[2];
    bw_arena pieces;
    uint64_t work;
    bool too_complex;
} builder;

static bw_dplane plane_of_pair(const builder *b, uint32_t pair)
{
    return b->planes->list.items[2 * pair];
}

// Large walls hide most, and axial planes leave the fewest slivers.
static double score_splitter(const builder *b, const bw_splitter *splitter)
{
    bw_dvec3 normal = plane_of_pair(b, splitter->plane / 2).normal;
    bool axial = normal.x == 1 || normal.y == 1 || normal.z == 1;
    return (bw_winding_area(splitter->winding) + 1) * (axial ? 4 : 1);
}

// The planes with the best scores, or in a shuffled list the first ones. While there are hints, only they are offered.
static uint32_t find_candidates(builder *b, splitters list, candidate candidates[CANDIDATES + 1])
{
    bool hinted = false;
    for (uint32_t i = 0; i < list.count; i++)
        hinted |= list.items[i].hint;
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].hint == hinted)
            b->scores[list.items[i].plane / 2] += score_splitter(b, &list.items[i]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        candidate next = {list.items[i].plane / 2, b->scores[list.items[i].plane / 2]};
        if (next.score == 0)
            continue;
        b->scores[next.pair] = 0;
        uint32_t at = count;
        for (; !b->shuffled && at && candidates[at - 1].score < next.score; at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = next;
        count += count < CANDIDATES;
    }
    return count;
}

static bw_dplane select_split_plane(builder *b, splitters list)
{
    candidate candidates[CANDIDATES + 1], best = {0};
    uint32_t count = find_candidates(b, list, candidates);
    assert(count <= CANDIDATES);
    for (uint32_t c = 0; c < count; c++) {
        bw_dplane plane = plane_of_pair(b, candidates[c].pair);
        uint32_t side_counts[4] = {0};
        for (uint32_t i = 0; i < list.count; i++)
            side_counts[bw_polygon_classify(list.items[i].winding.points, list.items[i].winding.count, plane,
                                            BW_ON_EPSILON)]++;
        candidates[c].score /= 2 + side_counts[BW_SIDE_CROSS];
        if (candidates[c].score > best.score)
            best = candidates[c];
    }
    return plane_of_pair(b, best.pair);
}

// Vertical cuts on a grid come first, so that no wall's plane runs across the whole map.
static bool select_block_plane(const builder *b, bw_bounds block, int *axis, float *at)
{
    bw_vec3 size = bw_sub(block.max, block.min);
    *axis = size.y > size.x;
    *at = rintf(bw_component(bw_bounds_centre(block), *axis) / b->block) * b->block;
    return bw_component(size, *axis) > 1.25f * b->block;
}

static void partition(builder *b, splitters list, bw_dplane plane, splitters sides[2])
{
    for (uint32_t i = 0; i < list.count; i++) {
        bw_splitter piece = list.items[i];
        bw_winding whole = piece.winding;
        bw_plane_side relation = bw_polygon_classify(whole.points, whole.count, plane, BW_ON_EPSILON);
        if (relation == BW_SIDE_CROSS)
            bw_polygon_split(whole.points, whole.count, plane, BW_ON_EPSILON, &b->halves[0], &b->halves[1]);
        for (int side = 0; side < 2; side++) {
            if (relation == BW_SIDE_CROSS)
                piece.winding = bw_winding_copy(&b->pieces, bw_winding_of(&b->halves[side]));
            if (relation & (side ? BW_SIDE_BACK : BW_SIDE_FRONT))
                BW_PUSH(sides[side], piece);
        }
    }
}

// Builds the subtree for a list of splitters, which it frees. Returns its root, as a child in bw_node.
static int32_t build_node(builder *b, splitters list, bw_bounds block, uint32_t depth)
{
    bw_tree *tree = b->tree;
    int axis;
    float at;
    bool on_grid = select_block_plane(b, block, &axis, &at);
    b->work += list.count;
    b->too_complex |= depth >= BW_LIMIT_TREE_DEPTH || tree->nodes.count >= BW_LIMIT_COMPILED_NODES ||
                      b->work > BW_LIMIT_COMPILE_WORK || bw_cancelled(b->cancel);
    if (b->too_complex || (!on_grid && !list.count && depth)) {
        free(list.items);
        BW_PUSH(tree->leaves, (bw_tree_leaf){.bounds = bw_bounds_empty(), .cluster = -1, .area = -1});
        return -(int32_t)tree->leaves.count;
    }
    bw_bounds blocks[2] = {block, block};
    bw_dplane plane = bw_axial_plane(axis, bw_component(bw_bounds_centre(block), axis));
    if (on_grid) {
        plane.distance = at;
        *(axis ? &blocks[0].min.y : &blocks[0].min.x) = *(axis ? &blocks[1].max.y : &blocks[1].max.x) = at;
    } else if (list.count) {
        plane = select_split_plane(b, list);
    }
    splitters sides[2] = {0};
    partition(b, list, plane, sides);
    free(list.items);
    uint32_t node = tree->nodes.count;
    BW_PUSH(tree->nodes, (bw_tree_node){.plane = plane});
    for (int side = 0; side < 2; side++) {
        int32_t child = build_node(b, sides[side], blocks[side], depth + 1);
        tree->nodes.items[node].children[side] = child;
    }
    return (int32_t)node;
}

static void *build_candidate_tree(void *context, bw_random random, uint64_t *cost)
{
    const bw_tree_input *input = context;
    bw_vec3 size = bw_sub(input->box.max, input->box.min);
    builder b = {.planes = input->planes,
                 .tree = BW_NEW(bw_tree, 1),
                 .cancel = input->cancel,
                 .shuffled = input->tries,
                 .block = SMALLEST_BLOCK};
    while (b.block * MAX_BLOCKS_ACROSS < BW_MAX(size.x, size.y))
        b.block *= 2;
    b.scores = BW_NEW(double, input->planes->list.count / 2);
    b.tree->box = input->box;
    splitters list = {0};
    for (uint32_t i = 0; i < input->splitter_count; i++) {
        uint32_t place = b.shuffled ? bw_random_below(&random, i + 1) : i;
        BW_PUSH(list, input->splitters[i]);
        list.items[i] = list.items[place];
        list.items[place] = input->splitters[i];
    }
    build_node(&b, list, input->box, 0);
    bw_arena_free(&b.pieces);
    free(b.scores);
    *cost = b.too_complex ? UINT64_MAX : b.tree->nodes.count;
    if (!b.too_complex)
        return b.tree;
    bw_tree_destroy(b.tree);
    return NULL;
}

static void discard_tree(void *tree)
{
    bw_tree_destroy(tree);
}

bw_tree *bw_tree_build(const bw_tree_input *input, bw_error *error)
{
    bw_tree_input shared = *input;
    bw_tree *tree = bw_best_of(
        &(bw_best_of_job){BW_MAX(input->tries, 1), input->seed, build_candidate_tree, discard_tree, &shared}, NULL);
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
    free(tree->nodes.items);
    free(tree->leaves.items);
    free(tree->portals.items);
    bw_lists_free(&tree->leaf_portals);
    bw_lists_free(&tree->leaf_brushes);
    bw_box_tree_free(&tree->brush_boxes);
    bw_arena_free(&tree->arena);
    free(tree);
}

uint32_t bw_tree_leaf_at(const bw_tree *tree, bw_dvec3 point)
{
    int32_t child = 0;
    while (child >= 0)
        child = tree->nodes.items[child].children[bw_dplane_distance(tree->nodes.items[child].plane, point) <= 0];
    return (uint32_t)(-1 - child);
}

void bw_filter_winding(const bw_tree *tree, int32_t child, bw_winding polygon, const bw_tree_filter *filter)
{
    while (child >= 0) {
        const bw_tree_node *node = &tree->nodes.items[child];
        bw_plane_side relation = bw_polygon_classify(polygon.points, polygon.count, node->plane, filter->epsilon);
        if (relation == BW_SIDE_CROSS) {
            // A deep tree's worth of these would not fit on a stack.
            bw_polygon *halves = bw_resize(NULL, 2, sizeof *halves);
            bw_polygon_split(polygon.points, polygon.count, node->plane, filter->epsilon, &halves[0], &halves[1]);
            for (int side = 0; side < 2; side++)
                bw_filter_winding(tree, node->children[side], bw_winding_of(&halves[side]), filter);
            free(halves);
            return;
        }
        child = node->children[relation == BW_SIDE_ON ? bw_ddot(filter->facing, node->plane.normal) < 0
                                                      : relation == BW_SIDE_BACK];
    }
    filter->visit(filter->context, (uint32_t)(-1 - child), polygon);
}

void bw_filter_hull(const bw_tree *tree, int32_t child, bw_winding points, double margin, bw_indices *leaves)
{
    if (child < 0) {
        BW_PUSH(*leaves, (uint32_t)(-1 - child));
        return;
    }
    const bw_tree_node *node = &tree->nodes.items[child];
    bw_plane_side relation = bw_polygon_classify(points.points, points.count, node->plane, 0);
    for (int side = 0; side < 2; side++) {
        bw_dplane moved = {node->plane.normal, node->plane.distance + (side ? margin : -margin)};
        bw_plane_side wanted = side ? BW_SIDE_BACK : BW_SIDE_FRONT;
        if (relation & wanted || (margin > 0 && bw_polygon_classify(points.points, points.count, moved, 0) & wanted))
            bw_filter_hull(tree, node->children[side], points, margin, leaves);
    }
}
