/// A masked occlusion buffer (after Hasselgren, Andersson and Akenine-Moller, "Masked Software Occlusion Culling").
///
/// The picture is cut into tiles. Each has a depth that holds for all its pixels, and a nearer depth that holds for
/// those in a bit mask. When the mask fills, the nearer depth becomes the tile's. Tests are conservative: they may
/// pass what is hidden, but never fail what shows. Occluders should be added roughly from near to far.
/// Depth is reversed throughout: greater is nearer.
#pragma once

#include "base/memory.h"
#include "visibility/occlusion/project.h"

/// An occluder that shows. The middle pixel of each tile stands for the rest.
typedef struct {
    uint32_t order;
    uint32_t samples; ///< how many such pixels it covers
    uint32_t hides;   ///< at how many it is in front of an occluder that is drawn before it
} bw_occluder;

/// Empty when zeroed. Reusing one saves its allocations.
typedef struct {
    bw_viewport viewport;
    int32_t columns;
    BW_ARRAY(struct bw_tile) tiles;
    BW_ARRAY(bw_occluder) occluders;
} bw_occlusion_buffer;

/// Uncovers the whole picture.
void bw_occlusion_buffer_clear(bw_occlusion_buffer *buffer, bw_viewport viewport);
void bw_occlusion_buffer_free(bw_occlusion_buffer *buffer);

bool bw_occlusion_test_box(const bw_occlusion_buffer *buffer, const bw_bounds *box);
bool bw_occlusion_test_triangle(const bw_occlusion_buffer *buffer, const bw_vec3 corners[3], unsigned sides);

/// The same for a solid triangle that is drawn from the front. If it shows, it covers its pixels and joins `occluders`.
/// Occluders are drawn by rising `order`.
bool bw_occlusion_add_occluder(bw_occlusion_buffer *buffer, const bw_vec3 corners[3], uint32_t order);
