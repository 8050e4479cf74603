// The ruler, the trail, the stopwatch and the overview, in the window.
#include "support/app/hosted.h"
#include "support/test.h"
#include "ui/minimap.h"

static bw_viewer *open_gap(void **state)
{
    builder *level = builder_create();
    add_room(level, BOX(-512, -512, 0, 512, 512, 256), PLAIN);
    add_box(level, BOX(200, 48, 0, 264, 112, 32), PLAIN);
    add_box(level, BOX(200, -112, 0, 264, -48, 16), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "-200 0 24");
    add_entity(level, "classname", "weapon_railgun", "origin", "-300 -200 24");
    bw_viewer *viewer = open_on(state, level);
    SDL_SetWindowSize(viewer->platform.context.window, 640, 480);
    step_until(viewer, viewer->view.frame.width == 640);
    return viewer;
}

static SDL_Point pixel_of(bw_viewer *viewer, bw_vec3 point)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    bw_vec3 place = bw_camera_project(&camera, point);
    return (SDL_Point){(int)((1 + place.x) / 2 * (float)frame.width), (int)((1 - place.y) / 2 * (float)frame.height)};
}

static void move_to(SDL_Point at)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
}

static void drag(bw_viewer *viewer, SDL_Point from, SDL_Point to)
{
    SDL_PushEvent(
        &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = from.x, .y = from.y}});
    move_to(to);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = to.x, .y = to.y}});
    step(viewer);
}

static void click_near(bw_viewer *viewer, bw_vec3 point, int right, int down)
{
    SDL_Point at = pixel_of(viewer, point);
    at = (SDL_Point){at.x + right, at.y + down};
    drag(viewer, at, at);
}

TEST(the_ruler_snaps_to_corners_from_outside_them)
{
    bw_viewer *viewer = open_gap(state);
    bw_controller_teleport(&viewer->controller, (bw_view){{120, 0, 90}, 35, 0, 0});
    tap(viewer, SDL_SCANCODE_Q, KMOD_NONE);
    click_near(viewer, AT(264, 48, 32), 4, -4);
    click_near(viewer, AT(200, -48, 16), -4, 2);
    assert_false(viewer->input.captured);
    assert_int_equal(viewer->ui.ruler.end_count, 2);
    assert_vec3_near(viewer->ui.ruler.ends[0], 264, 48, 32, 0);
    assert_vec3_near(viewer->ui.ruler.ends[1], 200, -48, 16, 0);

    click_near(viewer, AT(232, 48, 32), 2, 0);
    assert_int_equal(viewer->ui.ruler.end_count, 1);
    assert_vec3_near(viewer->ui.ruler.ends[0], 232, 48, 32, 4);
    assert_near(viewer->ui.ruler.ends[0].y, 48, 0.01);
    // The box hides this corner.
    click_near(viewer, AT(264, 112, 0), 0, 0);
    assert_true(viewer->ui.ruler.ends[1].z > 8);
    tap(viewer, SDL_SCANCODE_ESCAPE, KMOD_NONE);
    assert_false(viewer->ui.ruler.on);
}

static void run_ticks(bw_viewer *viewer, bw_player_input intent, int ticks)
{
    while (ticks > 0)
        ticks -= (int)bw_controller_advance(&viewer->controller, intent, BW_TICK_SECONDS);
}

static void run_and_jump(bw_viewer *viewer, int run_up)
{
    run_ticks(viewer, (bw_player_input){.forward = 1}, run_up);
    run_ticks(viewer, (bw_player_input){.forward = 1, .up = 1}, 1);
    run_ticks(viewer, (bw_player_input){0}, 150);
}

