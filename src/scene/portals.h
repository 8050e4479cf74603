/// Mirrors, camera portals and sky portals: faces that show a second view of the level.
#pragma once

#include "base/memory.h"
#include "bsp/entities.h"
#include "visibility/camera.h"

struct bw_scene;

typedef struct {
    uint32_t surface;
    bw_plane plane;
    bw_vec3 origin; ///< of its misc_portal_surface
    bool mirror;

    /// The rest describes a camera.
    bw_vec3 camera_origin, camera_forward;
    float range;
    float roll, roll_speed, sway; ///< degrees
} bw_portal_surface;

typedef BW_ARRAY(bw_portal_surface) bw_portal_surfaces;

/// In drawing order. Free its `items`.
bw_portal_surfaces bw_portals_find(const struct bw_scene *scene);

/// The first portal in `visible` that faces the camera, or NULL, and the view through it. Quake III draws no more.
const bw_portal_surface *bw_portal_camera(const struct bw_scene *scene, const uint64_t *visible,
                                          const bw_camera *camera, double time, bw_camera *portal_camera);

/// Where the sky shows the level from.
typedef struct {
    const bw_entity *entity; ///< NULL if the level has no sky portal
    bw_vec3 origin;
    float fov;      ///< degrees across, or 0 for the main view's
    float parallax; ///< how far its eye moves for each unit that the main view's is from the world's centre
    bool no_entities;
} bw_sky_portal;

bw_sky_portal bw_sky_portal_find(const struct bw_scene *scene);
