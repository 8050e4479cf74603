// Opening and closing the window, and its loop.
#include "viewer/viewer.h"

#include "app/config_file.h"
#include "app/view_options.h"
#include "base/os.h"

static void show(bw_viewer *window, bw_severity severity, bool logged, const char *format, va_list arguments)
    BW_PRINTF(4, 0);

static void show(bw_viewer *window, bw_severity severity, bool logged, const char *format, va_list arguments)
{
    char *raw = bw_format_list(format, arguments), *text = bw_printable_copy(bw_text_of(raw));
    bw_toasts_add(&window->toasts, severity, text, bw_os_seconds());
    if (logged)
        fprintf(stderr, "bspwalk: %s%s\n", severity == BW_WARNING ? "warning: " : "", text);
    free(text);
    free(raw);
}

void bw_window_toast(bw_viewer *window, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show(window, BW_NOTE, false, format, arguments);
    va_end(arguments);
}

void bw_window_tell(bw_viewer *window, bw_severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show(window, severity, true, format, arguments);
    va_end(arguments);
}

void bw_window_apply(bw_viewer *window, bw_setting setting)
{
    // The others are read on every frame.
    float value = window->settings.values[setting];
    if (setting == BW_SETTING_VSYNC)
        SDL_GL_SetSwapInterval(value > 0);
    else if (setting == BW_SETTING_ANISOTROPY && window->visit)
        bw_renderer_set_anisotropy(window->visit->renderer, value);
}

static bool read_options(bw_viewer *window, bw_error *error)
{
    uint32_t body = BW_BODY_BOX;
    window->frame = (bw_frame){.width = 1280, .height = 720, .fov = bw_setting_rules[BW_SETTING_FOV].standard};
    if (!bw_read_view_options(window->args, &window->frame, error) ||
        !bw_args_choice(window->args, "--body", bw_body_names, &body, error))
        return false;
    window->walker = (bw_walker){.flying_speed = 500};
    window->walker.rules = (bw_rules){.no_entities = window->frame.no_entities,
                                      .visitor = true,
                                      .noclip = bw_args_has(window->args, "--noclip"),
                                      .body = (bw_body)body};
    return true;
}

static bool open_context(bw_viewer *window, bw_error *error)
{
    // SDL's defaults suit a game that has the screen to itself; this is a tool that sits beside an editor.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!bw_context_open(&window->context, "bspwalk", window->frame.width, window->frame.height, error))
        return false;
    SDL_StopTextInput(); // or an input method may swallow the keys
    window->overlay = bw_ui_pass_create(error);
    return window->overlay != NULL;
}

bool bw_window_open(bw_viewer *window, const char *map, const bw_args *args, bw_error *error)
{
    *window = (bw_viewer){.args = args, .notes = bw_notes_create(), .place.number = BW_NONE};
    if (!read_options(window, error))
        return false;
    bw_window_load(window, map);
    if (!open_context(window, error)) {
        bw_visit_finish(window->arriving, error); // a bad map is the more useful thing to hear of
        return false;
    }
    window->canvas.font = bw_font_create(bw_system_font_folders);
    window->settings = bw_settings_read(bw_store_path("settings.txt"), window->notes);
    if (bw_args_has(args, "--fov"))
        window->settings.values[BW_SETTING_FOV] = window->frame.fov;
    window->shows_hint = window->settings.first_run;
    bw_window_apply(window, BW_SETTING_VSYNC);
    window->now = bw_os_seconds();
    // Even if the map is ready: its first frame may keep a software driver compiling for seconds.
    bw_window_draw(window);
    return true;
}

void bw_window_close(bw_viewer *window)
{
    bw_window_finish_screenshot(window, true);
    bw_window_leave(window);
    bw_visit_close(window->arriving);
    bw_render_target_free(&window->target);
    bw_ui_pass_destroy(window->overlay);
    bw_input_free(&window->input);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    bw_context_close(&window->context);
    bw_font_destroy(window->canvas.font);
    bw_settings_free(&window->settings);
    bw_notes_destroy(window->notes);
    free(window->canvas.quads.items);
    free(window->queued_map);
    free(window->bookmarks.items);
    bw_finder_clear(&window->finder);
    bw_debug_draw_free(&window->marks);
    bw_window_forget_maps(window);
}

static void run_action(bw_viewer *window, const bw_binding *binding)
{
    if (!window->visit && !binding->action->without_level)
        return;
    if (binding->action->run)
        binding->action->run(window);
    else
        binding->action->run_numbered(window, binding->number);
}

