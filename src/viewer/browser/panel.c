// The browser's panel: a search field over a grid of maps, with places and folders at its left.
#include "viewer/viewer.h"

#include "level/map_location.h"

enum { SIDEBAR = 150, LEAST_CARD = 180, CARD_LINES = 4, CARD_LINE = 18 };

static void draw_label(bw_canvas *canvas, bw_rect rect, float align, bw_pen pen, const char *text)
{
    char shown[1024];
    bw_printable(shown, sizeof shown, bw_text_of(text));
    bw_canvas_text(canvas, rect, align, pen, bw_text_of(shown));
}

static const char *base_of(const char *path)
{
    return bw_path_base(bw_text_of(path)).start;
}

// One line of a card. If it is cut short, its tooltip has all of it.
static void draw_line(bw_widgets *widgets, bw_rect *card, bw_pen pen, const char *first, const char *separator,
                      const char *second)
{
    char *raw = bw_format("%s%s%s", first, *first && *second ? separator : "", second);
    char *text = bw_printable_copy(bw_text_of(raw));
    bw_rect line = bw_rect_take_top(card, CARD_LINE);
    bw_canvas_text(widgets->canvas, line, 0, pen, bw_text_of(text));
    if (bw_hovered(widgets, line) && bw_canvas_measure(widgets->canvas, pen.style, bw_text_of(text)) > line.width)
        bw_tooltip(widgets, line, text);
    free(text);
    free(raw);
}

static void draw_card(bw_widgets *widgets, bw_rect cell, const bw_map_record *record)
{
    bw_canvas *canvas = widgets->canvas;
    const bw_map_details *details = record->has_details ? &record->details : &(bw_map_details){0};
    bw_rect rect = bw_rect_inset(cell, BW_GAP, BW_GAP);
    bw_rect picture = bw_rect_take_top(&rect, rect.width * BW_PREVIEW_HEIGHT / BW_PREVIEW_WIDTH);
    if (record->has_preview && record->preview.pixels) {
        bw_canvas_picture(canvas, picture, record->preview);
    } else {
        bw_canvas_box(canvas, picture, 0, BW_COLOUR_BACKDROP);
        if (*details->problem)
            draw_label(canvas, picture, 0.5f, (bw_pen){BW_FONT_BODY, BW_COLOUR_ERROR}, "Cannot be read");
    }
    bw_rect_take_top(&rect, BW_GAP / 2.0f);
    draw_line(widgets, &rect, BW_PEN_STRONG, *details->title ? details->title : record->map.name, "", "");
    const char *file = base_of(record->map.path);
    bool needs_name = *details->title && !bw_text_is(bw_path_stem(bw_text_of(file)), record->map.name);
    draw_line(widgets, &rect, BW_PEN_QUIET, needs_name ? record->map.name : "", ", ", file);
    draw_line(widgets, &rect, BW_PEN_QUIET, details->game, ": ", details->modes);
    if (*details->author)
        draw_line(widgets, &rect, BW_PEN_QUIET, "by", " ", details->author);
}

static const char *why_empty(const bw_browser *browser)
{
    char *path = bw_typed_path(browser);
    bool is_path = path != NULL;
    free(path);
    if (is_path)
        return "Press Enter to open this path";
    if (!browser->scan->listed)
        return "Looking for maps...";
    if (browser->scan->records.count)
        return browser->scan->busy ? "Still reading titles..." : "No map matches";
    return browser->kind == BW_BROWSE_RECENT  ? "No map has been opened yet"
           : browser->kind == BW_BROWSE_GAMES ? "No game is installed. Choose a folder at the left"
                                              : "No maps here. Choose a folder at the left";
}

static void draw_grid(bw_viewer *viewer, bw_rect rect)
{
    bw_browser *browser = &viewer->ui.browser;
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_list *grid = &browser->grid;
    float columns = fmaxf(floorf(rect.width / LEAST_CARD), 1), width = fmaxf(rect.width / columns, 0);
    float height = width * BW_PREVIEW_HEIGHT / BW_PREVIEW_WIDTH + CARD_LINES * CARD_LINE + BW_GAP;
    uint32_t clicked = BW_NONE;
    bw_list_begin(widgets, grid, rect, browser->shown.count, (uint32_t)columns, height);
    if (browser->shown.count)
        bw_scan_want(browser->scan, browser->shown.items + grid->first, grid->end - grid->first);
    else
        draw_label(widgets->canvas, rect, 0.5f, BW_PEN_QUIET, why_empty(browser));
    for (uint32_t i = grid->first; i < grid->end; i++) {
        if (bw_list_item(widgets, grid, i))
            clicked = i;
        draw_card(widgets, bw_list_rect(grid, i), browser->shown.items[i]);
    }
    bw_list_end(widgets, grid);
    if (clicked != BW_NONE)
        bw_open_shown_map(viewer, clicked);
}

