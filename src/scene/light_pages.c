#include "scene/light_pages.h"

#include "image/image.h"

enum { MAX_EXTERNAL_PAGES = 10000 }; // their names have four digits

static void use_page(bw_light_pages *pages, int32_t page, uint32_t most)
{
    if (page < 0 || (uint32_t)page >= most)
        return;
    pages->items[page].used = true;
    pages->count = BW_MAX(pages->count, (uint32_t)page + 1);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const bw_file *const *)a)->name, (*(const bw_file *const *)b)->name);
}

// Deluxe maps lie between the lightmaps, and keep their numbers: faces use only the even ones.
static bw_file_list pages_in_name_order(const bw_level *level)
{
    char *folder = bw_format("maps/%s/", level->name);
    bw_file_list pages = {0};
    for (const char *const *kind = level->bsp.profile->light.page_extensions; kind && *kind && !pages.count; kind++) {
        bw_file_list all = bw_files_list(level->files, folder, *kind);
        for (uint32_t i = 0; i < all.count; i++)
            if (bw_path_folder(bw_text_of(all.items[i]->name)).length < strlen(folder))
                BW_PUSH(pages, all.items[i]);
        free(all.items);
    }
    free(folder);
    bw_sort(pages.items, pages.count, sizeof(const bw_file *), compare_names);
    return pages;
}

static void find_files(const bw_level *level, bw_light_pages *pages)
{
    bw_file_list listed = pages_in_name_order(level);
    for (uint32_t page = level->bsp.lightmap_count; page < pages->count; page++) {
        if (!pages->items[page].used)
            continue;
        char *name = bw_format("maps/%s/lm_%04u", level->name, page);
        pages->items[page].file = page < listed.count ? listed.items[page] : bw_image_find(level->files, name);
        pages->file_count += pages->items[page].file != NULL;
        free(name);
    }
    free(listed.items);
}

bw_light_pages bw_light_pages_find(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    uint32_t most = BW_MAX(bsp->lightmap_count, MAX_EXTERNAL_PAGES);
    bw_light_pages pages = {.items = BW_NEW(bw_light_page, most)};
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        use_page(&pages, bsp->faces[i].lightmap, most);
        for (int style = 1; bsp->face_styles && style < BW_LIGHT_STYLES; style++)
            if (bsp->face_styles[i].of_lightmaps[style] < BW_NO_LIGHT_STYLE)
                use_page(&pages, bsp->face_styles[i].lightmaps[style - 1], most);
    }
    if (pages.count > bsp->lightmap_count)
        find_files(level, &pages);
    return pages;
}

// A compiler that has not lit a map leaves all of its vertices alike.
static bool vertex_colours_vary(const bw_bsp *bsp)
{
    for (uint32_t i = 1; i < bsp->vertex_count; i++)
        if (memcmp(bsp->vertices[i].colour, bsp->vertices[0].colour, 3) != 0)
            return true;
    return false;
}

static bool is_black(const uint8_t *colours, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++, colours += stride)
        if (colours[0] | colours[1] | colours[2])
            return false;
    return true;
}

// Pure white is what a compiler leaves on the faces that take no light.
static bool has_lit_vertex(const bw_bsp *bsp, uint32_t number)
{
    const bw_face *face = &bsp->faces[number];
    if (!bw_face_is_drawn(bsp, face) || bsp->shaders[face->shader].surface_flags & BW_SURFACE_SKY)
        return false;
    bool styled = bsp->face_styles && bsp->face_styles[number].of_vertices[1] < BW_NO_LIGHT_STYLE;
    for (uint32_t i = face->first_vertex; i < face->first_vertex + face->vertex_count; i++) {
        const uint8_t *colour = bsp->vertices[i].colour;
        if (!is_black(colour, 1, 4) && (colour[0] & colour[1] & colour[2]) != 255)
            return true;
        if (styled && !is_black(bsp->vertex_styles[i].colours[0], BW_FURTHER_STYLES, 4))
            return true;
    }
    return false;
}

static bool file_is_black(const bw_level *level, const bw_file *file)
{
    bw_image image;
    bw_error error; // reported when the page is drawn or checked
    if (!bw_image_load(level->files, file, false, &image, &error))
        return false;
    bool black = is_black(image.pixels, (size_t)image.width * image.height, 4);
    free(image.pixels);
    return black;
}

// A lit map is found out at its first lit texel or vertex.
static bool is_dark(const bw_level *level, const bw_light_pages *pages)
{
    const bw_bsp *bsp = &level->bsp;
    size_t texels = (size_t)bsp->lightmap_side * bsp->lightmap_side;
    uint32_t pages_read = pages->file_count;
    for (uint32_t page = 0; page < BW_MIN(pages->count, bsp->lightmap_count); page++) {
        if (pages->items[page].used && !is_black(bsp->lightmaps + 3 * texels * page, texels, 3))
            return false;
        pages_read += pages->items[page].used;
    }
    // Compilers light the vertices of lightmapped faces too, which saves decoding an image to learn the same.
    bool stand_for_files = pages->file_count && vertex_colours_vary(bsp), all_black = true;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        bool has_page = face->lightmap >= 0 && (uint32_t)face->lightmap < pages->count &&
                        ((uint32_t)face->lightmap < bsp->lightmap_count || pages->items[face->lightmap].file);
        if ((!has_page || face->type == BW_FACE_MESH || stand_for_files) && has_lit_vertex(bsp, i))
            return false;
    }
    for (uint32_t page = 0; all_black && page < pages->count; page++)
        all_black = !pages->items[page].file || file_is_black(level, pages->items[page].file);
    if (pages_read)
        return all_black;
    // With no lightmap in use, white vertices may be the light.
    return bsp->vertex_count &&
           is_black((const uint8_t *)bsp->vertices + offsetof(bw_vertex, colour), bsp->vertex_count, sizeof(bw_vertex));
}

bw_light_state bw_light_state_of(const bw_level *level, const bw_light_pages *pages)
{
    const bw_bsp *bsp = &level->bsp;
    bool has_vertex_light = bsp->vertex_styles || (bsp->grid_count && vertex_colours_vary(bsp));
    if (!bsp->lightmap_count && !pages->file_count && !has_vertex_light)
        return BW_LEVEL_NEVER_LIT;
    return is_dark(level, pages) ? BW_LEVEL_DARK : BW_LEVEL_LIT;
}
