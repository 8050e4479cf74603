// The index of every script's definitions, and the materials made from it so far (Quake III: R_FindShader).
//
// All scripts are split into definitions at the start, and a hash table maps each name to the one that wins. A material
// is parsed when it is first asked for. A name with no definition gets one stage that shows the image of that name.
#include "material/material.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "base/thread.h"
#include "image/image.h"
#include "material/nearest_name.h"
#include "material/stage.h"

#include <bspwalk/flags.h>
#include <stdatomic.h>

typedef struct {
    const bw_file *file;
    bw_bytes bytes;
    bw_script_outline outline;
    bw_script_outline commented_out; ///< what an unclosed comment hides
    char *failure;                   ///< why it could not be read
} script;

typedef struct {
    const script *script;
    const bw_script_entry *entry;
    uint32_t overridden; ///< the next definition of this name, or BW_NONE
    uint32_t cached;     ///< into `cache`; BW_NONE until it is parsed
} definition;

typedef struct {
    const bw_material *material;
    uint32_t generation; ///< the generation in which its notes were last reported
} cached_material;

struct bw_materials {
    bw_files *files;
    bw_notes *notes;
    uint32_t generation; ///< counts the calls of bw_materials_set_notes
    bw_arena arena;

    BW_ARRAY(script) scripts;
    atomic_size_t script_bytes;
    BW_ARRAY(definition) definitions;
    bw_string_map winners;       ///< into `definitions`
    bw_string_map commented_out; ///< names that an unclosed comment hides, into `scripts`

    BW_ARRAY(cached_material) cache;
    bw_string_map unscripted; ///< into `cache`
    bw_note_list new_notes;   ///< of the material being made

    uint32_t name_searches_left;
    bw_texture_names names; ///< listed for the first search
};

static bw_text strip_leading_slash(bw_text name)
{
    while (bw_text_starts(name, "/") || bw_text_starts(name, "./"))
        name = (bw_text){name.start + 1, name.length - 1};
    return name;
}

static void read_script(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    bw_materials *materials = context;
    script *to = &materials->scripts.items[index];
    if (atomic_load(&materials->script_bytes) > BW_LIMIT_TEXT_BYTES) {
        to->failure = bw_format("the shader scripts pass the limit of %zu MiB in all; the rest are left out",
                                BW_LIMIT_TEXT_BYTES >> 20);
        return;
    }
    bw_error error;
    if (!bw_files_read(materials->files, to->file, BW_LIMIT_SCRIPT_BYTES, &to->bytes, &error)) {
        to->failure = bw_format("%s", error.message);
        return;
    }
    bw_decode_text(&to->bytes);
    to->outline = bw_script_split(bw_text_of_bytes(to->bytes));
    if (to->outline.unclosed_comment_line)
        to->commented_out = bw_script_split(to->outline.unclosed_comment);
    // The index of many tiny definitions is far larger than their text.
    size_t index_bytes = ((size_t)to->outline.entries.count + to->commented_out.entries.count) *
                         (sizeof(bw_script_entry) + sizeof(definition));
    atomic_fetch_add(&materials->script_bytes, to->bytes.size + index_bytes);
}

// In Quake III the last script wins, and within a script the first definition; in Qfusion, the last. Each one added
// here overrides the one before.
static void index_script(bw_materials *materials, const script *from)
{
    for (uint32_t i = 0; i < from->commented_out.entries.count; i++)
        *bw_string_map_slot(&materials->commented_out, from->commented_out.entries.items[i].name) =
            (uint32_t)(from - materials->scripts.items);
    bool last_wins = bw_files_profile(materials->files)->dialects & BW_DIALECT_QFUSION;
    for (uint32_t i = 0, count = from->outline.entries.count; i < count; i++) {
        const bw_script_entry *entry = &from->outline.entries.items[last_wins ? i : count - 1 - i];
        uint32_t *winner = bw_string_map_slot(&materials->winners, strip_leading_slash(entry->name));
        BW_PUSH(materials->definitions, (definition){from, entry, *winner, BW_NONE});
        *winner = materials->definitions.count - 1;
    }
}

bw_materials *bw_materials_create(bw_files *files, bw_notes *notes)
{
    bw_materials *materials = BW_NEW(bw_materials, 1);
    materials->files = files;
    const char *folder = bw_files_profile(files)->files.scripts;
    bw_file_list list = bw_files_list(files, folder, ".shader");
    for (uint32_t i = 0; i < list.count; i++)
        if (bw_text_is(bw_path_folder(bw_text_of(list.items[i]->name)), folder))
            BW_PUSH(materials->scripts, (script){.file = list.items[i]});
    free(list.items);

    bw_parallel_for(materials->scripts.count, read_script, materials);
    for (uint32_t i = 0; i < materials->scripts.count; i++)
        index_script(materials, &materials->scripts.items[i]);
    bw_materials_set_notes(materials, notes);
    return materials;
}

