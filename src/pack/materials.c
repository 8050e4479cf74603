// The shader definitions and images that a map uses.
//
// The parsed material has only the images that bspwalk draws. A game may load more, such as normal maps and videos, so
// the definition's words are searched for files too.
#include "base/limits.h"
#include "image/image.h"
#include "material/parser.h"
#include "pack/collector.h"

// Images that an engine loads with NAME if they are there.
static void collect_companions(bw_collector *collector, const bw_file *file)
{
    enum { DARKPLACES = BW_DIALECT_DARKPLACES, QFUSION = BW_DIALECT_QFUSION, IOQUAKE3 = 0 };
    static const struct {
        const char *suffix;
        uint32_t dialects;
    } companions[] = {
        {"_norm", DARKPLACES | QFUSION},
        {"_gloss", DARKPLACES | QFUSION},
        {"_bump", DARKPLACES},
        {"_glow", DARKPLACES},
        {"_luma", DARKPLACES},
        {"_blend", DARKPLACES},
        {".blend", DARKPLACES},
        {"_pants", DARKPLACES},
        {"_shirt", DARKPLACES},
        {"_reflect", DARKPLACES},
        {"_decal", QFUSION},
        {"_add", QFUSION},
        {"_n", IOQUAKE3},
        {"_nh", IOQUAKE3},
        {"_s", IOQUAKE3},
    };
    bw_files *files = collector->level->files;
    uint32_t dialects = bw_files_profile(files)->dialects;
    for (size_t i = 0; i < BW_COUNT(companions); i++) {
        if (dialects ? !(dialects & companions[i].dialects) : companions[i].dialects != IOQUAKE3)
            continue;
        char *name = bw_format("%.*s%s", BW_TEXT_ARGS(bw_image_stem(file)), companions[i].suffix);
        const bw_file *companion = bw_image_find(files, name);
        if (bw_collect_file(collector, companion))
            bw_collect_file(collector, bw_image_alpha_file(files, companion));
        free(name);
    }
}

void bw_collect_image(bw_collector *collector, const bw_file *file)
{
    if (!bw_collect_file(collector, file))
        return;
    bw_collect_file(collector, bw_image_alpha_file(collector->level->files, file));
    collect_companions(collector, file);
    // Engines try each extension, so an image may also hide one of another format.
    const bw_file *stock = bw_image_find(collector->release->base_game, file->name);
    if (stock && !bw_text_is(bw_text_of(stock->name), file->name))
        bw_warn_of_override(collector, "image", file->name, stock);
}

static void collect_video(bw_collector *collector, bw_text written, const char *user)
{
    const char *folder = bw_path_folder(written).length ? "" : "video/";
    const char *name = bw_release_format(collector->release, "%s%.*s.roq", folder, BW_TEXT_ARGS(bw_path_stem(written)));
    const bw_file *file = bw_files_find(collector->level->files, name);
    bw_collect_file(collector, file);
    if (!file)
        bw_collect_missing(collector, name, user, false);
}

static bool is_for_tools(bw_text keyword)
{
    return bw_text_starts(keyword, "qer") || bw_text_starts(keyword, "q3map") || bw_text_starts(keyword, "xmap");
}

static void collect_definition(bw_collector *collector, bw_text name, uint32_t depth);

static void collect_arguments(bw_collector *collector, const char *name, bw_text body, uint32_t depth)
{
    bw_lexer lexer = bw_lexer_start(body, BW_SCRIPT_SYNTAX);
    for (bw_token keyword, word; bw_lex(&lexer, &keyword);) {
        while (!bw_brace(keyword) && bw_lex_on_line(&lexer, &word) && !bw_brace(word)) {
            if (bw_token_is(keyword, "videoMap")) {
                collect_video(collector, word.text, name);
            } else if (bw_token_is(keyword, "template") || bw_token_is(keyword, "sunShader")) {
                collect_definition(collector, word.text, depth + 1);
                keyword.text.length = 0; // the rest are its arguments
            }
            if (!is_for_tools(keyword.text) && bw_path_folder(word.text).length) {
                char *image = bw_text_copy(word.text);
                bw_collect_image(collector, bw_image_find(collector->level->files, image));
                free(image);
            }
        }
    }
}

// The script in which the base game has the same definition, or NULL.
static const bw_file *find_stock_definition(const bw_collector *collector, const bw_script_entry *entry)
{
    const bw_file *script;
    const bw_script_entry *stock = bw_find_definition(collector->stock_materials, entry->name, &script);
    return stock && bw_same_definition(stock->body, entry->body) ? script : NULL;
}

static void add_to_script(bw_collector *collector, const char *name, bw_text body, const bw_file *script)
{
    const char *quote = strpbrk(name, " \t{}") ? "\"" : "";
    bw_buffer_print(&collector->script, "%s%s%s%s\n", collector->script.count ? "\n" : "", quote, name, quote);
    bw_buffer_add(&collector->script, body.start, body.length);
    bw_buffer_print(&collector->script, "\n");
    if (bw_first_visit(&collector->seen_sources, script->name))
        bw_buffer_print(&collector->script_sources, "%s%s", collector->script_sources.count ? ", " : "",
                        bw_release_describe(collector->release, script));

    const bw_file *stock = NULL;
    if (!bw_find_definition(collector->stock_materials, bw_text_of(name), &stock))
        stock = bw_image_find(collector->release->base_game, name);
    if (stock)
        bw_warn_of_override(collector, "shader", name, stock);
}

