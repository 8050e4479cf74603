#include "base/string_map.h"

#include "base/random.h"

struct bw_string_map_entry {
    bw_text name; ///< NULL in a free slot
    uint32_t hash, value;
};

// Seeded by an address, which differs from run to run, so that no file can be made of names that all collide.
static uint32_t hash_of(bw_text name)
{
    static const char anchor;
    uint64_t hash = bw_hash64((uintptr_t)&anchor);
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ hash >> 32 ^ (uint8_t)bw_fold_case(name.start[i])) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)bw_hash64(hash);
}

static struct bw_string_map_entry *probe(const bw_string_map *names, bw_text name, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct bw_string_map_entry *slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->name.start || (slot->hash == hash && bw_text_equal(slot->name, name)))
            return slot;
    }
}

uint32_t bw_string_map_find(const bw_string_map *names, bw_text name)
{
    const struct bw_string_map_entry *slot = names->count ? probe(names, name, hash_of(name)) : NULL;
    return slot && slot->name.start ? slot->value : BW_NONE;
}

static void grow(bw_string_map *names)
{
    bw_string_map old = *names;
    names->capacity = BW_MAX(2 * old.capacity, 64);
    names->slots = BW_NEW(struct bw_string_map_entry, names->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name.start)
            *probe(names, old.slots[i].name, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

uint32_t *bw_string_map_slot(bw_string_map *names, bw_text name)
{
    if (2 * names->count >= names->capacity)
        grow(names);
    uint32_t hash = hash_of(name);
    struct bw_string_map_entry *slot = probe(names, name, hash);
    if (!slot->name.start) {
        *slot = (struct bw_string_map_entry){name.start ? name : bw_text_of(""), hash, BW_NONE};
        names->count++;
    }
    return &slot->value;
}

void bw_string_map_free(bw_string_map *names)
{
    free(names->slots);
    *names = (bw_string_map){0};
}
