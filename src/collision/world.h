/// What bw_collision_create builds, for this folder and its tests.
///
/// Brushes and patch facets become convex *solids*. The top of the map's node tree is kept as *gates*. Each subtree
/// below them is a *cell*, and what its leaves list is sorted into an eight-way hierarchy of boxes, the *branches*.
#pragma once

#include "collision/collision.h"

enum { BW_LANES = 8 };

/// Eight outward planes. Spare lanes hold a plane that everything is behind.
typedef struct {
    float x[BW_LANES], y[BW_LANES], z[BW_LANES], distance[BW_LANES];
} bw_plane_block;

/// A facet's sides are its plane, then one through each edge, then bevels, and last its plane reversed.
typedef struct {
    uint32_t first_block;
    uint16_t side_count;
    uint16_t edge_count; ///< 0 for a brush
    uint32_t owner;      ///< the brush, or the patch's face
    uint32_t contents;
} bw_convex;

/// Marks a child that is a solid, and not a branch.
#define BW_BVH_LEAF 0x80000000U

/// The boxes of eight children. Spare lanes have no contents.
typedef struct {
    float bounds[6][BW_LANES]; ///< low X, Y and Z, then high
    uint32_t contents[BW_LANES];
    uint32_t children[BW_LANES];
} bw_bvh_node;

/// Holds for a cell's or a model's branches together with those of a patch in it.
enum { BW_MAX_BVH_DEPTH = 40 };

typedef struct {
    bw_plane plane;
    int32_t children[2]; ///< front, then back; a negative child c is the cell whose root is branch -1 - c
} bw_top_node;

struct bw_sweep;

struct bw_collision {
    const bw_bsp *bsp;
    BW_ARRAY(bw_convex) convexes; ///< every brush by its own number, then the facets in the order of their faces
    BW_ARRAY(bw_plane_block) blocks;
    BW_ARRAY(bw_bvh_node) nodes;
    BW_ARRAY(bw_top_node) gates;
    int32_t *entrances; ///< for each model, as a gate's child
    /// A branch over the world's cells, for distances: a patch can stand out of its leaves, so gates are no help.
    uint32_t all_cells;
    /// The fastest search that this processor can run.
    void (*search)(const bw_collision *world, int32_t entrance, struct bw_sweep *sweep);
};

static inline bw_plane bw_convex_plane(const bw_collision *world, const bw_convex *solid, uint32_t side)
{
    const bw_plane_block *block = &world->blocks.items[solid->first_block + side / BW_LANES];
    uint32_t lane = side % BW_LANES;
    return (bw_plane){{block->x[lane], block->y[lane], block->z[lane]}, block->distance[lane]};
}
