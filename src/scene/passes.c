// Collapses a material's stages into passes (Quake III: CollapseMultitexture, which merges at most two).
//
// Quake III draws a surface once for each stage, and blends in the frame buffer. Wherever the result would be the
// same, consecutive stages become one pass here, which blends them in its fragment shader. Most materials need one
// pass. What the shader's text depends on goes into a bw_program_key, and the rest into uniforms.
#include "scene/passes.h"

#include "scene/animate.h"

#include <assert.h>
#include <bspwalk/flags.h>

static const bw_blend ADD = {BW_BLEND_ONE, BW_BLEND_ONE}, FILTER = {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO};
static const bw_blend MIX = {BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA};
static const bw_stage WHITE = {.source = BW_IMAGE_WHITE, .depth_write = true, .constant = {1, 1, 1, 1}};

typedef struct {
    bw_stage items[BW_MAX_PASS_STAGES];
    uint32_t count;
} stage_list;

uint32_t bw_stage_slot(const bw_program_key *program_key, uint32_t index)
{
    uint32_t slot = bw_mix_slot(program_key) + (program_key->style_count ? (uint32_t)BW_MIX_SLOTS : 0);
    for (uint32_t i = 0; i < index; i++)
        slot += BW_SLOT_TURBULENCE + 2U * (program_key->stages[i].turbulences + program_key->stages[i].ramped);
    return slot;
}

static bool blends(const bw_stage *stage, bw_blend blend)
{
    return stage->blended && stage->blend.source == blend.source && stage->blend.destination == blend.destination;
}

static bool filters(const bw_stage *stage)
{
    return blends(stage, FILTER) || blends(stage, (bw_blend){BW_BLEND_ZERO, BW_BLEND_SOURCE_COLOUR});
}

// A stage that gives the face's light and nothing else.
static bw_stage light_stage(bw_material_key key)
{
    bw_stage stage = WHITE;
    if (key.lighting == BW_LIGHT_BY_MAP) {
        stage.source = BW_IMAGE_LIGHTMAP;
        stage.tcgen = BW_TCGEN_LIGHTMAP;
    } else if (key.lighting != BW_LIGHT_NONE) {
        stage.rgb = key.lighting == BW_LIGHT_BY_GRID ? BW_GENERATE_DIFFUSE : BW_GENERATE_VERTEX;
    }
    return stage;
}

static void add_blended(stage_list *stages, bw_stage stage, bw_blend blend)
{
    assert(stages->count < BW_MAX_PASS_STAGES);
    stage.blended = true;
    stage.blend = blend;
    stages->items[stages->count++] = stage;
}

static void light_last_stage(stage_list *stages, bw_material_key key)
{
    bw_generator own = stages->items[stages->count - 1].rgb;
    if (key.lighting != BW_LIGHT_BY_MAP && (own == BW_GENERATE_VERTEX || own == BW_GENERATE_DIFFUSE))
        return;
    bw_stage light = light_stage(key);
    light.lights_previous = true;
    add_blended(stages, light, FILTER);
}

static stage_list stages_of(bw_material_key key, bool mostly_missing)
{
    stage_list stages = {0};
    for (uint32_t i = 0; i < key.material->stage_count; i++) {
        if (key.material->stages[i].lights_previous)
            light_last_stage(&stages, key);
        else
            stages.items[stages.count++] = key.material->stages[i];
    }
    if (key.material->kind == BW_MATERIAL_FALLBACK && mostly_missing) {
        add_blended(&stages, (bw_stage){.source = BW_IMAGE_WHITE, .constant = {0.62f, 0.61f, 0.58f, 0.88f}}, MIX);
        add_blended(&stages, light_stage(key), FILTER);
    } else if (key.material->kind == BW_MATERIAL_IMAGE && key.lighting == BW_LIGHT_BY_MAP) {
        light_last_stage(&stages, key);
    } else if (key.material->kind == BW_MATERIAL_IMAGE) {
        stages.items[0].rgb = light_stage(key).rgb;
    }
    return stages;
}