static void collect_definition(bw_collector *collector, bw_text name, uint32_t depth)
{
    const bw_file *script;
    const bw_script_entry *entry = bw_find_definition(collector->level->materials, name, &script);
    const char *kept = entry ? bw_arena_text(&collector->release->arena, entry->name) : NULL;
    if (!entry || depth > BW_LIMIT_TEMPLATE_DEPTH || !bw_first_visit(&collector->definitions, kept))
        return;
    const bw_file *stock = find_stock_definition(collector, entry);
    if (stock) {
        bw_collect_stock(collector, stock);
    } else if (entry->unbalanced) {
        // It would make the game ignore the whole script.
        const char *user = bw_release_format(collector->release, "%s:%u, where its braces do not match",
                                             bw_release_describe(collector->release, script), entry->line);
        bw_collect_missing(collector, kept, user, true);
    } else {
        add_to_script(collector, kept, entry->body, script);
    }
    collect_arguments(collector, kept, entry->body, depth);
}

static void collect_images(bw_collector *collector, const bw_material *material)
{
    for (const bw_stage *stage = material->stages; stage < material->stages + material->stage_count; stage++)
        for (uint32_t i = 0; stage->source == BW_IMAGE_FILES && i < stage->frame_count; i++)
            bw_collect_image(collector, stage->frames[i].file);
    for (size_t i = 0; material->has_sky_box && i < BW_COUNT(material->sky_box); i++)
        bw_collect_image(collector, material->sky_box[i].file);
}

void bw_collect_material(bw_collector *collector, const char *name, const char *user, bool essential)
{
    if (bw_collector_stopped(collector))
        return;
    const bw_material *material = bw_material_named(collector->level->materials, name);
    const bw_file *script;
    const bw_script_entry *entry = material->definition_count ? bw_find_definition(collector->level->materials,
                                                                                   bw_text_of(material->name), &script)
                                                              : NULL;
    // What the game's own shader lacks is not the map's fault.
    essential = essential && !(entry && find_stock_definition(collector, entry));
    for (const bw_note *note = material->notes; note < material->notes + material->note_count; note++)
        if (bw_text_starts(bw_text_of(note->code), "missing-"))
            bw_collect_missing(collector, note->subject, entry ? material->name : user, essential);
    if (!bw_first_visit(&collector->materials, material->name))
        return;
    collect_images(collector, material);
    if (entry)
        collect_definition(collector, entry->name, 0);
    else if (bw_find_definition(collector->stock_materials, bw_path_stem(bw_text_of(name)), &script))
        bw_notes_add(collector->release->notes, BW_WARNING, "overrides-stock", name,
                     "players will see the game's shader %s, which your own %s hides from you", name, script->name);
}

static void collect_world_sky_box(bw_collector *collector, const char *name)
{
    bw_material box = {0};
    if (!bw_find_sky_box(collector->level->files, &collector->release->arena, bw_text_of(name), &box))
        bw_collect_missing(collector, name, "worldspawn", true);
    collect_images(collector, &box);
    for (size_t i = 0; box.has_sky_box && i < BW_COUNT(box.sky_box); i++)
        if (!box.sky_box[i].file)
            bw_collect_missing(collector, box.sky_box[i].name, "worldspawn", true);
}

void bw_collect_surfaces(bw_collector *collector)
{
    enum { DRAWN = 1, FLARE = 2 };
    const bw_level *level = collector->level;
    const bw_bsp *bsp = &level->bsp;
    uint8_t *uses = BW_NEW(uint8_t, bsp->shader_count);
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++)
        uses[face->shader] |= (uint8_t)(bw_face_is_drawn(bsp, face) ? DRAWN : face->type == BW_FACE_FLARE ? FLARE : 0);
    for (uint32_t i = 0; i < bsp->shader_count; i++) {
        const char *name = bsp->shaders[i].name;
        if (uses[i] & DRAWN || (uses[i] && bw_material_exists(level->materials, name)))
            bw_collect_material(collector, name, "the map's faces", uses[i] & DRAWN);
        else if (bsp->profile->dialects & BW_DIALECT_DARKPLACES) // it takes a brush's contents from the script
            collect_definition(collector, bw_text_of(name), 0);
    }
    free(uses);
    for (const bw_fog *fog = bsp->fogs; fog < bsp->fogs + bsp->fog_count; fog++)
        if (fog->brush >= 0 || bw_material_exists(level->materials, fog->shader))
            bw_collect_material(collector, fog->shader, "the map's fog", true);
    const char *sky_box = bw_world_sky_box(level);
    if (sky_box)
        collect_world_sky_box(collector, sky_box);
}
