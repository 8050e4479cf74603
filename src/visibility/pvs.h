/// Which faces a view holds: the cluster PVS, then areas, then the frustum, down the node tree and into a bitset.
#pragma once

#include "bsp/bsp.h"
#include "visibility/camera.h"

/// What one camera can see.
typedef struct {
    bw_frustum frustum;
    int32_t cluster;             ///< -1 sees every cluster
    int32_t area;                ///< -1 sees every area
    const uint32_t *area_groups; ///< as in bw_snapshot
} bw_cull_view;

/// With `no_pvs`, only the frustum hides anything.
bw_cull_view bw_cull_view_of(const bw_bsp *bsp, const bw_camera *camera, const uint32_t *area_groups, bool no_pvs);

/// Whether the PVS and the areas leave the leaf in view. The frustum is not asked.
bool bw_leaf_in_pvs(const bw_bsp *bsp, const bw_cull_view *sight, uint32_t leaf);

/// Whether something that fills the box might be seen.
bool bw_box_visible(const bw_bsp *bsp, const bw_cull_view *sight, bw_bounds box);

/// The box round the leaves in view, from which the game takes its far plane.
bw_bounds bw_visible_bounds(const bw_bsp *bsp, const bw_cull_view *sight);

/// The node tree without its empty branches, and with each leaf's faces as words of the bitset.
typedef struct bw_face_tree bw_face_tree;

/// Face f is bit `bits[f]`, or is left out if that is BW_NONE. `bounds[f]` holds whatever may be drawn of it.
bw_face_tree *bw_face_tree_create(const bw_bsp *bsp, const uint32_t *bits, const bw_bounds *bounds);
void bw_face_tree_destroy(bw_face_tree *tree);

/// Sets the bit of each face in view.
void bw_face_tree_mark(const bw_face_tree *tree, const bw_cull_view *sight, uint64_t *bitset);
