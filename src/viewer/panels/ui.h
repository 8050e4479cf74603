/// All that is drawn over the level: the HUD, toasts, and at most one modal panel.
#pragma once

#include "render/ui_pass.h"
#include "ui/toasts.h"
#include "viewer/browser/browser.h"
#include "viewer/config/settings.h"
#include "viewer/input/widget_input.h"
#include "viewer/panels/hud.h"
#include "viewer/panels/measure.h"
#include "viewer/panels/menu_bar.h"
#include "viewer/panels/overview.h"
#include "viewer/panels/search.h"

/// The open panel sees each event before the key bindings do, except the clicks and wheel that go to widgets.
struct bw_panel {
    void (*open)(bw_viewer *viewer); ///< may be NULL
    void (*draw)(bw_viewer *viewer);
    /// True if it consumed the event. It must not consume a key's release.
    bool (*handle)(bw_viewer *viewer, const SDL_Event *event);
    bool needs_pointer, takes_text;
};

extern const bw_panel bw_help_panel, bw_settings_panel, bw_overview_panel, bw_search_panel, bw_findings_panel,
    bw_destinations_panel, bw_maps_panel;

typedef struct {
    bool on_keys; ///< the page of keys is showing
    bw_list list;
    bw_setting unsaved;         ///< the one that differs from the file, or BW_SETTING_COUNT
    const bw_action *rebinding; ///< the one that gets the next key, or NULL
} bw_settings_menu;

typedef struct {
    bw_ui_pass *pass;
    bw_canvas canvas;
    bw_widgets widgets;
    bw_toasts toasts;
    bool hidden; ///< the HUD is switched off
    bw_menu_bar menu_bar;
    bw_hud hud;
    bw_inspector inspector;
    bw_ruler ruler;
    bool show_trail;

    const bw_panel *panel; ///< the open one, or NULL
    bool restore_capture;  ///< a panel freed the mouse, and closing captures it again
    int keys_without_text; ///< key presses that were queued before text input began

    // Each panel's own state, which its `open` resets.
    uint32_t help_page;
    bw_settings_menu settings;
    bw_overview overview;
    bw_search_list search;
    bw_browser browser;
} bw_ui;

/// A mouse position on the canvas, in points.
typedef struct {
    float x, y;
    bool clicked;
} bw_pointer;

void bw_ui_free(bw_ui *ui);

/// Opens the panel, or closes it if it is open.
void bw_toggle_panel(bw_viewer *viewer, const bw_panel *panel);
/// The only way to close a panel. Does nothing if none is open.
void bw_close_panel(bw_viewer *viewer);
/// True for a left click, and for mouse motion that does not turn the view.
bool bw_to_pointer(const bw_viewer *viewer, const SDL_Event *event, bw_pointer *pointer);

/// Shows a toast. If `logged`, it also goes to standard error, for what someone may want to read again.
void bw_notify(bw_viewer *viewer, bw_severity severity, bool logged, const char *format, ...) BW_PRINTF(4, 5);
#define bw_show_toast(viewer, ...) bw_notify(viewer, BW_NOTE, false, __VA_ARGS__)
#define bw_show_message(viewer, severity, ...) bw_notify(viewer, severity, true, __VA_ARGS__)
