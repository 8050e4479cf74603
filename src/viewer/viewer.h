/// The window. A frame takes events, advances the walker, draws the level and then the overlay.
///
/// A new command is a row of bw_actions, a new setting a row of bw_setting_rules, and a new panel a bw_panel.
#pragma once

#include "app/bookmarks.h"
#include "app/context.h"
#include "inspect/pick.h"
#include "level/map_list.h"
#include "places/places.h"
#include "render/target.h"
#include "render/ui_pass.h"
#include "ui/hud.h"
#include "ui/menu.h"
#include "ui/search_box.h"
#include "ui/toasts.h"
#include "viewer/controller.h"
#include "viewer/session.h"

/// At most one is open at a time, and it sees events before the keys do.
typedef struct {
    void (*open)(bw_viewer *window); ///< may be NULL
    void (*draw)(bw_viewer *window);
    /// True if it took the event. It must not take a key that comes up.
    bool (*handle)(bw_viewer *window, const SDL_Event *event);
    bool needs_pointer, takes_text;
} bw_panel;

typedef struct {
    bool open;
    bw_picks picks;       ///< of the last frame
    uint32_t layer, page; ///< which of them is shown, and which part of its facts
} bw_inspector;

struct bw_viewer {
    const bw_args *args;
    bw_context context;
    bw_settings settings;
    bw_notes *notes; ///< about the user's own files
    uint32_t notes_told;
    bw_input input;
    bw_walker walker;

    bw_visit *visit;        ///< on screen; NULL until the first has loaded
    bw_visit *arriving;     ///< still loading, or NULL
    char *queued_map;       ///< asked for while another was loading, or NULL
    char *fault;            ///< why the level on screen is not what is on disk, or NULL
    bw_watch *failed_watch; ///< of the last reload, if it failed

    bw_place place; ///< the last that was gone to; the keys step through its kind
    bool flies_for_want_of_floor;

    bw_frame frame; ///< its modes last; its view and size are set for each frame
    bw_view frozen_view;
    bw_frame_stats counts;
    bw_render_target target; ///< used only for MSAA
    struct bw_screenshot *screenshot;

    bw_ui_pass *overlay;
    bw_canvas canvas;
    bw_toasts toasts;
    bw_frame_times frame_times;
    const bw_panel *panel; ///< or NULL
    bw_menu menu;          ///< the open panel's, as is `page`
    uint32_t page;
    bool unsaved;      ///< the chosen setting differs from the file
    bool was_captured; ///< a panel took the mouse, and closing gives it back
    bool shows_statistics, shows_hint, hides_overlay;

    bw_debug_draw marks; ///< this frame's
    bw_inspector inspector;
    bw_bounds plan; ///< of the overview

    bw_finder finder;
    bool choices_stale;
    int keys_without_text;
    bw_bookmarks bookmarks; ///< as the finder lists them
    bw_map_list *installed; ///< likewise, or NULL
    bw_thumbnails levelshots;

    double now;        ///< when this frame began
    double last_event; ///< when the last one came that might change the picture
    bool idle;         ///< the last step drew nothing
    bool closed;       ///< the user has asked to leave
};

// window.c

/// Starts loading `map`, and opens the window meanwhile. Call bw_window_close even after a failure.
bool bw_window_open(bw_viewer *window, const char *map, const bw_args *args, bw_error *error);
/// One frame, or a short rest if nothing would change. Fails only if the first map cannot be shown.
bool bw_window_step(bw_viewer *window, bw_error *error);
void bw_window_close(bw_viewer *window);

/// Shows a toast, which is all that a toggle needs.
void bw_window_toast(bw_viewer *window, const char *format, ...) BW_PRINTF(2, 3);
/// Shows a toast and writes it to standard error, for what someone may want to read again.
void bw_window_tell(bw_viewer *window, bw_severity severity, const char *format, ...) BW_PRINTF(3, 4);

