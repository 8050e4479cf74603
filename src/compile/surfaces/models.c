// A misc_model becomes faces of the world.
#include "base/limits.h"
#include "base/string_map.h"
#include "compile/state.h"
#include "material/md3.h"

/// Below the size of the game's batches.
enum { MAX_MESH_VERTICES = 999 };

typedef struct {
    bw_md3 md3;
    char *fault; ///< why there is no model, or NULL
} loaded_model;

typedef struct {
    bw_vec3 origin, scale;
    bw_axes axes;
} pose;

static loaded_model load_model(bw_files *files, const char *name)
{
    loaded_model model = {0};
    const bw_file *file = bw_files_find(files, name);
    bw_bytes bytes = {0};
    bw_error error;
    if (!bw_text_ends(bw_text_of(name), ".md3"))
        model.fault = bw_format("only MD3 models are supported");
    else if (!file)
        model.fault = bw_format("there is no such file");
    else if (!bw_files_read(files, file, BW_LIMIT_FILE_BYTES, &bytes, &error) ||
             !bw_md3_read(&model.md3, bytes.data, bytes.size, &error))
        model.fault = bw_format("%s", error.message);
    free(bytes.data);
    return model;
}

static pose pose_of(const bw_entity *entity)
{
    float scale = bw_entity_number(entity, "modelscale", 0);
    scale = scale != 0 ? scale : 1;
    return (pose){bw_entity_vector(entity, "origin", (bw_vec3){0}),
                  bw_entity_vector(entity, "modelscale_vec", (bw_vec3){scale, scale, scale}),
                  bw_angles_to_axes(bw_entity_angles(entity))};
}

static bw_vec3 place_point(const pose *at, bw_vec3 point)
{
    bw_vec3 scaled = {point.x * at->scale.x, point.y * at->scale.y, point.z * at->scale.z};
    return bw_add(at->origin, bw_rotate(at->axes, scaled));
}

static bool is_in_reach(const bw_md3 *md3, const pose *at)
{
    for (int corner = 0; corner < 8; corner++)
        if (!(bw_length(place_point(at, bw_bounds_corner(md3->bounds, corner))) < BW_LIMIT_SOURCE_COORDINATE))
            return false;
    return true;
}

static void add_surface(bw_draft *draft, const bw_md3_surface *surface, const pose *at)
{
    bw_vec3 scale = at->scale;
    bool mirrored = scale.x * scale.y * scale.z < 0;
    bw_vertex *vertices = bw_duplicate(surface->vertices, surface->vertex_count, sizeof *vertices);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        bw_vec3 n = vertices[i].normal;
        n = (bw_vec3){n.x * scale.y * scale.z, n.y * scale.x * scale.z, n.z * scale.x * scale.y};
        vertices[i].normal = bw_normalize(bw_rotate(at->axes, bw_scale(n, mirrored ? -1 : 1)));
        vertices[i].position = place_point(at, vertices[i].position);
        bounds = bw_bounds_add_point(bounds, vertices[i].position);
    }
    uint32_t *indices = BW_NEW(uint32_t, surface->index_count);
    for (uint32_t i = 0; i < surface->index_count; i++)
        indices[i] = surface->indices[mirrored ? surface->index_count - 1 - i : i];
    bw_face face = {bw_paint_named(draft, bw_path_stem(bw_text_of(surface->material))), bw_fog_at(draft, bounds),
                    .type = BW_FACE_MESH};
    if (bw_paint_is_drawn(draft, face.shader))
        bw_add_triangles(draft, face, vertices, surface->vertex_count, indices, surface->index_count,
                         MAX_MESH_VERTICES);
    free(indices);
    free(vertices);
}

static void add_model(bw_draft *draft, uint32_t entity, const char *name, const loaded_model *model)
{
    pose at = pose_of(&draft->source->entities.items[entity]);
    const char *fault = model->fault;
    if (!fault && !is_in_reach(&model->md3, &at))
        fault = "it reaches too far from the origin";
    if (!fault && draft->paints.count > 2 * BW_LIMIT_SOURCE_MATERIALS)
        fault = "the map has too many textures";
    if (fault)
        bw_draft_warn(draft, "bad-model", draft->source->lines.items[entity], "the model \"%s\" is left out: %s", name,
                      fault);
    for (uint32_t i = 0; !fault && i < model->md3.surface_count; i++)
        add_surface(draft, &model->md3.surfaces[i], &at);
}

void bw_add_models(bw_draft *draft)
{
    const bw_entities *entities = &draft->source->entities;
    bw_string_map names = {0};
    BW_ARRAY(loaded_model) models = {0};
    BW_RESERVE(models, 1);
    for (uint32_t i = 0; i < entities->count && draft->vertices.count < BW_LIMIT_COMPILED_VERTICES; i++) {
        if (!bw_text_is(bw_text_of(entities->items[i].class_name), "misc_model"))
            continue;
        const char *value = bw_entity_value(&entities->items[i], "model"), *name = value ? value : "";
        uint32_t *slot = bw_string_map_slot(&names, bw_text_of(name));
        if (*slot == BW_NONE) {
            *slot = models.count;
            BW_PUSH(models, load_model(draft->options->files, name));
        }
        add_model(draft, i, name, &models.items[*slot]);
    }
    for (uint32_t i = 0; i < models.count; i++) {
        bw_md3_free(&models.items[i].md3);
        free(models.items[i].fault);
    }
    free(models.items);
    bw_string_map_free(&names);
}
