/// Every triangle of a scene, in the form that goes to the GPU once.
#pragma once

#include "base/polygon.h"
#include "bsp/bsp.h"
#include "material/material.h"

typedef struct {
    bw_vec3 position;
    float texture[2], lightmap[2];
    bw_vec3 normal; ///< on a sprite, the corner's offset from `pivot`
    bw_vec3 pivot;
    uint8_t colour[4];
    uint8_t face_colour[4], cluster_colour[4]; ///< for the modes that show them
} bw_mesh_vertex;

typedef struct {
    BW_ARRAY(bw_mesh_vertex) vertices;
    BW_ARRAY(uint32_t) indices;
    /// With light styles, each vertex has one of these too. They are apart, so that other maps do not pay for them.
    bool styled;
    BW_ARRAY(bw_vertex_styles) styles;
} bw_mesh;

/// Some consecutive indices, and the vertices that they use.
typedef struct {
    uint32_t first_index, index_count;
    uint32_t first_vertex, vertex_count;
} bw_mesh_part;

/// Appends triangles whose indices count from `vertices`.
bw_mesh_part bw_mesh_add(bw_mesh *mesh, const bw_vertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t index_count);

/// Appends a copy of a foliage face's model at each of its places, which become the vertices' pivots.
bw_mesh_part bw_mesh_add_foliage(bw_mesh *mesh, const bw_bsp *bsp, const bw_face *face);

/// If the material turns quads to face the viewer, readies the newest part for that.
void bw_mesh_make_sprites(bw_mesh *mesh, bw_mesh_part *part, const bw_material *material);

/// Holds the part wherever the material's deforms may take it.
bw_bounds bw_mesh_bounds(const bw_mesh *mesh, bw_mesh_part part, const bw_material *material);

/// A plane from behind which none of these clockwise triangles is seen from the front, or zero if they are not flat.
bw_plane bw_common_front(const bw_triangle *triangles, uint32_t count);

/// These four take the clockwise triangle whose indices start at `first_index`.
bw_triangle bw_mesh_triangle(const bw_mesh *mesh, uint32_t first_index);
/// The vertex at these barycentric coordinates.
bw_mesh_vertex bw_mesh_blend(const bw_mesh *mesh, uint32_t first_index, bw_dvec3 weights);
bw_vertex_styles bw_mesh_blend_styles(const bw_mesh *mesh, uint32_t first_index, bw_dvec3 weights);
bw_plane bw_mesh_plane(const bw_mesh *mesh, uint32_t first_index);

/// A bright colour, far from those of nearby numbers.
void bw_label_colour(uint32_t number, uint8_t rgba[4]);

void bw_mesh_free(bw_mesh *mesh);
