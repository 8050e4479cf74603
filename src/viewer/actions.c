#include "viewer/actions.h"

#include "app/bookmarks.h"
#include "app/view_options.h"
#include "viewer/viewer.h"

static void change_flying_speed(bw_viewer *window, float factor)
{
    bw_walker *walker = &window->walker;
    walker->flying_speed = bw_clamp(walker->flying_speed * factor, 25, 10000);
    bw_window_toast(window, "Flying speed: %.0f units a second", walker->flying_speed);
}

static void speed_up(bw_viewer *window)
{
    change_flying_speed(window, 1.25f);
}

static void slow_down(bw_viewer *window)
{
    change_flying_speed(window, 0.8f);
}

static void toggle_noclip(bw_viewer *window)
{
    window->flies_for_want_of_floor = false;
    bw_walker_set_noclip(&window->walker, !window->walker.rules.noclip);
}

static void next_body(bw_viewer *window)
{
    bw_walker_set_body(&window->walker, (window->walker.rules.body + 1) % BW_BODY_COUNT);
}

static void use(bw_viewer *window)
{
    bw_view view = window->walker.view;
    if (bw_game_use(window->walker.game, view.pitch, view.yaw) == BW_NONE)
        bw_window_toast(window, "Nothing to use there");
}

static void respawn(bw_viewer *window)
{
    bw_walker_respawn(&window->walker);
}

static void capture_mouse(bw_viewer *window)
{
    bw_window_finish_panel(window);
    window->input.captured = true;
}

static void release_mouse(bw_viewer *window)
{
    bw_window_finish_panel(window);
    window->input.captured = false;
}

static void next_mode(bw_viewer *window)
{
    window->frame.mode = (window->frame.mode + 1) % BW_MODE_COUNT;
    window->frame.unpainted = 0;
}

static void flip_blend(bw_viewer *window)
{
    window->frame.exact_blend = !window->frame.exact_blend;
}

static void scrub(bw_viewer *window, float steps)
{
    const float step = 1.0f / 64;
    window->frame.mode = BW_MODE_PAINTER;
    window->frame.unpainted = bw_clamp(window->frame.unpainted - steps * step, 0, 1);
}

static void paint_more(bw_viewer *window)
{
    scrub(window, 1);
}

static void paint_less(bw_viewer *window)
{
    scrub(window, -1);
}

static void next_wireframe(bw_viewer *window)
{
    window->frame.wireframe = (window->frame.wireframe + 1) % BW_WIREFRAME_COUNT;
}

static void show_clips(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_CLIPS;
}

static void show_triggers(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_TRIGGERS;
}

static void show_entities(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_ENTITIES;
}

static void show_leaves(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_LEAVES;
}

static void show_areas(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_AREAS;
}

static void show_slopes(bw_viewer *window)
{
    window->frame.overlays ^= 1U << BW_SHOW_SLOPES;
}

static void freeze_pvs(bw_viewer *window)
{
    window->frozen_view = window->walker.view;
    window->frame.frozen = window->frame.frozen ? NULL : &window->frozen_view;
}

static void freeze_time(bw_viewer *window)
{
    bw_walker *walker = &window->walker;
    walker->time_frozen = !walker->time_frozen;
    walker->view.time = round(walker->view.time * 1000) / 1000; // so that a copied view is short
}

static void hide_overlay(bw_viewer *window)
{
    window->hides_overlay = !window->hides_overlay;
    window->toasts.count = 0;
}

static void copy_view(bw_viewer *window)
{
    char *text = bw_format_view(bw_walker_shared_view(&window->walker));
    if (SDL_SetClipboardText(text) == 0)
        bw_window_tell(window, BW_NOTE, "Copied %s", text);
    else
        bw_window_tell(window, BW_ERROR, "cannot copy %s: %s", text, SDL_GetError());
    free(text);
}

