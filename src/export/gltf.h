/// A glTF 2.0 document being written: JSON tables that refer to one another by index, and one binary buffer.
#pragma once

#include "base/memory.h"
#include "json/values.h"

#define BW_UNITS_PER_METRE 32.0f

typedef struct {
    json_t *root;
    bw_buffer binary;
    bool too_large; ///< something did not fit, so the document cannot be saved
    uint32_t triangles;
} bw_gltf;

/// In glTF's space and units. The colour is linear.
typedef struct {
    bw_vec3 position, normal;
    float texture[2], lightmap[2];
    uint16_t colour[4];
} bw_gltf_vertex;

/// Anticlockwise triangles.
typedef struct {
    BW_ARRAY(bw_gltf_vertex) vertices;
    BW_ARRAY(uint32_t) indices;
} bw_gltf_triangles;

/// From Z up to Y up.
static inline bw_vec3 bw_gltf_direction(bw_vec3 direction)
{
    return (bw_vec3){direction.x, direction.z, -direction.y};
}

static inline bw_vec3 bw_gltf_point(bw_vec3 point)
{
    return bw_scale(bw_gltf_direction(point), 1 / BW_UNITS_PER_METRE);
}

/// Quake III multiplies sRGB values as they are, and glTF multiplies linear ones. A pure power keeps products equal.
static inline float bw_gltf_linear(float value)
{
    return powf(value, 2.2f);
}

bw_gltf bw_gltf_create(const char *generator);
void bw_gltf_free(bw_gltf *gltf);

/// Takes over `item`, and returns its index in a top-level table such as "nodes".
int bw_gltf_add(bw_gltf *gltf, const char *table, json_t *item);
uint32_t bw_gltf_count(const bw_gltf *gltf, const char *table);
void bw_gltf_use_extension(bw_gltf *gltf, const char *name);

/// Stores a PNG or a JPEG, unless the same bytes are there already, and returns a new texture.
int bw_gltf_add_texture(bw_gltf *gltf, bw_bytes file, const char *name, bool clamped, bool mipmapped);

/// Stores the triangles, empties them, and appends a primitive to the array. With no triangles it appends none.
void bw_gltf_add_primitive(bw_gltf *gltf, json_t *primitives, bw_gltf_triangles *triangles, int material);

bool bw_gltf_save(bw_gltf *gltf, const char *path, size_t *size, bw_error *error);
