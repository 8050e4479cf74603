// Builds a BSP tree that stores polygons in its nodes, unlike a map's tree, whose faces are in the leaves.
//
// Each step chooses a plane, keeps the polygons that lie in it, and sends the rest to the front or the back child,
// splitting those that cross it. The choice is random, so several trees may be built and the smallest kept.
#include "base/best_of.h"
#include "base/limits.h"
#include "painter/fragments.h"

/// A list that still needs a node, and where to link it.
typedef struct {
    bw_fragments fragments;
    uint32_t parent, side, depth;
} task;

typedef struct {
    bw_triangles input;
    bw_random random;
    const bw_dplane *planes; ///< if set, these are used in turn in place of any choice
    uint32_t plane_count;

    bw_painter_tree *tree;
    bw_point_pool pool;
    BW_ARRAY(task) tasks; ///< a stack: a tree of polygons can be too deep for recursion
    uint64_t work;
} builder;

static void add_node(builder *build, task next, bw_dplane plane)
{
    bw_painter_tree *tree = build->tree;
    bw_fragments sorted[3] = {0};
    bw_partition_fragments(next.fragments, plane, &build->pool, sorted);
    uint32_t self = tree->nodes.count;
    BW_PUSH(tree->nodes, (bw_painter_node){plane, {BW_NONE, BW_NONE}, tree->fragments.count, sorted[BW_SIDE_ON].count});
    if (next.parent != BW_NONE)
        tree->nodes.items[next.parent].children[next.side] = self;
    tree->depth = BW_MAX(tree->depth, next.depth);

    for (uint32_t i = 0; i < sorted[BW_SIDE_ON].count; i++) {
        bw_fragment fragment = sorted[BW_SIDE_ON].items[i];
        BW_PUSH(tree->fragments, (bw_fragment){fragment.triangle, tree->points.count, fragment.point_count});
        for (uint32_t j = 0; j < fragment.point_count; j++)
            BW_PUSH(tree->points, build->pool.items[fragment.first_point + j]);
    }
    free(sorted[BW_SIDE_ON].items);
    for (uint32_t side = 0; side < 2; side++)
        if (sorted[BW_SIDE_FRONT + side].count)
            BW_PUSH(build->tasks, (task){sorted[BW_SIDE_FRONT + side], self, side, next.depth + 1});
}

static bw_painter_tree *build_tree(builder build)
{
    bw_painter_tree *tree = build.tree = BW_NEW(bw_painter_tree, 1);
    bw_fragments all = bw_fragments_of(build.input, &build.pool);
    tree->polygon_count = all.count;
    if (all.count)
        BW_PUSH(build.tasks, (task){all, BW_NONE, 0, 1});
    bool valid = true;
    while (build.tasks.count) {
        task next = build.tasks.items[--build.tasks.count];
        valid = valid && (build.work += next.fragments.count) <= BW_LIMIT_PAINTER_WORK &&
                build.pool.count <= BW_LIMIT_PAINTER_POINTS && (!build.planes || tree->nodes.count < build.plane_count);
        if (valid)
            add_node(&build, next,
                     build.planes ? build.planes[tree->nodes.count]
                                  : bw_choose_splitter(build.input, next.fragments, &build.pool, &build.random));
        free(next.fragments.items);
    }
    free(build.tasks.items);
    free(build.pool.items);
    if (valid && (!build.planes || tree->nodes.count == build.plane_count))
        return tree;
    bw_painter_tree_destroy(tree);
    return NULL;
}

static void *try_once(void *context, bw_random random, uint64_t *cost)
{
    bw_painter_tree *tree = build_tree((builder){.input = *(const bw_triangles *)context, .random = random});
    *cost = tree ? tree->fragments.count : UINT32_MAX;
    return tree;
}

static void discard(void *tree)
{
    bw_painter_tree_destroy(tree);
}

bw_painter_tree *bw_painter_tree_build(bw_triangles input, uint32_t tries, uint64_t seed, uint64_t *fragments,
                                       bw_error *error)
{
    bw_painter_tree *tree = bw_best_of(&(bw_best_of_job){tries, seed, try_once, discard, &input}, fragments);
    if (!tree)
        bw_error_set(error, BW_LIMIT, "its painter's order is past the limit of %d corners, or of %d polygons sorted",
                     BW_LIMIT_PAINTER_POINTS, BW_LIMIT_PAINTER_WORK);
    return tree;
}

bw_painter_tree *bw_painter_tree_rebuild(bw_triangles input, const bw_dplane *planes, uint32_t plane_count)
{
    for (uint32_t i = 0; i < plane_count; i++)
        if (!(fabs(bw_dlength(planes[i].normal) - 1) < 1e-9) || !__builtin_isfinite(planes[i].distance))
            return NULL;
    return build_tree((builder){.input = input, .planes = planes, .plane_count = plane_count});
}

void bw_painter_tree_destroy(bw_painter_tree *tree)
{
    if (!tree)
        return;
    free(tree->nodes.items);
    free(tree->fragments.items);
    free(tree->points.items);
    free(tree);
}
