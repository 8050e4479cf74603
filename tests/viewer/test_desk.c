// The inspector, search, findings and the overview, in the window.
#include "support/app/hosted.h"
#include "support/test.h"

static void search_for(bw_viewer *window, const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    SDL_PushEvent(&event);
    step_until(window, bw_finder_chosen(&window->finder));
    tap(window, SDL_SCANCODE_RETURN, KMOD_NONE);
}

static builder *room_with_crate(void)
{
    builder *level = plain_room();
    add_box(level, BOX(-200, 150, 0, -150, 200, 50), STYLE(.shader = "textures/crate"));
    add_entity(level, "classname", "target_location", "origin", "200 -200 40", "message", "Far Corner");
    return level;
}

static void assert_looks_at(bw_viewer *window, const char *material)
{
    tap(window, SDL_SCANCODE_I, KMOD_LCTRL);
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, text_of("Material: %s\n", material));
    SDL_free(copied);
}

TEST(search_reaches_places_materials_bookmarks_and_commands)
{
    bw_viewer *window = open_on(state, room_with_crate());
    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(window, SDL_GetKeyboardFocus());
    // Typed within one frame, and with letters that are also keys.
    XDOTOOL("type", "--delay", "0", "tfar");
    XDOTOOL("key", "Return");
    step_until(window, window->walker.view.eye.x > 100);
    assert_int_equal(window->frame.wireframe, BW_WIREFRAME_OFF);
    tap(window, SDL_SCANCODE_7, KMOD_LCTRL);

    tap(window, SDL_SCANCODE_T, KMOD_NONE);
    search_for(window, "crate material");
    tap(window, SDL_SCANCODE_I, KMOD_NONE);
    assert_int_equal(window->inspector.picks.count, 1);
    assert_looks_at(window, "textures/crate");

    tap(window, SDL_SCANCODE_T, KMOD_NONE);
    search_for(window, "view 7");
    assert_true(window->walker.view.eye.x > 100);
    tap(window, SDL_SCANCODE_T, KMOD_NONE);
    search_for(window, "noclip");
    assert_true(window->walker.rules.noclip && !window->panel && !SDL_IsTextInputActive());
}

TEST(a_finding_leads_to_its_fault_and_another_map_opens)
{
    const char *folder = scratch_folder();
    write_level(folder, "maps/second.bsp", plain_room());
    write_plain_tga(folder, "levelshots/second.tga", 0xff0000ff);
    bw_viewer *window = open_map(state, write_level(folder, "first.bsp", room_with_crate()));
    tap(window, SDL_SCANCODE_F4, KMOD_NONE);
    search_for(window, "missing crate");
    assert_looks_at(window, "textures/crate");

    SDL_SetWindowSize(window->context.window, 400, 300);
    tap(window, SDL_SCANCODE_O, KMOD_LCTRL);
    assert_int_equal(window->levelshots.items[0].image.pixels[0], 0xff);
    search_for(window, "secnod");
    step_until(window, !window->arriving);
    assert_string_equal(window->visit->level->name, "second");
}

static void click_on(bw_viewer *window, bw_vec3 point)
{
    bw_frame frame = bw_window_frame(window);
    bw_camera camera = bw_frame_camera(&frame);
    bw_vec3 place = bw_camera_project(&camera, point);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                          .button = SDL_BUTTON_LEFT,
                                          .x = (int)((1 + place.x) / 2 * (float)frame.width),
                                          .y = (int)((1 - place.y) / 2 * (float)frame.height)}});
    step(window);
}

TEST(a_click_on_the_plan_goes_to_the_floor_below_the_cut)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 400), PLAIN);
    add_box(level, BOX(64, -256, 128, 256, 256, 144), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
    add_entity(level, "classname", "item_quad", "origin", "200 200 170");
    bw_viewer *window = open_on(state, level);
    tap(window, SDL_SCANCODE_M, KMOD_NONE);
    click_on(window, AT(330, 0, 0));
    assert_non_null(window->panel);
    click_on(window, AT(150, -100, 0));
    assert_vec3_near(window->walker.view.eye, 150, -100, 144 + 50, 6);

    tap(window, SDL_SCANCODE_M, KMOD_NONE);
    for (int turn = 0; turn < 4; turn++)
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    click_on(window, AT(150, 100, 0));
    assert_vec3_near(window->walker.view.eye, 150, 100, 50, 6);
    // The upper floor would hide the player.
    tap(window, SDL_SCANCODE_M, KMOD_NONE);
    assert_near(window->plan.max.z, 140, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(search_reaches_places_materials_bookmarks_and_commands, close_window),
        cmocka_unit_test_teardown(a_finding_leads_to_its_fault_and_another_map_opens, close_window),
        cmocka_unit_test_teardown(a_click_on_the_plan_goes_to_the_floor_below_the_cut, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
