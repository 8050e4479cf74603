/// Arena scripts: the files that list maps for Quake III's menus, with a title and modes of play for each.
#pragma once

#include "level/level.h"

/// A value is NULL if its key is absent.
typedef struct {
    char *title, *author, *modes;
    uint32_t line;
} bw_arena_script_entry;

/// The first entry for the level in `script`, which may be NULL. After false there is nothing to free.
bool bw_read_arena_script(const bw_level *level, const bw_file *script, bw_arena_script_entry *entry);
void bw_arena_script_entry_free(bw_arena_script_entry *entry);
