// Bakes each misc_model's MD3 into the world, as triangle meshes (q3map2: InsertModel).
#include "base/limits.h"
#include "base/string_map.h"
#include "compile/surfaces/surfaces.h"
#include "material/md3.h"

/// Quake III draws fewer than 1000 vertices in a batch.
enum { MAX_MESH_VERTICES = 999 };

typedef struct {
    bw_md3 md3;
    char *problem; ///< why there is no model, or NULL
} loaded_model;

typedef struct {
    bw_vec3 origin, scale;
    bw_axes axes;
} transform;

static loaded_model load_model(bw_files *files, const char *name)
{
    loaded_model model = {0};
    const bw_file *file = bw_files_find(files, name);
    bw_bytes bytes = {0};
    bw_error error;
    if (!bw_text_ends(bw_text_of(name), ".md3"))
        model.problem = bw_format("only MD3 models are supported");
    else if (!file)
        model.problem = bw_format("there is no such file");
    else if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, &error) ||
             !bw_md3_read(&model.md3, bytes.data, bytes.size, &error))
        model.problem = bw_format("%s", error.message);
    free(bytes.data);
    return model;
}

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

static void add_surface(bw_surfaces *out, const bw_md3_surface *surface, const transform *to_world)
{
    bw_vec3 scale = to_world->scale;
    bool mirrored = scale.x * scale.y * scale.z < 0;
    bw_vertex *vertices = bw_duplicate(surface->vertices, surface->vertex_count, sizeof *vertices);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        bw_vec3 n = vertices[i].normal;
        // Normals go by the inverse transpose of the scale, here multiplied by its determinant.
        n = (bw_vec3){n.x * scale.y * scale.z, n.y * scale.x * scale.z, n.z * scale.x * scale.y};
        vertices[i].normal = bw_normalize(bw_rotate(to_world->axes, bw_scale(n, mirrored ? -1 : 1)));
        vertices[i].position = transform_point(to_world, vertices[i].position);
        bounds = bw_bounds_add_point(bounds, vertices[i].position);
    }
    uint32_t *indices = BW_NEW(uint32_t, surface->index_count);
    for (uint32_t i = 0; i < surface->index_count; i++)
        indices[i] = surface->indices[mirrored ? surface->index_count - 1 - i : i];
    bw_face face = {bw_map_material_index(out->state, bw_path_stem(bw_text_of(surface->material))),
                    bw_fog_at(out, bounds), .type = BW_FACE_MESH};
    if (bw_is_drawn(out->state, face.shader))
        bw_add_triangles(out, face, vertices, surface->vertex_count, indices, surface->index_count, MAX_MESH_VERTICES);
    free(indices);
    free(vertices);
}

static void add_model(bw_surfaces *out, uint32_t entity, const char *name, const loaded_model *model)
{
    const bw_compile_state *state = out->state;
    transform to_world = entity_transform(&state->source->entities.items[entity]);
    const char *problem = model->problem;
    if (!problem && !is_in_range(&model->md3, &to_world))
        problem = "it reaches too far from the origin";
    if (!problem && state->materials.count > 2 * BW_LIMIT_SOURCE_MATERIALS)
        problem = "the map has too many textures";
    if (problem)
        bw_compile_warn(state, "bad-model", state->source->lines.items[entity], "the model \"%s\" is left out: %s",
                        name, problem);
    for (uint32_t i = 0; !problem && i < model->md3.surface_count; i++)
        add_surface(out, &model->md3.surfaces[i], &to_world);
}

void bw_add_misc_models(bw_surfaces *out)
{
    const bw_entities *entities = &out->state->source->entities;
    bw_string_map names = {0};
    BW_ARRAY(loaded_model) models = {0};
    BW_RESERVE(models, 1);
    for (uint32_t i = 0; i < entities->count && out->vertices.count < BW_LIMIT_COMPILED_VERTICES; i++) {
        if (!bw_text_is(bw_text_of(entities->items[i].class_name), "misc_model"))
            continue;
        const char *value = bw_entity_value(&entities->items[i], "model"), *name = value ? value : "";
        uint32_t *slot = bw_string_map_slot(&names, bw_text_of(name));
        if (*slot == BW_NONE) {
            *slot = models.count;
            BW_PUSH(models, load_model(out->state->options->files, name));
        }
        add_model(out, i, name, &models.items[*slot]);
    }
    for (uint32_t i = 0; i < models.count; i++) {
        bw_md3_free(&models.items[i].md3);
        free(models.items[i].problem);
    }
    free(models.items);
    bw_string_map_free(&names);
}
