// From a file's bytes to arrays (Quake III: CM_LoadMap, RE_LoadWorldMap).
//
// A BSP file is a header, a directory of offsets and sizes, and the *lumps* that those point to. Most lumps are arrays
// of fixed-size records, which refer to one another by index. lumps.c says where each goes in a bw_bsp, and validate.c
// checks them.
#include "base/file_kind.h"
#include "base/text.h"
#include "bsp/lumps.h"

typedef struct {
    const uint8_t *data;
    uint32_t size;
} lump_span;

static uint32_t word_at(const uint8_t *data, size_t index)
{
    uint32_t word;
    memcpy(&word, data + index * sizeof word, sizeof word);
    return word;
}

static bool read_format(bw_bsp *bsp, const uint8_t *data, size_t size, bw_error *error)
{
    if (!size)
        return bw_fail(error, BW_CORRUPT, "the file is empty");
    const char *other = bw_file_kind(data, size), *magic = NULL;
    if (other)
        return bw_fail(error, BW_UNSUPPORTED, "this is %s, not a Quake 3 map", other);
    for (bw_bsp_format format = 0; format < (bw_bsp_format)BW_FORMAT_COUNT; format++) {
        const bw_format_layout *layout = &bw_format_layouts[format];
        if (memcmp(data, layout->magic, BW_MIN(size, 4)) != 0)
            continue;
        if (size < 8 + 8 * (size_t)layout->lump_count)
            return bw_fail(error, BW_CORRUPT, "cut short: the file ends inside its header");
        magic = layout->magic;
        bsp->format = format;
        if (word_at(data, 1) == layout->version)
            return true;
    }
    if (magic)
        return bw_fail(error, BW_UNSUPPORTED, "%s version %u is not a Quake 3 map", magic, word_at(data, 1));
    return bw_fail(error, BW_UNSUPPORTED, "not a BSP file");
}

static bool read_directory(bw_bsp_format format, const uint8_t *data, size_t size, lump_span *spans, bw_error *error)
{
    uint64_t total = 0;
    for (uint32_t lump = 0; lump < bw_format_layouts[format].lump_count; lump++) {
        uint32_t offset = word_at(data, 2 + 2 * lump), length = word_at(data, 3 + 2 * lump);
        uint32_t record = bw_lump_stored_size(format, lump);
        const char *name = bw_lump_layouts[lump].name;
        uint64_t end = (uint64_t)offset + length;
        if (length && end > size)
            return bw_fail(error, BW_CORRUPT, "cut short: the %s lump ends at byte %llu, but the file has %zu", name,
                           (unsigned long long)end, size);
        if (length % record)
            return bw_fail(error, BW_CORRUPT, "the %s lump's %u bytes are not a whole number of %u-byte records", name,
                           length, record);
        spans[lump] = (lump_span){length ? data + offset : data, length};
        total += length;
    }
    // So that a file cannot ask for many times its own size.
    return total <= size || bw_fail(error, BW_CORRUPT, "the lumps overlap");
}

// Copies the fields out of each of a styled lump's records, into a new array.
static void *gather_fields(lump_span span, size_t stored, const bw_shared_field *fields, size_t size)
{
    uint8_t *items = bw_alloc(span.size / stored, size);
    for (size_t i = 0; i < span.size / stored; i++)
        for (const bw_shared_field *field = fields; field->size; field++)
            memcpy(items + i * size + field->plain_at, span.data + i * stored + field->styled_at, field->size);
    return items;
}

static void read_array(bw_bsp *bsp, uint32_t lump, lump_span span)
{
    const bw_lump_layout *layout = &bw_lump_layouts[lump];
    size_t stored = bw_lump_stored_size(bsp->format, lump);
    uint32_t count = (uint32_t)(span.size / stored);
    void *items = stored == layout->styled_size ? gather_fields(span, stored, layout->fields, layout->size)
                                                : bw_duplicate(span.data, count, stored);
    bw_lump_set_items(bsp, lump, items, count);
}

static bool is_steady(const uint8_t styles[BW_LIGHT_STYLES])
{
    return styles[0] >= BW_NO_LIGHT_STYLE || (styles[0] == 0 && styles[1] >= BW_NO_LIGHT_STYLE);
}

