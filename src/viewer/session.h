/// One opened map with all that is made from it. It loads on a thread, while the window opens or shows another.
#pragma once

#include "app/args.h"
#include "base/thread.h"
#include "check/check.h"
#include "game/game.h"
#include "inspect/thumbnails.h"
#include "render/renderer.h"

#include <stdatomic.h>

typedef struct {
    char *map; ///< as it was asked for
    const bw_args *args;
    bw_rules rules;
    bw_frame first_frame; ///< if it has a width, its images are decoded as part of the loading
    bool unasked;         ///< it was started because a file changed
    bw_thread *thread;
    atomic_bool loaded; ///< the thread owns all that follows until this is set

    bw_error error;
    bw_watch *watch;
    bw_level *level;
    bw_scene *scene;
    bw_game *game;         ///< NULL if loading failed
    bw_renderer *renderer; ///< the window makes it, since it needs OpenGL

    bw_thumbnails thumbnails;

    bw_checker *checker; ///< NULL until the findings are first wanted
    bw_thread *checking; ///< while it is not NULL, it owns the findings and hotspots
    atomic_bool checked;
    bw_findings findings;
    bw_hotspots hotspots;

    uint32_t frames_drawn, notes_printed, warnings;
    uint32_t swapped_images; ///< files that are being read again
    bool summed_up;          ///< every image has come, and the warnings have been shown
} bw_visit;

/// Returns at once. `args` gives `--game`, and must outlive the visit. `first_frame` may be NULL.
bw_visit *bw_visit_start(const char *map, const bw_args *args, bw_rules rules, const bw_frame *first_frame);

/// Waits for the thread, and says whether it succeeded.
bool bw_visit_finish(bw_visit *visit, bw_error *error);

/// Prints the level's notes that are new, and counts the warnings among them.
void bw_visit_print_notes(bw_visit *visit);

/// Starts to check the level in the background, unless that has been done.
void bw_visit_check(bw_visit *visit);
/// True once, when the check has ended.
bool bw_visit_take_findings(bw_visit *visit);

/// NULL is ignored.
void bw_visit_close(bw_visit *visit);
