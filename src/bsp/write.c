// From arrays to a file's bytes.
#include "bsp/lumps.h"

#include <string.h>

enum { LARGEST_RECORD = 148, UNUSED_STYLE = 255, MAX_GRID_RECORDS = 65536 };

// A styled record whose first style is steady light, and whose others are unused.
static void blank_styled_record(uint32_t lump, uint8_t record[LARGEST_RECORD])
{
    static const int32_t no_pages[3] = {BW_LIGHTMAP_VERTEX, BW_LIGHTMAP_VERTEX, BW_LIGHTMAP_VERTEX};
    memset(record, 0, LARGEST_RECORD);
    if (lump == BW_LUMP_FACES) {
        memset(record + 29, UNUSED_STYLE, 3);
        memset(record + 33, UNUSED_STYLE, 3);
        memcpy(record + 40, no_pages, sizeof no_pages);
    } else if (lump == BW_LUMP_GRID) {
        memset(record + 25, UNUSED_STYLE, 3);
    }
}

static void store_fields(uint8_t *record, const void *item, const bw_shared_field *fields)
{
    for (const bw_shared_field *field = fields; field->size; field++)
        memcpy(record + field->styled_at, (const uint8_t *)item + field->plain_at, field->size);
}

static void add_array(bw_buffer *file, const bw_bsp *bsp, uint32_t lump)
{
    const bw_lump_layout *layout = &bw_lump_layouts[lump];
    size_t stored = bw_lump_stored_size(bsp->format, lump);
    uint32_t count;
    const uint8_t *items = bw_lump_items(bsp, lump, &count);
    if (stored != layout->styled_size) {
        bw_buffer_add(file, items, count * stored);
        return;
    }
    uint8_t record[LARGEST_RECORD];
    blank_styled_record(lump, record);
    for (size_t i = 0; i < count; i++) {
        store_fields(record, items + i * layout->size, layout->fields);
        if (lump == BW_LUMP_FACES && bsp->face_styles)
            store_fields(record, &bsp->face_styles[i], bw_face_style_fields);
        if (lump == BW_LUMP_VERTICES && bsp->vertex_styles)
            store_fields(record, &bsp->vertex_styles[i], bw_vertex_style_fields);
        bw_buffer_add(file, record, stored);
    }
}

static int compare_cells(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(bw_grid_cell));
}

static bw_grid_cell coarsened(bw_grid_cell cell, int lost_bits)
{
    uint8_t *bytes = (uint8_t *)&cell;
    for (size_t i = 0; i < sizeof cell; i++)
        bytes[i] = (uint8_t)(bytes[i] >> lost_bits << lost_bits);
    return cell;
}

// Gives `stored` a new grid of the different cells, and returns each cell's index in it. The indices have 16 bits, so
// a grid that varies too much loses its low bits.
static uint16_t *share_cells(const bw_bsp *bsp, bw_bsp *stored)
{
    bw_grid_cell *records = stored->grid = BW_NEW(bw_grid_cell, bsp->grid_count);
    int lost_bits = -1;
    do {
        lost_bits++;
        for (uint32_t i = 0; i < bsp->grid_count; i++)
            records[i] = coarsened(bsp->grid[i], lost_bits);
        bw_sort(records, bsp->grid_count, sizeof *records, compare_cells);
        stored->grid_count = 0;
        for (uint32_t i = 0; i < bsp->grid_count; i++)
            if (!i || compare_cells(&records[i], &records[stored->grid_count - 1]) != 0)
                records[stored->grid_count++] = records[i];
    } while (stored->grid_count > MAX_GRID_RECORDS);

    uint16_t *indices = BW_NEW(uint16_t, bsp->grid_count);
    for (uint32_t i = 0; i < bsp->grid_count; i++) {
        bw_grid_cell cell = coarsened(bsp->grid[i], lost_bits);
        const bw_grid_cell *found = bsearch(&cell, records, stored->grid_count, sizeof cell, compare_cells);
        indices[i] = (uint16_t)(found - records);
    }
    return indices;
}

static void add_visibility(bw_buffer *file, const bw_bsp *bsp)
{
    uint32_t header[2] = {bsp->cluster_count, bsp->visibility_row_bytes};
    bw_buffer_add(file, header, sizeof header);
    bw_buffer_add(file, bsp->visibility, (size_t)bsp->cluster_count * bsp->visibility_row_bytes);
}

bw_bytes bw_bsp_write(const bw_bsp *bsp)
{
    const bw_format_layout *layout = &bw_format_layouts[bsp->format];
    bw_bsp stored = *bsp;
    uint16_t *grid_indices = layout->styled ? share_cells(bsp, &stored) : NULL;

    uint32_t header[2 + 2 * BW_MAX_LUMPS] = {0, layout->version};
    size_t header_size = (2 + 2 * (size_t)layout->lump_count) * sizeof *header;
    memcpy(header, layout->magic, sizeof *header);
    bw_buffer file = {0};
    // Quake Live reads an 18th entry in IBSP 47, so that format gets an empty one.
    bw_buffer_add(&file, header, bsp->format == BW_IBSP_46 ? header_size : sizeof header);
    for (uint32_t lump = 0; lump < layout->lump_count; lump++) {
        bw_buffer_add(&file, "\0\0\0", -file.count % 4);
        uint32_t start = file.count;
        if (bw_lump_layouts[lump].size)
            add_array(&file, &stored, lump);
        else if (lump == BW_LUMP_ENTITIES && bsp->entity_text)
            bw_buffer_add(&file, bsp->entity_text, strlen(bsp->entity_text) + 1);
        else if (lump == BW_LUMP_VISIBILITY && bsp->visibility)
            add_visibility(&file, bsp);
        else if (lump == BW_LUMP_GRID_INDICES)
            bw_buffer_add(&file, grid_indices, bsp->grid_count * sizeof *grid_indices);
        header[2 + 2 * lump] = start;
        header[3 + 2 * lump] = file.count - start;
    }
    memcpy(file.items, header, header_size);
    if (layout->styled)
        free(stored.grid);
    free(grid_indices);
    return (bw_bytes){(uint8_t *)file.items, file.count};
}
