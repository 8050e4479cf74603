#include "ui/property_card.h"

enum { WIDEST = 440, ROW = BW_LINE - 2, NAME_WIDTH = 80, PICTURE = 2 * ROW, FOOT = BW_ROW + 2 * BW_GAP, MAX_LINES = 5 };

static bw_text take_line(bw_canvas *canvas, bw_font_style style, float width, bw_text *text)
{
    const char *end = text->start + text->length, *newline = memchr(text->start, '\n', text->length);
    bw_text rest = {text->start, (size_t)((newline ? newline : end) - text->start)};
    bw_text line = bw_canvas_wrap(canvas, style, width, &rest);
    const char *next = rest.length ? rest.start : newline ? newline + 1 : end;
    *text = (bw_text){next, (size_t)(end - next)};
    return line;
}

// Draws a property at the top of `rect`, and returns its height. The first is the card's title. With no `click`, it
// only measures.
static float lay_out(bw_widgets *widgets, bw_rect rect, const bw_property *property, bool is_title,
                     bw_card_click *click)
{
    bw_canvas *canvas = widgets->canvas;
    bool shown = click != NULL;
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
    if (property->is_link) {
        if (shown && bw_link(widgets, rect, property->brief))
            *click = (bw_card_click){BW_CARD_LINK, property->entity};
        return ROW;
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

static page page_from(bw_widgets *widgets, const bw_properties *properties, uint32_t first, bw_rect room)
{
    page result = {first, first, 0};
    for (; result.end < properties->list.count; result.end++) {
        const bw_property *property = &properties->list.items[result.end];
        float height = lay_out(widgets, room, property, result.end == 0, NULL);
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

static void draw_tips(bw_canvas *canvas, bw_rect footer, const bw_property_card *card, uint32_t pages)
{
    char *page_text = bw_format("page %u/%u", card->page % pages + 1, pages);
    char *layer_text = bw_format("layer %u/%u", card->layer + 1, card->layer_count);
    if (pages > 1)
        take_tip(canvas, &footer, (bw_key_tip){card->page_keys, page_text});
    if (card->layer_count > 1)
        take_tip(canvas, &footer, (bw_key_tip){card->layer_keys, layer_text});
    take_tip(canvas, &footer, (bw_key_tip){"Click", card->pinned ? "unpin" : "pin"});
    take_tip(canvas, &footer, (bw_key_tip){card->copy_keys, "copy"});
    free(page_text);
    free(layer_text);
}

// In a narrow card they share what width there is.
static bw_card_part draw_buttons(bw_widgets *widgets, bw_rect footer, const bw_property_card *card, uint32_t pages)
{
    char page_text[32], layer_text[32];
    snprintf(page_text, sizeof page_text, "Page %u/%u", card->page % pages + 1, pages);
    snprintf(layer_text, sizeof layer_text, "Layer %u/%u", card->layer + 1, card->layer_count);
    const struct {
        bw_card_part part;
        bool shown;
        const char *text, *tooltip;
    } buttons[] = {
        {BW_CARD_PIN, true, card->pinned ? "Unpin" : "Pin",
         "A click in the level pins what is there. A double click captures the mouse"},
        {BW_CARD_PAGE, pages > 1, page_text, "More facts"},
        {BW_CARD_LAYER, card->layer_count > 1, layer_text, "Inspect what is behind"},
        {BW_CARD_COPY, true, "Copy", "Copy the facts, with whole paths"},
        {BW_CARD_CLOSE, true, "Close", "Close the inspector"},
    };
    float wanted = -BW_GAP;
    for (size_t i = 0; i < BW_COUNT(buttons); i++)
        wanted += buttons[i].shown ? bw_button_width(widgets, buttons[i].text) + BW_GAP : 0;
    float share = fminf(footer.width / wanted, 1);
    bw_card_part clicked = BW_CARD_NOTHING;
    for (size_t i = 0; i < BW_COUNT(buttons); i++) {
        if (!buttons[i].shown)
            continue;
        float width = share * bw_button_width(widgets, buttons[i].text);
        bw_rect rect =
            buttons[i].part == BW_CARD_CLOSE ? bw_rect_take_right(&footer, width) : bw_rect_take_left(&footer, width);
        bw_rect_take_left(&footer, share * BW_GAP);
        if (bw_choice(widgets, rect, buttons[i].text, buttons[i].part == BW_CARD_PIN && card->pinned))
            clicked = buttons[i].part;
        bw_tooltip(widgets, rect, buttons[i].tooltip);
    }
    return clicked;
}

bw_card_click bw_draw_property_card(bw_widgets *widgets, bw_rect *room, const bw_property_card *card)
{
    bw_canvas *canvas = widgets->canvas;
    bw_card_click click = {0};
    bw_rect whole = *room, column = bw_rect_take_right(&whole, fminf(WIDEST, canvas->width / 2 - 2 * BW_PADDING));
    bw_rect inside = bw_rect_inset(column, BW_PADDING, 8);
    if (!card->properties->list.count) {
        bw_canvas_box(canvas, bw_rect_take_top(&column, ROW + 16), BW_RADIUS, BW_COLOUR_CARD);
        bw_canvas_text(canvas, bw_rect_take_top(&inside, ROW), 0, BW_PEN_QUIET,
                       bw_text_of("Point at something to inspect it"));
        bw_rect_take_top(room, ROW + 16 + BW_GAP);
        return click;
    }
    inside.height -= FOOT;
    BW_ARRAY(page) pages = {0};
    do
        BW_PUSH(pages,
                page_from(widgets, card->properties, pages.count ? pages.items[pages.count - 1].end : 0, inside));
    while (pages.items[pages.count - 1].end < card->properties->list.count);
    page shown = pages.items[card->page % pages.count];

    // Pages are of one height, so that the buttons stay under the pointer.
    float height = pages.count > 1 ? fmaxf(inside.height, shown.height) : shown.height;
    bw_rect back = bw_rect_take_top(&column, height + FOOT + 16), rows = bw_rect_take_top(&inside, height);
    bw_canvas_box(canvas, back, BW_RADIUS, BW_COLOUR_CARD);
    bw_cover(widgets, back);
    for (uint32_t i = shown.first; i < shown.end; i++)
        bw_rect_take_top(&rows, lay_out(widgets, rows, &card->properties->list.items[i], i == 0, &click));
    bw_rect_take_top(&inside, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&inside, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    bw_rect footer = bw_rect_take_top(&inside, BW_ROW);
    if (!card->with_pointer)
        draw_tips(canvas, footer, card, pages.count);
    else if (click.part == BW_CARD_NOTHING)
        click.part = draw_buttons(widgets, footer, card, pages.count);
    bw_rect_take_top(room, back.height + BW_GAP);
    free(pages.items);
    return click;
}
