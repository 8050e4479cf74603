#include "base/limits.h"
#include "painter/splitter.h"

/// Either a subtree with the moving pieces that fall in it, or a node's own plane with those that lie in that.
typedef struct {
    uint32_t node; ///< BW_NONE where the tree has ended
    bool is_plane;
    bw_pieces moving;
} step;

typedef struct {
    const bw_painter_tree *order;
    bw_dvec3 eye;
    bw_triangles moving;
    void (*visit)(void *context, const bw_painter_polygon *polygon);
    void *context;

    bw_point_pool pool;
    BW_ARRAY(step) steps;
    bw_random random;
    uint32_t layer;
    uint64_t work;
} walker;

static void paint(walker *walk, step plane)
{
    const bw_painter_tree *order = walk->order;
    walk->layer++;
    for (uint32_t i = 0; plane.node != BW_NONE && i < order->nodes.items[plane.node].fragment_count; i++) {
        bw_fragment fragment = order->fragments.items[order->nodes.items[plane.node].first_fragment + i];
        walk->visit(walk->context,
                    &(bw_painter_polygon){fragment.triangle, false, walk->layer,
                                          order->points.items + fragment.first_point, fragment.point_count});
    }
    for (uint32_t i = 0; i < plane.moving.count; i++) {
        bw_fragment piece = plane.moving.items[i];
        walk->visit(walk->context, &(bw_painter_polygon){piece.triangle, true, walk->layer,
                                                         walk->pool.items + piece.first_point, piece.point_count});
    }
}

static void push(walker *walk, step next)
{
    if (next.node != BW_NONE || next.moving.count)
        BW_PUSH(walk->steps, next);
}

// Where the tree has ended, the moving pieces are ordered among themselves by planes chosen on the spot.
static void descend(walker *walk, step subtree)
{
    bw_painter_node node = {.children = {BW_NONE, BW_NONE}};
    if (subtree.node != BW_NONE)
        node = walk->order->nodes.items[subtree.node];
    else
        node.plane = bw_choose_splitter(walk->moving, subtree.moving, &walk->pool, &walk->random);
    bw_pieces sorted[3] = {0};
    // Past the limit, they are painted where they have got to.
    if ((walk->work += subtree.moving.count) > BW_LIMIT_PAINTER_MOVING_WORK && subtree.moving.count)
        for (uint32_t i = 0; i < subtree.moving.count; i++)
            BW_PUSH(sorted[BW_SIDE_ON], subtree.moving.items[i]);
    else
        bw_sort_pieces(subtree.moving, node.plane, &walk->pool, sorted);

    int near = bw_dplane_distance(node.plane, walk->eye) < 0;
    push(walk, (step){node.children[near], false, sorted[BW_SIDE_FRONT + near]});
    push(walk, (step){subtree.node, true, sorted[BW_SIDE_ON]});
    push(walk, (step){node.children[!near], false, sorted[BW_SIDE_BACK - near]});
}

void bw_walk_back_to_front(const bw_painter_tree *order, bw_dvec3 eye, bw_triangles moving,
                           void (*visit)(void *context, const bw_painter_polygon *polygon), void *context)
{
    walker walk = {.order = order, .eye = eye, .moving = moving, .visit = visit, .context = context};
    push(&walk, (step){order->nodes.count ? 0 : BW_NONE, false, bw_pieces_of(moving, &walk.pool)});
    while (walk.steps.count) {
        step next = walk.steps.items[--walk.steps.count];
        if (next.is_plane)
            paint(&walk, next);
        else
            descend(&walk, next);
        free(next.moving.items);
    }
    free(walk.steps.items);
    free(walk.pool.items);
}
