// Packs a map's lightmap pages into atlases, so that faces on different pages can share a batch. Quake III gives each
// page a texture of its own (R_LoadLightmaps).
#include "scene/lightmaps.h"

#include "scene/light_pages.h"

enum { ATLAS_SIDE = 2048 };

static void copy_page(const bw_bsp *bsp, uint32_t page, bw_image *image, size_t x, size_t y)
{
    size_t side = bsp->lightmap_side;
    const uint8_t *from = bsp->lightmaps + page * side * side * 3;
    for (size_t row = 0; row < side; row++) {
        uint8_t *to = image->pixels + 4 * ((y + row) * image->width + x);
        for (size_t column = 0; column < side; column++, from += 3, to += 4) {
            memcpy(to, from, 3);
            to[3] = 255;
        }
    }
}

static bw_image blank_image(uint32_t width, uint32_t height)
{
    return (bw_image){bw_alloc((size_t)width * height, 4), width, height, 1};
}

static void pack_atlas(bw_lightmaps *lightmaps, const bw_bsp *bsp, bw_textures *textures, const uint32_t *pages,
                       uint32_t count)
{
    uint32_t columns = 1, side = bsp->lightmap_side;
    while (columns * columns < count)
        columns *= 2;
    // Both sides are powers of two, since a driver may compile a program again for any other size.
    uint32_t rows = columns * (columns / 2) >= count ? columns / 2 : columns;
    bw_image atlas = blank_image(columns * side, rows * side);
    for (uint32_t i = 0; i < count; i++)
        copy_page(bsp, pages[i], &atlas, (size_t)(i % columns) * side, (size_t)(i / columns) * side);
    bw_texture *texture = bw_lightmap_texture(textures, NULL, atlas, lightmaps->brightness.shift);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % columns, row = i / columns;
        float width = 1 / (float)columns, height = 1 / (float)rows;
        lightmaps->shared[pages[i]] =
            (bw_lightmap_place){texture, {(float)column * width, (float)row * height}, {width, height}};
    }
}

static void find_pages(bw_lightmaps *lightmaps, const bw_bsp *bsp, bw_textures *textures, const bw_light_pages *pages)
{
    BW_ARRAY(uint32_t) internal = {0};
    for (uint32_t page = 0; page < pages->count; page++) {
        if (pages->items[page].used && page < bsp->lightmap_count) {
            BW_PUSH(internal, page);
        } else if (pages->items[page].file) {
            lightmaps->alone[page] =
                bw_lightmap_texture(textures, pages->items[page].file, (bw_image){0}, lightmaps->brightness.shift);
            lightmaps->shared[page] = (bw_lightmap_place){lightmaps->alone[page], .scale = {1, 1}};
        }
    }
    uint32_t across = ATLAS_SIDE / bsp->lightmap_side, most = across * across;
    for (uint32_t first = 0; first < internal.count; first += most)
        pack_atlas(lightmaps, bsp, textures, internal.items + first, BW_MIN(most, internal.count - first));
    free(internal.items);
}

bw_lightmaps bw_lightmaps_create(const bw_level *level, bw_textures *textures)
{
    const bw_bsp *bsp = &level->bsp;
    bw_light_pages pages = bw_light_pages_find(level);
    bw_light_state state = bw_light_state_of(level, &pages);
    bw_lightmaps lightmaps = {
        .brightness = bw_brightness_of(&bsp->profile->light, bw_worldspawn(&level->entities)),
        .unlit = state != BW_LEVEL_LIT,
        .darkplaces = bsp->profile->dialects & BW_DIALECT_DARKPLACES,
        .page_count = pages.count,
        .shared = BW_NEW(bw_lightmap_place, pages.count),
        .alone = BW_NEW(bw_texture *, pages.count),
    };
    find_pages(&lightmaps, bsp, textures, &pages);
    if (state == BW_LEVEL_NEVER_LIT)
        bw_notes_add(level->notes, BW_NOTE, "no-light", level->name, "%s has no light, and is shown at full brightness",
                     level->name);
    if (state == BW_LEVEL_DARK)
        bw_notes_add(level->notes, BW_NOTE, "dark-level", level->name,
                     "all of %s's stored light is black, so it is shown unlit, at full brightness", level->name);
    free(pages.items);
    return lightmaps;
}

void bw_lightmaps_free(bw_lightmaps *lightmaps)
{
    free(lightmaps->shared);
    free(lightmaps->alone);
}

static bool suits_atlas(const bw_material *material)
{
    for (uint32_t i = 0; i < material->stage_count; i++) {
        const bw_stage *stage = &material->stages[i];
        bool is_lightmap = stage->source == BW_IMAGE_LIGHTMAP;
        if (is_lightmap != (stage->tcgen == BW_TCGEN_LIGHTMAP) || (is_lightmap && stage->tcmod_count))
            return false;
    }
    return true;
}

bw_lightmap_place bw_lightmap_for(bw_lightmaps *lightmaps, const bw_bsp *bsp, bw_textures *textures, int32_t page,
                                  const bw_material *material)
{
    if (page < 0 || (uint32_t)page >= lightmaps->page_count || !lightmaps->shared[page].texture)
        return (bw_lightmap_place){.scale = {1, 1}};
    if (suits_atlas(material))
        return lightmaps->shared[page];
    if (!lightmaps->alone[page]) {
        bw_image image = blank_image(bsp->lightmap_side, bsp->lightmap_side);
        copy_page(bsp, (uint32_t)page, &image, 0, 0);
        lightmaps->alone[page] = bw_lightmap_texture(textures, NULL, image, lightmaps->brightness.shift);
    }
    return (bw_lightmap_place){lightmaps->alone[page], .scale = {1, 1}};
}
