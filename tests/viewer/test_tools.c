// The inspector, search, findings and the overview, in the window.
#include "support/app/hosted.h"
#include "support/test.h"

static void search_for(bw_viewer *viewer, const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    step_until(viewer, bw_search_box_selected(&viewer->ui.search.box));
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
}

static builder *room_with_crate(void)
{
    builder *level = plain_room();
    add_box(level, BOX(-200, 150, 0, -150, 200, 50), STYLE(.shader = "textures/crate"));
    add_entity(level, "classname", "target_location", "origin", "200 -200 40", "message", "Far Corner");
    return level;
}

static void assert_looks_at(bw_viewer *viewer, const char *material)
{
    tap(viewer, SDL_SCANCODE_I, KMOD_LCTRL);
    assert_contains(clipboard_text(), text_of("Material: %s\n", material));
}

TEST(search_reaches_places_materials_bookmarks_and_commands)
{
    bw_viewer *viewer = open_on(state, room_with_crate());
    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(viewer, SDL_GetKeyboardFocus());
    // Typed within one frame, and with letters that are also keys.
    XDOTOOL("type", "--delay", "0", "tfar");
    XDOTOOL("key", "Return");
    step_until(viewer, viewer->controller.view.eye.x > 100);
    assert_int_equal(viewer->view.frame.wireframe, BW_WIREFRAME_OFF);
    tap(viewer, SDL_SCANCODE_7, KMOD_LCTRL);

    tap(viewer, SDL_SCANCODE_T, KMOD_NONE);
    search_for(viewer, "crate material");
    tap(viewer, SDL_SCANCODE_I, KMOD_NONE);
    assert_int_equal(viewer->ui.inspector.picks.count, 1);
    assert_looks_at(viewer, "textures/crate");

    tap(viewer, SDL_SCANCODE_T, KMOD_NONE);
    search_for(viewer, "view 7");
    assert_true(viewer->controller.view.eye.x > 100);
    tap(viewer, SDL_SCANCODE_T, KMOD_NONE);
    search_for(viewer, "noclip");
    assert_true(viewer->controller.rules.noclip);
    assert_false(viewer->ui.panel);
    assert_false(SDL_IsTextInputActive());
}

TEST(a_finding_leads_to_its_place)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_map(state, write_level(folder, "first.bsp", room_with_crate()));
    tap(viewer, SDL_SCANCODE_F4, KMOD_NONE);
    search_for(viewer, "missing crate");
    assert_looks_at(viewer, "textures/crate");
}

static void click_on(bw_viewer *viewer, bw_vec3 point)
{
    bw_frame frame = bw_current_frame(viewer);
    bw_camera camera = bw_frame_camera(&frame);
    bw_vec3 place = bw_camera_project(&camera, point);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                          .button = SDL_BUTTON_LEFT,
                                          .x = (int)((1 + place.x) / 2 * (float)frame.width),
                                          .y = (int)((1 - place.y) / 2 * (float)frame.height)}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    step(viewer);
}

TEST(a_click_on_the_overview_goes_to_the_floor_below_the_cut)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 400), PLAIN);
    add_box(level, BOX(64, -256, 128, 256, 256, 144), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
    add_entity(level, "classname", "item_quad", "origin", "200 200 170");
    bw_viewer *viewer = open_on(state, level);
    SDL_SetWindowSize(viewer->platform.context.window, 640, 480);
    step_until(viewer, viewer->view.frame.width == 640);
    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    click_on(viewer, AT(330, 0, 0));
    assert_non_null(viewer->ui.panel);
    click_on(viewer, AT(150, -100, 0));
    assert_vec3_near(viewer->controller.view.eye, 150, -100, 144 + 50, 6);

    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    tap(viewer, SDL_SCANCODE_PAGEDOWN, KMOD_NONE);
    click_on(viewer, AT(150, 100, 0));
    assert_vec3_near(viewer->controller.view.eye, 150, 100, 50, 6);
    // The upper floor would hide the player.
    tap(viewer, SDL_SCANCODE_M, KMOD_NONE);
    assert_near(viewer->ui.overview.shown.max.z, 140, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(search_reaches_places_materials_bookmarks_and_commands, close_window),
        cmocka_unit_test_teardown(a_finding_leads_to_its_place, close_window),
        cmocka_unit_test_teardown(a_click_on_the_overview_goes_to_the_floor_below_the_cut, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
