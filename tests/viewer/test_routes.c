// Travel times, and "take me there", in the window.
#include "support/app/hosted.h"
#include "support/test.h"

#define RAILGUN AT(-200, 200, 16)

enum { RAILGUN_ENTITY = 2 };

// A wall to go round, a shelf that is too high, and a pit with no way out.
static bw_viewer *open_yard(void **state)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, -200, 384, 256, 256), PLAIN);
    add_box(level, BOX(-256, -256, -200, 256, 256, 0), PLAIN);
    add_box(level, BOX(-256, -8, 0, 64, 8, 256), PLAIN);
    add_box(level, BOX(0, 192, 160, 64, 256, 176), PLAIN);
    add_entity(level, "classname", "info_player_deathmatch", "origin", "-200 -200 24");
    add_entity(level, "classname", "weapon_railgun", "origin", "-200 200 16");
    add_entity(level, "classname", "ammo_slugs", "origin", "32 224 200");
    bw_viewer *viewer = open_on(state, level);
    SDL_SetWindowSize(viewer->platform.context.window, 400, 300);
    step_until(viewer, viewer->view.frame.width == 400);
    return viewer;
}

static bool is_running(const bw_viewer *viewer)
{
    return bw_autopilot_is_on(&viewer->controller.autopilot);
}

static bw_vec3 origin_of(const bw_viewer *viewer)
{
    return bw_game_player(viewer->controller.game).origin;
}

// At 60 frames a second, without waiting for them. Returns the largest turn in a frame.
static float finish_run(bw_viewer *viewer)
{
    step_until(viewer, is_running(viewer));
    float fastest = 0;
    while (is_running(viewer)) {
        float yaw = viewer->controller.view.yaw;
        bw_controller_advance(&viewer->controller, (bw_player_input){0}, 1.0 / 60);
        fastest = fmaxf(fastest, fabsf(remainderf(viewer->controller.view.yaw - yaw, 360)));
    }
    bw_controller_advance(&viewer->controller, (bw_player_input){0}, 1);
    return fastest;
}

static void await_times(bw_viewer *viewer)
{
    step_until(viewer, viewer->routes.results[viewer->routes.mode] && !viewer->routes.search);
}

static const bw_debug_draw *drawn(const bw_viewer *viewer)
{
    return bw_renderer_debug_draw(viewer->session->map.renderer);
}

// The legend's text for the colour that is drawn there, or "".
static const char *meaning_at(const bw_viewer *viewer, bw_vec3 point)
{
    const bw_debug_vertices *vertices = &drawn(viewer)->layers[BW_DEBUG_TRIANGLES];
    for (const bw_debug_vertex *at = vertices->items; at < vertices->items + vertices->count; at += 3) {
        bw_bounds box = bw_bounds_empty();
        for (int i = 0; i < 3; i++)
            box = bw_bounds_add_point(box, at[i].position);
        if (!bw_bounds_overlap(bw_bounds_expand(box, 2), (bw_bounds){point, point}))
            continue;
        bw_rgba rgb = (bw_rgba)(at->colour[0] << 16 | at->colour[1] << 8 | at->colour[2]);
        for (uint32_t i = 0; i < drawn(viewer)->legend.count; i++)
            if (drawn(viewer)->legend.items[i].colour >> 8 == rgb)
                return drawn(viewer)->legend.items[i].meaning;
    }
    return "";
}

// The band that is drawn there starts between these seconds.
static void assert_time_at(const bw_viewer *viewer, bw_vec3 point, double least, double most)
{
    const char *band = meaning_at(viewer, point);
    assert_contains(band, " s");
    assert_near(strtod(band, NULL), (least + most) / 2, (most - least) / 2);
}

static void choose(bw_viewer *viewer, const char *typed)
{
    tap(viewer, SDL_SCANCODE_F7, KMOD_NONE);
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    snprintf(event.text.text, sizeof event.text.text, "%s", typed);
    viewer->ui.keys_without_text = 0;
    SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_null(viewer->ui.panel);
}

static void click_plan(bw_viewer *viewer, bw_vec3 point)
{
    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    bw_vec3 place = bw_camera_project(&camera, point);
    int x = (int)((1 + place.x) / 2 * (float)frame.width), y = (int)((1 - place.y) / 2 * (float)frame.height);
    viewer->input.modifiers = BW_SHIFT;
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    step_until(viewer, !viewer->ui.panel);
}

