#include "viewer/viewer.h"

enum { HEIGHT = 28, ROW = 26, MARK = 22, DOT = 8, NUMBERS = 9, STATE_WIDTH = 84, NARROWEST = 220 };

// The only heading in a window that is too narrow for the others. Its menu has every action.
static const char everything[] = "Menu";

typedef struct {
    const bw_action *action;
    enum { ACTION, NUMBER_BUTTONS, HEADING } kind;
} menu_row;

typedef BW_ARRAY(menu_row) menu_rows;

typedef struct {
    const char *text;
    bw_rect rect;
} menu_heading;

typedef BW_ARRAY(menu_heading) menu_headings;

static bool is_in_menu(const bw_action *action)
{
    return !action->hold && !action->no_menu;
}

static menu_rows rows_under(const char *heading)
{
    menu_rows rows = {0};
    for (const bw_action *action = bw_actions; action < bw_actions + bw_action_count; action++) {
        if (!is_in_menu(action) || (heading != everything && strcmp(action->group, heading) != 0))
            continue;
        if (heading == everything &&
            (!rows.count || strcmp(rows.items[rows.count - 1].action->group, action->group) != 0))
            BW_PUSH(rows, (menu_row){action, HEADING});
        BW_PUSH(rows, (menu_row){action, ACTION});
        if (action->run_numbered)
            BW_PUSH(rows, (menu_row){action, NUMBER_BUTTONS});
    }
    return rows;
}

static float text_width(bw_canvas *canvas, const char *text)
{
    return ceilf(bw_canvas_measure(canvas, BW_FONT_BODY, bw_text_of(text)));
}

static menu_headings lay_out_headings(bw_canvas *canvas)
{
    menu_headings headings = {0};
    float spare = canvas->width - BW_GAP;
    for (const bw_action *action = bw_actions; action < bw_actions + bw_action_count; action++) {
        if (is_in_menu(action) &&
            (!headings.count || strcmp(headings.items[headings.count - 1].text, action->group) != 0)) {
            BW_PUSH(headings, (menu_heading){.text = action->group});
            spare -= text_width(canvas, action->group);
        }
    }
    float padding = fminf(spare / (float)headings.count, 2 * BW_MARGIN);
    if (padding < BW_MARGIN) {
        headings.count = 0;
        BW_PUSH(headings, (menu_heading){.text = everything});
        padding = 2 * BW_MARGIN;
    }
    bw_rect bar = {BW_GAP / 2.0f, 0, canvas->width, HEIGHT};
    for (uint32_t i = 0; i < headings.count; i++)
        headings.items[i].rect = bw_rect_take_left(&bar, text_width(canvas, headings.items[i].text) + padding);
    return headings;
}

bw_rect bw_menu_heading_rect(bw_viewer *viewer, const char *heading)
{
    menu_headings headings = lay_out_headings(&viewer->ui.canvas);
    bw_rect rect = {0};
    for (uint32_t i = 0; i < headings.count; i++)
        if (strcmp(headings.items[i].text, heading) == 0)
            rect = headings.items[i].rect;
    free(headings.items);
    return rect;
}

bw_rect bw_menu_action_rect(const bw_viewer *viewer, const bw_action *action)
{
    const bw_menu_bar *bar = &viewer->ui.menu_bar;
    menu_rows rows = bar->open ? rows_under(bar->open) : (menu_rows){0};
    bw_rect rect = {0};
    for (uint32_t i = 0; i < rows.count; i++)
        if (rows.items[i].action == action && rows.items[i].kind == ACTION)
            rect = bw_list_rect(&bar->list, i);
    free(rows.items);
    return rect;
}

