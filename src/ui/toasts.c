#include "ui/toasts.h"

#include "base/vec.h"
#include "ui/theme.h"

enum { MAX_LINES = 4, WIDEST = 620, STRIPE = 3 };

static const double fade_seconds = 0.3;

void bw_toasts_add(bw_toasts *toasts, bw_severity severity, const char *text, double now)
{
    const double characters_a_second = 20;
    bw_toasts kept = {.items = {{.severity = severity}}, .count = 1, .fresh = true};
    bw_toast *added = &kept.items[0];
    bw_printable(added->text, sizeof added->text, bw_text_of(text));
    added->ends = now + (severity == BW_NOTE ? 1.5 : 4) + (double)strlen(added->text) / characters_a_second;
    for (uint32_t i = 0; i < toasts->count && kept.count < BW_MAX_TOASTS; i++) {
        const bw_toast *old = &toasts->items[i];
        if (strcmp(old->text, added->text) != 0 && (old->severity != BW_NOTE || severity != BW_NOTE))
            kept.items[kept.count++] = *old;
    }
    *toasts = kept;
}

bool bw_toasts_update(bw_toasts *toasts, double now)
{
    bool changed = toasts->fresh;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < toasts->count; i++) {
        changed |= toasts->items[i].ends - now < fade_seconds;
        if (toasts->items[i].ends > now)
            toasts->items[kept++] = toasts->items[i];
    }
    toasts->count = kept;
    toasts->fresh = false;
    return changed;
}

static bw_colour faded(bw_colour colour, float opacity)
{
    colour.alpha = (uint8_t)((float)colour.alpha * opacity);
    return colour;
}

static void draw_toast(bw_canvas *canvas, bw_rect *room, const bw_toast *toast, float opacity)
{
    const float sides = 2 * BW_PADDING + STRIPE + BW_GAP;
    bw_text lines[MAX_LINES], rest = bw_text_of(toast->text);
    uint32_t count = 0;
    float widest = fminf(room->width, WIDEST) - sides, width = 0;
    for (; rest.length && count < MAX_LINES; count++) {
        lines[count] = count + 1 < MAX_LINES ? bw_canvas_wrap(canvas, BW_FONT_BODY, widest, &rest) : rest;
        width = bw_clamp(bw_canvas_measure(canvas, BW_FONT_BODY, lines[count]), width, widest);
    }
    float height = (float)count * (BW_LINE - 2) + 2 * BW_GAP;
    if (height > room->height)
        return;
    bw_rect card = bw_rect_centred(bw_rect_take_bottom(room, height), width + sides, height);
    bw_rect_take_bottom(room, BW_GAP);
    bw_canvas_box(canvas, card, BW_RADIUS, faded(BW_COLOUR_CARD, opacity));

    const bw_colour stripes[] = {
        [BW_NOTE] = BW_COLOUR_ACCENT, [BW_WARNING] = BW_COLOUR_WARNING, [BW_ERROR] = BW_COLOUR_ERROR};
    bw_rect inside = bw_rect_inset(card, BW_PADDING - 2, BW_GAP);
    bw_canvas_box(canvas, bw_rect_inset(bw_rect_take_left(&inside, STRIPE), 0, 2), 1,
                  faded(stripes[toast->severity], opacity));
    bw_rect_take_left(&inside, BW_GAP + 2);
    for (uint32_t i = 0; i < count; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&inside, BW_LINE - 2), 0,
                       (bw_pen){BW_FONT_BODY, faded(BW_COLOUR_TEXT, opacity)}, lines[i]);
}

void bw_draw_toasts(bw_canvas *canvas, bw_rect *room, const bw_toasts *toasts, double now)
{
    for (uint32_t i = 0; i < toasts->count; i++)
        draw_toast(canvas, room, &toasts->items[i],
                   bw_clamp((float)((toasts->items[i].ends - now) / fade_seconds), 0, 1));
}
