/// A bounding volume hierarchy that finds, among many boxes, those that touch another box or a segment.
#pragma once

#include "base/cancel.h"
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

/// `cancel` may be NULL. A tree whose build it ends gives the same answers, slowly.
void bw_box_tree_build(bw_box_tree *tree, const atomic_bool *cancel);
void bw_box_tree_free(bw_box_tree *tree);

/// Returns false to end the query.
typedef bool bw_box_visitor(void *context, uint32_t number);

/// Visits each box that touches `bounds`. Returns how many nodes and boxes were tested.
uint32_t bw_box_tree_query(const bw_box_tree *tree, bw_bounds bounds, bw_box_visitor *visit, void *context);
/// The same for each box that the segment crosses, and some near it, in no order.
uint32_t bw_box_tree_query_segment(const bw_box_tree *tree, bw_vec3 from, bw_vec3 to, bw_box_visitor *visit,
                                   void *context);
