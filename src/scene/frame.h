/// What to draw, and what drawing it took.
#pragma once

#include "base/view.h"
#include "debug/overlays.h"
#include "game/snapshot.h"

typedef enum {
    BW_MODE_LIT,
    BW_MODE_LIGHTMAP,
    BW_MODE_FULLBRIGHT,
    BW_MODE_FLAT,
    BW_MODE_NORMALS,
    BW_MODE_CLUSTERS,
    BW_MODE_OVERDRAW,
    BW_MODE_PAINTER,
    BW_MODE_COUNT,
} bw_mode;

typedef enum { BW_WIREFRAME_OFF, BW_WIREFRAME_OVERLAY, BW_WIREFRAME_THROUGH, BW_WIREFRAME_COUNT } bw_wireframe;

/// Whether the CPU culls triangles that are behind walls. What can be seen stays.
typedef enum { BW_OCCLUSION_AUTO, BW_OCCLUSION_ON, BW_OCCLUSION_OFF } bw_occlusion_mode;

/// Specialised programs draw fastest, and the general one starts soonest. Their pictures differ only by rounding.
/// GRADUAL goes from one to the other over many frames.
typedef enum { BW_PROGRAMS_SPECIALISED, BW_PROGRAMS_GENERAL, BW_PROGRAMS_GRADUAL } bw_program_choice;

/// As the command line spells them; each list ends with NULL.
extern const char *const bw_mode_names[], *const bw_wireframe_names[], *const bw_occlusion_names[];
extern const char *const bw_program_choice_names[];

typedef struct {
    bw_view view;
    const bw_view *frozen;     ///< if set, culling is done from here
    const bw_bounds *overview; ///< if set, the picture is a plan of this, from above its top
    uint32_t width, height;
    float fov; ///< degrees across
    bw_mode mode;
    bw_wireframe wireframe;
    uint32_t overlays;                ///< a bit for each bw_show
    bool exact_blend;                 ///< see-through surfaces are drawn far to near, and not in Quake III's order
    bool show_splits;                 ///< the painter outlines its fragments, as it does for any wireframe
    float unpainted;                  ///< the nearest share of its order, which the painter leaves out
    const bw_debug_draw *extra_debug; ///< an overlay to draw as well, or NULL
    bw_occlusion_mode occlusion;      ///< the renderer decides what AUTO means; to a draw list it is OFF
    bw_program_choice programs;
    bool no_pvs;
    bool plain; ///< cull by the textbook walk of the node tree, and not by the face tree
    bool no_entities;
    bw_snapshot snapshot; ///< ignored with no_entities
    float brightness;     ///< multiplies the picture; 0 means 1
    /// Draw placeholders for images that are still being decoded, where otherwise the frame would wait for them.
    bool allow_placeholders;
} bw_frame;

bw_camera bw_frame_camera(const bw_frame *frame);

typedef struct {
    uint32_t leaf;
    int32_t cluster, area;
    uint32_t faces_drawn, faces_total, triangles_drawn, draw_calls;
    uint32_t triangles_hidden;                    ///< those of `triangles_drawn` that occlusion kept from the driver
    uint32_t polygons_painted, polygons_in_order; ///< by the painter
    uint32_t images_pending, images_total;
} bw_frame_stats;
