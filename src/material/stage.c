// The keywords inside a shader stage: their table, and its blendFunc, tests, tcGen and tcMods (Quake III: ParseStage).
#include "material/stage.h"

static void drop_stage(bw_parser *parser, bw_stage_state *to)
{
    to->dropped = true;
    bw_skip_arguments(parser);
}

// Marks a factor that equals another only because the frame buffer has no alpha. It still counts as blending.
enum { BY_DST_ALPHA = 0x100 };

#define SHARED_FACTORS                                                                                              \
    {"GL_ONE", BW_BLEND_ONE}, {"GL_ZERO", BW_BLEND_ZERO}, {"GL_SRC_ALPHA", BW_BLEND_SOURCE_ALPHA},                  \
        {"GL_ONE_MINUS_SRC_ALPHA", BW_BLEND_ONE_MINUS_SOURCE_ALPHA}, {"GL_DST_ALPHA", BW_BLEND_ONE | BY_DST_ALPHA}, \
    {                                                                                                               \
        "GL_ONE_MINUS_DST_ALPHA", BW_BLEND_ZERO | BY_DST_ALPHA                                                      \
    }

static const bw_keyword source_factors[] = {
    SHARED_FACTORS,
    {"GL_DST_COLOR", BW_BLEND_DESTINATION_COLOUR},
    {"GL_ONE_MINUS_DST_COLOR", BW_BLEND_ONE_MINUS_DESTINATION_COLOUR},
    {"GL_SRC_ALPHA_SATURATE", BW_BLEND_ZERO | BY_DST_ALPHA},
    {0},
};

static const bw_keyword destination_factors[] = {
    SHARED_FACTORS,
    {"GL_SRC_COLOR", BW_BLEND_SOURCE_COLOUR},
    {"GL_ONE_MINUS_SRC_COLOR", BW_BLEND_ONE_MINUS_SOURCE_COLOUR},
    {0},
};

static bw_blend_factor factor_of(int choice)
{
    return choice < 0 ? BW_BLEND_ONE : (bw_blend_factor)(choice & ~BY_DST_ALPHA);
}

static void read_blend_func(bw_parser *parser, bw_stage_state *to)
{
    static const struct {
        const char *word;
        bw_blend blend;
    } shorthands[] = {
        {"add", {BW_BLEND_ONE, BW_BLEND_ONE}},
        {"filter", {BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO}},
        {"blend", {BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}},
    };
    bw_text word, second;
    if (!bw_read_word(parser, &word))
        return;
    for (size_t i = 0; i < BW_COUNT(shorthands); i++) {
        if (bw_text_is(word, shorthands[i].word)) {
            to->stage.blend = shorthands[i].blend;
            to->stage.blended = true;
            return;
        }
    }
    if (!bw_read_word(parser, &second))
        return;
    int source = bw_find_keyword_or_warn(parser, source_factors, word);
    int destination = bw_find_keyword_or_warn(parser, destination_factors, second);
    to->stage.blend = (bw_blend){factor_of(source), factor_of(destination)};
    to->stage.blended = (source >= 0 && source != BW_BLEND_ONE) || destination != BW_BLEND_ZERO;
}

static void read_blend(bw_parser *parser, bw_stage_state *to)
{
    if (!bw_accept_stage_kind(parser, to))
        read_blend_func(parser, to);
}

static void read_stage_kind(bw_parser *parser, bw_stage_state *to)
{
    if (!bw_accept_stage_kind(parser, to))
        drop_stage(parser, to);
}

static void read_clamp(bw_parser *parser, bw_stage_state *to)
{
    (void)parser;
    to->clamped = true;
}

// Takes the nearer of Quake III's two thresholds.
static void read_alpha_test(bw_parser *parser, bw_stage_state *to)
{
    float threshold;
    if (bw_read_numbers(parser, &threshold, 1))
        to->stage.alpha_test = threshold < 0.25f ? BW_ALPHA_ABOVE_ZERO : BW_ALPHA_FROM_HALF;
}

