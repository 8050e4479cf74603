// Keywords that change nothing here: those of editors and compilers, and effects that are not drawn.
#include "material/parser.h"

bool bw_is_foreign_keyword(bw_text word)
{
    static const char *const prefixes[] = {"qer", "q3map", "xmap", "dp", "xon_", "fte_", "surfaceSprites", "ssFade"};
    static const char *const words[] = {
        "light",
        "entityMergable",
        "distanceCull",
        "noCompress",
        "allowCompress",
        "noFog",
        "fog",
        "fogVars",
        "skyFogVars",
        "waterFogVars",
        "sunShader",
        "lightGridMulAmb",
        "lightGridMulDir",
        "noTC",
        "noGLFog",
        "glow",
        "material",
        "lightColor",
        "noFiltering",
        "glossExponent",
        "glossIntensity",
        "offsetMappingScale",
        "softParticle",
        "novlCollapse",
    };
    for (size_t i = 0; i < BW_COUNT(prefixes); i++)
        if (bw_text_starts(word, prefixes[i]))
            return true;
    for (size_t i = 0; i < BW_COUNT(words); i++)
        if (bw_text_is(word, words[i]))
            return true;
    return false;
}

static bool is_skipped_in_dialect(uint32_t dialects, bw_text word)
{
    static const char *const raven[] = {"ss*", "sun", "surfaceLight", "hitLocation", "hitMaterial", NULL};
    static const char *const qfusion[] = {"smallestMipmapSize",  "stencilTest", "forceWorldOutlines", "portalMip",
                                          "noModulativeDlights", "skip",        "grayscale",          "greyscale",
                                          "forceOverlays",       "noShadow",    "flareShader",        NULL};
    static const char *const daemon[] = {"normalMap",
                                         "bumpMap",
                                         "normalHeightMap",
                                         "heightMap",
                                         "specularMap",
                                         "physicalMap",
                                         "reflectionMap*",
                                         "normalFormat",
                                         "normalScale",
                                         "specularExponent*",
                                         "depthFade",
                                         "imageMinDimension",
                                         "imageMaxDimension",
                                         "fitScreen",
                                         "parallax",
                                         "noShadows",
                                         "translucent",
                                         "when",
                                         "deformMagnitude",
                                         "refractionIndex",
                                         "fresnel*",
                                         "fogDensity",
                                         NULL};
    static const char *const wolfenstein[] = {"map16", "mapComp", "animMapComp", NULL};
    static const struct {
        const char *const *words;
        uint32_t dialects;
    } lists[] = {
        {raven, BW_DIALECT_RAVEN},
        {qfusion, BW_DIALECT_QFUSION},
        {daemon, BW_DIALECT_DAEMON},
        {wolfenstein, BW_DIALECT_WOLFENSTEIN},
    };
    char name[64];
    bw_printable(name, sizeof name, word);
    for (size_t i = 0; i < BW_COUNT(lists); i++)
        if (dialects & lists[i].dialects && bw_names_hold(lists[i].words, name))
            return true;
    return false;
}

const char *bw_if_quake_3(uint32_t dialects, const char *text)
{
    return dialects & (BW_DIALECT_QFUSION | BW_DIALECT_DAEMON | BW_DIALECT_DARKPLACES) ? "" : text;
}

void bw_skip_unknown(bw_parser *parser)
{
    bw_text word = parser->keyword.text;
    if (!bw_is_foreign_keyword(word) && !is_skipped_in_dialect(parser->dialects, word))
        bw_parser_warn(parser, "skipped the unknown keyword \"%.*s\"%s", BW_TEXT_ARGS(word),
                       bw_if_quake_3(parser->dialects, "; Quake III would reject the shader"));
    bw_skip_arguments(parser);
}
