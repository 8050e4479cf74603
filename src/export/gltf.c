// A .glb is a 12-byte header, a chunk of JSON and a chunk of binary data, each padded to four bytes. Like the map
// reader, this takes the processor to be little-endian.
#include "export/gltf.h"

#include "base/limits.h"
#include "base/os.h"

// glTF takes these numbers from OpenGL.
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126, VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };
enum { LINEAR = 9729, TRILINEAR = 9987, REPEAT = 10497, CLAMP_TO_EDGE = 33071 };
enum { GLB_MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };

bw_gltf bw_gltf_create(const char *generator)
{
    return (bw_gltf){.root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", generator)};
}

void bw_gltf_free(bw_gltf *gltf)
{
    json_decref(gltf->root);
    free(gltf->binary.items);
}

uint32_t bw_gltf_count(const bw_gltf *gltf, const char *table)
{
    return (uint32_t)json_array_size(json_object_get(gltf->root, table));
}

// A table may not be empty, so it is made with its first item.
int bw_gltf_add(bw_gltf *gltf, const char *table, json_t *item)
{
    int index = (int)bw_gltf_count(gltf, table);
    if (!index)
        json_object_set_new(gltf->root, table, json_array());
    json_array_append_new(json_object_get(gltf->root, table), item);
    return index;
}

static json_t *item_at(const bw_gltf *gltf, const char *table, json_int_t index)
{
    return json_array_get(json_object_get(gltf->root, table), (size_t)index);
}

static json_int_t integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

// Only for tables that stay short.
static int find_or_add(bw_gltf *gltf, const char *table, json_t *item)
{
    for (uint32_t i = 0; i < bw_gltf_count(gltf, table); i++) {
        if (json_equal(item_at(gltf, table, i), item)) {
            json_decref(item);
            return (int)i;
        }
    }
    return bw_gltf_add(gltf, table, item);
}

void bw_gltf_use_extension(bw_gltf *gltf, const char *name)
{
    find_or_add(gltf, "extensionsUsed", json_string(name));
}

/// `view` has any further properties.
static int add_view(bw_gltf *gltf, const void *data, size_t size, json_t *view)
{
    json_object_update_new(view, json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)gltf->binary.count,
                                           "byteLength", (json_int_t)size));
    gltf->too_large |= (uint64_t)gltf->binary.count + size > BW_LIMIT_FILE_BYTES;
    if (!gltf->too_large) {
        bw_buffer_add(&gltf->binary, data, size);
        bw_buffer_add(&gltf->binary, "\0\0", (4 - size % 4) % 4);
    }
    return bw_gltf_add(gltf, "bufferViews", view);
}

static int add_image(bw_gltf *gltf, bw_bytes file, const char *name)
{
    for (uint32_t i = 0; !gltf->too_large && i < bw_gltf_count(gltf, "images"); i++) {
        const json_t *view = item_at(gltf, "bufferViews", integer_at(item_at(gltf, "images", i), "bufferView"));
        if ((size_t)integer_at(view, "byteLength") == file.size &&
            memcmp(gltf->binary.items + integer_at(view, "byteOffset"), file.data, file.size) == 0)
            return (int)i;
    }
    return bw_gltf_add(gltf, "images",
                       json_pack("{sosssi}", "name", bw_json_text(name), "mimeType",
                                 file.data[0] == 0xff ? "image/jpeg" : "image/png", "bufferView",
                                 add_view(gltf, file.data, file.size, json_object())));
}

int bw_gltf_add_texture(bw_gltf *gltf, bw_bytes file, const char *name, bool clamped, bool mipmapped)
{
    int wrap = clamped ? CLAMP_TO_EDGE : REPEAT;
    int sampler = find_or_add(gltf, "samplers",
                              json_pack("{sisisisi}", "magFilter", LINEAR, "minFilter", mipmapped ? TRILINEAR : LINEAR,
                                        "wrapS", wrap, "wrapT", wrap));
    return bw_gltf_add(gltf, "textures",
                       json_pack("{sisi}", "source", add_image(gltf, file, name), "sampler", sampler));
}

static json_t *accessor(int view, size_t offset, const char *type, int component, uint32_t count)
{
    return json_pack("{sisIsssisI}", "bufferView", view, "byteOffset", (json_int_t)offset, "type", type,
                     "componentType", component, "count", (json_int_t)count);
}

