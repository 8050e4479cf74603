/// Draws a canvas over the bound frame buffer. Every call needs the OpenGL context.
#pragma once

#include "ui/canvas.h"

typedef struct bw_ui_pass bw_ui_pass;

/// A pass serves one font. NULL on failure.
bw_ui_pass *bw_ui_pass_create(bw_error *error);
void bw_ui_pass_destroy(bw_ui_pass *pass);

/// Fills the frame buffer, for when there is no level to lay a canvas over.
void bw_ui_pass_clear(bw_colour colour);

/// One draw call, and two more for each picture. Sets all the state that it depends on.
void bw_ui_pass_draw(bw_ui_pass *pass, const bw_canvas *canvas);
