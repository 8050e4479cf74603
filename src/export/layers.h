/// A material's stages, as they are at time 0, reduced to what one glTF material can show.
#pragma once

#include "scene/scene.h"

typedef struct {
    const bw_stage *stage;
    bw_texture *texture; ///< NULL for white, and for the lightmap
    bw_generator rgb, alpha;
    float tint[4];
    /// A texture coordinate is the dot product of its row with (s, t, 0, 1), or (x, y, z, 1) for `tcGen vector`.
    float rows[2][4];
    bool lit; ///< the surface's light multiplies its colour
} bw_layer_stage;

/// Most materials are one layer. A stage that fades in by vertex alpha, as on terrain, starts another on top.
typedef struct {
    bw_layer_stage stages[BW_MAX_PASS_STAGES];
    uint32_t stage_count;
    uint32_t main; ///< the stage whose texture coordinates are exported
    bool has_lightmap;
    bw_generator rgb, alpha; ///< where its vertex colours come from; a constant is white
} bw_layer;

/// Fills in the batch's layers from the bottom up, and returns how many. A sky or a tool has none.
uint32_t bw_layers_of(bw_scene *scene, const bw_batch *batch, bw_layer layers[BW_MAX_PASS_STAGES]);

typedef enum { BW_LAYER_OPAQUE, BW_LAYER_MASKED, BW_LAYER_BLENDED, BW_LAYER_INVISIBLE } bw_layer_coverage;

/// Two RGBA images of one size. Free their pixels.
typedef struct {
    bw_image base, emission;
    bw_layer_coverage coverage;
    bool glows; ///< the emission is not all black
} bw_baked_layer;

/// `images` has the pixels of each texture, by its number. The result is as large as the main stage's image.
bw_baked_layer bw_bake_layer(const bw_layer *layer, const bw_image *images);

/// Whether the game turns its quads to face the viewer.
bool bw_is_sprite(const bw_material *material);
