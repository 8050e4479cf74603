// Turns a pass back into Quake III's own draw calls: a stage each, or an image with its lightmap.
//
// Some drivers compile a program again for each blend function. So the program works out the blend factors itself, and
// nearly every step has the same function.
#include "render/general.h"

static const bw_blend REPLACE = {BW_BLEND_ONE, BW_BLEND_ZERO}, FILTER = {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO};

static bool is_blend(bw_blend a, bw_blend b)
{
    return a.source == b.source && a.destination == b.destination;
}

static bw_blend stage_blend(const bw_stage_key *stage)
{
    return (bw_blend){stage->source, stage->target};
}

// The program has one sprite, then one wave or bulge, then any number of moves.
static bool has_general_deforms(const bw_program_key *key)
{
    uint32_t i = 0;
    i += i < key->deform_count && key->deforms[i].kind >= BW_DEFORM_AUTOSPRITE;
    i += i < key->deform_count && (key->deforms[i].kind == BW_DEFORM_WAVE || key->deforms[i].kind == BW_DEFORM_BULGE);
    while (i < key->deform_count && key->deforms[i].kind == BW_DEFORM_MOVE)
        i++;
    return i == key->deform_count;
}

static bool can_draw_pass(const bw_pass *pass)
{
    const bw_program_key *key = pass->program_key;
    if (key->colour_source > BW_SOURCE_FOG || key->culls_foliage || key->style_count || !has_general_deforms(key))
        return false;
    for (uint32_t i = 0; i < key->stage_count; i++)
        if (key->stages[i].ramped || key->stages[i].turbulences > 1 ||
            pass->stages[i].blend.destination >= BW_BLEND_DESTINATION_COLOUR ||
            (pass->blended && pass->stages[i].lights_previous))
            return false;
    return true;
}

bool bw_general_can_draw(const bw_pass_list *passes)
{
    for (uint32_t i = 0; i < passes->count; i++)
        if (!can_draw_pass(&passes->items[i]))
            return false;
    return true;
}

static void set_wave(bw_general_uniforms *uniforms, bw_wave_shape shape, const float *numbers)
{
    static const uint32_t places[] = {[BW_WAVE_TRIANGLE] = 1,
                                      [BW_WAVE_SQUARE] = 2,
                                      [BW_WAVE_SAWTOOTH] = 3,
                                      [BW_WAVE_INVERSE_SAWTOOTH] = 3,
                                      [BW_WAVE_NOISE] = 0};
    memcpy(uniforms->wave_deform, numbers, sizeof uniforms->wave_deform);
    uniforms->wave_shape[places[shape]] = shape == BW_WAVE_INVERSE_SAWTOOTH ? -1 : 1;
    if (shape == BW_WAVE_INVERSE_SAWTOOTH)
        uniforms->wave_deform[0] += numbers[1];
}

// A step that deforms the pass's vertices, and draws them white.
static bw_general_step blank_step(const bw_pass *pass, bw_raster raster)
{
    bw_general_step step = {.raster = raster, .uniforms = {.too_much_alpha = FLT_MAX}};
    bw_general_uniforms *uniforms = &step.uniforms;
    for (size_t i = 0; i < pass->program_key->deform_count; i++) {
        const float *numbers = pass->uniforms + 4 * i;
        bw_deform_kind kind = pass->program_key->deforms[i].kind;
        if (kind == BW_DEFORM_WAVE)
            set_wave(uniforms, pass->program_key->deforms[i].wave, numbers);
        if (kind == BW_DEFORM_BULGE)
            set_wave(uniforms, BW_WAVE_SIN, (float[]){0, numbers[1], numbers[2], numbers[0]});
        for (int axis = 0; axis < 3 && kind == BW_DEFORM_MOVE; axis++)
            uniforms->move_deform[axis] += numbers[axis];
        uniforms->is_bulge += kind == BW_DEFORM_BULGE;
        uniforms->is_sprite += kind == BW_DEFORM_AUTOSPRITE;
        uniforms->is_long_sprite += kind == BW_DEFORM_AUTOSPRITE2;
    }
    return step;
}

static void set_blend(bw_general_step *step, bw_blend blend)
{
    static const float weights[][3] = {
        [BW_BLEND_ONE] = {1, 0, 0},           [BW_BLEND_ZERO] = {0, 0, 0},
        [BW_BLEND_SOURCE_COLOUR] = {0, 1, 0}, [BW_BLEND_ONE_MINUS_SOURCE_COLOUR] = {1, -1, 0},
        [BW_BLEND_SOURCE_ALPHA] = {0, 0, 1},  [BW_BLEND_ONE_MINUS_SOURCE_ALPHA] = {1, 0, -1},
    };
    if (is_blend(blend, FILTER))
        blend = (bw_blend){BW_BLEND_ZERO, BW_BLEND_SOURCE_COLOUR};
    bool reads_frame_buffer = blend.source >= BW_BLEND_DESTINATION_COLOUR;
    step->raster.blended = step->raster.dual_source = true;
    step->raster.blend = (bw_blend){reads_frame_buffer ? blend.source : BW_BLEND_ONE, BW_BLEND_ZERO};
    memcpy(step->uniforms.source_weights, weights[reads_frame_buffer ? BW_BLEND_ONE : blend.source], sizeof *weights);
    memcpy(step->uniforms.target_weights, weights[blend.destination], sizeof *weights);
}

