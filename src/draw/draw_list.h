/// One frame as a list of draws, with no OpenGL.
#pragma once

#include "draw/occlusion.h"

/// What a program knows of the camera, the fog and the light, in the space of the model being drawn.
/// shaders/surface.glsl names the same groups of four.
typedef struct {
    float to_clip[4][4];
    float eye[4]; ///< w is its depth in the fog
    float forward[4], left[4], up[4];
    float fog_colour[4]; ///< w is 1 over the distance at which it hides everything
    float fog_depth[4];
    float ambient[4], directed[4], light_direction[4];
} bw_view_uniforms;

/// Runs of the mesh's indices.
typedef struct {
    uint32_t first, count;
} bw_ranges;

typedef struct {
    const bw_plan *plan;
    uint32_t setting;
    bw_ranges ranges;
    bool streamed;         ///< its ranges are of the list's `stream`, and not the scene's mesh
    bool sky;              ///< it lies at the far depth
    const bw_batch *walls; ///< its batch, if that is a solid part of the world
} bw_draw;

/// The main view, the one through a portal, what a frozen PVS culls, or the edges over them.
typedef struct {
    bw_camera camera;
    uint32_t first_draw, draw_count;
    uint32_t world_setting;
    bw_ranges occluders; ///< walls whose depth is drawn first, so that nothing behind them is shaded
} bw_list_view;

/// Empty when zeroed. Reusing one saves its allocations.
typedef struct {
    bool counts_only; ///< set it to get `counts` with no draws, so that no image is requested
    bw_list_view beyond, main, culled, edges;
    bw_debug_draw sketch;
    bw_mesh stream; ///< polygons that were put in order for this frame
    BW_ARRAY(bw_draw) draws;
    BW_ARRAY(bw_view_uniforms) settings;
    BW_ARRAY(int32_t) range_sizes;     ///< in indices
    BW_ARRAY(uintptr_t) range_offsets; ///< in bytes
    bw_frame_stats counts;

    BW_ARRAY(uint64_t) visible, also_visible; ///< the face bitsets
    bw_occlusion occlusion;
    BW_ARRAY(struct bw_copy) copies;
    BW_ARRAY(uint32_t) first_copies;
} bw_draw_list;

/// Also brings each pass to the frame's time, and requests the images that it needs.
void bw_list_draws(bw_draw_list *list, bw_scene *scene, const bw_frame *frame);
void bw_draw_list_free(bw_draw_list *list);
