// What a script tells compilers: surfaceparms and the q3map_ keywords for light (q3map2: ParseShaderFile).
#include "material/parser.h"

#include <bspwalk/flags.h>

typedef struct {
    const char *word;
    uint32_t contents, surface_flags;
    bool hollow;
} surface_parameter;

static const surface_parameter parameters[] = {
    {"water", BW_CONTENTS_WATER, 0, true},
    {"slime", BW_CONTENTS_SLIME, 0, true},
    {"lava", BW_CONTENTS_LAVA, 0, true},
    {"fog", BW_CONTENTS_FOG, 0, true},
    {"playerClip", BW_CONTENTS_PLAYER_CLIP, 0, true},
    {"monsterClip", BW_CONTENTS_MONSTER_CLIP, 0, true},
    {"botClip", BW_CONTENTS_BOT_CLIP, 0, true},
    {"noDrop", BW_CONTENTS_NO_DROP, 0, true},
    {"origin", BW_CONTENTS_ORIGIN, 0, true},
    {"areaPortal", BW_CONTENTS_AREA_PORTAL, 0, true},
    {"clusterPortal", BW_CONTENTS_CLUSTER_PORTAL, 0, true},
    {"doNotEnter", BW_CONTENTS_DO_NOT_ENTER, 0, true},
    {"nonSolid", 0, BW_SURFACE_NOT_SOLID, true},
    {"trans", BW_CONTENTS_TRANSLUCENT, 0, false},
    {"detail", BW_CONTENTS_DETAIL, 0, false},
    {"structural", BW_CONTENTS_STRUCTURAL, 0, false},
    {"noDamage", 0, BW_SURFACE_NO_DAMAGE, false},
    {"slick", 0, BW_SURFACE_SLICK, false},
    {"sky", 0, BW_SURFACE_SKY, false},
    {"ladder", 0, BW_SURFACE_LADDER, false},
    {"noImpact", 0, BW_SURFACE_NO_IMPACT, false},
    {"noMarks", 0, BW_SURFACE_NO_MARKS, false},
    {"flesh", 0, BW_SURFACE_FLESH, false},
    {"noDraw", 0, BW_SURFACE_NO_DRAW, false},
    {"hint", 0, BW_SURFACE_HINT, false},
    {"skip", 0, BW_SURFACE_SKIP, false},
    {"noLightmap", 0, BW_SURFACE_NO_LIGHTMAP, false},
    {"pointLight", 0, BW_SURFACE_POINT_LIGHT, false},
    {"metalSteps", 0, BW_SURFACE_METAL_STEPS, false},
    {"noSteps", 0, BW_SURFACE_NO_STEPS, false},
    {"lightFilter", 0, BW_SURFACE_LIGHT_FILTER, false},
    {"alphaShadow", 0, BW_SURFACE_ALPHA_SHADOW, false},
    {"noDlight", 0, BW_SURFACE_NO_DYNAMIC_LIGHT, false},
    {"dust", 0, BW_SURFACE_DUST, false},
};

// The Jedi games' own, as our flags. Their others, such as nonopaque and terrain, change nothing here.
static const surface_parameter raven_parameters[] = {
    {"ladder", BW_CONTENTS_LADDER, 0, true},
    {"trigger", BW_CONTENTS_TRIGGER, 0, true},
    {"shotClip", 0, 0, true},
    {"abseil", 0, 0, true},
    {"outside", 0, 0, true},
    {"inside", 0, 0, true},
    {"forceSight", 0, BW_SURFACE_NO_DRAW, false},
};

static bool apply_from(const surface_parameter *table, size_t count, bw_material *material, bw_text word)
{
    for (size_t i = 0; i < count; i++) {
        if (!bw_text_is(word, table[i].word))
            continue;
        material->contents |= table[i].contents;
        material->surface_flags |= table[i].surface_flags;
        if (table[i].hollow)
            material->contents &= ~BW_CONTENTS_SOLID;
        return true;
    }
    return false;
}

void bw_apply_surface_parameter(bw_material *material, uint32_t dialects, bw_text word)
{
    if (!(dialects & BW_DIALECT_RAVEN) || !apply_from(raven_parameters, BW_COUNT(raven_parameters), material, word))
        apply_from(parameters, BW_COUNT(parameters), material, word);
}

