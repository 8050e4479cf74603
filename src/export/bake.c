// Flattens a layer's stages into glTF's base colour, emission and alpha.
//
// For a texel, the stages give about `emission + base * light + transmission * background`. Blending them three times
// finds the three terms: in the dark, in full light, and in full light over white.
#include "base/simd.h"
#include "export/layers.h"

enum { MEAN_SAMPLES = 32, MOST_REPEATS = 4 };

typedef enum { SAMPLE_MEAN, SAMPLE_SAME_TEXEL, SAMPLE_MAPPED } sample_kind;

/// How one stage is read at the main stage's texture coordinates.
typedef struct {
    const bw_layer_stage *source;
    const bw_image *image;
    sample_kind kind;
    float rows[2][3]; ///< for SAMPLE_MAPPED: from (u, v, 1) to its own coordinates
    bw_float4 mean, tint;
} sampler;

static bw_float4 texel_at(const bw_image *image, size_t x, size_t y)
{
    const uint8_t *at = image->pixels + 4 * (y * image->width + x);
    return __builtin_convertvector((bw_int4){at[0], at[1], at[2], at[3]}, bw_float4) * (1 / 255.0f);
}

static bw_float4 mean_of(const bw_image *image)
{
    bw_float4 sum = {0};
    for (size_t y = 0; y < MEAN_SAMPLES; y++)
        for (size_t x = 0; x < MEAN_SAMPLES; x++)
            sum += texel_at(image, x * image->width / MEAN_SAMPLES, y * image->height / MEAN_SAMPLES);
    return sum / (float)(MEAN_SAMPLES * MEAN_SAMPLES);
}

static bw_float4 bilinear(const bw_image *image, const float uv[2], bool clamped)
{
    size_t low[2], high[2];
    float weight[2];
    for (int axis = 0; axis < 2; axis++) {
        size_t size = axis ? image->height : image->width;
        float at = (clamped ? uv[axis] : uv[axis] - floorf(uv[axis])) * (float)size - 0.5f;
        at = clamped ? bw_clamp(at, 0, (float)size - 1) : bw_clamp(at, -1, (float)size) + (float)size;
        low[axis] = (size_t)at % size;
        high[axis] = (low[axis] + 1) % size;
        weight[axis] = at - floorf(at);
    }
    bw_float4 top = texel_at(image, low[0], low[1]) * (1 - weight[0]) + texel_at(image, high[0], low[1]) * weight[0];
    bw_float4 below =
        texel_at(image, low[0], high[1]) * (1 - weight[0]) + texel_at(image, high[0], high[1]) * weight[0];
    return top * (1 - weight[1]) + below * weight[1];
}

/// False if the stage would not repeat with the main one, so that its picture would have seams.
static bool map_from_main(sampler *result, const bw_layer_stage *main_stage)
{
    const float *s = main_stage->rows[0], *t = main_stage->rows[1];
    float determinant = s[0] * t[1] - s[1] * t[0];
    bool repeats = true;
    for (int axis = 0; axis < 2; axis++) {
        const float *own = result->source->rows[axis];
        float *row = result->rows[axis];
        row[0] = (own[0] * t[1] - own[1] * t[0]) / determinant;
        row[1] = (own[1] * s[0] - own[0] * s[1]) / determinant;
        row[2] = own[3] - row[0] * s[3] - row[1] * t[3];
        for (int i = 0; i < 2; i++)
            repeats &= fabsf(row[i] - roundf(row[i])) < 0.02f && fabsf(row[i]) <= MOST_REPEATS;
    }
    return determinant != 0 && (repeats || result->source->texture->clamped);
}

static sampler sampler_of(const bw_layer *layer, uint32_t index, const bw_image *images)
{
    const bw_layer_stage *source = &layer->stages[index], *main_stage = &layer->stages[layer->main];
    sampler result = {.source = source, .mean = bw_float4_splat(1), .tint = bw_float4_load(source->tint)};
    if (source->alpha == BW_GENERATE_SPECULAR) // most of a surface is outside the highlight
        result.tint[3] = 0;
    if (!source->texture)
        return result;
    result.image = &images[source->texture->number];
    result.mean = mean_of(result.image);
    bw_tcgen tcgen = source->stage->tcgen;
    if (index == layer->main)
        result.kind = tcgen == BW_TCGEN_TEXTURE || tcgen == BW_TCGEN_VECTOR ? SAMPLE_SAME_TEXEL : SAMPLE_MEAN;
    else if (tcgen == BW_TCGEN_TEXTURE && main_stage->stage->tcgen == tcgen && map_from_main(&result, main_stage))
        result.kind = SAMPLE_MAPPED;
    return result;
}

static bw_float4 sample(const sampler *from, const bw_image *baked, uint32_t x, uint32_t y)
{
    if (from->kind != SAMPLE_MAPPED)
        return from->tint * (from->kind == SAMPLE_MEAN ? from->mean : texel_at(from->image, x, y));
    float u = ((float)x + 0.5f) / (float)baked->width, v = ((float)y + 0.5f) / (float)baked->height, uv[2];
    for (int axis = 0; axis < 2; axis++)
        uv[axis] = from->rows[axis][0] * u + from->rows[axis][1] * v + from->rows[axis][2];
    return from->tint * bilinear(from->image, uv, from->source->texture->clamped);
}

static bw_float4 factor(bw_blend_factor which, bw_float4 source, float alpha, bw_float4 destination)
{
    // The factors come in pairs, of which the second is one minus the first.
    bw_float4 first = which <= BW_BLEND_ZERO                      ? bw_float4_splat(1)
                      : which <= BW_BLEND_ONE_MINUS_SOURCE_COLOUR ? source
                      : which <= BW_BLEND_ONE_MINUS_SOURCE_ALPHA  ? bw_float4_splat(alpha)
                                                                  : destination;
    return which % 2 ? 1 - first : first;
}

