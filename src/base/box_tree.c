// Each node splits its boxes at the middle of their centres' longest axis. Nodes are stored depth first, each with the
// number of the node that follows its subtree, so that a query needs no stack.
#include "base/box_tree.h"

/// Below MAX_SPATIAL_DEPTH, nodes are halved by count, which bounds the recursion for any input.
enum { LEAF_BOXES = 6, MAX_SPATIAL_DEPTH = 64 };

struct bw_box_node {
    bw_bounds bounds;
    uint32_t first, count; ///< a leaf's boxes; else `count` is 0
    uint32_t skip;
};

// Returns how many come first.
static uint32_t partition(bw_boxed *boxes, uint32_t count)
{
    bw_bounds centres = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = bw_bounds_add_point(centres, bw_bounds_centre(boxes[i].bounds));
    bw_vec3 size = bw_sub(centres.max, centres.min);
    int axis = size.z > BW_MAX(size.x, size.y) ? 2 : size.y > size.x;
    float middle = bw_component(bw_bounds_centre(centres), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        bw_boxed box = boxes[i];
        boxes[i] = boxes[below];
        boxes[below] = box;
        below += bw_component(bw_bounds_centre(box.bounds), axis) < middle;
    }
    return below && below < count ? below : count / 2;
}

static bw_bounds build_node(bw_box_tree *tree, uint32_t first, uint32_t count, uint32_t depth,
                            const atomic_bool *cancel)
{
    uint32_t index = tree->nodes.count;
    struct bw_box_node node = {bw_bounds_empty(), first, count <= LEAF_BOXES || bw_cancelled(cancel) ? count : 0, 0};
    BW_PUSH(tree->nodes, node);
    for (uint32_t i = first; i < first + node.count; i++)
        node.bounds = bw_bounds_union(node.bounds, tree->boxes.items[i].bounds);
    if (!node.count) {
        uint32_t below = depth < MAX_SPATIAL_DEPTH ? partition(tree->boxes.items + first, count) : count / 2;
        node.bounds = build_node(tree, first, below, depth + 1, cancel);
        node.bounds = bw_bounds_union(node.bounds, build_node(tree, first + below, count - below, depth + 1, cancel));
    }
    node.skip = tree->nodes.count;
    tree->nodes.items[index] = node;
    return node.bounds;
}

void bw_box_tree_build(bw_box_tree *tree, const atomic_bool *cancel)
{
    if (tree->boxes.count)
        build_node(tree, 0, tree->boxes.count, 0, cancel);
}

void bw_box_tree_free(bw_box_tree *tree)
{
    free(tree->boxes.items);
    free(tree->nodes.items);
    *tree = (bw_box_tree){0};
}

uint32_t bw_box_tree_query(const bw_box_tree *tree, bw_bounds bounds, bw_box_visitor *visit, void *context)
{
    uint32_t tested = 0;
    for (uint32_t at = 0; at < tree->nodes.count; tested++) {
        const struct bw_box_node *node = &tree->nodes.items[at];
        bool touches = bw_bounds_overlap(node->bounds, bounds);
        at = touches ? at + 1 : node->skip;
        for (uint32_t i = node->first; touches && i < node->first + node->count; i++, tested++)
            if (bw_bounds_overlap(tree->boxes.items[i].bounds, bounds) && !visit(context, tree->boxes.items[i].number))
                return tested;
    }
    return tested;
}

// The slab method, with boxes padded for rounding.
static bool crosses_box(bw_bounds box, bw_vec3 from, bw_vec3 inverse)
{
    bw_vec3 a = bw_multiply(bw_sub(bw_sub(box.min, from), bw_splat(0.125f)), inverse);
    bw_vec3 b = bw_multiply(bw_add(bw_sub(box.max, from), bw_splat(0.125f)), inverse);
    float enter = BW_MAX(BW_MAX(BW_MIN(a.x, b.x), BW_MIN(a.y, b.y)), BW_MIN(a.z, b.z));
    float leave = BW_MIN(BW_MIN(BW_MAX(a.x, b.x), BW_MAX(a.y, b.y)), BW_MAX(a.z, b.z));
    return enter <= leave && enter <= 1 && leave >= 0;
}

uint32_t bw_box_tree_query_segment(const bw_box_tree *tree, bw_vec3 from, bw_vec3 to, bw_box_visitor *visit,
                                   void *context)
{
    bw_vec3 way = bw_sub(to, from);
    bw_vec3 inverse = {1 / (way.x + copysignf(1e-9f, way.x)), 1 / (way.y + copysignf(1e-9f, way.y)),
                       1 / (way.z + copysignf(1e-9f, way.z))};
    uint32_t tested = 0;
    for (uint32_t at = 0; at < tree->nodes.count; tested++) {
        const struct bw_box_node *node = &tree->nodes.items[at];
        bool crosses = crosses_box(node->bounds, from, inverse);
        at = crosses ? at + 1 : node->skip;
        for (uint32_t i = node->first; crosses && i < node->first + node->count; i++, tested++)
            if (!visit(context, tree->boxes.items[i].number))
                return tested;
    }
    return tested;
}
