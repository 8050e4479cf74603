/// Draws a scene into the bound frame buffer. Every call needs the OpenGL context.
#pragma once

#include "draw/draw_list.h"

typedef struct bw_renderer bw_renderer;

/// A scene serves one renderer, and must outlive it. NULL on failure.
bw_renderer *bw_renderer_create(bw_scene *scene, bw_error *error);
void bw_renderer_destroy(bw_renderer *renderer);

/// Takes the programs that `earlier` has compiled, which must draw nothing more.
void bw_renderer_inherit(bw_renderer *renderer, bw_renderer *earlier);

/// Sets all the state that it depends on, so other drawing may come between frames.
bw_frame_stats bw_renderer_draw(bw_renderer *renderer, const bw_frame *requested);

/// The last frame's overlays, whose captions and legend are left to the caller.
const bw_debug_draw *bw_renderer_debug_draw(const bw_renderer *renderer);

/// Waits for every image and uploads it.
void bw_renderer_finish_loading(bw_renderer *renderer);

/// 1 turns anisotropic filtering off.
void bw_renderer_set_anisotropy(bw_renderer *renderer, float samples);
