/// Drawing with no window, for `shot` and `bench`.
#pragma once

#include "app/context.h"
#include "app/view_options.h"
#include "game/mover_poses.h"
#include "level/map_list.h"
#include "render/renderer.h"
#include "render/target.h"
#include "render/ui_pass.h"

typedef struct {
    bw_frame frame;    ///< as the options describe it
    bw_views views;    ///< from `--views` or `--at`; with neither, each map supplies one
    const char *place; ///< from `--goto`, or NULL
    bool overview;
    bw_map_list *maps;

    bw_context context;     ///< opened while the first map loads
    bw_error context_error; ///< why it could not be, so that it is tried only once
    bw_render_target target;
    bw_ui_pass *overlay; ///< made with the first caption or legend, as is the canvas's font
    bw_canvas canvas;

    /// The rest belongs to the map that is open.
    bool preloaded; ///< the first map has been tried, and bw_studio_open has yet to take the result
    bw_error load_error;
    bw_level *level;
    bw_scene *scene;
    bw_mover_poses *stage;
    bw_renderer *renderer;
    bw_view own_view;
    bw_bounds plan;
    uint32_t notes_printed;
} bw_studio;

/// Reads the options. Close the studio even if this fails.
bool bw_studio_start(bw_studio *studio, const bw_args *args, bw_error *error);
void bw_studio_close(bw_studio *studio);

/// Runs `collect` to fill `maps`, and loads the first if it returns true, all on a thread while OpenGL starts. That
/// only saves time: bw_studio_open must still follow, and reports whatever failed.
void bw_studio_preload(bw_studio *studio, bool (*collect)(void *context), void *context);

/// Closes any earlier map, and opens one of `maps`.
bool bw_studio_open(bw_studio *studio, uint32_t map, bw_error *error);

uint32_t bw_studio_view_count(const bw_studio *studio);
/// Draws a view into `target`.
bw_frame_stats bw_studio_draw(bw_studio *studio, uint32_t view);
