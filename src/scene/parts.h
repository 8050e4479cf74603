/// What a scene is made of. For this folder and the renderer.
#pragma once

#include "bsp/light_grid.h"
#include "scene/lightmaps.h"
#include "scene/mesh.h"
#include "scene/painter_trees.h"
#include "scene/passes.h"
#include "scene/portals.h"
#include "scene/props.h"
#include "scene/scene.h"
#include "visibility/pvs.h"

/// A face, or one surface of a prop's model. Its number is its bit in the face bitset.
typedef struct {
    bw_mesh_part part;
    uint32_t face; ///< BW_NONE on a prop
    uint32_t batch;
    bw_vec3 centre;
    float triangle_area; ///< the mean
} bw_surface;

/// What only occlusion needs of a surface. It is kept apart, so that frames without it read less.
typedef struct {
    bw_bounds bounds; ///< wherever deforms may take it
    bw_plane front;   ///< as bw_common_front gives it, if only that side is drawn and it is not deformed; else zero
} bw_surface_shape;

/// A look, and its plans, which are made when first needed.
typedef struct {
    bw_look key;
    const bw_plan *plans[2][BW_STYLE_COUNT]; ///< without fog, then with it
} bw_material_instance;

/// Consecutive surfaces that are drawn alike. Their indices are consecutive too.
typedef struct {
    uint32_t first_surface, surface_count;
    uint32_t model;          ///< 0 for the world; else an inline model, or a prop's model counted on from those
    uint32_t next_with_body; ///< the first batch from this one on that is not the world's, or their count
    int32_t fog;             ///< or -1
    bw_material_instance material;
    bw_material_instance *sky; ///< for a sky: one for each side of the cube
} bw_batch;

typedef struct {
    bw_vec3 colour;
    float distance; ///< 0 if the record is no use
    bw_plane depth; ///< gives the depth below the surface
    bw_bounds bounds;
} bw_fog_volume;

struct bw_scene {
    bw_level *level;
    bw_textures *textures;
    bw_lightmaps lightmaps;
    bw_grid_layout grid;
    bw_planner planner;
    bw_props props;
    bw_fog_volume *fogs;

    bw_mesh mesh;
    bw_triangle *triangles; ///< the surfaces' corners again, close together, since reading them is much of occlusion
    BW_ARRAY(bw_surface) surfaces; ///< in the order that the game draws them
    bw_surface_shape *shapes;      ///< for each surface
    BW_ARRAY(bw_batch) batches;
    bw_bounds *body_bounds;
    uint32_t body_count;
    bw_face_tree *tree;
    bw_mesh_part sky_cube;
    bw_portal_surfaces portals;
    bw_overlays *overlays;
    bw_scene_painter orders[BW_PAINTER_SETS];
};

const bw_plan *bw_finish_plan(bw_scene *scene, bw_material_instance *finish, bool fogged, uint32_t style);

/// Fills in the mesh, surfaces, batches, bodies and tree.
bool bw_scene_batch(bw_scene *scene, bw_error *error);
