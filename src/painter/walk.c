// The painter's algorithm by an in-order walk of a polygon BSP tree (Fuchs, Kedem and Naylor, 1980).
//
// Nothing on the far side of a plane can hide anything on the eye's side. So at each node the far child is visited
// first, then the polygons in the plane, then the near child. Quake III uses a depth buffer instead.
#include "base/limits.h"
#include "painter/fragments.h"

/// Either a subtree with the moving fragments that fall in it, or a node's own plane with those that lie in that.
typedef struct {
    uint32_t node; ///< BW_NONE where the tree has ended
    bool is_plane;
    bw_fragments moving;
} step;

typedef struct {
    const bw_painter_tree *tree;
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

static void visit_coplanar(walker *walk, step plane)
{
    const bw_painter_tree *tree = walk->tree;
    walk->layer++;
    for (uint32_t i = 0; plane.node != BW_NONE && i < tree->nodes.items[plane.node].fragment_count; i++) {
        bw_fragment fragment = tree->fragments.items[tree->nodes.items[plane.node].first_fragment + i];
        walk->visit(walk->context,
                    &(bw_painter_polygon){fragment.triangle, false, walk->layer,
                                          tree->points.items + fragment.first_point, fragment.point_count});
    }
    for (uint32_t i = 0; i < plane.moving.count; i++) {
        bw_fragment fragment = plane.moving.items[i];
        walk->visit(walk->context,
                    &(bw_painter_polygon){fragment.triangle, true, walk->layer, walk->pool.items + fragment.first_point,
                                          fragment.point_count});
    }
}

static void push(walker *walk, step next)
{
    if (next.node != BW_NONE || next.moving.count)
        BW_PUSH(walk->steps, next);
}

// Where the tree has ended, the moving fragments are ordered among themselves by planes chosen on the spot.
static void descend(walker *walk, step subtree)
{
    bw_painter_node node = {.children = {BW_NONE, BW_NONE}};
    if (subtree.node != BW_NONE)
        node = walk->tree->nodes.items[subtree.node];
    else
        node.plane = bw_choose_splitter(walk->moving, subtree.moving, &walk->pool, &walk->random);
    bw_fragments sorted[3] = {0};
    // Past the limit, they are visited here, unsorted.
    if ((walk->work += subtree.moving.count) > BW_LIMIT_PAINTER_MOVING_WORK)
        for (uint32_t i = 0; i < subtree.moving.count; i++)
            BW_PUSH(sorted[BW_SIDE_ON], subtree.moving.items[i]);
    else
        bw_partition_fragments(subtree.moving, node.plane, &walk->pool, sorted);

    int near_side = bw_dplane_distance(node.plane, walk->eye) < 0;
    // The stack reverses these: the far side, then the plane, then the near side.
    push(walk, (step){node.children[near_side], false, sorted[BW_SIDE_FRONT + near_side]});
    push(walk, (step){subtree.node, true, sorted[BW_SIDE_ON]});
    push(walk, (step){node.children[!near_side], false, sorted[BW_SIDE_BACK - near_side]});
}

void bw_walk_back_to_front(const bw_painter_tree *tree, bw_dvec3 eye, bw_triangles moving,
                           void (*visit)(void *context, const bw_painter_polygon *polygon), void *context)
{
    walker walk = {.tree = tree, .eye = eye, .moving = moving, .visit = visit, .context = context};
    push(&walk, (step){tree->nodes.count ? 0 : BW_NONE, false, bw_fragments_of(moving, &walk.pool)});
    while (walk.steps.count) {
        step next = walk.steps.items[--walk.steps.count];
        if (next.is_plane)
            visit_coplanar(&walk, next);
        else
            descend(&walk, next);
        free(next.moving.items);
    }
    free(walk.steps.items);
    free(walk.pool.items);
}
