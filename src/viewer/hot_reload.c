// Hot reload. A changed image is replaced in its texture; any other change loads the whole map again.
#include "scene/scene.h"
#include "viewer/viewer.h"

void bw_set_reload_error(bw_viewer *viewer, const char *message)
{
    free(viewer->loader.reload_error);
    viewer->loader.reload_error = message ? bw_printable_copy(bw_text_of(message)) : NULL;
    viewer->platform.last_event = viewer->platform.now;
    if (message)
        fprintf(stderr, "bspwalk: %s\n", viewer->loader.reload_error);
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

static void reload_changed(bw_viewer *viewer, bw_strings changes)
{
    bw_session *session = viewer->session;
    bool only_images = !viewer->loader.failed_watch;
    for (uint32_t i = 0; only_images && i < changes.count; i++)
        only_images = bw_os_stat(changes.items[i]).kind == BW_PATH_FILE &&
                      textures_from(session->map.scene->textures, changes.items[i], false);
    if (!only_images) {
        bw_request_reload(viewer, true);
        return;
    }
    for (uint32_t i = 0; i < changes.count; i++)
        textures_from(session->map.scene->textures, changes.items[i], true);
    session->refreshing_images = changes.count;
}

static void finish_image_refresh(bw_viewer *viewer)
{
    bw_session *session = viewer->session;
    const bw_error *failure = NULL;
    for (uint32_t i = 0; i < bw_texture_count(session->map.scene->textures) && !failure; i++)
        failure = bw_texture_at(session->map.scene->textures, i)->refresh_failure;
    bw_set_reload_error(viewer, failure ? failure->message : NULL);
    if (!failure)
        bw_show_message(viewer, BW_NOTE, "Reloaded %u image%s", session->refreshing_images,
                        bw_plural(session->refreshing_images));
    session->refreshing_images = 0;
    bw_thumbnails_free(&session->thumbnails);
}

static void restart_stale_compile(bw_viewer *viewer)
{
    const bw_session *pending = viewer->loader.pending;
    if (!pending || !pending->source_watch)
        return;
    bw_strings changes = bw_watch_changes(pending->source_watch, viewer->platform.now);
    if (changes.count)
        bw_request_reload(viewer, pending->automatic);
    bw_strings_free(&changes);
}

void bw_poll_file_changes(bw_viewer *viewer)
{
    restart_stale_compile(viewer);
    bw_session *session = viewer->session;
    if (!session || viewer->loader.pending || !session->settled || bw_textures_pending(session->map.scene->textures))
        return;
    if (session->refreshing_images)
        finish_image_refresh(viewer);
    // A failed load may have read a file that the level on screen has not, and that is the one to be mended.
    bw_strings changes = bw_watch_changes(session->watch, viewer->platform.now);
    if (!changes.count && viewer->loader.failed_watch)
        changes = bw_watch_changes(viewer->loader.failed_watch, viewer->platform.now);
    if (changes.count)
        reload_changed(viewer, changes);
    bw_strings_free(&changes);
}

static bool has_note(const bw_notes *notes, bw_note wanted, bool by_message)
{
    for (uint32_t i = 0; i < bw_notes_count(notes); i++) {
        bw_note note = bw_notes_get(notes, i);
        if (strcmp(note.code, wanted.code) == 0 &&
            (by_message ? strcmp(note.message, wanted.message) : strcmp(note.subject, wanted.subject)) == 0)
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

static bool is_from(const bw_file *file, const char *archive)
{
    char *path = file ? bw_file_disk_path(file) : NULL;
    bool same = path && strcmp(path, archive) == 0;
    free(path);
    return same;
}

static bool draws_from(const bw_scene *scene, const char *archive)
{
    for (uint32_t i = 0; i < bw_texture_count(scene->textures); i++)
        if (is_from(bw_texture_at(scene->textures, i)->file, archive))
            return true;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const bw_material *material = scene->batches.items[i].material.key.material;
        if (material->definition_count && is_from(material->definitions[0].script, archive))
            return true;
    }
    return false;
}

bool bw_check_undamaged(const bw_session *session, const bw_session *earlier, bw_error *error)
{
    // A script's lesser faults, such as an unknown word, lose nothing.
    bool lost_materials = count_fallbacks(session->map.scene) > count_fallbacks(earlier->map.scene);
    for (uint32_t i = 0; i < bw_notes_count(session->map.level->notes); i++) {
        bw_note note = bw_notes_get(session->map.level->notes, i);
        bool is_script = strcmp(note.code, "broken-script") == 0;
        // An archive that gave the level nothing, such as a download beside it, gets only its warning.
        bool is_damage = is_script                               ? lost_materials
                         : strcmp(note.code, "bad-archive") == 0 ? draws_from(earlier->map.scene, note.subject)
                                                                 : strcmp(note.code, "bad-image") == 0;
        if (is_damage && !has_note(earlier->map.level->notes, note, is_script))
            return bw_fail(error, BW_CORRUPT, "%s", note.message);
    }
    return true;
}
