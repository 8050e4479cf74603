// Opening and closing the viewer, and its main loop (Quake III: Com_Frame).
#include "viewer/viewer.h"

#include "app/config_file.h"
#include "app/view_options.h"
#include "base/os.h"
#include "viewer/pack.h"

void bw_apply_setting(bw_viewer *viewer, bw_setting setting)
{
    // The others are read on every frame.
    float value = viewer->settings.values[setting];
    if (setting == BW_SETTING_VSYNC)
        SDL_GL_SetSwapInterval(value > 0);
    else if (setting == BW_SETTING_ANISOTROPY && viewer->session)
        bw_renderer_set_anisotropy(viewer->session->map.renderer, value);
}

static bool read_options(bw_viewer *viewer, bw_error *error)
{
    uint32_t body = BW_BODY_BOX;
    viewer->view.frame = (bw_frame){.width = 1280, .height = 720, .fov = bw_setting_defs[BW_SETTING_FOV].default_value};
    viewer->view.frame.programs = BW_PROGRAMS_GRADUAL;
    if (!bw_read_view_options(viewer->args, &viewer->view.frame, error) ||
        !bw_args_choice(viewer->args, "--body", bw_body_names, &body, error))
        return false;
    viewer->controller = (bw_controller){.flying_speed = 500, .place.number = BW_NONE};
    viewer->controller.rules = (bw_rules){.no_entities = viewer->view.frame.no_entities,
                                          .visitor = true,
                                          .noclip = bw_args_has(viewer->args, "--noclip"),
                                          .body = (bw_body)body};
    viewer->sound.muted = bw_args_has(viewer->args, "--mute");
    return true;
}

bool bw_viewer_open(bw_viewer *viewer, const char *map, const bw_args *args, bw_error *error)
{
    *viewer = (bw_viewer){.args = args, .notes = bw_notes_create()};
    if (!read_options(viewer, error))
        return false;
    // A view or a place is in one map, so with either there is nothing to choose.
    bool browses = !bw_args_has(args, "--at") && !bw_args_has(args, "--goto") && bw_needs_browsing(map);
    bw_request_map(viewer, browses ? BW_BUILTIN : map);
    if (bw_platform_open(&viewer->platform, viewer->view.frame.width, viewer->view.frame.height, error))
        viewer->ui.pass = bw_ui_pass_create(error);
    if (!viewer->ui.pass) {
        bw_session_wait(viewer->loader.pending, error); // a bad map is the more useful error to report
        return false;
    }
    viewer->ui.widgets.canvas = &viewer->ui.canvas;
    viewer->ui.canvas.font = bw_font_create(true);
    viewer->settings = bw_settings_read(bw_config_path("settings.txt"), viewer->notes);
    if (bw_args_has(args, "--fov"))
        viewer->settings.values[BW_SETTING_FOV] = viewer->view.frame.fov;
    viewer->ui.hud.show_hint = viewer->settings.first_run || !args->operands.count;
    bw_apply_setting(viewer, BW_SETTING_VSYNC);
    if (browses)
        bw_browse(viewer, BW_BROWSE_PATH, map);
    // Show the loading screen now: the map's first frame may keep a software driver compiling shaders for seconds.
    bw_draw_window(viewer);
    return true;
}

void bw_viewer_close(bw_viewer *viewer)
{
    bw_finish_screenshot(viewer, true);
    bw_finish_packing(viewer, true);
    bw_forget_routes(viewer);
    bw_stop_sound(viewer);
    bw_audio_device_close(&viewer->sound.device);
    bw_close_maps(viewer);
    bw_trail_clear(&viewer->controller.trail);
    bw_render_target_free(&viewer->view.msaa_target);
    bw_debug_draw_free(&viewer->view.outline);
    bw_ui_free(&viewer->ui);
    bw_input_free(&viewer->input);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    bw_context_close(&viewer->platform.context);
    bw_settings_free(&viewer->settings);
    bw_notes_destroy(viewer->notes);
}

static void handle_event(bw_viewer *viewer, const SDL_Event *event)
{
    bw_key_event key_event;
    if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) && bw_to_key_event(event, &key_event))
        viewer->input.modifiers = key_event.key.modifiers;
    viewer->platform.quit |= event->type == SDL_QUIT;
    bw_interrupt_trip(viewer, event);
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        if (event->type == SDL_DROPFILE)
            bw_open_or_browse(viewer, event->drop.file);
        SDL_free(event->drop.file);
    } else if (!bw_feed_widgets(viewer, event) && !bw_handle_menu_bar(viewer, event) &&
               !bw_handle_ruler(viewer, event) && !bw_inspector_handle(viewer, event) &&
               !(viewer->ui.panel && viewer->ui.panel->handle(viewer, event))) {
        const bw_binding *binding = bw_input_handle(&viewer->input, &viewer->settings.bindings, event);
        if (binding)
            bw_run_action(viewer, binding->action, binding->number);
    }
}

