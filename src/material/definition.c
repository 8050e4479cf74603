// The keywords outside a shader's stages, and the rules for the shader as a whole, such as its default sort (Quake III:
// ParseShader, FinishShader).
#include "material/stage.h"

#include <bspwalk/flags.h>

static void read_cull(bw_parser *parser)
{
    static const bw_keyword sides[] = {
        {"none", BW_DRAW_BOTH},     {"twoSided", BW_DRAW_BOTH},  {"disable", BW_DRAW_BOTH}, {"back", BW_DRAW_BACK},
        {"backSide", BW_DRAW_BACK}, {"backSided", BW_DRAW_BACK}, {"front", BW_DRAW_FRONT},  {0},
    };
    int choice = bw_read_keyword(parser, sides);
    if (choice >= 0)
        parser->material->sides = (bw_drawn_sides)choice;
}

static void read_sort(bw_parser *parser)
{
    static const bw_keyword sorts[] = {
        {"portal", BW_SORT_PORTAL},          {"sky", BW_SORT_SKY},
        {"opaque", BW_SORT_OPAQUE},          {"decal", BW_SORT_DECAL},
        {"seeThrough", BW_SORT_SEE_THROUGH}, {"banner", BW_SORT_BANNER},
        {"underwater", BW_SORT_UNDERWATER},  {"additive", BW_SORT_ADDITIVE},
        {"nearest", BW_SORT_NEAREST},        {0},
    };
    bw_text word;
    if (!bw_read_word(parser, &word))
        return;
    // These lie between the banners and the fog, in eighths.
    static const bw_dialect_keyword layers[] = {
        {"inside", 1, BW_DIALECT_RAVEN},      {"mid_inside", 2, BW_DIALECT_RAVEN}, {"middle", 3, BW_DIALECT_RAVEN},
        {"mid_outside", 4, BW_DIALECT_RAVEN}, {"outside", 5, BW_DIALECT_RAVEN},    {0},
    };
    int named = bw_find_keyword(sorts, word), layer = bw_find_dialect_keyword(parser, layers, word);
    if (layer >= 0)
        parser->material->sort = BW_SORT_BANNER + (float)layer / 8;
    else
        parser->material->sort = named < 0 ? bw_parse_argument(parser, word) : (float)named;
}

static void read_portal(bw_parser *parser)
{
    parser->material->sort = BW_SORT_PORTAL;
}

static void read_polygon_offset(bw_parser *parser)
{
    parser->material->polygon_offset = true;
}

static void read_no_mipmaps(bw_parser *parser)
{
    parser->no_mipmaps = true;
}

static void read_clamp_time(bw_parser *parser)
{
    bw_read_numbers(parser, &parser->material->clamp_time, 1);
}

static void read_surface_parameter(bw_parser *parser)
{
    bw_text word;
    if (bw_read_word(parser, &word))
        bw_apply_surface_parameter(parser->material, parser->dialects, word);
}

static void read_no_fog(bw_parser *parser)
{
    parser->material->no_fog = true;
}

static void read_distance_cull(bw_parser *parser)
{
    float numbers[3];
    if (bw_read_numbers(parser, numbers, 3) && numbers[1] > numbers[0])
        parser->material->distance_cull = (bw_distance_cull){numbers[0], numbers[1], numbers[2]};
}

static void read_implicit_mask(bw_parser *parser)
{
    bw_read_implicit_image(parser);
    parser->implicit_blend = parser->dialects & (BW_DIALECT_WOLFENSTEIN | BW_DIALECT_DAEMON) &&
                             bw_text_is(parser->keyword.text, "implicitBlend");
    parser->implicit_mask = !parser->implicit_blend;
    parser->material->sides = BW_DRAW_BOTH;
}

static void read_two_sided(bw_parser *parser)
{
    parser->material->sides = BW_DRAW_BOTH;
}

static void read_diffuse_map(bw_parser *parser)
{
    bw_stage_state stage = bw_start_stage();
    bw_read_diffuse_map(parser, &stage);
    parser->written_stage_count++;
    bw_add_layers(parser, &stage);
}

// It goes over the diffuse map, which may be named later.
static void read_glow_map(bw_parser *parser)
{
    bw_stage_state stage = bw_start_stage();
    bw_read_glow_map(parser, &stage);
    parser->written_stage_count++;
    parser->glow = stage.overlay.image;
}

