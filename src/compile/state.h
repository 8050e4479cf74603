/// What every stage of the compiler reads: the materials, brushes and submodels of the map. Each later stage keeps its
/// own result, in the header of its folder. Everything is in world coordinates until output.c writes it.
#pragma once

#include "compile/compile.h"
#include "compile/geometry.h"
#include "compile/lists.h"
#include "material/md3.h"

/// A material in use. The first are the source's, in its order.
typedef struct {
    const char *name;
    const bw_material *parsed;
    double width, height; ///< of the image that the editor showed
} bw_map_material;

typedef struct {
    uint32_t plane, material;
    bw_winding winding;      ///< empty for a bevel, and in a model's brush
    const bw_texdef *texdef; ///< NULL for those
    bw_winding visible_hull; ///< the part that can be seen and becomes a face, if any
} bw_map_side;

typedef struct {
    uint32_t first_side, side_count; ///< the six axial ones are first
    uint32_t material, contents;
    uint32_t line;
    uint32_t entity_number, number; ///< as bw_source_site has them
    bw_winding corners;
    bw_bounds bounds;
    bool opaque;     ///< nothing inside it can be seen
    bool structural; ///< it is opaque, and seals the map
    bool drawn;      ///< at least one side is drawn
} bw_map_brush;

/// The world, or an inline model.
typedef struct {
    uint32_t entity;
    bw_vec3 origin;
    uint32_t first_brush, brush_count;
    uint32_t first_face, face_count;
} bw_submodel;

typedef struct {
    bw_md3 mesh;
    char *problem; ///< why there is no mesh, or NULL
} bw_model_file;

typedef struct {
    uint32_t entity, file;
} bw_misc_model;

typedef struct {
    const bw_map_file *source;
    const bw_compile_options *options;
    bw_arena arena;
    bw_planes planes;
    BW_ARRAY(bw_map_material) materials;
    BW_ARRAY(bw_map_brush) brushes;
    BW_ARRAY(bw_map_side) sides;
    BW_ARRAY(bw_submodel) submodels;
    bw_lists submodel_patches;   ///< for each submodel, its patches in the source
    bw_indices entity_submodels; ///< for each entity, the submodel that has its brushes and patches, or BW_NONE
    BW_ARRAY(bw_model_file) model_files;
    BW_ARRAY(bw_misc_model) misc_models;
    bw_lists entity_models; ///< for each entity, the misc_models that join it
    bw_leak leak;
} bw_compile_state;

static inline bw_dplane bw_side_plane(const bw_compile_state *state, uint32_t side)
{
    return state->planes.list.items[state->sides.items[side].plane];
}

static inline bw_source_site bw_brush_site(const bw_map_brush *brush)
{
    return (bw_source_site){brush->entity_number, brush->number, brush->line, brush->structural};
}

static inline const bw_material *bw_material_at(const bw_compile_state *state, uint32_t material)
{
    return state->materials.items[material].parsed;
}

// compile.c
/// Warns of something at a line of the source.
void bw_compile_warn(const bw_compile_state *state, const char *code, uint32_t line, const char *format, ...)
    BW_PRINTF(4, 5);
void bw_compile_progress(const bw_compile_state *state, const char *label, uint32_t done, uint32_t total);

/// A stage may then stop with its work unfinished, and no later stage runs.
static inline bool bw_compile_cancelled(const bw_compile_state *state)
{
    return bw_cancelled(state->options->settings.cancel);
}

// materials.c
void bw_load_map_materials(bw_compile_state *state);
/// Finds or adds a material that the source does not name.
uint32_t bw_map_material_index(bw_compile_state *state, bw_text name);
bool bw_is_drawn(const bw_compile_state *state, uint32_t material);
/// s is the distance of a point from the first plane, and t from the second. Their normals are not of length 1.
void bw_texture_planes(const bw_compile_state *state, uint32_t side, bw_dplane planes[2]);

// brushes.c
/// Makes the brushes and the submodels.
void bw_make_brushes(bw_compile_state *state);
/// Whether the entity's brushes and patches are the world's.
bool bw_is_world_entity(const bw_entity *entity);
/// Whether every point is inside the brush, or at most `margin` outside it.
bool bw_brush_contains(const bw_compile_state *state, const bw_map_brush *brush, bw_winding points, double margin);

// bevels.c
/// Gives the last brush the planes that a box needs to slide round it, and puts the axial ones first.
void bw_add_bevels(bw_compile_state *state, bw_map_brush *brush);
