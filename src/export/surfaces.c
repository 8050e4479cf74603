// The scene's triangles as glTF primitives.
#include "base/limits.h"
#include "export/exporter.h"

// glTF has no polygon offset, so a decal or an upper layer is raised by this many units.
#define LIFT 0.125f

static bw_vec3 light_at(const bw_scene *scene, bw_generator source, const bw_mesh_vertex *vertex, bw_vec3 normal)
{
    bw_vec3 stored = bw_scale((bw_vec3){vertex->colour[0], vertex->colour[1], vertex->colour[2]}, 1 / 255.0f);
    if (source == BW_GENERATE_DIFFUSE) {
        bw_grid_light light =
            bw_grid_light_at(&scene->level->bsp, &scene->grid, scene->lightmaps.brightness, vertex->position);
        return bw_add_scaled(light.ambient, light.directed, fmaxf(bw_dot(normal, light.direction), 0));
    }
    if (source == BW_GENERATE_VERTEX)
        return bw_scale(stored,
                        scene->level->bsp.profile->light.clamps_vertices ? 1 : scene->lightmaps.brightness.scale);
    return source == BW_GENERATE_ONE_MINUS_VERTEX ? bw_sub(bw_splat(1), stored) : bw_splat(1);
}

static bw_gltf_vertex convert(const bw_scene *scene, const bw_layer *layer, const bw_mesh_vertex *vertex,
                              bw_vec3 normal, float lift)
{
    bw_gltf_vertex result = {.position = bw_gltf_point(bw_add_scaled(vertex->position, normal, lift)),
                             .normal = bw_gltf_direction(normal),
                             .lightmap = {vertex->lightmap[0], vertex->lightmap[1]}};
    const bw_layer_stage *main_stage = &layer->stages[layer->main];
    bw_vec3 source = main_stage->stage->tcgen == BW_TCGEN_VECTOR ? vertex->position
                                                                 : (bw_vec3){vertex->texture[0], vertex->texture[1], 0};
    for (int axis = 0; axis < 2; axis++) {
        const float *row = main_stage->rows[axis];
        result.texture[axis] = bw_clamp(bw_dot((bw_vec3){row[0], row[1], row[2]}, source) + row[3],
                                        -BW_LIMIT_COORDINATE, BW_LIMIT_COORDINATE);
    }
    bw_vec3 light = light_at(scene, layer->rgb, vertex, normal);
    for (int i = 0; i < 3; i++)
        result.colour[i] = (uint16_t)lroundf(UINT16_MAX * bw_gltf_linear(bw_clamp(bw_component(light, i), 0, 1)));
    int alpha = layer->alpha == BW_GENERATE_CONSTANT ? 255
                : layer->alpha == BW_GENERATE_VERTEX ? vertex->colour[3]
                                                     : 255 - vertex->colour[3];
    result.colour[3] = (uint16_t)(257 * alpha);
    return result;
}

// glTF insists on a length of 1.
static bw_vec3 unit_normal(bw_vec3 stored, bw_vec3 fallback)
{
    float length = bw_length(stored);
    return length > 1e-3f && length < 1e6f ? bw_scale(stored, 1 / length) : fallback;
}

static void add_part(const bw_exporter *exporter, const bw_export_primitive *primitive, bw_mesh_part part,
                     bw_gltf_triangles *triangles)
{
    const bw_mesh *mesh = &exporter->scene->mesh;
    const bw_material *material = primitive->batch->material.key.material;
    bool shows_back = material->sides == BW_DRAW_BACK, is_sprite = bw_is_sprite(material);
    bw_vec3 facing = unit_normal(bw_mesh_plane(mesh, part.first_index).normal, bw_up(1));
    float lift = LIFT * (float)(primitive->height + material->polygon_offset);
    uint32_t first = triangles->vertices.count;
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        const bw_mesh_vertex *vertex = &mesh->vertices.items[part.first_vertex + i];
        bw_vec3 normal = bw_scale(is_sprite ? facing : unit_normal(vertex->normal, facing), shows_back ? -1 : 1);
        BW_PUSH(triangles->vertices,
                convert(exporter->scene, &exporter->layers.items[primitive->layer], vertex, normal, lift));
    }
    // The scene's triangles are clockwise.
    const uint32_t *indices = mesh->indices.items + part.first_index;
    for (uint32_t i = 0; i < part.index_count; i++)
        BW_PUSH(triangles->indices, first + indices[shows_back ? i : i + 2 - 2 * (i % 3)] - part.first_vertex);
}

void bw_export_surfaces(bw_exporter *exporter, json_t *const *models)
{
    const bw_scene *scene = exporter->scene;
    for (uint32_t i = 0; i < exporter->primitives.count && !exporter->gltf.too_large; i++) {
        const bw_export_primitive *primitive = &exporter->primitives.items[i];
        const bw_batch *batch = primitive->batch;
        bw_gltf_triangles triangles = {0};
        for (uint32_t j = 0; models[batch->model] && primitive->material >= 0 && j < batch->surface_count; j++) {
            const bw_surface *surface = &scene->surfaces.items[batch->first_surface + j];
            const bw_shader *shader = &scene->level->bsp.shaders[scene->level->bsp.faces[surface->face].shader];
            if (surface->part.index_count && !(shader->surface_flags & BW_SURFACE_SKY))
                add_part(exporter, primitive, surface->part, &triangles);
        }
        bw_gltf_add_primitive(&exporter->gltf, models[batch->model], &triangles, primitive->material);
    }
}
