/// Loading a level as the command line asks for it.
#pragma once

#include "app/args.h"
#include "level/map_list.h"
#include "places/places.h"
#include "render/renderer.h"

/// The built-in level, which the build makes from assets/builtin.
extern const bw_embedded bw_builtin_archive;

/// An empty map list that knows each `--game` and the built-in level. NULL on failure.
bw_map_list *bw_map_list_from_args(const bw_args *args, bw_error *error);

/// The request with its `games`, `profile` and `plain` taken from the options, and with the built-in level.
bw_level_request bw_request_from_args(const bw_args *args, bw_level_request request);
/// Loads that request.
bw_level *bw_level_from_args(const bw_args *args, bw_level_request request, bw_error *error);

/// A level with its scene and renderer, for the window and for offscreen drawing. It is made in two stages, so that
/// the slow one can run on a thread while OpenGL starts or another map is drawn. Starts zeroed.
typedef struct {
    bw_level *level;
    bw_scene *scene;
    bw_renderer *renderer;
    bw_destination start; ///< where `place` leads, or else the level's own first view
    bw_error error;       ///< why there is no scene
    uint32_t notes_printed;
} bw_loaded_map;

/// Stage one, on any thread: the level and its scene. The level is entry `index` of `maps`, or `request.map` if `maps`
/// is NULL. `place` is a name as for `--goto`, or NULL.
bool bw_map_load(bw_loaded_map *map, const bw_args *args, bw_map_list *maps, uint32_t index, bw_level_request request,
                 const char *place);
/// Stage two, on the OpenGL thread: the renderer. Reports a failure of either stage.
bool bw_map_upload(bw_loaded_map *map, bw_error *error);
void bw_map_unload(bw_loaded_map *map);