void bw_begin_menu_bar(bw_viewer *viewer)
{
    bw_ui *ui = &viewer->ui;
    bool on_bar = ui->widgets.input.present && ui->widgets.input.y < HEIGHT;
    // With the overlay hidden, it still comes to the pointer: the mouse has no other way to bring that back.
    bool shown =
        !viewer->input.captured && (viewer->session || ui->panel) && (!ui->hidden || on_bar || ui->menu_bar.open);
    if (!shown)
        ui->menu_bar.open = NULL;
    ui->canvas.top = shown ? HEIGHT : 0;
    ui->widgets.inert = shown && (on_bar || ui->menu_bar.open);
}

static bool is_on(const bw_viewer *viewer, const bw_action *action)
{
    if (action->is_on)
        return action->is_on(viewer);
    return action->panel ? viewer->ui.panel == action->panel : (viewer->view.frame.overlays & action->overlays) != 0;
}

// The menu stays down for what is often done several times in a row.
static void choose(bw_menu_bar *bar, const bw_action *action, uint32_t number)
{
    bar->chosen = action;
    bar->number = number;
    if (!action->state && !action->step)
        bar->open = NULL;
}

static void draw_action(bw_viewer *viewer, bw_rect line, const bw_action *action)
{
    bw_canvas *canvas = &viewer->ui.canvas;
    bool usable = viewer->session || action->without_level, on = usable && is_on(viewer, action);
    bw_rect mark = bw_rect_centred(bw_rect_take_left(&line, MARK), DOT, DOT);
    if (on || action->is_on || action->overlays)
        bw_canvas_box(canvas, mark, DOT, on ? BW_COLOUR_ACCENT : (bw_colour){255, 255, 255, 50});
    bw_key_name key = bw_action_key(&viewer->settings.bindings, action->name);
    bw_rect_take_right(&line, BW_GAP);
    bw_draw_keys(canvas, bw_rect_take_right(&line, bw_measure_keys(canvas, key.text)), key.text);
    if (action->state && usable) {
        const char *state = action->state(viewer);
        bw_canvas_text(canvas, bw_rect_take_right(&line, text_width(canvas, state) + BW_MARGIN), 0,
                       (bw_pen){BW_FONT_BODY, BW_COLOUR_ACCENT}, bw_text_of(state));
    }
    bw_canvas_text(canvas, line, 0, usable ? BW_PEN_BODY : BW_PEN_QUIET, bw_text_of(action->text));
}

static void draw_row(bw_viewer *viewer, menu_row row, uint32_t index)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_menu_bar *bar = &viewer->ui.menu_bar;
    bw_rect line = bw_list_rect(&bar->list, index);
    if (row.kind == HEADING) {
        bw_canvas_text(widgets->canvas, bw_rect_inset(line, BW_GAP, 0), 0, BW_PEN_HEADING,
                       bw_text_of(row.action->group));
    } else if (row.kind == NUMBER_BUTTONS) {
        bw_rect_take_left(&line, MARK);
        float width = line.width / NUMBERS;
        for (uint32_t number = 1; number <= NUMBERS; number++)
            if (bw_button(widgets, bw_rect_inset(bw_rect_take_left(&line, width), 2, 2),
                          (char[]){(char)('0' + number), '\0'}))
                choose(bar, row.action, number);
    } else {
        if (bw_list_item(widgets, &bar->list, index) && !row.action->run_numbered)
            choose(bar, row.action, 0);
        draw_action(viewer, line, row.action);
    }
}

static float menu_width(bw_viewer *viewer, const menu_rows *rows)
{
    bw_canvas *canvas = &viewer->ui.canvas;
    float width = NARROWEST;
    for (uint32_t i = 0; i < rows->count; i++) {
        const bw_action *action = rows->items[i].action;
        float keys = bw_measure_keys(canvas, bw_action_key(&viewer->settings.bindings, action->name).text);
        float state =
            action->state ? fmaxf(viewer->session ? text_width(canvas, action->state(viewer)) : 0, STATE_WIDTH) : 0;
        width = fmaxf(width, MARK + text_width(canvas, action->text) + state + keys + 4 * BW_MARGIN);
    }
    return fminf(width, canvas->width);
}