// The count, and the selected map's whole source or its fault.
static void draw_footer(bw_viewer *viewer, bw_rect rect)
{
    const bw_browser *browser = &viewer->ui.browser;
    bw_canvas *canvas = &viewer->ui.canvas;
    uint32_t unread = bw_notes_count(browser->scan->notes), count = browser->shown.count;
    char text[256];
    snprintf(text, sizeof text, "%u map%s%s", count, bw_plural(count), browser->scan->listed ? "" : " so far");
    draw_label(canvas, bw_rect_take_left(&rect, SIDEBAR + BW_PADDING + BW_GAP), 0, BW_PEN_QUIET, text);
    if (unread) {
        snprintf(text, sizeof text, "%u unreadable", unread);
        bw_rect badge = bw_rect_take_right(&rect, bw_button_width(&viewer->ui.widgets, text));
        draw_label(canvas, badge, 1, (bw_pen){BW_FONT_BODY, BW_COLOUR_WARNING}, text);
        bw_printable(text, sizeof text, bw_text_of(bw_notes_get(browser->scan->notes, 0).message));
        bw_tooltip(&viewer->ui.widgets, badge, text);
    }
    if (browser->grid.selected < count) {
        const bw_map_record *record = browser->shown.items[browser->grid.selected];
        bool is_bad = record->has_details && *record->details.problem;
        draw_label(canvas, rect, 0, (bw_pen){BW_FONT_BODY, is_bad ? BW_COLOUR_ERROR : BW_COLOUR_QUIET},
                   is_bad ? record->details.problem : record->map.source);
    }
}

static bool place_button(bw_viewer *viewer, bw_rect *column, const char *text, bool on)
{
    return bw_choice(&viewer->ui.widgets, bw_rect_inset(bw_rect_take_top(column, BW_ROW + 2), 0, 1), text, on);
}

static void folder_button(bw_viewer *viewer, bw_rect *column, const char *text, const char *path)
{
    const bw_browser *browser = &viewer->ui.browser;
    if (bw_os_stat(path).kind == BW_PATH_FOLDER &&
        place_button(viewer, column, text, browser->kind == BW_BROWSE_PATH && strcmp(browser->path, path) == 0))
        bw_browse(viewer, BW_BROWSE_PATH, path);
}

static void draw_places(bw_viewer *viewer, bw_rect *column)
{
    static const char *const names[] = {
        [BW_BROWSE_RECENT] = "Recent", [BW_BROWSE_GAMES] = "Installed games", [BW_BROWSE_NEARBY] = "Beside this map"};
    for (bw_browse_kind kind = BW_BROWSE_RECENT; kind <= BW_BROWSE_NEARBY; kind++)
        if (place_button(viewer, column, names[kind], viewer->ui.browser.kind == kind))
            bw_browse(viewer, kind, NULL);
    char *home = bw_os_user_folder(BW_FOLDER_HOME), *downloads = home ? bw_path_in(home, "Downloads") : NULL;
    if (home) {
        folder_button(viewer, column, "Downloads", downloads);
        folder_button(viewer, column, "Home", home);
    }
    free(downloads);
    free(home);
}

