/// Two ways to group indices: union-find, and a list for each key.
#pragma once

#include "base/memory.h"

typedef BW_ARRAY(uint32_t) bw_indices;

/// Union-find (disjoint sets). Each item starts in a set of its own. The root of a set is its lowest item.
uint32_t *bw_sets_create(uint32_t count);
uint32_t bw_sets_find(uint32_t *parents, uint32_t item);
void bw_sets_union(uint32_t *parents, uint32_t a, uint32_t b);

/// A list of values for each key, in one array (compressed sparse rows). Add in any order, then close it to read.
typedef struct {
    bw_indices keys, values;
    uint32_t *starts; ///< once closed, key k has `values` from starts[k] to starts[k + 1], in the order added
} bw_lists;

void bw_lists_add(bw_lists *lists, uint32_t key, uint32_t value);
void bw_lists_close(bw_lists *lists, uint32_t key_count);
void bw_lists_free(bw_lists *lists);
