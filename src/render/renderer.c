// Submits a draw list to OpenGL: the renderer's back end (Quake III: RB_RenderDrawSurfList).
//
// Start at bw_renderer_draw, near the end, which is one whole frame: cull, list, prepare, render. `render` draws each
// view with draw_view, which calls draw_pass for each pass of each draw. A pass is one program with its textures
// (usually an image times a lightmap) and one glMultiDrawElements over the draw's ranges of indices.
// Until a pass's own program is compiled, draw_pass_in_steps can stand in for it; programs.c decides.
#include "render/renderer.h"

#include "base/os.h"
#include "render/debug_pass.h"
#include "render/general.h"
#include "render/programs.h"
#include "render/uploads.h"

struct bw_renderer {
    bw_scene *scene;
    bw_uploads uploads;
    bw_gl_state state;
    bw_draw_list list;
    bw_programs programs;
    uint32_t batches_warmed; ///< by warm_up
    bw_debug_pass debug_pass;
    GLuint brightness_program, empty_array;
    bool waits_for_images;       ///< this frame is to wait for images that are still being decoded
    uint64_t view_uniforms_used; ///< by earlier frames, so that each bw_view_uniforms has a number of its own
};

bw_renderer *bw_renderer_create(bw_scene *scene, bw_error *error)
{
    bw_renderer *renderer = BW_NEW(bw_renderer, 1);
    renderer->scene = scene;
    renderer->view_uniforms_used = 1;
    renderer->programs = bw_programs_create(scene);
    while (glGetError() != GL_NO_ERROR)
        continue;
    renderer->uploads = bw_uploads_create(scene);
    if (glGetError() != GL_OUT_OF_MEMORY)
        return renderer;
    bw_error_set(error, BW_LIMIT, "%s: the level does not fit in the graphics memory", scene->level->source);
    bw_renderer_destroy(renderer);
    return NULL;
}

void bw_renderer_destroy(bw_renderer *renderer)
{
    if (!renderer)
        return;
    bw_programs_free(&renderer->programs);
    glDeleteProgram(renderer->brightness_program);
    glDeleteVertexArrays(1, &renderer->empty_array);
    bw_debug_pass_free(&renderer->debug_pass);
    bw_uploads_free(&renderer->uploads);
    bw_draw_list_free(&renderer->list);
    free(renderer);
}

void bw_renderer_inherit(bw_renderer *renderer, bw_renderer *earlier)
{
    bw_programs_inherit(&renderer->programs, &earlier->programs);
    renderer->view_uniforms_used = earlier->view_uniforms_used;
}

static bool use_program(bw_renderer *renderer, bw_program *compiled, uint32_t view_uniforms)
{
    if (!compiled->tried)
        bw_programs_compile(&renderer->programs, compiled, &renderer->state);
    if (!compiled->handle)
        return false;
    bw_gl_set_program(&renderer->state, compiled->handle);
    if (compiled->view_uniforms != renderer->view_uniforms_used + view_uniforms) {
        compiled->view_uniforms = renderer->view_uniforms_used + view_uniforms;
        glUniform4fv(compiled->view_uniforms_at, sizeof(bw_view_uniforms) / (4 * sizeof(float)),
                     (const float *)&renderer->list.view_uniforms.items[view_uniforms]);
    }
    return true;
}

// The one call that draws the level. Its vertices and indices have been on the GPU since it was loaded.
// `streamed` ranges are of triangles that were made for this frame, which only the painter's order does.
static void draw_ranges(bw_renderer *renderer, bw_ranges ranges, bool streamed)
{
    bw_draw_list *list = &renderer->list;
    bw_gl_set_vertex_array(&renderer->state,
                           (streamed ? renderer->uploads.stream : renderer->uploads.mesh).vertex_array);
    glMultiDrawElements(GL_TRIANGLES, list->range_sizes.items + ranges.first, GL_UNSIGNED_INT,
                        (const void *const *)list->range_offsets.items + ranges.first, (GLsizei)ranges.count);
    list->stats.draw_calls++;
}

// Waiting for each image only when it is needed lets workers decode while the driver compiles.
static void await_images(bw_renderer *renderer, const bw_pass *pass)
{
    for (uint32_t i = 0; i < bw_texture_units(pass->program_key); i++) {
        if (pass->textures[i] && pass->textures[i]->pending) {
            bw_upload_until(&renderer->uploads, pass->textures[i]);
            memset(renderer->state.textures, 0, sizeof renderer->state.textures);
        }
    }
}

