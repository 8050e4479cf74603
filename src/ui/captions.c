#include "ui/captions.h"

enum { MAX_CAPTIONS = 40, SWATCH = 10 };

bw_colour bw_opaque_colour(bw_rgba colour)
{
    return (bw_colour){(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), 255};
}

bool bw_rects_overlap(bw_rect a, bw_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

bool bw_project_to_canvas(const bw_canvas *canvas, const bw_camera *camera, bw_vec3 point, bw_rect *at)
{
    bw_vec3 place = bw_camera_project(camera, point);
    *at = (bw_rect){(1 + place.x) / 2 * canvas->width, (1 - place.y) / 2 * canvas->height, 0, 0};
    return place.z > 0 && fabsf(place.x) <= 1 && fabsf(place.y) <= 1;
}

bw_rect bw_caption_rect(bw_canvas *canvas, const bw_caption *caption)
{
    float width = bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(caption->text)) + 2 * BW_GAP;
    return (bw_rect){bw_clamp(caption->x * canvas->width - width / 2, 0, canvas->width - width),
                     fmaxf(caption->y * canvas->height - BW_LINE - 2, 0), width, BW_LINE};
}

void bw_draw_caption(bw_canvas *canvas, bw_rect rect, const bw_caption *caption)
{
    bw_canvas_box(canvas, rect, 4, (bw_colour){17, 20, 26, 190});
    bw_canvas_text(canvas, rect, 0.5f, (bw_pen){BW_FONT_BODY, bw_opaque_colour(caption->colour)},
                   bw_text_of(caption->text));
}

void bw_draw_captions(bw_canvas *canvas, const bw_debug_draw *debug)
{
    bw_rect placed[MAX_CAPTIONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < debug->captions.count && count < MAX_CAPTIONS; i++) {
        const bw_caption *caption = &debug->captions.items[i];
        bw_rect rect = bw_caption_rect(canvas, caption);
        bool is_free = true;
        for (uint32_t j = 0; j < count; j++)
            is_free = is_free && !bw_rects_overlap(rect, placed[j]);
        if (!is_free)
            continue;
        placed[count++] = rect;
        bw_draw_caption(canvas, rect, caption);
    }
}

void bw_draw_legend(bw_canvas *canvas, bw_rect room, const bw_debug_draw *debug)
{
    if (!debug->legend.count)
        return;
    float width = 0;
    for (uint32_t i = 0; i < debug->legend.count; i++)
        width = fmaxf(width, bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(debug->legend.items[i].meaning)));
    uint32_t rows = BW_MIN(debug->legend.count, (uint32_t)fmaxf((room.height - 2 * BW_GAP) / BW_LINE, 0));
    if (!rows)
        return;
    bw_rect column = bw_rect_take_right(&room, width + SWATCH + BW_GAP + 2 * BW_PADDING + 1);
    bw_rect card = bw_rect_take_bottom(&column, (float)rows * BW_LINE + 2 * BW_GAP);
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);
    card = bw_rect_inset(card, BW_PADDING, BW_GAP);
    for (uint32_t i = 0; i < rows; i++) {
        bw_rect row = bw_rect_take_top(&card, BW_LINE), swatch = bw_rect_take_left(&row, SWATCH);
        bw_canvas_box(canvas, bw_rect_centred(swatch, SWATCH, SWATCH), 2,
                      bw_opaque_colour(debug->legend.items[i].colour));
        bw_rect_take_left(&row, BW_GAP);
        bw_canvas_text(canvas, row, 0, BW_PEN_BODY, bw_text_of(debug->legend.items[i].meaning));
    }
}
