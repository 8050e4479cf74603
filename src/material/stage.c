// The keywords inside a shader stage: its image, blendFunc, rgbGen, alphaGen, tcGen and tcMods (Quake III: ParseStage).
#include "material/parser.h"

// A stage being read. What depends on several keywords is settled at its closing brace.
typedef struct {
    bw_stage stage;
    bool has_image, has_tcgen, has_alpha_gen, forces_depth_write, takes_vertex_alpha, tcmods_ended;
} stage_state;

static void set_frames(bw_parser *parser, stage_state *to, const bw_image_use *frames, uint32_t count)
{
    to->stage.source = BW_IMAGE_FILES;
    to->stage.frames = bw_arena_copy(parser->arena, frames, count, sizeof *frames);
    to->stage.frame_count = count;
    to->has_image = true;
}

static void read_map(bw_parser *parser, stage_state *to)
{
    static const bw_keyword built_in[] = {
        {"$lightmap", BW_IMAGE_LIGHTMAP}, {"$whiteImage", BW_IMAGE_WHITE}, {"*white", BW_IMAGE_WHITE}, {0}};
    bw_text name;
    if (!bw_read_word(parser, &name)) {
        parser->rejected = true;
        return;
    }
    int source = bw_find_keyword(built_in, name);
    if (source >= 0) {
        to->stage.source = (bw_image_source)source;
        to->stage.frame_count = 0;
        to->has_image = true;
        return;
    }
    bw_image_use image = bw_use_image(parser, name, bw_text_is(parser->keyword.text, "clampMap"));
    parser->rejected |= !image.file;
    set_frames(parser, to, &image, 1);
}

static void read_anim_map(bw_parser *parser, stage_state *to)
{
    bool clamped = !bw_text_is(parser->keyword.text, "animMap");
    if (!bw_read_numbers(parser, &to->stage.frames_per_second, 1)) {
        parser->rejected = true;
        return;
    }
    BW_ARRAY(bw_image_use) frames = {0};
    for (bw_text name; bw_optional_argument(parser, &name);) {
        bw_image_use image = bw_use_image(parser, name, clamped);
        BW_PUSH(frames, image);
        if (!image.file) {
            parser->rejected = true;
            bw_skip_arguments(parser);
        }
    }
    if (frames.count)
        set_frames(parser, to, frames.items, frames.count);
    free(frames.items);
}

static void read_video_map(bw_parser *parser, stage_state *to)
{
    bw_text name;
    if (!bw_read_word(parser, &name))
        return;
    bw_image_use still = {.name = bw_arena_text(parser->arena, name), .mipmapped = true};
    bw_parser_note(parser, BW_NOTE, "unsupported-video", still.name, "the film %s is not played", still.name);
    set_frames(parser, to, &still, 1);
}

