/// The point that someone means when they point near a corner or an edge.
#pragma once

#include "inspect/pick.h"

typedef enum { BW_SNAP_NOTHING, BW_SNAP_SURFACE, BW_SNAP_EDGE, BW_SNAP_CORNER } bw_snap_kind;

typedef struct {
    bw_snap_kind kind;
    bw_vec3 point;
} bw_snap;

/// The nearest visible corner within `radius` pixels, else the nearest edge within half of that, else the point on
/// the surface. `right` and `up` are as for bw_pick_at. The sky is nothing.
bw_snap bw_snap_at(const bw_scene *scene, const bw_frame *frame, float right, float up, float radius);
