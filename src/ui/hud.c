#include "ui/hud.h"

#include "base/vec.h"

enum { GRAPH_HEIGHT = 40, GRAPH_STEP = 2, STATUS_GAP = 16, DOT = 6 };

static const float target_milliseconds = 1000.0f / 60;

void bw_labels_add(bw_labels *labels, bw_pen pen, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = bw_format_list(format, arguments);
    va_end(arguments);
    bw_label label = {.pen = pen};
    bw_printable(label.text, sizeof label.text, bw_text_of(text));
    BW_PUSH(*labels, label);
    free(text);
}

static float label_width(bw_canvas *canvas, const bw_label *label)
{
    return bw_canvas_measure(canvas, label->pen.style, bw_text_of(label->text));
}

static void draw_label(bw_canvas *canvas, bw_rect rect, float align, const bw_label *label)
{
    bw_canvas_text(canvas, rect, align, label->pen, bw_text_of(label->text));
}

void bw_frame_times_add(bw_frame_times *history, float milliseconds)
{
    memmove(history->times + 1, history->times, sizeof history->times - sizeof *history->times);
    history->times[0] = milliseconds;
    history->count = BW_MIN(history->count + 1, BW_FRAME_HISTORY);
}

static float mean_over(const bw_frame_times *history, float milliseconds)
{
    float sum = 0;
    uint32_t count = 0;
    while (count < history->count && sum < milliseconds)
        sum += history->times[count++];
    return count ? sum / (float)count : 0;
}

float bw_frame_times_mean(const bw_frame_times *history)
{
    return mean_over(history, 500);
}

// Takes a strip, and the gap that follows it, from the bottom of the room.
static bw_rect take_footer(bw_rect *room, float height)
{
    bw_rect strip = bw_rect_take_bottom(room, height);
    bw_rect_take_bottom(room, BW_GAP);
    return strip;
}

void bw_draw_status(bw_canvas *canvas, bw_rect *room, const bw_labels *labels, bw_key_tip tip)
{
    bw_rect bar = take_footer(room, BW_BAR);
    float tip_width = bw_measure_tip(canvas, tip) + 2 * BW_GAP + 2;
    if (*tip.keys && bar.width > 4 * tip_width) {
        bw_rect card = bw_rect_take_right(&bar, tip_width);
        bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);
        bw_draw_tip(canvas, bw_rect_inset(card, BW_GAP - 1, 0), tip);
        bw_rect_take_right(&bar, BW_GAP);
    }

    float width = 2 * BW_PADDING - STATUS_GAP;
    uint32_t count = 0;
    while (count < labels->count &&
           (!count || width + label_width(canvas, &labels->items[count]) + STATUS_GAP <= bar.width))
        width += label_width(canvas, &labels->items[count++]) + STATUS_GAP;
    bar.width = fminf(bar.width, width);
    bw_canvas_box(canvas, bar, BW_RADIUS, BW_COLOUR_CARD);
    bar = bw_rect_inset(bar, BW_PADDING, 0);
    for (uint32_t i = 0; i < count; i++) {
        draw_label(canvas, bar, 0, &labels->items[i]);
        bw_rect_take_left(&bar, label_width(canvas, &labels->items[i]) + STATUS_GAP);
    }
}

void bw_draw_error_banner(bw_canvas *canvas, bw_rect *room, const char *title, const char *message)
{
    bw_text rest = bw_text_of(message), lines[4];
    float width = fmaxf(bw_canvas_measure(canvas, BW_FONT_BODY, rest),
                        bw_canvas_measure(canvas, BW_FONT_BOLD, bw_text_of(title)));
    width = fminf(width, fminf(room->width - 2 * BW_PADDING, 720));
    uint32_t count = 0;
    for (; rest.length && count < BW_COUNT(lines); count++)
        lines[count] = count + 1 < BW_COUNT(lines) ? bw_canvas_wrap(canvas, BW_FONT_BODY, width, &rest) : rest;
    bw_rect card = bw_rect_take_top(room, (float)(count + 1) * BW_LINE + 2 * BW_GAP);
    bw_rect_take_top(room, BW_GAP);
    card = bw_rect_centred(card, width + 2 * BW_PADDING, card.height);
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_PANEL);
    card = bw_rect_inset(card, BW_PADDING, BW_GAP);
    bw_canvas_text(canvas, bw_rect_take_top(&card, BW_LINE), 0, (bw_pen){BW_FONT_BOLD, BW_COLOUR_ERROR},
                   bw_text_of(title));
    for (uint32_t i = 0; i < count; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&card, BW_LINE), 0, BW_PEN_BODY, lines[i]);
}

// Newest at the right. The top is a whole number of 60 Hz frames, and a rule marks the first.
static void draw_graph(bw_canvas *canvas, bw_rect rect, const bw_frame_times *history)
{
    float top = target_milliseconds * (1 + ceilf(mean_over(history, FLT_MAX) * 1.5f / target_milliseconds));
    for (uint32_t i = 0; i < history->count; i++) {
        float time = history->times[i], height = bw_clamp(rect.height * time / top, 1, rect.height);
        bw_colour colour = time > 2.1f * target_milliseconds   ? BW_COLOUR_ERROR
                           : time > 1.1f * target_milliseconds ? BW_COLOUR_WARNING
                                                               : BW_COLOUR_ACCENT;
        colour.alpha = 190;
        bw_rect column = {rect.x + rect.width - (float)((i + 1) * GRAPH_STEP), rect.y, GRAPH_STEP, rect.height};
        bw_canvas_box(canvas, bw_rect_take_bottom(&column, height), 0, colour);
    }
    float rule = rect.y + rect.height * (1 - target_milliseconds / top);
    bw_canvas_box(canvas, (bw_rect){rect.x, rule, rect.width, 1}, 0, (bw_colour){255, 255, 255, 70});
}