// DarkPlaces multiplies an image by the lightmap whether or not the script says so, and has only one alpha test.
static void read_as_darkplaces(stage_list *stages)
{
    bw_stage *first = &stages->items[0], *second = &stages->items[1];
    if (stages->count > 1 && !second->blended &&
        (first->source == BW_IMAGE_LIGHTMAP) != (second->source == BW_IMAGE_LIGHTMAP)) {
        second->blended = true;
        second->blend = FILTER;
        second->depth_write = false;
    }
    for (uint32_t i = 0; i < stages->count; i++)
        if (stages->items[i].alpha_test == BW_ALPHA_ABOVE_ZERO)
            stages->items[i].alpha_test = BW_ALPHA_FROM_HALF;
}

static void replace_absent_lightmap(stage_list *stages, bw_material_key key)
{
    for (bw_stage *stage = stages->items; stage < stages->items + stages->count; stage++)
        if (stage->source == BW_IMAGE_LIGHTMAP && stage->rgb == BW_GENERATE_CONSTANT && !key.lightmap)
            stage->rgb = light_stage(key).rgb;
}

static void remove_light(stage_list *stages)
{
    for (bw_stage *stage = stages->items; stage < stages->items + stages->count; stage++) {
        if (stage->source == BW_IMAGE_LIGHTMAP)
            stage->source = BW_IMAGE_WHITE;
        if (stage->rgb == BW_GENERATE_VERTEX || stage->rgb == BW_GENERATE_DIFFUSE) {
            stage->rgb = BW_GENERATE_CONSTANT;
            memcpy(stage->constant, WHITE.constant, 3 * sizeof *stage->constant);
        }
    }
}

// For the lightmap mode. An alpha-tested surface keeps its holes, and a translucent one is left out.
static void keep_only_light(stage_list *stages, bw_material_key key)
{
    const bw_stage first = stages->items[0];
    // A face with no lightmap is lit from the grid only if a stage asks; else it glows by itself.
    bool diffuse = false;
    for (uint32_t i = 0; i < stages->count; i++)
        diffuse |= stages->items[i].rgb == BW_GENERATE_DIFFUSE;
    if (key.lighting == BW_LIGHT_BY_GRID && !diffuse)
        key.lighting = BW_LIGHT_NONE;
    stages->count = 0;
    if (first.blended && !first.depth_write)
        return;
    bw_stage light = light_stage(key);
    if (first.alpha_test != BW_ALPHA_TEST_NONE) {
        stages->items[stages->count++] = first;
        light.depth_equal = true;
    }
    stages->items[stages->count++] = light;
}

// Whether a program can put `next` over `head`, and the stages already collapsed to it, with the frame buffer's result.
static bool can_collapse(const bw_stage *head, const bw_stage *next)
{
    if (head->depth_off != next->depth_off)
        return false;
    if (!head->blended)
        return head->depth_write && (head->alpha_test == BW_ALPHA_TEST_NONE || next->depth_equal);
    if (head->alpha_test != BW_ALPHA_TEST_NONE || next->alpha_test != BW_ALPHA_TEST_NONE ||
        head->depth_equal != next->depth_equal || (next->depth_write && !head->depth_write))
        return false;
    return (blends(head, ADD) && blends(next, ADD)) || (filters(head) && filters(next));
}

// A light multiplies all that its pass has made so far, so the stage that it lights must be the pass's first.
static bool joins_pass(const stage_list *stages, uint32_t first, uint32_t index)
{
    if (index == first || stages->items[index].lights_previous)
        return true;
    bool is_lit = index + 1 < stages->count && stages->items[index + 1].lights_previous;
    return !is_lit && can_collapse(&stages->items[first], &stages->items[index]);
}

static uint8_t fade_of(const bw_stage *stage)
{
    if (blends(stage, ADD) || blends(stage, (bw_blend){BW_BLEND_ZERO, BW_BLEND_ONE_MINUS_SOURCE_COLOUR}))
        return BW_FADE_RGB;
    if (blends(stage, (bw_blend){BW_BLEND_ONE, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}))
        return BW_FADE_RGB | BW_FADE_ALPHA;
    return blends(stage, MIX) ? BW_FADE_ALPHA : 0;
}

