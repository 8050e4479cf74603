/// Where in a .map each part of the compiled level came from. None of this is written to the .bsp.
#pragma once

#include "compile/map_file.h"

/// Numbered as Radiant does: entities from 0 in file order, and brushes and patches together from 0 in each entity.
typedef struct {
    uint32_t entity;
    uint32_t brush; ///< BW_NONE for an entity itself, and for what a misc_model made
    uint32_t line;
    bool structural; ///< it is a brush that seals the map
} bw_source_site;

typedef BW_ARRAY(bw_source_site) bw_source_sites;

/// Empty when zeroed.
typedef struct {
    bw_source_sites faces, brushes; ///< by their numbers in the BSP
    bw_source_sites entities;       ///< those of the BSP, and then those of `dropped_entities`
    char *dropped_entities;         ///< as entity text: lights, misc_models and groups
} bw_source_map;

static inline bw_source_site bw_entity_site(const bw_map_file *source, uint32_t entity)
{
    return (bw_source_site){source->numbers.items[entity], BW_NONE, source->lines.items[entity], false};
}

static inline void bw_source_map_free(bw_source_map *map)
{
    free(map->faces.items);
    free(map->brushes.items);
    free(map->entities.items);
    free(map->dropped_entities);
    *map = (bw_source_map){0};
}
