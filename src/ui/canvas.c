#include "ui/canvas.h"

#include "base/vec.h"

float bw_canvas_natural_scale(uint32_t pixel_width, uint32_t pixel_height, float density)
{
    // X11 reports no density, so a large picture is taken as a sign of a high-DPI screen.
    float by_size = fminf((float)pixel_width / 1280, (float)pixel_height / 860);
    return bw_clamp(fmaxf(density, floorf(by_size * 4) / 4), 1, 4);
}

void bw_canvas_begin(bw_canvas *canvas, uint32_t pixel_width, uint32_t pixel_height, float scale)
{
    canvas->pixel_width = pixel_width;
    canvas->pixel_height = pixel_height;
    canvas->scale = scale;
    canvas->width = (float)pixel_width / scale;
    canvas->height = (float)pixel_height / scale;
    canvas->clip = (bw_rect){0, 0, canvas->width, canvas->height};
    canvas->top = 0;
    canvas->quads.count = 0;
    bw_font_begin(canvas->font, scale);
}

bw_rect bw_rect_overlap(bw_rect a, bw_rect b)
{
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (bw_rect){x, y, fmaxf(fminf(a.x + a.width, b.x + b.width) - x, 0),
                     fmaxf(fminf(a.y + a.height, b.y + b.height) - y, 0)};
}

bw_rect bw_canvas_clip(bw_canvas *canvas, bw_rect rect)
{
    bw_rect outer = canvas->clip;
    canvas->clip = bw_rect_overlap(outer, rect);
    return outer;
}

static int pixels(const bw_canvas *canvas, float points)
{
    return (int)floorf(points * canvas->scale + 0.5f);
}

static void add(bw_canvas *canvas, bw_quad quad)
{
    bw_rect clip = canvas->clip;
    quad.trim.left = BW_MAX(pixels(canvas, clip.x) - quad.x, 0);
    quad.trim.top = BW_MAX(pixels(canvas, clip.y) - quad.y, 0);
    quad.trim.right = BW_MAX(quad.x + quad.width - pixels(canvas, clip.x + clip.width), 0);
    quad.trim.bottom = BW_MAX(quad.y + quad.height - pixels(canvas, clip.y + clip.height), 0);
    if (quad.width > quad.trim.left + quad.trim.right && quad.height > quad.trim.top + quad.trim.bottom &&
        quad.colour.alpha)
        BW_PUSH(canvas->quads, quad);
}

static void add_solid(bw_canvas *canvas, int x, int y, int width, int height, bw_colour colour)
{
    add(canvas, (bw_quad){x, y, width, height, 0, 0, 1, 1, colour, .picture = NULL});
}

void bw_canvas_box(bw_canvas *canvas, bw_rect rect, float radius, bw_colour colour)
{
    int x = pixels(canvas, rect.x), width = pixels(canvas, rect.x + rect.width) - x;
    int y = pixels(canvas, rect.y), height = pixels(canvas, rect.y + rect.height) - y;
    int side = BW_MIN(pixels(canvas, radius), BW_MIN(width, height) / 2);
    bw_glyph disc = side > 0 ? bw_font_disc(canvas->font, side) : (bw_glyph){0};
    side = disc.width / 2;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, low = corner >> 1;
        add(canvas, (bw_quad){x + right * (width - side), y + low * (height - side), side, side, disc.u + right * side,
                              disc.v + low * side, side, side, colour, .picture = NULL});
    }
    add_solid(canvas, x + side, y, width - 2 * side, side, colour);
    add_solid(canvas, x, y + side, width, height - 2 * side, colour);
    add_solid(canvas, x + side, y + height - side, width - 2 * side, side, colour);
}

void bw_canvas_picture(bw_canvas *canvas, bw_rect rect, bw_image image)
{
    add(canvas, (bw_quad){pixels(canvas, rect.x),
                          pixels(canvas, rect.y),
                          pixels(canvas, rect.width),
                          pixels(canvas, rect.height),
                          0,
                          0,
                          (int)image.width,
                          (int)image.height,
                          {255, 255, 255, 255},
                          .picture = image.pixels});
}

static float take_advance(bw_canvas *canvas, bw_font_style style, bw_text *text)
{
    return bw_font_glyph(canvas->font, style, bw_next_character(text), 0).advance / canvas->scale;
}

float bw_canvas_measure(bw_canvas *canvas, bw_font_style style, bw_text text)
{
    float width = 0;
    while (text.length)
        width += take_advance(canvas, style, &text);
    return width;
}

// How many bytes of whole characters fit. The slack lets text fit a box that was sized by measuring it.
static size_t fitting_length(bw_canvas *canvas, bw_font_style style, float width, bw_text text)
{
    for (bw_text rest = text; rest.length;) {
        size_t length = text.length - rest.length;
        width -= take_advance(canvas, style, &rest);
        if (width < -0.1f)
            return length;
    }
    return text.length;
}

// Takes and returns the pen's place in pixels.
static float add_glyphs(bw_canvas *canvas, float x, int baseline, bw_pen pen, bw_text text)
{
    while (text.length) {
        bw_glyph glyph = bw_font_glyph(canvas->font, pen.style, bw_next_character(&text), x - floorf(x));
        add(canvas, (bw_quad){(int)floorf(x) + glyph.left, baseline + glyph.top, glyph.width, glyph.height, glyph.u,
                              glyph.v, glyph.width, glyph.height, pen.colour, .picture = NULL});
        x += glyph.advance;
    }
    return x;
}

void bw_canvas_text(bw_canvas *canvas, bw_rect rect, float align, bw_pen pen, bw_text text)
{
    bw_text dots = bw_text_of(fitting_length(canvas, pen.style, rect.width, text) < text.length ? "..." : "");
    float room = rect.width - bw_canvas_measure(canvas, pen.style, dots);
    if (room < 0)
        return;
    text.length = fitting_length(canvas, pen.style, room, text);
    float x = rect.x + (room - bw_canvas_measure(canvas, pen.style, text)) * align;
    float cap_height = bw_font_cap_height(canvas->font, pen.style) / canvas->scale;
    int baseline = pixels(canvas, rect.y + (rect.height + cap_height) / 2);
    add_glyphs(canvas, add_glyphs(canvas, (float)pixels(canvas, x), baseline, pen, text), baseline, pen, dots);
}

bw_text bw_canvas_wrap(bw_canvas *canvas, bw_font_style style, float width, bw_text *text)
{
    bw_text rest = *text;
    if (rest.length)
        bw_next_character(&rest); // at least one, so that the caller's loop ends
    size_t length = BW_MAX(fitting_length(canvas, style, width, *text), text->length - rest.length);
    for (size_t end = length; end > 0 && length < text->length; end--) {
        if (text->start[end] == ' ' || text->start[end - 1] == '/' || text->start[end - 1] == ':') {
            length = end;
            break;
        }
    }
    bw_text line = {text->start, length};
    *text = bw_text_trimmed((bw_text){text->start + length, text->length - length});
    return line;
}
