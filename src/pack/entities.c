// The files that entities name: models with their skins and materials, sounds and music.
#include "files/sound_file.h"
#include "game/speakers.h"
#include "material/md3.h"
#include "material/placed_model.h"
#include "pack/collector.h"

enum { MD3_DETAIL_LEVELS = 3, LONGEST_NAME = 255 };

static bool is_name_character(uint8_t c)
{
    return c > ' ' && c < 0x7f && c != '"' && c != ',';
}

// Skins, and the model formats that bspwalk does not read, all hold their materials' paths as plain text.
static void collect_materials_in(bw_collector *collector, bw_bytes bytes, const char *user)
{
    for (size_t start = 0, end = 0; start < bytes.size && !bw_collector_stopped(collector); start = ++end) {
        while (end < bytes.size && is_name_character(bytes.data[end]))
            end++;
        bw_text word = {(const char *)bytes.data + start, end - start};
        if (word.length > LONGEST_NAME || !bw_path_folder(word).length)
            continue;
        char *name = bw_text_copy(word);
        if (bw_material_exists(collector->level->materials, name))
            bw_collect_material(collector, bw_arena_text(&collector->release->arena, word), user, true);
        free(name);
    }
}

// Returns whether the file exists.
static bool collect_material_list(bw_collector *collector, const char *name)
{
    const bw_file *file = bw_files_find(collector->level->files, name);
    bw_bytes bytes;
    if (!file || !bw_collector_read(collector, file, &bytes))
        return false;
    bw_collect_file(collector, file);
    bw_decode_text(&bytes);
    collect_materials_in(collector, bytes, file->name);
    free(bytes.data);
    return true;
}

// Returns whether there is a skin, which replaces the materials that the model names.
static bool collect_skins(bw_collector *collector, const bw_file *model)
{
    uint32_t count = 0;
    while (collect_material_list(collector, bw_release_format(collector->release, "%s_%u.skin", model->name, count)))
        count++;
    return count;
}

static void collect_model_file(bw_collector *collector, const bw_file *file, const char *user)
{
    bw_bytes bytes;
    if (!bw_first_visit(&collector->models, file->name) || !bw_collector_read(collector, file, &bytes))
        return;
    bw_release *release = collector->release;
    bw_md3 model = {0};
    bw_error error;
    if (bw_other_model_format(file, bytes)) {
        bw_collect_file(collector, file);
        collect_skins(collector, file);
        collect_materials_in(collector, bytes, file->name);
        bw_text stem = bw_path_stem(bw_text_of(file->name));
        collect_material_list(collector, bw_release_format(release, "%.*s.mtl", BW_TEXT_ARGS(stem)));
    } else if (bw_md3_read(&model, bytes.data, bytes.size, &error)) {
        bool is_custom = bw_collect_file(collector, file), has_skin = collect_skins(collector, file);
        for (uint32_t i = 0; i < model.surface_count; i++) {
            const char *name = model.surfaces[i].material;
            if (name && *name && (!has_skin || bw_material_exists(collector->level->materials, name)))
                bw_collect_material(collector, bw_release_format(release, "%s", name), file->name, is_custom);
        }
    } else {
        bw_collect_missing(collector, file->name, bw_release_format(release, "%s; %s", user, error.message), true);
    }
    bw_md3_free(&model);
    free(bytes.data);
}

static void collect_model(bw_collector *collector, const char *name, const char *user)
{
    bw_release *release = collector->release;
    bw_files *files = collector->level->files;
    const bw_file *file = bw_find_placed_model(files, name);
    if (!file) {
        bw_collect_missing(collector, name, user, true);
        return;
    }
    collect_model_file(collector, file, user);
    bw_collect_file(collector, bw_files_find(files, bw_release_format(release, "%s.framegroups", file->name)));
    bw_text stem = bw_path_stem(bw_text_of(file->name));
    for (int level = 1; level < MD3_DETAIL_LEVELS; level++) {
        const bw_file *coarser =
            bw_files_find(files, bw_release_format(release, "%.*s_%d.md3", BW_TEXT_ARGS(stem), level));
        if (coarser)
            collect_model_file(collector, coarser, user);
    }
}

void bw_collect_sound(bw_collector *collector, bw_text name, const char *user)
{
    static const char *const formats[] = {".wav", ".ogg", ".opus", ".mp3", NULL};
    // A star stands for the folder of whichever player hears it.
    if (!name.length || *name.start == '*')
        return;
    const bw_file *file = bw_find_sound_file(collector->level->files, name);
    // A stranger's map must not get just any file packed by naming it.
    if (file && bw_names_hold(formats, file->name + bw_path_stem(bw_text_of(file->name)).length))
        bw_collect_file(collector, file);
    else if (user)
        bw_collect_missing(collector, bw_arena_text(&collector->release->arena, name), user, false);
}

static void collect_key(bw_collector *collector, const bw_entity *entity, bw_key_value pair)
{
    bw_text key = bw_text_of(pair.key), class_name = bw_text_of(entity->class_name);
    bool is_brush_model = bw_text_starts(class_name, "func_");
    const char *user = entity->class_name;
    if (bw_text_is(key, "targetShaderNewName"))
        bw_collect_material(collector, pair.value, user, true);
    else if (bw_text_is(key, "noise") && (is_brush_model || bw_text_is(class_name, "target_speaker")))
        bw_collect_sound(collector, bw_text_of(pair.value), user);
    else if (bw_text_starts(key, "noise") || bw_text_starts(key, "sound") || bw_text_ends(key, "sound"))
        bw_collect_sound(collector, bw_text_of(pair.value), NULL);
    else if (bw_text_is(key, "skin") && bw_text_ends(bw_text_of(pair.value), ".skin"))
        collect_material_list(collector, pair.value);
}

void bw_collect_entities(bw_collector *collector)
{
    const bw_entities *entities = &collector->level->entities;
    bw_music music = bw_music_of(entities);
    bw_collect_sound(collector, music.intro, "worldspawn");
    bw_collect_sound(collector, music.loop, "worldspawn");
    for (const bw_entity *entity = entities->items; entity < entities->items + entities->count; entity++) {
        const char *model = bw_placed_model_name(collector->level->bsp.profile, entity);
        if (model && !bw_collector_stopped(collector))
            collect_model(collector, model, entity->class_name);
        for (uint32_t i = 0; i < entity->pair_count && !bw_collector_stopped(collector); i++)
            if (*entity->pairs[i].value)
                collect_key(collector, entity, entity->pairs[i]);
    }
}
