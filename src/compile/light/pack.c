// Packs the sheets into pages, and writes their light into the map.
#include "compile/light/baker.h"

/// Above the knee, light is compressed, so that bright rooms keep their shading. Both are fitted to released maps.
#define KNEE 6.0f
#define COMPRESSION 0.82f

enum { PAGE_BYTES = BW_PAGE_SIDE * BW_PAGE_SIDE * 3 };

typedef struct {
    uint32_t face, width, height;
} chart;

/// A free rectangle of a page.
typedef struct {
    uint32_t page, x, y, width, height;
} gap;

typedef struct {
    BW_ARRAY(gap) gaps;
    uint32_t page_count;
} packer;

float bw_least_light(const bw_light_baker *lighting, const char *own_key)
{
    const bw_entity *world = bw_worldspawn(lighting->options->entities);
    return bw_clamp(bw_entity_number(world, own_key, bw_entity_number(world, "_minlight", 0)), 0, 255);
}

void bw_store_colour(bw_vec3 colour, float least, uint8_t stored[3])
{
    colour = bw_storable(colour);
    for (int i = 0; i < 3; i++) {
        float light = bw_clamp(bw_component(colour, i), least, 255);
        stored[i] = (uint8_t)((light > KNEE ? KNEE * powf(light / KNEE, COMPRESSION) : light) + 0.5f);
    }
}

static int tallest_first(const void *a, const void *b)
{
    const chart *first = a, *second = b;
    if (first->height != second->height)
        return first->height > second->height ? -1 : 1;
    if (first->width != second->width)
        return first->width > second->width ? -1 : 1;
    return (first->face > second->face) - (first->face < second->face);
}

/// Takes the top left of the lowest gap that fits, and leaves a shelf to its right and the rest below.
static gap find_room(packer *pages, chart wanted)
{
    gap *best = NULL;
    for (uint32_t i = 0; i < pages->gaps.count; i++) {
        gap *each = &pages->gaps.items[i];
        if (each->width >= wanted.width && each->height >= wanted.height && (!best || each->height < best->height))
            best = each;
    }
    gap room = best ? *best : (gap){pages->page_count++, 0, 0, BW_PAGE_SIDE, BW_PAGE_SIDE};
    if (best)
        *best = pages->gaps.items[--pages->gaps.count];
    if (room.width > wanted.width + 1)
        BW_PUSH(pages->gaps, (gap){room.page, room.x + wanted.width, room.y, room.width - wanted.width, wanted.height});
    if (room.height > wanted.height + 1)
        BW_PUSH(pages->gaps, (gap){room.page, room.x, room.y + wanted.height, room.width, room.height - wanted.height});
    return room;
}

/// Returns the number of pages.
static uint32_t pack(const bw_light_baker *lighting)
{
    bw_bsp *bsp = lighting->bsp;
    BW_ARRAY(chart) charts = {0};
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_sheet *sheet = &lighting->sheets[i];
        if (sheet->stored)
            BW_PUSH(charts, (chart){i, sheet->texels.size[0], sheet->texels.size[1]});
    }
    bw_sort(charts.items, charts.count, sizeof *charts.items, tallest_first);
    packer pages = {0};
    for (uint32_t i = 0; i < charts.count; i++) {
        gap room = find_room(&pages, charts.items[i]);
        bw_face *face = &bsp->faces[charts.items[i].face];
        face->lightmap = (int32_t)room.page;
        face->lightmap_x = (int32_t)room.x;
        face->lightmap_y = (int32_t)room.y;
        face->lightmap_width = (int32_t)charts.items[i].width;
        face->lightmap_height = (int32_t)charts.items[i].height;
    }
    free(pages.gaps.items);
    free(charts.items);
    return pages.page_count;
}

static bool is_buried(const bw_sheet *sheet)
{
    for (uint32_t i = 0; i < bw_lattice_count(&sheet->texels); i++)
        if (!sheet->samples[i].buried)
            return false;
    return true;
}

/// A door or a lift brings faces into view that were in a wall, so those get the mean light of its others.
static void light_hidden_sides(const bw_light_baker *lighting, const bw_model *model)
{
    bw_sheet *first = lighting->sheets + model->first_face, *end = first + model->face_count;
    bw_vec3 sum = {0};
    float count = 0;
    for (const bw_sheet *sheet = first; sheet < end; sheet++) {
        for (uint32_t i = 0; i < bw_lattice_count(&sheet->texels); i++) {
            sum = bw_add_scaled(sum, sheet->lit[i], !sheet->samples[i].buried);
            count += (float)!sheet->samples[i].buried;
        }
    }
    bw_vec3 mean = count > 0 ? bw_scale(sum, 1 / count) : lighting->ambient;
    for (bw_sheet *sheet = first; sheet < end; sheet++)
        for (uint32_t i = is_buried(sheet) ? bw_lattice_count(&sheet->texels) : 0; i-- > 0;)
            sheet->lit[i] = mean;
}

static void store_texels(bw_bsp *bsp, const bw_face *face, const bw_sheet *sheet, float least)
{
    uint8_t *page = bsp->lightmaps + (size_t)face->lightmap * PAGE_BYTES;
    const bw_vec3 *texel = sheet->lit;
    for (int32_t y = face->lightmap_y; y < face->lightmap_y + face->lightmap_height; y++)
        for (int32_t x = face->lightmap_x; x < face->lightmap_x + face->lightmap_width; x++)
            bw_store_colour(*texel++, least, page + 3 * (y * BW_PAGE_SIDE + x));
}

static void store_vertices(bw_bsp *bsp, const bw_face *face, const bw_sheet *sheet, float least)
{
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        bw_vertex *vertex = &bsp->vertices[face->first_vertex + i];
        float column = vertex->lightmap[0] - (float)sheet->texels.first[0];
        float row = vertex->lightmap[1] - (float)sheet->texels.first[1];
        bw_store_colour(sheet->charted ? bw_sheet_light_at(sheet, column, row) : sheet->lit[i], least, vertex->colour);
        vertex->lightmap[0] = sheet->stored ? ((float)face->lightmap_x + column + 0.5f) / BW_PAGE_SIDE : 0;
        vertex->lightmap[1] = sheet->stored ? ((float)face->lightmap_y + row + 0.5f) / BW_PAGE_SIDE : 0;
    }
}

void bw_store_sheets(bw_light_baker *lighting)
{
    bw_bsp *bsp = lighting->bsp;
    for (uint32_t i = 1; i < bsp->model_count; i++)
        light_hidden_sides(lighting, &bsp->models[i]);
    free(bsp->lightmaps);
    bsp->lightmap_side = BW_PAGE_SIDE;
    bsp->lightmap_count = pack(lighting);
    bsp->lightmaps = bw_alloc(bsp->lightmap_count, PAGE_BYTES);
    float least = bw_least_light(lighting, "_minlight"), least_at_vertex = bw_least_light(lighting, "_minvertexlight");
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_sheet *sheet = &lighting->sheets[i];
        if (sheet->stored)
            store_texels(bsp, &bsp->faces[i], sheet, least);
        if (sheet->lit)
            store_vertices(bsp, &bsp->faces[i], sheet, least_at_vertex);
        else if (lighting->finishes[bsp->faces[i].shader].shows_no_light)
            bsp->faces[i].lightmap = BW_LIGHTMAP_NONE;
    }
}
