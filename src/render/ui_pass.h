/// Draws a canvas over the bound frame buffer. Every call needs the OpenGL context.
#pragma once

#include "ui/canvas.h"

typedef struct bw_overlay bw_overlay;

/// An overlay serves one font. NULL on failure.
bw_overlay *bw_overlay_create(bw_error *error);
void bw_overlay_destroy(bw_overlay *overlay);

/// Fills the frame buffer, for when there is no level to lay a canvas over.
void bw_overlay_clear(bw_colour colour);

/// One draw call, and two more for each picture. Sets all the state that it depends on.
void bw_overlay_draw(bw_overlay *overlay, const bw_canvas *canvas);
