#include "viewer/actions.h"

#include "app/bookmarks.h"
#include "app/view_options.h"
#include "viewer/pack.h"
#include "viewer/places.h"
#include "viewer/viewer.h"

static void change_flying_speed(bw_viewer *viewer, int direction)
{
    bw_controller *controller = &viewer->controller;
    controller->flying_speed = bw_clamp(controller->flying_speed * (direction > 0 ? 1.25f : 0.8f), 25, 10000);
    bw_show_toast(viewer, "Flying speed: %.0f units a second", controller->flying_speed);
}

static void toggle_noclip(bw_viewer *viewer)
{
    viewer->controller.auto_noclip = false;
    bw_controller_set_noclip(&viewer->controller, !viewer->controller.rules.noclip);
}

static void next_body(bw_viewer *viewer)
{
    bw_controller_set_body(&viewer->controller, (viewer->controller.rules.body + 1) % BW_BODY_COUNT);
}

static void use(bw_viewer *viewer)
{
    bw_view view = viewer->controller.view;
    if (bw_game_use(viewer->controller.game, view.pitch, view.yaw) == BW_NONE)
        bw_show_toast(viewer, "Nothing to use there");
}

static void respawn(bw_viewer *viewer)
{
    bw_controller_respawn(&viewer->controller);
}

static void capture_mouse(bw_viewer *viewer)
{
    bw_close_panel(viewer);
    viewer->input.captured = true;
}

static void release_mouse(bw_viewer *viewer)
{
    bw_close_panel(viewer);
    viewer->input.captured = false;
}

static void next_mode(bw_viewer *viewer)
{
    // The painter's order is slow to build, and has an action of its own.
    viewer->view.frame.mode = viewer->view.frame.mode + 1 < BW_MODE_PAINTER ? viewer->view.frame.mode + 1 : BW_MODE_LIT;
    viewer->view.frame.unpainted = 0;
}

static void toggle_painter(bw_viewer *viewer)
{
    viewer->view.frame.mode = viewer->view.frame.mode == BW_MODE_PAINTER ? BW_MODE_LIT : BW_MODE_PAINTER;
    viewer->view.frame.unpainted = 0;
}

static void flip_blend(bw_viewer *viewer)
{
    viewer->view.frame.exact_blend = !viewer->view.frame.exact_blend;
}

static void scrub_painter(bw_viewer *viewer, int direction)
{
    const float step = 1.0f / 64;
    viewer->view.frame.mode = BW_MODE_PAINTER;
    viewer->view.frame.unpainted = bw_clamp(viewer->view.frame.unpainted - (float)direction * step, 0, 1);
}

static void next_wireframe(bw_viewer *viewer)
{
    viewer->view.frame.wireframe = (viewer->view.frame.wireframe + 1) % BW_WIREFRAME_COUNT;
}

static void freeze_pvs(bw_viewer *viewer)
{
    viewer->view.frozen = viewer->controller.view;
    viewer->view.frame.frozen = viewer->view.frame.frozen ? NULL : &viewer->view.frozen;
}

static void freeze_time(bw_viewer *viewer)
{
    bw_controller *controller = &viewer->controller;
    controller->time_frozen = !controller->time_frozen;
    controller->view.time = round(controller->view.time * 1000) / 1000; // so that a copied view is short
}

static void hide_overlay(bw_viewer *viewer)
{
    viewer->ui.hidden = !viewer->ui.hidden;
    viewer->ui.toasts.count = 0;
}

static void copy_view(bw_viewer *viewer)
{
    char *text = bw_format_view(bw_controller_shared_view(&viewer->controller));
    if (SDL_SetClipboardText(text) == 0)
        bw_show_message(viewer, BW_NOTE, "Copied %s", text);
    else
        bw_show_message(viewer, BW_ERROR, "cannot copy %s: %s", text, SDL_GetError());
    free(text);
}

static void paste_view(bw_viewer *viewer)
{
    char *text = SDL_GetClipboardText();
    bw_view view;
    bw_error error;
    if (bw_parse_view("pasting", text ? text : "", &view, &error)) {
        bw_controller_teleport(&viewer->controller, view);
        bw_show_toast(viewer, "Pasted a view");
    } else {
        bw_show_message(viewer, BW_WARNING, "%s", error.message);
    }
    SDL_free(text);
}

