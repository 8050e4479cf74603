/// The text labels and legend of debug drawing.
#pragma once

#include "debug/draw.h"
#include "ui/theme.h"

/// Each caption above its place, unless a nearer one is in the way.
void bw_draw_captions(bw_canvas *canvas, const bw_debug_draw *debug);

/// At the bottom right of `room`.
void bw_draw_legend(bw_canvas *canvas, bw_rect room, const bw_debug_draw *debug);
