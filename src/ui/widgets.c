#include "ui/widgets.h"

#include "base/vec.h"

enum {
    KNOB = 12,
    SWITCH_WIDTH = 30,
    SCROLL_BAR = 12,
    SHORTEST_THUMB = 24,
    TOOLTIP_WIDTH = 320,
    WHEEL_STEP = 3 * BW_ROW
};

void bw_widgets_begin(bw_widgets *widgets)
{
    widgets->covered.count = 0;
    widgets->tooltip[0] = '\0';
    widgets->inert = false;
}

static void draw_tooltip(bw_widgets *widgets)
{
    bw_canvas *canvas = widgets->canvas;
    bw_text rest = bw_text_of(widgets->tooltip), lines[6];
    float width = fminf(bw_canvas_measure(canvas, BW_FONT_BODY, rest), TOOLTIP_WIDTH);
    uint32_t count = 0;
    while (rest.length && count < BW_COUNT(lines))
        lines[count++] = bw_canvas_wrap(canvas, BW_FONT_BODY, width, &rest);
    bw_rect card = {0, widgets->input.y + BW_LINE, width + 2 * BW_MARGIN, (float)count * BW_LINE + BW_GAP};
    card.x = fmaxf(fminf(widgets->input.x, canvas->width - card.width - BW_GAP), 0);
    if (card.y + card.height > canvas->height)
        card.y = widgets->input.y - card.height - BW_GAP;
    bw_canvas_box(canvas, card, BW_RADIUS, BW_COLOUR_BACKDROP);
    card = bw_rect_inset(card, BW_MARGIN, BW_GAP / 2.0f);
    for (uint32_t i = 0; i < count; i++)
        bw_canvas_text(canvas, bw_rect_take_top(&card, BW_LINE), 0, BW_PEN_BODY, lines[i]);
}

void bw_widgets_end(bw_widgets *widgets)
{
    if (*widgets->tooltip)
        draw_tooltip(widgets);
    widgets->input.moved = widgets->input.pressed = false;
    widgets->input.wheel = 0;
    if (!widgets->input.down)
        widgets->active = NULL;
}

void bw_cover(bw_widgets *widgets, bw_rect rect)
{
    BW_PUSH(widgets->covered, bw_rect_overlap(rect, widgets->canvas->clip));
}

bool bw_pointer_is_covered(const bw_widgets *widgets)
{
    for (uint32_t i = 0; i < widgets->covered.count; i++)
        if (bw_rect_contains(widgets->covered.items[i], widgets->input.x, widgets->input.y))
            return widgets->input.present;
    return false;
}

bool bw_hovered(const bw_widgets *widgets, bw_rect rect)
{
    return widgets->input.present && !widgets->inert && !widgets->active &&
           bw_rect_contains(bw_rect_overlap(rect, widgets->canvas->clip), widgets->input.x, widgets->input.y);
}

bool bw_clicked(bw_widgets *widgets, bw_rect rect)
{
    bw_cover(widgets, rect);
    if (!widgets->input.pressed || !bw_hovered(widgets, rect))
        return false;
    widgets->input.pressed = false;
    return true;
}

void bw_tooltip(bw_widgets *widgets, bw_rect rect, const char *text)
{
    if (bw_hovered(widgets, rect))
        bw_printable(widgets->tooltip, sizeof widgets->tooltip, bw_text_of(text));
}

float bw_button_width(bw_widgets *widgets, const char *text)
{
    return ceilf(bw_canvas_measure(widgets->canvas, BW_FONT_BODY, bw_text_of(text))) + 2 * BW_MARGIN;
}

bool bw_choice(bw_widgets *widgets, bw_rect rect, const char *text, bool on)
{
    bw_canvas_box(widgets->canvas, rect, BW_RADIUS, on ? BW_COLOUR_ACCENT : BW_COLOUR_RAISED);
    if (bw_hovered(widgets, rect))
        bw_canvas_box(widgets->canvas, rect, BW_RADIUS, BW_COLOUR_RAISED);
    bw_canvas_text(widgets->canvas, bw_rect_inset(rect, 2, 0), 0.5f,
                   (bw_pen){BW_FONT_BODY, on ? BW_COLOUR_PANEL : BW_COLOUR_TEXT}, bw_text_of(text));
    return bw_clicked(widgets, rect);
}

bool bw_button(bw_widgets *widgets, bw_rect rect, const char *text)
{
    return bw_choice(widgets, rect, text, false);
}

