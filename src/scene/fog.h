/// A level's fogs: the volumes that brushes bound, and those that fill a whole view.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"

struct bw_scene;

/// Its opacity is `most` times its curve of (path - start) / distance.
typedef struct {
    bw_vec3 colour;
    float distance; ///< 0 if there is no such fog
    bw_plane depth; ///< gives the depth below the surface
    bw_bounds bounds;
    bw_fog_curve curve;
    float start, most;
    bool radial; ///< the path is measured from the eye, and not along the view axis
} bw_fog_volume;

/// The fogs that have no brush. They follow the map's own records in the scene's `fogs`.
typedef enum { BW_GLOBAL_FOG, BW_WATER_FOG, BW_SKY_FOG, BW_SKY_PORTAL_FOG, BW_VIEW_FOG_COUNT } bw_view_fog;

/// A step of bw_scene_create, before the batches are built.
void bw_scene_build_fog_volumes(struct bw_scene *scene);
/// Another, after them and the sky portal, since any material in use may fog the map.
void bw_scene_build_view_fogs(struct bw_scene *scene);

/// Its index in the scene's `fogs`, or -1 if the level has none.
int32_t bw_view_fog_index(const struct bw_scene *scene, bw_view_fog kind);
/// The fog on all that is in no volume, as seen from `eye`, or -1.
int32_t bw_fog_round_eye(const struct bw_scene *scene, bw_vec3 eye);
