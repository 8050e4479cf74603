/// The tree stage: from the world's brushes to a BSP tree whose leaves are known to be inside or outside.
#pragma once

#include "compile/state.h"
#include "compile/tree/tree.h"

/// Makes the tree with its open leaves, areas and leaf brushes, and sets the state's `leak`. NULL after an error.
bw_tree *bw_build_world_tree(bw_compile_state *state, bw_error *error);

/// Opens the leaves that entities can reach. If they reach the void, that is a leak, and all but solid leaves are open.
void bw_flood_entities(bw_compile_state *state, bw_tree *tree);
/// Gives each open leaf its area.
void bw_flood_areas(const bw_compile_state *state, bw_tree *tree);

/// The convex hull of the pieces of a side that face open leaves, and are not inside one of the tree's `brush_boxes`.
bw_winding bw_visible_hull(bw_compile_state *state, const bw_tree *tree, const bw_map_brush *brush, uint32_t side);
