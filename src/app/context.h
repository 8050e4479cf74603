/// An OpenGL 3.3 context, in a window or with no display at all.
#pragma once

#include "base/error.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext gl;
} bw_context;

/// With a NULL `title` there is nothing to see, and no display is needed: draw into a bw_render_target.
/// Otherwise the window can be resized and has a depth buffer. Fails with BW_NO_DISPLAY.
bool bw_context_open(bw_context *context, const char *title, uint32_t width, uint32_t height, bw_error *error);
void bw_context_close(bw_context *context);
