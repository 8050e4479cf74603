/// The steps of bw_collision_create.
#pragma once

#include "collision/world.h"

/// A solid or a branch, on its way into a branch.
typedef struct {
    bw_bounds bounds;
    uint32_t child, contents;
} bw_bvh_item;

typedef BW_ARRAY(bw_bvh_item) bw_bvh_items;

typedef struct {
    bw_collision *world;
    bw_bvh_items items; ///< one for each of the world's
    /// Sides made and list entries read. Ranges may overlap, so a small file can ask for any amount.
    uint64_t work;
} bw_collision_builder;

/// Counts work that is about to be done. False from the time that there is too much.
bool bw_collision_add_work(bw_collision_builder *builder, uint64_t work);

/// Takes all but `first_block` from `solid`.
void bw_add_convex(bw_collision_builder *builder, bw_convex solid, const bw_plane *sides, bw_bounds bounds);

/// From the axial sides. Compilers put those first, but nothing here depends on it.
bw_bounds bw_bounds_of_sides(const bw_plane *sides, uint32_t count);

/// Adds a solid for each facet of a patch.
void bw_add_facets(bw_collision_builder *builder, uint32_t face);

/// Sorts any number of parts into new branches, reordering `parts`. Returns the root.
bw_bvh_item bw_bvh_build(bw_collision *world, bw_bvh_item *parts, uint32_t count);
