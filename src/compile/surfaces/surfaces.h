/// The surface stage: brush sides, patches and misc_models become the faces that are drawn.
#pragma once

#include "compile/state.h"
#include "compile/tree/tree.h"

typedef struct {
    bw_compile_state *state;
    BW_ARRAY(bw_fog) fogs;
    BW_ARRAY(bw_face) faces; ///< their `shader` is an index into the state's materials
    BW_ARRAY(bw_vertex) vertices;
    bw_indices indices;
    bw_source_sites sites; ///< for each face
} bw_surfaces;

/// A piece of a brush side that is to be a face.
typedef struct {
    bw_winding winding;
    uint32_t side;
    int32_t fog;
} bw_face_winding;

/// A texture coordinate, or 0 for one that is absurd.
static inline float bw_texture_float(double coordinate)
{
    return fabs(coordinate) < 1e9 ? (float)coordinate : 0;
}

/// Records where the faces came from that were added since the last call.
static inline void bw_mark_faces(bw_surfaces *out, bw_source_site site)
{
    while (out->sites.count < out->faces.count)
        BW_PUSH(out->sites, site);
}

/// Makes the fogs, and each submodel's faces. `out` starts with only its `state` set.
bool bw_make_faces(bw_surfaces *out, const bw_tree *tree, bw_error *error);
/// Adds clockwise triangles as faces like `prototype`, each of which has at most `max_vertices`.
void bw_add_triangles(bw_surfaces *out, bw_face prototype, const bw_vertex *vertices, uint32_t vertex_count,
                      const uint32_t *indices, uint32_t index_count, uint32_t max_vertices);
/// The fog at the middle of the box, or -1.
int32_t bw_fog_at(const bw_surfaces *out, bw_bounds box);

/// Adds the windings as faces, with a vertex wherever one's corner lies on another's edge (a T-junction).
void bw_add_windings(bw_surfaces *out, const bw_face_winding *pieces, uint32_t count);
void bw_add_patches(bw_surfaces *out, uint32_t submodel);
/// Adds the triangles of each misc_model that joins the entity.
void bw_add_misc_models(bw_surfaces *out, uint32_t entity);
