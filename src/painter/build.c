#include "base/best_of.h"
#include "base/limits.h"
#include "painter/splitter.h"

/// A list that still needs a node, and where that hangs.
typedef struct {
    bw_pieces pieces;
    uint32_t parent, side, depth;
} task;

typedef struct {
    bw_triangles input;
    bw_random random;
    const bw_dplane *planes; ///< if set, these are used in turn in place of any choice
    uint32_t plane_count;

    bw_painter_tree *order;
    bw_point_pool pool;
    BW_ARRAY(task) tasks; ///< a stack: a tree of polygons can be too deep for recursion
    uint64_t work;
} builder;

static void add_node(builder *build, task next, bw_dplane plane)
{
    bw_painter_tree *order = build->order;
    bw_pieces sorted[3] = {0};
    bw_sort_pieces(next.pieces, plane, &build->pool, sorted);
    uint32_t self = order->nodes.count;
    BW_PUSH(order->nodes,
            (bw_painter_node){plane, {BW_NONE, BW_NONE}, order->fragments.count, sorted[BW_SIDE_ON].count});
    if (next.parent != BW_NONE)
        order->nodes.items[next.parent].children[next.side] = self;
    order->depth = BW_MAX(order->depth, next.depth);

    for (uint32_t i = 0; i < sorted[BW_SIDE_ON].count; i++) {
        bw_fragment piece = sorted[BW_SIDE_ON].items[i];
        BW_PUSH(order->fragments, (bw_fragment){piece.triangle, order->points.count, piece.point_count});
        for (uint32_t j = 0; j < piece.point_count; j++)
            BW_PUSH(order->points, build->pool.items[piece.first_point + j]);
    }
    free(sorted[BW_SIDE_ON].items);
    for (uint32_t side = 0; side < 2; side++)
        if (sorted[BW_SIDE_FRONT + side].count)
            BW_PUSH(build->tasks, (task){sorted[BW_SIDE_FRONT + side], self, side, next.depth + 1});
}

static bw_painter_tree *grow(builder build)
{
    bw_painter_tree *order = build.order = BW_NEW(bw_painter_tree, 1);
    bw_pieces all = bw_pieces_of(build.input, &build.pool);
    order->polygon_count = all.count;
    if (all.count)
        BW_PUSH(build.tasks, (task){all, BW_NONE, 0, 1});
    bool sound = true;
    while (build.tasks.count) {
        task next = build.tasks.items[--build.tasks.count];
        sound = sound && (build.work += next.pieces.count) <= BW_LIMIT_PAINTER_WORK &&
                build.pool.count <= BW_LIMIT_PAINTER_POINTS &&
                (!build.planes || order->nodes.count < build.plane_count);
        if (sound)
            add_node(&build, next,
                     build.planes ? build.planes[order->nodes.count]
                                  : bw_choose_splitter(build.input, next.pieces, &build.pool, &build.random));
        free(next.pieces.items);
    }
    free(build.tasks.items);
    free(build.pool.items);
    if (sound && (!build.planes || order->nodes.count == build.plane_count))
        return order;
    bw_painter_tree_destroy(order);
    return NULL;
}

static void *try_once(void *context, bw_random random, uint64_t *cost)
{
    bw_painter_tree *order = grow((builder){.input = *(const bw_triangles *)context, .random = random});
    *cost = order ? order->fragments.count : UINT32_MAX;
    return order;
}

static void discard(void *order)
{
    bw_painter_tree_destroy(order);
}

bw_painter_tree *bw_painter_tree_build(bw_triangles input, uint32_t tries, uint64_t seed, uint64_t *fragments,
                                       bw_error *error)
{
    bw_painter_tree *order = bw_best_of(&(bw_best_of_job){tries, seed, try_once, discard, &input}, fragments);
    if (!order)
        bw_error_set(error, BW_LIMIT, "its painter's order is past the limit of %d corners, or of %d polygons sorted",
                     BW_LIMIT_PAINTER_POINTS, BW_LIMIT_PAINTER_WORK);
    return order;
}

bw_painter_tree *bw_painter_tree_rebuild(bw_triangles input, const bw_dplane *planes, uint32_t plane_count)
{
    for (uint32_t i = 0; i < plane_count; i++)
        if (!(fabs(bw_dlength(planes[i].normal) - 1) < 1e-9) || !isfinite(planes[i].distance))
            return NULL;
    return grow((builder){.input = input, .planes = planes, .plane_count = plane_count});
}

void bw_painter_tree_destroy(bw_painter_tree *order)
{
    if (!order)
        return;
    free(order->nodes.items);
    free(order->fragments.items);
    free(order->points.items);
    free(order);
}