static bool read_deform_numbers(bw_parser *parser, bw_deform *deform)
{
    float divisor;
    switch (deform->kind) {
    case BW_DEFORM_WAVE:
        if (!bw_read_numbers(parser, &divisor, 1) || !bw_read_wave(parser, &deform->wave))
            return false;
        // A wave that stands still moves every vertex alike.
        if (deform->wave.frequency != 0)
            deform->numbers.x = isnormal(divisor) ? 1 / divisor : 100;
        return true;
    case BW_DEFORM_MOVE:
        return bw_read_vector(parser, &deform->numbers) && bw_read_wave(parser, &deform->wave);
    case BW_DEFORM_BULGE:
        return bw_read_vector(parser, &deform->numbers);
    case BW_DEFORM_NORMAL:
        return bw_read_numbers(parser, &deform->wave.amplitude, 1) &&
               bw_read_numbers(parser, &deform->wave.frequency, 1);
    default:
        return true;
    }
}

static void read_deform(bw_parser *parser)
{
    enum { NOT_FOR_LEVELS = 0x100 };
    static const bw_keyword kinds[] = {
        {"wave", BW_DEFORM_WAVE},
        {"move", BW_DEFORM_MOVE},
        {"bulge", BW_DEFORM_BULGE},
        {"normal", BW_DEFORM_NORMAL},
        {"autosprite", BW_DEFORM_AUTOSPRITE},
        {"autosprite2", BW_DEFORM_AUTOSPRITE2},
        {"text0", NOT_FOR_LEVELS},
        {"text1", NOT_FOR_LEVELS},
        {"text2", NOT_FOR_LEVELS},
        {"text3", NOT_FOR_LEVELS},
        {"text4", NOT_FOR_LEVELS},
        {"text5", NOT_FOR_LEVELS},
        {"text6", NOT_FOR_LEVELS},
        {"text7", NOT_FOR_LEVELS},
        {"projectionShadow", NOT_FOR_LEVELS},
        {0},
    };
    static const bw_dialect_keyword own[] = {{"autoParticle", BW_DEFORM_AUTOSPRITE, BW_DIALECT_QFUSION}, {0}};
    int kind = bw_read_either_keyword(parser, own, kinds);
    if (kind < 0 || kind == NOT_FOR_LEVELS) {
        bw_skip_arguments(parser);
        return;
    }
    bw_material *material = parser->material;
    bw_deform deform = {.kind = (bw_deform_kind)kind};
    if (!read_deform_numbers(parser, &deform))
        return;
    // Qfusion's bulge has a fourth number.
    if (parser->dialects & BW_DIALECT_QFUSION)
        bw_skip_arguments(parser);
    if (material->deform_count == BW_MAX_DEFORMS)
        bw_parser_warn(parser, "only the first %d deforms are used", BW_MAX_DEFORMS);
    else
        material->deforms[material->deform_count++] = deform;
}

typedef struct {
    const char *word;
    void (*read)(bw_parser *parser); ///< NULL if it has no effect
    uint32_t dialects;
} keyword;

static const keyword keywords[] = {
    {"surfaceParm", read_surface_parameter, BW_ANY_GAME},
    {"cull", read_cull, BW_ANY_GAME},
    {"sort", read_sort, BW_ANY_GAME},
    {"portal", read_portal, BW_ANY_GAME},
    {"polygonOffset", read_polygon_offset, BW_ANY_GAME},
    {"noMipmaps", read_no_mipmaps, BW_ANY_GAME},
    {"noPicmip", NULL, BW_ANY_GAME}, // textures are always drawn at full size
    {"clampTime", read_clamp_time, BW_ANY_GAME},
    {"skyParms", bw_read_sky_parms, BW_ANY_GAME},
    {"fogParms", bw_read_fog_parms, BW_ANY_GAME},
    {"deformVertexes", read_deform, BW_ANY_GAME},
    {"implicitMap", bw_read_implicit_image, BW_ANY_GAME},
    {"implicitMask", read_implicit_mask, BW_ANY_GAME},
    {"implicitBlend", read_implicit_mask, BW_ANY_GAME},
    {"diffuseMap", read_diffuse_map, BW_ANY_GAME},
    {"glowMap", read_glow_map, BW_DIALECT_DAEMON},
    {"twoSided", read_two_sided, BW_DIALECT_DAEMON},
    {"mirror", read_portal, BW_DIALECT_DAEMON},
    {"deform", read_deform, BW_DIALECT_RAVEN},
    {"noMipmap", read_no_mipmaps, BW_DIALECT_WOLFENSTEIN | BW_DIALECT_DAEMON},
    {"if", bw_read_if, BW_DIALECT_QFUSION},
    {"endif", NULL, BW_DIALECT_QFUSION},
    {"template", bw_read_template, BW_DIALECT_QFUSION},
    {"skyParms2", bw_read_sky_parms, BW_DIALECT_QFUSION},
    {"skyParmsSides", bw_read_sky_sides, BW_DIALECT_QFUSION},
    {"fogVars", bw_read_fog_vars, BW_DIALECT_WOLFENSTEIN},
    {"skyFogVars", bw_read_fog_vars, BW_DIALECT_WOLFENSTEIN},
    {"waterFogVars", bw_read_fog_vars, BW_DIALECT_WOLFENSTEIN},
    {"noFog", read_no_fog, BW_DIALECT_WOLFENSTEIN},
    {"distanceCull", read_distance_cull, BW_DIALECT_WOLFENSTEIN},
};

