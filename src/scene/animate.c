// Evaluates waves, tcMod, deformVertexes and animMap for a time (Quake III: tr_shade_calc.c, which does so for each
// vertex on the CPU). Here they are reduced to a few uniforms for each pass, which shaders/surface.glsl applies.
#include "scene/animate.h"

#include "base/random.h"

enum { WAVE_STEPS = 1024 };

static double fraction(double value)
{
    return value - floor(value);
}

// Quake III reads waves from tables, and its sine table closes one step early. That shows on a texture that turns far
// from its centre.
static double table_sine(double step)
{
    return sin(2 * BW_PI * fraction(trunc(step) / WAVE_STEPS) * WAVE_STEPS / (WAVE_STEPS - 1));
}

static double noise_at_step(double step)
{
    uint64_t bits = bw_hash64((uint64_t)(fraction(step / 65536) * 65536) + 1);
    return (double)(bits >> 40) / (1 << 23) - 1;
}

double bw_wave_at(bw_wave wave, double time)
{
    double turns = wave.phase + time * wave.frequency, x = fraction(trunc(turns * WAVE_STEPS) / WAVE_STEPS), height = 0;
    switch (wave.shape) {
    case BW_WAVE_SIN:
        height = table_sine(turns * WAVE_STEPS);
        break;
    case BW_WAVE_TRIANGLE:
        height = 1 - 4 * fabs(fraction(x + 0.25) - 0.5);
        break;
    case BW_WAVE_SQUARE:
        height = x < 0.5 ? 1 : -1;
        break;
    case BW_WAVE_SAWTOOTH:
        height = x;
        break;
    case BW_WAVE_INVERSE_SAWTOOTH:
        height = 1 - x;
        break;
    case BW_WAVE_NOISE:
        x = (time + wave.phase) * wave.frequency;
        height = noise_at_step(floor(x)) * (1 - fraction(x)) + noise_at_step(floor(x) + 1) * fraction(x);
        break;
    }
    return wave.base + wave.amplitude * height;
}

static void put(float *slot, double x, double y, double z, double w)
{
    const double values[] = {x, y, z, w};
    for (int i = 0; i < 4; i++)
        slot[i] = fabs(values[i]) < FLT_MAX ? (float)values[i] : 0;
}

static void put_deform(float *slot, const bw_deform *deform, double time)
{
    bw_wave wave = deform->wave;
    bw_vec3 numbers = deform->numbers;
    if (deform->kind == BW_DEFORM_WAVE) {
        put(slot, wave.base, wave.amplitude, fraction(wave.phase + time * wave.frequency),
            wave.frequency != 0 ? numbers.x : 0);
    } else if (deform->kind == BW_DEFORM_MOVE) {
        double reach = bw_wave_at(wave, time);
        put(slot, numbers.x * reach, numbers.y * reach, numbers.z * reach, 0);
    } else if (deform->kind == BW_DEFORM_BULGE) {
        put(slot, numbers.x / (2 * BW_PI), numbers.y, fraction(time * numbers.z / (2 * BW_PI)), 0);
    } else if (deform->kind == BW_DEFORM_NORMAL) {
        put(slot, wave.amplitude, 256 * fraction(time * wave.frequency / 256), 0, 0);
    }
}

/// (s, t) becomes (ss * s + st * t + s0, ts * s + tt * t + t0).
typedef struct {
    double ss, ts, st, tt, s0, t0;
} affine;

static affine about_centre(double ss, double ts, double st, double tt)
{
    return (affine){ss, ts, st, tt, (1 - ss - st) / 2, (1 - ts - tt) / 2};
}

static affine affine_of(const bw_tcmod *modifier, double time)
{
    const float *n = modifier->numbers;
    switch (modifier->kind) {
    case BW_TCMOD_SCALE:
        return (affine){.ss = n[0], .tt = n[1]};
    case BW_TCMOD_SCROLL:
        return (affine){1, 0, 0, 1, fraction(n[0] * time), fraction(n[1] * time)};
    case BW_TCMOD_ROTATE: {
        double step = trunc(-n[0] * time * WAVE_STEPS / 360), sine = table_sine(step),
               cosine = table_sine(step + WAVE_STEPS / 4.0);
        return about_centre(cosine, sine, -sine, cosine);
    }
    case BW_TCMOD_STRETCH: {
        double size = bw_wave_at(modifier->wave, time), scale = 1 / copysign(fmax(fabs(size), 1e-6), size);
        return about_centre(scale, 0, 0, scale);
    }
    case BW_TCMOD_TRANSFORM:
        return (affine){n[0], n[1], n[2], n[3], n[4], n[5]};
    default:
        return (affine){.ss = 1, .tt = 1};
    }
}

static affine concatenate(affine a, affine b)
{
    return (affine){b.ss * a.ss + b.st * a.ts, b.ts * a.ss + b.tt * a.ts,        b.ss * a.st + b.st * a.tt,
                    b.ts * a.st + b.tt * a.tt, b.ss * a.s0 + b.st * a.t0 + b.s0, b.ts * a.s0 + b.tt * a.t0 + b.t0};
}

// All the modifiers become one matrix. Turbulence differs at each vertex, so it keeps the matrix of those after it.
static affine put_turbulence(float *slots, const bw_stage *stage, double time)
{
    affine later = {.ss = 1, .tt = 1};
    for (uint32_t i = stage->tcmod_count; i--;) {
        const bw_tcmod *modifier = &stage->tcmods[i];
        if (modifier->kind == BW_TCMOD_TURBULENCE) {
            put(slots, modifier->wave.amplitude, fraction(modifier->wave.phase + time * modifier->wave.frequency), 0,
                0);
            put(slots + 4, later.ss, later.ts, later.st, later.tt);
            slots += 8;
        }
        later = concatenate(affine_of(modifier, time), later);
    }
    return later;
}