static void read_alpha_func(bw_parser *parser, bw_stage_state *to)
{
    static const bw_keyword tests[] = {
        {"GT0", BW_ALPHA_ABOVE_ZERO}, {"LT128", BW_ALPHA_BELOW_HALF}, {"GE128", BW_ALPHA_FROM_HALF}, {0}};
    static const bw_dialect_keyword own[] = {{"GE192", BW_ALPHA_FROM_HALF, BW_DIALECT_RAVEN}, {0}};
    int test = bw_read_either_keyword(parser, own, tests);
    to->stage.alpha_test = test < 0 ? BW_ALPHA_TEST_NONE : (bw_alpha_test)test;
}

static void read_depth_func(bw_parser *parser, bw_stage_state *to)
{
    enum { NEARER, EQUAL, OFF };
    static const bw_keyword tests[] = {{"lequal", NEARER}, {"equal", EQUAL}, {0}};
    static const bw_dialect_keyword own[] = {{"disable", OFF, BW_DIALECT_RAVEN}, {0}};
    int test = bw_read_either_keyword(parser, own, tests);
    to->stage.depth_equal = test == EQUAL;
    to->stage.depth_off = test == OFF;
}

static void read_depth_write(bw_parser *parser, bw_stage_state *to)
{
    (void)parser;
    to->forces_depth_write = true;
}

static void read_tcgen(bw_parser *parser, bw_stage_state *to)
{
    static const bw_keyword sources[] = {
        {"base", BW_TCGEN_TEXTURE},  {"texture", BW_TCGEN_TEXTURE},         {"lightmap", BW_TCGEN_LIGHTMAP},
        {"vector", BW_TCGEN_VECTOR}, {"environment", BW_TCGEN_ENVIRONMENT}, {0},
    };
    static const bw_dialect_keyword own[] = {
        {"fireRiseEnv", BW_TCGEN_ENVIRONMENT, BW_DIALECT_WOLFENSTEIN},
        {"reflection", BW_TCGEN_ENVIRONMENT, BW_DIALECT_QFUSION},
        {"celshade", BW_TCGEN_ENVIRONMENT, BW_DIALECT_QFUSION},
        {"surround", BW_TCGEN_ENVIRONMENT, BW_DIALECT_QFUSION},
        {0},
    };
    int source = bw_read_either_keyword(parser, own, sources);
    if (source < 0) {
        bw_skip_arguments(parser);
        return;
    }
    if (source == BW_TCGEN_VECTOR && bw_read_vector(parser, &to->stage.tcgen_vectors[0]))
        bw_read_vector(parser, &to->stage.tcgen_vectors[1]);
    to->stage.tcgen = (bw_tcgen)source;
    to->has_tcgen = true;
}

static bool read_tcmod_numbers(bw_parser *parser, bw_tcmod *tcmod)
{
    static const uint32_t counts[] = {
        [BW_TCMOD_SCALE] = 2, [BW_TCMOD_SCROLL] = 2, [BW_TCMOD_ROTATE] = 1, [BW_TCMOD_TRANSFORM] = 6};
    if (tcmod->kind == BW_TCMOD_STRETCH)
        return bw_read_wave(parser, &tcmod->wave);
    if (tcmod->kind == BW_TCMOD_TURBULENCE)
        return bw_read_wave_numbers(parser, &tcmod->wave);
    return bw_read_numbers(parser, tcmod->numbers, counts[tcmod->kind]);
}

