// Reads the first frame of an MD3 model (Quake III: R_LoadMD3). Positions are 16-bit fixed point, and a normal is two
// angles of a byte each.
#include "material/md3.h"

#include "base/little_endian.h"

enum { VERSION = 15, HEADER_SIZE = 108, NAME_SIZE = 64 };

// Where the fields stand in the file's header, and in a surface's, which is as long.
enum { MODEL_VERSION = 4, MODEL_FRAME_COUNT = 76, MODEL_SURFACE_COUNT = 84, MODEL_SURFACES = 100 };
enum {
    SURFACE_NAME = 4,
    SURFACE_SHADER_COUNT = 76,
    SURFACE_VERTEX_COUNT = 80,
    SURFACE_TRIANGLE_COUNT = 84,
    SURFACE_TRIANGLES = 88,
    SURFACE_SHADERS = 92,
    SURFACE_UVS = 96,
    SURFACE_POINTS = 100,
    SURFACE_END = 104,
};

static float read_finite(const uint8_t *at)
{
    uint32_t bits = bw_read_32(at);
    float number;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : 0;
}

static float read_coordinate(const uint8_t *at)
{
    return (float)(int16_t)bw_read_16(at) / 64;
}

static const char *read_name(bw_md3 *model, const uint8_t *at)
{
    const uint8_t *end = memchr(at, 0, NAME_SIZE);
    return bw_arena_text(&model->arena, (bw_text){(const char *)at, end ? (size_t)(end - at) : NAME_SIZE});
}

static bw_vertex read_vertex(const uint8_t *point, const uint8_t *uv)
{
    const float step = (float)(2 * BW_PI / 256);
    float polar = (float)point[6] * step, azimuth = (float)point[7] * step;
    return (bw_vertex){.position = {read_coordinate(point), read_coordinate(point + 2), read_coordinate(point + 4)},
                       .texture = {read_finite(uv), read_finite(uv + 4)},
                       .normal = {cosf(azimuth) * sinf(polar), sinf(azimuth) * sinf(polar), cosf(polar)},
                       .colour = {255, 255, 255, 255}};
}

// The array whose offset is in the field at `field`, or NULL if it does not lie within the surface.
static const uint8_t *array_in(const uint8_t *surface, size_t size, size_t field, uint32_t count, size_t item_size)
{
    size_t offset = count ? bw_read_32(surface + field) : 0;
    return offset <= size && count <= (size - offset) / item_size ? surface + offset : NULL;
}

static bool read_surface(bw_md3 *model, const uint8_t *data, size_t size, bw_md3_surface *surface, bw_error *error)
{
    uint32_t vertex_count = bw_read_32(data + SURFACE_VERTEX_COUNT),
             triangle_count = bw_read_32(data + SURFACE_TRIANGLE_COUNT);
    bool has_shader = bw_read_32(data + SURFACE_SHADER_COUNT) > 0;
    const uint8_t *shader = array_in(data, size, SURFACE_SHADERS, has_shader, NAME_SIZE);
    const uint8_t *triangles = array_in(data, size, SURFACE_TRIANGLES, triangle_count, 12);
    const uint8_t *uvs = array_in(data, size, SURFACE_UVS, vertex_count, 8);
    const uint8_t *points = array_in(data, size, SURFACE_POINTS, vertex_count, 8);
    if (!shader || !triangles || !uvs || !points)
        return bw_fail(error, BW_CORRUPT, "its arrays run past its end");

    bw_vertex *vertices = bw_arena_alloc(&model->arena, vertex_count, sizeof *vertices);
    for (size_t i = 0; i < vertex_count; i++) {
        vertices[i] = read_vertex(points + 8 * i, uvs + 8 * i);
        model->bounds = bw_bounds_add_point(model->bounds, vertices[i].position);
    }
    uint32_t index_count = 3 * triangle_count;
    uint32_t *indices = bw_arena_alloc(&model->arena, index_count, sizeof *indices);
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = bw_read_32(triangles + 4 * i);
        if (indices[i] >= vertex_count)
            return bw_fail(error, BW_CORRUPT, "a triangle uses vertex %u of %u", indices[i], vertex_count);
    }
    *surface = (bw_md3_surface){.name = read_name(model, data + SURFACE_NAME),
                                .material = has_shader ? read_name(model, shader) : "",
                                .vertices = vertices,
                                .indices = indices,
                                .vertex_count = vertex_count,
                                .index_count = index_count};
    return true;
}

static bool read_model(bw_md3 *model, const uint8_t *data, size_t size, bw_error *error)
{
    if (size < 4 || memcmp(data, "IDP3", 4) != 0)
        return bw_fail(error, BW_UNSUPPORTED, "not an MD3 model");
    if (size < HEADER_SIZE)
        return bw_fail(error, BW_CORRUPT, "the model is cut short");
    if (bw_read_32(data + MODEL_VERSION) != VERSION)
        return bw_fail(error, BW_UNSUPPORTED, "MD3 version %u, not %d", bw_read_32(data + MODEL_VERSION), VERSION);
    if (!bw_read_32(data + MODEL_FRAME_COUNT))
        return bw_fail(error, BW_CORRUPT, "the model has no frames");
    uint32_t count = bw_read_32(data + MODEL_SURFACE_COUNT);
    const uint8_t *at = array_in(data, size, MODEL_SURFACES, count, HEADER_SIZE);
    if (!at)
        return bw_fail(error, BW_CORRUPT, "the model's %u surfaces run past its end", count);

    bw_md3_surface *surfaces = bw_arena_alloc(&model->arena, count, sizeof *surfaces);
    model->bounds = bw_bounds_empty();
    // Surfaces may not share bytes, so a small file cannot ask for much memory.
    for (uint32_t i = 0; i < count; i++) {
        size_t left = (size_t)(data + size - at);
        size_t length = i + 1 < count && left >= HEADER_SIZE ? bw_read_32(at + SURFACE_END) : left;
        if (length < HEADER_SIZE || length > left)
            return bw_fail(error, BW_CORRUPT, "surface %u runs past the model's end", i);
        if (!read_surface(model, at, length, &surfaces[i], error))
            return bw_fail_in(error, "surface %u", i);
        at += length;
    }
    if (model->bounds.min.x > model->bounds.max.x)
        model->bounds = (bw_bounds){0};
    model->surfaces = surfaces;
    model->surface_count = count;
    return true;
}

bool bw_md3_read(bw_md3 *model, const uint8_t *data, size_t size, bw_error *error)
{
    *model = (bw_md3){0};
    if (read_model(model, data, size, error))
        return true;
    bw_md3_free(model);
    return false;
}

void bw_md3_free(bw_md3 *model)
{
    bw_arena_free(&model->arena);
    *model = (bw_md3){0};
}
