// What a script tells compilers: surfaceparms and the q3map_ keywords for light (q3map2: ParseShaderFile).
#include "material/parser.h"

#include <bspwalk/flags.h>

static const struct {
    const char *word;
    uint32_t contents, surface_flags;
    bool hollow;
} parameters[] = {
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

void bw_apply_surface_parameter(bw_material *material, bw_text word)
{
    for (size_t i = 0; i < BW_COUNT(parameters); i++) {
        if (!bw_text_is(word, parameters[i].word))
            continue;
        material->contents |= parameters[i].contents;
        material->surface_flags |= parameters[i].surface_flags;
        if (parameters[i].hollow)
            material->contents &= ~BW_CONTENTS_SOLID;
        return;
    }
}

const char *bw_surface_parameter_name(uint32_t contents, uint32_t surface_flags)
{
    for (size_t i = 0; i < BW_COUNT(parameters); i++)
        if (parameters[i].contents == contents && parameters[i].surface_flags == surface_flags)
            return parameters[i].word;
    return contents == BW_CONTENTS_SOLID ? "solid" : NULL;
}

bool bw_apply_tool(bw_material *material, bw_text name)
{
    // Each is also nodraw and nolightmap.
    static const struct {
        const char *name, *parameters[4];
    } tools[] = {
        {"caulk", {"noMarks"}},
        {"noDraw", {"nonSolid", "trans"}},
        {"noDrawNonSolid", {"nonSolid", "trans"}},
        {"clip", {"playerClip", "nonSolid", "trans", "noImpact"}},
        {"full_clip", {"playerClip", "trans"}},
        {"weapClip", {"trans", "noMarks"}},
        {"botClip", {"botClip", "nonSolid", "trans"}},
        {"cushion", {"noDamage", "trans"}},
        {"slick", {"slick", "trans"}},
        {"trigger", {"trans"}},
        {"origin", {"origin", "nonSolid"}},
        {"hint", {"hint", "structural", "nonSolid", "trans"}},
        {"skip", {"skip", "nonSolid", "trans"}},
        {"hintSkip", {"skip", "structural", "nonSolid", "trans"}},
        {"areaPortal", {"areaPortal", "structural", "nonSolid", "trans"}},
        {"clusterPortal", {"clusterPortal", "detail", "nonSolid", "trans"}},
        {"doNotEnter", {"doNotEnter", "nonSolid", "trans"}},
        {"noDrop", {"noDrop", "nonSolid", "trans"}},
        {"lightGrid", {"detail", "nonSolid", "trans"}},
    };
    if (!bw_text_is(bw_path_folder(name), "textures/common"))
        return false;
    for (size_t i = 0; i < BW_COUNT(tools); i++) {
        if (!bw_text_is(bw_path_base(name), tools[i].name))
            continue;
        material->surface_flags |= BW_SURFACE_NO_DRAW | BW_SURFACE_NO_LIGHTMAP;
        for (size_t k = 0; k < BW_COUNT(tools[i].parameters) && tools[i].parameters[k]; k++)
            bw_apply_surface_parameter(material, bw_text_of(tools[i].parameters[k]));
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
    enum { SURFACE_LIGHT, SKY_LIGHT, LIGHT_COLOUR, LIGHT_IMAGE, EDITOR_IMAGE, SUN, TESSELLATION, BACKSPLASH };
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