static void read_tcmod(bw_parser *parser, bw_stage_state *to)
{
    enum { UNCHANGED = 0x100, SWAP };
    static const bw_keyword kinds[] = {
        {"scale", BW_TCMOD_SCALE},      {"scroll", BW_TCMOD_SCROLL},
        {"rotate", BW_TCMOD_ROTATE},    {"stretch", BW_TCMOD_STRETCH},
        {"turb", BW_TCMOD_TURBULENCE},  {"transform", BW_TCMOD_TRANSFORM},
        {"entityTranslate", UNCHANGED}, {0},
    };
    static const bw_dialect_keyword own[] = {{"swap", SWAP, BW_DIALECT_WOLFENSTEIN}, {0}};
    int kind = bw_read_either_keyword(parser, own, kinds);
    if (kind != UNCHANGED) {
        bw_tcmod tcmod = {.kind = (bw_tcmod_kind)BW_MAX(kind, 0)};
        if (kind == SWAP)
            tcmod = (bw_tcmod){.kind = BW_TCMOD_TRANSFORM, .numbers = {0, -1, 1, 0, 0, 1}};
        else // Quake III stops at the first one that it could not read.
            to->tcmods_ended |= kind < 0 || !read_tcmod_numbers(parser, &tcmod);
        if (to->stage.tcmod_count == BW_MAX_TCMODS)
            bw_parser_warn(parser, "a stage has over %d tcMods%s", BW_MAX_TCMODS,
                           bw_if_quake_3(parser->dialects, BW_STOPS_QUAKE_3));
        else if (!to->tcmods_ended)
            to->stage.tcmods[to->stage.tcmod_count++] = tcmod;
    }
    bw_skip_arguments(parser);
}

typedef struct {
    const char *word;
    void (*read)(bw_parser *parser, bw_stage_state *to); ///< NULL if it has no effect
    uint32_t dialects;
} keyword;

static const keyword keywords[] = {
    {"map", bw_read_map, BW_ANY_GAME},
    {"clampMap", bw_read_map, BW_ANY_GAME},
    {"animMap", bw_read_anim_map, BW_ANY_GAME},
    {"clampAnimMap", bw_read_anim_map, BW_ANY_GAME},
    {"animClampMap", bw_read_anim_map, BW_ANY_GAME},
    {"videoMap", bw_read_video_map, BW_ANY_GAME},
    {"material", bw_read_material, BW_ANY_GAME},
    {"blendFunc", read_blend_func, BW_ANY_GAME},
    {"alphaFunc", read_alpha_func, BW_ANY_GAME},
    {"depthFunc", read_depth_func, BW_ANY_GAME},
    {"depthWrite", read_depth_write, BW_ANY_GAME},
    {"detail", NULL, BW_ANY_GAME}, // detail stages are always drawn
    {"rgbGen", bw_read_rgb_gen, BW_ANY_GAME},
    {"alphaGen", bw_read_alpha_gen, BW_ANY_GAME},
    {"tcGen", read_tcgen, BW_ANY_GAME},
    {"texGen", read_tcgen, BW_ANY_GAME},
    {"tcMod", read_tcmod, BW_ANY_GAME},
    {"diffuseMap", bw_read_diffuse_map, BW_ANY_GAME},
    {"oneshotAnimMap", bw_read_anim_map, BW_DIALECT_RAVEN},
    {"surfaceSprites", drop_stage, BW_DIALECT_RAVEN},
    {"celshade", bw_read_celshade, BW_DIALECT_QFUSION},
    {"cubeMap", drop_stage, BW_DIALECT_QFUSION},
    {"shadeCubeMap", drop_stage, BW_DIALECT_QFUSION},
    {"surroundMap", drop_stage, BW_DIALECT_QFUSION},
    {"distortion", drop_stage, BW_DIALECT_QFUSION},
    {"lightmap", bw_read_lightmap, BW_DIALECT_WOLFENSTEIN},
    {"map32", bw_read_map, BW_DIALECT_WOLFENSTEIN},
    {"mapNoComp", bw_read_map, BW_DIALECT_WOLFENSTEIN},
    {"animMapNoComp", bw_read_anim_map, BW_DIALECT_WOLFENSTEIN},
    {"glowMap", bw_read_glow_map, BW_DIALECT_DAEMON},
    {"stage", read_stage_kind, BW_DIALECT_DAEMON},
    {"blend", read_blend, BW_DIALECT_DAEMON},
    {"clamp", read_clamp, BW_DIALECT_DAEMON},
    {"alphaTest", read_alpha_test, BW_DIALECT_DAEMON},
    {"heatHazeMap", drop_stage, BW_DIALECT_DAEMON},
    {"liquidMap", drop_stage, BW_DIALECT_DAEMON},
};