static const float *slots_of(const bw_pass *pass, uint32_t stage)
{
    return pass->uniforms + (size_t)4 * bw_stage_slot(pass->program_key, stage);
}

static void set_stage(bw_general_step *step, const bw_pass *pass, uint32_t index)
{
    static const float generators[BW_GENERATE_RAMP][4] = {
        [BW_GENERATE_CONSTANT] = {1},      [BW_GENERATE_VERTEX] = {0, 1},      [BW_GENERATE_ONE_MINUS_VERTEX] = {1, -1},
        [BW_GENERATE_DIFFUSE] = {0, 0, 1}, [BW_GENERATE_SPECULAR] = {0, 0, 1}, [BW_GENERATE_PORTAL] = {0, 0, 0, 1},
    };
    const bw_stage_key *stage = &pass->program_key->stages[index];
    bw_general_uniforms *uniforms = &step->uniforms;
    memcpy(uniforms->stage, slots_of(pass, index), (BW_SLOT_TURBULENCE + 2U * stage->turbulences) * sizeof(float[4]));
    memcpy(uniforms->rgb_weights, generators[stage->rgb], sizeof *generators);
    memcpy(uniforms->alpha_weights, generators[stage->alpha], sizeof *generators);
    for (int channel = 0; channel < 4; channel++)
        uniforms->fade[channel] = (stage->fade & (channel < 3 ? BW_FADE_RGB : BW_FADE_ALPHA)) != 0;
    uniforms->is_reflection = stage->uv == BW_TCGEN_ENVIRONMENT;
    uniforms->is_projected = stage->uv == BW_TCGEN_VECTOR;
    uniforms->least_alpha = stage->alpha_test == BW_ALPHA_FROM_HALF    ? 0.5f
                            : stage->alpha_test == BW_ALPHA_ABOVE_ZERO ? FLT_MIN
                                                                       : 0;
    uniforms->too_much_alpha = stage->alpha_test == BW_ALPHA_BELOW_HALF ? 0.5f : FLT_MAX;
    uniforms->textured = stage->textured;
    step->image = pass->textures[index];
}

static bool is_plain_lightmap(const bw_pass *pass, uint32_t index)
{
    const bw_stage_key *stage = &pass->program_key->stages[index];
    return pass->stages[index].source == BW_IMAGE_LIGHTMAP && stage->textured && stage->uv == BW_TCGEN_TEXTURE &&
           !stage->turbulences && !stage->tinted && stage->rgb == BW_GENERATE_CONSTANT && !stage->fade &&
           !stage->alpha_test;
}

static void set_lightmap(bw_general_step *step, const bw_pass *pass, uint32_t index)
{
    memcpy(step->uniforms.light, slots_of(pass, index), sizeof step->uniforms.light);
    step->uniforms.lit = 1;
    step->lightmap = pass->textures[index];
}

// Fills the step with the stage at `index`, and the next too if the two are an image and its lightmap.
static uint32_t take_stages(bw_general_step *step, const bw_pass *pass, uint32_t index, bw_blend blend)
{
    const bw_program_key *key = pass->program_key;
    bool multiplied = index + 1 < key->stage_count && is_blend(stage_blend(&key->stages[index + 1]), FILTER) &&
                      !key->stages[index + 1].alpha_test && (is_blend(blend, REPLACE) || is_blend(blend, FILTER)) &&
                      (!index || !key->stages[index].alpha_test);
    bool light_first = is_plain_lightmap(pass, index);
    if (multiplied && (light_first || is_plain_lightmap(pass, index + 1))) {
        set_stage(step, pass, index + light_first);
        set_lightmap(step, pass, index + !light_first);
        return 2;
    }
    set_stage(step, pass, index);
    if (light_first) { // a driver may compile again for an image of another kind in the same unit
        set_lightmap(step, pass, index);
        step->uniforms.textured = 0;
        step->image = NULL;
    }
    return 1;
}

uint32_t bw_general_steps(const bw_pass *pass, bw_raster raster, bw_general_step steps[BW_MAX_GENERAL_STEPS])
{
    const bw_program_key *key = pass->program_key;
    uint32_t count = 0;
    for (uint32_t i = 0; i < key->stage_count; count++) {
        bw_blend blend = i ? stage_blend(&key->stages[i]) : pass->blended ? pass->blend : REPLACE;
        steps[count] = blank_step(pass, raster);
        set_blend(&steps[count], blend);
        i += take_stages(&steps[count], pass, i, blend);
        raster.depth_write = false;
        if (key->stages[0].alpha_test && raster.depth_test == BW_DEPTH_NEARER)
            raster.depth_test = BW_DEPTH_EQUAL;
    }
    // After several steps the frame buffer must clamp their sum before the fog covers it.
    if (key->fogged && count != 1) {
        steps[count] = blank_step(pass, raster);
        set_blend(&steps[count++], (bw_blend){BW_BLEND_ZERO, BW_BLEND_ONE});
    }
    if (key->fogged)
        steps[count - 1].uniforms.fogged = 1;
    return count;
}
