// Finds the portals, the windings at which leaves meet (q3map2: MakeTreePortals).
//
// A node's plane is clipped to the node's convex region. That winding is filtered down the front subtree, and each
// piece then down the back subtree, so that each final piece has one leaf on either side. The six sides of the bounding
// box give the portals to the void.
#include "base/limits.h"
#include "compile/tree/tree.h"

#define PORTAL_EPSILON 1e-4

typedef struct {
    bw_tree *tree;
    BW_ARRAY(bw_dplane) region; ///< outward planes of the current node's region
    bw_polygon polygon;
    bw_portal portal; ///< the one being made
} portal_builder;

static void visit_back_leaf(void *context, uint32_t leaf, bw_winding piece)
{
    portal_builder *b = context;
    if (b->tree->portals.count == BW_LIMIT_COMPILED_PORTALS)
        return;
    b->portal.leaves[1] = leaf;
    b->portal.winding = bw_winding_copy(&b->tree->arena, piece);
    BW_PUSH(b->tree->portals, b->portal);
}

static void visit_front_leaf(void *context, uint32_t leaf, bw_winding piece)
{
    portal_builder *b = context;
    const bw_tree_node *node = &b->tree->nodes.items[b->portal.node];
    b->portal.leaves[0] = leaf;
    bw_tree_filter filter = {bw_dscale(node->plane.normal, -1), PORTAL_EPSILON, visit_back_leaf, b};
    bw_filter_winding(b->tree, node->children[1], piece, &filter);
}

static bool clip_plane_to_region(portal_builder *b, bw_dplane plane)
{
    bw_polygon_of_plane(&b->polygon, plane, 4 * BW_LIMIT_SOURCE_COORDINATE);
    for (uint32_t i = 0; i < b->region.count; i++)
        if (!bw_polygon_clip(&b->polygon, b->region.items[i], PORTAL_EPSILON))
            return false;
    return true;
}

static void make_node_portals(portal_builder *b, int32_t child)
{
    if (child < 0 || b->tree->portals.count == BW_LIMIT_COMPILED_PORTALS)
        return;
    const bw_tree_node *node = &b->tree->nodes.items[child];
    b->portal.node = (uint32_t)child;
    if (clip_plane_to_region(b, node->plane))
        bw_filter_winding(b->tree, node->children[0], bw_winding_of(&b->polygon),
                          &(bw_tree_filter){node->plane.normal, PORTAL_EPSILON, visit_front_leaf, b});
    for (int side = 0; side < 2; side++) {
        BW_PUSH(b->region, side ? node->plane : bw_dplane_flipped(node->plane));
        make_node_portals(b, node->children[side]);
        b->region.count--;
    }
}

static void measure_leaves(bw_tree *tree)
{
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        double area = bw_winding_area(portal->winding);
        bw_dvec3 centre = bw_winding_centre(portal->winding);
        bw_bounds bounds = bw_winding_bounds(portal->winding);
        for (int side = portal->leaves[0] == BW_NONE; side < 2 && area > 0; side++) {
            bw_tree_leaf *leaf = &tree->leaves.items[portal->leaves[side]];
            leaf->surface += area;
            leaf->centre = bw_dlerp(leaf->centre, centre, area / leaf->surface);
            leaf->bounds = bw_bounds_union(leaf->bounds, bounds);
            bw_lists_add(&tree->leaf_portals, portal->leaves[side], i);
        }
    }
    bw_lists_close(&tree->leaf_portals, tree->leaves.count);
}

bool bw_make_portals(bw_tree *tree, bw_error *error)
{
    portal_builder b = {.tree = tree, .portal = {.leaves = {BW_NONE, BW_NONE}, .node = BW_NONE}};
    for (int side = 0; side < 6; side++)
        BW_PUSH(b.region, bw_box_plane(tree->box, side));
    for (int side = 0; side < 6; side++) {
        bw_dplane border = b.region.items[side];
        if (clip_plane_to_region(&b, border))
            bw_filter_winding(tree, 0, bw_winding_of(&b.polygon),
                              &(bw_tree_filter){bw_dscale(border.normal, -1), PORTAL_EPSILON, visit_back_leaf, &b});
    }
    make_node_portals(&b, 0);
    free(b.region.items);
    measure_leaves(tree);
    return tree->portals.count < BW_LIMIT_COMPILED_PORTALS ||
           bw_fail(error, BW_LIMIT, "the map has more than the limit of %d portals; make the intricate brushes detail",
                   BW_LIMIT_COMPILED_PORTALS);
}