const char *bw_surface_parameter_name(uint32_t contents, uint32_t surface_flags)
{
    for (size_t i = 0; i < BW_COUNT(parameters); i++)
        if (parameters[i].contents == contents && parameters[i].surface_flags == surface_flags)
            return parameters[i].word;
    return contents == BW_CONTENTS_SOLID ? "solid" : NULL;
}

// Each is also nodraw and nolightmap.
static const struct {
    const char *name, *parameters[4];
    uint32_t dialects;
} tools[] = {
    {"caulk", {"noMarks"}, BW_ANY_GAME},
    {"noDraw", {"nonSolid", "trans"}, BW_ANY_GAME},
    {"noDrawNonSolid", {"nonSolid", "trans"}, BW_ANY_GAME},
    {"clip", {"playerClip", "nonSolid", "trans", "noImpact"}, BW_ANY_GAME},
    {"full_clip", {"playerClip", "trans"}, BW_ANY_GAME},
    {"weapClip", {"trans", "noMarks"}, BW_ANY_GAME},
    {"botClip", {"botClip", "nonSolid", "trans"}, BW_ANY_GAME},
    {"cushion", {"noDamage", "trans"}, BW_ANY_GAME},
    {"slick", {"slick", "trans"}, BW_ANY_GAME},
    {"trigger", {"trans"}, BW_ANY_GAME},
    {"origin", {"origin", "nonSolid"}, BW_ANY_GAME},
    {"hint", {"hint", "structural", "nonSolid", "trans"}, BW_ANY_GAME},
    {"skip", {"skip", "nonSolid", "trans"}, BW_ANY_GAME},
    {"hintSkip", {"skip", "structural", "nonSolid", "trans"}, BW_ANY_GAME},
    {"areaPortal", {"areaPortal", "structural", "nonSolid", "trans"}, BW_ANY_GAME},
    {"clusterPortal", {"clusterPortal", "detail", "nonSolid", "trans"}, BW_ANY_GAME},
    {"doNotEnter", {"doNotEnter", "nonSolid", "trans"}, BW_ANY_GAME},
    {"noDrop", {"noDrop", "nonSolid", "trans"}, BW_ANY_GAME},
    {"lightGrid", {"detail", "nonSolid", "trans"}, BW_ANY_GAME},
    {"caulk_nonsolid", {"nonSolid", "trans"}, BW_DIALECT_RAVEN},
    {"caulk_water", {"water", "trans"}, BW_DIALECT_RAVEN},
    {"physics_clip", {"trans"}, BW_DIALECT_RAVEN},
    {"noDraw_solid", {"trans"}, BW_DIALECT_RAVEN},
    {"do_not_enter", {"botClip", "trans"}, BW_DIALECT_RAVEN},
    {"playerClip", {"playerClip", "nonSolid", "trans"}, BW_DIALECT_QFUSION | BW_DIALECT_DAEMON},
    {"fullClip", {"playerClip", "trans"}, BW_DIALECT_QFUSION | BW_DIALECT_DAEMON},
    {"ladder", {"ladder", "playerClip", "nonSolid", "trans"}, BW_DIALECT_QFUSION | BW_DIALECT_DAEMON},
    {"noWallJumpClip", {"playerClip", "nonSolid", "trans"}, BW_DIALECT_QFUSION},
    {"noDrawWater", {"water", "trans"}, BW_DIALECT_QFUSION},
    {"skipDetail", {"skip", "detail", "nonSolid", "trans"}, BW_DIALECT_QFUSION},
    {"aiDoNotEnter", {"doNotEnter", "nonSolid", "trans"}, BW_DIALECT_QFUSION},
    {"metalClip", {"playerClip", "metalSteps", "nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"slickPlayerClip", {"playerClip", "slick", "nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"subtleHint", {"hint", "structural", "nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"noBuild", {"nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"noAlienBuild", {"nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"noHumanBuild", {"nonSolid", "trans"}, BW_DIALECT_DAEMON},
    {"alpha_*", {"nonSolid", "trans"}, BW_DIALECT_DAEMON},
};

bool bw_apply_tool(bw_material *material, const bw_profile *profile, const char *name)
{
    if (!bw_text_starts(bw_text_of(name), profile->files.tools))
        return false;
    const char *base = name + strlen(profile->files.tools);
    for (size_t i = 0; i < BW_COUNT(tools); i++) {
        if (!bw_in_dialect(profile->dialects, tools[i].dialects) ||
            !bw_names_hold((const char *const[]){tools[i].name, NULL}, base))
            continue;
        material->surface_flags |= BW_SURFACE_NO_DRAW | BW_SURFACE_NO_LIGHTMAP;
        for (size_t k = 0; k < BW_COUNT(tools[i].parameters) && tools[i].parameters[k]; k++)
            bw_apply_surface_parameter(material, profile->dialects, bw_text_of(tools[i].parameters[k]));
        return true;
    }
    return false;
}

// Quake III skips these lines, so one that is short of arguments gets no warning.
static float next_number(bw_parser *parser)
{
    bw_text word;
    return bw_optional_argument(parser, &word) ? bw_parse_argument(parser, word) : 0;
}

static const char *next_name(bw_parser *parser)
{
    bw_text word;
    return bw_optional_argument(parser, &word) ? bw_arena_text(parser->arena, word) : NULL;
}

static bw_vec3 next_colour(bw_parser *parser)
{
    float red = next_number(parser), green = next_number(parser), blue = next_number(parser);
    return (bw_vec3){red, green, blue};
}

static void add_sun(bw_parser *parser)
{
    bw_sun sun = {.colour = next_colour(parser)};
    sun.intensity = next_number(parser);
    float heading = next_number(parser), elevation = next_number(parser);
    sun.direction = bw_angles_to_axes((bw_vec3){-elevation, heading, 0}).forward;
    sun.spread = next_number(parser);
    BW_PUSH(parser->suns, sun);
    // Compilers take whatever has a sun for sky.
    parser->material->surface_flags |= BW_SURFACE_SKY;
}

bool bw_parse_hint(bw_parser *parser)
{
    enum {
        SURFACE_LIGHT,
        SKY_LIGHT,
        LIGHT_COLOUR,
        LIGHT_IMAGE,
        EDITOR_IMAGE,
        SUN,
        TESSELLATION,
        CLIP_MODEL,
        BACKSPLASH
    };
    static const bw_keyword keywords[] = {
        {"q3map_surfaceLight", SURFACE_LIGHT},
        {"q3map_skyLight", SKY_LIGHT},
        {"q3map_lightRGB", LIGHT_COLOUR},
        {"q3map_lightImage", LIGHT_IMAGE},
        {"qer_editorImage", EDITOR_IMAGE},
        {"q3map_sun", SUN},
        {"q3map_sunExt", SUN},
        {"tessSize", TESSELLATION},
        {"q3map_tessSize", TESSELLATION},
        {"q3map_clipModel", CLIP_MODEL},
        {"q3map_backSplash", BACKSPLASH},
        {0},
    };
    bw_compile_hints *hints = &parser->material->hints;
    switch (bw_find_keyword(keywords, parser->keyword.text)) {
    case SURFACE_LIGHT:
        hints->surface_light = next_number(parser);
        break;
    case SKY_LIGHT:
        hints->sky_light = next_number(parser);
        break;
    case LIGHT_COLOUR:
        hints->light_colour = next_colour(parser);
        break;
    case LIGHT_IMAGE:
        hints->light_image = next_name(parser);
        break;
    case EDITOR_IMAGE:
        hints->editor_image = next_name(parser);
        break;
    case SUN:
        add_sun(parser);
        break;
    case TESSELLATION:
        hints->tessellation = next_number(parser);
        break;
    case CLIP_MODEL:
        hints->clip_model = true;
        break;
    case BACKSPLASH:
        hints->has_backsplash = true;
        hints->backsplash = next_number(parser);
        hints->backsplash_distance = next_number(parser);
        break;
    default:
        return false;
    }
    bw_skip_arguments(parser);
    return true;
}
