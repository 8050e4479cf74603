// The window inside this program, for what xdotool cannot do: a gamepad, a dropped file and losing the focus.
#include "support/app/hosted.h"
#include "support/scratch.h"
#include "support/test.h"

static void press(bw_viewer *viewer, SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (Uint8 down = 2; down--;) {
        SDL_JoystickSetVirtualButton(pad, button, down);
        step(viewer);
    }
}

TEST(stepping_through_clusters_flies_where_there_is_no_floor)
{
    builder *level = plain_room();
    add_split(level, (bw_plane){{0, 0, 1}, 100});
    add_split(level, (bw_plane){{0, 0, 1}, 110});
    bw_viewer *viewer = open_on(state, level);
    tap(viewer, SDL_SCANCODE_BACKSLASH, KMOD_NONE);
    int flights = 0;
    for (int turn = 0; turn < 6; turn++) {
        tap(viewer, SDL_SCANCODE_RIGHTBRACKET, KMOD_NONE);
        assert_int_equal(viewer->view.stats.cluster, viewer->controller.place.number);
        assert_int_equal(viewer->controller.rules.noclip, fabsf(viewer->controller.view.eye.z - 105) < 5);
        flights += viewer->controller.rules.noclip;
    }
    assert_int_equal(flights, 2);
}

TEST(ctrl_and_the_wheel_scrub_even_within_one_frame)
{
    bw_viewer *viewer = open_on(state, plain_room());
    float speed = viewer->controller.flying_speed;
    SDL_Keysym ctrl = {.scancode = SDL_SCANCODE_LCTRL, .sym = SDLK_LCTRL, .mod = KMOD_LCTRL};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = ctrl}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    ctrl.mod = KMOD_NONE;
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = ctrl}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    step(viewer);
    assert_int_equal(viewer->view.frame.mode, BW_MODE_PAINTER);
    assert_true(viewer->view.frame.unpainted > 0);
    assert_true(viewer->controller.flying_speed > speed);
}

TEST(a_gamepad_walks_looks_uses_and_may_be_unplugged)
{
    builder *level = plain_room();
    begin_model(level, "classname", "func_door", "angle", "-1", "targetname", "locked", "wait", "-1");
    add_box(level, BOX(96, -256, 0, 112, 256, 128), PLAIN);
    end_model(level);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    bw_viewer *viewer = open_on(state, level);
    const bw_view *view = &viewer->controller.view;
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    step_until(viewer, viewer->input.pads.count);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 4000); // within the dead zone
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    step_until(viewer, view->eye.x > 80);
    assert_near(view->yaw, 0, 0);
    assert_near(view->eye.x, 81, 1);
    press(viewer, pad, SDL_CONTROLLER_BUTTON_X);
    step_until(viewer, view->eye.x > 128);

    press(viewer, pad, SDL_CONTROLLER_BUTTON_Y);
    assert_true(bw_game_player(viewer->controller.game).noclip);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    step_until(viewer, view->yaw != 0);
    assert_true(view->yaw < 0);

    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(device);
    step_until(viewer, !viewer->input.pads.count);
    float yaw = view->yaw;
    step(viewer);
    assert_near(view->yaw, yaw, 0);
}

static float height_after(bw_controller *controller, double seconds)
{
    bw_controller_advance(controller, (bw_player_input){.forward = 1}, seconds);
    return bw_controller_snapshot(controller).placements[0].origin.z;
}

TEST(frozen_time_stops_the_movers_but_not_the_player)
{
    builder *level = plain_room();
    begin_model(level, "classname", "func_bobbing");
    add_box(level, BOX(-128, -16, 48, -96, 16, 64), PLAIN);
    end_model(level);
    bw_controller *controller = &open_on(state, level)->controller;
    bw_controller_teleport(controller, (bw_view){.eye = {0, 0, 60}, .time = 7});
    float frozen = height_after(controller, 0.1);
    assert_near(height_after(controller, 0.5), frozen, 0);
    assert_near(controller->view.time, 7, 0);
    assert_true(controller->view.eye.x > 50);

    controller->time_frozen = false;
    // It could be at the same height after one wait, but not after both.
    float moved = fabsf(height_after(controller, 0.5) - frozen);
    assert_true(moved + fabsf(height_after(controller, 0.5) - frozen) > 1);
    assert_near(controller->view.time, 8, 0);
}

static void drop(const char *path)
{
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    assert_int_equal(SDL_PushEvent(&event), 1);
}

