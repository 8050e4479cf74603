// The settings panel: a switch or slider for each row of bw_setting_defs, and a page on which keys are rebound.
#include "viewer/viewer.h"

enum { WIDTH = 460, TABS = BW_ROW + BW_GAP, FOOT = 2 * BW_LINE + 2 * BW_GAP, VALUE_WIDTH = 56 };

typedef BW_ARRAY(const bw_action *) action_list;

static void open_settings(bw_viewer *viewer)
{
    viewer->ui.settings = (bw_settings_menu){.unsaved = BW_SETTING_COUNT};
}

static void save(bw_viewer *viewer)
{
    bw_setting setting = viewer->ui.settings.unsaved;
    viewer->ui.settings.unsaved = BW_SETTING_COUNT;
    bw_error error;
    if (setting != BW_SETTING_COUNT && !bw_settings_save(&viewer->settings, setting, &error))
        bw_notes_add(viewer->notes, BW_WARNING, "unwritable-file", "settings", "%s", error.message);
}

static void set(bw_viewer *viewer, bw_setting setting, float value)
{
    if (value == viewer->settings.values[setting])
        return;
    viewer->settings.values[setting] = value;
    bw_apply_setting(viewer, setting);
    viewer->ui.settings.unsaved = setting;
    if (!viewer->ui.widgets.active) // saving waits for the disk, so a drag is saved once, when it ends
        save(viewer);
}

static void draw_setting(bw_viewer *viewer, bw_rect line, bw_setting setting)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    const bw_setting_def *rule = &bw_setting_defs[setting];
    float fraction = bw_setting_fraction(setting, viewer->settings.values[setting]);
    bw_rect figures = bw_rect_take_right(&line, VALUE_WIDTH);
    if (rule->steps == BW_STEPS_SWITCH) {
        bool on = fraction > 0;
        if (bw_toggle(widgets, line, rule->text, &on))
            set(viewer, setting, on ? 1 : 0);
    } else {
        if (bw_slider(widgets, bw_rect_take_right(&line, line.width * 0.45f), rule, &fraction)) {
            if (setting == BW_SETTING_OVERLAY_SIZE) // which moves its own slider from under the pointer
                widgets->active = NULL;
            set(viewer, setting, bw_setting_at(setting, fraction));
        }
        bw_canvas_text(widgets->canvas, line, 0, BW_PEN_BODY, bw_text_of(rule->text));
    }
    char value[32];
    bw_setting_format(setting, viewer->settings.values[setting], value, sizeof value);
    bw_canvas_text(widgets->canvas, figures, 1, BW_PEN_FIGURES, bw_text_of(value));
}

static void draw_detail(bw_canvas *canvas, bw_rect foot, const char *text)
{
    bw_text rest = bw_text_of(text), line = bw_canvas_wrap(canvas, BW_FONT_BODY, foot.width, &rest);
    bw_canvas_text(canvas, bw_rect_take_top(&foot, BW_LINE - 2), 0, BW_PEN_QUIET, line);
    bw_canvas_text(canvas, bw_rect_take_top(&foot, BW_LINE - 2), 0, BW_PEN_QUIET, rest);
}

static void draw_options(bw_viewer *viewer, bw_rect area, bw_rect foot)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_list *list = &viewer->ui.settings.list;
    bw_list_begin(widgets, list, area, BW_SETTING_COUNT, 1, BW_ROW);
    for (uint32_t i = list->first; i < list->end; i++) {
        draw_setting(viewer, bw_rect_inset(bw_list_rect(list, i), BW_MARGIN, 0), i);
        bw_list_item(widgets, list, i); // second, so that the control gets the click
    }
    bw_list_end(widgets, list);
    draw_detail(widgets->canvas, foot, bw_setting_defs[list->selected].detail);
}

// Those with a key for each number are left to the file.
static action_list rebindable_actions(void)
{
    action_list actions = {0};
    for (uint32_t i = 0; i < bw_action_count; i++)
        if (!bw_actions[i].run_numbered)
            BW_PUSH(actions, &bw_actions[i]);
    return actions;
}

