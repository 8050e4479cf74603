// A specialised program draws fastest, but can take a tenth of a second to compile, and a view may need dozens. So the
// window starts with the general program, and compiles one specialised program in each frame that has the view at rest,
// where a delay is not felt. It goes on during movement only while they come quickly from the driver's cache.
#include "render/programs.h"

#include "base/os.h"
#include "render/general.h"
#include "render/program_source.h"

#define SLOW_COMPILE_SECONDS 0.02
#define REST_SECONDS 0.2

bw_programs bw_programs_create(const bw_scene *scene)
{
    return (bw_programs){
        .scene = scene,
        .in_software = bw_gl_is_software(),
        .depth.program_key = {.colour_source = BW_SOURCE_EDGE},
        .general.program_key = {.colour_source = BW_SOURCE_GENERAL, .fog_curves = scene->pass_builder.fog_curves},
    };
}

static void free_program(bw_program *program)
{
    glDeleteProgram(program->handle);
    free(program->uniforms);
    free(program->variants.items);
}

void bw_programs_free(bw_programs *programs)
{
    glUseProgram(0);
    for (uint32_t i = 0; i < programs->specialised.count; i++)
        free_program(&programs->specialised.items[i]);
    for (uint32_t i = 0; i < programs->inherited.count; i++)
        free_program(&programs->inherited.items[i]);
    free_program(&programs->depth);
    free_program(&programs->general);
    free(programs->specialised.items);
    free(programs->inherited.items);
}

// The inherited program that has this key, or else one that is yet to be compiled.
static bw_program take_program(bw_programs *programs, const bw_program_key *program_key)
{
    for (uint32_t i = 0; i < programs->inherited.count; i++) {
        bw_program found = programs->inherited.items[i];
        if (memcmp(&found.program_key, program_key, sizeof *program_key) == 0) {
            programs->inherited.items[i] = programs->inherited.items[--programs->inherited.count];
            return found;
        }
    }
    return (bw_program){.program_key = *program_key};
}

void bw_programs_inherit(bw_programs *programs, bw_programs *earlier)
{
    BW_PUSH(earlier->specialised, earlier->depth);
    BW_PUSH(earlier->specialised, earlier->general);
    earlier->depth = earlier->general = (bw_program){0};
    for (uint32_t i = 0; i < earlier->specialised.count; i++) {
        if (earlier->specialised.items[i].handle)
            BW_PUSH(programs->inherited, earlier->specialised.items[i]);
        else
            free_program(&earlier->specialised.items[i]);
    }
    earlier->specialised.count = 0;
    programs->depth = take_program(programs, &programs->depth.program_key);
    programs->general = take_program(programs, &programs->general.program_key);
}

void bw_programs_begin_frame(bw_programs *programs, const bw_frame *frame)
{
    const bw_pass_builder *pass_builder = &programs->scene->pass_builder;
    for (uint32_t i = programs->specialised.count; i < pass_builder->program_keys.count; i++) {
        bw_program program = take_program(programs, pass_builder->program_keys.items[i]);
        BW_PUSH(programs->specialised, program);
    }
    programs->choice = frame->programs;
    programs->may_compile = false;
    if (frame->programs != BW_PROGRAMS_GRADUAL)
        return;
    bw_view view = frame->view, last = programs->last_view;
    double now = bw_os_seconds();
    if (bw_length(bw_sub(view.eye, last.eye)) > 0 || view.pitch != last.pitch || view.yaw != last.yaw)
        programs->last_moved = now;
    programs->last_view = view;
    bool compiles_quickly = programs->slowest_compile > 0 && programs->slowest_compile < SLOW_COMPILE_SECONDS;
    programs->may_compile = !bw_textures_pending(programs->scene->textures) &&
                            (compiles_quickly || now - programs->last_moved > REST_SECONDS);
}

GLuint bw_programs_link(const bw_programs *programs, const char *source)
{
    bw_error error;
    GLuint handle = bw_gl_program(source, &error);
    if (!handle)
        bw_notes_add(programs->scene->level->notes, BW_WARNING, "driver", "OpenGL", "%s", error.message);
    return handle;
}

void bw_programs_compile(const bw_programs *programs, bw_program *program, bw_gl_state *state)
{
    const bw_program_key *key = &program->program_key;
    char *source = bw_program_source(key, programs->in_software);
    program->tried = true;
    program->handle = bw_programs_link(programs, source);
    free(source);
    if (!program->handle)
        return;
    program->uniforms_at = glGetUniformLocation(program->handle, "uniforms");
    program->view_uniforms_at = glGetUniformLocation(program->handle, "view");
    program->uniforms = bw_alloc(bw_stage_slot(key, key->stage_count), 4 * sizeof(float));
    bw_gl_set_program(state, program->handle);
    for (uint32_t unit = 0; unit < (key->colour_source == BW_SOURCE_GENERAL ? 2 : bw_texture_units(key)); unit++) {
        char *name = bw_format("image%u", unit);
        glUniform1i(glGetUniformLocation(program->handle, name), (GLint)unit);
        free(name);
    }
}

static uint64_t variant_of(const bw_draw *draw, const bw_pass *pass)
{
    uint64_t variant = pass->blended ? 1 + 8U * pass->blend.source + pass->blend.destination : 0;
    variant = (variant * 4 + pass->depth_test) * 2 + (pass->depth_write && !draw->sky);
    for (uint32_t i = 0; i < bw_texture_units(pass->program_key); i++)
        if (pass->textures[i])
            variant = (variant * 2 + pass->textures[i]->clamped) * 2 + pass->textures[i]->mipmapped;
    return variant;
}

static bool has_variant(const bw_program *program, uint64_t variant)
{
    for (uint32_t i = 0; i < program->variants.count; i++)
        if (program->variants.items[i] == variant)
            return true;
    return false;
}

bw_program_use bw_programs_choose(bw_programs *programs, const bw_draw *draw)
{
    if ((programs->general.tried && !programs->general.handle) || !bw_general_can_draw(draw->passes))
        return BW_USE_SPECIALISED;
    if (programs->choice == BW_PROGRAMS_GENERAL)
        return BW_USE_GENERAL;
    bw_program_use use = BW_USE_SPECIALISED;
    for (const bw_pass *pass = draw->passes->items; pass < draw->passes->items + draw->passes->count; pass++) {
        bw_program *program = &programs->specialised.items[pass->program_index];
        uint64_t variant = variant_of(draw, pass);
        if (has_variant(program, variant))
            continue;
        if (!programs->may_compile)
            return BW_USE_GENERAL;
        BW_PUSH(program->variants, variant);
        use = BW_USE_NEW_SPECIALISED;
    }
    return use;
}

void bw_programs_compiled(bw_programs *programs, double seconds)
{
    programs->may_compile = false;
    programs->slowest_compile = fmax(programs->slowest_compile, seconds);
}

bool bw_programs_use_depth(bw_programs *programs)
{
    if (programs->choice != BW_PROGRAMS_GRADUAL)
        return programs->choice == BW_PROGRAMS_SPECIALISED;
    if (programs->depth.tried)
        return true;
    bool compiles = programs->may_compile;
    programs->may_compile = false;
    return compiles;
}
