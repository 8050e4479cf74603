// rgbGen and alphaGen: where a stage's colour comes from.
#include "material/stage.h"

// Generators that the parser turns into those of bw_generator. An entity's colour is zero on level geometry.
enum { IDENTITY = 0x100, ALWAYS_ZERO, ALWAYS_ONE, VERTEX_WITH_ALPHA, COLOUR_WAVE, TEAM_COLOUR, TEAM_COLOUR_WAVE };

static bw_generator generator_of(int choice)
{
    if (choice == VERTEX_WITH_ALPHA)
        return BW_GENERATE_VERTEX;
    return choice >= IDENTITY ? BW_GENERATE_CONSTANT : (bw_generator)choice;
}

// Returns the generator, since Qfusion writes a ramp as a shape of wave.
static int read_wave_or_ramp(bw_parser *parser, bw_wave *wave)
{
    bw_lexer before = parser->lexer;
    bw_text shape;
    if (parser->dialects & BW_DIALECT_QFUSION && bw_optional_argument(parser, &shape) &&
        bw_text_is(shape, "distanceRamp")) {
        bw_read_wave_numbers(parser, wave);
        return BW_GENERATE_RAMP;
    }
    parser->lexer = before;
    bw_read_wave(parser, wave);
    return BW_GENERATE_WAVE;
}

// The player chooses these. Teams 2 and 3 are alpha and beta, which get Warsow's original defaults.
static bw_vec3 read_team_colour(bw_parser *parser)
{
    float team = 0;
    bw_read_numbers(parser, &team, 1);
    return team == 2 ? (bw_vec3){1, 0.255f, 0.137f} : team == 3 ? (bw_vec3){0.588f, 0.243f, 1} : (bw_vec3){1, 1, 1};
}

void bw_read_rgb_gen(bw_parser *parser, bw_stage_state *to)
{
    static const bw_dialect_keyword own[] = {
        {"constant", BW_GENERATE_CONSTANT, BW_DIALECT_QFUSION},
        {"colorWave", COLOUR_WAVE, BW_DIALECT_QFUSION},
        {"entityColorWave", COLOUR_WAVE, BW_DIALECT_QFUSION},
        {"entity", ALWAYS_ONE, BW_DIALECT_QFUSION},
        {"oneMinusEntity", ALWAYS_ZERO, BW_DIALECT_QFUSION},
        {"teamColor", TEAM_COLOUR, BW_DIALECT_QFUSION},
        {"custom", TEAM_COLOUR, BW_DIALECT_QFUSION},
        {"teamColorWave", TEAM_COLOUR_WAVE, BW_DIALECT_QFUSION},
        {"customColorWave", TEAM_COLOUR_WAVE, BW_DIALECT_QFUSION},
        {"lightingDiffuseEntity", BW_GENERATE_DIFFUSE, BW_DIALECT_RAVEN},
        {0},
    };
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
    int choice = bw_read_either_keyword(parser, own, generators);
    if (choice < 0) {
        bw_skip_arguments(parser);
        return;
    }
    bw_vec3 colour = choice == ALWAYS_ZERO ? (bw_vec3){0} : (bw_vec3){1, 1, 1};
    if (choice == BW_GENERATE_CONSTANT || choice == COLOUR_WAVE)
        bw_read_vector(parser, &colour);
    else if (choice == TEAM_COLOUR || choice == TEAM_COLOUR_WAVE)
        colour = read_team_colour(parser);
    if (choice == BW_GENERATE_WAVE || choice == COLOUR_WAVE || choice == TEAM_COLOUR_WAVE)
        choice = read_wave_or_ramp(parser, &to->stage.rgb_wave);
    if (parser->dialects & BW_DIALECT_QFUSION)
        colour = bw_scale(colour, 1 / fmaxf(fmaxf(colour.x, colour.y), fmaxf(colour.z, 1)));
    for (int i = 0; i < 3; i++)
        to->stage.constant[i] = bw_clamp(bw_component(colour, i), 0, 1);
    to->stage.rgb = generator_of(choice);
    to->takes_vertex_alpha = choice == VERTEX_WITH_ALPHA;
}

void bw_read_alpha_gen(bw_parser *parser, bw_stage_state *to)
{
    // Those that depend on the angle of view are taken as seen head-on.
    static const bw_dialect_keyword own[] = {
        {"constant", BW_GENERATE_CONSTANT, BW_DIALECT_QFUSION},
        {"entity", ALWAYS_ONE, BW_DIALECT_QFUSION},
        {"dot", ALWAYS_ONE, BW_DIALECT_RAVEN},
        {"oneMinusDot", ALWAYS_ZERO, BW_DIALECT_RAVEN},
        {"normalZFade", ALWAYS_ONE, BW_DIALECT_WOLFENSTEIN},
        {0},
    };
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
    int choice = bw_read_either_keyword(parser, own, generators);
    if (choice < 0) {
        bw_skip_arguments(parser);
        return;
    }
    float alpha = choice == ALWAYS_ZERO ? 0 : 1;
    bw_text range;
    if (choice == BW_GENERATE_CONSTANT)
        bw_read_numbers(parser, &alpha, 1);
    else if (choice == BW_GENERATE_WAVE)
        choice = read_wave_or_ramp(parser, &to->stage.alpha_wave);
    else if (choice == BW_GENERATE_PORTAL)
        parser->material->portal_range = bw_optional_argument(parser, &range) ? bw_parse_argument(parser, range) : 256;
    else if (parser->dialects & BW_DIALECT_WOLFENSTEIN)
        bw_skip_arguments(parser);
    to->stage.constant[3] = bw_clamp(alpha, 0, 1);
    to->stage.alpha = generator_of(choice);
    to->has_alpha_gen = choice != IDENTITY;
}
