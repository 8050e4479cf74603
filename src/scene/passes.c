#include "scene/passes.h"

#include "scene/animate.h"

#include <bspwalk/flags.h>

static const bw_blend ADD = {BW_BLEND_ONE, BW_BLEND_ONE}, FILTER = {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO};
static const bw_blend MIX = {BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA};
static const bw_stage WHITE = {.source = BW_IMAGE_WHITE, .depth_write = true, .constant = {1, 1, 1, 1}};

typedef struct {
    bw_stage items[BW_MAX_LAYERS];
    uint32_t count;
} stage_list;

uint32_t bw_layer_slot(const bw_recipe *recipe, uint32_t layer)
{
    uint32_t slot = recipe->deform_count;
    for (uint32_t i = 0; i < layer; i++)
        slot += BW_SLOT_TURBULENCE + 2U * recipe->layers[i].turbulences;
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

// The face's light alone.
static bw_stage light_stage(bw_look look)
{
    bw_stage stage = WHITE;
    if (look.lighting == BW_LIGHT_BY_MAP) {
        stage.source = BW_IMAGE_LIGHTMAP;
        stage.tcgen = BW_TCGEN_LIGHTMAP;
    } else if (look.lighting != BW_LIGHT_NONE) {
        stage.rgb = look.lighting == BW_LIGHT_BY_GRID ? BW_GENERATE_DIFFUSE : BW_GENERATE_VERTEX;
    }
    return stage;
}

static void add_blended(stage_list *stages, bw_stage stage, bw_blend blend)
{
    stage.blended = true;
    stage.blend = blend;
    stages->items[stages->count++] = stage;
}

static stage_list stages_of(bw_look look, bool bare)
{
    stage_list stages = {.count = look.material->stage_count};
    for (uint32_t i = 0; i < stages.count; i++)
        stages.items[i] = look.material->stages[i];
    if (look.material->kind == BW_MATERIAL_FALLBACK && bare) {
        add_blended(&stages, (bw_stage){.source = BW_IMAGE_WHITE, .constant = {0.62f, 0.61f, 0.58f, 0.88f}}, MIX);
        add_blended(&stages, light_stage(look), FILTER);
    } else if (look.material->kind == BW_MATERIAL_IMAGE && look.lighting == BW_LIGHT_BY_MAP) {
        add_blended(&stages, light_stage(look), FILTER);
    } else if (look.material->kind == BW_MATERIAL_IMAGE) {
        stages.items[0].rgb = light_stage(look).rgb;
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

// Leaves a solid surface's light alone. A grate keeps its holes, and what is see-through is left out.
static void keep_only_light(stage_list *stages, bw_look look)
{
    const bw_stage first = stages->items[0];
    // A face with no lightmap is lit from the grid only if a stage asks; else it glows by itself.
    bool diffuse = false;
    for (uint32_t i = 0; i < stages->count; i++)
        diffuse |= stages->items[i].rgb == BW_GENERATE_DIFFUSE;
    if (look.lighting == BW_LIGHT_BY_GRID && !diffuse)
        look.lighting = BW_LIGHT_NONE;
    stages->count = 0;
    if (first.blended && !first.depth_write)
        return;
    bw_stage light = light_stage(look);
    if (first.alpha_test != BW_ALPHA_TEST_NONE) {
        stages->items[stages->count++] = first;
        light.depth_equal = true;
    }
    stages->items[stages->count++] = light;
}

// Whether a program can put `next` over `head`, and the stages already joined to it, with the frame buffer's result.
static bool can_join(const bw_stage *head, const bw_stage *next)
{
    if (!head->blended)
        return head->depth_write && (head->alpha_test == BW_ALPHA_TEST_NONE || next->depth_equal);
    if (head->alpha_test != BW_ALPHA_TEST_NONE || next->alpha_test != BW_ALPHA_TEST_NONE ||
        head->depth_equal != next->depth_equal || (next->depth_write && !head->depth_write))
        return false;
    return (blends(head, ADD) && blends(next, ADD)) || (filters(head) && filters(next));
}

static uint8_t fade_of(const bw_stage *stage)
{
    if (blends(stage, ADD) || blends(stage, (bw_blend){BW_BLEND_ZERO, BW_BLEND_ONE_MINUS_SOURCE_COLOUR}))
        return BW_FADE_RGB;
    if (blends(stage, (bw_blend){BW_BLEND_ONE, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}))
        return BW_FADE_RGB | BW_FADE_ALPHA;
    return blends(stage, MIX) ? BW_FADE_ALPHA : 0;
}

// Choices that differ only in their numbers are made to look alike, so that fewer programs are compiled.
static bw_stage_key layer_of(const bw_stage *stage, bool textured, bool first, bool fades)
{
    bw_blend blend = first || !stage->blended ? (bw_blend){BW_BLEND_ONE, BW_BLEND_ZERO}
                     : filters(stage)         ? FILTER
                                              : stage->blend;
    bw_stage_key layer = {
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
        layer.alpha = BW_GENERATE_CONSTANT;
    // Most stages are white, and in software even reading a uniform costs a twentieth of a frame.
    for (int channel = 0; channel < 4; channel++)
        if ((channel < 3 ? stage->rgb : stage->alpha) == BW_GENERATE_WAVE || stage->constant[channel] != 1)
            layer.tinted = true;
    for (uint32_t i = 0; textured && i < stage->tcmod_count; i++)
        if (stage->tcmods[i].kind == BW_TCMOD_TURBULENCE)
            layer.turbulences++;
    return layer;
}

static bw_recipe deformed_recipe(const bw_material *material, bw_colour_source paint)
{
    bw_recipe recipe = {.paint = (uint8_t)paint, .deform_count = (uint8_t)material->deform_count};
    for (uint32_t i = 0; i < material->deform_count; i++) {
        const bw_deform *deform = &material->deforms[i];
        recipe.deforms[i].kind = (uint8_t)deform->kind;
        recipe.deforms[i].wave = (uint8_t)(deform->kind == BW_DEFORM_WAVE ? deform->wave.shape : BW_WAVE_SIN);
    }
    return recipe;
}

static bw_texture *const *frames_of(bw_planner *planner, const bw_stage *stage, bw_texture *lightmap)
{
    if (stage->source == BW_IMAGE_LIGHTMAP && lightmap)
        return bw_arena_copy(&planner->arena, &lightmap, 1, sizeof(bw_texture *));
    if (stage->source != BW_IMAGE_FILES)
        return NULL;
    bw_texture **frames = bw_arena_alloc(&planner->arena, stage->frame_count, sizeof(bw_texture *));
    for (uint32_t i = 0; i < stage->frame_count; i++)
        frames[i] = bw_texture_for(planner->textures, &stage->frames[i]);
    return frames;
}

static bool stays_put(const bw_stage *stage)
{
    return stage->frame_count <= 1 && !stage->tcmod_count && stage->tcgen != BW_TCGEN_VECTOR;
}

// A shiny material often lays its image down twice, and a driver cannot know that two samplers are one.
static uint8_t echo_of(const bw_pass *pass, const bw_stage *stages, uint32_t layer)
{
    for (uint32_t i = 0; i < layer && pass->frames[layer] && stays_put(&stages[layer]); i++)
        if (pass->frames[i] && pass->frames[i][0] == pass->frames[layer][0] && stays_put(&stages[i]) &&
            stages[i].tcgen == stages[layer].tcgen)
            return (uint8_t)(layer - i);
    return 0;
}

static bw_pass finish_pass(bw_planner *planner, bw_pass pass, const bw_recipe *recipe, const bw_material *material)
{
    // Every byte of a recipe is a small number, so the table's folding of letters leaves it alone.
    pass.recipe_number = bw_string_map_find(&planner->recipe_numbers, (bw_text){(const char *)recipe, sizeof *recipe});
    if (pass.recipe_number == BW_NONE) {
        const bw_recipe *kept = bw_arena_copy(&planner->arena, recipe, 1, sizeof *recipe);
        pass.recipe_number = planner->recipes.count;
        *bw_string_map_slot(&planner->recipe_numbers, (bw_text){(const char *)kept, sizeof *kept}) = pass.recipe_number;
        BW_PUSH(planner->recipes, kept);
    }
    pass.recipe = planner->recipes.items[pass.recipe_number];
    pass.material = material;
    pass.polygon_offset = material->polygon_offset;
    pass.slot_count = bw_layer_slot(recipe, recipe->layer_count);
    pass.numbers = bw_arena_alloc(&planner->arena, pass.slot_count, 4 * sizeof(float));
    bw_animate_start(&pass);
    return pass;
}

static uint32_t plan_stages(bw_planner *planner, bw_look look, const stage_list *stages, bw_pass *passes)
{
    const bw_material *material = look.material;
    bool opaque = material->sort <= BW_SORT_OPAQUE, fades = look.fogged && stages->count && stages->items[0].blended;
    bool needs_fog = look.fogged && (opaque || material->contents & BW_CONTENTS_FOG);
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < stages->count; first = end) {
        const bw_stage *head = &stages->items[first];
        bw_recipe recipe = deformed_recipe(material, BW_PAINT_LAYERS);
        bw_pass pass = {.blended = head->blended,
                        .blend = head->blend,
                        .depth_write = head->depth_write,
                        .depth_test = head->depth_equal ? BW_DEPTH_EQUAL : BW_DEPTH_NEARER};
        for (; end < stages->count && (end == first || can_join(head, &stages->items[end])); end++) {
            bw_texture *const *frames = frames_of(planner, &stages->items[end], look.lightmap);
            pass.frames[recipe.layer_count] = frames;
            bw_stage_key *layer = &recipe.layers[recipe.layer_count++];
            *layer = layer_of(&stages->items[end], frames != NULL, end == first, fades);
            layer->echo = echo_of(&pass, head, end - first);
        }
        if (needs_fog && opaque && !head->blended && recipe.layer_count == stages->count) {
            recipe.fogged = true;
            needs_fog = false;
        }
        pass.stages = bw_arena_copy(&planner->arena, head, recipe.layer_count, sizeof *head);
        passes[count++] = finish_pass(planner, pass, &recipe, material);
    }
    if (needs_fog) {
        bw_recipe recipe = deformed_recipe(material, BW_PAINT_FOG);
        recipe.fogged = true;
        bw_pass pass = {.blended = true, .blend = MIX, .depth_test = opaque ? BW_DEPTH_EQUAL : BW_DEPTH_NEARER};
        passes[count++] = finish_pass(planner, pass, &recipe, material);
    }
    return count;
}

static bw_plan plan_diagram(bw_planner *planner, const bw_material *material, uint32_t style, bw_pass *pass)
{
    const struct {
        bw_colour_source paint;
        bool deformed;
        bw_pass pass;
    } diagrams[BW_STYLE_COUNT] = {
        [BW_MODE_FLAT] = {BW_PAINT_FACE, false, {.depth_write = true}},
        [BW_MODE_NORMALS] = {BW_PAINT_NORMAL, true, {.depth_write = true}},
        [BW_MODE_CLUSTERS] = {BW_PAINT_CLUSTER, true, {.depth_write = true}},
        [BW_MODE_OVERDRAW] = {BW_PAINT_OVERDRAW, true, {.blended = true, .blend = ADD, .depth_test = BW_DEPTH_OFF}},
        [BW_MODE_PAINTER] = {BW_PAINT_FACE, false, {.depth_test = BW_DEPTH_OFF}},
        [BW_STYLE_CUTS] = {BW_PAINT_CUTS, false, {.depth_test = BW_DEPTH_OFF}},
        [BW_STYLE_EDGES] = {BW_PAINT_EDGE, true, {.depth_test = BW_DEPTH_NEARER}},
        [BW_STYLE_CULLED] = {BW_PAINT_CULLED, true, {.blended = true, .blend = MIX}},
    };
    bw_colour_source paint = diagrams[style].paint;
    bw_recipe recipe =
        diagrams[style].deformed ? deformed_recipe(material, paint) : (bw_recipe){.paint = (uint8_t)paint};
    *pass = finish_pass(planner, diagrams[style].pass, &recipe, material);
    // The painter has one draw for every material, and drops the sides that are not shown itself.
    return (bw_plan){.pass_count = 1,
                     .sides = style == BW_MODE_PAINTER || style == BW_STYLE_CUTS ? BW_DRAW_BOTH : material->sides};
}

static bool is_solid(const bw_pass *pass)
{
    return !pass->blended && pass->depth_write && pass->depth_test == BW_DEPTH_NEARER && !pass->polygon_offset &&
           !pass->recipe->deform_count && pass->recipe->layers[0].alpha_test == BW_ALPHA_TEST_NONE;
}

const bw_plan *bw_plan_look(bw_planner *planner, bw_look look, uint32_t style)
{
    bw_pass passes[BW_MAX_LAYERS + 1];
    bw_plan plan = {.sides = look.material->sides};
    if (bw_mode_shows_materials(style)) {
        stage_list stages = stages_of(look, planner->bare);
        if (planner->darkplaces)
            read_as_darkplaces(&stages);
        if (style == BW_MODE_LIGHTMAP && stages.count && !look.material->is_sky)
            keep_only_light(&stages, look);
        if (style == BW_MODE_FULLBRIGHT || planner->unlit)
            remove_light(&stages);
        look.fogged = look.fogged && style != BW_MODE_LIGHTMAP;
        plan.pass_count = plan_stages(planner, look, &stages, passes);
        plan.solid = plan.pass_count && plan.sides == BW_DRAW_FRONT && !look.material->is_sky &&
                     look.material->sort == BW_SORT_OPAQUE && is_solid(&passes[0]);
    } else {
        plan = plan_diagram(planner, look.material, style, passes);
    }
    plan.passes = bw_arena_copy(&planner->arena, passes, plan.pass_count, sizeof *passes);
    return bw_arena_copy(&planner->arena, &plan, 1, sizeof plan);
}

void bw_planner_free(bw_planner *planner)
{
    bw_arena_free(&planner->arena);
    bw_string_map_free(&planner->recipe_numbers);
    free(planner->recipes.items);
    *planner = (bw_planner){0};
}
