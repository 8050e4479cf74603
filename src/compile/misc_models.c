// Reads each misc_model, and moves its surfaces into the world (q3map2: AddTriangleModels, InsertModel).
#include "compile/misc_models.h"

#include "base/limits.h"
#include "base/string_map.h"
#include "material/model_file.h"

typedef struct {
    bw_vec3 origin, scale;
    bw_axes axes;
} transform;

static transform entity_transform(const bw_entity *entity)
{
    float scale = bw_entity_number(entity, "modelscale", 0);
    scale = scale != 0 ? scale : 1;
    return (transform){bw_entity_vector(entity, "origin", (bw_vec3){0}),
                       bw_entity_vector(entity, "modelscale_vec", (bw_vec3){scale, scale, scale}),
                       bw_angles_to_axes(bw_entity_angles(entity))};
}

static bw_vec3 transform_point(const transform *to_world, bw_vec3 point)
{
    bw_vec3 scaled = {point.x * to_world->scale.x, point.y * to_world->scale.y, point.z * to_world->scale.z};
    return bw_add(to_world->origin, bw_rotate(to_world->axes, scaled));
}

static bool is_in_range(const bw_md3 *md3, const transform *to_world)
{
    for (int corner = 0; corner < 8; corner++)
        if (!(bw_length(transform_point(to_world, bw_bounds_corner(md3->bounds, corner))) < BW_LIMIT_SOURCE_COORDINATE))
            return false;
    return true;
}

uint32_t bw_placed_material(bw_compile_state *state, const bw_misc_model *placed, uint32_t surface)
{
    const bw_entity *entity = &state->source->entities.items[placed->entity];
    bw_text own = bw_path_stem(bw_text_of(bw_model_of(state, placed)->surfaces[surface].material)), name = own;
    size_t longest = 0;
    // A value is FROM;TO. The longest FROM that ends the name wins, and `*` takes the rest.
    for (uint32_t i = 0; i < entity->pair_count; i++) {
        const char *value = entity->pairs[i].value, *semicolon = strchr(value, ';');
        if (!bw_text_starts(bw_text_of(entity->pairs[i].key), "_remap") || !semicolon || !semicolon[1])
            continue;
        bw_text from = bw_path_stem(bw_text_trimmed((bw_text){value, (size_t)(semicolon - value)}));
        bool matches = from.length > longest && from.length <= own.length &&
                       bw_text_equal(from, (bw_text){own.start + own.length - from.length, from.length});
        if (matches || (!longest && bw_text_is(from, "*")))
            name = bw_path_stem(bw_text_trimmed(bw_text_of(semicolon + 1)));
        longest = matches ? from.length : longest;
    }
    return bw_map_material_index(state, name);
}

bw_placed_surface bw_place_surface(bw_compile_state *state, const bw_misc_model *placed, uint32_t surface)
{
    const bw_md3_surface *own = &bw_model_of(state, placed)->surfaces[surface];
    transform to_world = entity_transform(&state->source->entities.items[placed->entity]);
    bw_vec3 scale = to_world.scale;
    bool mirrored = scale.x * scale.y * scale.z < 0;
    bw_vertex *vertices = bw_duplicate(own->vertices, own->vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < own->vertex_count; i++) {
        bw_vec3 n = vertices[i].normal;
        // Normals go by the inverse transpose of the scale, here multiplied by its determinant.
        n = (bw_vec3){n.x * scale.y * scale.z, n.y * scale.x * scale.z, n.z * scale.x * scale.y};
        vertices[i].normal = bw_normalize(bw_rotate(to_world.axes, bw_scale(n, mirrored ? -1 : 1)));
        vertices[i].position = transform_point(&to_world, vertices[i].position);
    }
    uint32_t *indices = BW_NEW(uint32_t, own->index_count);
    for (uint32_t i = 0; i < own->index_count; i++)
        indices[i] = own->indices[mirrored ? own->index_count - 1 - i : i];
    return (bw_placed_surface){bw_placed_material(state, placed, surface), vertices, indices, own->vertex_count,
                               own->index_count};
}

static bw_model_file load_model(bw_files *files, const char *name)
{
    bw_model_file model = {0};
    const bw_file *file = bw_files_find(files, name);
    bw_error error;
    if (!file)
        model.problem = bw_format("there is no such file");
    else if (!bw_model_file_read(&model.mesh, files, file, &error))
        model.problem = bw_format("%s", error.message);
    return model;
}

static void add_target_name(bw_string_map *names, const bw_entities *entities, uint32_t entity)
{
    const char *name = bw_entity_value(&entities->items[entity], "targetname");
    if (name && *name && !bw_is_world_entity(&entities->items[entity])) {
        uint32_t *slot = bw_string_map_slot(names, bw_text_of(name));
        *slot = BW_MIN(*slot, entity);
    }
}

// The entities that a model may join: those with brushes or patches.
static bw_string_map list_targets(const bw_map_file *source)
{
    bw_string_map names = {0};
    for (uint32_t i = 0; i < source->brushes.count; i++)
        add_target_name(&names, &source->entities, source->brushes.items[i].entity);
    for (uint32_t i = 0; i < source->patches.count; i++)
        add_target_name(&names, &source->entities, source->patches.items[i].entity);
    return names;
}

static void add_model(bw_compile_state *state, bw_misc_model placed, const char *name, const bw_string_map *targets)
{
    const bw_entity *entity = &state->source->entities.items[placed.entity];
    const bw_model_file *model = &state->model_files.items[placed.file];
    transform to_world = entity_transform(entity);
    const char *problem = model->problem;
    if (!problem && !is_in_range(&model->mesh, &to_world))
        problem = "it reaches too far from the origin";
    if (!problem && state->materials.count > 2 * BW_LIMIT_SOURCE_MATERIALS)
        problem = "the map has too many textures";
    if (problem) {
        bw_compile_warn(state, "bad-model", state->source->lines.items[placed.entity],
                        "the model \"%s\" is left out: %s", name, problem);
        return;
    }
    // Its materials are listed now, so that they count against the limit above.
    for (uint32_t i = 0; i < model->mesh.surface_count; i++)
        bw_placed_material(state, &placed, i);
    const char *target = bw_entity_value(entity, "target");
    uint32_t owner = target ? bw_string_map_find(targets, bw_text_of(target)) : BW_NONE;
    bw_lists_add(&state->entity_models, owner == BW_NONE ? 0 : owner, state->misc_models.count);
    BW_PUSH(state->misc_models, placed);
}

void bw_load_misc_models(bw_compile_state *state)
{
    const bw_entities *entities = &state->source->entities;
    bw_string_map names = {0}, targets = list_targets(state->source);
    for (uint32_t i = 0; i < entities->count; i++) {
        if (!bw_text_is(bw_text_of(entities->items[i].class_name), "misc_model"))
            continue;
        const char *value = bw_entity_value(&entities->items[i], "model"), *name = value ? value : "";
        uint32_t *slot = bw_string_map_slot(&names, bw_text_of(name));
        if (*slot == BW_NONE) {
            *slot = state->model_files.count;
            BW_PUSH(state->model_files, load_model(state->options->files, name));
        }
        add_model(state, (bw_misc_model){i, *slot}, name, &targets);
    }
    bw_lists_close(&state->entity_models, entities->count);
    bw_string_map_free(&names);
    bw_string_map_free(&targets);
}
