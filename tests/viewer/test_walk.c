// The real window under Xvfb, with real key and mouse events, seen only through Ctrl+C, F12 and the log.
#include "support/app/display.h"
#include "support/app/program.h"
#include "support/builder.h"
#include "support/test.h"

enum { STEP_X = 64, STEP_HEIGHT = 16, WALL_X = 192, HALF_WIDTH = 15, EYE_ABOVE_FLOOR = 50 };

// From the spawn point, +X leads up a step and then to a wall that runs right across.
static const char *write_course(const char *folder, uint32_t light)
{
    build_style look = STYLE(.light = light);
    builder *level = builder_create();
    add_room(level, BOX(-128, -256, 0, 1024, 256, 192), look);
    add_box(level, BOX(STEP_X, -256, 0, WALL_X, 256, STEP_HEIGHT), look);
    add_box(level, BOX(WALL_X, -256, 0, WALL_X + 16, 256, 192), STYLE(.light = 0x102030));
    add_entity(level, "classname", "info_player_deathmatch", "origin", "0 0 24");
    write_plain_tga(folder, "textures/test/plain.tga", 0x808080ff);
    return write_level(folder, "maps/course.bsp", level);
}

static const char *set_up_course(void)
{
    use_display();
    return write_course(scratch_folder(), 0x404040);
}

