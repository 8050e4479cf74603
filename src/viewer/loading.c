// Changing the map on screen.
#include "viewer/viewer.h"

#include "app/bookmarks.h"
#include "app/load.h"
#include "app/report.h"
#include "app/view_options.h"

static bool is_on_screen(const bw_viewer *window, const char *map)
{
    return window->visit && strcmp(map, window->visit->map) == 0;
}

void bw_window_load(bw_viewer *window, const char *map)
{
    if (window->arriving) {
        char *copy = bw_format("%s", map);
        free(window->queued_map);
        window->queued_map = copy;
    } else {
        bw_frame frame = {.view = window->walker.view,
                          .width = window->frame.width,
                          .height = window->frame.height,
                          .fov = window->settings.values[BW_SETTING_FOV]};
        window->arriving =
            bw_visit_start(map, window->args, window->walker.rules, is_on_screen(window, map) ? &frame : NULL);
    }
}

void bw_window_reload(bw_viewer *window, bool unasked)
{
    if (window->queued_map) // it will be read afresh anyway
        return;
    bw_window_load(window, window->arriving ? window->arriving->map : window->visit->map);
    window->arriving->unasked = unasked;
}

// Takes over `watch`.
static void set_failure(bw_viewer *window, bw_watch *watch, const char *message)
{
    bw_watch_destroy(window->failed_watch);
    window->failed_watch = watch;
    bw_window_set_fault(window, message);
}

static void save_last_view(bw_viewer *window)
{
    bw_error error;
    bw_view view = window->walker.view;
    view.time = 0;
    if (!bw_bookmark_save(window->visit->level->name, "last", view, &error))
        bw_window_tell(window, BW_WARNING, "%s", error.message);
}

void bw_window_leave(bw_viewer *window)
{
    if (window->visit)
        save_last_view(window);
    bw_visit_close(window->visit);
    window->visit = NULL;
    set_failure(window, NULL, NULL);
}

static void choose_first_view(bw_viewer *window, bool is_first_map)
{
    bw_view last;
    bool has_last = bw_bookmark_find(window->visit->level->name, "last", &last, window->notes);
    if (is_first_map && bw_args_has(window->args, "--at"))
        bw_walker_go(&window->walker, window->frame.view);
    else if (has_last && window->settings.values[BW_SETTING_RESUME] > 0)
        bw_walker_go(&window->walker, last);
}

static void show_visit(bw_viewer *window, bw_visit *visit)
{
    bool is_first_map = !window->visit, is_reload = is_on_screen(window, visit->map);
    if (window->visit)
        bw_renderer_inherit(visit->renderer, window->visit->renderer);
    if (is_reload) {
        bw_walker_carry_on(&window->walker, visit->game);
        bw_visit_close(window->visit);
        set_failure(window, NULL, NULL);
    } else {
        bw_window_leave(window);
    }
    window->visit = visit;
    window->choices_stale = true;
    window->inspector.picks.count = 0;
    bw_window_apply(window, BW_SETTING_ANISOTROPY);
    // Placeholders would flash where the right images stood a moment ago.
    window->frame.allow_placeholders = !is_reload;
    if (!is_reload) {
        bw_walker_enter(&window->walker, visit->game);
        if (window->panel == &bw_overview_panel)
            bw_window_finish_panel(window);
        window->frame.frozen = NULL;
        window->place.number = BW_NONE;
        choose_first_view(window, is_first_map);
    }

    char *name = bw_printable_copy(bw_text_of(visit->level->name)), *title = bw_format("%s - bspwalk", name);
    SDL_SetWindowTitle(window->context.window, title);
    if (!is_first_map)
        bw_window_tell(window, BW_NOTE, "%s %s", is_reload ? "Reloaded" : "Opened", name);
    free(title);
    free(name);
}

static void turn_away(bw_viewer *window, bw_visit *visit, const bw_error *error)
{
    if (is_on_screen(window, visit->map)) {
        set_failure(window, visit->watch, error->message);
        visit->watch = NULL;
    } else if (window->visit) {
        bw_window_tell(window, BW_ERROR, "%s", error->message);
    }
    bw_visit_close(visit);
}

bool bw_window_receive(bw_viewer *window, bw_error *error)
{
    bw_visit *visit = window->arriving;
    if (!visit || !visit->loaded)
        return true;
    window->arriving = NULL;
    const char *place = window->visit ? NULL : bw_args_value(window->args, "--goto");
    bw_destination arrival = {0};
    if (bw_visit_finish(visit, error) && (!visit->unasked || bw_check_undamaged(visit, window->visit, error)) &&
        (!place || bw_find_destination(visit->level, place, &arrival, error)))
        visit->renderer = bw_renderer_create(visit->scene, error);
    if (visit->renderer) {
        show_visit(window, visit);
        if (place)
            bw_window_arrive(window, arrival);
    } else {
        turn_away(window, visit, error);
        if (!window->visit)
            return false;
    }
    if (window->queued_map)
        bw_window_load(window, window->queued_map);
    free(window->queued_map);
    window->queued_map = NULL;
    return true;
}

static void sum_up_warnings(bw_viewer *window)
{
    const bw_visit *visit = window->visit;
    bw_severity worst = BW_NOTE;
    const char *message = "";
    for (uint32_t i = 0; i < visit->notes_printed; i++) {
        bw_note note = bw_notes_get(visit->level->notes, i);
        if (bw_severity_outside_check(note) > worst)
            worst = bw_severity_outside_check(note), message = note.message;
    }
    bw_key_name key = bw_window_key(window, "findings");
    char *text = visit->warnings > 1 ? bw_format("%s (and %u more: see %s)", message, visit->warnings - 1,
                                                 *key.text ? key.text : "the terminal")
                                     : bw_format("%s", message);
    bw_toasts_add(&window->toasts, worst, text, window->now);
    free(text);
}

void bw_window_follow_loading(bw_viewer *window)
{
    bw_visit *visit = window->visit;
    bw_visit_print_notes(visit);
    if (!visit->frames_drawn++) {
        // The first frame has asked for what is in sight, so those come first.
        bw_scene_request_all_images(visit->scene);
        window->frame.allow_placeholders = true;
    } else if (!visit->summed_up && !window->counts.images_pending) {
        visit->summed_up = true;
        if (visit->warnings)
            sum_up_warnings(window);
    }
}