static GLuint handle_or(const bw_texture *texture, GLuint placeholder)
{
    return texture && texture->handle ? texture->handle : placeholder;
}

// Sets the program, uniforms, textures and blending of one pass, and draws the ranges with them.
static void draw_pass(bw_renderer *renderer, const bw_draw *draw, const bw_pass *pass, bw_raster raster)
{
    bw_program *compiled = &renderer->programs.specialised.items[pass->program_index];
    if (!use_program(renderer, compiled, draw->view_uniforms))
        return;
    size_t bytes = (size_t)pass->slot_count * 4 * sizeof(float);
    if (memcmp(compiled->uniforms, pass->uniforms, bytes) != 0) {
        memcpy(compiled->uniforms, pass->uniforms, bytes);
        glUniform4fv(compiled->uniforms_at, (GLsizei)pass->slot_count, pass->uniforms);
    }
    if (renderer->waits_for_images)
        await_images(renderer, pass);
    for (uint32_t i = 0; i < bw_texture_units(pass->program_key); i++)
        if (pass->textures[i])
            bw_gl_set_texture(&renderer->state, i, handle_or(pass->textures[i], renderer->uploads.placeholder));
    bw_gl_set_raster(&renderer->state, raster);
    draw_ranges(renderer, draw->ranges, draw->streamed);
}

// The same picture from the general program, in a draw call for each stage.
static void draw_pass_in_steps(bw_renderer *renderer, const bw_draw *draw, const bw_pass *pass, bw_raster raster)
{
    bw_program *general = &renderer->programs.general;
    if (!use_program(renderer, general, draw->view_uniforms)) {
        draw_pass(renderer, draw, pass, raster);
        return;
    }
    if (renderer->waits_for_images)
        await_images(renderer, pass);
    bw_general_step steps[BW_MAX_GENERAL_STEPS];
    uint32_t count = bw_general_steps(pass, raster, steps);
    for (const bw_general_step *step = steps; step < steps + count; step++) {
        glUniform4fv(general->uniforms_at, sizeof step->uniforms / sizeof(float[4]), (const float *)&step->uniforms);
        bw_gl_set_texture(&renderer->state, 0, handle_or(step->image, renderer->uploads.placeholder));
        bw_gl_set_texture(&renderer->state, 1, handle_or(step->lightmap, renderer->uploads.lightmap_placeholder));
        bw_gl_set_raster(&renderer->state, step->raster);
        draw_ranges(renderer, draw->ranges, draw->streamed);
    }
}

static void draw_passes(bw_renderer *renderer, const bw_draw *draw)
{
    bw_program_use use = renderer->programs.choice == BW_PROGRAMS_SPECIALISED
                             ? BW_USE_SPECIALISED
                             : bw_programs_choose(&renderer->programs, draw);
    double start = use == BW_USE_NEW_SPECIALISED ? bw_os_seconds() : 0;
    for (const bw_pass *pass = draw->passes->items; pass < draw->passes->items + draw->passes->count; pass++) {
        bw_raster raster = {.blended = pass->blended,
                            .depth_write = pass->depth_write && !draw->sky,
                            .polygon_offset = pass->material->polygon_offset,
                            .far_depth = draw->sky,
                            .blend = pass->blend,
                            .depth_test = pass->depth_test,
                            .sides = draw->passes->sides};
        if (use == BW_USE_GENERAL)
            draw_pass_in_steps(renderer, draw, pass, raster);
        else
            draw_pass(renderer, draw, pass, raster);
    }
    if (use == BW_USE_NEW_SPECIALISED)
        bw_programs_compiled(&renderer->programs, bw_os_seconds() - start);
}

