/// The world's solid brushes as plain polygons in doubles, and slow answers about them that share nothing with
/// src/collision.
#pragma once

#include "base/dvec.h"
#include "collision/collision.h"

typedef struct {
    uint32_t first_point, point_count;
} brute_face;

typedef struct {
    const bw_brush *source;
    bw_bounds bounds;
    uint32_t first_face, face_count;
} brute_brush;

typedef struct {
    const bw_bsp *bsp;
    BW_ARRAY(brute_brush) brushes;
    BW_ARRAY(brute_face) faces;
    BW_ARRAY(bw_dvec3) points;
} brute_world;

brute_world brute_create(const bw_bsp *bsp);
void brute_free(brute_world *world);

bw_dplane brute_side(const brute_world *world, const brute_brush *brush, uint32_t side);

/// Whether the shape, grown all round by `margin`, shares a point with any brush.
bool brute_overlaps_any(const brute_world *world, bw_shape shape, bw_vec3 at, double margin);
