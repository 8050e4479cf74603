// The menu bar, the settings panel and text fields, by events through the window's routing.
#include "support/app/hosted.h"
#include "support/test.h"

static bw_viewer *open_sized(void **state, int width, int height)
{
    bw_viewer *viewer = open_on(state, plain_room());
    SDL_SetWindowSize(viewer->platform.context.window, width, height);
    step_until(viewer, viewer->ui.canvas.pixel_width == (uint32_t)width);
    return viewer;
}

static void push_button(bw_viewer *viewer, Uint32 type, bw_rect rect, float across)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = type,
                                          .button = SDL_BUTTON_LEFT,
                                          .x = (int)(rect.x + rect.width * across),
                                          .y = (int)(rect.y + rect.height / 2)}});
    step(viewer);
}

static void click_along(bw_viewer *viewer, bw_rect rect, float across)
{
    assert_true(rect.width > 0);
    push_button(viewer, SDL_MOUSEBUTTONDOWN, rect, across);
    push_button(viewer, SDL_MOUSEBUTTONUP, rect, across);
}

static const bw_action *action_named(const char *name)
{
    return bw_find_action(bw_text_of(name));
}

static bw_rect row_in_menu(bw_viewer *viewer, const char *name)
{
    click_along(viewer, bw_menu_heading_rect(viewer, action_named(name)->group), 0.5f);
    return bw_menu_action_rect(viewer, action_named(name));
}

static void choose_in_menu(bw_viewer *viewer, const char *name)
{
    click_along(viewer, row_in_menu(viewer, name), 0.5f);
}

static const char *settings_file(const bw_viewer *viewer)
{
    return (const char *)read_bytes(viewer->settings.path).data;
}

TEST(the_menus_run_actions_and_leave_the_mouse_free)
{
    bw_viewer *viewer = open_sized(state, 800, 400);
    choose_in_menu(viewer, "noclip");
    assert_true(viewer->controller.rules.noclip);
    assert_null(viewer->ui.menu_bar.open);
    choose_in_menu(viewer, "wireframe");
    assert_int_equal(viewer->view.frame.wireframe, BW_WIREFRAME_OVERLAY);
    assert_non_null(viewer->ui.menu_bar.open);
    const bw_rect scenery = {700, 300, 10, 10};
    click_along(viewer, scenery, 0);
    assert_null(viewer->ui.menu_bar.open);
    assert_false(viewer->input.captured);

    bw_rect numbers = row_in_menu(viewer, "save_view");
    numbers.y += numbers.height;
    click_along(viewer, numbers, 0.95f);
    assert_string_equal(viewer->ui.toasts.items[0].text, "Saved view 9");

    choose_in_menu(viewer, "hide_overlay");
    assert_true(viewer->ui.hidden);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 5, .y = 5}});
    step(viewer);
    choose_in_menu(viewer, "hide_overlay");
    assert_false(viewer->ui.hidden);

    click_along(viewer, scenery, 0);
    assert_true(viewer->input.captured);
    assert_near(viewer->ui.canvas.top, 0, 0);
}

TEST(a_narrow_window_has_one_menu_that_takes_keys)
{
    bw_viewer *viewer = open_sized(state, 320, 240);
    click_along(viewer, bw_menu_heading_rect(viewer, "Menu"), 0.5f);
    bw_list *list = &viewer->ui.menu_bar.list;
    for (uint32_t i = 0; i < bw_action_count; i++)
        if (bw_list_rect(list, list->selected).y < bw_menu_action_rect(viewer, action_named("noclip")).y)
            tap(viewer, SDL_SCANCODE_DOWN, KMOD_NONE);
    assert_true(list->scroll > 0);
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_true(viewer->controller.rules.noclip);
}

