/// A frame buffer off the screen, with or without multisampling.
#pragma once

#include "base/error.h"

#include <stdint.h>

/// Holds nothing when zeroed.
typedef struct {
    uint32_t width, height, samples;
    uint32_t framebuffer, colour, depth;
} bw_render_target;

/// Binds the target, first remaking it if its size or samples differ. `samples` is 0 for none.
bool bw_render_target_bind(bw_render_target *target, uint32_t width, uint32_t height, uint32_t samples,
                           bw_error *error);
/// Copies the picture to the window's frame buffer, and binds that.
void bw_render_target_present(const bw_render_target *target);
/// The picture as RGB, top row first; free it.
uint8_t *bw_render_target_read(const bw_render_target *target);
void bw_render_target_free(bw_render_target *target);
