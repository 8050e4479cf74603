#include "bsp/entity_links.h"

#include "base/limits.h"

struct bw_name_use {
    uint32_t entity, next;
};

static const char *const name_keys[] = {"targetname", NULL};
static const char *const target_keys[] = {"target", "target2", "target3", "target4", "killtarget", NULL};

static bw_name_index index_names(const bw_entities *entities, const char *const *keys)
{
    bw_name_index index = {0};
    for (uint32_t i = entities->count; i--;) {
        for (const char *const *key = keys; *key; key++) {
            const char *name = bw_entity_value(&entities->items[i], *key);
            if (!name || !*name)
                continue;
            uint32_t *first = bw_string_map_slot(&index.firsts, bw_text_of(name));
            BW_PUSH(index.uses, (struct bw_name_use){i, *first});
            *first = index.uses.count - 1;
        }
    }
    return index;
}

bw_entity_links bw_entity_links_create(const bw_entities *entities)
{
    return (bw_entity_links){entities, index_names(entities, name_keys), index_names(entities, target_keys)};
}

void bw_entity_links_free(bw_entity_links *links)
{
    bw_string_map_free(&links->named.firsts);
    bw_string_map_free(&links->targeting.firsts);
    free(links->named.uses.items);
    free(links->targeting.uses.items);
}

static void add_once(bw_linked_entities *found, uint32_t entity)
{
    for (uint32_t i = found->count; i--;)
        if (found->items[i] == entity)
            return;
    BW_PUSH(*found, entity);
}

static bw_linked_entities follow(const bw_name_index *index, const bw_entity *entity, const char *const *keys)
{
    bw_linked_entities found = {0};
    for (; *keys; keys++) {
        const char *name = bw_entity_value(entity, *keys);
        uint32_t use = name ? bw_string_map_find(&index->firsts, bw_text_of(name)) : BW_NONE;
        for (; use != BW_NONE && found.count < BW_LIMIT_ENTITY_LINKS; use = index->uses.items[use].next)
            add_once(&found, index->uses.items[use].entity);
    }
    return found;
}

bw_linked_entities bw_entity_targets(const bw_entity_links *links, uint32_t entity)
{
    return follow(&links->named, &links->entities->items[entity], target_keys);
}

bw_linked_entities bw_entity_targeted_by(const bw_entity_links *links, uint32_t entity)
{
    return follow(&links->targeting, &links->entities->items[entity], name_keys);
}
