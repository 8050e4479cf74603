#include "app/load.h"

bw_string_list bw_game_folders(const bw_args *args)
{
    bw_string_list folders = {0};
    for (uint32_t i = 0; i < args->names.count; i++)
        if (strcmp(args->names.items[i], "--game") == 0)
            BW_PUSH(folders, args->values.items[i]);
    return folders;
}

bw_map_list *bw_start_collection(const bw_args *args, bw_error *error)
{
    bw_string_list folders = bw_game_folders(args);
    bw_map_list *collection = bw_map_list_create(folders.items, folders.count, error);
    free(folders.items);
    if (collection)
        bw_map_list_set_builtin(collection, &bw_builtin_archive);
    return collection;
}

bw_level *bw_load_level(const bw_args *args, bw_level_request request, bw_error *error)
{
    bw_string_list folders = bw_game_folders(args);
    request.games = folders.items;
    request.game_count = folders.count;
    request.builtin = &bw_builtin_archive;
    bw_level *level = bw_level_load(&request, error);
    free(folders.items);
    return level;
}
