// The text of the entity lump: the entities that Quake III needs, without those that only the compiler reads.
#include "compile/output.h"

// `model` is 0 for an entity with no inline model.
static void write_entity(bw_buffer *text, const bw_entity *entity, uint32_t model, bw_vec3 origin)
{
    bw_buffer_print(text, "{\n");
    for (uint32_t i = 0; i < entity->pair_count; i++) {
        bw_text key = bw_text_of(entity->pairs[i].key);
        bool replaced = model && (bw_text_is(key, "model") || bw_text_is(key, "origin"));
        if (!replaced && !bw_text_starts(key, "_tb_"))
            bw_buffer_print(text, "\"%s\" \"%s\"\n", entity->pairs[i].key, entity->pairs[i].value);
    }
    if (model)
        bw_buffer_print(text, "\"model\" \"*%u\"\n", model);
    if (model && bw_length(origin) > 0) {
        uint32_t start = text->count;
        bw_buffer_print(text, "\"origin\" \"%.9g %.9g %.9g\"\n", origin.x, origin.y, origin.z);
        // A program that uses the library may have set a locale with decimal commas.
        for (char *comma = strchr(text->items + start, ','); comma; comma = strchr(comma, ','))
            *comma = '.';
    }
    bw_buffer_print(text, "}\n");
}

static bool keeps_lights(const bw_compile_state *state)
{
    return bw_entity_number(state->source->entities.items, "_keeplights", 0) != 0;
}

static bool is_dropped(const bw_compile_state *state, uint32_t entity, bool with_lights)
{
    bw_text class_name = bw_text_of(state->source->entities.items[entity].class_name);
    return entity && (!state->entity_submodels.items[entity] || bw_text_is(class_name, "misc_model") ||
                      (!with_lights && bw_text_is(class_name, "light")));
}

void bw_map_entity_sources(const bw_compile_state *state, bw_source_map *sources)
{
    const bw_entities *entities = &state->source->entities;
    bool with_lights = keeps_lights(state);
    for (uint32_t i = 0; i < entities->count; i++)
        if (!is_dropped(state, i, with_lights))
            BW_PUSH(sources->entities, bw_entity_site(state->source, i));
    bw_buffer text = {0};
    bw_buffer_add(&text, "", 0);
    for (uint32_t i = 0; i < entities->count; i++) {
        if (is_dropped(state, i, with_lights)) {
            BW_PUSH(sources->entities, bw_entity_site(state->source, i));
            write_entity(&text, &entities->items[i], 0, (bw_vec3){0});
        }
    }
    sources->dropped_entities = text.items;
}

char *bw_entity_text(const bw_compile_state *state, bool with_lights)
{
    const bw_entities *entities = &state->source->entities;
    with_lights |= keeps_lights(state);
    bw_buffer text = {0};
    write_entity(&text, entities->items, 0, (bw_vec3){0});
    for (uint32_t i = 1; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        uint32_t submodel = state->entity_submodels.items[i];
        if (is_dropped(state, i, with_lights))
            continue;
        if (submodel != BW_NONE)
            write_entity(&text, entity, submodel, state->submodels.items[submodel].origin);
        else
            write_entity(&text, entity, 0, (bw_vec3){0});
        if (submodel == BW_NONE && bw_needs_inline_model(entity) && !bw_entity_value(entity, "model"))
            bw_compile_warn(state, "empty-entity", state->source->lines.items[i],
                            "the %s has no brushes, so Quake III would refuse the map", entity->class_name);
    }
    return text.items;
}
