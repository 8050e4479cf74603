/// Loads maps in the background and swaps them in (loader.c), and reloads what changes on disk (hot_reload.c).
#pragma once

#include "viewer/actions.h"
#include "viewer/session.h"

typedef struct {
    bw_session *pending;    ///< still loading, or NULL
    char *queued;           ///< a map asked for while another was loading, or NULL
    bool queued_automatic;  ///< for its session's `automatic`
    char *reload_error;     ///< why the level on screen is not what is on disk, or NULL
    bw_watch *failed_watch; ///< the files that the last reload read, if it failed
    bw_play_mode play_mode; ///< for every map that is loaded from now on
} bw_loader;

/// Starts loading a map, and cancels any load that it supersedes. If it is the one on screen, the view is kept.
void bw_request_map(bw_viewer *viewer, const char *map);
/// Loads the current map again. If `automatic`, a newly broken asset is refused as a broken map is.
void bw_request_reload(bw_viewer *viewer, bool automatic);
/// Loads the map again with the entities of the next mode of play.
void bw_next_play_mode(bw_viewer *viewer);
const char *bw_play_mode_title(const bw_viewer *viewer);
/// Swaps in the pending map if it has loaded, or says why not. Fails only if there is no other to go on showing.
bool bw_finish_loading(bw_viewer *viewer, bw_error *error);
/// Call after each frame: requests the images that are not yet in sight, and reports the level's warnings.
void bw_stream_images(bw_viewer *viewer);
/// Sleeps, but wakes early when the pending map has loaded.
void bw_loader_wait(const bw_loader *loader, double seconds);
/// Writes the bookmark `last` for the map on screen, if there is one, and adds it to the recent maps.
void bw_save_last_view(bw_viewer *viewer);
void bw_close_maps(bw_viewer *viewer);

/// Reloads the map, or only its images, if their files have changed.
void bw_poll_file_changes(bw_viewer *viewer);
/// Shows the message until the next call. NULL clears it.
void bw_set_reload_error(bw_viewer *viewer, const char *message);
/// Fails if `session` has lost something to a broken archive, script or image that `earlier` could read.
bool bw_check_undamaged(const bw_session *session, const bw_session *earlier, bw_error *error);
