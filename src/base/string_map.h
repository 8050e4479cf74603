/// A hash table from strings to indices. Keys are compared as bw_fold_case folds them.
#pragma once

#include "base/text.h"

/// Empty when zeroed.
typedef struct {
    struct bw_string_map_entry *slots;
    uint32_t count, capacity;
} bw_string_map;

/// BW_NONE if the name is absent.
uint32_t bw_string_map_find(const bw_string_map *map, bw_text name);

/// The name's value, which is BW_NONE if it is new. The pointer holds until the next call. The table keeps `name`
/// itself, not a copy.
uint32_t *bw_string_map_slot(bw_string_map *map, bw_text name);

void bw_string_map_free(bw_string_map *map);
