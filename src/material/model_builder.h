/// What the readers of text models share: loose polygons go in, and indexed surfaces with normals come out.
#pragma once

#include "base/lexer.h"
#include "material/md3.h"

typedef struct {
    bw_vec3 position;
    bw_vec3 normal; ///< zero if it is to be computed
    float uv[2];    ///< as in the file, with v upwards
    uint32_t point; ///< the same for all corners that share a position in the file
} bw_model_corner;

typedef struct {
    bw_text name, image; ///< the image is the diffuse one. Either may be empty
} bw_model_material;

/// Empty when zeroed.
typedef struct {
    BW_ARRAY(struct bw_triangle_corner) corners;
    BW_ARRAY(bw_model_material) materials;
} bw_model_builder;

/// Reads up to `most` numbers from the rest of the line, of which `least` must be there.
bool bw_read_model_numbers(bw_lexer *lexer, float *numbers, int least, int most, bw_error *error);

bool bw_model_add_material(bw_model_builder *builder, bw_text name, bw_error *error);

/// Adds an anticlockwise polygon, whose `corners` it overwrites. Polygons of one `smoothing` group, other than 0, share
/// computed normals where they meet.
bool bw_model_add_polygon(bw_model_builder *builder, bw_model_corner *corners, uint32_t count, uint32_t material,
                          uint32_t smoothing, bw_error *error);

/// `name` is the model's path. Fails if there is no triangle.
bool bw_model_build(bw_model_builder *builder, const char *name, bw_md3 *model, bw_error *error);
void bw_model_builder_free(bw_model_builder *builder);
