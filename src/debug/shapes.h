/// Overlays that never change: made once, and culled for each frame.
#pragma once

#include "debug/overlays.h"

/// Some consecutive vertices of each layer, which are shown or hidden together.
typedef struct {
    bw_bounds bounds;
    uint32_t ends[BW_DEBUG_LAYERS];
    const char *caption; ///< or NULL
    bw_vec3 caption_at;
    bw_rgba caption_colour;
    bool can_pick;
    bw_overlay_subject subject;
} bw_debug_shape;

typedef struct {
    bw_debug_draw debug; ///< with the overlay's legend
    BW_ARRAY(bw_debug_shape) shapes;
    bw_arena texts;
} bw_debug_shapes;

/// Makes a shape of what has been drawn since the last. The caption, which may be NULL, is copied and made safe.
void bw_end_debug_shape(bw_debug_shapes *shapes, const char *caption, bw_vec3 caption_at, bw_rgba caption_colour);
/// Lets the last shape be picked, unless it has a subject already.
void bw_set_shape_subject(bw_debug_shapes *shapes, bw_overlay_subject subject);

void bw_debug_clips(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_triggers(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_slopes(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_detail(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_hints(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_portals(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_entities(bw_debug_shapes *shapes, const bw_level *level);
void bw_debug_areas(bw_debug_shapes *shapes, const bw_level *level);

/// This one depends on where the eye is.
void bw_debug_leaves(bw_debug_draw *debug, const bw_level *level, const bw_overlay_request *request);