static json_t *add_vertices(bw_gltf *gltf, const bw_gltf_vertex *vertices, uint32_t count)
{
    static const struct {
        const char *name, *type;
        size_t offset;
        int component;
    } attributes[] = {
        {"POSITION", "VEC3", offsetof(bw_gltf_vertex, position), FLOAT},
        {"NORMAL", "VEC3", offsetof(bw_gltf_vertex, normal), FLOAT},
        {"TEXCOORD_0", "VEC2", offsetof(bw_gltf_vertex, texture), FLOAT},
        {"TEXCOORD_1", "VEC2", offsetof(bw_gltf_vertex, lightmap), FLOAT},
        {"COLOR_0", "VEC4", offsetof(bw_gltf_vertex, colour), UNSIGNED_SHORT},
    };
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = bw_bounds_add_point(bounds, vertices[i].position);
    int view = add_view(gltf, vertices, count * sizeof *vertices,
                        json_pack("{sisi}", "byteStride", (int)sizeof *vertices, "target", VERTEX_BUFFER));
    json_t *indices = json_object();
    for (size_t i = 0; i < BW_COUNT(attributes); i++) {
        json_t *item = accessor(view, attributes[i].offset, attributes[i].type, attributes[i].component, count);
        if (attributes[i].offset == offsetof(bw_gltf_vertex, position))
            json_object_update_new(
                item, json_pack("{soso}", "min", bw_json_vector(bounds.min), "max", bw_json_vector(bounds.max)));
        if (attributes[i].component != FLOAT)
            json_object_set_new(item, "normalized", json_true());
        json_object_set_new(indices, attributes[i].name, json_integer(bw_gltf_add(gltf, "accessors", item)));
    }
    return indices;
}

void bw_gltf_add_primitive(bw_gltf *gltf, json_t *primitives, bw_gltf_triangles *triangles, int material)
{
    uint32_t count = triangles->indices.count;
    if (count) {
        json_t *attributes = add_vertices(gltf, triangles->vertices.items, triangles->vertices.count);
        int view = add_view(gltf, triangles->indices.items, count * sizeof(uint32_t),
                            json_pack("{si}", "target", INDEX_BUFFER));
        int indices = bw_gltf_add(gltf, "accessors", accessor(view, 0, "SCALAR", UNSIGNED_INT, count));
        json_array_append_new(
            primitives, json_pack("{sosisi}", "attributes", attributes, "indices", indices, "material", material));
        gltf->triangles += count / 3;
    }
    free(triangles->vertices.items);
    free(triangles->indices.items);
    *triangles = (bw_gltf_triangles){0};
}

static void add_chunk(bw_buffer *file, uint32_t type, const char *data, size_t size)
{
    size_t padding = (4 - size % 4) % 4; // only JSON needs any
    bw_buffer_add(file, (const uint32_t[]){(uint32_t)(size + padding), type}, 2 * sizeof(uint32_t));
    bw_buffer_add(file, data, size);
    bw_buffer_add(file, "   ", padding);
}

bool bw_gltf_save(bw_gltf *gltf, const char *path, size_t *size, bw_error *error)
{
    if (gltf->binary.count)
        bw_gltf_add(gltf, "buffers", json_pack("{sI}", "byteLength", (json_int_t)gltf->binary.count));
    // Nine digits give a float back exactly, as an accessor's bounds must.
    char *text = gltf->too_large ? NULL : json_dumps(gltf->root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (!text || (uint64_t)strlen(text) + gltf->binary.count > BW_LIMIT_FILE_BYTES) {
        free(text);
        return bw_fail(error, BW_LIMIT, "%s: would pass the limit of %zu MiB", path, BW_LIMIT_FILE_BYTES >> 20);
    }
    bw_buffer file = {0};
    bw_buffer_add(&file, (const uint32_t[]){GLB_MAGIC, 2, 0}, 3 * sizeof(uint32_t));
    add_chunk(&file, JSON_CHUNK, text, strlen(text));
    if (gltf->binary.count)
        add_chunk(&file, BINARY_CHUNK, gltf->binary.items, gltf->binary.count);
    memcpy(file.items + 2 * sizeof(uint32_t), &file.count, sizeof file.count);
    *size = file.count;
    bool written = bw_os_write(path, file.items, file.count, error);
    free(file.items);
    free(text);
    return written;
}
