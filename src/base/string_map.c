#include "base/string_map.h"

#include "base/random.h"

struct bw_name_slot {
    bw_text name; ///< NULL in a free slot
    uint32_t hash, value;
};

// Seeded by an address, which differs from run to run, so that no file can be made of names that all collide.
static uint32_t hash_of(bw_text name)
{
    static const char anchor;
    uint64_t hash = bw_scramble((uintptr_t)&anchor);
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ hash >> 32 ^ (uint8_t)bw_fold(name.start[i])) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)bw_scramble(hash);
}

static struct bw_name_slot *probe(const bw_names *names, bw_text name, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct bw_name_slot *slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->name.start || (slot->hash == hash && bw_text_equal(slot->name, name)))
            return slot;
    }
}

uint32_t bw_names_find(const bw_names *names, bw_text name)
{
    const struct bw_name_slot *slot = names->count ? probe(names, name, hash_of(name)) : NULL;
    return slot && slot->name.start ? slot->value : BW_NONE;
}

static void grow(bw_names *names)
{
    bw_names old = *names;
    names->capacity = BW_MAX(2 * old.capacity, 64);
    names->slots = BW_NEW(struct bw_name_slot, names->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name.start)
            *probe(names, old.slots[i].name, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

uint32_t *bw_names_slot(bw_names *names, bw_text name)
{
    if (2 * names->count >= names->capacity)
        grow(names);
    uint32_t hash = hash_of(name);
    struct bw_name_slot *slot = probe(names, name, hash);
    if (!slot->name.start) {
        *slot = (struct bw_name_slot){name.start ? name : bw_text_of(""), hash, BW_NONE};
        names->count++;
    }
    return &slot->value;
}

void bw_names_free(bw_names *names)
{
    free(names->slots);
    *names = (bw_names){0};
}
