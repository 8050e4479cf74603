// The settings panel: a switch or slider for each row of bw_setting_defs.
#include "viewer/viewer.h"

static void open_settings(bw_viewer *viewer)
{
    viewer->ui.settings = (bw_settings_menu){0};
}

static void draw_settings(bw_viewer *viewer)
{
    bw_menu_row rows[BW_SETTING_COUNT];
    for (bw_setting i = 0; i < BW_SETTING_COUNT; i++) {
        const bw_setting_def *rule = &bw_setting_defs[i];
        rows[i] = (bw_menu_row){.text = rule->text,
                                .detail = rule->detail,
                                .is_switch = rule->steps == BW_STEPS_SWITCH,
                                .fraction = bw_setting_fraction(i, viewer->settings.values[i])};
        bw_setting_format(i, viewer->settings.values[i], rows[i].value, sizeof rows[i].value);
    }
    bw_draw_menu(&viewer->ui.canvas, &viewer->ui.settings.menu, "Settings", rows, BW_SETTING_COUNT);
}

// Saving waits for the disk, so a drag is saved once, when it ends.
static void save_unless_dragging(bw_viewer *viewer)
{
    if (!viewer->ui.settings.unsaved || viewer->ui.settings.menu.dragging)
        return;
    viewer->ui.settings.unsaved = false;
    bw_error error;
    if (!bw_settings_save(&viewer->settings, viewer->ui.settings.menu.selected, &error))
        bw_notes_add(viewer->notes, BW_WARNING, "unwritable-file", "settings", "%s", error.message);
}

static void set_selected(bw_viewer *viewer, float value)
{
    bw_setting setting = viewer->ui.settings.menu.selected;
    if (value == viewer->settings.values[setting])
        return;
    viewer->settings.values[setting] = value;
    bw_apply_setting(viewer, setting);
    viewer->ui.settings.unsaved = true;
    save_unless_dragging(viewer);
}

// Flips a switch, whichever way the step goes.
static void step_selected(bw_viewer *viewer, int steps)
{
    bw_setting setting = viewer->ui.settings.menu.selected;
    float value = viewer->settings.values[setting];
    set_selected(viewer, bw_setting_defs[setting].steps == BW_STEPS_SWITCH ? 1 - value
                                                                           : bw_setting_stepped(setting, value, steps));
}

// Returns whether the panel consumed the event.
static bool handle_pointer(bw_viewer *viewer, bw_pointer at)
{
    const float reach = 0.05f; // past a slider's ends
    bw_menu *menu = &viewer->ui.settings.menu;
    uint32_t row = menu->dragging ? menu->selected : bw_menu_row_at(menu, at.x, at.y);
    if (row == BW_NONE)
        return bw_rect_contains(menu->panel, at.x, at.y);
    menu->selected = row;
    float fraction = bw_menu_fraction_at(menu, at.x);
    if (at.clicked && bw_setting_defs[row].steps == BW_STEPS_SWITCH) {
        step_selected(viewer, 1);
    } else if (menu->dragging || (at.clicked && fraction > -reach && fraction < 1 + reach)) {
        menu->dragging = row != BW_SETTING_OVERLAY_SIZE; // which moves its own slider from under the pointer
        set_selected(viewer, bw_setting_at(row, fraction));
    }
    return true;
}

static bool handle_settings(bw_viewer *viewer, const SDL_Event *event)
{
    static const struct {
        uint32_t code;
        int rows, steps;
    } keys[] = {
        {SDL_SCANCODE_UP, -1, 0},    {SDL_SCANCODE_DOWN, 1, 0}, {SDL_SCANCODE_LEFT, 0, -1}, {SDL_SCANCODE_RIGHT, 0, 1},
        {SDL_SCANCODE_RETURN, 0, 1}, {BW_KEY_WHEEL_UP, 0, 1},   {BW_KEY_WHEEL_DOWN, 0, -1},
    };
    viewer->ui.settings.menu.dragging &= event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_LMASK;
    save_unless_dragging(viewer);
    bw_pointer pointer;
    if (bw_to_pointer(viewer, event, &pointer))
        return handle_pointer(viewer, pointer);
    for (size_t i = 0; i < BW_COUNT(keys); i++) {
        if (keys[i].code == bw_pressed_key(event)) {
            viewer->ui.settings.menu.selected =
                (uint32_t)((int)viewer->ui.settings.menu.selected + keys[i].rows + BW_SETTING_COUNT) % BW_SETTING_COUNT;
            if (keys[i].steps)
                step_selected(viewer, keys[i].steps);
            return true;
        }
    }
    return false;
}

const bw_panel bw_settings_panel = {
    .open = open_settings, .draw = draw_settings, .handle = handle_settings, .needs_pointer = true};