/// Alpha as a test of "at least a half" needs it.
static float tested_alpha(bw_alpha_test test, float alpha)
{
    if (test == BW_ALPHA_ABOVE_ZERO)
        return alpha > 0 ? 1 : 0;
    return test == BW_ALPHA_FROM_HALF ? alpha : test == BW_ALPHA_BELOW_HALF ? 1 - alpha : 1;
}

/// The first stage's alpha test is left to the caller, so that the colour goes on past a hole's edge.
static bw_float4 blend_stages(const bw_layer *layer, const bw_float4 *texels, bool masked, float light,
                              float background)
{
    bw_float4 result = bw_float4_splat(background);
    for (uint32_t i = 0; i < layer->stage_count; i++) {
        const bw_stage *stage = layer->stages[i].stage;
        if (stage->lights_previous || (i && tested_alpha(stage->alpha_test, texels[i][3]) < 0.5f))
            continue;
        bool lit = layer->stages[i].lit || (i + 1 < layer->stage_count && layer->stages[i + 1].stage->lights_previous &&
                                            layer->stages[i + 1].lit);
        bw_float4 source = lit ? texels[i] * light : texels[i];
        float alpha = BW_MAX(texels[i][3], 1 / 1024.0f); // so that a clear texel keeps its colour
        if (!stage->blended || (masked && !i))
            result = source;
        else
            result = source * factor(stage->blend.source, source, alpha, result) +
                     result * factor(stage->blend.destination, source, alpha, result);
    }
    return result;
}

static bw_float4 saturate(bw_float4 colour)
{
    return bw_float4_min(bw_float4_max(colour, bw_float4_splat(0)), bw_float4_splat(1));
}

static void store(uint8_t *at, bw_float4 colour)
{
    bw_int4 bytes = __builtin_convertvector(saturate(colour) * 255 + 0.5f, bw_int4);
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)bytes[i];
}

static void bake_texel(const bw_layer *layer, const bw_float4 *texels, bw_baked_layer *baked, size_t offset)
{
    bool masked = baked->coverage == BW_LAYER_MASKED;
    bw_float4 emission = blend_stages(layer, texels, masked, 0, 0), lit = blend_stages(layer, texels, masked, 1, 0);
    bw_float4 base = saturate(lit - emission);
    float alpha = tested_alpha(layer->stages[0].stage->alpha_test, texels[0][3]);
    if (baked->coverage == BW_LAYER_BLENDED) {
        // glTF cannot add, so a glow covers the background as far as it is bright.
        bw_float4 through = saturate(blend_stages(layer, texels, masked, 1, 1) - lit);
        float cover = BW_MAX(1 - (through[0] + through[1] + through[2]) / 3, BW_MAX(lit[0], BW_MAX(lit[1], lit[2])));
        cover = bw_clamp(cover, 1 / 1024.0f, 1);
        base /= cover;
        emission /= cover;
        alpha = alpha >= 0.5f ? cover : 0;
    }
    // The game adds sRGB values, which gives more than adding linear ones. This makes up for that at half light.
    for (int i = 0; i < 3; i++)
        emission[i] = emission[i] > 0 ? sqrtf(emission[i] * (emission[i] + base[i])) : 0;
    base[3] = emission[3] = alpha;
    store(baked->base.pixels + offset, base);
    store(baked->emission.pixels + offset, emission);
}

static bw_layer_coverage coverage_of(const bw_stage *first)
{
    // Viewers sort blended surfaces poorly, so one that the game gives hard edges and depth is only masked.
    bool is_hard = first->depth_write && first->alpha_test != BW_ALPHA_ABOVE_ZERO &&
                   first->blend.destination == BW_BLEND_ONE_MINUS_SOURCE_ALPHA;
    if (first->alpha_test != BW_ALPHA_TEST_NONE && (!first->blended || is_hard))
        return BW_LAYER_MASKED;
    return first->blended ? BW_LAYER_BLENDED : BW_LAYER_OPAQUE;
}

bw_baked_layer bw_bake_layer(const bw_layer *layer, const bw_image *images)
{
    sampler samplers[BW_MAX_PASS_STAGES] = {0};
    for (uint32_t i = 0; i < layer->stage_count; i++)
        samplers[i] = sampler_of(layer, i, images);
    const bw_image *model = samplers[layer->main].kind == SAMPLE_SAME_TEXEL ? samplers[layer->main].image : NULL;
    uint32_t width = model ? model->width : 1, height = model ? model->height : 1;
    bw_baked_layer baked = {.base = {bw_alloc((size_t)width * height, 4), width, height, 1},
                            .emission = {bw_alloc((size_t)width * height, 4), width, height, 1},
                            .coverage = coverage_of(layer->stages[0].stage)};
    uint8_t least_alpha = 255, most_alpha = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            bw_float4 texels[BW_MAX_PASS_STAGES] = {0};
            for (uint32_t i = 0; i < layer->stage_count; i++)
                texels[i] = sample(&samplers[i], &baked.base, x, y);
            size_t offset = 4 * ((size_t)y * width + x);
            bake_texel(layer, texels, &baked, offset);
            const uint8_t *glow = baked.emission.pixels + offset;
            baked.glows |= glow[0] || glow[1] || glow[2];
            least_alpha = BW_MIN(least_alpha, glow[3]);
            most_alpha = BW_MAX(most_alpha, glow[3]);
        }
    }
    if (!most_alpha)
        baked.coverage = BW_LAYER_INVISIBLE;
    else if (least_alpha == 255 && layer->alpha == BW_GENERATE_CONSTANT)
        baked.coverage = BW_LAYER_OPAQUE;
    return baked;
}
