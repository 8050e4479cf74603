/// Drawing with no window, for `shot`, `film` and `bench`.
#pragma once

#include "app/context.h"
#include "app/load.h"
#include "app/view_options.h"
#include "game/mover_poses.h"
#include "render/target.h"
#include "render/ui_pass.h"

typedef struct {
    const bw_args *args;
    bw_frame frame;         ///< as the options describe it
    bw_views views;         ///< from `--views` or `--at`; with neither, each map supplies one
    const char *place;      ///< from `--goto`, or NULL
    bool overview, minimap; ///< a minimap is an overview too
    double cut;             ///< from `--cut`
    bw_map_list *maps;
    bool needs_collision; ///< the verb does, even if the picture does not

    bw_context context;     ///< opened while the first map loads
    bw_error context_error; ///< why it could not be, so that it is tried only once
    bw_render_target target;
    bw_ui_pass *ui_pass; ///< made with the first caption or legend, as is the canvas's font
    bw_canvas canvas;

    /// The rest belongs to the map that is open.
    bool preloaded;    ///< the first map has been tried, and bw_offscreen_open_map has yet to take the result
    bw_loaded_map map; ///< its start view is used if there are no `views`
    bw_game *poses;
    const bw_snapshot *snapshot; ///< if not NULL, it is drawn in place of the poses
    bw_bounds overview_bounds;
} bw_offscreen;

/// Reads the options. Call bw_offscreen_close even if this fails.
bool bw_offscreen_init(bw_offscreen *offscreen, const bw_args *args, bw_error *error);
void bw_offscreen_close(bw_offscreen *offscreen);

/// Runs `collect` to fill `maps`, and loads the first if it returns true, all on a thread while OpenGL starts. That
/// only saves time: bw_offscreen_open_map must still follow, and reports whatever failed.
void bw_offscreen_preload(bw_offscreen *offscreen, bool (*collect)(void *context), void *context);

/// Closes any earlier map, and opens one of `maps`.
bool bw_offscreen_open_map(bw_offscreen *offscreen, uint32_t map, bw_error *error);

uint32_t bw_offscreen_view_count(const bw_offscreen *offscreen);
/// Draws a view into `target`.
bw_frame_stats bw_offscreen_draw(bw_offscreen *offscreen, uint32_t view);
