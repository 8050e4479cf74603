// Packs the charts into lightmap pages, and writes their light into the map (q3map2: StoreSurfaceLightmaps). It is a
// guillotine packer: tallest chart first, each into the shortest free rectangle that fits, and of those the narrowest.
#include "compile/light/charts.h"

/// Above the knee, light is compressed, so that bright rooms keep their shading. Both are fitted to released maps.
#define KNEE 6.0f
#define COMPRESSION 0.82f

enum { PAGE_BYTES = BW_PAGE_SIDE * BW_PAGE_SIDE * 3 };

typedef struct {
    uint32_t face, width, height;
} chart_size;

/// A free rectangle of a page.
typedef struct {
    uint32_t page, x, y, width, height;
    uint32_t next; ///< the next of this size, plus 1; or 0
} free_rect;

typedef struct {
    BW_ARRAY(free_rect) rects;
    uint32_t first[BW_PAGE_SIDE + 1][BW_PAGE_SIDE + 1]; ///< by height and width: a list of `rects`, like `next`
    uint32_t widest[BW_PAGE_SIDE + 1];                  ///< of each height, or 0
    uint32_t page_count;
} packer;

bw_vec3 bw_world_colour(const bw_light_baker *baker)
{
    bw_vec3 colour = bw_vec_max(bw_entity_vector(bw_worldspawn(baker->entities), "_color", (bw_vec3){0}), (bw_vec3){0});
    return bw_max_channel(colour) > 0 ? colour : (bw_vec3){1, 1, 1};
}

bw_vec3 bw_min_light(const bw_light_baker *baker, const char *own_key)
{
    const bw_entity *world = bw_worldspawn(baker->entities);
    float level = bw_entity_number(world, own_key, bw_entity_number(world, "_minlight", 0));
    return bw_clamp_colour(bw_scale(bw_world_colour(baker), level));
}

void bw_store_colour(bw_vec3 colour, bw_vec3 minimum, uint8_t stored[3])
{
    colour = bw_clamp_colour(colour);
    for (int i = 0; i < 3; i++) {
        float light = bw_clamp(bw_component(colour, i), bw_component(minimum, i), 255);
        stored[i] = (uint8_t)((light > KNEE ? KNEE * powf(light / KNEE, COMPRESSION) : light) + 0.5f);
    }
}

static int tallest_first(const void *a, const void *b)
{
    const chart_size *first = a, *second = b;
    if (first->height != second->height)
        return first->height > second->height ? -1 : 1;
    if (first->width != second->width)
        return first->width > second->width ? -1 : 1;
    return (first->face > second->face) - (first->face < second->face);
}

static void add_rect(packer *pages, free_rect rect)
{
    rect.next = pages->first[rect.height][rect.width];
    BW_PUSH(pages->rects, rect);
    pages->first[rect.height][rect.width] = pages->rects.count;
    pages->widest[rect.height] = BW_MAX(pages->widest[rect.height], rect.width);
}

static free_rect take_rect(packer *pages, chart_size wanted)
{
    uint32_t width = wanted.width, height = wanted.height;
    while (height <= BW_PAGE_SIDE && pages->widest[height] < width)
        height++;
    if (height > BW_PAGE_SIDE)
        return (free_rect){.page = pages->page_count++, .width = BW_PAGE_SIDE, .height = BW_PAGE_SIDE};
    uint32_t *first = pages->first[height];
    while (!first[width])
        width++;
    free_rect rect = pages->rects.items[first[width] - 1];
    first[width] = rect.next;
    while (pages->widest[height] && !first[pages->widest[height]])
        pages->widest[height]--;
    return rect;
}

/// Takes the top left of a free rectangle, and leaves a shelf to its right and the rest below.
static free_rect allocate_rect(packer *pages, chart_size wanted)
{
    free_rect rect = take_rect(pages, wanted);
    if (rect.width > wanted.width + 1)
        add_rect(pages,
                 (free_rect){rect.page, rect.x + wanted.width, rect.y, rect.width - wanted.width, wanted.height, 0});
    if (rect.height > wanted.height + 1)
        add_rect(pages,
                 (free_rect){rect.page, rect.x, rect.y + wanted.height, rect.width, rect.height - wanted.height, 0});
    return rect;
}

