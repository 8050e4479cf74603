/// Light styles: a face's light is the sum of up to four lightmaps, or vertex colours, each times its style's value.
#pragma once

#include "base/arena.h"
#include "base/string_map.h"
#include "bsp/patch.h"
#include "scene/lightmaps.h"
#include "scene/mesh.h"

/// How a batch's stored light is summed and scaled while it is drawn.
typedef struct {
    uint32_t number; ///< from 1, for sorting
    const bw_profile_styles *game;
    float lightmap_scale, vertex_scale;
    uint32_t count;
    uint8_t styles[BW_LIGHT_STYLES];
    bw_lightmap_place pages[BW_FURTHER_STYLES]; ///< on a face with a lightmap
} bw_light_mix;

/// A style's value at a time.
float bw_light_style_at(const bw_profile_styles *game, uint32_t style, double time);

/// Shares mixes among faces. Set the first four fields, and end with bw_light_mixer_free.
typedef struct {
    const bw_bsp *bsp;
    bw_lightmaps *lightmaps;
    bw_textures *textures;
    bw_arena *arena; ///< where the mixes go
    BW_ARRAY(const bw_light_mix *) mixes;
    bw_string_map indices;
    const bw_light_mix *steady;
} bw_light_mixer;

void bw_light_mixer_free(bw_light_mixer *mixer);

/// NULL if the face's light is drawn just as it was loaded.
const bw_light_mix *bw_light_mix_for(bw_light_mixer *mixer, uint32_t face, bool has_page, const bw_material *material);

/// Fills in the further styles of a face's part of the mesh.
void bw_mix_vertices(const bw_light_mixer *mixer, const bw_tessellation *cuts, uint32_t face, const bw_light_mix *mix,
                     bw_mesh *mesh, bw_mesh_part part);
