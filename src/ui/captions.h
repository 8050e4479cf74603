/// The text labels and legend of debug drawing.
#pragma once

#include "debug/draw.h"
#include "ui/theme.h"
#include "visibility/camera.h"

bw_colour bw_opaque_colour(bw_rgba colour);
bool bw_rects_overlap(bw_rect a, bw_rect b);

/// Sets `at` to a rectangle of no size where the point is on the canvas, and says whether it is in view.
bool bw_project_to_canvas(const bw_canvas *canvas, const bw_camera *camera, bw_vec3 point, bw_rect *at);

/// Above the caption's place, and within the canvas.
bw_rect bw_caption_rect(bw_canvas *canvas, const bw_caption *caption);
void bw_draw_caption(bw_canvas *canvas, bw_rect rect, const bw_caption *caption);

/// Each caption above its place, unless a nearer one is in the way.
void bw_draw_captions(bw_canvas *canvas, const bw_debug_draw *debug);

/// At the bottom right of `room`.
void bw_draw_legend(bw_canvas *canvas, bw_rect room, const bw_debug_draw *debug);