// Stages that differ only in their uniforms get the same key, so that fewer programs are compiled.
static bw_stage_key stage_key_of(const bw_stage *stage, bool textured, bool first, bool fades)
{
    bw_blend blend = first || !stage->blended ? (bw_blend){BW_BLEND_ONE, BW_BLEND_ZERO}
                     : filters(stage)         ? FILTER
                                              : stage->blend;
    bw_stage_key key = {
        .textured = textured,
        .uv = (uint8_t)(!textured || stage->tcgen == BW_TCGEN_LIGHTMAP ? BW_TCGEN_TEXTURE : stage->tcgen),
        .rgb = (uint8_t)(stage->rgb == BW_GENERATE_WAVE ? BW_GENERATE_CONSTANT : stage->rgb),
        .alpha = (uint8_t)(stage->alpha == BW_GENERATE_WAVE ? BW_GENERATE_CONSTANT : stage->alpha),
        .fade = (uint8_t)(fades ? fade_of(stage) : 0),
        .alpha_test = (uint8_t)stage->alpha_test,
        .source = (uint8_t)blend.source,
        .target = (uint8_t)blend.destination,
    };
    if (stage->alpha_test == BW_ALPHA_TEST_NONE && (!stage->blended || filters(stage) || blends(stage, ADD)))
        key.alpha = BW_GENERATE_CONSTANT;
    // Most stages are white, and in software even reading a uniform costs a twentieth of a frame.
    for (int channel = 0; channel < 4; channel++)
        if ((channel < 3 ? stage->rgb : stage->alpha) == BW_GENERATE_WAVE || stage->constant[channel] != 1)
            key.tinted = true;
    for (uint32_t i = 0; textured && i < stage->tcmod_count; i++)
        if (stage->tcmods[i].kind == BW_TCMOD_TURBULENCE)
            key.turbulences++;
    key.ramped = key.rgb == BW_GENERATE_RAMP || key.alpha == BW_GENERATE_RAMP;
    return key;
}

static bw_program_key program_key_with_deforms(const bw_material *material, bw_colour_source source)
{
    bw_program_key program_key = {.colour_source = (uint8_t)source, .deform_count = (uint8_t)material->deform_count};
    for (uint32_t i = 0; i < material->deform_count; i++) {
        const bw_deform *deform = &material->deforms[i];
        program_key.deforms[i].kind = (uint8_t)deform->kind;
        program_key.deforms[i].wave = (uint8_t)(deform->kind == BW_DEFORM_WAVE ? deform->wave.shape : BW_WAVE_SIN);
    }
    return program_key;
}

static bw_texture *const *frames_of(bw_pass_builder *pass_builder, const bw_stage *stage, bw_texture *lightmap)
{
    if (stage->source == BW_IMAGE_LIGHTMAP && lightmap)
        return bw_arena_copy(&pass_builder->arena, &lightmap, 1, sizeof(bw_texture *));
    if (stage->source != BW_IMAGE_FILES)
        return NULL;
    bw_texture **frames = bw_arena_alloc(&pass_builder->arena, stage->frame_count, sizeof(bw_texture *));
    for (uint32_t i = 0; i < stage->frame_count; i++)
        frames[i] = bw_texture_for(pass_builder->textures, &stage->frames[i]);
    return frames;
}

static bool has_fixed_uv(const bw_stage *stage)
{
    return stage->frame_count <= 1 && !stage->tcmod_count && stage->tcgen != BW_TCGEN_VECTOR;
}

// A shiny material often lays its image down twice, and a driver cannot know that two samplers are one.
static uint8_t shared_sample_of(const bw_pass *pass, const bw_stage *stages, uint32_t index)
{
    for (uint32_t i = 0; i < index && pass->frames[index] && has_fixed_uv(&stages[index]); i++)
        if (pass->frames[i] && pass->frames[i][0] == pass->frames[index][0] && has_fixed_uv(&stages[i]) &&
            stages[i].tcgen == stages[index].tcgen)
            return (uint8_t)(index - i);
    return 0;
}

