// Changing the map on screen. One map loads at a time, on a thread, while the old one is still drawn.
#include "viewer/viewer.h"

#include "app/report.h"
#include "base/os.h"

static bool is_on_screen(const bw_viewer *viewer, const char *map)
{
    return viewer->session && strcmp(map, viewer->session->map_name) == 0;
}

static bw_session *start_loading(bw_viewer *viewer, const char *map)
{
    bw_frame frame = {.view = viewer->controller.view,
                      .width = viewer->view.frame.width,
                      .height = viewer->view.frame.height,
                      .fov = viewer->settings.values[BW_SETTING_FOV]};
    const char *place = viewer->session ? NULL : bw_args_value(viewer->args, "--goto");
    viewer->loader.pending = bw_session_start(map, viewer->args, viewer->controller.rules, viewer->loader.play_mode,
                                              place, is_on_screen(viewer, map) ? &frame : NULL);
    return viewer->loader.pending;
}

void bw_request_map(bw_viewer *viewer, const char *map)
{
    if (viewer->loader.pending) {
        char *copy = bw_format("%s", map);
        free(viewer->loader.queued);
        viewer->loader.queued = copy;
        viewer->loader.queued_automatic = false;
        // The first map is kept for want of another, in case the new one is bad.
        if (viewer->session || strcmp(copy, viewer->loader.pending->map_name) == 0)
            viewer->loader.pending->cancel = true;
    } else {
        start_loading(viewer, map);
    }
}

void bw_request_reload(bw_viewer *viewer, bool automatic)
{
    if (viewer->loader.queued) // the queued map is about to replace this one
        return;
    bw_request_map(viewer, viewer->loader.pending ? viewer->loader.pending->map_name : viewer->session->map_name);
    if (viewer->loader.queued)
        viewer->loader.queued_automatic = automatic;
    else
        viewer->loader.pending->automatic = automatic;
}

void bw_next_play_mode(bw_viewer *viewer)
{
    viewer->loader.play_mode = (viewer->loader.play_mode + 1) % BW_PLAY_COUNT;
    bw_request_reload(viewer, false);
}

const char *bw_play_mode_title(const bw_viewer *viewer)
{
    static const char *const titles[BW_PLAY_COUNT] = {"free-for-all", "tournament",   "single player", "team",
                                                      "CTF",          "one-flag CTF", "overload",      "harvester"};
    return titles[viewer->loader.play_mode];
}

// Takes over `watch`.
static void set_failure(bw_viewer *viewer, bw_watch *watch, const char *message)
{
    bw_watch_destroy(viewer->loader.failed_watch);
    viewer->loader.failed_watch = watch;
    bw_set_reload_error(viewer, message);
}

void bw_save_last_view(bw_viewer *viewer)
{
    bw_error error;
    bw_view view = viewer->controller.view;
    view.time = 0;
    bw_remember_map(viewer);
    if (viewer->session && !bw_bookmark_save(viewer->session->map.level->name, "last", view, &error))
        bw_show_message(viewer, BW_WARNING, "%s", error.message);
}

static void close_session(bw_viewer *viewer)
{
    bw_session_close(viewer->session);
    set_failure(viewer, NULL, NULL);
}

void bw_close_maps(bw_viewer *viewer)
{
    bw_session_close(viewer->loader.pending);
    close_session(viewer);
    free(viewer->loader.queued);
}

void bw_loader_wait(const bw_loader *loader, double seconds)
{
    const double poll_period = 0.002;
    double end = bw_os_seconds() + seconds;
    while (seconds > 0 && !(loader->pending && loader->pending->loaded)) {
        bw_os_sleep(loader->pending ? fmin(seconds, poll_period) : seconds);
        seconds = end - bw_os_seconds();
    }
}

static void choose_first_view(bw_viewer *viewer, bool is_first_map)
{
    bw_view last;
    bool has_last = bw_bookmark_find(viewer->session->map.level->name, "last", &last, viewer->notes);
    if (viewer->session->place)
        bw_controller_arrive(&viewer->controller, viewer->session->map.start);
    else if (is_first_map && bw_args_has(viewer->args, "--at"))
        bw_controller_teleport(&viewer->controller, viewer->view.frame.view);
    else if (has_last && viewer->settings.values[BW_SETTING_RESUME] > 0)
        bw_controller_teleport(&viewer->controller, last);
}

