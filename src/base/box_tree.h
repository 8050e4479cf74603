/// A bounding volume hierarchy that finds, among many boxes, those that touch another.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

typedef struct {
    bw_bounds bounds;
    uint32_t number; ///< the caller's own
} bw_boxed;

/// Empty when zeroed. Push its `boxes`, and then build it, which reorders them.
typedef struct {
    BW_ARRAY(bw_boxed) boxes;
    BW_ARRAY(struct bw_box_node) nodes;
} bw_box_tree;

void bw_box_tree_build(bw_box_tree *tree);
void bw_box_tree_free(bw_box_tree *tree);

/// Calls `visit` for each box that touches `bounds`, until it returns false.
void bw_box_tree_query(const bw_box_tree *tree, bw_bounds bounds, bool (*visit)(void *context, uint32_t number),
                       void *context);