static void rebind(bw_viewer *viewer, const char *keys)
{
    bw_error error;
    if (!bw_settings_rebind(&viewer->settings, viewer->ui.settings.rebinding, keys, &error))
        bw_show_message(viewer, BW_WARNING, "%s", error.message);
    viewer->ui.settings.rebinding = NULL;
}

static void draw_binding(bw_viewer *viewer, bw_rect line, const bw_action *action)
{
    bw_canvas *canvas = &viewer->ui.canvas;
    char keys[64];
    bw_describe_keys(&viewer->settings.bindings, action, false, keys, sizeof keys);
    bw_rect right = bw_rect_take_right(&line, line.width * 0.4f);
    if (action == viewer->ui.settings.rebinding)
        bw_canvas_text(canvas, right, 1, BW_PEN_HEADING, bw_text_of("Press a key"));
    else
        bw_draw_keys(canvas, bw_rect_take_right(&right, fminf(bw_measure_keys(canvas, keys), right.width)), keys);
    bw_canvas_text(canvas, line, 0, BW_PEN_BODY, bw_text_of(action->text));
}

static void draw_rebinding_buttons(bw_viewer *viewer, bw_rect foot)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    const struct {
        const char *text, *keys, *tooltip;
    } buttons[] = {{"Default", viewer->ui.settings.rebinding->keys, "Give it back the keys that it came with"},
                   {"No key", "", "Take all its keys away"},
                   {"Cancel", NULL, "Leave its keys as they are"}};
    foot = bw_rect_centred(foot, foot.width, BW_ROW);
    for (size_t i = 0; i < BW_COUNT(buttons); i++) {
        bw_rect rect = bw_rect_take_left(&foot, bw_button_width(widgets, buttons[i].text));
        bw_rect_take_left(&foot, BW_GAP);
        bw_tooltip(widgets, rect, buttons[i].tooltip);
        if (!bw_button(widgets, rect, buttons[i].text))
            continue;
        if (buttons[i].keys)
            rebind(viewer, buttons[i].keys);
        viewer->ui.settings.rebinding = NULL;
    }
}

static void draw_keys(bw_viewer *viewer, bw_rect area, bw_rect foot)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bw_settings_menu *menu = &viewer->ui.settings;
    action_list actions = rebindable_actions();
    bw_list_begin(widgets, &menu->list, area, actions.count, 1, BW_ROW);
    for (uint32_t i = menu->list.first; i < menu->list.end && i < actions.count; i++) {
        if (bw_list_item(widgets, &menu->list, i))
            menu->rebinding = actions.items[i];
        draw_binding(viewer, bw_rect_inset(bw_list_rect(&menu->list, i), BW_MARGIN, 0), actions.items[i]);
    }
    bw_list_end(widgets, &menu->list);
    free(actions.items);
    if (menu->rebinding)
        draw_rebinding_buttons(viewer, foot);
    else
        draw_detail(widgets->canvas, foot, "Click an action, then press its new key or button.");
}

static void turn_to(bw_viewer *viewer, bool on_keys)
{
    viewer->ui.settings = (bw_settings_menu){.on_keys = on_keys, .unsaved = viewer->ui.settings.unsaved};
}

static void draw_settings(bw_viewer *viewer)
{
    bw_widgets *widgets = &viewer->ui.widgets;
    bool closed;
    bw_rect inside = bw_dialog(widgets, WIDTH, TABS + BW_SETTING_COUNT * BW_ROW + FOOT, "Settings", &closed);
    bw_rect tabs = bw_rect_take_top(&inside, TABS), foot = bw_rect_take_bottom(&inside, FOOT);
    tabs.height = BW_ROW - 2;
    for (int on_keys = 0; on_keys < 2; on_keys++) {
        if (bw_choice(widgets, bw_rect_take_left(&tabs, 84), on_keys ? "Keys" : "Options",
                      viewer->ui.settings.on_keys == on_keys))
            turn_to(viewer, on_keys);
        bw_rect_take_left(&tabs, BW_GAP);
    }
    bw_rect_take_top(&foot, BW_GAP);
    bw_canvas_box(widgets->canvas, bw_rect_take_top(&foot, 1), 0, BW_COLOUR_RAISED);
    bw_rect_take_top(&foot, BW_GAP);
    (viewer->ui.settings.on_keys ? draw_keys : draw_options)(viewer, bw_rect_inset(inside, -BW_MARGIN, 0), foot);
    if (!widgets->input.down)
        save(viewer);
    if (closed)
        bw_close_panel(viewer);
}