static const keyword *find_keyword(uint32_t dialects, bw_text word)
{
    for (size_t i = 0; i < BW_COUNT(keywords); i++)
        if (bw_in_dialect(dialects, keywords[i].dialects) && bw_text_is(word, keywords[i].word))
            return &keywords[i];
    return NULL;
}

bool bw_is_keyword(bw_text word)
{
    return find_keyword(0, word) || bw_is_stage_keyword(word) || bw_is_foreign_keyword(word);
}

static float final_sort(const bw_material *material)
{
    if (material->is_sky)
        return BW_SORT_SKY;
    if (!material->stage_count)
        return BW_SORT_FOG;
    if (material->sort != 0)
        return material->sort;
    if (material->polygon_offset)
        return BW_SORT_DECAL;
    if (material->stages->blended)
        return material->stages->depth_write ? BW_SORT_SEE_THROUGH : BW_SORT_BLENDED;
    return BW_SORT_OPAQUE;
}

static void read_stage(bw_parser *parser)
{
    if (parser->written_stage_count++ == BW_MAX_STAGES) {
        bw_parser_warn(parser, "it has more than %d stages", BW_MAX_STAGES);
        parser->rejected = true;
    }
    bw_token opening = parser->keyword;
    bw_stage_state stage = bw_parse_stage(parser);
    if (parser->rejected || parser->stages_ended || stage.dropped)
        return;
    parser->keyword = opening;
    parser->stages_ended = !stage.has_image && !stage.is_optional;
    if (!parser->stages_ended)
        bw_add_layers(parser, &stage);
    else if (!parser->implicit_image.name)
        bw_parser_warn(parser, "a stage names no image, so it and any after it are not drawn");
}

static void use_implicit_image(bw_parser *parser)
{
    parser->material->kind = BW_MATERIAL_IMAGE;
    parser->stage_count = parser->written_stage_count = 1;
    bw_stage *stage = parser->stages;
    *stage = bw_plain_stage(parser->arena, parser->implicit_image);
    if (parser->implicit_mask)
        stage->alpha_test = BW_ALPHA_FROM_HALF;
    if (parser->implicit_blend) {
        stage->blended = true;
        stage->blend = (bw_blend){BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA};
    }
}

// Compilers make no faces for these, so they need no stages.
static bool is_tool(const bw_material *material)
{
    return (material->surface_flags & (BW_SURFACE_NO_DRAW | BW_SURFACE_HINT | BW_SURFACE_SKIP)) ||
           (material->contents & (BW_CONTENTS_ORIGIN | BW_CONTENTS_AREA_PORTAL));
}

bool bw_parse_definition(bw_parser *parser, const bw_script_entry *entry)
{
    bw_material *material = parser->material;
    parser->script = material->definitions->script;
    parser->lexer = bw_lexer_start(entry->body, BW_SCRIPT_SYNTAX);
    parser->lexer.line = entry->body_line;
    bw_lex(&parser->lexer, &parser->keyword);
    parser->keyword.line = entry->line;
    parser->rejected = entry->unbalanced;
    if (entry->unbalanced)
        bw_parser_warn(parser, "its braces do not match");

    while (bw_lex(&parser->lexer, &parser->keyword) && bw_brace(parser->keyword) != '}') {
        const keyword *known = find_keyword(parser->dialects, parser->keyword.text);
        if (known && known->read)
            known->read(parser);
        else if (bw_brace(parser->keyword))
            read_stage(parser);
        else if (!known && !bw_parse_hint(parser))
            bw_skip_unknown(parser);
    }
    material->hints.suns = bw_arena_copy(parser->arena, parser->suns.items, parser->suns.count, sizeof(bw_sun));
    material->hints.sun_count = parser->suns.count;
    free(parser->suns.items);
    free(parser->expansion.items);
    parser->script = material->definitions->script;
    parser->keyword = (bw_token){.line = entry->line};

    if (parser->implicit_image.name)
        use_implicit_image(parser);
    else
        bw_finish_layers(parser);
    // In Qfusion a shader with no stages is a way to draw nothing.
    bool needs_stages =
        !material->is_sky && !(material->contents & BW_CONTENTS_FOG) && !(parser->dialects & BW_DIALECT_QFUSION);
    if (!parser->written_stage_count && needs_stages) {
        if (!parser->rejected && !is_tool(material))
            bw_parser_warn(parser, "it has no stages");
        return false;
    }
    material->stages = bw_arena_copy(parser->arena, parser->stages, parser->stage_count, sizeof(bw_stage));
    material->stage_count = parser->stage_count;
    material->sort = final_sort(material);
    return !parser->rejected;
}
