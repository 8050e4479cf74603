// bspwalk maps: the maps that can be opened by name, or all those below some folders.
#include "base/os.h"
#include "browse/details.h"
#include "cli/verb.h"

enum { WIDEST_COLUMN = 40, GAME_COLUMN = 16 };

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

static int compare_maps(const void *a, const void *b)
{
    return bw_compare_found_maps(a, b);
}

static json_t *text_or_null(const char *text)
{
    return *text ? bw_json_text(text) : json_null();
}

// Returns false if a map cannot be read.
static bool print_found(bw_found_maps maps, const bw_args *args)
{
    bw_map_reader reader = bw_map_reader_create(args->games.items, args->games.count, false);
    json_t *entries = bw_args_has(args, "--json") ? json_array() : NULL;
    bool all_read = true;
    int name_width = 0;
    for (uint32_t i = 0; i < maps.count; i++)
        name_width = widened(name_width, maps.items[i].name);
    for (uint32_t i = 0; i < maps.count; i++) {
        const bw_found_map *map = &maps.items[i];
        bw_map_details details = bw_read_map_details(&reader, map);
        if (*details.problem)
            bw_print_line(stderr, "bspwalk: %s", details.problem);
        all_read &= !*details.problem;
        if (entries)
            json_array_append_new(entries,
                                  json_pack("{so so so so so so}", "map", bw_json_text(map->name), "game",
                                            bw_json_text(details.game), "file", bw_json_text(map->source), "title",
                                            text_or_null(details.title), "author", text_or_null(details.author),
                                            "modes", text_or_null(details.modes)));
        else
            bw_print_line(stdout, "%-*s  %-*s  %s%s%s", name_width, map->name, GAME_COLUMN, details.game, map->source,
                          *details.title ? "  " : "", details.title);
    }
    if (entries)
        bw_print_json(json_pack("{so}", "maps", entries));
    bw_map_reader_free(&reader);
    return all_read;
}

static int list_folders(const bw_args *args)
{
    int code = BW_EXIT_DONE;
    bw_map_finder finder = {.notes = bw_notes_create()};
    for (uint32_t i = 0; i < args->operands.count; i++) {
        const char *path = args->operands.items[i];
        bw_error error;
        if (bw_os_check_access(path, &error) && (bw_os_stat(path).kind != BW_PATH_MISSING ||
                                                 bw_fail(&error, BW_NOT_FOUND, "%s: no such folder or file", path)))
            bw_finder_add(&finder, path);
        else
            code = bw_report(&error);
    }
    bw_found_maps maps = {0};
    while (bw_finder_step(&finder, &maps))
        continue;
    bw_sort(maps.items, maps.count, sizeof *maps.items, compare_maps);
    bw_print_notes(finder.notes, &(uint32_t){0});
    if (!maps.count && code == BW_EXIT_DONE)
        fputs("bspwalk: note: no maps were found\n", stderr);
    if (!print_found(maps, args) || bw_notes_count(finder.notes))
        code = BW_EXIT_FILE;
    bw_found_maps_free(&maps);
    bw_notes_destroy(finder.notes);
    bw_finder_free(&finder);
    return code;
}

static int run(const bw_args *args)
{
    bw_error error;
    bw_map_list *maps = bw_map_list_from_args(args, &error);
    if (!maps)
        return bw_report(&error);
    if (args->operands.count) {
        bw_map_list_destroy(maps);
        return list_folders(args);
    }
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
    .operands = "[FOLDER...]",
    .summary = "list the installed maps, or those in a folder",
    .details =
        "Each line has a map, its game and its file. Of installed games that share a name, the first listed is\n"
        "the one that the name opens. With folders or archives, it lists every version of every map in them and\n"
        "in their subfolders, with its title.\n\n"
        "Examples:\n"
        "  bspwalk maps\n"
        "  bspwalk maps ~/Downloads\n"
        "  bspwalk maps --game ~/quake3/baseq3 --json\n",
    .max_operands = UINT32_MAX,
    .options = {bw_game_folder_options, bw_json_options},
    .run = run,
};
