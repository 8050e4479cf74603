// The guided tour in the window.
#include "support/app/hosted.h"
#include "support/test.h"

static bool is_touring(const bw_viewer *viewer)
{
    return viewer->session->touring.player.game != NULL;
}

TEST(any_key_takes_over_where_the_camera_is)
{
    bw_viewer *viewer = open_on(state, plain_room());
    bw_controller_set_body(&viewer->controller, BW_BODY_SPHERE);
    tap(viewer, SDL_SCANCODE_F6, KMOD_NONE);
    step_until(viewer, is_touring(viewer));
    bw_vec3 eye = viewer->controller.view.eye;
    step_until(viewer, bw_length(bw_sub(viewer->controller.view.eye, eye)) > 8);

    eye = viewer->controller.view.eye;
    tap(viewer, SDL_SCANCODE_K, KMOD_NONE);
    step(viewer);
    assert_null(viewer->ui.panel);
    assert_int_equal(viewer->view.frame.overlays, 0);
    assert_vec3_near(viewer->controller.view.eye, eye.x, eye.y, eye.z, 0);
    assert_int_equal(bw_game_player(viewer->controller.game).body, BW_BODY_SPHERE);
    assert_false(viewer->controller.time_frozen);
}

TEST(it_ends_by_itself)
{
    bw_viewer *viewer = open_on(state, plain_room());
    tap(viewer, SDL_SCANCODE_F6, KMOD_NONE);
    step_until(viewer, is_touring(viewer) && bw_tour_is_planned(viewer->session->touring.tour));
    viewer->session->touring.seconds = bw_tour_seconds(viewer->session->touring.tour) - 0.1;
    step_until(viewer, !viewer->ui.panel);
    assert_false(is_touring(viewer));
}

TEST(the_first_screen_has_a_button_for_it)
{
    bw_viewer *viewer = open_on(state, plain_room());
    SDL_SetWindowSize(viewer->platform.context.window, 640, 480);
    viewer->ui.hud.show_hint = true;
    step_until(viewer, viewer->view.frame.width == 640);
    bw_rect lowest = {0};
    for (uint32_t i = 0; i < viewer->ui.widgets.covered.count; i++)
        if (viewer->ui.widgets.covered.items[i].y > lowest.y)
            lowest = viewer->ui.widgets.covered.items[i];
    int y = (int)((lowest.y + lowest.height / 2) * 640 / viewer->ui.canvas.width);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 320, .y = y}});
    step(viewer);
    assert_ptr_equal(viewer->ui.panel, &bw_tour_panel);
    step(viewer); // the window then closes while the tour is being planned
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(any_key_takes_over_where_the_camera_is, close_window),
        cmocka_unit_test_teardown(it_ends_by_itself, close_window),
        cmocka_unit_test_teardown(the_first_screen_has_a_button_for_it, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
