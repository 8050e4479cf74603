// The materials made so far from a search path's definitions (Quake III: R_FindShader).
//
// script_index.c splits all scripts into definitions at the start, and maps each name to the one that wins. A material
// is parsed when it is first asked for. A name with no definition gets one stage that shows the image of that name.
#include "material/material.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "image/image.h"
#include "material/nearest_name.h"
#include "material/script_index.h"
#include "material/stage.h"

#include <bspwalk/flags.h>

typedef struct {
    const bw_material *material;
    uint32_t generation; ///< the generation in which its notes were last reported
} cached_material;

struct bw_materials {
    bw_files *files;
    bw_notes *notes;
    uint32_t generation; ///< counts the calls of bw_materials_set_notes
    bw_arena arena;

    bw_script_index scripts;
    BW_ARRAY(cached_material) cache;
    bw_string_map scripted, unscripted; ///< into `cache`
    bw_note_list new_notes;             ///< of the material being made

    uint32_t name_searches_left;
    bw_texture_names names; ///< listed for the first search
};

bw_materials *bw_materials_create(bw_files *files, bw_notes *notes)
{
    bw_materials *materials = BW_NEW(bw_materials, 1);
    materials->files = files;
    materials->scripts = bw_script_index_create(files);
    bw_materials_set_notes(materials, notes);
    return materials;
}

void bw_materials_destroy(bw_materials *materials)
{
    if (!materials)
        return;
    free(materials->scripts.mounts.items);
    free(materials->cache.items);
    free(materials->new_notes.items);
    free(materials->names.items);
    bw_string_map_free(&materials->scripted);
    bw_string_map_free(&materials->unscripted);
    bw_arena_free(&materials->arena);
    free(materials);
}

void bw_materials_set_notes(bw_materials *materials, bw_notes *notes)
{
    materials->notes = notes;
    materials->generation++;
    bw_report_unread_scripts(&materials->scripts, notes);
}

static bw_text definition_name(const char *name)
{
    return bw_path_stem(bw_strip_leading_slash(bw_text_of(name)));
}

const bw_script_entry *bw_find_definition(const bw_materials *materials, bw_text name, const bw_file **file)
{
    bw_indexed_definition winner = bw_winning_definition(&materials->scripts, name);
    if (winner.entry)
        *file = winner.script->file;
    return winner.entry;
}

bool bw_material_exists(const bw_materials *materials, const char *name)
{
    return bw_winning_definition(&materials->scripts, definition_name(name)).entry ||
           bw_image_find(materials->files, name);
}

// Frees `message`.
static void keep_note(bw_materials *materials, bw_note note, char *message)
{
    note.message = bw_arena_text(&materials->arena, bw_text_of(message));
    BW_PUSH(materials->new_notes, note);
    free(message);
}

// Replaces all that says how to draw it with one opaque stage. Flags and compile hints stay.
static void make_default(bw_materials *materials, bw_material *material, const bw_file *file)
{
    bw_stage stage = bw_plain_stage(&materials->arena, (bw_image_use){material->name, file, .mipmapped = true});
    *material = (bw_material){.name = material->name,
                              .kind = file ? BW_MATERIAL_IMAGE : BW_MATERIAL_FALLBACK,
                              .definitions = material->definitions,
                              .definition_count = material->definition_count,
                              .stages = bw_arena_copy(&materials->arena, &stage, 1, sizeof stage),
                              .stage_count = 1,
                              .sort = BW_SORT_OPAQUE,
                              .surface_flags = material->surface_flags,
                              .contents = material->contents,
                              .map_fog = material->map_fog,
                              .sky_fog = material->sky_fog,
                              .water_fog = material->water_fog,
                              .hints = material->hints};
}

static bw_parser parser_for(bw_materials *materials, bw_material *material)
{
    return (bw_parser){.files = materials->files,
                       .dialects = bw_files_profile(materials->files)->dialects,
                       .arena = &materials->arena,
                       .notes = &materials->new_notes,
                       .material = material,
                       .materials = materials};
}

static void note_outline_fault(bw_materials *materials, const bw_script *from)
{
    const bw_script_outline *outline = &from->outline;
    if (!outline->fault_line && !outline->unclosed_comment_line)
        return;
    char *path = bw_file_describe(from->file);
    const char *outcome =
        bw_if_quake_3(bw_files_profile(materials->files)->dialects, "; Quake III would ignore the whole script");
    keep_note(materials, (bw_note){BW_WARNING, "broken-script", from->file->name, NULL},
              outline->unclosed_comment_line
                  ? bw_format("%s:%u: this /* has no */, so the rest of the script is a comment", path,
                              outline->unclosed_comment_line)
                  : bw_format("%s:%u: a stray word or unmatched brace%s", path, outline->fault_line, outcome));
    free(path);
}

