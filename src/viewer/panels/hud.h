/// The HUD (hud.c) and the inspector (inspector.c). They are not panels: one can walk while they show.
#pragma once

#include "inspect/pick.h"
#include "ui/hud.h"
#include "viewer/input/bindings.h"

typedef struct {
    bw_frame_times frame_times;
    bool show_stats, show_hint;
} bw_hud;

typedef struct {
    bool open;
    bool pinned;          ///< the picks stay, wherever the pointer goes
    bw_picks picks;       ///< what was under the pointer or the crosshair in the last frame
    uint32_t trigger;     ///< an entity in front of them that no overlay shows, or BW_NONE
    uint32_t layer, page; ///< which of them is shown, and which page of its properties
} bw_inspector;

/// Fills the canvas: the HUD or the open panel, then the toasts.
void bw_draw_hud(bw_viewer *viewer);
void bw_draw_reload_error(bw_viewer *viewer, bw_rect *room);

void bw_toggle_inspector(bw_viewer *viewer);
void bw_inspect_behind(bw_viewer *viewer);
void bw_inspect_more(bw_viewer *viewer);
void bw_copy_properties(bw_viewer *viewer);
bool bw_inspector_is_on(const bw_viewer *viewer);
/// Whether it follows the pointer, and not the crosshair.
bool bw_inspects_pointer(const bw_viewer *viewer);
/// True if the event was a click that pinned or unpinned it.
bool bw_inspector_handle(bw_viewer *viewer, const SDL_Event *event);
/// Goes to look at one of bw_all_entities, and pins the inspector on it.
void bw_go_to_entity(bw_viewer *viewer, uint32_t entity);
/// Picks, unless it is pinned, and outlines the pick. bw_draw_inspector describes it.
void bw_outline_inspected(bw_viewer *viewer);
void bw_draw_inspector(bw_viewer *viewer, bw_rect *room);

// leak.c
void bw_go_to_leak(bw_viewer *viewer);
/// Across the top, while the level leaks.
void bw_draw_leak_banner(bw_viewer *viewer, bw_rect *room);
