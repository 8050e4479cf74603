/// Each open leaf's convex shape, from the planes on its path from the root. Where a map is not sealed, hulls end
/// at the root's bounds.
#pragma once

#include "bsp/bsp.h"
#include "places/polyhedron.h"

#include <bspwalk/locate.h>

typedef struct {
    uint32_t leaf;
    bw_polyhedron polyhedron; ///< empty if the planes above the leaf enclose nothing
    bw_bounds bounds;
    double volume;
} bw_leaf_hull;

/// An area or a cluster.
typedef struct {
    bw_region_kind kind;
    int32_t number;
    const bw_leaf_hull *const *hulls;
    uint32_t hull_count;
    bw_bounds bounds; ///< all zero if it has no volume
    double volume;
} bw_region;

typedef struct {
    BW_ARRAY(bw_leaf_hull) all;
    const bw_leaf_hull **sorted[2]; ///< by area, and by cluster
    const bw_bsp *bsp;
} bw_leaf_hulls;

/// Fails only past a limit, and then `hulls` is empty. The error does not name the file.
bool bw_leaf_hulls_build(bw_leaf_hulls *hulls, const bw_bsp *bsp, bw_error *error);
void bw_leaf_hulls_free(bw_leaf_hulls *hulls);

bw_region bw_region_of(const bw_leaf_hulls *hulls, bw_region_kind kind, int32_t number);

/// The leaf's area or cluster.
static inline int32_t bw_leaf_region(const bw_leaf *leaf, bw_region_kind kind)
{
    return kind == BW_AREA ? leaf->area : leaf->cluster;
}
