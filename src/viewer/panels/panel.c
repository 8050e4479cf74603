// The help and settings panels.
#include "viewer/viewer.h"

#include "ui/key_help.h"

typedef BW_ARRAY(bw_sheet_row) sheet_rows;

void bw_window_toggle_panel(bw_viewer *window, const bw_panel *panel)
{
    if (window->panel == panel) {
        bw_window_finish_panel(window);
        return;
    }
    window->panel = panel;
    window->menu = (bw_menu){0};
    window->page = 0;
    window->toasts.count = 0;
    window->shows_hint = false;
    if (panel->needs_pointer) {
        window->was_captured |= window->input.captured;
        bw_input_release(&window->input);
    }
    if (panel->open)
        panel->open(window);
}

void bw_window_finish_panel(bw_viewer *window)
{
    window->input.captured |= window->was_captured && SDL_GetKeyboardFocus();
    window->was_captured = false;
    window->panel = NULL;
}

bw_rect bw_window_pointer(const bw_viewer *window, int x, int y)
{
    int units_across;
    SDL_GetWindowSize(window->context.window, &units_across, NULL);
    float points = window->canvas.width / (float)BW_MAX(units_across, 1);
    return (bw_rect){(float)x * points, (float)y * points, 0, 0};
}

static void list_actions(const bw_viewer *window, bool on_pad, sheet_rows *rows)
{
    for (uint32_t i = 0; i < bw_action_count; i++) {
        bw_sheet_row row = {.heading = on_pad ? "Gamepad" : bw_actions[i].group, .text = bw_actions[i].text};
        bw_describe_keys(&window->settings.bindings, &bw_actions[i], on_pad, row.keys, sizeof row.keys);
        if (*row.keys)
            BW_PUSH(*rows, row);
    }
}

static void draw_help(bw_viewer *window)
{
    sheet_rows rows = {0};
    list_actions(window, false, &rows);
    if (window->input.pad) {
        BW_PUSH(rows, (bw_sheet_row){"Gamepad", "Move, and look", "LeftStick RightStick"});
        list_actions(window, true, &rows);
    }
    bw_draw_sheet(&window->canvas, "Keys", rows.items, rows.count, window->page);
    free(rows.items);
}

static bool handle_help(bw_viewer *window, const SDL_Event *event)
{
    if (bw_pressed_key(event) != SDL_SCANCODE_PAGEDOWN && bw_pressed_key(event) != BW_KEY_WHEEL_DOWN)
        return false;
    window->page++;
    return true;
}

const bw_panel bw_help_panel = {.draw = draw_help, .handle = handle_help};

static void draw_settings(bw_viewer *window)
{
    bw_menu_row rows[BW_SETTING_COUNT];
    for (bw_setting i = 0; i < BW_SETTING_COUNT; i++) {
        const bw_setting_rule *rule = &bw_setting_rules[i];
        rows[i] = (bw_menu_row){.text = rule->text,
                                .detail = rule->detail,
                                .is_switch = rule->steps == BW_STEPS_SWITCH,
                                .fraction = bw_setting_fraction(i, window->settings.values[i])};
        bw_setting_format(i, window->settings.values[i], rows[i].value, sizeof rows[i].value);
    }
    bw_draw_menu(&window->canvas, &window->menu, "Settings", rows, BW_SETTING_COUNT);
}

// Saving waits for the disk, so a drag is saved once, when it ends.
static void save_unless_dragging(bw_viewer *window)
{
    if (!window->unsaved || window->menu.grabbed)
        return;
    window->unsaved = false;
    bw_error error;
    if (!bw_settings_save(&window->settings, window->menu.chosen, &error))
        bw_notes_add(window->notes, BW_WARNING, "unwritable-file", "settings", "%s", error.message);
}

static void change_chosen(bw_viewer *window, float value)
{
    bw_setting setting = window->menu.chosen;
    if (value == window->settings.values[setting])
        return;
    window->settings.values[setting] = value;
    bw_window_apply(window, setting);
    window->unsaved = true;
    save_unless_dragging(window);
}

// Flips a switch, whichever way the step goes.
static void step_chosen(bw_viewer *window, int steps)
{
    bw_setting setting = window->menu.chosen;
    float value = window->settings.values[setting];
    change_chosen(window, bw_setting_rules[setting].steps == BW_STEPS_SWITCH
                              ? 1 - value
                              : bw_setting_stepped(setting, value, steps));
}

// `x` and `y` are in the window system's units. Returns whether the pointer is the panel's.
static bool handle_pointer(bw_viewer *window, int x, int y, bool clicked)
{
    const float reach = 0.05f; // past a slider's ends
    bw_rect at = bw_window_pointer(window, x, y);
    bw_menu *menu = &window->menu;
    uint32_t row = menu->grabbed ? menu->chosen : bw_menu_row_at(menu, at.x, at.y);
    if (row == BW_NONE)
        return bw_rect_holds(menu->panel, at.x, at.y);
    menu->chosen = row;
    float fraction = bw_menu_fraction_at(menu, at.x);
    if (clicked && bw_setting_rules[row].steps == BW_STEPS_SWITCH) {
        step_chosen(window, 1);
    } else if (menu->grabbed || (clicked && fraction > -reach && fraction < 1 + reach)) {
        menu->grabbed = row != BW_SETTING_OVERLAY_SIZE; // which moves its own slider from under the pointer
        change_chosen(window, bw_setting_at(row, fraction));
    }
    return true;
}

static bool handle_settings(bw_viewer *window, const SDL_Event *event)
{
    static const struct {
        uint32_t code;
        int rows, steps;
    } keys[] = {
        {SDL_SCANCODE_UP, -1, 0},    {SDL_SCANCODE_DOWN, 1, 0}, {SDL_SCANCODE_LEFT, 0, -1}, {SDL_SCANCODE_RIGHT, 0, 1},
        {SDL_SCANCODE_RETURN, 0, 1}, {BW_KEY_WHEEL_UP, 0, 1},   {BW_KEY_WHEEL_DOWN, 0, -1},
    };
    window->menu.grabbed &= event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_LMASK;
    save_unless_dragging(window);
    if (event->type == SDL_MOUSEMOTION && !bw_input_looking(&window->input))
        return handle_pointer(window, event->motion.x, event->motion.y, false);
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        return handle_pointer(window, event->button.x, event->button.y, true);
    for (size_t i = 0; i < BW_COUNT(keys); i++) {
        if (keys[i].code == bw_pressed_key(event)) {
            window->menu.chosen =
                (uint32_t)((int)window->menu.chosen + keys[i].rows + BW_SETTING_COUNT) % BW_SETTING_COUNT;
            if (keys[i].steps)
                step_chosen(window, keys[i].steps);
            return true;
        }
    }
    return false;
}

const bw_panel bw_settings_panel = {.draw = draw_settings, .handle = handle_settings, .needs_pointer = true};