static void activate(bw_viewer *viewer, bw_session *session)
{
    bool is_first_map = !viewer->session, is_reload = is_on_screen(viewer, session->map_name);
    bw_forget_routes(viewer);
    bw_stop_sound(viewer);
    if (viewer->session)
        bw_renderer_inherit(session->map.renderer, viewer->session->map.renderer);
    if (is_reload) {
        bw_session_inherit_notes(session, viewer->session);
        bw_controller_transfer(&viewer->controller, session->game);
        bw_session_close(viewer->session);
        set_failure(viewer, NULL, NULL);
    } else {
        bw_save_last_view(viewer);
        close_session(viewer);
    }
    viewer->session = session;
    viewer->ui.search.stale = true;
    viewer->ui.inspector = (bw_inspector){.open = viewer->ui.inspector.open};
    bw_apply_setting(viewer, BW_SETTING_ANISOTROPY);
    // Placeholders would flash where the right images stood a moment ago.
    viewer->view.frame.allow_placeholders = !is_reload;
    if (!is_reload) {
        bw_controller_enter(&viewer->controller, session->game);
        if (viewer->ui.panel == &bw_overview_panel)
            bw_close_panel(viewer);
        viewer->view.frame.frozen = NULL;
        viewer->ui.ruler.end_count = 0;
        viewer->controller.place.number = BW_NONE;
        choose_first_view(viewer, is_first_map);
    }

    char *name = bw_printable_copy(bw_text_of(session->map.level->name)), *title = bw_format("%s - bspwalk", name);
    SDL_SetWindowTitle(viewer->platform.context.window, title);
    if (!is_first_map)
        bw_show_message(viewer, BW_NOTE, "%s %s", is_reload ? "Reloaded" : "Opened", name);
    free(title);
    free(name);
}

static void discard_failed(bw_viewer *viewer, bw_session *session, const bw_error *error)
{
    if (is_on_screen(viewer, session->map_name)) {
        set_failure(viewer, session->watch, error->message);
        session->watch = NULL;
    } else if (viewer->session) {
        bw_show_message(viewer, BW_ERROR, "%s", error->message);
    }
    bw_session_close(session);
}

bool bw_finish_loading(bw_viewer *viewer, bw_error *error)
{
    bw_session *session = viewer->loader.pending;
    if (!session || !session->loaded)
        return true;
    viewer->loader.pending = NULL;
    if (session->cancel) {
        bw_session_close(session);
    } else if (bw_session_wait(session, error) &&
               (!session->automatic || bw_check_undamaged(session, viewer->session, error)) &&
               bw_map_upload(&session->map, error)) {
        activate(viewer, session);
    } else {
        discard_failed(viewer, session, error);
        if (!viewer->session)
            return false;
    }
    char *queued = viewer->loader.queued;
    viewer->loader.queued = NULL;
    if (queued)
        start_loading(viewer, queued)->automatic = viewer->loader.queued_automatic;
    free(queued);
    return true;
}

static void summarise_warnings(bw_viewer *viewer)
{
    const bw_session *session = viewer->session;
    bw_severity worst = BW_NOTE;
    const char *message = "";
    for (uint32_t i = 0; i < session->map.notes_printed; i++) {
        bw_note note = bw_notes_get(session->map.level->notes, i);
        if (bw_severity_outside_check(note) > worst && bw_session_note_is_new(session, note))
            worst = bw_severity_outside_check(note), message = note.message;
    }
    bw_key_name key = bw_action_key(&viewer->settings.bindings, "findings");
    char *text = session->warnings > 1 ? bw_format("%s (and %u more: see %s)", message, session->warnings - 1,
                                                   *key.text ? key.text : "the terminal")
                                       : bw_format("%s", message);
    bw_toasts_add(&viewer->ui.toasts, worst, text, viewer->platform.now);
    free(text);
}

void bw_stream_images(bw_viewer *viewer)
{
    bw_session *session = viewer->session;
    bw_session_print_notes(session);
    if (!session->frames_drawn++) {
        // The first frame has asked for what is in sight, so those come first.
        bw_scene_request_all_images(session->map.scene);
        viewer->view.frame.allow_placeholders = true;
    } else if (!session->settled && !viewer->view.stats.images_pending) {
        session->settled = true;
        if (session->new_warnings)
            summarise_warnings(viewer);
    }
}
