/// A hash table from names, folded as bw_fold does, to indices.
#pragma once

#include "base/text.h"

/// Empty when zeroed.
typedef struct {
    struct bw_name_slot *slots;
    uint32_t count, capacity;
} bw_names;

/// BW_NONE if the name is absent.
uint32_t bw_names_find(const bw_names *names, bw_text name);

/// The name's value, which is BW_NONE if it is new. The pointer holds until the next call. The table keeps `name`
/// itself, not a copy.
uint32_t *bw_names_slot(bw_names *names, bw_text name);

void bw_names_free(bw_names *names);
