/// Which entities target which, by their keys alone: in any mode of play, and whatever their classes.
#pragma once

#include "base/memory.h"
#include "base/string_map.h"
#include "bsp/entities.h"

/// For each name, a linked list of the entities that use it, in file order.
typedef struct {
    bw_string_map firsts;
    BW_ARRAY(struct bw_name_use) uses;
} bw_name_index;

typedef struct {
    const bw_entities *entities;
    bw_name_index named, targeting;
} bw_entity_links;

/// At most BW_LIMIT_ENTITY_LINKS entities, each once. Free its `items`.
typedef BW_ARRAY(uint32_t) bw_linked_entities;

/// `entities` must outlive it.
bw_entity_links bw_entity_links_create(const bw_entities *entities);
void bw_entity_links_free(bw_entity_links *links);

bw_linked_entities bw_entity_targets(const bw_entity_links *links, uint32_t entity);
bw_linked_entities bw_entity_targeted_by(const bw_entity_links *links, uint32_t entity);
