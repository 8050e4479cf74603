/// One frame as a list of draws, with no OpenGL. In order:
///
///     bw_scene_prepare(scene, frame);                  // only if the frame has other than the default options
///     bw_cull_frame(&list.visible, scene, frame);      // which surfaces may be seen
///     bw_build_draw_list(&list, scene, frame);         // those surfaces as index ranges, with their passes
///     bw_prepare_draws(&list, scene, frame->view.time);
///
/// Then render/renderer.c submits the list. Culling and listing only read the scene, so any thread may do them.
#pragma once

#include "scene/scene.h"
#include "visibility/occlusion/buffer.h"

/// The result of culling.
typedef struct {
    bw_camera camera;
    bw_cull_view view;
    BW_ARRAY(uint64_t) surfaces; ///< a bit for each surface of the scene
} bw_visible_set;

/// The camera, the fog and the light, in the space of the model being drawn.
/// shaders/surface.glsl names the same groups of four.
typedef struct {
    float to_clip[4][4];
    float eye[4];                     ///< w is its depth in the fog
    float forward[4], left[4], up[4]; ///< the last two have the camera's half width and half height as w
    float fog_colour[4];              ///< w is 1 over the distance at which it hides everything
    float fog_depth[4];
    float ambient[4], directed[4], light_direction[4];
    float fog_curve[4]; ///< the curve, start, most and radial of a bw_fog_volume
} bw_view_uniforms;

/// Some consecutive entries of the list's `range_offsets` and `range_sizes`. A range is a run of mesh indices.
typedef struct {
    uint32_t first, count;
} bw_ranges;

/// Triangles that share a material. Each of its passes is one OpenGL draw call.
typedef struct {
    const bw_pass_list *passes;
    uint32_t view_uniforms; ///< an index into the list's
    bw_ranges ranges;
    bool streamed;               ///< its ranges are of the list's `stream`, and not the scene's mesh
    bool sky;                    ///< it lies at the far depth
    const bw_batch *solid_batch; ///< its batch, if that is an opaque part of the world
} bw_draw;

/// The consecutive draws that one camera sees in one style.
typedef struct {
    bw_camera camera;
    uint32_t first_draw, draw_count;
    uint32_t world_uniforms; ///< the view uniforms of the world outside fog volumes
    bw_ranges depth_prepass; ///< drawn first, to the depth buffer only
    bw_vec3 background;      ///< black, or the colour of a fog that fills the view
} bw_view_draws;

/// The state of occlusion culling (occlusion.c).
typedef struct {
    bw_occlusion_buffer buffer;
    BW_ARRAY(uint64_t) shown, prepass; ///< a bit for each triangle of the scene's mesh
    BW_ARRAY(struct bw_candidate) found, near_to_far;
} bw_occlusion;

/// Empty when zeroed. Reusing one saves its allocations.
typedef struct {
    bw_visible_set visible;
    bw_view_draws main, portal, sky_portal;
    bool has_sky_portal;
    bw_ranges portal_face;           ///< the face that shows `portal`
    bw_view_draws culled, wireframe; ///< debug views
    bw_debug_draw debug;
    BW_ARRAY(bw_draw) draws;
    BW_ARRAY(const bw_pass_list *) listed_passes; ///< those of `draws`, in their order before the sky was moved
    BW_ARRAY(bw_view_uniforms) view_uniforms;
    BW_ARRAY(int32_t) range_sizes;     ///< in indices
    BW_ARRAY(uintptr_t) range_offsets; ///< in bytes
    bw_mesh stream;                    ///< polygons that were sorted back to front for this frame
    bw_frame_stats stats;

    // Scratch memory, for one view at a time.
    bw_visible_set other_visible;
    bw_occlusion occlusion;
    BW_ARRAY(struct bw_instance) instances;
    BW_ARRAY(uint32_t) first_instances; ///< for each model: the head of a linked list of `instances`, or BW_NONE
} bw_draw_list;

void bw_cull_frame(bw_visible_set *visible, const bw_scene *scene, const bw_frame *frame);
/// Lists `list->visible`, and what a portal in it shows.
void bw_build_draw_list(bw_draw_list *list, const bw_scene *scene, const bw_frame *frame);
/// Animates the listed passes to `time`, and starts decoding the images that they lack.
void bw_prepare_draws(const bw_draw_list *list, bw_scene *scene, double time);
void bw_draw_list_free(bw_draw_list *list);

/// All of the above on a temporary list, so that a first frame's images decode while OpenGL starts.
void bw_scene_request_images(bw_scene *scene, const bw_frame *frame);