TEST(a_jump_is_measured_timed_and_made_again)
{
    bw_viewer *viewer = open_gap(state);
    const bw_trail *trail = &viewer->controller.trail;
    tap(viewer, SDL_SCANCODE_BACKSPACE, KMOD_NONE);
    assert_false(viewer->controller.rewound);
    tap(viewer, SDL_SCANCODE_H, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_Y, KMOD_NONE);
    run_ticks(viewer, (bw_player_input){0}, 50);
    run_and_jump(viewer, 160);
    assert_int_equal(trail->stopwatch.ticks, 311);
    assert_int_equal(trail->jumps.count, 1);
    bw_jump first = trail->jumps.items[0];
    // 270 up and 320 across, under a gravity of 800 that rounding at 125 ticks a second makes 750.
    assert_near(bw_jump_height(&first), 48.6, 1);
    assert_near(bw_jump_length(&first), 230, 6);

    tap(viewer, SDL_SCANCODE_BACKSPACE, KMOD_NONE);
    step(viewer);
    assert_int_equal(trail->jumps.count, 0);
    assert_int_equal(trail->stopwatch.ticks, 25);
    run_and_jump(viewer, 135);
    assert_int_equal(trail->jumps.count, 1);
    assert_vec3_near(trail->jumps.items[0].finish, first.finish.x, first.finish.y, first.finish.z, 0);
    tap(viewer, SDL_SCANCODE_Y, KMOD_NONE);
    assert_int_equal(trail->stopwatch.state, BW_STOPWATCH_STOPPED);
}

TEST(a_respawn_in_the_air_is_no_jump_and_a_reload_keeps_no_checkpoint)
{
    bw_viewer *viewer = open_gap(state);
    run_ticks(viewer, (bw_player_input){.forward = 1}, 30);
    run_ticks(viewer, (bw_player_input){.forward = 1, .up = 1}, 50);
    bw_controller_respawn(&viewer->controller);
    run_ticks(viewer, (bw_player_input){0}, 100);
    assert_int_equal(viewer->controller.trail.jumps.count, 0);
    tap(viewer, SDL_SCANCODE_F5, KMOD_NONE);
    step_until(viewer, !viewer->loader.pending);
    assert_int_equal(viewer->controller.trail.checkpoints.count, 0);
}

TEST(the_overview_zooms_about_the_pointer_and_pans)
{
    bw_viewer *viewer = open_gap(state);
    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    float width = viewer->ui.overview.shown.max.x - viewer->ui.overview.shown.min.x;
    SDL_Point held = pixel_of(viewer, AT(200, -48, 16));
    move_to(held);
    for (int turn = 0; turn < 3; turn++)
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    step(viewer);
    assert_near(viewer->ui.overview.shown.max.x - viewer->ui.overview.shown.min.x, width / 1.953, 1);
    assert_near(pixel_of(viewer, AT(200, -48, 16)).x, held.x, 2);
    assert_near(pixel_of(viewer, AT(200, -48, 16)).y, held.y, 2);

    drag(viewer, held, (SDL_Point){held.x - 60, held.y + 30});
    assert_non_null(viewer->ui.panel);
    assert_near(pixel_of(viewer, AT(200, -48, 16)).x, held.x - 60, 2);
    assert_near(pixel_of(viewer, AT(200, -48, 16)).y, held.y + 30, 2);

    tap(viewer, SDL_SCANCODE_Q, KMOD_NONE);
    click_near(viewer, AT(200, -48, 16), 3, 3);
    assert_vec3_near(viewer->ui.ruler.ends[0], 200, -48, 16, 0);
}

TEST(a_scale_bar_is_a_power_of_two)
{
    assert_near(bw_scale_bar_units(1000), 512, 0);
    assert_near(bw_scale_bar_units(64), 64, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_ruler_snaps_to_corners_from_outside_them, close_window),
        cmocka_unit_test_teardown(a_jump_is_measured_timed_and_made_again, close_window),
        cmocka_unit_test_teardown(a_respawn_in_the_air_is_no_jump_and_a_reload_keeps_no_checkpoint, close_window),
        cmocka_unit_test_teardown(the_overview_zooms_about_the_pointer_and_pans, close_window),
        cmocka_unit_test(a_scale_bar_is_a_power_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
