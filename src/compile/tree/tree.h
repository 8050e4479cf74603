/// A BSP tree under construction: planes that cut a box into convex leaves, and the portals between those.
#pragma once

#include "base/box_tree.h"
#include "base/cancel.h"
#include "compile/geometry.h"
#include "compile/lists.h"

/// A structural polygon, whose plane must be in the tree.
typedef struct {
    bw_winding winding;
    uint32_t plane;
    bool hint; ///< hints are used first
} bw_splitter;

typedef struct {
    bw_dplane plane;
    int32_t children[2]; ///< as in bw_node
} bw_tree_node;

typedef struct {
    bw_bounds bounds;
    bw_dvec3 centre;
    double surface; ///< the area of its portals; 0 if it is too thin to have any
    bool open;      ///< it is neither solid nor outside the map
    int32_t cluster, area;
} bw_tree_leaf;

/// The winding that two leaves share. It faces into the first.
typedef struct {
    bw_winding winding;
    uint32_t leaves[2]; ///< the first is BW_NONE on the box's border
    uint32_t node;      ///< whose plane it lies in; BW_NONE there too
} bw_portal;

typedef struct {
    bw_bounds box;
    BW_ARRAY(bw_tree_node) nodes; ///< at least one; children follow their parents
    BW_ARRAY(bw_tree_leaf) leaves;
    BW_ARRAY(bw_portal) portals;
    bw_lists leaf_portals;
    bw_lists leaf_brushes;   ///< the world brushes in each leaf; not closed until the tree is final
    bw_box_tree brush_boxes; ///< of the same brushes; empty until then
    bw_arena arena;
} bw_tree;

typedef struct {
    const bw_planes *planes;
    const bw_splitter *splitters;
    uint32_t splitter_count;
    bw_bounds box;
    uint32_t tries; ///< 0 for the heuristic
    uint64_t seed;
    const atomic_bool *cancel;
} bw_tree_input;

/// Makes the nodes, and leaves with no bounds, cluster or area yet. NULL if the tree is past a limit, or is cancelled.
bw_tree *bw_tree_build(const bw_tree_input *input, bw_error *error);
void bw_tree_destroy(bw_tree *tree);

/// Makes the portals, and finds each leaf's bounds, centre and surface area.
bool bw_make_portals(bw_tree *tree, bw_error *error);

static inline bool bw_joins_open_leaves(const bw_tree *tree, const bw_portal *portal)
{
    return portal->leaves[0] != BW_NONE && tree->leaves.items[portal->leaves[0]].open &&
           tree->leaves.items[portal->leaves[1]].open;
}

uint32_t bw_tree_leaf_at(const bw_tree *tree, bw_dvec3 point);

/// Where bw_filter_winding sends the pieces of a polygon.
typedef struct {
    bw_dvec3 facing; ///< a piece that lies in a node's plane goes to the side that this points to
    double epsilon;
    void (*visit)(void *context, uint32_t leaf, bw_winding piece);
    void *context;
} bw_tree_filter;

/// Cuts a polygon into a piece for each leaf below `child`, which is 0 for the root.
void bw_filter_winding(const bw_tree *tree, int32_t child, bw_winding polygon, const bw_tree_filter *filter);

/// Adds each leaf below `child` that the points' hull, grown by `margin`, may overlap.
void bw_filter_hull(const bw_tree *tree, int32_t child, bw_winding points, double margin, bw_indices *leaves);