static bool go_to_bookmark(bw_viewer *viewer, const char *name)
{
    bw_view view;
    if (!bw_bookmark_find(viewer->session->map.level->name, name, &view, viewer->notes))
        return false;
    bw_controller_teleport(&viewer->controller, view);
    return true;
}

static void recall_view(bw_viewer *viewer, uint32_t number)
{
    char *name = bw_format("%u", number);
    bw_show_toast(viewer, "View %s%s", name, go_to_bookmark(viewer, name) ? "" : " has not been saved for this map");
    free(name);
}

static void save_view(bw_viewer *viewer, uint32_t number)
{
    char *name = bw_format("%u", number);
    bw_error error;
    if (bw_bookmark_save(viewer->session->map.level->name, name, bw_controller_shared_view(&viewer->controller),
                         &error))
        bw_show_toast(viewer, "Saved view %s", name);
    else
        bw_show_message(viewer, BW_ERROR, "%s", error.message);
    free(name);
}

static void recall_last_view(bw_viewer *viewer)
{
    bw_show_toast(viewer, "%s",
                  go_to_bookmark(viewer, "last") ? "Where you left this map" : "This is your first visit to this map");
}

static void show_statistics(bw_viewer *viewer)
{
    viewer->ui.hud.show_stats = !viewer->ui.hud.show_stats || viewer->ui.hidden || viewer->ui.panel;
    viewer->ui.hidden = false;
    bw_close_panel(viewer);
}

static void reload(bw_viewer *viewer)
{
    bw_request_reload(viewer, false);
}

static bool is_flying(const bw_viewer *viewer)
{
    return viewer->controller.rules.noclip;
}

static bool has_wireframe(const bw_viewer *viewer)
{
    return viewer->view.frame.wireframe != BW_WIREFRAME_OFF;
}

static bool is_painting(const bw_viewer *viewer)
{
    return viewer->view.frame.mode == BW_MODE_PAINTER;
}

static bool blends_exactly(const bw_viewer *viewer)
{
    return viewer->view.frame.exact_blend;
}

static bool pvs_is_frozen(const bw_viewer *viewer)
{
    return viewer->view.frame.frozen;
}

static bool time_is_frozen(const bw_viewer *viewer)
{
    return viewer->controller.time_frozen;
}

static bool overlay_is_hidden(const bw_viewer *viewer)
{
    return viewer->ui.hidden;
}

static bool shows_statistics(const bw_viewer *viewer)
{
    return viewer->ui.hud.show_stats;
}

static bool is_full_screen(const bw_viewer *viewer)
{
    return SDL_GetWindowFlags(viewer->platform.context.window) & SDL_WINDOW_FULLSCREEN;
}

static const char *mode_name(const bw_viewer *viewer)
{
    return bw_mode_names[viewer->view.frame.mode];
}

static const char *wireframe_name(const bw_viewer *viewer)
{
    return bw_wireframe_names[viewer->view.frame.wireframe];
}

static const char *body_name(const bw_viewer *viewer)
{
    return bw_body_names[viewer->controller.rules.body];
}

static const char *place_kind_name(const bw_viewer *viewer)
{
    return bw_place_kind_names[viewer->controller.place.kind];
}

