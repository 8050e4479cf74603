#include "bsp/lumps.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are copied as they are stored");
_Static_assert(sizeof(bw_shader) == 72 && sizeof(bw_plane) == 16 && sizeof(bw_node) == 36 && sizeof(bw_leaf) == 48 &&
                   sizeof(bw_model) == 40 && sizeof(bw_brush) == 12 && sizeof(bw_brush_side) == 8 &&
                   sizeof(bw_vertex) == 44 && sizeof(bw_fog) == 72 && sizeof(bw_face) == 104 &&
                   sizeof(bw_grid_cell) == 8,
               "records have the layout of IBSP 46");

const bw_format_layout bw_format_layouts[BW_FORMAT_COUNT] = {
    [BW_IBSP_46] = {"IBSP 46", "IBSP", 46, 17, 128, false},
    [BW_IBSP_47] = {"IBSP 47", "IBSP", 47, 17, 128, false},
    [BW_RBSP_1] = {"RBSP 1", "RBSP", 1, 18, 128, true},
    [BW_FBSP_1] = {"FBSP 1", "FBSP", 1, 18, 512, true},
};

#define ARRAY(items, count, type) \
    .items_at = offsetof(bw_bsp, items), .count_at = offsetof(bw_bsp, count), .size = sizeof(type)

const bw_lump_layout bw_lump_layouts[BW_MAX_LUMPS] = {
    {.name = "entity"},
    {"shader", ARRAY(shaders, shader_count, bw_shader)},
    {"plane", ARRAY(planes, plane_count, bw_plane)},
    {"node", ARRAY(nodes, node_count, bw_node)},
    {"leaf", ARRAY(leaves, leaf_count, bw_leaf)},
    {"leaf-face", ARRAY(leaf_faces, leaf_face_count, uint32_t)},
    {"leaf-brush", ARRAY(leaf_brushes, leaf_brush_count, uint32_t)},
    {"model", ARRAY(models, model_count, bw_model)},
    {"brush", ARRAY(brushes, brush_count, bw_brush)},
    {"brush side", ARRAY(sides, side_count, bw_brush_side), 12, {{0, 0, 8}}},
    {"vertex", ARRAY(vertices, vertex_count, bw_vertex), 80, {{0, 0, 28}, {28, 52, 16}}},
    {"index", ARRAY(indices, index_count, uint32_t)},
    {"fog", ARRAY(fogs, fog_count, bw_fog)},
    {"face", ARRAY(faces, face_count, bw_face), 148, {{0, 0, 28}, {28, 36, 4}, {32, 52, 4}, {36, 68, 4}, {40, 84, 64}}},
    {"lightmap", ARRAY(lightmaps, lightmap_count, uint8_t)},
    {"light grid", ARRAY(grid, grid_count, bw_grid_cell), 30, {{0, 0, 3}, {3, 12, 3}, {6, 28, 2}}},
    {.name = "visibility"},
    {.name = "light grid index"},
};

const bw_shared_field bw_face_style_fields[] = {{0, 28, 8}, {8, 40, 12}, {0}};
const bw_shared_field bw_vertex_style_fields[] = {{0, 28, 24}, {24, 68, 12}, {0}};

uint32_t bw_lump_stored_size(bw_bsp_format format, uint32_t lump)
{
    const bw_format_layout *file = &bw_format_layouts[format];
    const bw_lump_layout *layout = &bw_lump_layouts[lump];
    if (lump == BW_LUMP_LIGHTMAPS)
        return 3 * file->lightmap_side * file->lightmap_side;
    if (lump == BW_LUMP_GRID_INDICES)
        return sizeof(uint16_t);
    return file->styled && layout->styled_size ? layout->styled_size : BW_MAX(layout->size, 1);
}

void *bw_lump_items(const bw_bsp *bsp, uint32_t lump, uint32_t *count)
{
    void *items;
    memcpy(&items, (const char *)bsp + bw_lump_layouts[lump].items_at, sizeof items);
    memcpy(count, (const char *)bsp + bw_lump_layouts[lump].count_at, sizeof *count);
    return items;
}

void bw_lump_set_items(bw_bsp *bsp, uint32_t lump, void *items, uint32_t count)
{
    memcpy((char *)bsp + bw_lump_layouts[lump].items_at, &items, sizeof items);
    memcpy((char *)bsp + bw_lump_layouts[lump].count_at, &count, sizeof count);
}

void bw_bsp_free(bw_bsp *bsp)
{
    for (uint32_t lump = 0, count; lump < BW_MAX_LUMPS; lump++)
        if (bw_lump_layouts[lump].size)
            free(bw_lump_items(bsp, lump, &count));
    free(bsp->entity_text);
    free(bsp->visibility);
    free(bsp->face_styles);
    free(bsp->vertex_styles);
    *bsp = (bw_bsp){0};
}

const char *bw_bsp_format_name(bw_bsp_format format)
{
    return bw_format_layouts[format].name;
}