TEST(the_last_file_dropped_is_opened_and_a_bad_one_changes_nothing)
{
    bw_viewer *viewer = open_on(state, plain_room());
    const char *folder = scratch_folder();
    drop(write_text(folder, "notes.bsp", "not a map"));
    step_until(viewer, !viewer->loader.pending);
    assert_string_equal(viewer->session->map.level->name, "first");
    assert_int_equal(viewer->ui.toasts.items[0].severity, BW_ERROR);
    assert_contains(viewer->ui.toasts.items[0].text, "notes.bsp");

    drop(write_level(folder, "second.bsp", plain_room()));
    drop(write_level(folder, "third.bsp", plain_room()));
    step_until(viewer, !viewer->loader.pending);
    assert_string_equal(SDL_GetWindowTitle(viewer->platform.context.window), "third - bspwalk");
}

TEST(losing_the_focus_frees_the_mouse_and_stops_the_drawing)
{
    bw_viewer *viewer = open_on(state, plain_room());
    XDOTOOL("mousemove", "400", "300", "click", "1", "keydown", "w");
    step_until(viewer, SDL_GetRelativeMouseMode() && viewer->input.held.count);

    XDOTOOL("search", "--maxdepth", "0", "--name", "", "windowfocus", "keyup", "w");
    step_until(viewer, viewer->platform.idle);
    assert_false(SDL_GetRelativeMouseMode());
    assert_int_equal(viewer->input.held.count, 0);

    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(viewer, !viewer->platform.idle && SDL_GetKeyboardFocus());
    assert_false(SDL_GetRelativeMouseMode());
}

TEST(every_way_out_of_a_panel_but_esc_captures_the_mouse_again)
{
    static const SDL_Scancode exits[][2] = {{SDL_SCANCODE_F2},
                                            {SDL_SCANCODE_F1, SDL_SCANCODE_F1},
                                            {SDL_SCANCODE_F3},
                                            {SDL_SCANCODE_I},
                                            {SDL_SCANCODE_ESCAPE}};
    bw_viewer *viewer = open_on(state, plain_room());
    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(viewer, SDL_GetKeyboardFocus());
    viewer->input.captured = true;
    for (size_t i = 0; i < BW_COUNT(exits); i++) {
        tap(viewer, SDL_SCANCODE_F2, KMOD_NONE);
        assert_false(viewer->input.captured);
        for (size_t j = 0; j < 2 && exits[i][j]; j++)
            tap(viewer, exits[i][j], KMOD_NONE);
        assert_null(viewer->ui.panel);
        assert_int_equal(viewer->input.captured, exits[i][0] != SDL_SCANCODE_ESCAPE);
    }
}

TEST(reloading_keeps_a_queued_map)
{
    bw_viewer *viewer = open_on(state, plain_room());
    const char *folder = scratch_folder();
    drop(write_level(folder, "second.bsp", plain_room()));
    drop(write_level(folder, "third.bsp", plain_room()));
    tap(viewer, SDL_SCANCODE_F5, KMOD_NONE);
    step_until(viewer, !viewer->loader.pending);
    assert_string_equal(viewer->session->map.level->name, "third");
}

#ifndef _WIN32 // the layout is the X server's
static const char *key_name_on(const char *layout, SDL_Scancode position)
{
    use_keyboard_layout(layout);
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_VIDEO), 0);
    bw_buffer name = {0};
    bw_key_describe((bw_key){position, 0}, &name);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return keep(name.items);
}

TEST(keys_are_named_as_the_layout_prints_them)
{
    use_display();
    assert_string_equal(key_name_on("fr", SDL_SCANCODE_W), "Z");
    assert_string_equal(key_name_on("fr", SDL_SCANCODE_RIGHTBRACKET), "$");
    assert_string_equal(key_name_on("fr", SDL_SCANCODE_LEFTBRACKET), "DeadKey");
    assert_string_equal(key_name_on("us", SDL_SCANCODE_LEFTBRACKET), "[");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(stepping_through_clusters_flies_where_there_is_no_floor, close_window),
        cmocka_unit_test_teardown(ctrl_and_the_wheel_scrub_even_within_one_frame, close_window),
        cmocka_unit_test_teardown(a_gamepad_walks_looks_uses_and_may_be_unplugged, close_window),
        cmocka_unit_test_teardown(frozen_time_stops_the_movers_but_not_the_player, close_window),
        cmocka_unit_test_teardown(the_last_file_dropped_is_opened_and_a_bad_one_changes_nothing, close_window),
        cmocka_unit_test_teardown(losing_the_focus_frees_the_mouse_and_stops_the_drawing, close_window),
        cmocka_unit_test_teardown(every_way_out_of_a_panel_but_esc_captures_the_mouse_again, close_window),
        cmocka_unit_test_teardown(reloading_keeps_a_queued_map, close_window),
#ifndef _WIN32
        cmocka_unit_test(keys_are_named_as_the_layout_prints_them),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