void bw_draw_statistics(bw_canvas *canvas, bw_rect *room, const bw_frame_times *history, const bw_labels *rows)
{
    const float row_height = BW_LINE - 2, fixed_height = 2 * 8 + BW_LINE + GRAPH_HEIGHT + BW_GAP;
    uint32_t count = BW_MIN(rows->count / 2, (uint32_t)fmaxf((room->height - fixed_height) / row_height, 0));
    bw_rect card = bw_rect_take_left(room, BW_FRAME_HISTORY * GRAPH_STEP + 2 * BW_PADDING);
    bw_rect_take_left(room, BW_GAP);
    card.height = fixed_height + (float)count * row_height;
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);

    bw_rect inside = bw_rect_inset(card, BW_PADDING, 8), head = bw_rect_take_top(&inside, BW_LINE);
    float mean = bw_frame_times_mean(history);
    bw_labels figures = {0};
    bw_labels_add(&figures, BW_PEN_STRONG, "%.1f ms", mean);
    bw_labels_add(&figures, BW_PEN_QUIET, "%.0f fps", mean > 0 ? 1000 / mean : 0);
    draw_label(canvas, head, 0, &figures.items[0]);
    draw_label(canvas, head, 1, &figures.items[1]);
    free(figures.items);
    draw_graph(canvas, bw_rect_take_top(&inside, GRAPH_HEIGHT), history);
    bw_rect_take_top(&inside, BW_GAP);
    for (const bw_label *name = rows->items; count--; name += 2) {
        bw_rect row = bw_rect_take_top(&inside, row_height);
        draw_label(canvas, bw_rect_take_left(&row, label_width(canvas, name)), 0, name);
        draw_label(canvas, row, 1, name + 1);
    }
}

void bw_draw_badges(bw_canvas *canvas, bw_rect *room, const bw_labels *badges)
{
    bw_rect line = {0};
    for (uint32_t i = 0; i < badges->count; i++) {
        const bw_label *badge = &badges->items[i];
        float width = label_width(canvas, badge) + DOT + BW_GAP + 2 * BW_MARGIN;
        if (width > room->width)
            continue;
        if (width > line.width) {
            line = bw_rect_take_top(room, BW_BAR - 2);
            bw_rect_take_top(room, BW_GAP);
        }
        bw_rect pill = bw_rect_take_right(&line, width);
        bw_rect_take_right(&line, BW_GAP);
        bw_canvas_box(canvas, pill, pill.height / 2, BW_COLOUR_CARD);
        pill = bw_rect_inset(pill, BW_MARGIN, 0);
        bw_canvas_box(canvas, bw_rect_centred(bw_rect_take_left(&pill, DOT), DOT, DOT), DOT, badge->pen.colour);
        draw_label(canvas, pill, 1, badge);
    }
}

void bw_draw_hint(bw_canvas *canvas, bw_rect *room, const bw_key_tip *tips, uint32_t count)
{
    const float gap = 22, height = 38;
    float width = gap;
    uint32_t shown = 0;
    while (shown < count && width + bw_measure_tip(canvas, tips[shown]) + gap <= room->width)
        width += bw_measure_tip(canvas, tips[shown++]) + gap;
    if (!shown)
        return;
    bw_rect card = bw_rect_centred(take_footer(room, height), width, height);
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);
    for (uint32_t i = 0; i < shown; i++) {
        bw_rect_take_left(&card, gap);
        bw_draw_tip(canvas, bw_rect_take_left(&card, bw_measure_tip(canvas, tips[i])), tips[i]);
    }
}

void bw_draw_progress(bw_canvas *canvas, bw_rect *room, const char *text, float fraction, double seconds)
{
    const float height = 44, sweep = 0.3f;
    bw_rect card = bw_rect_centred(take_footer(room, height), fminf(260, room->width), height);
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_CARD);
    bw_rect inside = bw_rect_inset(card, BW_PADDING, BW_GAP);
    bw_canvas_text(canvas, bw_rect_take_top(&inside, BW_LINE), 0.5f, BW_PEN_BODY, bw_text_of(text));
    float end = fraction < 0 ? (float)fmod(seconds, 1 + sweep) : fraction;
    bw_draw_track(canvas, inside, fraction < 0 ? end - sweep : 0, end, BW_COLOUR_ACCENT);
}

void bw_draw_crosshair(bw_canvas *canvas)
{
    bw_rect whole = {0, 0, canvas->width, canvas->height};
    bw_canvas_box(canvas, bw_rect_centred(whole, 6, 6), 3, (bw_colour){0, 0, 0, 130});
    bw_canvas_box(canvas, bw_rect_centred(whole, 4, 4), 2, (bw_colour){255, 255, 255, 220});
}