void bw_materials_destroy(bw_materials *materials)
{
    if (!materials)
        return;
    for (uint32_t i = 0; i < materials->scripts.count; i++) {
        script *each = &materials->scripts.items[i];
        free(each->bytes.data);
        free(each->outline.entries.items);
        free(each->commented_out.entries.items);
        free(each->failure);
    }
    free(materials->scripts.items);
    free(materials->definitions.items);
    free(materials->cache.items);
    free(materials->new_notes.items);
    free(materials->names.items);
    bw_string_map_free(&materials->winners);
    bw_string_map_free(&materials->commented_out);
    bw_string_map_free(&materials->unscripted);
    bw_arena_free(&materials->arena);
    free(materials);
}

void bw_materials_set_notes(bw_materials *materials, bw_notes *notes)
{
    materials->notes = notes;
    materials->generation++;
    for (uint32_t i = 0; i < materials->scripts.count; i++) {
        const script *each = &materials->scripts.items[i];
        if (each->failure)
            bw_notes_add(notes, BW_WARNING, "broken-script", each->file->name, "%s", each->failure);
    }
}

static uint32_t find_winner(const bw_materials *materials, const char *name)
{
    return bw_string_map_find(&materials->winners, bw_path_stem(strip_leading_slash(bw_text_of(name))));
}

const bw_script_entry *bw_find_definition(const bw_materials *materials, bw_text name, const bw_file **file)
{
    uint32_t winner = bw_string_map_find(&materials->winners, strip_leading_slash(name));
    if (winner == BW_NONE)
        return NULL;
    *file = materials->definitions.items[winner].script->file;
    return materials->definitions.items[winner].entry;
}

bool bw_material_exists(const bw_materials *materials, const char *name)
{
    return find_winner(materials, name) != BW_NONE || bw_image_find(materials->files, name);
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

static void note_outline_fault(bw_materials *materials, const script *from)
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
        for (uint32_t i = 0; i < materials->definitions.count; i++)
            BW_PUSH(materials->names, materials->definitions.items[i].entry->name);
        bw_list_texture_images(materials->files, &materials->names);
    }
    return bw_nearest_texture_name(&materials->names, bw_text_of(name), &materials->arena);
}

static void make_unscripted(bw_materials *materials, bw_material *material)
{
    const bw_file *file = bw_image_find(materials->files, material->name);
    bool is_tool = bw_apply_tool(material, bw_files_profile(materials->files),
                                 strip_leading_slash(bw_text_of(material->name)).start);
    const char *nearest = file || is_tool ? NULL : find_nearest_name(materials, material->name);
    if (!file && !is_tool)
        keep_note(materials, (bw_note){BW_ERROR, "missing-image", material->name, NULL},
                  nearest ? bw_format("%s has no image and no shader script; did you mean %s?", material->name, nearest)
                          : bw_format("%s has no image and no shader script", material->name));
    make_default(materials, material, file);
    material->nearest_name = nearest;
    add_overlay(materials, material);
    uint32_t hider = bw_string_map_find(&materials->commented_out, bw_text_of(material->name));
    if (hider != BW_NONE)
        note_outline_fault(materials, &materials->scripts.items[hider]);
}

static void list_definitions(bw_materials *materials, bw_material *material, uint32_t winner)
{
    BW_ARRAY(bw_definition) list = {0};
    for (uint32_t at = winner; at != BW_NONE; at = materials->definitions.items[at].overridden) {
        const definition *each = &materials->definitions.items[at];
        BW_PUSH(list,
                (bw_definition){each->script->file, each->entry->line, each->entry->body, each->entry->body_line});
    }
    material->definitions = bw_arena_copy(&materials->arena, list.items, list.count, sizeof *list.items);
    material->definition_count = list.count;
    free(list.items);
}

static void make_scripted(bw_materials *materials, bw_material *material, uint32_t winner)
{
    const definition *from = &materials->definitions.items[winner];
    list_definitions(materials, material, winner);
    bw_parser parser = parser_for(materials, material);
    if (!bw_parse_definition(&parser, from->entry))
        make_default(materials, material, NULL);
    note_outline_fault(materials, from->script);
}

static uint32_t make_material(bw_materials *materials, bw_text name, uint32_t winner)
{
    bw_material *material = bw_arena_alloc(&materials->arena, 1, sizeof *material);
    material->name = bw_arena_text(&materials->arena, name);
    material->contents = BW_CONTENTS_SOLID;
    materials->new_notes.count = 0;
    if (winner == BW_NONE)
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
    uint32_t winner = find_winner(materials, name);
    if (winner != BW_NONE) {
        definition *found = &materials->definitions.items[winner];
        if (found->cached == BW_NONE)
            found->cached = make_material(materials, found->entry->name, winner);
        return found->cached;
    }
    uint32_t index = bw_string_map_find(&materials->unscripted, bw_text_of(name));
    if (index == BW_NONE) {
        index = make_material(materials, bw_text_of(name), BW_NONE);
        *bw_string_map_slot(&materials->unscripted, bw_text_of(materials->cache.items[index].material->name)) = index;
    }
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
