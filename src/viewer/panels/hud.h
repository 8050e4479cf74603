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
    bw_picks picks;       ///< the surfaces under the crosshair in the last frame
    uint32_t layer, page; ///< which of them is shown, and which page of its properties
} bw_inspector;

/// Fills the canvas: the HUD or the open panel, then the toasts.
void bw_draw_hud(bw_viewer *viewer);
void bw_draw_reload_error(bw_viewer *viewer, bw_rect *room);

void bw_toggle_inspector(bw_viewer *viewer);
void bw_inspect_behind(bw_viewer *viewer);
void bw_inspect_more(bw_viewer *viewer);
void bw_copy_properties(bw_viewer *viewer);
/// Picks what is under the crosshair, and outlines it. bw_draw_inspector describes that pick.
void bw_outline_inspected(bw_viewer *viewer);
void bw_draw_inspector(bw_viewer *viewer, bw_rect *room);