bool bw_link(bw_widgets *widgets, bw_rect rect, const char *text)
{
    bw_canvas_text(widgets->canvas, rect, 0, (bw_pen){BW_FONT_BODY, BW_COLOUR_ACCENT}, bw_text_of(text));
    rect.width = fminf(rect.width, bw_canvas_measure(widgets->canvas, BW_FONT_BODY, bw_text_of(text)));
    if (bw_hovered(widgets, rect))
        bw_canvas_box(widgets->canvas, (bw_rect){rect.x, rect.y + rect.height / 2 + 7, rect.width, 1}, 0,
                      BW_COLOUR_ACCENT);
    return bw_clicked(widgets, rect);
}

static void draw_knob(bw_canvas *canvas, bw_rect track, float fraction, bw_colour colour)
{
    bw_rect place = {track.x + track.width * bw_clamp(fraction, 0, 1), track.y, 0, track.height};
    bw_canvas_box(canvas, bw_rect_centred(place, KNOB, KNOB), KNOB, colour);
}

bool bw_toggle(bw_widgets *widgets, bw_rect rect, const char *text, bool *on)
{
    bool clicked = bw_clicked(widgets, rect);
    *on ^= clicked;
    bw_rect pill = bw_rect_centred(bw_rect_take_right(&rect, SWITCH_WIDTH), SWITCH_WIDTH, KNOB + 4);
    bw_canvas_box(widgets->canvas, pill, KNOB, *on ? BW_COLOUR_ACCENT : BW_COLOUR_RAISED);
    draw_knob(widgets->canvas, bw_rect_inset(pill, pill.height / 2, 0), *on ? 1 : 0,
              *on ? BW_COLOUR_PANEL : BW_COLOUR_QUIET);
    bw_canvas_text(widgets->canvas, rect, 0, BW_PEN_BODY, bw_text_of(text));
    return clicked;
}

bool bw_slider(bw_widgets *widgets, bw_rect rect, const void *id, float *fraction)
{
    if (bw_clicked(widgets, rect))
        widgets->active = id;
    bool held = widgets->active == id;
    bw_colour colour = held || bw_hovered(widgets, rect) ? BW_COLOUR_ACCENT : BW_COLOUR_QUIET;
    rect = bw_rect_inset(rect, KNOB / 2.0f, 0);
    if (held)
        *fraction = bw_clamp((widgets->input.x - rect.x) / fmaxf(rect.width, 1), 0, 1);
    bw_draw_track(widgets->canvas, rect, 0, *fraction, colour);
    draw_knob(widgets->canvas, rect, *fraction, colour);
    return held;
}

static float width_up_to(bw_canvas *canvas, bw_font_style style, const bw_field *field, size_t end)
{
    return bw_canvas_measure(canvas, style, (bw_text){field->text, end});
}

// The boundary between characters that is nearest to `x` from the text's start.
static uint32_t offset_at(bw_canvas *canvas, bw_font_style style, const bw_field *field, float x)
{
    bw_text rest = bw_text_of(field->text);
    while (rest.length) {
        bw_text next = rest;
        bw_next_character(&next);
        float advance = bw_canvas_measure(canvas, style, (bw_text){rest.start, rest.length - next.length});
        if (x < advance / 2)
            break;
        x -= advance;
        rest = next;
    }
    return (uint32_t)(rest.start - field->text);
}

void bw_text_field(bw_widgets *widgets, bw_rect rect, bw_font_style style, bw_field *field, const char *prompt)
{
    const bw_colour selection = {94, 214, 190, 70};
    bw_canvas *canvas = widgets->canvas;
    float left = rect.x - fmaxf(width_up_to(canvas, style, field, field->caret) + BW_GAP - rect.width, 0);
    if (bw_clicked(widgets, rect))
        field->caret = field->anchor = offset_at(canvas, style, field, widgets->input.x - left);
    float caret = left + width_up_to(canvas, style, field, field->caret);
    float anchor = left + width_up_to(canvas, style, field, field->anchor);
    bw_rect outer = bw_canvas_clip(canvas, rect), line = bw_rect_centred(rect, rect.width, BW_LINE);
    bw_canvas_box(canvas, (bw_rect){fminf(caret, anchor), line.y, fabsf(caret - anchor), line.height}, 0, selection);
    bw_canvas_text(canvas, (bw_rect){left, rect.y, width_up_to(canvas, style, field, strlen(field->text)), rect.height},
                   0, (bw_pen){style, BW_COLOUR_TEXT}, bw_text_of(field->text));
    bw_canvas_box(canvas, (bw_rect){caret, line.y, 2, line.height}, 0, BW_COLOUR_ACCENT);
    if (!*field->text)
        bw_canvas_text(canvas, bw_rect_inset(rect, BW_GAP + 2, 0), 0, BW_PEN_QUIET, bw_text_of(prompt));
    canvas->clip = outer;
}

