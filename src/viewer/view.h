/// Draws the window (view.c), and saves screenshots (screenshot.c).
#pragma once

#include "render/renderer.h"
#include "render/target.h"
#include "viewer/actions.h"

typedef struct {
    bw_frame frame;        ///< the modes that keys toggle, and the size; bw_current_frame fills in the rest
    bw_view frozen;        ///< the view that culling keeps while the PVS is frozen
    bw_frame_stats stats;  ///< of the last frame
    bw_debug_draw outline; ///< of what the inspector has picked
    bw_render_target msaa_target;
    struct bw_screenshot *screenshot; ///< being written, or NULL
    bool minimap_wanted;
} bw_scene_view;

/// Draws the level and the UI, and swaps buffers.
void bw_draw_window(bw_viewer *viewer);
/// Draws the level alone, into the bound frame buffer.
void bw_draw_level(bw_viewer *viewer, bool allow_placeholders);
/// What is to be drawn now. Valid until the next call on the controller.
bw_frame bw_current_frame(bw_viewer *viewer);
/// The sample count for a bw_render_target: 0 without MSAA.
uint32_t bw_msaa_samples(const bw_viewer *viewer);

void bw_take_screenshot(bw_viewer *viewer);
/// A minimap needs the canvas, which is in use while a button acts, so bw_save_minimap follows in the next frame.
void bw_request_minimap(bw_viewer *viewer);
void bw_save_minimap(bw_viewer *viewer);
/// Reports a screenshot once its file is written. With `wait`, blocks until then.
void bw_finish_screenshot(bw_viewer *viewer, bool wait);