static void paste_view(bw_viewer *window)
{
    char *text = SDL_GetClipboardText();
    bw_view view;
    bw_error error;
    if (bw_parse_view("pasting", text ? text : "", &view, &error)) {
        bw_walker_go(&window->walker, view);
        bw_window_toast(window, "Pasted a view");
    } else {
        bw_window_tell(window, BW_WARNING, "%s", error.message);
    }
    SDL_free(text);
}

static bool go_to_bookmark(bw_viewer *window, const char *name)
{
    bw_view view;
    if (!bw_bookmark_find(window->visit->level->name, name, &view, window->notes))
        return false;
    bw_walker_go(&window->walker, view);
    return true;
}

static void recall_view(bw_viewer *window, uint32_t number)
{
    char *name = bw_format("%u", number);
    bw_window_toast(window, "View %s%s", name, go_to_bookmark(window, name) ? "" : " has not been saved for this map");
    free(name);
}

static void save_view(bw_viewer *window, uint32_t number)
{
    char *name = bw_format("%u", number);
    bw_error error;
    if (bw_bookmark_save(window->visit->level->name, name, bw_walker_shared_view(&window->walker), &error))
        bw_window_toast(window, "Saved view %s", name);
    else
        bw_window_tell(window, BW_ERROR, "%s", error.message);
    free(name);
}

static void recall_last_view(bw_viewer *window)
{
    bw_window_toast(window, "%s",
                    go_to_bookmark(window, "last") ? "Where you left this map"
                                                   : "This is your first visit to this map");
}

static void show_help(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_help_panel);
}

static void show_settings(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_settings_panel);
}

static void show_search(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_search_panel);
}

static void show_findings(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_findings_panel);
}

static void show_maps(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_maps_panel);
}

static void show_overview(bw_viewer *window)
{
    bw_window_toggle_panel(window, &bw_overview_panel);
}

static void show_statistics(bw_viewer *window)
{
    window->shows_statistics = !window->shows_statistics || window->hides_overlay || window->panel;
    window->hides_overlay = false;
    bw_window_finish_panel(window);
}

static void reload(bw_viewer *window)
{
    bw_window_reload(window, false);
}

