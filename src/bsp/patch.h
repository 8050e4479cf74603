/// Bezier patches as grids of vertices, for drawing. Collision has a coarser grid of its own.
#pragma once

#include "bsp/bsp.h"

/// How finely to cut each span (three columns or three rows of control points) of each patch in a map.
typedef struct {
    uint32_t *first_span; ///< for each face: its column spans, then its row spans
    uint8_t *segments;
} bw_tessellation;

/// Patches that share a curve are cut alike along it, so that no crack opens between them.
bw_tessellation bw_tessellation_create(const bw_bsp *bsp);
void bw_tessellation_free(bw_tessellation *cuts);

typedef struct {
    uint32_t width, height;
} bw_patch_size;

bw_patch_size bw_patch_grid_size(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face);

/// Writes the grid row by row. `vertices` has room for bw_patch_grid_size.
void bw_patch_grid(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face, bw_vertex *vertices);
/// The same, with other control points in place of the face's own.
void bw_patch_grid_of(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face, const bw_vertex *points,
                      bw_vertex *vertices);

/// Writes six indices for each cell of a grid, as clockwise triangles.
void bw_grid_triangles(bw_patch_size size, uint32_t *indices);
