#include "cli/verb.h"

#define GAME_OPTION "--game", "DIR", "a folder of pk3s and loose files; of several, the last wins"

const bw_option bw_game_options[] = {
    {GAME_OPTION},
    {"--profile", "NAME", "the game whose rules hold, such as quake3 or jedi; else it is recognised"},
    {0},
};

const bw_option bw_game_folder_options[] = {{GAME_OPTION}, {0}};

const bw_option bw_json_options[] = {
    {"--json", NULL, "write one JSON document"},
    {0},
};

int bw_collect_maps(bw_map_list *maps, const bw_args *args)
{
    int code = BW_EXIT_DONE;
    bw_error error;
    for (uint32_t i = 0; i < args->operands.count; i++)
        if (!bw_map_list_add(maps, args->operands.items[i], &error))
            code = bw_report(&error);
    uint32_t unread_archives = 0;
    bw_print_notes(bw_map_list_notes(maps), &unread_archives);
    return unread_archives ? BW_EXIT_FILE : code;
}

void bw_print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = bw_format_list(format, arguments), *line = bw_printable_copy(bw_text_of(raw));
    va_end(arguments);
    fprintf(stream, "%s\n", line);
    free(line);
    free(raw);
}

void bw_print_json(json_t *document)
{
    // Nine digits give a float back exactly.
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(document);
}
