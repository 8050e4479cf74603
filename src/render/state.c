#include "render/state.h"

static void set_switch(GLenum feature, bool on)
{
    if (on)
        glEnable(feature);
    else
        glDisable(feature);
}

static void apply(const bw_raster *was, const bw_raster *now, bool all)
{
    static const GLenum factors[] = {
        [BW_BLEND_ONE] = GL_ONE,
        [BW_BLEND_ZERO] = GL_ZERO,
        [BW_BLEND_SOURCE_COLOUR] = GL_SRC_COLOR,
        [BW_BLEND_ONE_MINUS_SOURCE_COLOUR] = GL_ONE_MINUS_SRC_COLOR,
        [BW_BLEND_SOURCE_ALPHA] = GL_SRC_ALPHA,
        [BW_BLEND_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [BW_BLEND_DESTINATION_COLOUR] = GL_DST_COLOR,
        [BW_BLEND_ONE_MINUS_DESTINATION_COLOUR] = GL_ONE_MINUS_DST_COLOR,
    };
    if (all || was->blended != now->blended)
        set_switch(GL_BLEND, now->blended);
    if (all || was->blend.source != now->blend.source || was->blend.destination != now->blend.destination ||
        was->dual_source != now->dual_source)
        glBlendFunc(factors[now->blend.source], now->dual_source ? GL_SRC1_COLOR : factors[now->blend.destination]);
    if (all || was->depth_write != now->depth_write)
        glDepthMask(now->depth_write);
    if (all || was->depth_test != now->depth_test) {
        set_switch(GL_DEPTH_TEST, now->depth_test != BW_DEPTH_OFF);
        glDepthFunc(now->depth_test == BW_DEPTH_EQUAL ? GL_EQUAL : GL_LEQUAL);
    }
    if (all || was->polygon_offset != now->polygon_offset) {
        set_switch(GL_POLYGON_OFFSET_FILL, now->polygon_offset);
        set_switch(GL_POLYGON_OFFSET_LINE, now->polygon_offset);
    }
    if (all || was->far_depth != now->far_depth)
        glDepthRange(now->far_depth ? 1 : 0, 1);
    if (all || was->sides != now->sides) {
        set_switch(GL_CULL_FACE, now->sides != BW_DRAW_BOTH);
        glCullFace(now->sides == BW_DRAW_BACK ? GL_FRONT : GL_BACK);
    }
}

void bw_gl_reset(bw_gl_state *state)
{
    *state = (bw_gl_state){.raster.depth_write = true};
    apply(&state->raster, &state->raster, true);
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glPolygonOffset(-1, -2);
    glActiveTexture(GL_TEXTURE0);
}

void bw_gl_set_raster(bw_gl_state *state, bw_raster raster)
{
    if (!raster.blended)
        raster.blend = state->raster.blend;
    apply(&state->raster, &raster, false);
    state->raster = raster;
}

void bw_gl_set_program(bw_gl_state *state, GLuint program)
{
    if (state->program != program)
        glUseProgram(state->program = program);
}

void bw_gl_set_texture(bw_gl_state *state, uint32_t unit, GLuint texture)
{
    if (state->textures[unit] == texture)
        return;
    if (state->unit != unit)
        glActiveTexture(GL_TEXTURE0 + (state->unit = unit));
    glBindTexture(GL_TEXTURE_2D, state->textures[unit] = texture);
}

void bw_gl_set_vertex_array(bw_gl_state *state, GLuint vertex_array)
{
    if (state->vertex_array != vertex_array)
        glBindVertexArray(state->vertex_array = vertex_array);
}
