#include "ui/theme.h"

#include "base/lexer.h"
#include "base/vec.h"

enum { CAP_HEIGHT = 17, CAP_PADDING = 5, CAP_GAP = 3 };

bw_rect bw_screen_rect(const bw_canvas *canvas)
{
    return bw_rect_inset((bw_rect){0, canvas->top, canvas->width, canvas->height - canvas->top}, BW_MARGIN, BW_MARGIN);
}

bw_rect bw_draw_panel(bw_canvas *canvas, float width, float height, const char *title, bw_key_tip tip)
{
    bw_rect screen = bw_screen_rect(canvas);
    bw_rect panel = bw_rect_centred(screen, fminf(width + BW_PANEL_SIDES, screen.width),
                                    fminf(height + BW_PANEL_ENDS, screen.height));
    bw_canvas_box(canvas, panel, 10, BW_COLOUR_PANEL);

    const float below_rule = 9;
    bw_rect inside = bw_rect_inset(panel, BW_PANEL_SIDES / 2.0f, 0), head = bw_rect_take_top(&inside, BW_PANEL_HEAD);
    bw_canvas_box(canvas, (bw_rect){inside.x, inside.y, inside.width, 1}, 0, BW_COLOUR_RAISED);
    bw_draw_tip(canvas, bw_rect_take_right(&head, fminf(bw_measure_tip(canvas, tip), head.width)), tip);
    bw_canvas_text(canvas, head, 0, BW_PEN_TITLE, bw_text_of(title));
    bw_rect_take_top(&inside, below_rule);
    bw_rect_take_bottom(&inside, BW_PANEL_ENDS - BW_PANEL_HEAD - below_rule);
    return inside;
}

static float cap_width(bw_canvas *canvas, bw_text key)
{
    return ceilf(fmaxf(bw_canvas_measure(canvas, BW_FONT_BODY, key) + 2 * CAP_PADDING, CAP_HEIGHT + 2));
}

float bw_measure_keys(bw_canvas *canvas, const char *keys)
{
    float width = 0;
    bw_lexer lexer = bw_lexer_start(bw_text_of(keys), (bw_syntax){0});
    for (bw_token key; bw_lex(&lexer, &key);)
        width += cap_width(canvas, key.text) + CAP_GAP;
    return fmaxf(width - CAP_GAP, 0);
}

void bw_draw_keys(bw_canvas *canvas, bw_rect rect, const char *keys)
{
    rect = bw_rect_centred(rect, rect.width, CAP_HEIGHT);
    bw_lexer lexer = bw_lexer_start(bw_text_of(keys), (bw_syntax){0});
    for (bw_token key; bw_lex(&lexer, &key) && cap_width(canvas, key.text) <= rect.width + 0.1f;) {
        bw_rect cap = bw_rect_take_left(&rect, cap_width(canvas, key.text));
        bw_canvas_box(canvas, cap, 3, BW_COLOUR_RAISED);
        bw_canvas_text(canvas, cap, 0.5f, BW_PEN_BODY, key.text);
        bw_rect_take_left(&rect, CAP_GAP);
    }
}

float bw_measure_tip(bw_canvas *canvas, bw_key_tip tip)
{
    return bw_measure_keys(canvas, tip.keys) + BW_GAP + bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(tip.text));
}

void bw_draw_tip(bw_canvas *canvas, bw_rect rect, bw_key_tip tip)
{
    bw_draw_keys(canvas, rect, tip.keys);
    bw_rect_take_left(&rect, bw_measure_keys(canvas, tip.keys) + BW_GAP);
    bw_canvas_text(canvas, rect, 0, BW_PEN_QUIET, bw_text_of(tip.text));
}

void bw_draw_picture(bw_canvas *canvas, bw_rect rect, bw_image image)
{
    float scale = fminf(rect.width / (float)image.width, rect.height / (float)image.height);
    rect = bw_rect_centred(rect, fmaxf((float)image.width * scale, 1), fmaxf((float)image.height * scale, 1));
    bw_canvas_box(canvas, bw_rect_inset(rect, -1, -1), 0, BW_COLOUR_RAISED);
    bw_canvas_picture(canvas, rect, image);
}

void bw_draw_track(bw_canvas *canvas, bw_rect rect, float from, float to, bw_colour colour)
{
    rect = bw_rect_centred(rect, rect.width, 4);
    bw_canvas_box(canvas, rect, 2, BW_COLOUR_RAISED);
    from = bw_clamp(from, 0, 1);
    to = bw_clamp(to, from, 1);
    bw_canvas_box(canvas, (bw_rect){rect.x + rect.width * from, rect.y, rect.width * (to - from), rect.height}, 2,
                  colour);
}
