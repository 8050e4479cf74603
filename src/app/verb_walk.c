#include "app/verb.h"
#include "app/view_options.h"
#include "app/window.h"
#include "level/collection.h"

// The map to open when none is named. Free it.
static char *choose_default_map(const bw_args *args, bw_error *error)
{
    bw_words folders = bw_game_folders(args);
    bw_collection *installed = bw_collection_create(folders.items, folders.count, error);
    char *map = NULL;
    if (installed) {
        bw_collection_add_games(installed);
        if (bw_collection_count(installed))
            map = bw_format("%s", bw_collection_map(installed, 0).name);
        else
            bw_error_set(error, BW_NOT_FOUND,
                         "no map was named and none is installed; give a .bsp or .pk3 file, or install OpenArena "
                         "(on Debian: sudo apt install openarena-data)");
        bw_collection_destroy(installed);
    }
    free(folders.items);
    return map;
}

static int run(const bw_args *args)
{
    bw_error error;
    char *map = args->operands.count ? bw_format("%s", args->operands.items[0]) : choose_default_map(args, &error);
    if (!map)
        return bw_report(&error);
    bw_window window;
    bool running = bw_window_open(&window, map, args, &error);
    while (running && !window.closed)
        running = bw_window_step(&window, &error);
    bw_window_close(&window);
    free(map);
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
               "With no MAP, an installed map is opened.\n\n"
               "Examples:\n"
               "  bspwalk oa_dm1\n"
               "  bspwalk walk downloads/castle.pk3 --size 1920x1080\n"
               "  bspwalk walk maps/mine.bsp --at \"0 -128 64 10 90\" --noclip\n",
    .most_operands = 1,
    .options = {options, bw_view_options, bw_game_options},
    .run = run,
};
