// Later engines light an image and add its glow in one stage. Here that becomes up to three stages of Quake III's kind.
#include "image/image.h"
#include "material/stage.h"

bw_overlay bw_decal_of(bw_files *files, bw_image_use image)
{
    bw_overlay decal = {.image = image};
    bw_image decoded;
    // A damaged image is reported when it is loaded for drawing.
    if (!image.file || !bw_image_load(files, image.file, false, &decoded, NULL))
        return decal;
    for (size_t i = 0; i < (size_t)decoded.width * decoded.height && !decal.by_alpha; i++)
        decal.by_alpha = decoded.pixels[4 * i + 3] < 255;
    free(decoded.pixels);
    return decal;
}

bw_overlay bw_find_overlay(const bw_parser *parser, bw_image_use image)
{
    static const struct {
        const char *suffix;
        uint32_t dialects;
    } names[] = {
        {"_glow", BW_DIALECT_GLOW_IMAGES}, {".blend", BW_DIALECT_GLOW_IMAGES}, {"_blend", BW_DIALECT_GLOW_IMAGES},
        {"_luma", BW_DIALECT_GLOW_IMAGES}, {"_decal", BW_DIALECT_QFUSION},     {"_add", BW_DIALECT_QFUSION},
    };
    for (size_t i = 0; i < BW_COUNT(names) && image.file; i++) {
        if (!(parser->dialects & names[i].dialects))
            continue;
        char *name = bw_format("%.*s%s", BW_TEXT_ARGS(bw_path_stem(bw_text_of(image.name))), names[i].suffix);
        bw_image_use found = image;
        found.file = bw_image_find(parser->files, name);
        found.name = found.file ? bw_arena_text(parser->arena, bw_text_of(name)) : NULL;
        free(name);
        if (found.file)
            return parser->dialects & BW_DIALECT_QFUSION ? bw_decal_of(parser->files, found)
                                                         : (bw_overlay){.image = found};
    }
    return (bw_overlay){0};
}

static void add_stage(bw_parser *parser, bw_stage stage)
{
    if (parser->stage_count < BW_MAX_STAGES)
        parser->stages[parser->stage_count++] = stage;
    else
        bw_parser_note(parser, BW_NOTE, "broken-script", parser->material->name,
                       "with its light and glow it has over %d stages, and the rest are not drawn", BW_MAX_STAGES);
}

static bw_stage light_stage(void)
{
    bw_stage light = bw_start_stage().stage;
    light.source = BW_IMAGE_LIGHTMAP;
    light.tcgen = BW_TCGEN_LIGHTMAP;
    light.lights_previous = light.blended = true;
    light.blend = (bw_blend){BW_BLEND_DESTINATION_COLOUR, BW_BLEND_ZERO};
    light.depth_write = false;
    return light;
}

// It moves with the stage below, and has its holes.
static void add_overlay(bw_parser *parser, const bw_stage *below, bw_overlay overlay)
{
    if (!overlay.image.file)
        return;
    bw_stage stage = bw_plain_stage(parser->arena, overlay.image);
    stage.blended = true;
    stage.blend = overlay.by_alpha ? (bw_blend){BW_BLEND_SOURCE_ALPHA, BW_BLEND_ONE_MINUS_SOURCE_ALPHA}
                                   : (bw_blend){BW_BLEND_ONE, BW_BLEND_ONE};
    stage.depth_write = false;
    stage.depth_equal = below->depth_equal || (below->alpha_test != BW_ALPHA_TEST_NONE && below->depth_write);
    stage.tcgen = below->tcgen;
    memcpy(stage.tcgen_vectors, below->tcgen_vectors, sizeof stage.tcgen_vectors);
    memcpy(stage.tcmods, below->tcmods, sizeof stage.tcmods);
    stage.tcmod_count = below->tcmod_count;
    add_stage(parser, stage);
}

void bw_add_layers(bw_parser *parser, const bw_stage_state *from)
{
    if (from->has_image)
        add_stage(parser, from->stage);
    if (from->has_image && from->lit)
        add_stage(parser, light_stage());
    add_overlay(parser, &from->stage, from->overlay);
}

static bool is_written_lightmap(const bw_stage *stage)
{
    return stage->source == BW_IMAGE_LIGHTMAP && !stage->lights_previous;
}

// Daemon lights a diffuse map once, whether or not the script has a lightmap stage.
static void drop_second_light(bw_parser *parser)
{
    bool has_lightmap = false;
    for (uint32_t i = 0; i < parser->stage_count; i++)
        has_lightmap |= is_written_lightmap(&parser->stages[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parser->stage_count; i++)
        if (!has_lightmap || !parser->stages[i].lights_previous)
            parser->stages[kept++] = parser->stages[i];
    parser->stage_count = kept;
}

// DarkPlaces' material is the stage before the lightmap's, or after it if that is first. It ignores how the lightmap is
// blended.
static void add_darkplaces_glow(bw_parser *parser)
{
    bw_stage *stages = parser->stages;
    uint32_t light = 0;
    while (light < parser->stage_count && !is_written_lightmap(&stages[light]))
        light++;
    uint32_t lit = light == parser->stage_count ? 0 : light ? light - 1 : 1;
    if (light > 0 && light < parser->stage_count) {
        stages[light] = light_stage();
        // A terrain blend's two stages share it.
        stages[light].lights_previous = light == 1;
    }
    if (lit >= parser->stage_count || stages[lit].frame_count != 1)
        return;
    bw_overlay glow = bw_find_overlay(parser, *stages[lit].frames);
    for (uint32_t i = 0; i < parser->stage_count; i++)
        if (stages[i].frame_count && stages[i].frames->file == glow.image.file)
            return;
    add_overlay(parser, &stages[lit], glow);
}

void bw_finish_layers(bw_parser *parser)
{
    if (parser->dialects & BW_DIALECT_DAEMON)
        drop_second_light(parser);
    if (parser->dialects & BW_DIALECT_GLOW_IMAGES && !parser->material->is_sky)
        add_darkplaces_glow(parser);
    add_overlay(parser, parser->stages, (bw_overlay){.image = parser->glow});
}
