#include "compile/lists.h"

uint32_t *bw_sets_create(uint32_t count)
{
    uint32_t *parents = BW_NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

uint32_t bw_sets_find(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

void bw_sets_union(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = bw_sets_find(parents, a);
    b = bw_sets_find(parents, b);
    parents[BW_MAX(a, b)] = BW_MIN(a, b);
}

void bw_lists_add(bw_lists *lists, uint32_t key, uint32_t value)
{
    BW_PUSH(lists->keys, key);
    BW_PUSH(lists->values, value);
}

// A counting sort by key.
void bw_lists_close(bw_lists *lists, uint32_t key_count)
{
    uint32_t count = lists->keys.count, *sorted = BW_NEW(uint32_t, count);
    uint32_t *starts = lists->starts = BW_NEW(uint32_t, (size_t)key_count + 1);
    for (uint32_t i = 0; i < count; i++)
        starts[lists->keys.items[i]]++;
    for (uint32_t key = 0; key < key_count; key++)
        starts[key + 1] += starts[key];
    for (uint32_t i = count; i--;)
        sorted[--starts[lists->keys.items[i]]] = lists->values.items[i];
    free(lists->keys.items);
    free(lists->values.items);
    lists->keys = (bw_indices){0};
    lists->values = (bw_indices){sorted, count, count};
}

void bw_lists_free(bw_lists *lists)
{
    free(lists->keys.items);
    free(lists->values.items);
    free(lists->starts);
    *lists = (bw_lists){0};
}
