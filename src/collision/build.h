/// The steps of bw_collision_create.
#pragma once

#include "collision/world.h"

/// What bw_bvh_build sorts: a convex, or the root of a smaller BVH.
typedef struct {
    bw_bounds bounds;
    uint32_t child, contents;
} bw_bvh_item;

typedef BW_ARRAY(bw_bvh_item) bw_bvh_items;

typedef struct {
    bw_collision *world;
    bw_bvh_items items; ///< one for each convex
    /// Sides made and list entries read. Ranges may overlap, so a small file can ask for any amount.
    uint64_t work;
} bw_collision_builder;

/// Counts work that is about to be done. False from the time that there is too much.
bool bw_collision_add_work(bw_collision_builder *builder, uint64_t work);

/// Takes all but `first_block` from `convex`.
void bw_add_convex(bw_collision_builder *builder, bw_convex convex, const bw_plane *sides, bw_bounds bounds);

/// From the axial sides. Compilers put those first, but nothing here depends on it.
bw_bounds bw_bounds_of_sides(const bw_plane *sides, uint32_t count);

/// Adds a convex for each facet of a patch.
void bw_add_facets(bw_collision_builder *builder, uint32_t face);

static inline void bw_set_bvh_lane(bw_bvh_node *node, uint32_t lane, const bw_bvh_item *item)
{
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][lane] = bw_component(item->bounds.min, axis);
        node->bounds[axis + 3][lane] = bw_component(item->bounds.max, axis);
    }
    node->children[lane] = item->child;
    node->contents[lane] = item->contents;
}

/// Sorts any number of items into new nodes, reordering `items`. Returns the root.
bw_bvh_item bw_bvh_build(bw_collision *world, bw_bvh_item *items, uint32_t count);
