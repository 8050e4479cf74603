/// The first frame of an MD3 model. model_file.h reads other formats into the same form.
#pragma once

#include "base/arena.h"
#include "bsp/bsp.h"

typedef struct {
    const char *name, *material;
    const bw_vertex *vertices; ///< white, with no lightmap coordinates
    const uint32_t *indices;   ///< clockwise triangles
    uint32_t vertex_count, index_count;
} bw_md3_surface;

typedef struct {
    const bw_md3_surface *surfaces;
    uint32_t surface_count;
    bw_bounds bounds;
    bw_arena arena;
} bw_md3;

/// The error does not name the file. After a failure `model` is empty.
bool bw_md3_read(bw_md3 *model, const uint8_t *data, size_t size, bw_error *error);
void bw_md3_free(bw_md3 *model);
