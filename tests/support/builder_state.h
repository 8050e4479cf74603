/// What builder.c collects and builder_finish.c lays out.
#pragma once

#include "support/builder.h"

typedef struct {
    BW_ARRAY(bw_face) faces;
    BW_ARRAY(bw_brush) brushes;
    bw_bounds bounds;
} builder_model;

struct builder {
    BW_ARRAY(builder_model) models;
    uint32_t current_model;
    BW_ARRAY(bw_shader) shaders;
    BW_ARRAY(bw_plane) planes, splits;
    BW_ARRAY(bw_brush_side) sides;
    BW_ARRAY(bw_vertex) vertices;
    BW_ARRAY(uint32_t) indices, page_colours;
    BW_ARRAY(bw_fog) fogs;
    bw_buffer world_pairs, entities;
    bool has_grid;
    bw_grid_cell grid_cell;
};

/// Adds the plane and then its opposite, as compilers do, and returns the first's index.
uint32_t builder_add_plane(builder *level, bw_plane plane);
