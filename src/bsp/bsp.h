/// A map's lumps (the sections of its file) as arrays.
/// Records have the layout of IBSP 46, and other formats are converted to it.
/// bw_bsp_read checks every index and range once, so code that is given a bw_bsp trusts it.
#pragma once

#include "base/memory.h"
#include "base/vec.h"
#include "profile/profile.h"

#include <bspwalk/flags.h>

enum { BW_NAME_BYTES = 64 };

/// A material's name, with the flags that collision needs. "Shader" is Quake III's word for a material.
typedef struct {
    char name[BW_NAME_BYTES]; ///< always ends with a NUL
    uint32_t surface_flags;
    uint32_t contents; ///< what a brush of it is filled with: solid, water, player clip and so on
} bw_shader;

/// A plane that cuts a part of the map in two, and the box round that part.
typedef struct {
    uint32_t plane;
    int32_t children[2]; ///< front, then back: a later node, or leaf -1 - c for a negative c
    int32_t min[3], max[3];
} bw_node;

/// A convex part of the map that no node cuts, with the faces and brushes that reach into it.
typedef struct {
    int32_t cluster, area; ///< see visibility/pvs.c; -1 in solid and outside
    int32_t min[3], max[3];
    uint32_t first_face, face_count;   ///< in leaf_faces
    uint32_t first_brush, brush_count; ///< in leaf_brushes
} bw_leaf;

/// Model 0 is the world; the others are outside the tree.
typedef struct {
    bw_bounds bounds;
    uint32_t first_face, face_count;
    uint32_t first_brush, brush_count;
} bw_model;

/// A convex volume: all that is behind its sides' planes. Brushes collide, and are never drawn.
typedef struct {
    uint32_t first_side, side_count; ///< compilers put first six that face along the axes, but that is not checked
    uint32_t shader;
} bw_brush;

typedef struct {
    uint32_t plane, shader;
} bw_brush_side;

/// Every float is finite: junk in unused fields is zeroed.
typedef struct {
    bw_vec3 position;
    float texture[2], lightmap[2];
    bw_vec3 normal;
    uint8_t colour[4];
} bw_vertex;

typedef struct {
    char shader[BW_NAME_BYTES];
    int32_t brush; ///< -1 for a global fog
    int32_t side;  ///< the visible one, counted within the brush, or -1
} bw_fog;

enum { BW_FACE_POLYGON = 1, BW_FACE_PATCH = 2, BW_FACE_MESH = 3, BW_FACE_FLARE = 4, BW_FACE_FOLIAGE = 5 };
enum { BW_LIGHTMAP_NONE = -1, BW_LIGHTMAP_WHITE = -2, BW_LIGHTMAP_VERTEX = -3 };

/// Something to draw: a flat polygon, a curved patch or a triangle mesh.
typedef struct {
    uint32_t shader;
    int32_t fog; ///< or -1
    uint32_t type;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; ///< clockwise triangles, counted from first_vertex
    int32_t lightmap;                  ///< not checked: pages may be images beside the map
    int32_t lightmap_x, lightmap_y, lightmap_width, lightmap_height;
    bw_vec3 origin, vectors[2];
    bw_vec3 normal; ///< zero on a polygon that is not flat
    /// Foliage is a model of `patch_height` vertices, and then `patch_width` vertices that each place a copy of it.
    uint32_t patch_width, patch_height;
} bw_face;

/// A face of RBSP or FBSP is lit by up to four light styles: groups of lights that flicker together. A list of styles
/// ends at a number from BW_NO_LIGHT_STYLE up. The first style's page, coordinates and colour are in the plain records.
enum { BW_LIGHT_STYLES = 4, BW_FURTHER_STYLES = BW_LIGHT_STYLES - 1, BW_NO_LIGHT_STYLE = 254 };

typedef struct {
    uint8_t of_lightmaps[BW_LIGHT_STYLES], of_vertices[BW_LIGHT_STYLES];
    int32_t lightmaps[BW_FURTHER_STYLES]; ///< not checked
} bw_face_styles;

typedef struct {
    float lightmaps[BW_FURTHER_STYLES][2]; ///< finite
    uint8_t colours[BW_FURTHER_STYLES][4];
} bw_vertex_styles;

typedef struct {
    uint8_t ambient[3], directed[3];
    uint8_t polar, azimuth;
} bw_grid_cell;

/// Owns its arrays, each from bw_alloc. An empty range starts at 0.
typedef struct {
    bw_bsp_format format;
    const bw_profile *profile; ///< the game whose rules hold; Quake III until bw_bsp_set_profile
    char *entity_text;         ///< ends with a NUL
    bw_shader *shaders;
    bw_plane *planes;
    bw_node *nodes;  ///< at least one; node 0 is the root of a true tree, no deeper than BW_LIMIT_TREE_DEPTH
    bw_leaf *leaves; ///< some hang from no node
    uint32_t *leaf_faces, *leaf_brushes;
    bw_model *models; ///< at least one
    bw_brush *brushes;
    bw_brush_side *sides;
    bw_vertex *vertices;
    uint32_t *indices;
    bw_fog *fogs;
    bw_face *faces;
    uint8_t *lightmaps;  ///< square pages of RGB
    bw_grid_cell *grid;  ///< one for each cell, in every format
    uint8_t *visibility; ///< NULL, or a row for each of cluster_count clusters
    /// One for each face and each vertex; both are NULL if no face has any but the steady style, 0.
    bw_face_styles *face_styles;
    bw_vertex_styles *vertex_styles;

    uint32_t shader_count, plane_count, node_count, leaf_count, leaf_face_count, leaf_brush_count, model_count;
    uint32_t brush_count, side_count, vertex_count, index_count, fog_count, face_count, lightmap_count, grid_count;
    uint32_t lightmap_side, visibility_row_bytes;
    uint32_t cluster_count, area_count; ///< the highest in any leaf, plus 1
} bw_bsp;

static inline bool bw_face_is_drawn(const bw_bsp *bsp, const bw_face *face)
{
    if (bsp->shaders[face->shader].surface_flags & BW_SURFACE_NO_DRAW)
        return false;
    if (face->type == BW_FACE_FOLIAGE && !face->patch_width)
        return false;
    return face->type == BW_FACE_PATCH || (face->type != BW_FACE_FLARE && face->index_count);
}

/// Copies what it needs from `data`. The error does not name the file. After a failure `bsp` is empty.
bool bw_bsp_read(bw_bsp *bsp, const uint8_t *data, size_t size, bw_error *error);

/// Translates the flags of the shaders to those of <bspwalk/flags.h>. It is for a map that was just read.
void bw_bsp_set_profile(bw_bsp *bsp, const bw_profile *profile);

/// The file, in `bsp->format`.
bw_bytes bw_bsp_write(const bw_bsp *bsp);

void bw_bsp_free(bw_bsp *bsp);

/// Such as "IBSP 46".
const char *bw_bsp_format_name(bw_bsp_format format);
