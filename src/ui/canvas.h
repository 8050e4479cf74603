/// Immediate-mode 2D drawing into a list of quads. Callers measure in points from the top left; edges land on
/// whole pixels at any scale.
#pragma once

#include "image/image.h"
#include "ui/font.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} bw_colour;

typedef struct {
    float x, y, width, height;
} bw_rect;

typedef struct {
    bw_font_style style;
    bw_colour colour;
} bw_pen;

/// A rectangle of pixels, tinted by the coverage in a rectangle of the atlas, or else filled with a picture.
typedef struct {
    int x, y, width, height;
    int u, v, atlas_width, atlas_height;
    bw_colour colour;
    const uint8_t *picture; ///< NULL, or RGBA of `atlas_width` by `atlas_height`
    struct {
        int left, top, right, bottom;
    } trim; ///< the pixels that clipping takes from each side
} bw_quad;

/// Set `font`, and zero the rest. Free `quads.items`.
typedef struct {
    bw_font *font;
    uint32_t pixel_width, pixel_height;
    float scale;         ///< pixels to a point
    float width, height; ///< in points
    bw_rect clip;        ///< nothing is drawn outside it
    float top;           ///< the height of the menu bar, which bw_screen_rect leaves out
    BW_ARRAY(bw_quad) quads;
} bw_canvas;

/// A scale that suits a picture of this size, on a screen with `density` pixels to the window system's unit.
float bw_canvas_natural_scale(uint32_t pixel_width, uint32_t pixel_height, float density);

/// Empties the canvas for a new frame.
void bw_canvas_begin(bw_canvas *canvas, uint32_t pixel_width, uint32_t pixel_height, float scale);

/// Narrows the clip to `rect`. Returns the old one, for the caller to put back in `clip`.
bw_rect bw_canvas_clip(bw_canvas *canvas, bw_rect rect);

bw_rect bw_rect_overlap(bw_rect a, bw_rect b);

/// `radius` rounds the corners.
void bw_canvas_box(bw_canvas *canvas, bw_rect rect, float radius, bw_colour colour);

/// Stretches the image over `rect`. Its pixels must last until the canvas is drawn.
void bw_canvas_picture(bw_canvas *canvas, bw_rect rect, bw_image image);

float bw_canvas_measure(bw_canvas *canvas, bw_font_style style, bw_text text);

/// One line, centred in the height of `rect`, and cut short with dots if it is too wide. `align` is 0 for left, 0.5
/// for centre and 1 for right.
void bw_canvas_text(bw_canvas *canvas, bw_rect rect, float align, bw_pen pen, bw_text text);

/// Takes from the front of `text` a line that fits `width`, broken at a space, a slash or a colon if there is one.
bw_text bw_canvas_wrap(bw_canvas *canvas, bw_font_style style, float width, bw_text *text);

static inline bw_rect bw_rect_inset(bw_rect rect, float across, float down)
{
    return (bw_rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}

/// Cuts a strip off the top of `rect`, and returns the strip.
static inline bw_rect bw_rect_take_top(bw_rect *rect, float height)
{
    bw_rect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

static inline bw_rect bw_rect_take_bottom(bw_rect *rect, float height)
{
    rect->height -= height;
    return (bw_rect){rect->x, rect->y + rect->height, rect->width, height};
}

static inline bw_rect bw_rect_take_left(bw_rect *rect, float width)
{
    bw_rect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return strip;
}

static inline bw_rect bw_rect_take_right(bw_rect *rect, float width)
{
    rect->width -= width;
    return (bw_rect){rect->x + rect->width, rect->y, width, rect->height};
}

/// A rectangle of the given size in the middle of `rect`.
static inline bw_rect bw_rect_centred(bw_rect rect, float width, float height)
{
    return bw_rect_inset(rect, (rect.width - width) / 2, (rect.height - height) / 2);
}

static inline bool bw_rect_contains(bw_rect rect, float x, float y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}
