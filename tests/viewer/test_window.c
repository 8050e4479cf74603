// The window inside this program, for what xdotool cannot do: a gamepad, a dropped file and losing the focus.
#include "support/app/hosted.h"
#include "support/test.h"

static void press(bw_viewer *window, SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (Uint8 down = 2; down--;) {
        SDL_JoystickSetVirtualButton(pad, button, down);
        step(window);
    }
}

TEST(stepping_through_clusters_flies_where_there_is_no_floor)
{
    builder *level = plain_room();
    add_split(level, (bw_plane){{0, 0, 1}, 100});
    add_split(level, (bw_plane){{0, 0, 1}, 110});
    bw_viewer *window = open_on(state, level);
    bw_window_next_place_kind(window);
    int flights = 0;
    for (int turn = 0; turn < 6; turn++) {
        bw_window_next_place(window);
        step(window);
        assert_int_equal(window->counts.cluster, window->place.number);
        assert_int_equal(window->walker.rules.noclip, fabsf(window->walker.view.eye.z - 105) < 5);
        flights += window->walker.rules.noclip;
    }
    assert_int_equal(flights, 2);
}

TEST(ctrl_and_the_wheel_scrub_even_within_one_frame)
{
    bw_viewer *window = open_on(state, plain_room());
    float speed = window->walker.flying_speed;
    SDL_Keysym ctrl = {.scancode = SDL_SCANCODE_LCTRL, .sym = SDLK_LCTRL, .mod = KMOD_LCTRL};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = ctrl}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    ctrl.mod = KMOD_NONE;
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = ctrl}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    step(window);
    assert_true(window->frame.mode == BW_MODE_PAINTER && window->frame.unpainted > 0);
    assert_true(window->walker.flying_speed > speed);
}

TEST(a_gamepad_walks_looks_uses_and_may_be_unplugged)
{
    builder *level = plain_room();
    begin_model(level, "classname", "func_door", "angle", "-1", "targetname", "locked", "wait", "-1");
    add_box(level, BOX(96, -256, 0, 112, 256, 128), PLAIN);
    end_model(level);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    bw_viewer *window = open_on(state, level);
    const bw_view *view = &window->walker.view;
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    step_until(window, window->input.pads.count);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 4000); // within the dead zone
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    step_until(window, view->eye.x > 80);
    assert_near(view->yaw, 0, 0);
    assert_near(view->eye.x, 81, 1);
    press(window, pad, SDL_CONTROLLER_BUTTON_X);
    step_until(window, view->eye.x > 128);

    press(window, pad, SDL_CONTROLLER_BUTTON_Y);
    assert_true(bw_game_player(window->walker.game).noclip);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    step_until(window, view->yaw != 0);
    assert_true(view->yaw < 0);

    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(device);
    step_until(window, !window->input.pads.count);
    float yaw = view->yaw;
    step(window);
    assert_near(view->yaw, yaw, 0);
}

static float height_after(bw_walker *walker, double seconds)
{
    bw_walker_advance(walker, (bw_intent){.forward = 1}, seconds);
    return bw_walker_arrangement(walker).placements[0].origin.z;
}

TEST(frozen_time_holds_the_movers_but_not_the_walker)
{
    builder *level = plain_room();
    begin_model(level, "classname", "func_bobbing");
    add_box(level, BOX(-128, -16, 48, -96, 16, 64), PLAIN);
    end_model(level);
    bw_walker *walker = &open_on(state, level)->walker;
    bw_walker_go(walker, (bw_view){.eye = {0, 0, 60}, .time = 7});
    float frozen = height_after(walker, 0.1);
    assert_near(height_after(walker, 0.5), frozen, 0);
    assert_near(walker->view.time, 7, 0);
    assert_true(walker->view.eye.x > 50);

    walker->time_frozen = false;
    // It could be at the same height after one wait, but not after both.
    float moved = fabsf(height_after(walker, 0.5) - frozen);
    assert_true(moved + fabsf(height_after(walker, 0.5) - frozen) > 1);
    assert_near(walker->view.time, 8, 0);
}

static void drop(const char *path)
{
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    assert_int_equal(SDL_PushEvent(&event), 1);
}

TEST(the_last_file_dropped_is_opened_and_a_bad_one_changes_nothing)
{
    bw_viewer *window = open_on(state, plain_room());
    const char *folder = scratch_folder();
    drop(write_text(folder, "notes.bsp", "not a map"));
    step_until(window, !window->arriving);
    assert_string_equal(window->visit->level->name, "first");
    assert_int_equal(window->toasts.items[0].severity, BW_ERROR);
    assert_contains(window->toasts.items[0].text, "notes.bsp");

    drop(write_level(folder, "second.bsp", plain_room()));
    drop(write_level(folder, "third.bsp", plain_room()));
    step_until(window, !window->arriving);
    assert_string_equal(SDL_GetWindowTitle(window->context.window), "third - bspwalk");
}

