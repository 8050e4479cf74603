/// The interactive viewer. Each step polls input, updates the loader, simulates and draws (bw_viewer_step).
///
/// A new command is a row of bw_actions, a new setting a row of bw_setting_defs, and a new panel a bw_panel.
#pragma once

#include "viewer/controller.h"
#include "viewer/loader.h"
#include "viewer/panels/ui.h"
#include "viewer/platform.h"
#include "viewer/reach/routes.h"
#include "viewer/sound.h"
#include "viewer/view.h"

struct bw_viewer {
    const bw_args *args;
    bw_platform platform; ///< the window and the clock
    bw_settings settings;
    bw_input input;               ///< keys, mouse and gamepad
    bw_controller controller;     ///< input to game ticks, and the camera
    bw_session *session;          ///< the map on screen; NULL until the first has loaded
    bw_loader loader;             ///< the next map
    bw_scene_view view;           ///< how the level is drawn
    bw_ui ui;                     ///< the HUD and panels over it
    struct bw_pack_job *pack_job; ///< a release that is being made, or NULL
    bw_viewer_sound sound;
    bw_routes routes;
    bw_notes *notes; ///< warnings about settings, bookmarks and sounds
    uint32_t notes_shown;
};

/// Starts loading `map`, and opens the window meanwhile. Call bw_viewer_close even after a failure.
bool bw_viewer_open(bw_viewer *viewer, const char *map, const bw_args *args, bw_error *error);
/// Runs one frame, and sets `wait` to the seconds until the next. Fails only if the first map cannot be shown.
bool bw_viewer_step(bw_viewer *viewer, double *wait, bw_error *error);
void bw_viewer_close(bw_viewer *viewer);

/// Before closing: finishes any screenshot, and saves the last view.
void bw_viewer_save(bw_viewer *viewer);
/// Whether a request to quit has come, even one that is still in the event queue.
bool bw_quit_is_pending(const bw_viewer *viewer);
/// For work that a frame must wait for, and that may be long. It runs on a thread, and must not use OpenGL. If the user
/// quits meanwhile, this saves and ends the process.
void bw_run_unless_quit(bw_viewer *viewer, void (*work)(void *context), void *context);

/// Puts a changed setting into effect.
void bw_apply_setting(bw_viewer *viewer, bw_setting setting);
