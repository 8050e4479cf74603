#include "app/verb.h"

#include "check/check.h"

#include <stdio.h>

const bw_option bw_game_options[] = {
    {"--game", "DIR", "a folder of pk3s and loose files; of several, the last wins"},
    {0},
};

const bw_option bw_json_options[] = {
    {"--json", NULL, "write one JSON document"},
    {0},
};

int bw_report(const bw_error *error)
{
    fprintf(stderr, "bspwalk: %s\n", error->message);
    return error->status == BW_USAGE ? BW_EXIT_USAGE : error->status == BW_NO_DISPLAY ? BW_EXIT_DISPLAY : BW_EXIT_FILE;
}

bw_severity bw_severity_outside_check(bw_note note)
{
    return note.severity == BW_ERROR && strcmp(note.code, "leak") != 0 ? BW_WARNING : note.severity;
}

void bw_print_notes(const bw_notes *notes, uint32_t *printed)
{
    for (; *printed < bw_notes_count(notes); ++*printed) {
        bw_note note = bw_notes_get(notes, *printed);
        fprintf(stderr, "bspwalk: %s: %s\n", bw_severity_name(bw_severity_outside_check(note)), note.message);
    }
}

bw_words bw_game_folders(const bw_args *args)
{
    bw_words folders = {0};
    for (uint32_t i = 0; i < args->names.count; i++)
        if (strcmp(args->names.items[i], "--game") == 0)
            BW_PUSH(folders, args->values.items[i]);
    return folders;
}

bw_collection *bw_start_collection(const bw_args *args, bw_error *error)
{
    bw_words folders = bw_game_folders(args);
    bw_collection *collection = bw_collection_create(folders.items, folders.count, error);
    free(folders.items);
    if (collection)
        bw_collection_set_builtin(collection, &bw_builtin_archive);
    return collection;
}

bw_level *bw_load_level(const bw_args *args, bw_level_request request, bw_error *error)
{
    bw_words folders = bw_game_folders(args);
    request.games = folders.items;
    request.game_count = folders.count;
    request.builtin = &bw_builtin_archive;
    bw_level *level = bw_level_load(&request, error);
    free(folders.items);
    return level;
}

int bw_collect_maps(bw_collection *maps, const bw_args *args)
{
    int code = BW_EXIT_DONE;
    bw_error error;
    for (uint32_t i = 0; i < args->operands.count; i++)
        if (!bw_collection_add(maps, args->operands.items[i], &error))
            code = bw_report(&error);
    uint32_t unread_archives = 0;
    bw_print_notes(bw_collection_notes(maps), &unread_archives);
    return unread_archives ? BW_EXIT_FILE : code;
}

json_t *bw_json_text(const char *text)
{
    char *safe = bw_printable_copy(bw_text_of(text));
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

json_t *bw_json_vector(bw_vec3 vector)
{
    return json_pack("[fff]", (double)vector.x, (double)vector.y, (double)vector.z);
}

void bw_print_json(json_t *document)
{
    // Nine digits give a float back exactly.
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(document);
}
