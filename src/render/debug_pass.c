#include "render/debug_pass.h"

static void start(bw_debug_pass *pass)
{
    pass->program = bw_gl_program(bw_gl_source("debug.glsl"), NULL);
    glGenVertexArrays(1, &pass->vertex_array);
    glGenBuffers(1, &pass->buffer);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(bw_debug_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(bw_debug_vertex),
                          (const void *)offsetof(bw_debug_vertex, colour));
}

void bw_debug_pass_draw(bw_debug_pass *pass, bw_gl_state *state, const bw_debug_draw *debug,
                        const bw_view_uniforms *view_uniforms)
{
    for (int layer = 0; layer < BW_DEBUG_LAYERS; layer++) {
        const bw_debug_vertices *vertices = &debug->layers[layer];
        if (!vertices->count)
            continue;
        if (!pass->vertex_array)
            start(pass);
        bw_gl_set_program(state, pass->program);
        glUniform4fv(glGetUniformLocation(pass->program, "view"), 6, (const float *)view_uniforms);
        bw_gl_set_raster(state,
                         (bw_raster){.blended = true,
                                     .blend = {BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA},
                                     .sides = BW_DRAW_BOTH,
                                     .depth_test = layer == BW_DEBUG_XRAY_LINES ? BW_DEPTH_OFF : BW_DEPTH_NEARER});
        bw_gl_set_vertex_array(state, pass->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof *vertices->items), vertices->items,
                     GL_STREAM_DRAW);
        glDrawArrays(layer == BW_DEBUG_TRIANGLES ? GL_TRIANGLES : GL_LINES, 0, (GLsizei)vertices->count);
    }
}

void bw_debug_pass_free(bw_debug_pass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->buffer);
}