TEST(the_pointer_changes_settings_and_a_drag_is_saved_when_it_ends)
{
    bw_viewer *viewer = open_sized(state, 800, 560);
    choose_in_menu(viewer, "settings");
    bw_rect brightness = bw_list_rect(&viewer->ui.settings.list, BW_SETTING_BRIGHTNESS);
    click_along(viewer, (bw_rect){brightness.x, brightness.y - 70, 100, 0}, 0.5f); // on the title
    assert_non_null(viewer->ui.panel);

    push_button(viewer, SDL_MOUSEBUTTONDOWN, brightness, 0.6f);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK, .x = 799, .y = 500}});
    step(viewer);
    assert_near(viewer->settings.values[BW_SETTING_BRIGHTNESS], 4, 0);
    assert_contains(settings_file(viewer), "\nbrightness = 1\n");
    push_button(viewer, SDL_MOUSEBUTTONUP, (bw_rect){799, 500, 0, 0}, 0);
    assert_contains(settings_file(viewer), "\nbrightness = 4\n");

    click_along(viewer, bw_list_rect(&viewer->ui.settings.list, BW_SETTING_RESUME), 0.5f);
    assert_contains(settings_file(viewer), "\nresume = on\n");
}

TEST(a_key_is_rebound_in_the_settings_panel)
{
    bw_viewer *viewer = open_sized(state, 600, 400);
    tap(viewer, SDL_SCANCODE_F2, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_TAB, KMOD_NONE);
    click_along(viewer, bw_list_rect(&viewer->ui.settings.list, 0), 0.5f);
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    assert_string_equal(bw_action_key(&viewer->settings.bindings, "open").text, "Ctrl+O");
    click_along(viewer, bw_list_rect(&viewer->ui.settings.list, 0), 0.5f);
    tap(viewer, SDL_SCANCODE_V, KMOD_NONE);
    assert_false(viewer->controller.rules.noclip);
    assert_string_equal(bw_action_key(&viewer->settings.bindings, "open").text, "V");
    assert_contains(settings_file(viewer), "= V ");
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_V, KMOD_NONE);
    assert_ptr_equal(viewer->ui.panel, action_named("open")->panel);
}

TEST(a_text_field_takes_every_key)
{
    bw_viewer *viewer = open_sized(state, 320, 240);
    const bw_field *query = &viewer->ui.search.box.query;
    tap(viewer, SDL_SCANCODE_T, KMOD_NONE);
    SDL_SetClipboardText("red base\nsecond line");
    tap(viewer, SDL_SCANCODE_V, KMOD_LCTRL);
    assert_string_equal(query->text, "red base");
    tap(viewer, SDL_SCANCODE_BACKSPACE, KMOD_LCTRL);
    assert_string_equal(query->text, "red ");

    SDL_Keysym select_all = {.scancode = SDL_SCANCODE_A, .sym = SDLK_a, .mod = KMOD_LCTRL};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = select_all}});
    step(viewer);
    assert_int_equal(viewer->input.held.count, 0);
    tap(viewer, SDL_SCANCODE_DELETE, KMOD_NONE);
    assert_string_equal(query->text, "");
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    assert_null(viewer->ui.panel);
}

TEST(a_reload_does_not_repeat_a_warning)
{
    builder *level = plain_room();
    add_box(level, BOX(100, 100, 0, 120, 120, 50), STYLE(.shader = "textures/absent"));
    bw_viewer *viewer = open_on(state, level);
    assert_int_equal(viewer->ui.toasts.items[0].severity, BW_WARNING);
    uint32_t warnings = viewer->session->warnings;
    viewer->ui.toasts.count = 0;
    tap(viewer, SDL_SCANCODE_F5, KMOD_NONE);
    step_until(viewer, !viewer->loader.pending && viewer->session->settled);
    assert_int_equal(viewer->session->warnings, warnings);
    assert_string_equal(viewer->ui.toasts.items[0].text, "Reloaded first");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_menus_run_actions_and_leave_the_mouse_free, close_window),
        cmocka_unit_test_teardown(a_narrow_window_has_one_menu_that_takes_keys, close_window),
        cmocka_unit_test_teardown(the_pointer_changes_settings_and_a_drag_is_saved_when_it_ends, close_window),
        cmocka_unit_test_teardown(a_key_is_rebound_in_the_settings_panel, close_window),
        cmocka_unit_test_teardown(a_text_field_takes_every_key, close_window),
        cmocka_unit_test_teardown(a_reload_does_not_repeat_a_warning, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
