#include "app/load.h"

#include "app/bookmarks.h"
#include "game/spawn.h"

bw_map_list *bw_map_list_from_args(const bw_args *args, bw_error *error)
{
    bw_map_list *maps = bw_map_list_create(args->games.items, args->games.count, error);
    if (maps)
        bw_map_list_set_builtin(maps, &bw_builtin_archive);
    return maps;
}

bw_level_request bw_request_from_args(const bw_args *args, bw_level_request request)
{
    request.games = args->games.items;
    request.game_count = args->games.count;
    request.profile = args->profile;
    request.plain = bw_args_has(args, "--plain");
    request.builtin = &bw_builtin_archive;
    return request;
}

bw_level *bw_level_from_args(const bw_args *args, bw_level_request request, bw_error *error)
{
    request = bw_request_from_args(args, request);
    return bw_level_load(&request, error);
}

// Where `--goto NAME` leads: a place, or else a bookmark. The level needs its collision.
static bool find_destination(bw_level *level, const char *name, bw_destination *destination, bw_error *error)
{
    *destination = (bw_destination){0};
    bw_place place;
    if (bw_place_find(level->places, name, &place, error))
        return bw_place_destination(level->places, place, destination, error) || bw_fail_in(error, "%s", level->name);
    return bw_bookmark_find(level->name, name, &destination->view, level->notes) ||
           bw_fail_in(error, "%s", level->name);
}

bool bw_map_load(bw_loaded_map *map, const bw_args *args, bw_map_list *maps, uint32_t index, bw_level_request request,
                 const char *place)
{
    request.with_materials = true;
    request.profile = args->profile;
    request.plain = bw_args_has(args, "--plain");
    map->level =
        maps ? bw_map_list_load(maps, index, &request, &map->error) : bw_level_from_args(args, request, &map->error);
    if (!map->level)
        return false;
    map->start.view = bw_first_view(&map->level->bsp, &map->level->entities);
    if (!place || find_destination(map->level, place, &map->start, &map->error))
        map->scene = bw_scene_create(map->level, !bw_args_has(args, "--no-entities"), &map->error);
    return map->scene != NULL;
}

bool bw_map_upload(bw_loaded_map *map, bw_error *error)
{
    if (map->scene)
        map->renderer = bw_renderer_create(map->scene, error);
    else
        *error = map->error;
    return map->renderer != NULL;
}

void bw_map_unload(bw_loaded_map *map)
{
    bw_renderer_destroy(map->renderer);
    bw_scene_destroy(map->scene);
    bw_level_close(map->level);
    *map = (bw_loaded_map){0};
}
