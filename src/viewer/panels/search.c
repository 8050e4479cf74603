// The three panels that find something by a few letters: everything in the level, its findings, and maps.
#include "viewer/viewer.h"

#include <limits.h>

enum { LEVELSHOT_SIDE = 512, WHEEL_ROWS = 3 };

// The keys that are already queued came while text input was off, and will bring no text of their own.
static void start_typing(bw_viewer *window)
{
    window->finder.typed[0] = '\0';
    window->finder.menu = (bw_menu){0};
    window->choices_stale = true;
    window->keys_without_text =
        SDL_IsTextInputActive() ? 0 : SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
    SDL_StartTextInput();
}

static void refresh(bw_viewer *window)
{
    if (bw_visit_take_findings(window->visit) || window->choices_stale) {
        bw_finder_clear(&window->finder);
        if (window->panel == &bw_maps_panel)
            bw_list_maps(window);
        else if (window->panel == &bw_findings_panel)
            bw_list_findings(window);
        else
            bw_list_everything(window);
        bw_finder_rank(&window->finder);
    }
    window->choices_stale = false;
}

static void choose(bw_viewer *window)
{
    const bw_search_item *chosen = bw_finder_chosen(&window->finder);
    if (!chosen)
        return;
    bw_window_finish_panel(window);
    bw_window_follow_choice(window, *chosen);
}

static bool handle_pointer(bw_viewer *window, int x, int y, bool clicked)
{
    bw_menu *menu = &window->finder.menu;
    bw_rect at = bw_window_pointer(window, x, y);
    uint32_t row = bw_menu_row_at(menu, at.x, at.y);
    if (row == BW_NONE)
        return bw_rect_holds(menu->panel, at.x, at.y);
    menu->chosen = row;
    if (clicked)
        choose(window);
    return true;
}

static void paste(bw_finder *finder)
{
    char *text = SDL_GetClipboardText();
    if (text) {
        text[strcspn(text, "\r\n")] = '\0';
        bw_finder_type(finder, text);
    }
    SDL_free(text);
}

// Esc, the function keys and chords keep their meanings. Any other key is typing.
static bool handle_key(bw_viewer *window, SDL_Keysym key)
{
    bw_finder *finder = &window->finder;
    bool brings_no_text = window->keys_without_text > 0, with_ctrl = key.mod & KMOD_CTRL;
    window->keys_without_text -= brings_no_text;
    int page = (int)finder->menu.shown;
    const struct {
        SDL_Keycode code;
        int rows;
    } moves[] = {{SDLK_UP, -1},         {SDLK_DOWN, 1},        {SDLK_PAGEUP, -page},
                 {SDLK_PAGEDOWN, page}, {SDLK_HOME, -INT_MAX}, {SDLK_END, INT_MAX}};
    for (size_t i = 0; i < BW_COUNT(moves); i++)
        if (key.sym == moves[i].code)
            bw_finder_move(finder, moves[i].rows);
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)
        choose(window);
    else if (key.sym == SDLK_BACKSPACE)
        bw_finder_erase(finder, with_ctrl);
    else if (with_ctrl && key.sym == SDLK_v)
        paste(finder);
    else if (with_ctrl || key.sym == SDLK_ESCAPE || (key.sym >= SDLK_F1 && key.sym <= SDLK_F12))
        return false;
    else if (brings_no_text && key.sym >= ' ' && key.sym <= '~')
        bw_finder_type(finder, (char[]){(char)key.sym, '\0'});
    return true;
}

static bool handle(bw_viewer *window, const SDL_Event *event)
{
    refresh(window);
    switch (event->type) {
    case SDL_TEXTINPUT:
        bw_finder_type(&window->finder, event->text.text);
        return true;
    case SDL_KEYDOWN:
        return handle_key(window, event->key.keysym);
    case SDL_MOUSEWHEEL:
        bw_finder_move(&window->finder, -WHEEL_ROWS * ((event->wheel.y > 0) - (event->wheel.y < 0)));
        return true;
    case SDL_MOUSEMOTION:
        return !bw_input_looking(&window->input) && handle_pointer(window, event->motion.x, event->motion.y, false);
    case SDL_MOUSEBUTTONDOWN:
        return event->button.button == SDL_BUTTON_LEFT &&
               handle_pointer(window, event->button.x, event->button.y, true);
    default:
        return false;
    }
}

static void draw_search(bw_viewer *window)
{
    refresh(window);
    bw_draw_finder(
        &window->canvas, &window->finder,
        &(bw_finder_look){"Search places, bookmarks, materials, findings and commands", "", .action = "choose"});
}

static void draw_findings(bw_viewer *window)
{
    refresh(window);
    const bw_visit *visit = window->visit;
    bw_finder_look look = {"Findings: type to narrow them", visit->checking ? "Checking..." : "", .action = "go there"};
    if (!visit->checking && !visit->findings.count)
        look.prompt = "Nothing is wrong with this map";
    bw_draw_finder(&window->canvas, &window->finder, &look);
}

static void draw_maps(bw_viewer *window)
{
    refresh(window);
    bw_finder_look look = {"Open a map", "No game is installed. Drop a map on the window", "open",
                           .with_picture = true};
    const bw_search_item *chosen = bw_finder_chosen(&window->finder);
    bw_files *files = chosen ? bw_map_list_files(window->installed, chosen->number) : NULL;
    if (files) {
        char *name = bw_format("levelshots/%s", bw_map_list_entry(window->installed, chosen->number).name);
        const bw_file *file = bw_image_find(files, name);
        if (file)
            look.picture = bw_thumbnail_of(&window->levelshots, files, file, LEVELSHOT_SIDE).image;
        free(name);
    }
    bw_draw_finder(&window->canvas, &window->finder, &look);
}

const bw_panel bw_search_panel = {
    .open = start_typing, .draw = draw_search, .handle = handle, .needs_pointer = true, .takes_text = true};
const bw_panel bw_findings_panel = {
    .open = start_typing, .draw = draw_findings, .handle = handle, .needs_pointer = true, .takes_text = true};
const bw_panel bw_maps_panel = {
    .open = start_typing, .draw = draw_maps, .handle = handle, .needs_pointer = true, .takes_text = true};
