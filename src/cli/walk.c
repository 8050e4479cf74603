#include "app/view_options.h"
#include "base/os.h"
#include "cli/verb.h"
#include "viewer/viewer.h"

#define SECONDS_TO_SAVE 0.15 // after a signal, for the frame to end and the view to be saved
#define SECONDS_TO_CLOSE 0.05

static int run(const bw_args *args)
{
    bw_error error;
    const char *map = args->operands.count ? args->operands.items[0] : BW_BUILTIN;
    bw_os_tune_heap();
    const atomic_bool *interrupted = bw_os_catch_interrupts(SECONDS_TO_SAVE);
    bw_viewer viewer;
    bool running = bw_viewer_open(&viewer, map, args, &error);
    viewer.platform.interrupted = interrupted;
    for (double wait = 0; running && !viewer.platform.quit;) {
        bw_loader_wait(&viewer.loader, wait);
        running = bw_viewer_step(&viewer, &wait, &error);
    }
    bw_viewer_save(&viewer);
    int code = running ? BW_EXIT_DONE : bw_report(&error);
    // Nothing that is left needs to be finished, and a library or a slow disk may hold a thread.
    bw_exit_after(SECONDS_TO_CLOSE, code);
    bw_viewer_close(&viewer);
    return code;
}

static const bw_option options[] = {
    {"--noclip", NULL, "start flying, through walls"},
    {"--body", "SHAPE", "what collides: box, sphere or point"},
    {"--mute", NULL, "start with no sound; F8 turns it on"},
    {0},
};

const bw_verb bw_verb_walk = {
    .name = "walk",
    .operands = "[MAP]",
    .summary = "walk through a map in a window",
    .details = "Click to look around, and walk with W, A, S and D. F1 lists the keys, and F2 has the settings.\n"
               "With no MAP, the built-in level is opened. A folder, or an archive with several maps, opens the map\n"
               "browser.\n\n"
               "Examples:\n"
               "  bspwalk oa_dm1\n"
               "  bspwalk ~/Downloads\n"
               "  bspwalk walk downloads/castle.pk3 --size 1920x1080\n"
               "  bspwalk walk maps/mine.bsp --at \"0 -128 64 10 90\" --noclip\n",
    .max_operands = 1,
    .options = {options, bw_view_options, bw_game_options},
    .run = run,
};
