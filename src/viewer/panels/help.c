// The panel that lists the key bindings.
#include "ui/key_help.h"
#include "viewer/viewer.h"

typedef BW_ARRAY(bw_key_help_row) key_help_rows;

static void open_help(bw_viewer *viewer)
{
    viewer->ui.help_page = 0;
}

static void list_actions(const bw_viewer *viewer, bool on_pad, key_help_rows *rows)
{
    for (uint32_t i = 0; i < bw_action_count; i++) {
        bw_key_help_row row = {.heading = on_pad ? "Gamepad" : bw_actions[i].group, .text = bw_actions[i].text};
        bw_describe_keys(&viewer->settings.bindings, &bw_actions[i], on_pad, row.keys, sizeof row.keys);
        if (*row.keys)
            BW_PUSH(*rows, row);
    }
}

static void draw_help(bw_viewer *viewer)
{
    key_help_rows rows = {0};
    list_actions(viewer, false, &rows);
    if (viewer->input.pad) {
        BW_PUSH(rows, (bw_key_help_row){"Gamepad", "Move, and look", "LeftStick RightStick"});
        list_actions(viewer, true, &rows);
    }
    bool closed;
    bw_draw_key_help(&viewer->ui.widgets, "Keys", rows.items, rows.count, &viewer->ui.help_page, &closed);
    if (closed)
        bw_close_panel(viewer);
    free(rows.items);
}

static bool handle_help(bw_viewer *viewer, const SDL_Event *event)
{
    if (bw_pressed_key(event) != SDL_SCANCODE_PAGEDOWN && bw_pressed_key(event) != BW_KEY_WHEEL_DOWN)
        return false;
    viewer->ui.help_page++;
    return true;
}

const bw_panel bw_help_panel = {.open = open_help, .draw = draw_help, .handle = handle_help};
