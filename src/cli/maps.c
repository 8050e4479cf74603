// bspwalk maps: the maps that can be opened by name.
#include "cli/verb.h"
#include "level/map_list.h"

#include <stdio.h>

enum { WIDEST_COLUMN = 40 };

static void print_json(const bw_map_list *collection)
{
    json_t *maps = json_array();
    for (uint32_t i = 0; i < bw_map_list_count(collection); i++) {
        bw_map_entry map = bw_map_list_entry(collection, i);
        json_array_append_new(maps, json_pack("{so so so}", "map", bw_json_text(map.name), "game",
                                              bw_json_text(map.game), "file", bw_json_text(map.source)));
    }
    bw_print_json(json_pack("{so}", "maps", maps));
}

static int widened(int width, const char *text)
{
    int needed = (int)BW_MIN(strlen(text), WIDEST_COLUMN);
    return BW_MAX(width, needed);
}

static void print_text(const bw_map_list *collection)
{
    int name_width = 0, game_width = 0;
    for (uint32_t i = 0; i < bw_map_list_count(collection); i++) {
        name_width = widened(name_width, bw_map_list_entry(collection, i).name);
        game_width = widened(game_width, bw_map_list_entry(collection, i).game);
    }
    for (uint32_t i = 0; i < bw_map_list_count(collection); i++) {
        bw_map_entry map = bw_map_list_entry(collection, i);
        char *line = bw_format("%-*s  %-*s  %s", name_width, map.name, game_width, map.game, map.source);
        char *safe = bw_printable_copy(bw_text_of(line));
        puts(safe);
        free(safe);
        free(line);
    }
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *collection = bw_start_collection(args, &error);
    if (!collection)
        return bw_report(&error);
    bw_map_list_add_games(collection);
    uint32_t printed = 0;
    bw_print_notes(bw_map_list_notes(collection), &printed);
    if (!bw_map_list_count(collection))
        fputs("bspwalk: note: no maps were found; name a folder of pk3s with --game\n", stderr);
    if (bw_args_has(args, "--json"))
        print_json(collection);
    else
        print_text(collection);
    bw_map_list_destroy(collection);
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
    .options = {bw_game_options, bw_json_options},
    .run = run,
};
