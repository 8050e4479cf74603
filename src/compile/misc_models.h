/// Each misc_model's place in the map. The brush stage makes the solid ones' brushes, and the surface stage the faces.
#pragma once

#include "compile/state.h"

/// One surface of a model, in world coordinates. Free its `vertices` and `indices`.
typedef struct {
    uint32_t material;
    bw_vertex *vertices;
    uint32_t *indices; ///< clockwise triangles
    uint32_t vertex_count, index_count;
} bw_placed_surface;

/// Reads the models, and fills the state's `model_files`, `misc_models` and `entity_models`.
void bw_load_misc_models(bw_compile_state *state);

static inline const bw_md3 *bw_model_of(const bw_compile_state *state, const bw_misc_model *placed)
{
    return &state->model_files.items[placed->file].mesh;
}

/// A surface's material, after the entity's `_remap` keys.
uint32_t bw_placed_material(bw_compile_state *state, const bw_misc_model *placed, uint32_t surface);
bw_placed_surface bw_place_surface(bw_compile_state *state, const bw_misc_model *placed, uint32_t surface);