// Some games give an image a glow or a decal with no script.
static void add_overlay(bw_materials *materials, bw_material *material)
{
    bw_parser parser = parser_for(materials, material);
    bw_stage_state stage = {.stage = *material->stages, .has_image = true, .lit = true};
    stage.overlay = bw_find_overlay(&parser, *stage.stage.frames);
    if (!stage.overlay.image.file)
        return;
    bw_add_layers(&parser, &stage);
    material->kind = BW_MATERIAL_SCRIPTED;
    material->stages = bw_arena_copy(&materials->arena, parser.stages, parser.stage_count, sizeof(bw_stage));
    material->stage_count = parser.stage_count;
}

void bw_materials_suggest_names(bw_materials *materials)
{
    materials->name_searches_left = BW_LIMIT_NAME_SEARCHES;
}

static const char *find_nearest_name(bw_materials *materials, const char *name)
{
    if (!materials->name_searches_left)
        return NULL;
    if (materials->name_searches_left-- == BW_LIMIT_NAME_SEARCHES) {
        bw_definition_list all = bw_all_definitions(&materials->scripts);
        for (uint32_t i = 0; i < all.count; i++)
            BW_PUSH(materials->names, all.items[i].entry->name);
        free(all.items);
        bw_list_texture_images(materials->files, &materials->names);
    }
    return bw_nearest_texture_name(&materials->names, bw_text_of(name), &materials->arena);
}

static void make_unscripted(bw_materials *materials, bw_material *material)
{
    const bw_file *file = bw_image_find(materials->files, material->name);
    bool is_tool = bw_apply_tool(material, bw_files_profile(materials->files),
                                 bw_strip_leading_slash(bw_text_of(material->name)).start);
    const char *nearest = file || is_tool ? NULL : find_nearest_name(materials, material->name);
    if (!file && !is_tool)
        keep_note(materials, (bw_note){BW_ERROR, "missing-image", material->name, NULL},
                  nearest ? bw_format("%s has no image and no shader script; did you mean %s?", material->name, nearest)
                          : bw_format("%s has no image and no shader script", material->name));
    make_default(materials, material, file);
    material->nearest_name = nearest;
    add_overlay(materials, material);
    const bw_script *hider = bw_script_hiding(&materials->scripts, bw_text_of(material->name));
    if (hider)
        note_outline_fault(materials, hider);
}

static void list_definitions(bw_materials *materials, bw_material *material)
{
    bw_definition_list found = bw_definitions_named(&materials->scripts, bw_text_of(material->name));
    bw_definition *list = bw_arena_alloc(&materials->arena, found.count, sizeof *list);
    for (uint32_t i = 0; i < found.count; i++) {
        const bw_script_entry *entry = found.items[i].entry;
        list[i] = (bw_definition){found.items[i].script->file, entry->line, entry->body, entry->body_line};
    }
    material->definitions = list;
    material->definition_count = found.count;
    free(found.items);
}

static void make_scripted(bw_materials *materials, bw_material *material, bw_indexed_definition winner)
{
    list_definitions(materials, material);
    bw_parser parser = parser_for(materials, material);
    if (!bw_parse_definition(&parser, winner.entry))
        make_default(materials, material, NULL);
    note_outline_fault(materials, winner.script);
}

static uint32_t make_material(bw_materials *materials, bw_text name, bw_indexed_definition winner)
{
    bw_material *material = bw_arena_alloc(&materials->arena, 1, sizeof *material);
    material->name = bw_arena_text(&materials->arena, name);
    material->contents = BW_CONTENTS_SOLID;
    materials->new_notes.count = 0;
    if (!winner.entry)
        make_unscripted(materials, material);
    else
        make_scripted(materials, material, winner);
    material->note_count = materials->new_notes.count;
    material->notes =
        bw_arena_copy(&materials->arena, materials->new_notes.items, material->note_count, sizeof(bw_note));
    BW_PUSH(materials->cache, (cached_material){material, 0});
    return materials->cache.count - 1;
}

static uint32_t find_or_make(bw_materials *materials, const char *name)
{
    uint32_t index = bw_string_map_find(&materials->scripted, definition_name(name));
    if (index == BW_NONE)
        index = bw_string_map_find(&materials->unscripted, bw_text_of(name));
    if (index != BW_NONE)
        return index;
    bw_indexed_definition winner = bw_winning_definition(&materials->scripts, definition_name(name));
    index = make_material(materials, winner.entry ? winner.entry->name : bw_text_of(name), winner);
    bw_text kept = bw_text_of(materials->cache.items[index].material->name);
    if (winner.entry)
        *bw_string_map_slot(&materials->scripted, bw_strip_leading_slash(kept)) = index;
    else
        *bw_string_map_slot(&materials->unscripted, kept) = index;
    return index;
}

const bw_material *bw_material_named(bw_materials *materials, const char *name)
{
    uint32_t index = find_or_make(materials, name);
    cached_material *cached = &materials->cache.items[index];
    if (cached->generation != materials->generation) {
        cached->generation = materials->generation;
        for (uint32_t i = 0; i < cached->material->note_count; i++) {
            const bw_note *note = &cached->material->notes[i];
            bw_notes_add(materials->notes, note->severity, note->code, note->subject, "%s", note->message);
        }
    }
    return cached->material;
}
