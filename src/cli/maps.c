// bspwalk maps: the maps that can be opened by name.
#include "cli/verb.h"

enum { WIDEST_COLUMN = 40 };

static void print_json(const bw_map_list *maps)
{
    json_t *entries = json_array();
    for (uint32_t i = 0; i < bw_map_list_count(maps); i++) {
        bw_map_entry map = bw_map_list_entry(maps, i);
        json_array_append_new(entries, json_pack("{so so so}", "map", bw_json_text(map.name), "game",
                                                 bw_json_text(map.game), "file", bw_json_text(map.source)));
    }
    bw_print_json(json_pack("{so}", "maps", entries));
}

static int widened(int width, const char *text)
{
    int needed = (int)BW_MIN(strlen(text), WIDEST_COLUMN);
    return BW_MAX(width, needed);
}

static void print_text(const bw_map_list *maps)
{
    int name_width = 0, game_width = 0;
    for (uint32_t i = 0; i < bw_map_list_count(maps); i++) {
        name_width = widened(name_width, bw_map_list_entry(maps, i).name);
        game_width = widened(game_width, bw_map_list_entry(maps, i).game);
    }
    for (uint32_t i = 0; i < bw_map_list_count(maps); i++) {
        bw_map_entry map = bw_map_list_entry(maps, i);
        bw_print_line(stdout, "%-*s  %-*s  %s", name_width, map.name, game_width, map.game, map.source);
    }
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *maps = bw_map_list_from_args(args, &error);
    if (!maps)
        return bw_report(&error);
    bw_map_list_add_games(maps);
    bw_print_notes(bw_map_list_notes(maps), &(uint32_t){0});
    if (!bw_map_list_count(maps))
        fputs("bspwalk: note: no maps were found; name a folder of pk3s with --game\n", stderr);
    if (bw_args_has(args, "--json"))
        print_json(maps);
    else
        print_text(maps);
    bw_map_list_destroy(maps);
    return BW_EXIT_DONE;
}

const bw_verb bw_verb_maps = {
    .name = "maps",
    .operands = "",
    .summary = "list the maps that can be opened by name",
    .details = "Each line has a map, its game and its file. Of installed games that share a name, the first listed is\n"
               "the one that the name opens.\n\n"
               "Examples:\n"
               "  bspwalk maps\n"
               "  bspwalk maps --game ~/quake3/baseq3 --json\n",
    .options = {bw_game_folder_options, bw_json_options},
    .run = run,
};
