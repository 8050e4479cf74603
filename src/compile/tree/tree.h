/// A tree of planes that cuts a box into convex cells, and the portals between them.
#pragma once

#include "compile/geometry.h"
#include "compile/lists.h"

/// A polygon whose plane must be in the tree.
typedef struct {
    bw_winding outline;
    uint32_t plane;
    bool hint; ///< it is used before any that is not
} bw_divider;

typedef struct {
    bw_dplane plane;
    int32_t children[2]; ///< as in bw_node
} bw_fork;

typedef struct {
    bw_bounds bounds;
    bw_dvec3 centre;
    double surface; ///< the area of its portals; 0 if it is too thin to have any
    bool open;
    int32_t cluster, area;
} bw_tree_leaf;

/// Where two cells meet. It faces into the first.
typedef struct {
    bw_winding outline;
    uint32_t cells[2]; ///< the first is BW_NONE on the box's border
    uint32_t fork;     ///< whose plane it lies in; BW_NONE there too
} bw_portal;

typedef struct {
    bw_bounds box;
    BW_ARRAY(bw_fork) forks; ///< at least one; children follow their parents
    BW_ARRAY(bw_tree_leaf) cells;
    BW_ARRAY(bw_portal) portals;
    bw_lists cell_portals;
    bw_arena arena;
} bw_tree;

typedef struct {
    const bw_planes *planes;
    const bw_divider *dividers;
    uint32_t divider_count;
    bw_bounds box;
    uint32_t tries; ///< 0 for the heuristic
    uint64_t seed;
} bw_tree_plan;

/// Makes the forks, and cells that are blank. NULL if the tree is past a limit.
bw_tree *bw_tree_build(const bw_tree_plan *plan, bw_error *error);
void bw_tree_destroy(bw_tree *tree);

/// Makes the portals, and measures the cells.
bool bw_find_portals(bw_tree *tree, bw_error *error);

static inline bool bw_joins_open_cells(const bw_tree *tree, const bw_portal *portal)
{
    return portal->cells[0] != BW_NONE && tree->cells.items[portal->cells[0]].open &&
           tree->cells.items[portal->cells[1]].open;
}

uint32_t bw_cell_at(const bw_tree *tree, bw_dvec3 point);

/// Where bw_tree_sift sends the pieces of a polygon.
typedef struct {
    bw_dvec3 lean; ///< a piece that lies in a fork's plane goes to the side that this points to
    double epsilon;
    void (*visit)(void *context, uint32_t cell, bw_winding piece);
    void *context;
} bw_sieve;

/// Cuts a polygon into a piece for each cell below `child`.
void bw_tree_sift(const bw_tree *tree, int32_t child, bw_winding polygon, const bw_sieve *sieve);

/// Adds each cell that the points' hull, grown by `margin`, may overlap.
void bw_cells_near(const bw_tree *tree, bw_winding points, double margin, bw_indices *cells);
