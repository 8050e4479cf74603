#include "ui/property_card.h"

enum {
    WIDEST = 440,
    ROW = BW_LINE - 2,
    NAME_WIDTH = 80,
    PICTURE = 2 * ROW,
    FOOT = BW_LINE + 2 * BW_GAP,
    MAX_LINES = 5
};

static bw_text take_line(bw_canvas *canvas, bw_font_style style, float width, bw_text *text)
{
    const char *end = text->start + text->length, *newline = memchr(text->start, '\n', text->length);
    bw_text rest = {text->start, (size_t)((newline ? newline : end) - text->start)};
    bw_text line = bw_canvas_wrap(canvas, style, width, &rest);
    const char *next = rest.length ? rest.start : newline ? newline + 1 : end;
    *text = (bw_text){next, (size_t)(end - next)};
    return line;
}

// Draws a property at the top of `rect` if `shown`, and returns its height. The first is the card's title.
static float lay_out(bw_canvas *canvas, bw_rect rect, const bw_property *property, bool is_title, bool shown)
{
    rect.height = ROW;
    if (!property->value) {
        rect.y += BW_GAP;
        if (shown)
            bw_canvas_text(canvas, rect, 0, BW_PEN_HEADING, bw_text_of(property->name));
        return ROW + BW_GAP;
    }
    if (!is_title) {
        float name_width = bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(property->name)) + BW_GAP;
        bw_rect name = bw_rect_take_left(&rect, bw_clamp(name_width, NAME_WIDTH, rect.width / 2));
        if (shown)
            bw_canvas_text(canvas, name, 0, BW_PEN_QUIET, bw_text_of(property->name));
    }
    if (property->picture.pixels) {
        bw_rect side = bw_rect_take_right(&rect, PICTURE + BW_GAP);
        if (shown)
            bw_draw_picture(canvas, (bw_rect){side.x + BW_GAP, side.y + 1, PICTURE, PICTURE}, property->picture);
    }
    bw_pen pen =
        is_title ? BW_PEN_STRONG : (bw_pen){BW_FONT_BODY, property->is_error ? BW_COLOUR_ERROR : BW_COLOUR_TEXT};
    bw_text text = bw_text_of(property->brief);
    int lines = 0;
    do {
        bw_text line = ++lines < MAX_LINES ? take_line(canvas, pen.style, rect.width, &text) : text;
        if (shown)
            bw_canvas_text(canvas, rect, 0, pen, line);
        rect.y += ROW;
    } while (text.length && lines < MAX_LINES);
    return (float)(lines * ROW + (is_title || property->picture.pixels ? 4 : 0));
}

typedef struct {
    uint32_t first, end;
    float height;
} page;

static page page_from(bw_canvas *canvas, const bw_properties *properties, uint32_t first, bw_rect room)
{
    page result = {first, first, 0};
    for (; result.end < properties->list.count; result.end++) {
        const bw_property *property = &properties->list.items[result.end];
        float height = lay_out(canvas, room, property, result.end == 0, false);
        // A heading does not end a page.
        if (result.end > first && result.height + height + (property->value ? 0.0f : ROW) > room.height)
            break;
        result.height += height;
    }
    return result;
}

static void take_tip(bw_canvas *canvas, bw_rect *footer, bw_key_tip tip)
{
    float width = bw_measure_tip(canvas, tip);
    if (*tip.keys && width <= footer->width)
        bw_draw_tip(canvas, bw_rect_take_left(footer, width + BW_PADDING), tip);
}

static void draw_footer(bw_canvas *canvas, bw_rect footer, const bw_property_card *card, uint32_t pages)
{
    char *page_text = bw_format("page %u/%u", card->page % pages + 1, pages);
    char *layer_text = bw_format("layer %u/%u", card->layer + 1, card->layer_count);
    if (pages > 1)
        take_tip(canvas, &footer, (bw_key_tip){card->page_keys, page_text});
    if (card->layer_count > 1)
        take_tip(canvas, &footer, (bw_key_tip){card->layer_keys, layer_text});
    take_tip(canvas, &footer, (bw_key_tip){card->copy_keys, "copy"});
    free(page_text);
    free(layer_text);
}

void bw_draw_property_card(bw_canvas *canvas, bw_rect *room, const bw_property_card *card)
{
    bw_rect whole = *room, column = bw_rect_take_right(&whole, fminf(WIDEST, canvas->width / 2 - 2 * BW_PADDING));
    bw_rect inside = bw_rect_inset(column, BW_PADDING, 8);
    if (!card->properties->list.count) {
        bw_canvas_box(canvas, bw_rect_take_top(&column, ROW + 16), BW_RADIUS, BW_COLOUR_CARD);
        bw_canvas_text(canvas, bw_rect_take_top(&inside, ROW), 0, BW_PEN_QUIET, bw_text_of("Nothing is drawn there"));
        bw_rect_take_top(room, ROW + 16 + BW_GAP);
        return;
    }
    inside.height -= FOOT;
    BW_ARRAY(page) pages = {0};
    do
        BW_PUSH(pages, page_from(canvas, card->properties, pages.count ? pages.items[pages.count - 1].end : 0, inside));
    while (pages.items[pages.count - 1].end < card->properties->list.count);
    page shown = pages.items[card->page % pages.count];

    bw_canvas_box(canvas, bw_rect_take_top(&column, shown.height + FOOT + 16), BW_RADIUS, BW_COLOUR_CARD);
    for (uint32_t i = shown.first; i < shown.end; i++)
        bw_rect_take_top(&inside, lay_out(canvas, inside, &card->properties->list.items[i], i == 0, true));
    bw_rect_take_top(&inside, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&inside, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    draw_footer(canvas, bw_rect_take_top(&inside, BW_LINE), card, pages.count);
    bw_rect_take_top(room, shown.height + FOOT + 16 + BW_GAP);
    free(pages.items);
}
