/// Where each face's light comes from: a page in the map, a page beside it, or its vertices.
#pragma once

#include "bsp/brightness.h"
#include "level/level.h"
#include "scene/textures.h"

/// A page's place in a texture: u and v become `offset + scale * uv`.
typedef struct {
    bw_texture *texture; ///< NULL if there is no such page
    float offset[2], scale[2];
} bw_lightmap_place;

typedef struct {
    bw_brightness brightness;
    bool unlit;      ///< the map was never lit or is all black, and is shown at full brightness
    bool darkplaces; ///< it is for that engine, whose light, scripts and skies differ from Quake III's
    uint32_t page_count;
    bw_lightmap_place *shared; ///< for each page that a face uses: in an atlas, if it is internal
    bw_texture **alone;        ///< for each page: made when first needed
} bw_lightmaps;

bw_lightmaps bw_lightmaps_create(const bw_level *level, bw_textures *textures);
void bw_lightmaps_free(bw_lightmaps *lightmaps);

/// Where a face with this material finds its page. A material that does more with lightmap coordinates than read the
/// lightmap gets the page alone, with the coordinates as they are stored.
bw_lightmap_place bw_lightmap_for(bw_lightmaps *lightmaps, const bw_bsp *bsp, bw_textures *textures, int32_t page,
                                  const bw_material *material);

/// Moves stored coordinates to the place.
static inline void bw_lightmap_coordinates(const bw_lightmap_place *place, const bw_bsp *bsp, float uv[2])
{
    // In an atlas, filtering must not reach the next page.
    float edge = place->scale[0] < 1 ? 0.5f / (float)bsp->lightmap_side : -FLT_MAX;
    for (int axis = 0; axis < 2; axis++)
        uv[axis] = place->offset[axis] + place->scale[axis] * bw_clamp(uv[axis], edge, 1 - edge);
}

/// Brightens a stored vertex colour as far as the game does at load.
static inline void bw_brighten_vertex(const bw_lightmaps *lightmaps, const bw_bsp *bsp, uint8_t colour[3])
{
    float scale = bsp->profile->light.clamps_vertices ? lightmaps->brightness.scale : 1;
    bw_brighten(colour, lightmaps->brightness.shift, scale, colour);
}
