#include "viewer/viewer.h"

static void place_pointer(bw_viewer *viewer, int x, int y)
{
    int window_width;
    SDL_GetWindowSize(viewer->platform.context.window, &window_width, NULL);
    float scale = viewer->ui.canvas.width / (float)BW_MAX(window_width, 1);
    bw_widget_input *input = &viewer->ui.widgets.input;
    input->x = scale * (float)x;
    input->y = scale * (float)y;
    input->present = true;
}

bool bw_feed_widgets(bw_viewer *viewer, const SDL_Event *event)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    if (bw_input_looking(&viewer->input)) {
        widgets->input = (bw_widget_input){0};
    } else if (event->type == SDL_MOUSEMOTION) {
        place_pointer(viewer, event->motion.x, event->motion.y);
        widgets->input.moved = true;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        widgets->input.present = false;
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        widgets->input.down = false;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        place_pointer(viewer, event->button.x, event->button.y);
        widgets->active = NULL;
        widgets->input.pressed = widgets->input.down = bw_pointer_is_covered(widgets);
        return widgets->input.pressed;
    } else if (event->type == SDL_MOUSEWHEEL && bw_pointer_is_covered(widgets)) {
        // A touchpad gives fractions of a notch.
        widgets->input.wheel += event->wheel.preciseY != 0 ? event->wheel.preciseY : (float)event->wheel.y;
        return true;
    }
    return false;
}

static void paste(bw_field *field)
{
    char *text = SDL_GetClipboardText();
    if (text) {
        text[strcspn(text, "\r\n")] = '\0';
        bw_field_type(field, text);
    }
    SDL_free(text);
}

static void copy(bw_field *field, bool cut)
{
    char *text = bw_text_copy(bw_field_selection(field));
    if (*text && SDL_SetClipboardText(text) == 0 && cut)
        bw_field_type(field, "");
    free(text);
}

static bool keeps_its_meaning(const bw_viewer *viewer, const SDL_Event *event)
{
    SDL_Keycode code = event->key.keysym.sym;
    if (code == SDLK_ESCAPE || (code >= SDLK_F1 && code <= SDLK_F12))
        return true;
    bw_key_event key_event;
    if (!bw_to_key_event(event, &key_event) || !(key_event.key.modifiers & BW_CTRL))
        return false;
    const bw_binding *binding = bw_find_binding(&viewer->settings.bindings, key_event);
    return binding && (binding->action->panel || binding->action->without_level);
}

static bool edit_by_key(bw_viewer *viewer, bw_field *field, const SDL_Event *event)
{
    SDL_Keysym key = event->key.keysym;
    bw_key_event key_event;
    bw_to_key_event(event, &key_event);
    bool ctrl = key.mod & (KMOD_CTRL | KMOD_GUI) && !(key.mod & KMOD_RALT), shift = key.mod & KMOD_SHIFT;
    bool brings_no_text = viewer->ui.keys_without_text > 0;
    viewer->ui.keys_without_text -= brings_no_text;
    bw_field_step step = ctrl ? BW_BY_WORD : BW_BY_CHARACTER;
    uint32_t chord = ctrl ? key_event.key.code : SDL_SCANCODE_UNKNOWN;
    if (key.sym == SDLK_LEFT || key.sym == SDLK_RIGHT)
        bw_field_move(field, key.sym == SDLK_LEFT ? -1 : 1, step, shift);
    else if (key.sym == SDLK_HOME || key.sym == SDLK_END)
        bw_field_move(field, key.sym == SDLK_HOME ? -1 : 1, BW_BY_LINE, shift);
    else if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE)
        bw_field_erase(field, key.sym == SDLK_BACKSPACE ? -1 : 1, step);
    else if (chord == SDL_SCANCODE_W)
        bw_field_erase(field, -1, BW_BY_WORD);
    else if (chord == SDL_SCANCODE_A)
        bw_field_select_all(field);
    else if (chord == SDL_SCANCODE_V || (shift && key.sym == SDLK_INSERT))
        paste(field);
    else if (chord == SDL_SCANCODE_C || chord == SDL_SCANCODE_X)
        copy(field, chord == SDL_SCANCODE_X);
    else if (keeps_its_meaning(viewer, event))
        return false;
    else if (brings_no_text && !ctrl && key.sym >= ' ' && key.sym <= '~')
        bw_field_type(field, (char[]){(char)key.sym, '\0'});
    return true;
}

bw_field_result bw_edit_field(bw_viewer *viewer, bw_field *field, const SDL_Event *event)
{
    if (event->type != SDL_TEXTINPUT && event->type != SDL_KEYDOWN)
        return BW_FIELD_IGNORED;
    bw_field before = *field;
    if (event->type == SDL_TEXTINPUT)
        bw_field_type(field, event->text.text);
    else if (!edit_by_key(viewer, field, event))
        return BW_FIELD_IGNORED;
    return strcmp(before.text, field->text) == 0 ? BW_FIELD_TAKEN : BW_FIELD_CHANGED;
}

bool bw_steer_list(bw_list *list, uint32_t count, const SDL_Event *event)
{
    int row = (int)BW_MAX(list->columns, 1), page = (int)list->page;
    const struct {
        uint32_t code;
        int items;
    } moves[] = {
        {SDL_SCANCODE_UP, -row}, {SDL_SCANCODE_DOWN, row}, {SDL_SCANCODE_PAGEUP, -page}, {SDL_SCANCODE_PAGEDOWN, page}};
    for (size_t i = 0; i < BW_COUNT(moves); i++) {
        if (moves[i].code == bw_pressed_key(event)) {
            bw_list_move(list, count, moves[i].items);
            return true;
        }
    }
    return false;
}
