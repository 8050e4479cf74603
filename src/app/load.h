/// Loading a level as the command line asks for it.
#pragma once

#include "app/args.h"
#include "level/map_list.h"

/// Each `--game` in order. Free its `items`.
bw_string_list bw_game_folders(const bw_args *args);

/// The built-in level, which the build makes from assets/builtin.
extern const bw_embedded bw_builtin_archive;

/// An empty collection that knows each `--game` and the built-in level. NULL on failure.
bw_map_list *bw_start_collection(const bw_args *args, bw_error *error);

/// bw_level_load, with the request's games taken from `--game`, and with the built-in level.
bw_level *bw_load_level(const bw_args *args, bw_level_request request, bw_error *error);
