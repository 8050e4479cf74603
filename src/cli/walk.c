#include "app/view_options.h"
#include "base/os.h"
#include "cli/verb.h"
#include "viewer/viewer.h"

static int run(const bw_args *args)
{
    bw_error error;
    const char *map = args->operands.count ? args->operands.items[0] : BW_BUILTIN;
    bw_os_tune_heap();
    bw_viewer window;
    bool running = bw_window_open(&window, map, args, &error);
    while (running && !window.closed)
        running = bw_window_step(&window, &error);
    bw_window_close(&window);
    return running ? BW_EXIT_DONE : bw_report(&error);
}

static const bw_option options[] = {
    {"--noclip", NULL, "start flying, through walls"},
    {"--body", "SHAPE", "what collides: box, sphere or point"},
    {0},
};

const bw_verb bw_verb_walk = {
    .name = "walk",
    .operands = "[MAP]",
    .summary = "walk through a map in a window",
    .details = "Click to look around, and walk with W, A, S and D. F1 lists the keys, and F2 has the settings.\n"
               "With no MAP, the built-in level is opened.\n\n"
               "Examples:\n"
               "  bspwalk oa_dm1\n"
               "  bspwalk walk downloads/castle.pk3 --size 1920x1080\n"
               "  bspwalk walk maps/mine.bsp --at \"0 -128 64 10 90\" --noclip\n",
    .most_operands = 1,
    .options = {options, bw_view_options, bw_game_options},
    .run = run,
};