static const keyword *find_keyword(uint32_t dialects, bw_text word)
{
    for (size_t i = 0; i < BW_COUNT(keywords); i++)
        if (bw_in_dialect(dialects, keywords[i].dialects) && bw_text_is(word, keywords[i].word))
            return &keywords[i];
    return NULL;
}

bool bw_is_stage_keyword(bw_text word)
{
    return find_keyword(0, word) != NULL;
}

static const bw_stage DEFAULTS = {
    .blend = {BW_BLEND_ONE, BW_BLEND_ZERO}, .depth_write = true, .constant = {1, 1, 1, 1}};

bw_stage bw_plain_stage(bw_arena *arena, bw_image_use image)
{
    bw_stage stage = DEFAULTS;
    stage.frames = bw_arena_copy(arena, &image, 1, sizeof image);
    stage.frame_count = 1;
    return stage;
}

bw_stage_state bw_start_stage(void)
{
    return (bw_stage_state){.stage = DEFAULTS, .texel = {1, 1, 1, 1}};
}

// A built-in image of one colour is the white one, tinted.
static void apply_texel(bw_stage *stage, const float texel[4])
{
    for (int i = 0; i < 4; i++)
        stage->constant[i] *= texel[i];
    if (texel[0] == 0)
        stage->rgb = BW_GENERATE_CONSTANT;
}

static void clamp_frames(bw_arena *arena, bw_stage *stage)
{
    bw_image_use *frames = bw_arena_copy(arena, stage->frames, stage->frame_count, sizeof *frames);
    for (uint32_t i = 0; i < stage->frame_count; i++)
        frames[i].clamped = true;
    stage->frames = frames;
}

// The view through a portal is drawn first, so a stage that shows it only has to keep it and write depth.
static void keep_portal_view(bw_parser *parser, bw_stage *stage)
{
    *stage = DEFAULTS;
    stage->source = BW_IMAGE_WHITE;
    stage->blended = true;
    stage->blend = (bw_blend){BW_BLEND_ZERO, BW_BLEND_ONE};
    parser->material->sort = BW_SORT_PORTAL;
}

bw_stage_state bw_parse_stage(bw_parser *parser)
{
    bw_stage_state to = bw_start_stage();
    while (bw_lex(&parser->lexer, &parser->keyword) && bw_brace(parser->keyword) != '}') {
        const keyword *known = find_keyword(parser->dialects, parser->keyword.text);
        if (known && known->read) {
            known->read(parser, &to);
        } else if (!known && !bw_brace(parser->keyword)) {
            // A normal map or the like may have a stage to itself.
            to.is_optional |= parser->dialects & BW_DIALECT_DAEMON && bw_text_ends(parser->keyword.text, "Map");
            bw_skip_unknown(parser);
        }
    }
    bw_stage *stage = &to.stage;
    stage->depth_write = to.forces_depth_write || !stage->blended;
    if (to.takes_vertex_alpha && !to.has_alpha_gen)
        stage->alpha = BW_GENERATE_VERTEX;
    if ((stage->source == BW_IMAGE_LIGHTMAP || to.is_lightmap) && !to.has_tcgen)
        stage->tcgen = BW_TCGEN_LIGHTMAP;
    if (stage->source == BW_IMAGE_WHITE)
        apply_texel(stage, to.texel);
    if (to.clamped)
        clamp_frames(parser->arena, stage);
    if (to.is_portal_view)
        keep_portal_view(parser, stage);
    return to;
}
