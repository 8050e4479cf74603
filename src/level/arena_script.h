/// Arena scripts: the files that list maps for Quake III's menus, with a title and modes of play for each.
#pragma once

#include "files/files.h"

typedef struct {
    bw_text block;                ///< with its braces
    bw_text title, author, modes; ///< empty if the key is absent
    uint32_t line;
    bw_bytes script; ///< which holds those texts; free its `data`
} bw_arena_script_entry;

/// The first entry for the map in `script`, which may be NULL. After false there is nothing to free.
bool bw_read_arena_script(bw_files *files, const bw_file *script, const char *map, bw_arena_script_entry *entry);

/// The .arena scripts that name the map, in the order of bw_files_list. Free its `items`. A mount's scripts are read
/// only once, however many maps ask.
bw_file_list bw_arena_scripts_naming(bw_files *files, const char *map);
