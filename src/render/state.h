/// A cache of OpenGL's state, so that a frame tells the driver only what changes.
#pragma once

#include "render/gl.h"
#include "scene/passes.h"

typedef struct {
    bool blended, depth_write, polygon_offset, far_depth;
    bool dual_source; ///< the program's second output is the destination factor
    bw_blend blend;
    bw_depth_test depth_test;
    bw_drawn_sides sides;
} bw_raster;

typedef struct {
    bw_raster raster;
    GLuint program, vertex_array, textures[BW_MAX_PASS_TEXTURES];
    uint32_t unit;
} bw_gl_state;

/// Puts OpenGL and the cache in a known state, whatever came before.
void bw_gl_reset(bw_gl_state *state);

void bw_gl_set_raster(bw_gl_state *state, bw_raster raster);
void bw_gl_set_program(bw_gl_state *state, GLuint program);
void bw_gl_set_texture(bw_gl_state *state, uint32_t unit, GLuint texture);
void bw_gl_set_vertex_array(bw_gl_state *state, GLuint vertex_array);
