// The keywords that name a stage's images, and the images that are built into the games.
#include "material/stage.h"

static void set_frames(bw_parser *parser, bw_stage_state *to, const bw_image_use *frames, uint32_t count)
{
    to->stage.source = BW_IMAGE_FILES;
    to->stage.frames = bw_arena_copy(parser->arena, frames, count, sizeof *frames);
    to->stage.frame_count = count;
    to->has_image = true;
}

static bool use_built_in(const bw_parser *parser, bw_stage_state *to, bw_text name)
{
    enum { WHITE, BLACK, GREY, FLAT_NORMAL, PARTICLE, LIGHTMAP, PORTAL_VIEW };
    static const float texels[][4] = {
        [WHITE] = {1, 1, 1, 1},         [BLACK] = {0, 0, 0, 1},
        [GREY] = {0.5f, 0.5f, 0.5f, 1}, [FLAT_NORMAL] = {0.5f, 0.5f, 1, 1},
        [PARTICLE] = {1, 1, 1, 0.25f}, // about the mean of a soft dot
        [LIGHTMAP] = {1, 1, 1, 1},      [PORTAL_VIEW] = {1, 1, 1, 1},
    };
    static const bw_dialect_keyword images[] = {
        {"$lightmap", LIGHTMAP, BW_ANY_GAME},
        {"$whiteImage", WHITE, BW_ANY_GAME},
        {"*white", WHITE, BW_ANY_GAME},
        {"$blackImage", BLACK, BW_DIALECT_QFUSION | BW_DIALECT_DAEMON},
        {"*black", BLACK, BW_DIALECT_QFUSION | BW_DIALECT_DAEMON},
        {"$greyImage", GREY, BW_DIALECT_QFUSION},
        {"*grey", GREY, BW_DIALECT_QFUSION},
        {"$blankBumpImage", FLAT_NORMAL, BW_DIALECT_QFUSION},
        {"*blankBump", FLAT_NORMAL, BW_DIALECT_QFUSION},
        {"$particleImage", PARTICLE, BW_DIALECT_QFUSION},
        {"*particle", PARTICLE, BW_DIALECT_QFUSION},
        {"$portalMap", PORTAL_VIEW, BW_DIALECT_QFUSION},
        {"$mirrorMap", PORTAL_VIEW, BW_DIALECT_QFUSION},
        {0},
    };
    bool is_page = parser->dialects & BW_DIALECT_QFUSION && bw_text_starts(name, "*lm");
    int image = is_page ? WHITE : bw_find_dialect_keyword(parser, images, name);
    if (image < 0)
        return false;
    to->stage.source = image == LIGHTMAP ? BW_IMAGE_LIGHTMAP : BW_IMAGE_WHITE;
    to->stage.frame_count = 0;
    memcpy(to->texel, texels[image], sizeof to->texel);
    to->is_portal_view = image == PORTAL_VIEW;
    to->has_image = true;
    return true;
}

static void use_image(bw_parser *parser, bw_stage_state *to, bw_text name, bool clamped)
{
    if (to->dropped || use_built_in(parser, to, name))
        return;
    bw_image_use image = bw_use_image(parser, name, clamped);
    parser->rejected |= !image.file;
    set_frames(parser, to, &image, 1);
}

// For an image that is drawn over another. A built-in one, such as a black glow, stands for none.
static bw_image_use use_overlay_image(bw_parser *parser, bw_text name)
{
    if (bw_text_is(name, "-") || use_built_in(parser, &(bw_stage_state){0}, name))
        return (bw_image_use){0};
    return bw_use_image(parser, name, false);
}

void bw_read_map(bw_parser *parser, bw_stage_state *to)
{
    bw_text name;
    if (bw_read_word(parser, &name))
        use_image(parser, to, name, bw_text_is(parser->keyword.text, "clampMap"));
    else
        parser->rejected = true;
}

void bw_read_lightmap(bw_parser *parser, bw_stage_state *to)
{
    bw_read_map(parser, to);
    to->is_lightmap = true;
}

