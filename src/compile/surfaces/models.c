// Makes each misc_model's surfaces into triangle meshes.
#include "base/limits.h"
#include "compile/misc_models.h"
#include "compile/surfaces/surfaces.h"

/// Quake III draws fewer than 1000 vertices in a batch.
enum { MAX_MESH_VERTICES = 999 };

static void add_surface(bw_surfaces *out, bw_placed_surface surface)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < surface.vertex_count; i++)
        bounds = bw_bounds_add_point(bounds, surface.vertices[i].position);
    bw_face face = {surface.material, bw_fog_at(out, bounds), .type = BW_FACE_MESH};
    if (bw_is_drawn(out->state, face.shader))
        bw_add_triangles(out, face, surface.vertices, surface.vertex_count, surface.indices, surface.index_count,
                         MAX_MESH_VERTICES);
    free(surface.indices);
    free(surface.vertices);
}

void bw_add_misc_models(bw_surfaces *out, uint32_t entity)
{
    bw_compile_state *state = out->state;
    const bw_lists *lists = &state->entity_models;
    for (uint32_t i = lists->starts[entity]; i < lists->starts[entity + 1]; i++) {
        const bw_misc_model *placed = &state->misc_models.items[lists->values.items[i]];
        for (uint32_t k = 0;
             k < bw_model_of(state, placed)->surface_count && out->vertices.count < BW_LIMIT_COMPILED_VERTICES; k++)
            add_surface(out, bw_place_surface(state, placed, k));
        bw_mark_faces(out, bw_entity_site(state->source, placed->entity));
    }
}
