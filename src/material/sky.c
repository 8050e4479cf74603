// The keywords for skies and fog, and the ways in which the games name a sky box's six images.
#include "image/image.h"
#include "material/parser.h"

enum { SIDES = 6 };

static const char *const QUAKE_SIDES[SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
static const char *const AXIS_SIDES[SIDES] = {"px", "nx", "py", "ny", "pz", "nz"};
static const char *const LONG_AXIS_SIDES[SIDES] = {"posx", "negx", "posy", "negy", "posz", "negz"};
static const char *const CAMERA_SIDES[SIDES] = {"forward", "back", "left", "right", "up", "down"};

typedef struct {
    const char *const *suffixes;
    bool is_cube_map;
    uint32_t dialects;
} side_names;

typedef struct {
    const char *folder, *separator;
    uint32_t dialects;
} name_form;

static bw_image_use side_image(bw_files *files, bw_arena *arena, bw_text name)
{
    const char *kept = bw_arena_text(arena, name);
    return (bw_image_use){kept, bw_image_find(files, kept), .clamped = true, .mipmapped = true};
}

// False unless the first `needed` sides have images.
static bool try_naming(bw_files *files, bw_arena *arena, bw_text box, side_names sides, name_form form, size_t needed,
                       bw_material *material)
{
    for (size_t i = 0; i < SIDES; i++) {
        char *name = bw_format("%s%.*s%s%s.tga", form.folder, BW_TEXT_ARGS(box), form.separator, sides.suffixes[i]);
        bw_image_use side = side_image(files, arena, bw_text_of(name));
        free(name);
        if (i < needed && !side.file)
            return false;
        material->sky_box[i] = side;
    }
    material->has_sky_box = true;
    material->sky_box_is_cube_map = sides.is_cube_map;
    return true;
}

static bool try_namings(bw_files *files, bw_arena *arena, bw_text box, size_t needed, bw_material *material)
{
    static const side_names namings[] = {
        {AXIS_SIDES, true, BW_DIALECT_DARKPLACES | BW_DIALECT_DAEMON},
        {LONG_AXIS_SIDES, true, BW_DIALECT_DARKPLACES},
        {QUAKE_SIDES, false, BW_ANY_GAME},
        {AXIS_SIDES, true, BW_DIALECT_QFUSION},
        {CAMERA_SIDES, false, BW_DIALECT_DAEMON},
    };
    static const name_form forms[] = {
        {"", "_", BW_ANY_GAME},
        {"", "", BW_DIALECT_DARKPLACES | BW_DIALECT_DAEMON | BW_DIALECT_QFUSION},
        {"env/", "", BW_DIALECT_DARKPLACES},
        {"gfx/env/", "", BW_DIALECT_DARKPLACES},
    };
    uint32_t dialects = bw_files_profile(files)->dialects;
    material->has_sky_box = false;
    for (size_t i = 0; i < BW_COUNT(namings); i++)
        for (size_t k = 0; k < BW_COUNT(forms); k++)
            if (bw_in_dialect(dialects, namings[i].dialects) && bw_in_dialect(dialects, forms[k].dialects) &&
                try_naming(files, arena, box, namings[i], forms[k], needed, material))
                return true;
    return false;
}

// A whole box wins. Failing that, the first side decides whether there is one, as in Quake III.
bool bw_find_sky_box(bw_files *files, bw_arena *arena, bw_text box, bw_material *material)
{
    return try_namings(files, arena, box, SIDES, material) || try_namings(files, arena, box, 1, material);
}

static void note_no_box(bw_parser *parser, const char *box)
{
    const bw_file *cube = parser->dialects & BW_DIALECT_DAEMON ? bw_image_find(parser->files, box) : NULL;
    if (cube)
        bw_parser_note(parser, BW_NOTE, "unread-sky-box", box, "the sky box %s is one cube map, which is not drawn",
                       cube->name);
    else
        bw_parser_note(parser, BW_WARNING, "missing-sky-box", box, "the sky box %s is missing", box);
}

static void note_missing_sides(bw_parser *parser)
{
    for (const bw_image_use *side = parser->material->sky_box; side < parser->material->sky_box + SIDES; side++)
        if (!side->file)
            bw_parser_note(parser, BW_ERROR, "missing-image", side->name, "the image %s is missing", side->name);
}

// `height` is a number, or `-`. An inner box follows it, which no game draws.
static void read_clouds(bw_parser *parser)
{
    float height = 0;
    bw_text inner_box;
    if (parser->dialects & BW_DIALECT_QFUSION) {
        bw_text word;
        height = bw_optional_argument(parser, &word) ? bw_parse_argument(parser, word) : 0;
        bw_skip_arguments(parser);
    } else if (bw_read_numbers(parser, &height, 1)) {
        bw_read_word(parser, &inner_box);
    }
    parser->material->is_sky = true;
    parser->material->cloud_height = height == 0 ? 512 : height;
}

void bw_read_sky_parms(bw_parser *parser)
{
    bw_text box;
    if (!bw_read_word(parser, &box))
        return;
    // "full" and "half" are left from an older syntax, and mean no box.
    if (!bw_text_is(box, "-") && bw_find_sky_box(parser->files, parser->arena, box, parser->material))
        note_missing_sides(parser);
    else if (!bw_text_is(box, "-") && !bw_text_is(box, "full") && !bw_text_is(box, "half"))
        note_no_box(parser, bw_arena_text(parser->arena, box));
    read_clouds(parser);
}

void bw_read_sky_sides(bw_parser *parser)
{
    // They are written as rt, bk, lf, ft, up, dn.
    static const uint8_t order[SIDES] = {0, 2, 1, 3, 4, 5};
    bw_text written[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        if (!bw_read_word(parser, &written[order[i]]))
            return;
    bw_material *material = parser->material;
    for (size_t i = 0; i < SIDES; i++) {
        bw_text name = written[i];
        for (size_t k = 0; k < SIDES; k++)
            if (bw_text_is(written[i], QUAKE_SIDES[k]))
                name = written[k];
        material->sky_box[i] = side_image(parser->files, parser->arena, name);
    }
    material->has_sky_box = true;
    material->sky_box_is_cube_map = false;
    note_missing_sides(parser);
    read_clouds(parser);
}

void bw_read_fog_parms(bw_parser *parser)
{
    bw_material *material = parser->material;
    float distance;
    bw_text clear;
    if (!bw_read_vector(parser, &material->fog_colour)) {
        parser->rejected = true;
    } else if (bw_read_numbers(parser, &distance, 1)) {
        material->fog_distance = BW_MAX(distance, 1);
        if (parser->dialects & BW_DIALECT_QFUSION && bw_optional_argument(parser, &clear))
            material->fog_clear_distance =
                bw_clamp(bw_parse_argument(parser, clear), 0, material->fog_distance * 0.99f);
    }
    bw_skip_arguments(parser);
}

void bw_read_fog_vars(bw_parser *parser)
{
    bw_fog_vars fog;
    if (!bw_read_vector(parser, &fog.colour) || !bw_read_numbers(parser, &fog.amount, 1))
        return;
    fog.amount = BW_MAX(fog.amount, 0);
    if (bw_text_starts(parser->keyword.text, "sky"))
        parser->material->sky_fog = fog;
    else if (bw_text_starts(parser->keyword.text, "water"))
        parser->material->water_fog = fog;
    else
        parser->material->map_fog = fog;
    bw_skip_arguments(parser);
}
