// Open addressing with linear probing, in a power-of-two table that is kept at most half full.
#include "base/string_map.h"

#include "base/random.h"

struct bw_string_map_entry {
    bw_text name; ///< NULL in a free slot
    uint32_t hash, value;
};

// Seeded by an address, which differs from run to run, against hash flooding by a crafted file.
static uint32_t hash_of(bw_text name)
{
    static const char anchor;
    uint64_t hash = bw_hash64((uintptr_t)&anchor);
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ hash >> 32 ^ (uint8_t)bw_fold_case(name.start[i])) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)bw_hash64(hash);
}

static struct bw_string_map_entry *probe(const bw_string_map *map, bw_text name, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct bw_string_map_entry *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->name.start || (slot->hash == hash && bw_text_equal(slot->name, name)))
            return slot;
    }
}

uint32_t bw_string_map_find(const bw_string_map *map, bw_text name)
{
    const struct bw_string_map_entry *slot = map->count ? probe(map, name, hash_of(name)) : NULL;
    return slot && slot->name.start ? slot->value : BW_NONE;
}

static void grow(bw_string_map *map)
{
    bw_string_map old = *map;
    map->capacity = BW_MAX(2 * old.capacity, 64);
    map->slots = BW_NEW(struct bw_string_map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name.start)
            *probe(map, old.slots[i].name, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

uint32_t *bw_string_map_slot(bw_string_map *map, bw_text name)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = hash_of(name);
    struct bw_string_map_entry *slot = probe(map, name, hash);
    if (!slot->name.start) {
        *slot = (struct bw_string_map_entry){name.start ? name : bw_text_of(""), hash, BW_NONE};
        map->count++;
    }
    return &slot->value;
}

void bw_string_map_free(bw_string_map *map)
{
    free(map->slots);
    *map = (bw_string_map){0};
}
