#include "cli/info_entities.h"

#include "bsp/entity_links.h"

// Frees the list.
static json_t *links_json(bw_linked_entities linked)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < linked.count; i++)
        json_array_append_new(array, json_integer(linked.items[i]));
    free(linked.items);
    return array;
}

static json_t *entity_json(const bw_level *level, const bw_entity_links *links, uint32_t number)
{
    const bw_entity *entity = &links->entities->items[number];
    json_t *keys = json_object(), *modes = json_array(), *source = json_null();
    for (uint32_t i = 0; i < entity->pair_count; i++) {
        json_t *key = bw_json_text(entity->pairs[i].key);
        json_object_set_new(keys, json_string_value(key), bw_json_text(entity->pairs[i].value));
        json_decref(key);
    }
    for (bw_play_mode mode = 0; mode < BW_PLAY_COUNT; mode++)
        if (bw_entity_in_mode(entity, mode))
            json_array_append_new(modes, json_string(bw_play_mode_names[mode]));
    if (number < level->sources.entities.count) {
        bw_source_site site = level->sources.entities.items[number];
        source = json_pack("{sI sI}", "entity", (json_int_t)site.entity, "line", (json_int_t)site.line);
    }
    return json_pack("{sI so so so so so so}", "entity", (json_int_t)number, "class", bw_json_text(entity->class_name),
                     "keys", keys, "targets", links_json(bw_entity_targets(links, number)), "targeted_by",
                     links_json(bw_entity_targeted_by(links, number)), "modes", modes, "source", source);
}

json_t *bw_entities_json(const bw_level *level)
{
    bw_entity_links links = bw_entity_links_create(bw_all_entities(level));
    json_t *array = json_array();
    for (uint32_t i = 0; i < links.entities->count; i++)
        json_array_append_new(array, entity_json(level, &links, i));
    bw_entity_links_free(&links);
    return array;
}

// Frees the list.
static void print_links(const bw_entities *entities, const char *relation, bw_linked_entities linked)
{
    for (uint32_t i = 0; i < linked.count; i++)
        bw_print_line(stdout, "  %s %u (%s)", relation, linked.items[i], entities->items[linked.items[i]].class_name);
    free(linked.items);
}

void bw_print_entities(const bw_level *level)
{
    const bw_entities *entities = bw_all_entities(level);
    bw_entity_links links = bw_entity_links_create(entities);
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        putchar('\n');
        bw_print_line(stdout, "entity %u: %s", i, entity->class_name);
        if (i < level->sources.entities.count)
            printf("  in the source: entity %u, line %u\n", level->sources.entities.items[i].entity,
                   level->sources.entities.items[i].line);
        for (uint32_t k = 0; k < entity->pair_count; k++)
            bw_print_line(stdout, "  \"%s\" \"%s\"", entity->pairs[k].key, entity->pairs[k].value);
        print_links(entities, "targets", bw_entity_targets(&links, i));
        print_links(entities, "targeted by", bw_entity_targeted_by(&links, i));
    }
    bw_entity_links_free(&links);
}