void bw_read_anim_map(bw_parser *parser, bw_stage_state *to)
{
    bw_text keyword = parser->keyword.text;
    bool clamped = bw_text_is(keyword, "clampAnimMap") || bw_text_is(keyword, "animClampMap");
    to->stage.plays_once = bw_text_is(keyword, "oneshotAnimMap");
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

void bw_read_video_map(bw_parser *parser, bw_stage_state *to)
{
    bw_text name;
    if (!bw_read_word(parser, &name))
        return;
    bw_image_use still = {.name = bw_arena_text(parser->arena, name), .mipmapped = true};
    bw_parser_note(parser, BW_NOTE, "unsupported-video", still.name, "the film %s is not played", still.name);
    set_frames(parser, to, &still, 1);
}

// `material [diffuse [normal [gloss [decal [entity decal]]]]]`, among which bare numbers are skipped.
void bw_read_material(bw_parser *parser, bw_stage_state *to)
{
    enum { DIFFUSE, NORMAL, GLOSS, DECAL, NAMES };
    if (!(parser->dialects & BW_DIALECT_QFUSION)) {
        bw_read_implicit_image(parser);
        return;
    }
    bw_text names[NAMES] = {bw_text_of(parser->material->name)};
    uint32_t count = 0;
    for (bw_text word; bw_optional_argument(parser, &word);)
        if (count < NAMES && (count == DIFFUSE || !bw_parse_number(word, &(double){0})))
            names[count++] = word;
    use_image(parser, to, bw_text_is(names[DIFFUSE], "-") ? bw_text_of("*white") : names[DIFFUSE], false);
    to->lit = true;
    if (count > DECAL)
        to->overlay = bw_decal_of(parser->files, use_overlay_image(parser, names[DECAL]));
    else if (count <= NORMAL && to->stage.frame_count)
        to->overlay = bw_find_overlay(parser, *to->stage.frames);
}

// Its shading needs a cube map, so only the base image is drawn.
void bw_read_celshade(bw_parser *parser, bw_stage_state *to)
{
    bw_read_map(parser, to);
    bw_skip_arguments(parser);
}

// No other engine has this keyword, so the rest of the shader is Daemon's too, whatever the game.
void bw_read_diffuse_map(bw_parser *parser, bw_stage_state *to)
{
    parser->dialects |= BW_DIALECT_DAEMON;
    bw_read_map(parser, to);
    to->lit = true;
}

void bw_read_glow_map(bw_parser *parser, bw_stage_state *to)
{
    bw_text name;
    if (bw_read_word(parser, &name))
        to->overlay = (bw_overlay){.image = use_overlay_image(parser, name)};
    to->is_optional = true;
}

bool bw_accept_stage_kind(bw_parser *parser, bw_stage_state *to)
{
    enum { PLAIN, DIFFUSE, GLOW, NOT_DRAWN };
    static const bw_keyword kinds[] = {
        {"colorMap", PLAIN},
        {"diffuseMap", DIFFUSE},
        {"glowMap", GLOW},
        {"normalMap", NOT_DRAWN},
        {"bumpMap", NOT_DRAWN},
        {"normalHeightMap", NOT_DRAWN},
        {"heightMap", NOT_DRAWN},
        {"specularMap", NOT_DRAWN},
        {"physicalMap", NOT_DRAWN},
        {"reflectionMap", NOT_DRAWN},
        {"heatHazeMap", NOT_DRAWN},
        {"liquidMap", NOT_DRAWN},
        {0},
    };
    bw_lexer before = parser->lexer;
    bw_text word;
    int kind = bw_optional_argument(parser, &word) ? bw_find_keyword(kinds, word) : -1;
    if (kind < 0) {
        parser->lexer = before;
        return false;
    }
    to->lit = kind == DIFFUSE;
    to->dropped = kind == NOT_DRAWN;
    if (kind == GLOW) {
        to->stage.blended = true;
        to->stage.blend = (bw_blend){BW_BLEND_ONE, BW_BLEND_ONE};
    }
    return true;
}