static void read_warsow_material(bw_parser *parser, stage_state *to)
{
    (void)to;
    bw_read_implicit_image(parser);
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

static void read_blend_func(bw_parser *parser, stage_state *to)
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

static void read_alpha_func(bw_parser *parser, stage_state *to)
{
    static const bw_keyword tests[] = {
        {"GT0", BW_ALPHA_ABOVE_ZERO}, {"LT128", BW_ALPHA_BELOW_HALF}, {"GE128", BW_ALPHA_FROM_HALF}, {0}};
    int test = bw_read_keyword(parser, tests);
    to->stage.alpha_test = test < 0 ? BW_ALPHA_TEST_NONE : (bw_alpha_test)test;
}

static void read_depth_func(bw_parser *parser, stage_state *to)
{
    static const bw_keyword tests[] = {{"lequal", false}, {"equal", true}, {0}};
    to->stage.depth_equal = bw_read_keyword(parser, tests) > 0;
}

static void read_depth_write(bw_parser *parser, stage_state *to)
{
    (void)parser;
    to->forces_depth_write = true;
}

// Generators that the parser turns into those of bw_generator. An entity's colour is zero on level geometry.
enum { IDENTITY = 0x100, ALWAYS_ZERO, ALWAYS_ONE, VERTEX_WITH_ALPHA };

static bw_generator generator_of(int choice)
{
    if (choice == VERTEX_WITH_ALPHA)
        return BW_GENERATE_VERTEX;
    return choice >= IDENTITY ? BW_GENERATE_CONSTANT : (bw_generator)choice;
}

static void read_rgb_gen(bw_parser *parser, stage_state *to)
{
    static const bw_keyword generators[] = {
        {"identity", IDENTITY},
        {"identityLighting", IDENTITY},
        {"entity", ALWAYS_ZERO},
        {"oneMinusEntity", ALWAYS_ONE},
        {"const", BW_GENERATE_CONSTANT},
        {"wave", BW_GENERATE_WAVE},
        {"vertex", VERTEX_WITH_ALPHA},
        {"exactVertex", BW_GENERATE_VERTEX},
        {"oneMinusVertex", BW_GENERATE_ONE_MINUS_VERTEX},
        {"lightingDiffuse", BW_GENERATE_DIFFUSE},
        {0},
    };
    int choice = bw_read_keyword(parser, generators);
    if (choice < 0) {
        bw_skip_arguments(parser);
        return;
    }
    bw_vec3 colour = choice == ALWAYS_ZERO ? (bw_vec3){0} : (bw_vec3){1, 1, 1};
    if (choice == BW_GENERATE_CONSTANT)
        bw_read_vector(parser, &colour);
    else if (choice == BW_GENERATE_WAVE)
        bw_read_wave(parser, &to->stage.rgb_wave);
    for (int i = 0; i < 3; i++)
        to->stage.constant[i] = bw_clamp(bw_component(colour, i), 0, 1);
    to->stage.rgb = generator_of(choice);
    to->takes_vertex_alpha = choice == VERTEX_WITH_ALPHA;
}

static void read_alpha_gen(bw_parser *parser, stage_state *to)
{
    static const bw_keyword generators[] = {
        {"identity", IDENTITY},
        {"entity", ALWAYS_ZERO},
        {"oneMinusEntity", ALWAYS_ONE},
        {"const", BW_GENERATE_CONSTANT},
        {"wave", BW_GENERATE_WAVE},
        {"vertex", BW_GENERATE_VERTEX},
        {"oneMinusVertex", BW_GENERATE_ONE_MINUS_VERTEX},
        {"lightingSpecular", BW_GENERATE_SPECULAR},
        {"portal", BW_GENERATE_PORTAL},
        {0},
    };
    int choice = bw_read_keyword(parser, generators);
    if (choice < 0) {
        bw_skip_arguments(parser);
        return;
    }
    float alpha = choice == ALWAYS_ZERO ? 0 : 1;
    bw_text range;
    if (choice == BW_GENERATE_CONSTANT)
        bw_read_numbers(parser, &alpha, 1);
    else if (choice == BW_GENERATE_WAVE)
        bw_read_wave(parser, &to->stage.alpha_wave);
    else if (choice == BW_GENERATE_PORTAL)
        parser->material->portal_range = bw_optional_argument(parser, &range) ? bw_parse_argument(parser, range) : 256;
    to->stage.constant[3] = bw_clamp(alpha, 0, 1);
    to->stage.alpha = generator_of(choice);
    to->has_alpha_gen = choice != IDENTITY;
}

static void read_tcgen(bw_parser *parser, stage_state *to)
{
    static const bw_keyword sources[] = {
        {"base", BW_TCGEN_TEXTURE},  {"texture", BW_TCGEN_TEXTURE},         {"lightmap", BW_TCGEN_LIGHTMAP},
        {"vector", BW_TCGEN_VECTOR}, {"environment", BW_TCGEN_ENVIRONMENT}, {0},
    };
    int source = bw_read_keyword(parser, sources);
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

static void read_tcmod(bw_parser *parser, stage_state *to)
{
    enum { UNCHANGED = 0x100 };
    static const bw_keyword kinds[] = {
        {"scale", BW_TCMOD_SCALE},      {"scroll", BW_TCMOD_SCROLL},
        {"rotate", BW_TCMOD_ROTATE},    {"stretch", BW_TCMOD_STRETCH},
        {"turb", BW_TCMOD_TURBULENCE},  {"transform", BW_TCMOD_TRANSFORM},
        {"entityTranslate", UNCHANGED}, {0},
    };
    int kind = bw_read_keyword(parser, kinds);
    if (kind != UNCHANGED) {
        bw_tcmod tcmod = {.kind = (bw_tcmod_kind)BW_MAX(kind, 0)};
        // Quake III stops at the first one that it could not read.
        to->tcmods_ended |= kind < 0 || !read_tcmod_numbers(parser, &tcmod);
        if (to->stage.tcmod_count == BW_MAX_TCMODS)
            bw_parser_warn(parser, "a stage has over %d tcMods; Quake III would refuse the map", BW_MAX_TCMODS);
        else if (!to->tcmods_ended)
            to->stage.tcmods[to->stage.tcmod_count++] = tcmod;
    }
    bw_skip_arguments(parser);
}

typedef struct {
    const char *word;
    void (*read)(bw_parser *parser, stage_state *to); ///< NULL if it has no effect
} keyword;

static const keyword keywords[] = {
    {"map", read_map},
    {"clampMap", read_map},
    {"animMap", read_anim_map},
    {"clampAnimMap", read_anim_map},
    {"animClampMap", read_anim_map},
    {"videoMap", read_video_map},
    {"material", read_warsow_material},
    {"blendFunc", read_blend_func},
    {"alphaFunc", read_alpha_func},
    {"depthFunc", read_depth_func},
    {"depthWrite", read_depth_write},
    {"detail", NULL}, // detail stages are always drawn
    {"rgbGen", read_rgb_gen},
    {"alphaGen", read_alpha_gen},
    {"tcGen", read_tcgen},
    {"texGen", read_tcgen},
    {"tcMod", read_tcmod},
};

static const keyword *find_keyword(bw_text word)
{
    for (size_t i = 0; i < BW_COUNT(keywords); i++)
        if (bw_text_is(word, keywords[i].word))
            return &keywords[i];
    return NULL;
}

bool bw_is_stage_keyword(bw_text word)
{
    return find_keyword(word) != NULL;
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

bool bw_parse_stage(bw_parser *parser, bw_stage *stage)
{
    stage_state to = {.stage = DEFAULTS};
    while (bw_lex(&parser->lexer, &parser->keyword) && bw_brace(parser->keyword) != '}') {
        const keyword *known = find_keyword(parser->keyword.text);
        if (known && known->read)
            known->read(parser, &to);
        else if (!known && !bw_brace(parser->keyword))
            bw_skip_unknown(parser);
    }
    *stage = to.stage;
    stage->depth_write = to.forces_depth_write || !stage->blended;
    if (to.takes_vertex_alpha && !to.has_alpha_gen)
        stage->alpha = BW_GENERATE_VERTEX;
    if (stage->source == BW_IMAGE_LIGHTMAP && !to.has_tcgen)
        stage->tcgen = BW_TCGEN_LIGHTMAP;
    return to.has_image;
}
