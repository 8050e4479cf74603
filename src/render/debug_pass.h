/// Draws debug triangles and lines over the level.
#pragma once

#include "draw/draw_list.h"
#include "render/state.h"

/// Holds nothing when zeroed.
typedef struct {
    GLuint program, vertex_array, buffer;
} bw_debug_pass;

void bw_debug_pass_draw(bw_debug_pass *pass, bw_gl_state *state, const bw_debug_draw *debug,
                        const bw_view_uniforms *view_uniforms);
void bw_debug_pass_free(bw_debug_pass *pass);
