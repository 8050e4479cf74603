/// A session: one map, with its game, file watch and check results. It loads on a thread, while the window opens or
/// shows another.
#pragma once

#include "app/load.h"
#include "base/thread.h"
#include "check/check.h"
#include "game/game.h"
#include "inspect/thumbnails.h"
#include "viewer/panels/tour.h"

#include <stdatomic.h>

typedef struct {
    char *map_name; ///< as it was asked for
    const bw_args *args;
    bw_rules rules;
    bw_play_mode play_mode;
    const char *place;      ///< from `--goto`, or NULL
    bw_frame first_frame;   ///< if it has a width, its images are decoded as part of the loading
    bool automatic;         ///< it was started because a file changed
    bw_watch *source_watch; ///< on the file alone if it is a .map, to see a save during its compile; else NULL
    atomic_bool cancel;     ///< ends the loading and the check early
    bw_thread *thread;
    atomic_bool loaded; ///< the thread owns all that follows until this is set

    bw_watch *watch;
    bw_loaded_map map;
    bw_game *game; ///< NULL if loading failed

    bw_touring touring;
    bw_thumbnails thumbnails;
    bw_frame prepared_for; ///< the last frame drawn, for whose options the scene is ready

    bw_checker *checker;     ///< NULL until the findings are first wanted
    bw_thread *check_thread; ///< while it is not NULL, it owns the findings and hotspots
    atomic_bool checked;
    bw_findings findings;
    bw_hotspots hotspots;

    bw_strings old_notes; ///< the messages that were printed for the version before a reload, sorted
    uint32_t frames_drawn, warnings, new_warnings;
    uint32_t refreshing_images; ///< files that are being read again
    bool settled;               ///< every image has loaded, and the warnings have been shown
} bw_session;

/// Returns at once. `args` gives `--game`, and must outlive the session. `place` and `first_frame` may be NULL.
bw_session *bw_session_start(const char *map, const bw_args *args, bw_rules rules, bw_play_mode play_mode,
                             const char *place, const bw_frame *first_frame);

/// Waits for the thread, and says whether it succeeded.
bool bw_session_wait(bw_session *session, bw_error *error);

/// Prints the level's notes that are new, and counts the warnings among them.
void bw_session_print_notes(bw_session *session);

/// For a reload: what `earlier` has printed is not printed again.
void bw_session_inherit_notes(bw_session *session, const bw_session *earlier);
bool bw_session_note_is_new(const bw_session *session, bw_note note);

/// Starts to check the level in the background, unless that has been done.
void bw_session_start_check(bw_session *session);
/// True once, when the check has ended.
bool bw_session_poll_check(bw_session *session);

/// Cancels its threads, and waits for them. NULL is ignored.
void bw_session_close(bw_session *session);
