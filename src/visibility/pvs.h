/// Which faces a view holds: the cluster PVS, then areas, then the frustum, down the node tree and into a bitset.
#pragma once

#include "bsp/bsp.h"
#include "visibility/camera.h"

/// What one camera can see.
typedef struct {
    bw_frustum frustum;
    int32_t cluster;             ///< -1 sees every cluster
    int32_t area;                ///< -1 sees every area
    const uint32_t *area_groups; ///< for each area; areas that open doors join have the same number
} bw_cull_view;

/// With `no_pvs`, only the frustum hides anything.
bw_cull_view bw_cull_view_of(const bw_bsp *bsp, const bw_camera *camera, const uint32_t *area_groups, bool no_pvs);

/// An open leaf can have no area. Drawing it costs a little time, where hiding it would leave a hole.
static inline bool bw_area_visible(const bw_cull_view *view, int32_t area)
{
    return view->area < 0 || area < 0 || view->area_groups[area] == view->area_groups[view->area];
}

/// Whether the PVS and the areas leave the leaf in view. The frustum is not asked.
bool bw_leaf_in_pvs(const bw_bsp *bsp, const bw_cull_view *view, uint32_t leaf);

/// Whether something that fills the box might be seen.
bool bw_box_visible(const bw_bsp *bsp, const bw_cull_view *view, bw_bounds box);

/// The box round the leaves in view, from which Quake III takes its far plane.
bw_bounds bw_visible_bounds(const bw_bsp *bsp, const bw_cull_view *view);

/// Sets bit `face_bits[f]` of the bitset for each face f in view, unless that is BW_NONE.
void bw_mark_visible_faces(const bw_bsp *bsp, const bw_cull_view *view, const uint32_t *face_bits, uint64_t *bitset);
