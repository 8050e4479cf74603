/// A level made ready to draw, with no OpenGL: one mesh, its batches and passes, and images that decode on workers.
///
/// Faces become surfaces, which are sorted once, at load, into the order in which Quake III would draw them (it sorts
/// every frame, in R_SortDrawSurfs). A surface's number is its bit in the set that culling fills, so a run of set bits
/// is a run of indices in the mesh. Any folder may read these fields; only this one changes them.
#pragma once

#include "bsp/light_grid.h"
#include "scene/fog.h"
#include "scene/lightmaps.h"
#include "scene/mesh.h"
#include "scene/painter_trees.h"
#include "scene/passes.h"
#include "scene/portals.h"
#include "scene/props.h"
#include "visibility/face_tree.h"

/// The sky is a cube round the eye. Each side is a square of cells, two triangles each, in rows from the top.
enum { BW_SKY_SIDES = 6, BW_SKY_CELLS = 8, BW_SKY_ROW_INDICES = 6 * BW_SKY_CELLS };
/// Each side as its image is seen from within.
extern const bw_axes bw_sky_sides[BW_SKY_SIDES];

/// A face, or one surface of a prop's model. Its number is its bit in the face bitset.
typedef struct {
    bw_mesh_part part;
    uint32_t face; ///< BW_NONE on a prop
    uint32_t batch;
    bw_vec3 centre;
} bw_surface;

/// What only occlusion needs of a surface. It is kept apart, so that frames without it read less.
typedef struct {
    bw_bounds bounds; ///< wherever deforms may take it
    bw_plane front;   ///< as bw_common_front gives it, if only that side is drawn and it is not deformed; else zero
} bw_surface_shape;

/// A material as one batch uses it, and the passes that draw it in each style that has been prepared.
typedef struct {
    bw_material_key key;
    const bw_pass_list *passes[2][BW_STYLE_COUNT]; ///< without fog, then with it
} bw_material_instance;

/// Consecutive surfaces that are drawn alike. Their indices are consecutive too.
typedef struct {
    uint32_t first_surface, surface_count;
    uint32_t model;         ///< 0 for the world; else an inline model, or a prop's model counted on from those
    uint32_t next_submodel; ///< the first batch from this one on whose model is not 0, or the number of batches
    int32_t fog;            ///< or -1
    bw_material_instance material;
    bw_material_instance *sky; ///< for a sky: one for each side of the cube
} bw_batch;

typedef struct bw_scene {
    bw_level *level;
    bw_textures *textures;
    bw_lightmaps lightmaps;
    bw_grid_layout grid;
    bw_pass_builder pass_builder;
    bool prepared[BW_STYLE_COUNT]; ///< the styles for which every batch has passes
    bw_props props;
    bw_fog_volume *fogs; ///< one for each fog record, then one for each bw_view_fog
    bool has_view_fog;

    bw_mesh mesh;
    bw_triangle *triangles; ///< the surfaces' corners again, close together, since reading them is much of occlusion
    BW_ARRAY(bw_surface) surfaces; ///< in the order that Quake III draws them
    bw_surface_shape *shapes;      ///< for each surface
    BW_ARRAY(bw_batch) batches;
    bw_bounds *model_bounds; ///< indexed as bw_batch.model
    uint32_t model_count;
    uint32_t *face_bits; ///< for each face: its surface, or BW_NONE if it is not drawn with the world
    bw_face_tree *face_tree;
    bw_mesh_part sky_cube;
    bw_portal_surfaces portals;
    bw_sky_portal sky_portal;
    bw_overlays *overlays;
    bw_scene_painter painters[BW_PAINTER_SETS];
} bw_scene;

/// `level` needs its materials, and must outlive the scene. Any thread may call this, as while a window opens.
/// NULL on failure.
bw_scene *bw_scene_create(bw_level *level, bool with_entities, bw_error *error);
void bw_scene_destroy(bw_scene *scene);

/// Builds, once, what the frame's options need: passes for its mode, a painter's tree, overlays. A new scene is ready
/// for the default options. Nothing that exists is changed, so another thread may be listing such a frame meanwhile.
void bw_scene_prepare(bw_scene *scene, const bw_frame *frame);

/// Starts decoding every image that no frame has asked for yet.
void bw_scene_request_all_images(bw_scene *scene);

/// A step of bw_scene_create: fills in the mesh, surfaces, batches, model bounds and face tree.
bool bw_scene_build_batches(bw_scene *scene, bw_error *error);
/// Another: adds the sky cube to the mesh, and gives each sky batch a material for each side.
void bw_scene_build_sky(bw_scene *scene);
/// The sky box that worldspawn names in place of the shaders' own, or NULL.
const char *bw_world_sky_box(const bw_level *level);
