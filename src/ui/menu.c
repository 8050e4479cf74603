#include "ui/menu.h"

#include "base/vec.h"

enum { WIDTH = 440, ROW = BW_MENU_ROW, FOOT = 2 * BW_LINE + 4, VALUE_WIDTH = 56, KNOB = 12, SWITCH_WIDTH = 30 };

static bw_rect slider_of(bw_rect row)
{
    bw_rect_take_right(&row, VALUE_WIDTH);
    return bw_rect_take_right(&row, row.width * 0.45f);
}

static void draw_knob(bw_canvas *canvas, bw_rect track, float fraction, bw_colour colour)
{
    bw_rect place = {track.x + track.width * bw_clamp(fraction, 0, 1), track.y, 0, track.height};
    bw_canvas_box(canvas, bw_rect_centred(place, KNOB, KNOB), KNOB, colour);
}

static void draw_control(bw_canvas *canvas, bw_rect rect, const bw_menu_row *row, bw_colour colour)
{
    if (!row->is_switch) {
        bw_draw_track(canvas, rect, 0, row->fraction, colour);
        draw_knob(canvas, rect, row->fraction, colour);
    } else {
        bool on = row->fraction > 0;
        bw_rect pill = bw_rect_centred(bw_rect_take_right(&rect, SWITCH_WIDTH), SWITCH_WIDTH, KNOB + 4);
        bw_canvas_box(canvas, pill, KNOB, on ? colour : BW_COLOUR_RAISED);
        draw_knob(canvas, bw_rect_inset(pill, pill.height / 2, 0), row->fraction, on ? BW_COLOUR_PANEL : colour);
    }
}

static void draw_row(bw_canvas *canvas, bw_rect line, const bw_menu_row *row, bool selected)
{
    if (selected)
        bw_canvas_box(canvas, bw_rect_inset(line, -BW_MARGIN, 1), BW_RADIUS, BW_COLOUR_RAISED);
    bw_rect slider = slider_of(line);
    draw_control(canvas, slider, row, selected ? BW_COLOUR_ACCENT : BW_COLOUR_QUIET);
    bw_canvas_text(canvas, line, 1, BW_PEN_FIGURES, bw_text_of(row->value));
    line.width = slider.x - line.x;
    bw_canvas_text(canvas, line, 0, selected ? BW_PEN_BODY : BW_PEN_QUIET, bw_text_of(row->text));
}

void bw_menu_scroll(bw_menu *menu, uint32_t count, uint32_t room)
{
    menu->shown = BW_MIN(count, room);
    menu->selected = count ? BW_MIN(menu->selected, count - 1) : 0;
    menu->first = BW_MIN(menu->first, BW_MIN(menu->selected, count - menu->shown));
    if (count && menu->selected >= menu->first + menu->shown)
        menu->first = menu->selected + 1 - menu->shown;
}

void bw_draw_menu(bw_canvas *canvas, bw_menu *menu, const char *title, const bw_menu_row *rows, uint32_t count)
{
    float room = bw_screen_rect(canvas).height - BW_PANEL_ENDS - FOOT;
    bw_menu_scroll(menu, count, (uint32_t)fmaxf(room / ROW, 1));

    float height = (float)(menu->shown * ROW);
    bw_rect inside = bw_draw_panel(canvas, WIDTH, height + FOOT, title, (bw_key_tip){"Esc", "close"});
    menu->panel = bw_rect_centred(bw_screen_rect(canvas), inside.width + BW_PANEL_SIDES, inside.height + BW_PANEL_ENDS);
    menu->list = (bw_rect){inside.x, inside.y, inside.width, height};
    for (uint32_t i = menu->first; i < menu->first + menu->shown; i++)
        draw_row(canvas, bw_rect_take_top(&inside, ROW), &rows[i], i == menu->selected);

    bw_rect_take_top(&inside, BW_GAP);
    bw_canvas_box(canvas, bw_rect_take_top(&inside, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&inside, BW_GAP);
    bw_text detail = bw_text_of(count ? rows[menu->selected].detail : "");
    bw_text line = bw_canvas_wrap(canvas, BW_FONT_BODY, inside.width, &detail);
    bw_canvas_text(canvas, bw_rect_take_top(&inside, BW_LINE - 2), 0, BW_PEN_QUIET, line);
    bw_canvas_text(canvas, bw_rect_take_top(&inside, BW_LINE - 2), 0, BW_PEN_QUIET, detail);
}

uint32_t bw_menu_row_at(const bw_menu *menu, float x, float y)
{
    if (!bw_rect_contains(menu->list, x, y))
        return BW_NONE;
    return menu->first + BW_MIN((uint32_t)((y - menu->list.y) / ROW), menu->shown - 1);
}

float bw_menu_fraction_at(const bw_menu *menu, float x)
{
    bw_rect slider = slider_of(menu->list);
    return (x - slider.x) / fmaxf(slider.width, 1);
}