static void handle_event(bw_viewer *window, const SDL_Event *event)
{
    bw_stroke stroke;
    if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && bw_stroke_of(event, &stroke))
        window->input.modifiers = stroke.key.modifiers;
    window->closed |= event->type == SDL_QUIT;
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        if (event->type == SDL_DROPFILE)
            bw_window_load(window, event->drop.file);
        SDL_free(event->drop.file);
    } else if (!window->panel || !window->panel->handle(window, event)) {
        const bw_binding *binding = bw_input_handle(&window->input, &window->settings.bindings, event);
        if (binding)
            run_action(window, binding);
    }
}

static void handle_events(bw_viewer *window)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle_event(window, &event);
        if (event.type != SDL_MOUSEMOTION || bw_input_looking(&window->input) || window->panel)
            window->last_event = window->now;
    }
    if (SDL_IsTextInputActive() && !(window->panel && window->panel->takes_text))
        SDL_StopTextInput();
    bool looking = bw_input_looking(&window->input);
    if (looking != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(looking ? SDL_TRUE : SDL_FALSE);
}

static bool has_reason_to_draw(const bw_viewer *window)
{
    const double settling_seconds = 0.75; // for a jump to end
    uint32_t flags = SDL_GetWindowFlags(window->context.window);
    if (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))
        return false;
    return flags & SDL_WINDOW_INPUT_FOCUS || window->now < window->last_event + settling_seconds ||
           window->input.held.count || window->arriving || !window->visit->summed_up || window->visit->swapped_images ||
           (window->panel && window->panel->takes_text && window->visit->checking);
}

static void advance(bw_viewer *window, double seconds)
{
    bw_intent intent = bw_input_take(&window->input, &window->settings, seconds);
    if (bw_walker_advance(&window->walker, intent, seconds))
        bw_input_ticked(&window->input);
    if (window->input.captured && intent.forward != 0)
        window->shows_hint = false;
}

// Vsync may not hold a frame back: software drivers ignore it, as others do when the window is covered.
static void keep_pace(const bw_viewer *window)
{
    const double loading_period = 0.05, glance = 0.002, leeway = 0.9;
    // While nobody is looking around, the loading has the better claim to the processor.
    bool unattended = !window->visit || !(SDL_GetWindowFlags(window->context.window) & SDL_WINDOW_INPUT_FOCUS);
    while (unattended && window->arriving && !window->arriving->loaded &&
           bw_os_seconds() < window->now + loading_period)
        bw_os_sleep(glance);
    SDL_DisplayMode mode;
    if (!window->visit || window->settings.values[BW_SETTING_VSYNC] == 0 ||
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->context.window), &mode) != 0)
        return;
    double early = window->now + leeway / (mode.refresh_rate > 0 ? mode.refresh_rate : 60) - bw_os_seconds();
    if (early > 0)
        bw_os_sleep(early);
}

static void tell_own_notes(bw_viewer *window)
{
    for (; window->notes_told < bw_notes_count(window->notes); window->notes_told++)
        bw_window_tell(window, BW_WARNING, "%s", bw_notes_get(window->notes, window->notes_told).message);
}

bool bw_window_step(bw_viewer *window, bw_error *error)
{
    const double longest_frame = 0.5, idle_period = 0.04;
    double now = bw_os_seconds(), seconds = window->idle ? BW_TICK_SECONDS : now - window->now;
    window->now = now;
    handle_events(window);
    bw_window_watch(window);
    if (!bw_window_receive(window, error))
        return false;
    bw_window_finish_screenshot(window, false);
    if (window->visit)
        tell_own_notes(window);

    window->idle = !bw_toasts_update(&window->toasts, now) && !has_reason_to_draw(window);
    if (window->idle) {
        bw_os_sleep(idle_period);
        return true;
    }
    if (window->visit)
        advance(window, fmin(seconds, longest_frame));
    bw_window_draw(window);
    keep_pace(window);
    if (window->visit) {
        if (window->visit->frames_drawn)
            bw_frame_times_add(&window->frame_times, (float)(bw_os_seconds() - now) * 1000);
        bw_window_follow_loading(window);
        // Finding gamepads can take longer than opening a map, so it waits for the first frame.
        if (window->visit->frames_drawn == 1 && !SDL_WasInit(SDL_INIT_GAMECONTROLLER))
            SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    return true;
}