/// Puts a setting into effect.
void bw_window_apply(bw_viewer *window, bw_setting setting);

// window_loading.c

/// Loads a map in the background. If it is the one on screen, the view is kept.
void bw_window_load(bw_viewer *window, const char *map);
/// Loads the map on screen again. If `unasked`, a newly broken asset is refused as a broken map is.
void bw_window_reload(bw_viewer *window, bool unasked);
/// Shows a map that has loaded, or says why not. Fails only if there is no other to go on showing.
bool bw_window_receive(bw_viewer *window, bw_error *error);
/// After each frame: streams images in, and passes on the level's notes.
void bw_window_follow_loading(bw_viewer *window);
/// Saves the last view, and closes the map on screen.
void bw_window_leave(bw_viewer *window);

// window_watching.c

/// On every step: reads again what has changed on disk.
void bw_window_watch(bw_viewer *window);
/// Shows the message until the next call. NULL clears it.
void bw_window_set_fault(bw_viewer *window, const char *message);
/// Fails if `visit` has lost something to a broken archive, script or image that `earlier` could read.
bool bw_check_undamaged(const bw_visit *visit, const bw_visit *earlier, bw_error *error);

// window_draw.c

void bw_window_draw(bw_viewer *window);
/// What is to be drawn now. It holds until the next call on the walker.
bw_frame bw_window_frame(bw_viewer *window);
/// The level alone, into the bound frame buffer.
void bw_window_draw_level(bw_viewer *window, bool hurried);
/// What MSAA asks of a bw_render_target.
uint32_t bw_window_samples(const bw_viewer *window);

// window_hud.c

void bw_window_fill_canvas(bw_viewer *window);
void bw_window_draw_fault(bw_viewer *window, bw_rect *room);

typedef struct {
    char text[32];
} bw_key_name;

/// The first of an action's keys, which is empty if it has none.
bw_key_name bw_window_key(const bw_viewer *window, const char *action);

// window_panels.c

extern const bw_panel bw_help_panel, bw_settings_panel;

/// Opens the panel, or closes it if it is open.
void bw_window_toggle_panel(bw_viewer *window, const bw_panel *panel);
/// The only way to close a panel. If one freed the mouse, it is captured again.
void bw_window_finish_panel(bw_viewer *window);
/// Where a mouse event's `x` and `y` are on the canvas.
bw_rect bw_window_pointer(const bw_viewer *window, int x, int y);

// window_overview.c

extern const bw_panel bw_overview_panel;

// window_search.c

extern const bw_panel bw_search_panel, bw_findings_panel, bw_maps_panel;

// window_choices.c

/// These add to the finder.
void bw_list_everything(bw_viewer *window);
void bw_list_findings(bw_viewer *window);
void bw_list_maps(bw_viewer *window);
void bw_window_follow_choice(bw_viewer *window, bw_search_item choice);
void bw_window_forget_maps(bw_viewer *window);

// window_inspector.c

void bw_window_toggle_inspector(bw_viewer *window);
void bw_window_inspect_behind(bw_viewer *window);
void bw_window_inspect_more(bw_viewer *window);
void bw_window_copy_facts(bw_viewer *window);
/// Picks what is under the crosshair, and outlines it in `marks`. The card is of that pick.
void bw_window_mark_inspected(bw_viewer *window);
void bw_window_draw_inspector(bw_viewer *window, bw_rect *room);

// window_places.c

void bw_window_arrive(bw_viewer *window, bw_destination arrival);
bool bw_window_go_to(bw_viewer *window, bw_place place, bw_error *error);
void bw_window_next_place(bw_viewer *window);
void bw_window_previous_place(bw_viewer *window);
void bw_window_next_place_kind(bw_viewer *window);

// window_screenshot.c

void bw_window_take_screenshot(bw_viewer *window);
/// Says where a picture went, once it is written. With `wait`, that is now.
void bw_window_finish_screenshot(bw_viewer *window, bool wait);
