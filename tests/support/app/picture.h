/// Drawing a test's level in this process, and reading the result. As in scratch.h, nothing needs freeing.
#pragma once

#include "scene/frame.h"
#include "support/builder.h"

enum { PICTURE_SIDE = 64 };

typedef struct {
    const uint8_t *rgb;
    uint32_t width, height;
    bw_frame_stats counts;
} picture;

/// Set-up and tear-down for a cmocka group that draws.
int open_pictures(void **state);
int close_pictures(void **state);

/// Draws the map with the assets beside it. Unless `frame` says otherwise the picture is PICTURE_SIDE square and
/// 90 degrees wide, and inline models stand as `shot` has them. It draws with occlusion, and checks that the picture is
/// the same without, and the same but for rounding from the general program.
picture draw_map(const char *path, bw_frame frame);
/// The same into a frame buffer that has no depth attachment.
picture draw_map_without_depth(const char *path, bw_frame frame);

/// A wall at `x` that faces the origin, as wide and high as it is far, times `share`. At 1 it fills the picture, with
/// the texture upright.
void add_screen(builder *level, float x, float share, build_style look);

picture read_picture(const char *path);

/// The colour at a place in the picture, which runs from 0 to 1 rightwards and downwards. Channels are 0..255.
bw_vec3 colour_at(picture image, float across, float down);
/// The share of the pixels that differ.
double share_changed(picture a, picture b);
/// The same, for pixels in which a channel differs by more than `tolerance`.
double share_changed_by(picture a, picture b, int tolerance);

#define assert_colour(image, across, down, red, green, blue) \
    assert_vec3_near(colour_at(image, across, down), red, green, blue, 3)