// The key replaces the action's others, but a gamepad's buttons and the rest are kept apart.
static void bind_key(bw_viewer *viewer, bw_key key)
{
    const bw_action *action = viewer->ui.settings.rebinding;
    bw_buffer keys = {0};
    bw_key_spell(key, &keys);
    for (uint32_t i = 0; i < viewer->settings.bindings.count; i++) {
        bw_binding old = viewer->settings.bindings.items[i];
        if (old.action == action && (old.key.code >= BW_KEY_PAD) != (key.code >= BW_KEY_PAD)) {
            bw_buffer_print(&keys, " ");
            bw_key_spell(old.key, &keys);
        } else if (old.action != action && bw_key_equal(old.key, key)) {
            bw_show_toast(viewer, "That key was taken from \"%s\"", old.action->text);
        }
    }
    rebind(viewer, keys.items);
    free(keys.items);
}

// Ctrl, Alt and Shift may begin a chord, so they count as keys only when they come up.
static bool handle_rebinding(bw_viewer *viewer, const SDL_Event *event)
{
    bw_key_event stroke;
    if (!bw_to_key_event(event, &stroke))
        return false;
    bool is_modifier = stroke.position >= SDL_SCANCODE_LCTRL && stroke.position <= SDL_SCANCODE_RGUI;
    if (stroke.position >= BW_KEY_MOUSE && stroke.position < BW_KEY_PAD)
        stroke.key.modifiers = viewer->input.modifiers;
    if (stroke.down == is_modifier || stroke.repeated || !stroke.key.code)
        return stroke.down;
    if (stroke.position == SDL_SCANCODE_ESCAPE || stroke.position == BW_KEY_MOUSE + SDL_BUTTON_LEFT)
        viewer->ui.settings.rebinding = NULL;
    else
        bind_key(viewer, is_modifier ? (bw_key){stroke.position, 0} : stroke.key);
    return stroke.down;
}

static bool handle_keys_page(bw_viewer *viewer, const SDL_Event *event)
{
    bw_settings_menu *menu = &viewer->ui.settings;
    action_list actions = rebindable_actions();
    if (bw_pressed_key(event) == SDL_SCANCODE_RETURN && menu->list.selected < actions.count)
        menu->rebinding = actions.items[menu->list.selected];
    bool taken = menu->rebinding || bw_steer_list(&menu->list, actions.count, event);
    free(actions.items);
    return taken;
}

static bool handle_settings(bw_viewer *viewer, const SDL_Event *event)
{
    bw_settings_menu *menu = &viewer->ui.settings;
    uint32_t key = bw_pressed_key(event);
    if (key || event->type == SDL_QUIT) // it may close the panel during a drag
        save(viewer);
    if (menu->rebinding)
        return handle_rebinding(viewer, event);
    if (key == SDL_SCANCODE_TAB) {
        turn_to(viewer, !menu->on_keys);
        return true;
    }
    if (menu->on_keys)
        return handle_keys_page(viewer, event);
    if (key != SDL_SCANCODE_LEFT && key != SDL_SCANCODE_RIGHT && key != SDL_SCANCODE_RETURN)
        return bw_steer_list(&menu->list, BW_SETTING_COUNT, event);
    bw_setting setting = menu->list.selected;
    float value = viewer->settings.values[setting];
    set(viewer, setting,
        bw_setting_defs[setting].steps == BW_STEPS_SWITCH
            ? 1 - value
            : bw_setting_stepped(setting, value, key == SDL_SCANCODE_LEFT ? -1 : 1));
    return true;
}

const bw_panel bw_settings_panel = {
    .open = open_settings, .draw = draw_settings, .handle = handle_settings, .needs_pointer = true};