// `range` is how far the list can scroll.
static void scroll_bar(bw_widgets *widgets, bw_list *list, bw_rect track, float range)
{
    float length = fmaxf(track.height * track.height / (track.height + range), SHORTEST_THUMB);
    float travel = fmaxf(track.height - length, 1), pointer = widgets->input.y - track.y;
    if (bw_clicked(widgets, track)) {
        float grip = pointer - travel * list->scroll / range;
        widgets->active = list;
        widgets->grip = grip >= 0 && grip <= length ? grip : length / 2;
    }
    bool held = widgets->active == list;
    if (held)
        list->scroll = range * bw_clamp((pointer - widgets->grip) / travel, 0, 1);
    bw_rect thumb = {track.x + track.width - 6, track.y + travel * list->scroll / range, 5, length};
    bw_canvas_box(widgets->canvas, thumb, 3,
                  held || bw_hovered(widgets, track) ? BW_COLOUR_ACCENT : (bw_colour){255, 255, 255, 70});
}

void bw_list_begin(bw_widgets *widgets, bw_list *list, bw_rect rect, uint32_t count, uint32_t columns, float row_height)
{
    list->columns = columns = BW_MAX(columns, 1);
    list->row_height = row_height;
    list->page = columns * (uint32_t)fmaxf(rect.height / row_height, 1);
    list->selected = count ? BW_MIN(list->selected, count - 1) : 0;
    uint32_t rows = (count + columns - 1) / columns, selected_row = list->selected / columns;
    float range = fmaxf((float)rows * row_height - rect.height, 0), top = (float)selected_row * row_height;
    bw_cover(widgets, rect);
    if (bw_hovered(widgets, rect)) {
        list->scroll -= widgets->input.wheel * WHEEL_STEP;
        widgets->input.wheel = 0;
    }
    if (list->reveal)
        list->scroll = fminf(fmaxf(list->scroll, top + row_height - rect.height), top);
    list->reveal = false;
    list->scroll = bw_clamp(list->scroll, 0, range);
    if (range > 0.5f)
        scroll_bar(widgets, list, bw_rect_take_right(&rect, SCROLL_BAR), range);
    list->area = rect;
    list->first = BW_MIN(columns * (uint32_t)(list->scroll / row_height), count);
    list->end = BW_MIN(columns * (uint32_t)ceilf((list->scroll + fmaxf(rect.height, 0)) / row_height), count);
    list->outer_clip = bw_canvas_clip(widgets->canvas, rect);
}

bw_rect bw_list_rect(const bw_list *list, uint32_t item)
{
    uint32_t row = item / list->columns, column = item % list->columns;
    float width = list->area.width / (float)list->columns;
    return (bw_rect){list->area.x + (float)column * width, list->area.y + (float)row * list->row_height - list->scroll,
                     width, list->row_height};
}

bool bw_list_item(bw_widgets *widgets, bw_list *list, uint32_t item)
{
    bw_rect rect = bw_list_rect(list, item);
    bool clicked = bw_clicked(widgets, rect);
    if (clicked || (widgets->input.moved && bw_hovered(widgets, rect)))
        list->selected = item;
    if (list->selected == item)
        bw_canvas_box(widgets->canvas, bw_rect_inset(rect, 0, 1), BW_RADIUS, BW_COLOUR_RAISED);
    return clicked;
}

void bw_list_end(bw_widgets *widgets, const bw_list *list)
{
    widgets->canvas->clip = list->outer_clip;
}

void bw_list_move(bw_list *list, uint32_t count, int items)
{
    int64_t item = BW_MIN((int64_t)list->selected + items, (int64_t)count - 1);
    list->selected = (uint32_t)BW_MAX(item, 0);
    list->reveal = true;
}

bool bw_close_button(bw_widgets *widgets, bw_rect *line)
{
    const bw_key_tip tip = {"Esc", "close"};
    bw_rect rect = bw_rect_take_right(line, bw_measure_tip(widgets->canvas, tip));
    bw_rect button = bw_rect_centred(rect, rect.width + 2 * BW_GAP, BW_ROW);
    bw_rect_take_right(line, BW_PADDING);
    if (bw_hovered(widgets, button))
        bw_canvas_box(widgets->canvas, button, BW_RADIUS, BW_COLOUR_RAISED);
    bw_draw_tip(widgets->canvas, rect, tip);
    return bw_clicked(widgets, button);
}

bw_rect bw_dialog(bw_widgets *widgets, float width, float height, const char *title, bool *closed)
{
    bw_rect inside = bw_draw_panel(widgets->canvas, width, height, title, (bw_key_tip){"", ""});
    bw_rect panel =
        bw_rect_centred(bw_screen_rect(widgets->canvas), inside.width + BW_PANEL_SIDES, inside.height + BW_PANEL_ENDS);
    bw_cover(widgets, panel);
    *closed = bw_close_button(widgets, &(bw_rect){inside.x, panel.y, inside.width, BW_PANEL_HEAD});
    return inside;
}