static void add_light_mix(bw_pass *pass, bw_program_key *program_key, const bw_light_mix *mix)
{
    for (uint32_t i = 0; mix && i < program_key->stage_count; i++) {
        bw_stage_key *stage = &program_key->stages[i];
        stage->mixes_pages = stage->textured && pass->stages[i].source == BW_IMAGE_LIGHTMAP;
        stage->mixes_colours = stage->rgb == BW_GENERATE_VERTEX;
        if (stage->mixes_pages)
            program_key->further_pages = (uint8_t)(mix->count - 1);
        if (stage->mixes_pages || stage->mixes_colours) {
            program_key->style_count = (uint8_t)mix->count;
            pass->mix = mix;
        }
    }
    for (uint32_t i = 0; mix && i < program_key->further_pages; i++)
        pass->textures[program_key->stage_count + i] = mix->pages[i].texture;
}

static bw_pass finish_pass(bw_pass_builder *pass_builder, bw_pass pass, const bw_program_key *program_key,
                           const bw_material *material)
{
    // Every byte of a key is a small number, so the string map's case folding cannot change it.
    pass.program_index =
        bw_string_map_find(&pass_builder->program_indices, (bw_text){(const char *)program_key, sizeof *program_key});
    if (pass.program_index == BW_NONE) {
        const bw_program_key *kept = bw_arena_copy(&pass_builder->arena, program_key, 1, sizeof *program_key);
        pass.program_index = pass_builder->program_keys.count;
        *bw_string_map_slot(&pass_builder->program_indices, (bw_text){(const char *)kept, sizeof *kept}) =
            pass.program_index;
        BW_PUSH(pass_builder->program_keys, kept);
    }
    pass.program_key = pass_builder->program_keys.items[pass.program_index];
    pass.material = material;
    pass.slot_count = bw_stage_slot(program_key, program_key->stage_count);
    pass.uniforms = bw_arena_alloc(&pass_builder->arena, pass.slot_count, 4 * sizeof(float));
    bw_animate_start(&pass);
    return pass;
}

static uint32_t collapse_stages(bw_pass_builder *pass_builder, bw_material_key key, bool fogged,
                                const stage_list *stages, bw_pass *passes)
{
    const bw_material *material = key.material;
    bool opaque = material->sort <= BW_SORT_OPAQUE, fades = fogged && stages->count && stages->items[0].blended;
    // Quake III leaves a solid surface that sorts late unfogged, which would stand out in a fog that fills the view.
    opaque |= pass_builder->fog_curves && !material->is_sky && stages->count && !stages->items[0].blended;
    bool needs_fog = fogged && (opaque || material->contents & BW_CONTENTS_FOG);
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < stages->count; first = end) {
        const bw_stage *head = &stages->items[first];
        bw_program_key program_key = program_key_with_deforms(material, BW_SOURCE_STAGES);
        program_key.fog_curves = fogged && pass_builder->fog_curves;
        bw_pass pass = {.blended = head->blended,
                        .blend = head->blend,
                        .depth_write = head->depth_write,
                        .depth_test = head->depth_off     ? BW_DEPTH_OFF
                                      : head->depth_equal ? BW_DEPTH_EQUAL
                                                          : BW_DEPTH_NEARER};
        for (; end < stages->count && joins_pass(stages, first, end); end++) {
            assert(program_key.stage_count < BW_MAX_PASS_STAGES);
            bw_texture *const *frames = frames_of(pass_builder, &stages->items[end], key.lightmap);
            pass.frames[program_key.stage_count] = frames;
            bw_stage_key *stage_key = &program_key.stages[program_key.stage_count++];
            *stage_key = stage_key_of(&stages->items[end], frames != NULL, end == first, fades);
            stage_key->shared_sample = shared_sample_of(&pass, head, end - first);
        }
        if (needs_fog && opaque && !head->blended && program_key.stage_count == stages->count) {
            program_key.fogged = true;
            needs_fog = false;
        }
        pass.stages = bw_arena_copy(&pass_builder->arena, head, program_key.stage_count, sizeof *head);
        program_key.culls_foliage = key.lighting == BW_LIGHT_FOLIAGE && material->distance_cull.outer > 0;
        add_light_mix(&pass, &program_key, key.mix);
        passes[count++] = finish_pass(pass_builder, pass, &program_key, material);
    }
    if (needs_fog) {
        bw_program_key program_key = program_key_with_deforms(material, BW_SOURCE_FOG);
        program_key.fog_curves = pass_builder->fog_curves;
        program_key.fogged = true;
        bw_pass pass = {.blended = true, .blend = MIX, .depth_test = opaque ? BW_DEPTH_EQUAL : BW_DEPTH_NEARER};
        passes[count++] = finish_pass(pass_builder, pass, &program_key, material);
    }
    return count;
}

