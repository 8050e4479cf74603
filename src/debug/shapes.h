/// Overlays that never change: made once, and culled for each frame.
#pragma once

#include "debug/overlays.h"

/// Some consecutive vertices of each layer, which are shown or hidden together.
typedef struct {
    bw_bounds bounds;
    uint32_t ends[BW_DEBUG_LAYERS];
    const char *caption; ///< or NULL
    bw_vec3 caption_at;
    bw_rgba caption_ink;
} bw_figure;

typedef struct {
    bw_debug_draw debug; ///< with the overlay's legend
    BW_ARRAY(bw_figure) figures;
    bw_arena texts;
} bw_figures;

/// Makes a figure of what has been sketched since the last. The caption, which may be NULL, is copied and made safe.
void bw_end_figure(bw_figures *figures, const char *caption, bw_vec3 caption_at, bw_rgba caption_ink);

void bw_make_clips(bw_figures *figures, const bw_level *level);
void bw_make_triggers(bw_figures *figures, const bw_level *level);
void bw_make_slopes(bw_figures *figures, const bw_level *level);
void bw_make_entities(bw_figures *figures, const bw_level *level);
void bw_make_areas(bw_figures *figures, const bw_level *level);

/// This one depends on where the eye is.
void bw_debug_leaves(bw_debug_draw *debug, const bw_level *level, const bw_overlay_request *request);
