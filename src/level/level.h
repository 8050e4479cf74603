/// From a MAP argument to a loaded level.
#pragma once

#include "base/notes.h"
#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "compile/compile.h"
#include "files/files.h"
#include "material/material.h"

#include <bspwalk/level.h>

/// The MAP argument for the built-in level.
#define BW_BUILTIN "@builtin"

typedef struct {
    const char *map;          ///< a path, FILE.pk3:NAME or a bare name
    const char *const *games; ///< folders, of which the last wins; with none, installed games are searched
    uint32_t game_count;
    const bw_embedded *builtin; ///< the pk3 that BW_BUILTIN stands for, or NULL
    const bw_profile *profile;  ///< the game whose rules hold, or NULL to recognise it
    const bw_files
        *base_game; ///< from bw_files_create_stock, or NULL. The map's archive and this are then the whole path
    const char *excluded_archive; ///< one whose files are not to be used, or NULL
    bw_play_mode play_mode;       ///< decides which entities take part
    bool with_materials, with_collision;
    bool with_file;  ///< keep the bytes of the .bsp
    bool plain;      ///< traces walk the node tree instead of the BVH: the same answers, slower
    bw_watch *watch; ///< NULL, or told of all that the level is made from, even if it fails; it must outlive the level
    /// NULL, or a flag that outlives the level. Setting it makes a compile fail, and cuts short the level's checks.
    const atomic_bool *cancel;
} bw_level_request;

struct bw_level {
    char *name;    ///< bare, such as "oa_dm1"
    char *source;  ///< the file, as bw_file_describe writes it
    char *path;    ///< the file on disk that holds it: the map itself or an archive; else BW_BUILTIN
    char *game;    ///< the name or folder of the game that supplies its assets, or NULL
    bw_bytes file; ///< empty unless asked for
    bw_bsp bsp;
    bw_entities entities;
    bw_leak leak;                ///< of a .map, which is compiled as it is loaded
    bw_source_map sources;       ///< empty unless it is a .map
    bw_entities source_entities; ///< see bw_all_entities
    bw_notes *notes;
    const atomic_bool *cancel;      ///< the request's
    uint32_t loading_note_count;    ///< the notes after these come from using the level
    bw_files *files;                ///< the search path for assets; it may be partial without `with_materials`
    bw_materials *materials;        ///< NULL unless asked for, or needed to compile
    struct bw_collision *collision; ///< NULL unless asked for
    struct bw_places *places;       ///< comes with collision
};

/// The level's entities by their own numbers, and after them those that only its .map has, such as lights.
static inline const bw_entities *bw_all_entities(const bw_level *level)
{
    return level->source_entities.count ? &level->source_entities : &level->entities;
}

/// Every level is loaded by this, or by its second half, bw_map_list_load. The public bw_level_open is this with
/// collision only. NULL on failure. For many maps, see map_list.h.
bw_level *bw_level_load(const bw_level_request *request, bw_error *error);