static void draw_menu(bw_viewer *viewer, float left)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_menu_bar *bar = &viewer->ui.menu_bar;
    bw_canvas *canvas = widgets->canvas;
    menu_rows rows = rows_under(bar->open);
    float width = menu_width(viewer, &rows), height = (float)(rows.count * ROW + 2 * BW_GAP);
    bw_rect card = {fminf(left, canvas->width - width), HEIGHT, width, fminf(height, canvas->height - HEIGHT)};
    bw_canvas_box(canvas, bw_rect_inset(card, -1, -1), BW_RADIUS + 1, BW_COLOUR_BACKDROP);
    bw_colour opaque = BW_COLOUR_PANEL; // it may lie over a panel's text
    opaque.alpha = UINT8_MAX;
    bw_canvas_box(canvas, card, BW_RADIUS, opaque);
    bw_list_begin(widgets, &bar->list, bw_rect_inset(card, BW_GAP, BW_GAP), rows.count, 1, ROW);
    for (uint32_t i = bar->list.first; i < bar->list.end && i < rows.count; i++)
        draw_row(viewer, rows.items[i], i);
    bw_list_end(widgets, &bar->list);
    bw_clicked(widgets, card);
    free(rows.items);
}

static void open_menu(bw_menu_bar *bar, const char *heading, bool by_hover)
{
    bar->open = heading;
    bar->by_hover = by_hover;
    bar->list = (bw_list){.columns = 1};
}

void bw_draw_menu_bar(bw_viewer *viewer)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_menu_bar *bar = &viewer->ui.menu_bar;
    bw_canvas *canvas = widgets->canvas;
    widgets->inert = false;
    if (canvas->top == 0)
        return;
    bw_rect strip = {0, 0, canvas->width, HEIGHT};
    bw_canvas_box(canvas, strip, 0, BW_COLOUR_CARD);
    bw_cover(widgets, strip);
    menu_headings headings = lay_out_headings(canvas);
    float left = 0;
    for (const menu_heading *heading = headings.items; heading < headings.items + headings.count; heading++) {
        bool hovered = bw_hovered(widgets, heading->rect);
        if (bw_clicked(widgets, heading->rect))
            open_menu(bar, bar->open == heading->text && !bar->by_hover ? NULL : heading->text, false);
        else if (hovered && widgets->input.moved && bar->open && bar->open != heading->text)
            open_menu(bar, heading->text, true);
        if (bar->open == heading->text)
            left = heading->rect.x;
        if (hovered || bar->open == heading->text)
            bw_canvas_box(canvas, bw_rect_inset(heading->rect, 0, 3), BW_RADIUS, BW_COLOUR_RAISED);
        bw_canvas_text(canvas, heading->rect, 0.5f, BW_PEN_BODY, bw_text_of(heading->text));
    }
    free(headings.items);
    if (bar->open)
        draw_menu(viewer, left);
    if (bar->open && bw_clicked(widgets, canvas->clip))
        bar->open = NULL;
}

void bw_run_menu_choice(bw_viewer *viewer)
{
    bw_menu_bar *bar = &viewer->ui.menu_bar;
    const bw_action *action = bar->chosen;
    bar->chosen = NULL;
    if (action)
        bw_run_action(viewer, action, bar->number);
}

bool bw_handle_menu_bar(bw_viewer *viewer, const SDL_Event *event)
{
    bw_menu_bar *bar = &viewer->ui.menu_bar;
    uint32_t key = bw_pressed_key(event);
    if (!bar->open || !key)
        return false;
    menu_rows rows = rows_under(bar->open);
    menu_row row = bar->list.selected < rows.count ? rows.items[bar->list.selected] : (menu_row){.kind = HEADING};
    bool steered = bw_steer_list(&bar->list, rows.count, event);
    free(rows.items);
    if (key == SDL_SCANCODE_RETURN && row.kind == ACTION && !row.action->run_numbered)
        choose(bar, row.action, 0);
    else if (!steered)
        bar->open = NULL;
    return steered || key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_ESCAPE;
}