TEST(losing_the_focus_frees_the_mouse_and_stops_the_drawing)
{
    bw_viewer *window = open_on(state, plain_room());
    XDOTOOL("mousemove", "400", "300", "click", "1", "keydown", "w");
    step_until(window, SDL_GetRelativeMouseMode() && window->input.held.count);

    XDOTOOL("search", "--maxdepth", "0", "--name", "", "windowfocus", "keyup", "w");
    step_until(window, window->idle);
    assert_false(SDL_GetRelativeMouseMode());
    assert_int_equal(window->input.held.count, 0);

    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(window, !window->idle && SDL_GetKeyboardFocus());
    assert_false(SDL_GetRelativeMouseMode());
}

static void push_button(bw_viewer *window, Uint32 type, int x, int y)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    step(window);
}

static const char *settings_file(const bw_viewer *window)
{
    return (const char *)read_bytes(window->settings.path).data;
}

TEST(the_pointer_changes_settings_and_a_drag_is_saved_when_it_ends)
{
    bw_viewer *window = open_on(state, plain_room());
    SDL_SetWindowSize(window->context.window, 600, 500);
    tap(window, SDL_SCANCODE_F2, KMOD_NONE);
    step_until(window, window->menu.shown == BW_SETTING_COUNT);
    bw_rect list = window->menu.list;
    int x = (int)(list.x + list.width * 0.6f), top = (int)list.y + 2, bottom = (int)(list.y + list.height) - 2;
    push_button(window, SDL_MOUSEBUTTONDOWN, x, top - 20); // on the title
    assert_non_null(window->panel);

    push_button(window, SDL_MOUSEBUTTONDOWN, x, top);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK, .x = 599, .y = bottom}});
    step(window);
    assert_near(window->settings.values[BW_SETTING_BRIGHTNESS], 4, 0);
    assert_contains(settings_file(window), "\nbrightness = 1\n");
    push_button(window, SDL_MOUSEBUTTONUP, 599, bottom);
    assert_contains(settings_file(window), "\nbrightness = 4\n");

    push_button(window, SDL_MOUSEBUTTONDOWN, x, bottom);
    assert_contains(settings_file(window), "\nresume = on\n");
}

TEST(every_way_out_of_a_panel_but_esc_captures_the_mouse_again)
{
    static const SDL_Scancode exits[][2] = {{SDL_SCANCODE_F2},
                                            {SDL_SCANCODE_F1, SDL_SCANCODE_F1},
                                            {SDL_SCANCODE_F3},
                                            {SDL_SCANCODE_I},
                                            {SDL_SCANCODE_ESCAPE}};
    bw_viewer *window = open_on(state, plain_room());
    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(window, SDL_GetKeyboardFocus());
    window->input.captured = true;
    for (size_t i = 0; i < BW_COUNT(exits); i++) {
        tap(window, SDL_SCANCODE_F2, KMOD_NONE);
        assert_false(window->input.captured);
        for (size_t j = 0; j < 2 && exits[i][j]; j++)
            tap(window, exits[i][j], KMOD_NONE);
        assert_null(window->panel);
        assert_int_equal(window->input.captured, exits[i][0] != SDL_SCANCODE_ESCAPE);
    }
}

TEST(reloading_keeps_a_queued_map)
{
    bw_viewer *window = open_on(state, plain_room());
    const char *folder = scratch_folder();
    drop(write_level(folder, "second.bsp", plain_room()));
    drop(write_level(folder, "third.bsp", plain_room()));
    tap(window, SDL_SCANCODE_F5, KMOD_NONE);
    step_until(window, !window->arriving);
    assert_string_equal(window->visit->level->name, "third");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(stepping_through_clusters_flies_where_there_is_no_floor, close_window),
        cmocka_unit_test_teardown(ctrl_and_the_wheel_scrub_even_within_one_frame, close_window),
        cmocka_unit_test_teardown(a_gamepad_walks_looks_uses_and_may_be_unplugged, close_window),
        cmocka_unit_test_teardown(frozen_time_holds_the_movers_but_not_the_walker, close_window),
        cmocka_unit_test_teardown(the_last_file_dropped_is_opened_and_a_bad_one_changes_nothing, close_window),
        cmocka_unit_test_teardown(losing_the_focus_frees_the_mouse_and_stops_the_drawing, close_window),
        cmocka_unit_test_teardown(the_pointer_changes_settings_and_a_drag_is_saved_when_it_ends, close_window),
        cmocka_unit_test_teardown(every_way_out_of_a_panel_but_esc_captures_the_mouse_again, close_window),
        cmocka_unit_test_teardown(reloading_keeps_a_queued_map, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