// The program offers four numbers: both stored pairs, the reflection's pair, or the position.
static void put_source_row(float *slot, const bw_stage *stage, double from_s, double from_t)
{
    bw_vec3 a = stage->tcgen_vectors[0], b = stage->tcgen_vectors[1];
    if (stage->tcgen == BW_TCGEN_VECTOR)
        put(slot, from_s * a.x + from_t * b.x, from_s * a.y + from_t * b.y, from_s * a.z + from_t * b.z, 0);
    else if (stage->tcgen == BW_TCGEN_LIGHTMAP)
        put(slot, 0, 0, from_s, from_t);
    else
        put(slot, from_s, from_t, 0, 0);
}

static float tint_of(bw_generator generator, float constant, bw_wave wave, double time)
{
    if (generator == BW_GENERATE_WAVE)
        return constant * (float)fmin(fmax(bw_wave_at(wave, time), 0), 1);
    return generator == BW_GENERATE_CONSTANT || generator == BW_GENERATE_RAMP ? bw_clamp(constant, 0, 1) : 1;
}

static void put_tint(float *slot, const bw_stage *stage, double time)
{
    for (int i = 0; i < 3; i++)
        slot[i] = tint_of(stage->rgb, stage->constant[i], stage->rgb_wave, time);
    slot[3] = tint_of(stage->alpha, stage->constant[3], stage->alpha_wave, time);
}

static void put_ramp(float *slot, bw_wave ramp)
{
    put(slot, ramp.base, ramp.amplitude, ramp.phase, 1 / fmax(ramp.frequency - ramp.phase, 1e-3));
}

static void put_stage(bw_pass *pass, uint32_t stage_index, double time)
{
    const bw_stage *stage = &pass->stages[stage_index];
    float(*slots)[4] = (float(*)[4])pass->uniforms + bw_stage_slot(pass->program_key, stage_index);
    affine matrix = {0};
    if (pass->frames[stage_index]) {
        matrix = put_turbulence((float *)(slots + BW_SLOT_TURBULENCE), stage, time);
        double count = stage->source == BW_IMAGE_FILES ? stage->frame_count : 1;
        double frame = fmax(floor(time * stage->frames_per_second), 0);
        pass->textures[stage_index] =
            pass->frames[stage_index][(uint32_t)(stage->plays_once ? fmin(frame, count - 1) : fmod(frame, count))];
    }
    put_source_row(slots[BW_SLOT_S], stage, matrix.ss, matrix.st);
    put_source_row(slots[BW_SLOT_T], stage, matrix.ts, matrix.tt);
    put(slots[BW_SLOT_OFFSET], matrix.s0, matrix.t0,
        stage->alpha == BW_GENERATE_PORTAL ? 1 / fmax(pass->material->portal_range, 1e-3) : 0, 0);
    put_tint(slots[BW_SLOT_TINT], stage, time);
    const bw_stage_key *key = &pass->program_key->stages[stage_index];
    if (key->ramped) {
        put_ramp(slots[BW_SLOT_TURBULENCE + 2 * key->turbulences], stage->rgb_wave);
        put_ramp(slots[BW_SLOT_TURBULENCE + 2 * key->turbulences + 1], stage->alpha_wave);
    }
}

static void put_light_mix(bw_pass *pass, double time)
{
    const bw_light_mix *mix = pass->mix;
    float(*slots)[4] = (float(*)[4])pass->uniforms + bw_mix_slot(pass->program_key);
    for (uint32_t i = 0; i < mix->count; i++) {
        float value = bw_light_style_at(mix->game, mix->styles[i], time);
        slots[BW_SLOT_PAGE_FACTORS][i] = value * mix->lightmap_scale;
        slots[BW_SLOT_COLOUR_FACTORS][i] = value * mix->vertex_scale;
    }
}

static void put_all(bw_pass *pass, double time)
{
    pass->time = time;
    if (pass->program_key->culls_foliage) {
        bw_distance_cull cull = pass->material->distance_cull;
        put(pass->uniforms + (size_t)4 * pass->program_key->deform_count, cull.outer,
            1 / fmax(cull.outer - cull.inner, 1e-3), cull.threshold, 0);
    }
    if (pass->mix)
        put_light_mix(pass, time);
    if (pass->material->clamp_time > 0)
        time = fmin(time, pass->material->clamp_time);
    for (size_t i = 0; i < pass->program_key->deform_count; i++)
        put_deform(pass->uniforms + 4 * i, &pass->material->deforms[i], time);
    for (uint32_t i = 0; i < pass->program_key->stage_count; i++)
        put_stage(pass, i, time);
}

void bw_animate_start(bw_pass *pass)
{
    pass->animated =
        pass->program_key->deform_count > 0 || (pass->mix && (pass->mix->count > 1 || pass->mix->styles[0]));
    for (uint32_t i = 0; i < pass->program_key->stage_count; i++) {
        const bw_stage *stage = &pass->stages[i];
        pass->animated |= stage->frame_count > 1 || stage->rgb == BW_GENERATE_WAVE || stage->alpha == BW_GENERATE_WAVE;
        for (uint32_t j = 0; j < stage->tcmod_count; j++)
            pass->animated |= stage->tcmods[j].kind != BW_TCMOD_SCALE && stage->tcmods[j].kind != BW_TCMOD_TRANSFORM;
    }
    put_all(pass, 0);
}

void bw_animate(bw_pass *pass, double time)
{
    if (pass->animated && pass->time != time)
        put_all(pass, time);
}
