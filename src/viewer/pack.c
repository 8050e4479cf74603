#include "viewer/pack.h"

#include "app/bookmarks.h"
#include "base/os.h"
#include "pack/release.h"
#include "viewer/viewer.h"

struct bw_pack_job {
    bw_level_request request;
    char *map, *out;
    uint8_t *levelshot;
    bw_thread *thread;
    atomic_bool cancel, finished;
    bw_notes *messages; ///< for the user
};

static char *choose_path(const char *map)
{
    char *documents = bw_os_user_folder(BW_FOLDER_DOCUMENTS), *data = bw_os_user_folder(BW_FOLDER_DATA);
    char *name = bw_escaped_map_name(map);
    char *path = documents && bw_os_stat(documents).kind == BW_PATH_FOLDER
                     ? bw_format("%s/bspwalk/%s.pk3", documents, name)
                 : data ? bw_format("%s/bspwalk/releases/%s.pk3", data, name)
                        : bw_format("%s.pk3", name);
    free(documents);
    free(data);
    free(name);
    return path;
}

static bool write_and_check(struct bw_pack_job *job, bw_release *release, bw_error *error)
{
    if (release->lacks)
        return bw_fail(error, BW_NOT_FOUND, "Not packed: %s is missing", release->lacks);
    if (release->needs_levelshot)
        bw_release_add_levelshot(release, job->levelshot);
    bw_findings findings;
    if (!bw_release_write(release, NULL, error) || !bw_release_check(release, &findings, error))
        return false;
    for (uint32_t i = 0; i < bw_notes_count(release->notes); i++) {
        bw_note note = bw_notes_get(release->notes, i);
        if (note.severity != BW_NOTE)
            bw_notes_add(job->messages, note.severity, note.code, note.subject, "%s", note.message);
    }
    bool has_error = findings.count && findings.items->severity == BW_ERROR;
    bw_notes_add(job->messages, has_error ? BW_WARNING : BW_NOTE, "packed", job->out, "Packed %u files into %s%s%s",
                 release->files.count, job->out, has_error ? ", but " : "", has_error ? findings.items->message : "");
    bw_findings_free(&findings);
    return true;
}

static void pack(void *context)
{
    struct bw_pack_job *job = context;
    bw_error error;
    bw_release *release =
        bw_os_check_output(job->out, &error) ? bw_release_collect(job->request, job->out, &error) : NULL;
    if (!release || !write_and_check(job, release, &error))
        bw_notes_add(job->messages, BW_ERROR, "not-packed", job->out, "%s", error.message);
    bw_release_destroy(release);
    job->finished = true;
}

// The view on screen, without any debugging mode or overlay. NULL on failure.
static uint8_t *draw_levelshot(bw_viewer *viewer, bw_error *error)
{
    bw_frame current = bw_current_frame(viewer);
    bw_frame frame = {.view = current.view,
                      .width = BW_LEVELSHOT_WIDTH,
                      .height = BW_LEVELSHOT_HEIGHT,
                      .fov = 90,
                      .no_entities = current.no_entities,
                      .snapshot = current.snapshot};
    bw_render_target target = {0};
    uint8_t *rgb = NULL;
    if (bw_render_target_bind(&target, frame.width, frame.height, 0, error)) {
        bw_renderer_draw(viewer->session->map.renderer, &frame);
        rgb = bw_render_target_read(&target);
    }
    bw_render_target_free(&target);
    return rgb;
}

void bw_start_packing(bw_viewer *viewer)
{
    bw_error error;
    uint8_t *levelshot = viewer->pack_job ? NULL : draw_levelshot(viewer, &error);
    if (!levelshot) {
        bw_show_message(viewer, BW_WARNING, "%s", viewer->pack_job ? "A map is still being packed" : error.message);
        return;
    }
    struct bw_pack_job *job = viewer->pack_job = BW_NEW(struct bw_pack_job, 1);
    job->map = bw_format("%s", viewer->session->map_name);
    job->out = choose_path(viewer->session->map.level->name);
    job->request = bw_request_from_args(viewer->args, (bw_level_request){.map = job->map, .cancel = &job->cancel});
    job->levelshot = levelshot;
    job->messages = bw_notes_create();
    bw_show_message(viewer, BW_NOTE, "Packing %s...", viewer->session->map.level->name);
    job->thread = bw_thread_start(pack, job);
}

void bw_finish_packing(bw_viewer *viewer, bool cancel)
{
    struct bw_pack_job *job = viewer->pack_job;
    if (!job || (!cancel && !job->finished))
        return;
    job->cancel = cancel;
    bw_thread_join(job->thread);
    for (uint32_t i = 0; !cancel && i < bw_notes_count(job->messages); i++) {
        bw_note note = bw_notes_get(job->messages, i);
        bw_show_message(viewer, note.severity, "%s", note.message);
    }
    bw_notes_destroy(job->messages);
    free(job->levelshot);
    free(job->map);
    free(job->out);
    free(job);
    viewer->pack_job = NULL;
}
