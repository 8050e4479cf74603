#include "scene/light_styles.h"

float bw_light_style_at(const bw_profile_styles *game, uint32_t style, double time)
{
    const char *const *pattern = style ? game->patterns : NULL;
    for (uint32_t i = 1; pattern && *pattern && i < style; i++)
        pattern++;
    double place = time * game->letters_per_second;
    if (!pattern || !*pattern || !__builtin_isfinite(place))
        return 1;
    size_t length = strlen(*pattern), index = (size_t)fmod(fmax(floor(place), 0), (double)length);
    double letter = (*pattern)[index];
    if (game->interpolated)
        letter += ((*pattern)[(index + 1) % length] - letter) * (place - floor(place));
    return (float)((letter - 'a') / (game->full - 'a'));
}

void bw_light_mixer_free(bw_light_mixer *mixer)
{
    free(mixer->mixes.items);
    bw_string_map_free(&mixer->indices);
}

// A style whose page is missing ends the list.
static void find_styles(bw_light_mixer *mixer, const bw_face_styles *face, bool has_page, const bw_material *material,
                        bw_light_mix *mix)
{
    const uint8_t *styles = has_page ? face->of_lightmaps : face->of_vertices;
    if (styles[0] >= BW_NO_LIGHT_STYLE)
        return;
    mix->styles[0] = styles[0];
    for (; mix->count < BW_LIGHT_STYLES && styles[mix->count] < BW_NO_LIGHT_STYLE; mix->count++) {
        bw_lightmap_place *page = &mix->pages[mix->count - 1];
        if (has_page)
            *page = bw_lightmap_for(mixer->lightmaps, mixer->bsp, mixer->textures, face->lightmaps[mix->count - 1],
                                    material);
        if (has_page && !page->texture)
            return;
        mix->styles[mix->count] = styles[mix->count];
    }
}

static const bw_light_mix *share_mix(bw_light_mixer *mixer, bw_light_mix mix, const int32_t *pages)
{
    bw_buffer name = {0};
    bw_buffer_print(&name, "%u", mix.styles[0]);
    for (uint32_t i = 1; i < mix.count; i++) {
        bw_buffer_print(&name, " %u", mix.styles[i]);
        if (mix.pages[i - 1].texture)
            bw_buffer_print(&name, ":%d:%u", pages[i - 1], mix.pages[i - 1].texture->number);
    }
    uint32_t index = bw_string_map_find(&mixer->indices, bw_text_of(name.items));
    if (index == BW_NONE) {
        index = mixer->mixes.count;
        *bw_string_map_slot(&mixer->indices, bw_text_of(bw_arena_text(mixer->arena, bw_text_of(name.items)))) = index;
        mix.number = index + 1;
        BW_PUSH(mixer->mixes, bw_arena_copy(mixer->arena, &mix, 1, sizeof mix));
    }
    free(name.items);
    return mixer->mixes.items[index];
}

const bw_light_mix *bw_light_mix_for(bw_light_mixer *mixer, uint32_t face, bool has_page, const bw_material *material)
{
    const bw_bsp *bsp = mixer->bsp;
    const bw_profile_light *game = &bsp->profile->light;
    float scale = mixer->lightmaps->brightness.scale;
    if (scale == 1 && !bsp->face_styles)
        return NULL;
    bw_light_mix mix = {
        .game = &game->styles, .lightmap_scale = scale, .vertex_scale = game->clamps_vertices ? 1 : scale, .count = 1};
    if (bsp->face_styles) {
        find_styles(mixer, &bsp->face_styles[face], has_page, material, &mix);
        if (mix.count > 1 || mix.styles[0])
            return share_mix(mixer, mix, bsp->face_styles[face].lightmaps);
    }
    if (scale != 1 && !mixer->steady)
        mixer->steady = share_mix(mixer, mix, (int32_t[BW_FURTHER_STYLES]){0});
    return mixer->steady;
}

// The face's vertices as the mesh has them, with a further style's coordinates and colours in place of the first's.
static bw_vertex *vertices_in_style(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t number, uint32_t further,
                                    uint32_t count)
{
    const bw_face *face = &bsp->faces[number];
    bw_vertex *points = bw_duplicate(bsp->vertices + face->first_vertex, face->vertex_count, sizeof *points);
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        const bw_vertex_styles *stored = &bsp->vertex_styles[face->first_vertex + i];
        memcpy(points[i].lightmap, stored->lightmaps[further], sizeof points[i].lightmap);
        memcpy(points[i].colour, stored->colours[further], sizeof points[i].colour);
    }
    if (face->type != BW_FACE_PATCH)
        return points;
    bw_vertex *grid = BW_NEW(bw_vertex, count);
    bw_patch_grid_of(bsp, cuts, number, points, grid);
    free(points);
    return grid;
}

void bw_mix_vertices(const bw_light_mixer *mixer, const bw_tessellation *cuts, uint32_t face, const bw_light_mix *mix,
                     bw_mesh *mesh, bw_mesh_part part)
{
    const bw_bsp *bsp = mixer->bsp;
    // No game has both styles and foliage.
    for (uint32_t further = 0; further + 1 < mix->count && bsp->faces[face].type != BW_FACE_FOLIAGE; further++) {
        bw_vertex *vertices = vertices_in_style(bsp, cuts, face, further, part.vertex_count);
        bool coloured = bsp->face_styles[face].of_vertices[further + 1] < BW_NO_LIGHT_STYLE;
        for (uint32_t i = 0; i < part.vertex_count; i++) {
            bw_vertex_styles *styles = &mesh->styles.items[part.first_vertex + i];
            bw_lightmap_coordinates(&mix->pages[further], bsp, vertices[i].lightmap);
            memcpy(styles->lightmaps[further], vertices[i].lightmap, sizeof vertices[i].lightmap);
            bw_brighten_vertex(mixer->lightmaps, bsp, vertices[i].colour);
            if (coloured)
                memcpy(styles->colours[further], vertices[i].colour, sizeof vertices[i].colour);
        }
        free(vertices);
    }
}
