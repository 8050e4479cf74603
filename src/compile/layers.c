// TrenchBroom's layers. A layer or a group is a func_group with a `_tb_id`, and an entity names the one that holds it
// by `_tb_layer` or `_tb_group`. The worldspawn is the default layer, which holds all others.
#include "base/limits.h"
#include "base/string_map.h"
#include "compile/map_file.h"

static bool is_layer(const bw_entity *entity)
{
    const char *type = bw_entity_value(entity, "_tb_type");
    return type && strcmp(type, "_tb_layer") == 0;
}

// BW_NONE if it is missing, or the groups form a loop.
static uint32_t layer_of(const bw_entities *entities, const bw_string_map *ids, uint32_t index)
{
    for (int depth = 0; depth < BW_LIMIT_GROUP_DEPTH && index != BW_NONE; depth++) {
        const bw_entity *entity = &entities->items[index];
        if (!index || is_layer(entity))
            return index;
        const char *group = bw_entity_value(entity, "_tb_group");
        const char *parent = group ? group : bw_entity_value(entity, "_tb_layer");
        index = parent ? bw_string_map_find(ids, bw_text_of(parent)) : 0;
    }
    return BW_NONE;
}

bool *bw_find_omitted(const bw_entities *entities)
{
    bw_string_map ids = {0};
    for (uint32_t i = 1; i < entities->count; i++) {
        const char *id = bw_entity_value(&entities->items[i], "_tb_id");
        if (id)
            *bw_string_map_slot(&ids, bw_text_of(id)) = i;
    }
    bool *omitted = NULL;
    for (uint32_t i = 0; i < entities->count; i++) {
        uint32_t layer = layer_of(entities, &ids, i);
        if (layer == BW_NONE || bw_entity_number(&entities->items[layer], "_tb_layer_omit_from_export", 0) == 0)
            continue;
        omitted = omitted ? omitted : BW_NEW(bool, entities->count);
        omitted[i] = true;
    }
    bw_string_map_free(&ids);
    return omitted;
}
