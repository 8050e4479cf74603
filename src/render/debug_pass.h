/// Draws a sketch's panes and lines over the level.
#pragma once

#include "draw/draw_list.h"
#include "render/state.h"

/// Holds nothing when zeroed.
typedef struct {
    GLuint program, vertex_array, buffer;
} bw_sketch_pass;

void bw_draw_sketch(bw_sketch_pass *pass, bw_gl_state *state, const bw_debug_draw *sketch,
                    const bw_view_uniforms *setting);
void bw_sketch_pass_free(bw_sketch_pass *pass);
