// Reloading in place: what to do when a file that the level was made from changes.
#include "scene/scene.h"
#include "viewer/viewer.h"

void bw_window_set_fault(bw_viewer *window, const char *message)
{
    free(window->fault);
    window->fault = message ? bw_printable_copy(bw_text_of(message)) : NULL;
    window->last_event = window->now;
    if (message)
        fprintf(stderr, "bspwalk: %s\n", window->fault);
}

// How many of the textures that show their file's pixels were read from `path`. With `refresh`, they are read again.
static uint32_t textures_from(bw_textures *textures, const char *path, bool refresh)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bw_texture_count(textures); i++) {
        bw_texture *texture = bw_texture_at(textures, i);
        char *source = texture->bytes && texture->file->loose ? bw_file_disk_path(texture->file) : NULL;
        if (source && strcmp(source, path) == 0) {
            count++;
            if (refresh)
                bw_texture_refresh(textures, texture);
        }
        free(source);
    }
    return count;
}

static void act_on(bw_viewer *window, bw_strings changes)
{
    bw_visit *visit = window->visit;
    bool only_images = !window->failed_watch;
    for (uint32_t i = 0; only_images && i < changes.count; i++)
        only_images = bw_os_stat(changes.items[i]).kind == BW_PATH_FILE &&
                      textures_from(visit->scene->textures, changes.items[i], false);
    if (!only_images) {
        bw_window_reload(window, true);
        return;
    }
    for (uint32_t i = 0; i < changes.count; i++)
        textures_from(visit->scene->textures, changes.items[i], true);
    visit->swapped_images = changes.count;
}

static void finish_swap(bw_viewer *window)
{
    bw_visit *visit = window->visit;
    const bw_error *failure = NULL;
    for (uint32_t i = 0; i < bw_texture_count(visit->scene->textures) && !failure; i++)
        failure = bw_texture_at(visit->scene->textures, i)->refresh_failure;
    bw_window_set_fault(window, failure ? failure->message : NULL);
    if (!failure)
        bw_window_tell(window, BW_NOTE, "Reloaded %u image%s", visit->swapped_images, bw_plural(visit->swapped_images));
    visit->swapped_images = 0;
    bw_thumbnails_free(&visit->thumbnails);
}

void bw_window_watch(bw_viewer *window)
{
    bw_visit *visit = window->visit;
    if (!visit || window->arriving || !visit->summed_up || bw_textures_pending(visit->scene->textures))
        return;
    if (visit->swapped_images)
        finish_swap(window);
    // A failed load may have read a file that the level on screen has not, and that is the one to be mended.
    bw_strings changes = bw_watch_changes(visit->watch, window->now);
    if (!changes.count && window->failed_watch)
        changes = bw_watch_changes(window->failed_watch, window->now);
    if (changes.count)
        act_on(window, changes);
    bw_strings_free(&changes);
}

static bool has_note(const bw_notes *notes, bw_note wanted, bool word_for_word)
{
    for (uint32_t i = 0; i < bw_notes_count(notes); i++) {
        bw_note note = bw_notes_get(notes, i);
        if (strcmp(note.code, wanted.code) == 0 &&
            (word_for_word ? strcmp(note.message, wanted.message) : strcmp(note.subject, wanted.subject)) == 0)
            return true;
    }
    return false;
}

static uint32_t count_fallbacks(const bw_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->batches.count; i++)
        count += scene->batches.items[i].material.key.material->kind == BW_MATERIAL_FALLBACK;
    return count;
}

bool bw_check_undamaged(const bw_visit *visit, const bw_visit *earlier, bw_error *error)
{
    // A script's lesser faults, such as an unknown word, lose nothing.
    bool lost_materials = count_fallbacks(visit->scene) > count_fallbacks(earlier->scene);
    for (uint32_t i = 0; i < bw_notes_count(visit->level->notes); i++) {
        bw_note note = bw_notes_get(visit->level->notes, i);
        bool is_script = strcmp(note.code, "broken-script") == 0;
        bool is_damage =
            is_script ? lost_materials : strcmp(note.code, "bad-archive") == 0 || strcmp(note.code, "bad-image") == 0;
        if (is_damage && !has_note(earlier->level->notes, note, is_script))
            return bw_fail(error, BW_CORRUPT, "%s", note.message);
    }
    return true;
}
