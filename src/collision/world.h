/// The collision world that bw_collision_create builds, for this folder and its tests.
///
/// A *convex* is what lies behind a set of planes: a brush, or one facet of a curved patch. The plain trace finds
/// convexes through the map's own node tree. The fast trace finds them through bounding volume hierarchies (BVHs).
/// Most maps have one BVH for the world. A large map keeps its top nodes, with a BVH for each subtree below them.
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

/// Marks a child that is a convex, and not a node.
#define BW_BVH_LEAF 0x80000000U

/// The boxes of eight children. Spare lanes have no contents.
typedef struct {
    float bounds[6][BW_LANES]; ///< low X, Y and Z, then high
    uint32_t contents[BW_LANES];
    uint32_t children[BW_LANES];
} bw_bvh_node;

/// Holds for a model's BVH together with that of a patch in it.
enum { BW_MAX_BVH_DEPTH = 40 };

/// A node of the map's tree that is kept above the BVHs.
typedef struct {
    bw_plane plane;
    int32_t children[2]; ///< front, then back; a negative child c is the BVH whose root is nodes[-1 - c]
} bw_top_node;

struct bw_sweep;
/// Gathers the contacts of a sweep with one model. `root` is from bw_collision.roots.
typedef void bw_bvh_search(const bw_collision *world, int32_t root, struct bw_sweep *sweep);

struct bw_collision {
    const bw_bsp *bsp;
    BW_ARRAY(bw_convex) convexes; ///< every brush by its own number, then the facets in the order of their faces
    BW_ARRAY(bw_plane_block) blocks;
    uint32_t *first_facets; ///< face f has the convexes from first_facets[f] up to first_facets[f + 1]

    BW_ARRAY(bw_bvh_node) nodes;
    BW_ARRAY(bw_top_node) top_nodes;
    int32_t *roots; ///< for each model, in the form of a top node's child
    /// One BVH over all of the world's, for distances: a patch can stand out of its leaves, so top nodes are no help.
    uint32_t world_bvh;
    bw_bvh_search *search; ///< the fastest that this processor can run
    bool plain;            ///< traces go through the node tree instead
};

static inline bw_plane bw_convex_plane(const bw_collision *world, const bw_convex *convex, uint32_t side)
{
    const bw_plane_block *block = &world->blocks.items[convex->first_block + side / BW_LANES];
    uint32_t lane = side % BW_LANES;
    return (bw_plane){{block->x[lane], block->y[lane], block->z[lane]}, block->distance[lane]};
}