static void toggle_full_screen(bw_viewer *window)
{
    bool is_full = SDL_GetWindowFlags(window->context.window) & SDL_WINDOW_FULLSCREEN;
    if (SDL_SetWindowFullscreen(window->context.window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0)
        bw_window_tell(window, BW_WARNING, "cannot change to or from full screen: %s", SDL_GetError());
}

static void quit(bw_viewer *window)
{
    window->closed = true;
}

const bw_action bw_actions[] = {
    {"forward", "Moving", "Forward", "W Up", .hold = BW_HOLD_FORWARD},
    {"back", "Moving", "Back", "S Down", .hold = BW_HOLD_BACK},
    {"left", "Moving", "Left", "A Left", .hold = BW_HOLD_LEFT},
    {"right", "Moving", "Right", "D Right", .hold = BW_HOLD_RIGHT},
    {"jump", "Moving", "Jump, or fly up", "Space PadA", .hold = BW_HOLD_UP},
    {"crouch", "Moving", "Crouch, or fly down", "C PadB", .hold = BW_HOLD_DOWN},
    {"use", "Moving", "Use a door, lift or button", "E PadX", .run = use},
    {"respawn", "Moving", "Go to a spawn point", "R PadBack", .run = respawn},
    {"body", "Moving", "Next body shape", "B", .run = next_body},
    {"noclip", "Moving", "Noclip: fly through walls", "V PadY", .run = toggle_noclip},
    {"faster", "Moving", "Fly faster", "LeftShift RightShift PadR1", .hold = BW_HOLD_FASTER},
    {"speed_up", "Moving", "Raise flying speed", "WheelUp PadUp", .run = speed_up},
    {"slow_down", "Moving", "Lower flying speed", "WheelDown PadDown", .run = slow_down},

    {"capture", "Looking", "Capture the mouse", "Click", .run = capture_mouse, .without_level = true},
    {"release", "Looking", "Free the mouse, or close", "Esc", .run = release_mouse, .without_level = true},
    {"look", "Looking", "Look while held", "RightClick", .hold = BW_HOLD_LOOK},

    {"mode", "Picture", "Next mode", "Tab PadRight", .run = next_mode},
    {"wireframe", "Picture", "Next wireframe", "F PadLeft", .run = next_wireframe},
    {"blend", "Picture", "Blend order: game or exact", "X", .run = flip_blend},
    {"paint_more", "Picture", "Painter: more", "Ctrl+WheelUp", .run = paint_more},
    {"paint_less", "Picture", "Painter: less", "Ctrl+WheelDown", .run = paint_less},
    {"freeze_pvs", "Picture", "Freeze the PVS and frustum", "P", .run = freeze_pvs},
    {"freeze_time", "Picture", "Freeze time", "Period", .run = freeze_time},
    {"hide_overlay", "Picture", "Hide the overlay", "Z", .run = hide_overlay},
    {"screenshot", "Picture", "Save a screenshot", "F12", .run = bw_window_take_screenshot},

    {"show_clips", "Overlays", "Clips", "K", .run = show_clips},
    {"show_triggers", "Overlays", "Triggers", "G", .run = show_triggers},
    {"show_entities", "Overlays", "Entities and their targets", "N", .run = show_entities},
    {"show_slopes", "Overlays", "Ground too steep to stand on", "J", .run = show_slopes},
    {"show_leaves", "Overlays", "Leaves and the PVS", "L", .run = show_leaves},
    {"show_areas", "Overlays", "Areas", "O", .run = show_areas},

    {"inspect", "Inspecting", "Inspector", "I", .run = bw_window_toggle_inspector},
    {"inspect_behind", "Inspecting", "Inspect what is behind", "U", .run = bw_window_inspect_behind},
    {"inspect_more", "Inspecting", "More facts", "PageDown", .run = bw_window_inspect_more},
    {"copy_facts", "Inspecting", "Copy the facts", "Ctrl+I", .run = bw_window_copy_facts},
    {"findings", "Inspecting", "Findings: check the map", "F4", .run = show_findings},

    {"search", "Places", "Search", "T", .run = show_search},
    {"overview", "Places", "Overview: a plan", "M", .run = show_overview},
    {"previous_place", "Places", "Previous area", "[", .run = bw_window_previous_place},
    {"next_place", "Places", "Next area", "]", .run = bw_window_next_place},
    {"place_kind", "Places", "Step by cluster, item...", "\\", .run = bw_window_next_place_kind},

    {"copy_view", "Views", "Copy the view", "Ctrl+C", .run = copy_view},
    {"paste_view", "Views", "Paste a view", "Ctrl+V", .run = paste_view},
    {"save_view", "Views", "Save the view", "Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5 Ctrl+6 Ctrl+7 Ctrl+8 Ctrl+9",
     .run_numbered = save_view},
    {"recall_view", "Views", "Recall a saved view", "1 2 3 4 5 6 7 8 9", .run_numbered = recall_view},
    {"last_view", "Views", "Where you left this map", "0", .run = recall_last_view},

    {"help", "Window", "Keys", "F1 PadStart", .run = show_help},
    {"settings", "Window", "Settings", "F2", .run = show_settings},
    {"statistics", "Window", "Statistics", "F3", .run = show_statistics},
    {"open", "Window", "Open a map", "Ctrl+O", .run = show_maps},
    {"reload", "Window", "Reload the map", "F5", .run = reload},
    {"full_screen", "Window", "Full screen", "F11", .run = toggle_full_screen, .without_level = true},
    {"quit", "Window", "Quit", "Ctrl+Q", .run = quit, .without_level = true},
};

const uint32_t bw_action_count = BW_COUNT(bw_actions);