/// Returns the number of pages.
static uint32_t pack(const bw_light_baker *baker)
{
    bw_bsp *bsp = baker->bsp;
    BW_ARRAY(chart_size) charts = {0};
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_chart *chart = &baker->charts[i];
        if (chart->has_lightmap)
            BW_PUSH(charts, (chart_size){i, chart->luxels.size[0], chart->luxels.size[1]});
    }
    bw_sort(charts.items, charts.count, sizeof *charts.items, tallest_first);
    packer pages = {0};
    for (uint32_t i = 0; i < charts.count; i++) {
        free_rect rect = allocate_rect(&pages, charts.items[i]);
        bw_face *face = &bsp->faces[charts.items[i].face];
        face->lightmap = (int32_t)rect.page;
        face->lightmap_x = (int32_t)rect.x;
        face->lightmap_y = (int32_t)rect.y;
        face->lightmap_width = (int32_t)charts.items[i].width;
        face->lightmap_height = (int32_t)charts.items[i].height;
    }
    free(pages.rects.items);
    free(charts.items);
    return pages.page_count;
}

static bool is_fully_occluded(const bw_chart *chart)
{
    for (uint32_t i = 0; i < bw_lattice_count(&chart->luxels); i++)
        if (!chart->samples[i].occluded)
            return false;
    return true;
}

/// A door or a lift brings faces into view that were in a wall, so those get the mean light of its others.
static void light_hidden_sides(const bw_light_baker *baker, const bw_model *model)
{
    bw_chart *first = baker->charts + model->first_face, *end = first + model->face_count;
    bw_vec3 sum = {0};
    float count = 0;
    for (const bw_chart *chart = first; chart < end; chart++) {
        for (uint32_t i = 0; i < bw_lattice_count(&chart->luxels); i++) {
            sum = bw_add_scaled(sum, chart->lit[i], !chart->samples[i].occluded);
            count += (float)!chart->samples[i].occluded;
        }
    }
    bw_vec3 mean = count > 0 ? bw_scale(sum, 1 / count) : baker->ambient;
    for (bw_chart *chart = first; chart < end; chart++)
        for (uint32_t i = is_fully_occluded(chart) ? bw_lattice_count(&chart->luxels) : 0; i-- > 0;)
            chart->lit[i] = mean;
}

static void store_luxels(bw_bsp *bsp, const bw_face *face, const bw_chart *chart, bw_vec3 minimum)
{
    uint8_t *page = bsp->lightmaps + (size_t)face->lightmap * PAGE_BYTES;
    const bw_vec3 *luxel = chart->lit;
    for (int32_t y = face->lightmap_y; y < face->lightmap_y + face->lightmap_height; y++)
        for (int32_t x = face->lightmap_x; x < face->lightmap_x + face->lightmap_width; x++)
            bw_store_colour(*luxel++, minimum, page + 3 * (y * BW_PAGE_SIDE + x));
}

static void store_vertices(bw_bsp *bsp, const bw_face *face, const bw_chart *chart, bw_vec3 minimum)
{
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        bw_vertex *vertex = &bsp->vertices[face->first_vertex + i];
        float column = vertex->lightmap[0] - (float)chart->luxels.first[0];
        float row = vertex->lightmap[1] - (float)chart->luxels.first[1];
        bw_store_colour(chart->unwrapped ? bw_chart_light_at(chart, column, row) : chart->lit[i], minimum,
                        vertex->colour);
        vertex->lightmap[0] = chart->has_lightmap ? ((float)face->lightmap_x + column + 0.5f) / BW_PAGE_SIDE : 0;
        vertex->lightmap[1] = chart->has_lightmap ? ((float)face->lightmap_y + row + 0.5f) / BW_PAGE_SIDE : 0;
    }
}

void bw_store_lightmaps(bw_light_baker *baker)
{
    bw_bsp *bsp = baker->bsp;
    for (uint32_t i = 1; i < bsp->model_count; i++)
        light_hidden_sides(baker, &bsp->models[i]);
    free(bsp->lightmaps);
    bsp->lightmap_side = BW_PAGE_SIDE;
    bsp->lightmap_count = pack(baker);
    bsp->lightmaps = bw_alloc(bsp->lightmap_count, PAGE_BYTES);
    bw_vec3 minimum = bw_min_light(baker, "_minlight"), vertex_minimum = bw_min_light(baker, "_minvertexlight");
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_chart *chart = &baker->charts[i];
        if (chart->has_lightmap)
            store_luxels(bsp, &bsp->faces[i], chart, minimum);
        if (chart->lit)
            store_vertices(bsp, &bsp->faces[i], chart, vertex_minimum);
        else if (baker->materials[bsp->faces[i].shader].shows_no_light)
            bsp->faces[i].lightmap = BW_LIGHTMAP_NONE;
    }
}