static bw_pass_list debug_passes(bw_pass_builder *pass_builder, const bw_material *material, uint32_t style,
                                 bw_pass *pass)
{
    const struct {
        bw_colour_source source;
        bool deformed;
        bw_pass pass;
    } styles[BW_STYLE_COUNT] = {
        [BW_MODE_FLAT] = {BW_SOURCE_FACE, false, {.depth_write = true}},
        [BW_MODE_NORMALS] = {BW_SOURCE_NORMAL, true, {.depth_write = true}},
        [BW_MODE_CLUSTERS] = {BW_SOURCE_CLUSTER, true, {.depth_write = true}},
        [BW_MODE_OVERDRAW] = {BW_SOURCE_OVERDRAW, true, {.blended = true, .blend = ADD, .depth_test = BW_DEPTH_OFF}},
        [BW_MODE_PAINTER] = {BW_SOURCE_FACE, false, {.depth_test = BW_DEPTH_OFF}},
        [BW_STYLE_CUTS] = {BW_SOURCE_CUTS, false, {.depth_test = BW_DEPTH_OFF}},
        [BW_STYLE_EDGES] = {BW_SOURCE_EDGE, true, {.depth_test = BW_DEPTH_NEARER}},
        [BW_STYLE_CULLED] = {BW_SOURCE_CULLED, true, {.blended = true, .blend = MIX}},
    };
    bw_colour_source source = styles[style].source;
    bw_program_key program_key = styles[style].deformed ? program_key_with_deforms(material, source)
                                                        : (bw_program_key){.colour_source = (uint8_t)source};
    *pass = finish_pass(pass_builder, styles[style].pass, &program_key, material);
    // The painter has one draw for every material, and drops the sides that are not shown itself.
    return (bw_pass_list){.count = 1,
                          .sides = style == BW_MODE_PAINTER || style == BW_STYLE_CUTS ? BW_DRAW_BOTH : material->sides};
}

static bool is_solid(const bw_pass *pass)
{
    return !pass->blended && pass->depth_write && pass->depth_test == BW_DEPTH_NEARER &&
           !pass->material->polygon_offset && !pass->program_key->deform_count && !pass->program_key->culls_foliage &&
           pass->program_key->stages[0].alpha_test == BW_ALPHA_TEST_NONE;
}

const bw_pass_list *bw_build_passes(bw_pass_builder *pass_builder, bw_material_key key, bool fogged, uint32_t style)
{
    bw_pass passes[BW_MAX_PASS_STAGES + 1];
    bw_pass_list list = {.sides = key.material->sides};
    if (bw_mode_shows_materials(style)) {
        stage_list stages = stages_of(key, pass_builder->mostly_missing);
        if (pass_builder->darkplaces)
            read_as_darkplaces(&stages);
        if (pass_builder->vertex_fallback)
            replace_absent_lightmap(&stages, key);
        if (style == BW_MODE_LIGHTMAP && stages.count && !key.material->is_sky)
            keep_only_light(&stages, key);
        if (style == BW_MODE_FULLBRIGHT || pass_builder->unlit)
            remove_light(&stages);
        list.count = collapse_stages(pass_builder, key, fogged && !key.material->no_fog && style != BW_MODE_LIGHTMAP,
                                     &stages, passes);
        list.solid = list.count && list.sides == BW_DRAW_FRONT && !key.material->is_sky &&
                     key.material->sort == BW_SORT_OPAQUE && is_solid(&passes[0]);
    } else {
        list = debug_passes(pass_builder, key.material, style, passes);
    }
    list.items = bw_arena_copy(&pass_builder->arena, passes, list.count, sizeof *passes);
    return bw_arena_copy(&pass_builder->arena, &list, 1, sizeof list);
}

void bw_pass_builder_free(bw_pass_builder *pass_builder)
{
    bw_arena_free(&pass_builder->arena);
    bw_string_map_free(&pass_builder->program_indices);
    free(pass_builder->program_keys.items);
}