// The way up, the folder itself, and then its subfolders.
static void draw_folders(bw_viewer *viewer, bw_rect rect)
{
    enum { PARENT, ITSELF, FIRST_INNER };
    bw_browser *browser = &viewer->ui.browser;
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_list *list = &browser->folder_list;
    char *parent = bw_folder_of(browser->path);
    const char *chosen = NULL;
    bw_list_begin(widgets, list, rect, FIRST_INNER + browser->subfolders.count, 1, BW_BAR);
    for (uint32_t i = list->first; i < list->end; i++) {
        const char *path = i == PARENT   ? parent
                           : i == ITSELF ? browser->path
                                         : browser->subfolders.items[i - FIRST_INNER];
        bw_rect row = bw_list_rect(list, i);
        if (bw_hovered(widgets, row) && bw_list_item(widgets, list, i))
            chosen = path;
        bw_rect_take_left(&row, i < FIRST_INNER ? BW_GAP : BW_GAP + BW_PADDING);
        bw_pen pen = i != ITSELF ? BW_PEN_BODY : browser->kind == BW_BROWSE_PATH ? BW_PEN_HEADING : BW_PEN_STRONG;
        draw_label(widgets->canvas, row, 0, pen, i == PARENT ? ".. (up)" : *base_of(path) ? base_of(path) : path);
    }
    bw_list_end(widgets, list);
    if (chosen)
        bw_browse(viewer, BW_BROWSE_PATH, chosen);
    free(parent);
}

static void draw(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_canvas *canvas = &viewer->ui.canvas;
    bw_rect whole = {0, canvas->top, canvas->width, canvas->height - canvas->top}, room = bw_screen_rect(canvas);
    bw_cover(widgets, whole);
    bw_rect head = bw_rect_take_top(&room, BW_ROW + BW_GAP), foot = bw_rect_take_bottom(&room, BW_BAR);
    bool closed = bw_close_button(widgets, &head);
    draw_label(canvas, bw_rect_take_left(&head, SIDEBAR + BW_PADDING + BW_GAP), 0, BW_PEN_TITLE, "Open a map");
    bw_canvas_box(canvas, head, BW_RADIUS, BW_COLOUR_RAISED);
    bw_text_field(widgets, bw_rect_inset(head, BW_GAP, 0), BW_FONT_BODY, &browser->query,
                  "Search by name, title, author, game or mode, or type a path");
    bw_rect_take_top(&room, BW_GAP);
    bw_rect column = bw_rect_take_left(&room, SIDEBAR);
    bw_rect_take_left(&room, BW_PADDING);
    bw_rect_take_top(&column, BW_GAP);
    // The grid comes last: a click at the left frees the pictures of the old list.
    draw_places(viewer, &column);
    bw_rect_take_top(&column, BW_PADDING);
    draw_label(canvas, bw_rect_inset(bw_rect_take_top(&column, BW_LINE), BW_GAP, 0), 0, BW_PEN_QUIET, "Folders");
    if (browser->path)
        draw_folders(viewer, column);
    draw_grid(viewer, room);
    draw_footer(viewer, foot);
    if (closed)
        bw_close_panel(viewer);
}

static void accept(bw_viewer *viewer)
{
    bw_browser *browser = &viewer->ui.browser;
    char *path = bw_typed_path(browser);
    if (path && bw_os_stat(path).kind == BW_PATH_FOLDER)
        bw_browse(viewer, BW_BROWSE_PATH, path);
    else if (path && bw_os_stat(path).kind == BW_PATH_MISSING && !strchr(base_of(path), ':'))
        bw_show_message(viewer, BW_ERROR, "%s: no such file", path);
    else if (path)
        bw_open_or_browse(viewer, path);
    else if (browser->grid.selected < browser->shown.count)
        bw_open_shown_map(viewer, browser->grid.selected);
    free(path);
}

static bool handle(bw_viewer *viewer, const SDL_Event *event)
{
    bw_browser *browser = &viewer->ui.browser;
    uint32_t key = bw_pressed_key(event);
    if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) {
        accept(viewer);
        return true;
    }
    // Left and Right belong to the caret once there is text; Tab always moves along the row.
    int along = key == SDL_SCANCODE_TAB ? (event->key.keysym.mod & KMOD_SHIFT ? -1 : 1)
                : *browser->query.text  ? 0
                                        : (key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT);
    if (along)
        bw_list_move(&browser->grid, browser->shown.count, along);
    if (along || bw_steer_list(&browser->grid, browser->shown.count, event))
        return true;
    bw_field_result result = bw_edit_field(viewer, &browser->query, event);
    if (result == BW_FIELD_CHANGED) {
        browser->grid = (bw_list){0};
        browser->seeks_open_map = false;
        bw_filter_maps(browser);
    }
    return result != BW_FIELD_IGNORED;
}

const bw_panel bw_maps_panel = {
    .open = bw_resume_browsing, .draw = draw, .handle = handle, .needs_pointer = true, .takes_text = true};