static void toggle_full_screen(bw_viewer *viewer)
{
    bool is_full = is_full_screen(viewer);
    if (SDL_SetWindowFullscreen(viewer->platform.context.window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0)
        bw_show_message(viewer, BW_WARNING, "cannot change to or from full screen: %s", SDL_GetError());
}

static void quit(bw_viewer *viewer)
{
    viewer->platform.quit = true;
}

const bw_action bw_actions[] = {
    {"open", "Map", "Open a map", "Ctrl+O", .panel = &bw_maps_panel},
    {"previous_map", "Map", "Previous map", "Ctrl+PageUp", .step = bw_step_map, .direction = -1},
    {"next_map", "Map", "Next map", "Ctrl+PageDown", .step = bw_step_map, .direction = 1},
    {"reload", "Map", "Reload the map", "F5", .run = reload},
    {"screenshot", "Map", "Save a screenshot", "F12", .run = bw_take_screenshot},
    {"minimap", "Map", "Save a minimap", "Ctrl+M", .run = bw_request_minimap},
    {"pack", "Map", "Pack for release", "", .run = bw_start_packing},
    {"quit", "Map", "Quit", "Ctrl+Q", .run = quit, .without_level = true},

    {"forward", "Moving", "Forward", "W Up", .hold = BW_HOLD_FORWARD},
    {"back", "Moving", "Back", "S Down", .hold = BW_HOLD_BACK},
    {"left", "Moving", "Left", "A Left", .hold = BW_HOLD_LEFT},
    {"right", "Moving", "Right", "D Right", .hold = BW_HOLD_RIGHT},
    {"jump", "Moving", "Jump, or fly up", "Space PadA", .hold = BW_HOLD_UP},
    {"crouch", "Moving", "Crouch, or fly down", "C PadB", .hold = BW_HOLD_DOWN},
    {"use", "Moving", "Use a door, lift or button", "E PadX", .run = use},
    {"respawn", "Moving", "Go to a spawn point", "R PadBack", .run = respawn},
    {"noclip", "Moving", "Noclip: fly through walls", "V PadY", .run = toggle_noclip, .is_on = is_flying},
    {"faster", "Moving", "Fly faster", "LeftShift RightShift PadR1", .hold = BW_HOLD_FASTER},
    {"speed_up", "Moving", "Raise flying speed", "WheelUp PadUp", .step = change_flying_speed, .direction = 1},
    {"slow_down", "Moving", "Lower flying speed", "WheelDown PadDown", .step = change_flying_speed, .direction = -1},
    {"capture", "Moving", "Capture the mouse", "Click", .run = capture_mouse, .without_level = true},
    {"release", "Moving", "Free the mouse, or close", "Esc", .run = release_mouse, .no_menu = true,
     .without_level = true},
    {"look", "Moving", "Look while held", "RightClick", .hold = BW_HOLD_LOOK},

    {"mode", "Picture", "Drawing mode", "Tab PadRight", .run = next_mode, .state = mode_name},
    {"wireframe", "Picture", "Wireframe", "F PadLeft", .run = next_wireframe, .is_on = has_wireframe,
     .state = wireframe_name},
    {"freeze_time", "Picture", "Freeze time", "Period", .run = freeze_time, .is_on = time_is_frozen},
    {"hide_overlay", "Picture", "Hide the overlay", "Z", .run = hide_overlay, .is_on = overlay_is_hidden},

    {"show_clips", "Overlays", "Clips", "K", .overlays = 1U << BW_SHOW_CLIPS},
    {"show_triggers", "Overlays", "Triggers", "G", .overlays = 1U << BW_SHOW_TRIGGERS},
    {"show_entities", "Overlays", "Entities and their targets", "N", .overlays = 1U << BW_SHOW_ENTITIES},
    {"show_slopes", "Overlays", "Ground too steep to stand on", "J", .overlays = 1U << BW_SHOW_SLOPES},
    {"show_leaves", "Overlays", "Leaves and the PVS", "L", .overlays = 1U << BW_SHOW_LEAVES},
    {"show_areas", "Overlays", "Areas", "O", .overlays = 1U << BW_SHOW_AREAS},
    {"show_detail", "Overlays", "Detail and structural brushes", "Ctrl+D", .overlays = 1U << BW_SHOW_DETAIL},
    {"show_hints", "Overlays", "Hints", "Ctrl+H", .overlays = 1U << BW_SHOW_HINTS},
    {"show_portals", "Overlays", "Cluster and area portals", "Ctrl+P", .overlays = 1U << BW_SHOW_PORTALS},
    {"travel_times", "Overlays", "Travel times and traps", "F9", .run = bw_next_times_mode, .is_on = bw_times_are_shown,
     .state = bw_times_mode_name},

    {"inspect", "Inspecting", "Inspector", "I", .run = bw_toggle_inspector, .is_on = bw_inspector_is_on},
    {"inspect_behind", "Inspecting", "Inspect what is behind", "U", .run = bw_inspect_behind},
    {"inspect_more", "Inspecting", "More facts", "PageDown", .run = bw_inspect_more},
    {"copy_facts", "Inspecting", "Copy the facts", "Ctrl+I", .run = bw_copy_properties},
    {"findings", "Inspecting", "Findings: check the map", "F4", .panel = &bw_findings_panel},
    {"leak", "Inspecting", "Go to the leak", "Ctrl+L", .run = bw_go_to_leak},
    {"play_mode", "Inspecting", "Mode of play", "Ctrl+G", .run = bw_next_play_mode, .state = bw_play_mode_title},

    {"ruler", "Measure", "Ruler", "Q", .run = bw_toggle_ruler, .is_on = bw_ruler_is_on},
    {"trail", "Measure", "Trail and jumps", "H", .run = bw_toggle_trail, .is_on = bw_trail_is_shown},
    {"step_back", "Measure", "Step back in time", "Backspace PadL1", .run = bw_step_back},
    {"erase_trail", "Measure", "Erase the trail", "", .run = bw_erase_trail},
    {"stopwatch", "Measure", "Stopwatch", "Y", .run = bw_press_stopwatch, .state = bw_stopwatch_state},

    {"search", "Places", "Search", "T", .panel = &bw_search_panel},
    {"overview", "Places", "Overview: a plan", "M", .panel = &bw_overview_panel},
    {"tour", "Places", "Guided tour", "F6", .panel = &bw_tour_panel},
    {"take_me_there", "Places", "Take me there", "F7", .panel = &bw_destinations_panel},
    {"previous_place", "Places", "Previous place", "[", .step = bw_step_place, .direction = -1},
    {"next_place", "Places", "Next place", "]", .step = bw_step_place, .direction = 1},
    {"place_kind", "Places", "Step through", "\\", .run = bw_next_place_kind, .state = place_kind_name},

    {"copy_view", "Views", "Copy the view", "Ctrl+C", .run = copy_view},
    {"paste_view", "Views", "Paste a view", "Ctrl+V", .run = paste_view},
    {"save_view", "Views", "Save the view", "Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5 Ctrl+6 Ctrl+7 Ctrl+8 Ctrl+9",
     .run_numbered = save_view},
    {"recall_view", "Views", "Recall a saved view", "1 2 3 4 5 6 7 8 9", .run_numbered = recall_view},
    {"last_view", "Views", "Where you left this map", "0", .run = recall_last_view},

    {"painter", "Engine", "Painter's order", "", .run = toggle_painter, .is_on = is_painting},
    {"paint_more", "Engine", "Painter: more", "Ctrl+WheelUp", .step = scrub_painter, .direction = 1},
    {"paint_less", "Engine", "Painter: less", "Ctrl+WheelDown", .step = scrub_painter, .direction = -1},
    {"blend", "Engine", "Exact blend order", "X", .run = flip_blend, .is_on = blends_exactly},
    {"body", "Engine", "Body shape", "B", .run = next_body, .state = body_name},
    {"freeze_pvs", "Engine", "Freeze the PVS and frustum", "P", .run = freeze_pvs, .is_on = pvs_is_frozen},

    {"help", "Window", "Keys", "F1 PadStart", .panel = &bw_help_panel},
    {"settings", "Window", "Settings", "F2", .panel = &bw_settings_panel},
    {"statistics", "Window", "Statistics", "F3", .run = show_statistics, .is_on = shows_statistics},
    {"mute", "Window", "Mute", "F8", .run = bw_toggle_mute, .is_on = bw_is_muted},
    {"full_screen", "Window", "Full screen", "F11", .run = toggle_full_screen, .is_on = is_full_screen,
     .without_level = true},
};

const uint32_t bw_action_count = BW_COUNT(bw_actions);

void bw_run_action(bw_viewer *viewer, const bw_action *action, uint32_t number)
{
    if (!viewer->session && !action->without_level)
        return;
    viewer->view.frame.overlays ^= action->overlays;
    if (action->panel)
        bw_toggle_panel(viewer, action->panel);
    else if (action->run)
        action->run(viewer);
    else if (action->step)
        action->step(viewer, action->direction);
    else if (action->run_numbered)
        action->run_numbered(viewer, number);
}