static void read_styles(bw_bsp *bsp, const lump_span *spans)
{
    bw_face_styles *styles = gather_fields(spans[BW_LUMP_FACES], bw_lump_layouts[BW_LUMP_FACES].styled_size,
                                           bw_face_style_fields, sizeof *styles);
    bool steady = true;
    for (uint32_t i = 0; steady && i < bsp->face_count; i++)
        steady = is_steady(styles[i].of_lightmaps) && is_steady(styles[i].of_vertices);
    if (steady) {
        free(styles);
        return;
    }
    bsp->face_styles = styles;
    bsp->vertex_styles = gather_fields(spans[BW_LUMP_VERTICES], bw_lump_layouts[BW_LUMP_VERTICES].styled_size,
                                       bw_vertex_style_fields, sizeof(bw_vertex_styles));
}

// Styled formats store each different cell once.
static bool expand_grid(bw_bsp *bsp, lump_span indices, bw_error *error)
{
    uint32_t count = bsp->grid_count ? indices.size / 2 : 0;
    bw_grid_cell *cells = BW_NEW(bw_grid_cell, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t record = indices.data[2 * i] | (uint32_t)indices.data[2 * i + 1] << 8;
        if (record >= bsp->grid_count) {
            free(cells);
            return bw_fail(error, BW_CORRUPT, "light grid cell %zu uses record %u of %u", i, record, bsp->grid_count);
        }
        cells[i] = bsp->grid[record];
    }
    free(bsp->grid);
    bsp->grid = cells;
    bsp->grid_count = count;
    return true;
}

static bool read_visibility(bw_bsp *bsp, lump_span span, bw_error *error)
{
    if (!span.size)
        return true;
    if (span.size < 8)
        return bw_fail(error, BW_CORRUPT, "the visibility lump ends inside its header");
    uint32_t rows = word_at(span.data, 0), row_bytes = word_at(span.data, 1);
    if (!rows || !bsp->cluster_count)
        return true;
    if ((uint64_t)rows * row_bytes > span.size - 8)
        return bw_fail(error, BW_CORRUPT, "the visibility lump is too short for %u rows of %u bytes", rows, row_bytes);
    if (rows < bsp->cluster_count || row_bytes < (bsp->cluster_count + 7) / 8)
        return bw_fail(error, BW_CORRUPT, "the visibility lump does not cover all %u clusters", bsp->cluster_count);
    bsp->visibility = bw_duplicate(span.data + 8, bsp->cluster_count, row_bytes);
    bsp->visibility_row_bytes = row_bytes;
    return true;
}

static bool read_lumps(bw_bsp *bsp, const uint8_t *data, size_t size, bw_error *error)
{
    lump_span spans[BW_MAX_LUMPS] = {0};
    if (!read_format(bsp, data, size, error) || !read_directory(bsp->format, data, size, spans, error))
        return false;
    const bw_format_layout *layout = &bw_format_layouts[bsp->format];
    bsp->lightmap_side = layout->lightmap_side;
    bsp->entity_text =
        bw_text_copy((bw_text){(const char *)spans[BW_LUMP_ENTITIES].data, spans[BW_LUMP_ENTITIES].size});
    for (uint32_t lump = 0; lump < layout->lump_count; lump++)
        if (bw_lump_layouts[lump].size)
            read_array(bsp, lump, spans[lump]);
    if (layout->styled)
        read_styles(bsp, spans);
    return (!layout->styled || expand_grid(bsp, spans[BW_LUMP_GRID_INDICES], error)) && bw_bsp_validate(bsp, error) &&
           read_visibility(bsp, spans[BW_LUMP_VISIBILITY], error);
}

bool bw_bsp_read(bw_bsp *bsp, const uint8_t *data, size_t size, bw_error *error)
{
    *bsp = (bw_bsp){.profile = BW_DEFAULT_PROFILE};
    if (read_lumps(bsp, data, size, error))
        return true;
    bw_bsp_free(bsp);
    return false;
}

static uint32_t translated(uint32_t flags, const bw_flag_pair *pairs)
{
    uint32_t ours = pairs ? 0 : flags;
    for (; pairs && pairs->theirs; pairs++)
        ours |= flags & pairs->theirs ? pairs->ours : 0;
    return ours;
}

void bw_bsp_set_profile(bw_bsp *bsp, const bw_profile *profile)
{
    bsp->profile = profile;
    // A map that was compiled to another format has that format's flags.
    if (bsp->format != profile->signs.format)
        return;
    for (bw_shader *shader = bsp->shaders; shader < bsp->shaders + bsp->shader_count; shader++) {
        shader->contents = translated(shader->contents, profile->contents);
        shader->surface_flags = translated(shader->surface_flags, profile->surface_flags);
    }
}
