/// An eye, what it can see, and how the world maps to its picture.
#pragma once

#include "base/vec.h"
#include "base/view.h"

#include <stdint.h>

/// Part of the picture, which runs from -1 to 1 rightwards and upwards.
typedef struct {
    float left, right, bottom, top;
} bw_ndc_rect;

typedef struct {
    bw_vec3 eye;
    bw_axes axes;
    float half_width, half_height; ///< of the picture, one unit ahead
    bw_ndc_rect scissor;           ///< nothing outside it need be drawn
    bw_vec3 pvs_origin;            ///< the eye, except through a portal
    bool mirrored;                 ///< the axes are left-handed
    bool clipped;                  ///< only what is in front of `clip` is seen
    bw_plane clip;
    bool orthographic; ///< the picture is the same size at any distance
} bw_camera;

/// `fov` is in degrees across, and `aspect` is width over height.
bw_camera bw_camera_of(bw_view view, float fov, float aspect);

/// Looks straight down from the top of the box, with +Y up, and fits all of it.
bw_camera bw_camera_above(bw_bounds box, float aspect);

/// Where a point is in the picture, as x and y; z is how far ahead it is.
bw_vec3 bw_camera_project(const bw_camera *camera, bw_vec3 point);

enum { BW_FRUSTUM_PLANES = 5 };

/// The planes face inwards.
typedef struct {
    bw_plane planes[BW_FRUSTUM_PLANES];
} bw_frustum;

bw_frustum bw_camera_frustum(const bw_camera *camera);
bool bw_frustum_overlaps_box(const bw_frustum *frustum, bw_bounds box);

/// Clip-space x, y, z and w, each as the signed distance from a plane whose normal need not be a unit.
typedef struct {
    bw_plane rows[4];
} bw_projection;

/// Sees from Quake III's near plane, or from `clip`, to at least `far`.
bw_projection bw_camera_projection(const bw_camera *camera, float far);

/// The distance to the box's farthest corner.
float bw_farthest_corner_distance(bw_bounds box, bw_vec3 from);