TEST(the_floor_is_coloured_by_time_and_faults_are_marked)
{
    bw_viewer *viewer = open_yard(state);
    tap(viewer, SDL_SCANCODE_F9, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    await_times(viewer);
    assert_time_at(viewer, AT(-200, -200, 0), 0, 0);
    assert_time_at(viewer, AT(-200, 80, 0), 2, 3.5); // 650 units, round the wall
    assert_string_equal(meaning_at(viewer, AT(32, 224, 176)), "");
    assert_string_equal(meaning_at(viewer, AT(296, 0, 0)), ""); // over the pit
    assert_string_equal(meaning_at(viewer, AT(32, 224, 191)), "No route found");
    assert_int_equal(drawn(viewer)->captions.count, 2);
    assert_string_equal(drawn(viewer)->captions.items[0].text, "Trap");

    tap(viewer, SDL_SCANCODE_F9, KMOD_NONE);
    await_times(viewer);
    assert_time_at(viewer, AT(-200, -200, 0), 0, 0);
    bw_controller_teleport(&viewer->controller, (bw_view){.eye = {-200, 80, 51}});
    step_until(viewer, viewer->routes.results[BW_TIMES_FROM_HERE]->goal.point.y > 0);
    await_times(viewer);
    assert_time_at(viewer, AT(-200, 80, 0), 0, 0);
    assert_time_at(viewer, AT(-200, -200, 0), 2, 3.5);

    tap(viewer, SDL_SCANCODE_F9, KMOD_NONE);
    assert_int_equal(drawn(viewer)->legend.count, 0);
}

TEST(the_player_runs_to_an_item_with_a_smooth_view_and_stops)
{
    bw_viewer *viewer = open_yard(state);
    tap(viewer, SDL_SCANCODE_V, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_PERIOD, KMOD_NONE);
    viewer->controller.view.yaw = 180; // away from the route
    choose(viewer, "rail");
    assert_true(finish_run(viewer) < 5);
    assert_true(bw_length(bw_sub(origin_of(viewer), RAILGUN)) < 60);
    assert_near(remainderf(viewer->controller.view.yaw - 150, 360), 0, 50);
    assert_false(viewer->controller.rules.noclip);

    choose(viewer, "slugs");
    step_until(viewer, !viewer->routes.trip);
    assert_false(is_running(viewer));
    assert_string_equal(viewer->ui.toasts.items[0].text, "No route found from here to ammo_slugs");
}

TEST(a_shift_click_on_the_overview_runs_there)
{
    bw_viewer *viewer = open_yard(state);
    click_plan(viewer, AT(-120, 80, 0));
    assert_true(origin_of(viewer).y < 0);
    finish_run(viewer);
    assert_vec3_near(origin_of(viewer), -120, 80, 24, 40);
}

TEST(the_route_into_a_trap_can_be_run)
{
    bw_viewer *viewer = open_yard(state);
    tap(viewer, SDL_SCANCODE_F9, KMOD_NONE);
    await_times(viewer);
    bw_controller_teleport(&viewer->controller, (bw_view){.eye = {-200, 80, 51}});
    choose(viewer, "trap");
    finish_run(viewer);
    assert_near(origin_of(viewer).z, -176, 1);
}

TEST(a_key_or_a_reload_ends_a_trip)
{
    bw_viewer *viewer = open_yard(state);
    bw_run_to_item(viewer, RAILGUN_ENTITY);
    tap(viewer, SDL_SCANCODE_F10, KMOD_NONE);
    assert_true(!viewer->routes.trip && !is_running(viewer));

    bw_run_to_item(viewer, RAILGUN_ENTITY);
    step_until(viewer, is_running(viewer));
    tap(viewer, SDL_SCANCODE_F10, KMOD_NONE);
    assert_false(is_running(viewer));
    assert_true(origin_of(viewer).y < 0);

    tap(viewer, SDL_SCANCODE_F9, KMOD_NONE);
    bw_run_to_item(viewer, RAILGUN_ENTITY);
    step_until(viewer, is_running(viewer));
    bw_request_reload(viewer, true);
    step_until(viewer, !viewer->loader.pending);
    assert_false(is_running(viewer));
    step_until(viewer, viewer->routes.results[BW_TIMES_FROM_SPAWNS]);
    assert_ptr_equal(viewer->routes.results[BW_TIMES_FROM_SPAWNS]->level, viewer->session->map.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_floor_is_coloured_by_time_and_faults_are_marked, close_window),
        cmocka_unit_test_teardown(the_player_runs_to_an_item_with_a_smooth_view_and_stops, close_window),
        cmocka_unit_test_teardown(a_shift_click_on_the_overview_runs_there, close_window),
        cmocka_unit_test_teardown(the_route_into_a_trap_can_be_run, close_window),
        cmocka_unit_test_teardown(a_key_or_a_reload_ends_a_trip, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
