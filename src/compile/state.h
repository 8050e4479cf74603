/// A map that is being compiled, and the stages that work on it, in order. Everything is in the world's coordinates
/// until it is written.
#pragma once

#include "compile/compile.h"
#include "compile/tree/tree.h"

/// A material in use. The first are the source's, in its order.
typedef struct {
    const char *name;
    const bw_material *material;
    double width, height; ///< of the image that the editor showed
} bw_map_material;

typedef struct {
    uint32_t plane, paint;
    bw_winding outline;        ///< empty for a bevel
    const bw_mapping *mapping; ///< NULL for a bevel
    bw_winding shown;          ///< the part that becomes a face, if any
} bw_map_side;

/// A brush.
typedef struct {
    uint32_t first_side, side_count; ///< the six axial ones are first
    uint32_t paint, contents;
    uint32_t line;
    bw_winding corners;
    bw_bounds bounds;
    bool opaque;     ///< nothing inside it can be seen
    bool structural; ///< it is opaque, and seals the map
    bool drawn;      ///< some side is
} bw_map_brush;

/// The world, or an inline model.
typedef struct {
    uint32_t entity;
    bw_vec3 origin;
    uint32_t first_solid, solid_count;
    uint32_t first_face, face_count;
} bw_submodel;

/// The portals between two clusters, as one polygon that faces into the first.
typedef struct {
    bw_winding outline;
    bw_dplane plane;
    uint32_t clusters[2];
} bw_opening;

typedef struct {
    const bw_map_file *source;
    const bw_compile_options *options;
    bw_arena arena;
    bw_planes planes;
    BW_ARRAY(bw_map_material) paints;
    BW_ARRAY(bw_map_brush) solids;
    BW_ARRAY(bw_map_side) sides;
    BW_ARRAY(bw_submodel) parts;
    bw_lists part_patches;
    bw_indices entity_parts; ///< for each entity, the part that has its brushes and patches, or BW_NONE

    bw_tree *tree;
    bw_leak leak;
    bw_lists cell_solids;
    uint32_t cluster_count;
    BW_ARRAY(bw_opening) openings;
    uint8_t *visibility;
    uint32_t visibility_row_bytes;

    BW_ARRAY(bw_fog) fogs;
    BW_ARRAY(bw_face) faces; ///< their `shader` is a paint
    BW_ARRAY(bw_vertex) vertices;
    bw_indices indices;
} bw_draft;

static inline bw_dplane bw_side_plane(const bw_draft *draft, uint32_t side)
{
    return draft->planes.list.items[draft->sides.items[side].plane];
}

static inline const bw_material *bw_paint_material(const bw_draft *draft, uint32_t paint)
{
    return draft->paints.items[paint].material;
}

/// A texture coordinate, or 0 for one that is absurd.
static inline float bw_texture_float(double coordinate)
{
    return fabs(coordinate) < 1e9 ? (float)coordinate : 0;
}

// compile.c
/// Warns of something at a line of the source.
void bw_draft_warn(const bw_draft *draft, const char *code, uint32_t line, const char *format, ...) BW_PRINTF(4, 5);
void bw_draft_progress(const bw_draft *draft, const char *label, uint32_t done, uint32_t total);

// paints.c
void bw_load_paints(bw_draft *draft);
/// Finds or adds a material that the source does not name.
uint32_t bw_paint_named(bw_draft *draft, bw_text name);
bool bw_paint_is_drawn(const bw_draft *draft, uint32_t paint);
/// s is the distance of a point from the first plane, and t from the second. Their normals are not of length 1.
void bw_texture_planes(const bw_draft *draft, uint32_t side, bw_dplane planes[2]);

// brushes.c
/// Makes the solids and the parts.
void bw_make_solids(bw_draft *draft);
/// Whether no point is further outside than `margin`.
bool bw_solid_holds(const bw_draft *draft, const bw_map_brush *solid, bw_winding points, double margin);

// bevels.c
/// Gives the last solid the planes that a box needs to slide round it, and puts the axial ones first.
void bw_bevel_solid(bw_draft *draft, bw_map_brush *solid);

// structure.c
/// Makes the tree with its open cells and areas, the cells' lists of solids, and any leak.
bool bw_make_structure(bw_draft *draft, bw_error *error);

// fill.c
/// Opens the cells that entities can reach. If they reach the void, that is a leak, and all but solid cells are open.
void bw_fill(bw_draft *draft, bw_tree *tree);
void bw_number_areas(bw_draft *draft);

// exposure.c
/// The hull of what faces open cells of a side, less what `cell_solids`, which may be NULL, hide.
bw_winding bw_exposed_part(bw_draft *draft, const bw_tree *tree, const bw_lists *cell_solids, const bw_map_brush *solid,
                           uint32_t side);

// clusters.c
/// Makes the clusters and openings.
void bw_make_clusters(bw_draft *draft);
char *bw_portal_file(const bw_draft *draft);

// visibility.c
void bw_find_visibility(bw_draft *draft);

// faces.c
/// Makes the fogs, and each part's faces.
bool bw_make_faces(bw_draft *draft, bw_error *error);
/// Adds clockwise triangles as faces like `model`, each of which has at most `most_vertices`.
void bw_add_triangles(bw_draft *draft, bw_face model, const bw_vertex *vertices, uint32_t vertex_count,
                      const uint32_t *indices, uint32_t index_count, uint32_t most_vertices);
/// The fog at the middle of the box, or -1.
int32_t bw_fog_at(const bw_draft *draft, bw_bounds box);

// junctions.c
/// A piece of a side that is to be a face.
typedef struct {
    bw_winding outline;
    uint32_t side;
    int32_t fog;
} bw_face_winding;

/// Adds the panels as faces, with a vertex wherever one's corner lies on another's edge.
void bw_add_panels(bw_draft *draft, const bw_face_winding *panels, uint32_t count);

// patches.c
/// Warns if it is not.
bool bw_patch_is_sound(const bw_draft *draft, const bw_map_file_patch *patch);
void bw_add_patches(bw_draft *draft, uint32_t part);

// models.c
/// Adds each misc_model's triangles.
void bw_add_models(bw_draft *draft);

// output.c
/// Makes a whole, unlit map.
bool bw_assemble(const bw_draft *draft, bw_bsp *bsp, bw_error *error);

// entity_text.c
/// Free it.
char *bw_entity_text(const bw_draft *draft, bool with_lights);