static void poll_events(bw_viewer *viewer)
{
    // Not SDL_PollEvent: after a loop that stopped early, it would hold new events back for a frame.
    SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        handle_event(viewer, &event);
        viewer->platform.last_event = viewer->platform.now;
        if (viewer->ui.widgets.input.pressed) // the widgets must see this click before whatever follows it
            break;
    }
    if (SDL_IsTextInputActive() && !(viewer->ui.panel && viewer->ui.panel->takes_text))
        SDL_StopTextInput();
    bool looking = bw_input_looking(&viewer->input);
    if (looking != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(looking ? SDL_TRUE : SDL_FALSE);
}

// A window without the focus draws only while something changes.
static bool needs_redraw(const bw_viewer *viewer)
{
    const double settling_seconds = 0.75; // for a jump to end
    uint32_t flags = SDL_GetWindowFlags(viewer->platform.context.window);
    if (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))
        return false;
    return flags & SDL_WINDOW_INPUT_FOCUS || viewer->platform.now < viewer->platform.last_event + settling_seconds ||
           viewer->input.held.count || viewer->loader.pending || !viewer->session->settled ||
           viewer->session->refreshing_images || viewer->ui.panel == &bw_tour_panel ||
           bw_autopilot_is_on(&viewer->controller.autopilot) ||
           (viewer->ui.panel && viewer->ui.panel->takes_text && viewer->session->check_thread);
}

static void simulate(bw_viewer *viewer, double seconds)
{
    if (!viewer->session)
        return;
    bw_player_input intent = bw_input_take(&viewer->input, &viewer->settings, seconds);
    if (bw_advance_tour(viewer, seconds) ||
        bw_controller_advance(&viewer->controller, intent, viewer->routes.trip ? 0 : seconds))
        bw_input_ticked(&viewer->input);
    if (viewer->input.captured && intent.forward != 0)
        viewer->ui.hud.show_hint = false;
}

// Takes in what other threads have finished, and what has changed on disk.
static bool update_loading(bw_viewer *viewer, bw_error *error)
{
    bw_poll_file_changes(viewer);
    bw_update_browser(viewer);
    bw_finish_screenshot(viewer, false);
    bw_finish_packing(viewer, false);
    if (!bw_finish_loading(viewer, error))
        return false;
    if (viewer->session)
        bw_update_routes(viewer);
    while (viewer->session && viewer->notes_shown < bw_notes_count(viewer->notes))
        bw_show_message(viewer, BW_WARNING, "%s", bw_notes_get(viewer->notes, viewer->notes_shown++).message);
    return true;
}

// The least time from one step to the next.
static double frame_period(const bw_viewer *viewer)
{
    const double idle_period = 0.04, loading_period = 0.05;
    if (viewer->platform.idle)
        return idle_period;
    // Leave the CPU to the loading thread, unless someone is using the window.
    if (!viewer->session || (viewer->loader.pending && !SDL_GetKeyboardFocus()))
        return loading_period;
    if (viewer->routes.trip) // the level stands still, and the search needs the CPU
        return 2 * loading_period;
    // Software drivers ignore vsync, as others do when the window is covered. Aim short, so as not to miss a real one.
    return viewer->settings.values[BW_SETTING_VSYNC] > 0 ? 0.9 * bw_platform_refresh_period(&viewer->platform) : 0;
}

// `seconds` is the frame's length, with the wait that follows it.
static void end_frame(bw_viewer *viewer, double seconds)
{
    if (viewer->session->frames_drawn)
        bw_frame_times_add(&viewer->ui.hud.frame_times, (float)seconds * 1000);
    bw_stream_images(viewer);
    // Finding gamepads can take longer than opening a map, so it waits for the first frame.
    if (viewer->session->frames_drawn == 1 && !SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

bool bw_viewer_step(bw_viewer *viewer, double *wait, bw_error *error)
{
    bw_platform *platform = &viewer->platform;
    double seconds = bw_platform_begin_frame(platform);

    poll_events(viewer);
    platform->quit |= bw_cancelled(platform->interrupted);
    *wait = 0;
    if (platform->quit)
        return true;
    if (!update_loading(viewer, error))
        return false;
    platform->idle = !bw_toasts_update(&viewer->ui.toasts, platform->now) && !needs_redraw(viewer);
    if (!platform->idle)
        simulate(viewer, seconds);
    if (viewer->session)
        bw_update_sound(viewer);
    if (!platform->idle) {
        bw_draw_window(viewer);
        bw_run_menu_choice(viewer);
    }

    double elapsed = bw_os_seconds() - platform->now;
    *wait = fmax(frame_period(viewer) - elapsed, 0);
    if (viewer->session && !platform->idle)
        end_frame(viewer, elapsed + *wait);
    return true;
}