static bool same_file(const char *one, const char *other)
{
    bw_bytes a = read_bytes(one), b = read_bytes(other);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

TEST(the_player_walks_climbs_is_stopped_and_flies_through)
{
    open_window window = OPEN_WINDOW(set_up_course());
    bw_view view = copied_view(&window);
    assert_vec3_near(view.eye, 0, 0, EYE_ABOVE_FLOOR, 1);

    XDOTOOL("keydown", "w");
    await_view(&window, view, view.eye.x > WALL_X - HALF_WIDTH - 1 && view.eye.z > STEP_HEIGHT + EYE_ABOVE_FLOOR - 1);
    // Sliding along the wall shows that time has passed while the player pushed against it.
    XDOTOOL("keydown", "a");
    await_view(&window, view, view.eye.y > 64);
    XDOTOOL("keyup", "a");
    assert_near(view.eye.x, WALL_X - HALF_WIDTH, 1);
    assert_near(view.eye.z, STEP_HEIGHT + EYE_ABOVE_FLOOR, 1);

    XDOTOOL("key", "v");
    await_view(&window, view, view.eye.x > WALL_X + 16 + HALF_WIDTH);
    XDOTOOL("keyup", "w", "key", "v", "r");
    await_view(&window, view, view.eye.x < STEP_X);
    quit_window(&window);
}

TEST(the_mouse_turns_the_view_only_while_it_is_captured)
{
    open_window window = OPEN_WINDOW(set_up_course());
    bw_view view;
    XDOTOOL("click", "1");
    copied_view(&window);
    await_view(&window, view, (XDOTOOL("mousemove_relative", "20", "10"), view.yaw < -5));
    assert_true(view.pitch > 1);

    XDOTOOL("key", "Escape");
    copied_view(&window);
    float yaw = copied_view(&window).yaw;
    XDOTOOL("mousemove_relative", "--", "-30", "0");
    take_screenshot(&window); // so that a frame goes by
    assert_near(copied_view(&window).yaw, yaw, 0);

    XDOTOOL("mousemove", "--window", window.id, "100", "100", "mousedown", "3");
    await_view(&window, view, (XDOTOOL("mousemove_relative", "--", "-20", "0"), view.yaw > yaw + 5));
    XDOTOOL("mouseup", "3");
    quit_window(&window);
}

TEST(modes_change_the_picture_and_the_overlay_does_not)
{
    open_window window = OPEN_WINDOW(set_up_course(), "--at", "-100 0 80 10 20");
    const char *plain = take_screenshot(&window);
    XDOTOOL("key", "F3", "F1");
    assert_true(same_file(plain, take_screenshot(&window)));
    XDOTOOL("key", "f");
    const char *overlaid = take_screenshot(&window);
    assert_false(same_file(plain, overlaid));
    XDOTOOL("key", "f");
    assert_false(same_file(overlaid, take_screenshot(&window)));
    XDOTOOL("key", "f");
    assert_true(same_file(plain, take_screenshot(&window)));
    XDOTOOL("key", "Tab");
    assert_false(same_file(plain, take_screenshot(&window)));

    // A PNG's header has its width and height as big-endian words.
    static const uint8_t size[] = {0, 0, 0, 200, 0, 0, 0, 100};
    XDOTOOL("windowsize", "--sync", window.id, "200", "100");
    for (double start = bw_os_seconds(); memcmp(read_bytes(take_screenshot(&window)).data + 16, size, 8) != 0;)
        be_patient(start, "a picture of the new size");
    quit_window(&window);
}

TEST(views_come_back_exactly_and_outlast_the_window)
{
    const char *map = set_up_course(), *start = "-33.333332 0.1 130.7 -89.5 400.25";
    open_window window = OPEN_WINDOW(map, "--at", start);
    assert_string_equal(copied_text(&window), start);
    XDOTOOL("key", "ctrl+3", "r", "ctrl+v");
    assert_string_equal(copied_text(&window), start);

    // A key that is down for no time at all still counts, and lets the eye fall.
    bw_view view;
    XDOTOOL("key", "--delay", "0", "w");
    await_view(&window, view, view.eye.z < EYE_ABOVE_FLOOR + 1);
    XDOTOOL("key", "3");
    quit_window(&window);

    window = OPEN_WINDOW(map);
    assert_near(copied_view(&window).eye.x, 0, 0);
    XDOTOOL("key", "0");
    assert_string_equal(copied_text(&window), start);
    XDOTOOL("key", "r", "3");
    assert_string_equal(copied_text(&window), start);
    quit_window(&window);
}

TEST(reloading_keeps_the_view_and_survives_a_broken_file)
{
    use_display();
    const char *folder = scratch_folder(), *map = write_course(folder, 0x404040), *start = "-100 0 80 10 20";
    open_window window = OPEN_WINDOW(map, "--at", start);
    const char *before = take_screenshot(&window);
    XDOTOOL("key", "F5");
    await_log(&window, "Reloaded course");
    write_course(folder, 0x401010);
    await_log(&window, "Reloaded course");
    const char *after = take_screenshot(&window);
    assert_false(same_file(before, after));
    assert_string_equal(copied_text(&window), start);

    write_bytes(folder, "maps/course.bsp", (bw_bytes){read_bytes(map).data, 300});
    await_log(&window, "course.bsp: ");
    assert_true(same_file(after, take_screenshot(&window)));
    quit_window(&window);
}

TEST(settings_are_read_changed_and_kept)
{
    const char *map = set_up_course();
    const char *path = write_text(getenv("HOME"), ".config/bspwalk/settings.txt", "# mine\nfov = wide\nkey.back = J\n");
    open_window window = OPEN_WINDOW(map, "--at", "-100 0 80 10 20");
    await_log(&window, "settings.txt:2: fov takes 30 to 150");
    const char *before = take_screenshot(&window);
    XDOTOOL("key", "F2", "Right", "Right");
    const char *brighter = take_screenshot(&window);
    assert_false(same_file(before, brighter));
    XDOTOOL("key", "Down", "Down", "Down", "Right", "Right", "Escape");
    assert_false(same_file(brighter, take_screenshot(&window)));
    assert_string_equal(read_bytes(path).data, "# mine\nfov = wide\nkey.back = J\nbrightness = 1.2\nmsaa = 4\n");

    bw_view view;
    XDOTOOL("keydown", "j");
    await_view(&window, view, view.eye.x < -105);
    XDOTOOL("keyup", "j");
    quit_window(&window);
}

TEST(a_bad_map_is_reported_before_a_missing_display)
{
    const char *map = set_up_course(), *broken = write_text(scratch_folder(), "broken.bsp", "IBSP");
    assert_exit(RUN("walk", broken), 3);
    NEEDS_POSIX("Windows always has a display");
    unsetenv("DISPLAY");
    run_result result = RUN("walk", broken);
    assert_exit(result, 3);
    assert_contains(result.err, "broken.bsp: ");
    assert_ptr_equal(strchr(result.err, '\n') + 1, strchr(result.err, '\0'));

    result = RUN(map);
    assert_exit(result, 4);
    assert_contains(result.err, "no display");
    assert_exit(RUN("walk", map, "--body", "cone"), 2);
    assert_exit(RUN("walk"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_walks_climbs_is_stopped_and_flies_through),
        cmocka_unit_test(the_mouse_turns_the_view_only_while_it_is_captured),
        cmocka_unit_test(modes_change_the_picture_and_the_overlay_does_not),
        cmocka_unit_test(views_come_back_exactly_and_outlast_the_window),
        cmocka_unit_test(reloading_keeps_the_view_and_survives_a_broken_file),
        cmocka_unit_test(settings_are_read_changed_and_kept),
        cmocka_unit_test(a_bad_map_is_reported_before_a_missing_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
