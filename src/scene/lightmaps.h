/// Where each face's light comes from: a page in the map, a page beside it, or its vertices.
#pragma once

#include "level/level.h"
#include "scene/textures.h"

/// A page's place in a texture: u and v become `offset + scale * uv`.
typedef struct {
    bw_texture *texture; ///< NULL if there is no such page
    float offset[2], scale[2];
} bw_lightmap_place;

typedef struct {
    uint32_t shift;  ///< for bw_overbright_shift
    bool unlit;      ///< the map was never lit, and is shown at full brightness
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

enum { BW_MAX_EXTERNAL_PAGES = 10000 };

/// The image beside the map that holds a page, or NULL.
const bw_file *bw_external_page(const bw_level *level, uint32_t page);
/// Whether a compiler has lit the map's vertices.
bool bw_has_vertex_light(const bw_bsp *bsp);
