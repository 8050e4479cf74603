// The two panels with a search box: everything in the level, and its findings.
#include "viewer/viewer.h"

#include <limits.h>

enum { WHEEL_ROWS = 3 };

static void open_search(bw_viewer *viewer)
{
    viewer->ui.search.box.query[0] = '\0';
    viewer->ui.search.box.menu = (bw_menu){0};
    viewer->ui.search.stale = true;
}

static void refresh(bw_viewer *viewer)
{
    if (bw_session_poll_check(viewer->session) || viewer->ui.search.stale) {
        bw_search_clear(&viewer->ui.search);
        if (viewer->ui.panel == &bw_findings_panel)
            bw_list_findings(&viewer->ui.search, viewer->session);
        else
            bw_list_everything(viewer);
        bw_search_box_rank(&viewer->ui.search.box);
    }
    viewer->ui.search.stale = false;
}

static void choose(bw_viewer *viewer)
{
    const bw_search_item *selected = bw_search_box_selected(&viewer->ui.search.box);
    if (!selected)
        return;
    bw_close_panel(viewer);
    bw_run_search_item(viewer, *selected);
}

static bool handle_pointer(bw_viewer *viewer, bw_pointer at)
{
    bw_menu *menu = &viewer->ui.search.box.menu;
    uint32_t row = bw_menu_row_at(menu, at.x, at.y);
    if (row == BW_NONE)
        return bw_rect_contains(menu->panel, at.x, at.y);
    menu->selected = row;
    if (at.clicked)
        choose(viewer);
    return true;
}

static void paste(bw_search_box *box)
{
    char *text = SDL_GetClipboardText();
    if (text) {
        text[strcspn(text, "\r\n")] = '\0';
        bw_search_box_type(box, text);
    }
    SDL_free(text);
}

// Esc, the function keys and chords keep their meanings. Any other key is typing.
static bool handle_key(bw_viewer *viewer, SDL_Keysym key)
{
    bw_search_box *box = &viewer->ui.search.box;
    bool brings_no_text = viewer->ui.keys_without_text > 0, with_ctrl = key.mod & KMOD_CTRL;
    viewer->ui.keys_without_text -= brings_no_text;
    int page = (int)box->menu.shown;
    const struct {
        SDL_Keycode code;
        int rows;
    } moves[] = {{SDLK_UP, -1},         {SDLK_DOWN, 1},        {SDLK_PAGEUP, -page},
                 {SDLK_PAGEDOWN, page}, {SDLK_HOME, -INT_MAX}, {SDLK_END, INT_MAX}};
    for (size_t i = 0; i < BW_COUNT(moves); i++)
        if (key.sym == moves[i].code)
            bw_search_box_move(box, moves[i].rows);
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)
        choose(viewer);
    else if (key.sym == SDLK_BACKSPACE)
        bw_search_box_erase(box, with_ctrl);
    else if (with_ctrl && key.sym == SDLK_v)
        paste(box);
    else if (with_ctrl || key.sym == SDLK_ESCAPE || (key.sym >= SDLK_F1 && key.sym <= SDLK_F12))
        return false;
    else if (brings_no_text && key.sym >= ' ' && key.sym <= '~')
        bw_search_box_type(box, (char[]){(char)key.sym, '\0'});
    return true;
}

static bool handle(bw_viewer *viewer, const SDL_Event *event)
{
    refresh(viewer);
    bw_pointer pointer;
    if (bw_to_pointer(viewer, event, &pointer))
        return handle_pointer(viewer, pointer);
    switch (event->type) {
    case SDL_TEXTINPUT:
        bw_search_box_type(&viewer->ui.search.box, event->text.text);
        return true;
    case SDL_KEYDOWN:
        return handle_key(viewer, event->key.keysym);
    case SDL_MOUSEWHEEL:
        bw_search_box_move(&viewer->ui.search.box, -WHEEL_ROWS * ((event->wheel.y > 0) - (event->wheel.y < 0)));
        return true;
    default:
        return false;
    }
}

static void draw_search(bw_viewer *viewer)
{
    refresh(viewer);
    bw_draw_search_box(
        &viewer->ui.canvas, &viewer->ui.search.box,
        &(bw_search_box_desc){"Search places, bookmarks, materials, findings and commands", "", .action = "choose"});
}

static void draw_findings(bw_viewer *viewer)
{
    refresh(viewer);
    const bw_session *session = viewer->session;
    bw_search_box_desc desc = {"Findings: type to narrow them", session->check_thread ? "Checking..." : "",
                               .action = "go there"};
    if (!session->check_thread && !session->findings.count)
        desc.prompt = "Nothing is wrong with this map";
    bw_draw_search_box(&viewer->ui.canvas, &viewer->ui.search.box, &desc);
}

const bw_panel bw_search_panel = {
    .open = open_search, .draw = draw_search, .handle = handle, .needs_pointer = true, .takes_text = true};
const bw_panel bw_findings_panel = {
    .open = open_search, .draw = draw_findings, .handle = handle, .needs_pointer = true, .takes_text = true};