static void draw_depth_only(bw_renderer *renderer, bw_ranges ranges, uint32_t view_uniforms)
{
    if (!ranges.count || !use_program(renderer, &renderer->programs.depth, view_uniforms))
        return;
    bw_gl_set_raster(&renderer->state, (bw_raster){.depth_write = true});
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_ranges(renderer, ranges, false);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_view(bw_renderer *renderer, const bw_view_draws *view)
{
    glFrontFace(view->camera.mirrored ? GL_CCW : GL_CW);
    // Drawing some walls first, to the depth buffer only, saves shading what they hide. Only a sky portal needs it.
    if (view->depth_prepass.count && (renderer->list.has_sky_portal || bw_programs_use_depth(&renderer->programs)))
        draw_depth_only(renderer, view->depth_prepass, view->world_uniforms);
    for (uint32_t i = 0; i < view->draw_count; i++)
        draw_passes(renderer, &renderer->list.draws.items[view->first_draw + i]);
}

// Draws a triangle of each batch into no pixels, a few in each frame. So the driver compiles the general program's
// variants, and the programs that it cannot stand in for, before the player comes to them.
static void warm_up(bw_renderer *renderer)
{
    const bw_scene *scene = renderer->scene;
    bw_draw_list *list = &renderer->list;
    bw_frame_stats stats = list->stats;
    bw_draw draw = {.view_uniforms = list->main.world_uniforms, .ranges = {list->range_sizes.count, 1}};
    BW_PUSH(list->range_sizes, 3);
    BW_PUSH(list->range_offsets, 0);
    renderer->programs.may_compile = false;
    glScissor(0, 0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    for (double end = bw_os_seconds() + 0.01;
         renderer->batches_warmed < scene->batches.count && bw_os_seconds() < end;) {
        const bw_batch *batch = &scene->batches.items[renderer->batches_warmed++];
        draw.sky = batch->sky != NULL;
        draw.passes = (draw.sky ? batch->sky : &batch->material)->passes[batch->fog >= 0][BW_MODE_LIT];
        if (draw.passes)
            draw_passes(renderer, &draw);
    }
    glDisable(GL_SCISSOR_TEST);
    list->stats = stats;
}

// Drawn first, within the portal's rectangle. The depth is then cleared, and the main view covers all but the portal.
static void draw_portal_view(bw_renderer *renderer, const bw_frame *frame)
{
    bw_ndc_rect scissor = renderer->list.portal.camera.scissor;
    float half_width = (float)frame->width / 2, half_height = (float)frame->height / 2;
    GLint left = (GLint)((scissor.left + 1) * half_width), bottom = (GLint)((scissor.bottom + 1) * half_height);
    glScissor(left, bottom, (GLint)ceilf((scissor.right + 1) * half_width) - left,
              (GLint)ceilf((scissor.top + 1) * half_height) - bottom);
    glEnable(GL_SCISSOR_TEST);
    draw_view(renderer, &renderer->list.portal);
    glDisable(GL_SCISSOR_TEST);
    bw_gl_set_raster(&renderer->state, (bw_raster){.depth_write = true});
    glClear(GL_DEPTH_BUFFER_BIT);
}

// Drawn next, over all of the picture but a portal's face, which is put at the near depth to keep its own view.
static void draw_sky_portal_view(bw_renderer *renderer)
{
    const bw_draw_list *list = &renderer->list;
    if (list->portal.draw_count) {
        glFrontFace(GL_CW);
        glDepthRange(0, 0);
        draw_depth_only(renderer, list->portal_face, list->main.world_uniforms);
        glDepthRange(0, 1);
    }
    draw_view(renderer, &list->sky_portal);
    bw_gl_set_raster(&renderer->state, (bw_raster){.depth_write = true});
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void draw_wireframe(bw_renderer *renderer, bool through)
{
    const bw_view_draws *view = &renderer->list.wireframe;
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (uint32_t i = 0; i < view->draw_count; i++) {
        const bw_draw *draw = &renderer->list.draws.items[view->first_draw + i];
        draw_pass(renderer, draw, draw->passes->items,
                  (bw_raster){.polygon_offset = true,
                              .depth_test = through ? BW_DEPTH_OFF : BW_DEPTH_NEARER,
                              .sides = draw->passes->sides});
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

// Blends a grey over the whole picture.
static void blend_grey(bw_renderer *renderer, float grey, bw_blend blend)
{
    if (!renderer->empty_array) {
        glGenVertexArrays(1, &renderer->empty_array);
        renderer->brightness_program = bw_programs_link(&renderer->programs, bw_gl_source("brightness.glsl"));
    }
    bw_gl_set_vertex_array(&renderer->state, renderer->empty_array);
    bw_gl_set_program(&renderer->state, renderer->brightness_program);
    bw_gl_set_raster(&renderer->state,
                     (bw_raster){.blended = true, .blend = blend, .depth_test = BW_DEPTH_OFF, .sides = BW_DRAW_BOTH});
    glUniform4f(glGetUniformLocation(renderer->brightness_program, "colour"), grey, grey, grey, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Blending can at most double the picture, so a larger factor takes several passes.
static void brighten(bw_renderer *renderer, float factor)
{
    do {
        blend_grey(renderer, fminf(factor / 2, 1), (bw_blend){BW_BLEND_DESTINATION_COLOUR, BW_BLEND_SOURCE_COLOUR});
        factor /= 2;
    } while (factor > 1);
}

// A whole level from above is too dark to read, but a plain factor would clip its bright parts. This is the tone curve
// white * (1 - (1 - c)^2), whose white is darker than the lines and icons.
static void lift_shadows(bw_renderer *renderer)
{
    const float white = 0.85f;
    const bw_blend invert = {BW_BLEND_ONE_MINUS_DESTINATION_COLOUR, BW_BLEND_ZERO};
    blend_grey(renderer, 1, invert);
    blend_grey(renderer, 0, (bw_blend){BW_BLEND_ZERO, BW_BLEND_DESTINATION_COLOUR});
    blend_grey(renderer, white, invert);
}

static void render(bw_renderer *renderer, const bw_frame *frame)
{
    const bw_draw_list *list = &renderer->list;
    renderer->waits_for_images = !frame->allow_placeholders && bw_textures_pending(renderer->scene->textures);
    if (frame->allow_placeholders)
        bw_upload_images(&renderer->uploads, false);
    if (list->stream.indices.count)
        bw_upload_mesh(&renderer->uploads.stream, &list->stream, GL_STREAM_DRAW);
    bw_programs_begin_frame(&renderer->programs, frame);

    bw_gl_reset(&renderer->state);
    glViewport(0, 0, (GLsizei)frame->width, (GLsizei)frame->height);
    bw_vec3 background = (list->has_sky_portal ? &list->sky_portal : &list->main)->background;
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (renderer->programs.may_compile && renderer->batches_warmed < renderer->scene->batches.count &&
        frame->mode == BW_MODE_LIT && renderer->scene->mesh.indices.count)
        warm_up(renderer);
    if (list->portal.draw_count)
        draw_portal_view(renderer, frame);
    if (list->sky_portal.draw_count)
        draw_sky_portal_view(renderer);
    draw_view(renderer, &list->main);
    if (frame->overview && frame->mode == BW_MODE_LIT)
        lift_shadows(renderer);
    if (frame->brightness > 0 && frame->brightness != 1)
        brighten(renderer, fminf(frame->brightness, 16));
    draw_view(renderer, &list->culled);
    if (list->wireframe.draw_count)
        draw_wireframe(renderer, frame->wireframe == BW_WIREFRAME_THROUGH);
    // One pixel is too thin on a dense screen. A driver that has no wide lines ignores this.
    glLineWidth(frame->height >= 1200 ? 2 : 1);
    bw_debug_pass_draw(&renderer->debug_pass, &renderer->state, &list->debug,
                       &list->view_uniforms.items[list->main.world_uniforms]);
    glLineWidth(1);
    // Whatever draws next may expect the usual state.
    bw_gl_set_raster(&renderer->state, (bw_raster){.depth_write = true, .sides = BW_DRAW_BOTH});
    glActiveTexture(GL_TEXTURE0);
    if (renderer->waits_for_images)
        bw_upload_images(&renderer->uploads, true);
    renderer->view_uniforms_used += list->view_uniforms.count;
}

bw_frame_stats bw_renderer_draw(bw_renderer *renderer, const bw_frame *requested)
{
    bw_scene *scene = renderer->scene;
    bw_draw_list *list = &renderer->list;
    bw_frame frame = *requested;
    // A GPU draws the hidden triangles sooner than the CPU can find them.
    if (frame.occlusion == BW_OCCLUSION_AUTO && renderer->programs.in_software)
        frame.occlusion = BW_OCCLUSION_ON;
    bw_scene_prepare(scene, &frame); // does nothing, unless an option has changed

    bw_cull_frame(&list->visible, scene, &frame);
    bw_build_draw_list(list, scene, &frame);
    bw_prepare_draws(list, scene, frame.view.time);
    render(renderer, &frame);

    list->stats.images_pending = bw_textures_pending(scene->textures);
    list->stats.images_total = bw_texture_count(scene->textures);
    return list->stats;
}

const bw_debug_draw *bw_renderer_debug_draw(const bw_renderer *renderer)
{
    return &renderer->list.debug;
}

void bw_renderer_finish_loading(bw_renderer *renderer)
{
    bw_scene_request_all_images(renderer->scene);
    bw_upload_images(&renderer->uploads, true);
}

void bw_renderer_set_anisotropy(bw_renderer *renderer, float samples)
{
    bw_uploads_set_anisotropy(&renderer->uploads, samples);
}
