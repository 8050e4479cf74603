// The map browser, in the window.
#include "support/app/hosted.h"
#include "support/pk3.h"
#include "support/test.h"

static void type_text(bw_viewer *viewer, const char *text)
{
    for (; *text; text++)
        SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {*text}}});
    step(viewer);
}

static void click_at(bw_viewer *viewer, float x, float y)
{
    SDL_MouseButtonEvent button = {.type = SDL_MOUSEBUTTONDOWN,
                                   .button = SDL_BUTTON_LEFT,
                                   .x = (int)(x * viewer->ui.canvas.scale),
                                   .y = (int)(y * viewer->ui.canvas.scale)};
    SDL_PushEvent(&(SDL_Event){.button = button});
    button.type = SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&(SDL_Event){.button = button});
    step(viewer);
}

static void click_item(bw_viewer *viewer, const bw_list *list, uint32_t item)
{
    bw_rect rect = bw_list_rect(list, item);
    click_at(viewer, rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static void wait_for_grid(bw_viewer *viewer, uint32_t count)
{
    step_until(viewer, !viewer->ui.browser.scan->busy);
    assert_int_equal(viewer->ui.browser.shown.count, count);
}

static void wait_for_map(bw_viewer *viewer, const char *name)
{
    step_until(viewer, !viewer->loader.pending && !viewer->ui.browser.playlist.scan);
    assert_string_equal(viewer->session->map.level->name, name);
}

static const char *downloads(void)
{
    const char *folder = scratch_folder();
    bw_bytes room = level_bytes(plain_room());
    write_pk3(folder, "one.pk3",
              PACKED(BYTES_FILE("maps/dm1.bsp", room),
                     BYTES_FILE("levelshots/dm1.tga", tga_bytes(1, 1, (uint32_t[]){0xff0000ff}))));
    write_pk3(folder, "pair.pk3",
              PACKED(BYTES_FILE("maps/dm2.bsp", room), BYTES_FILE("maps/dm10.bsp", room),
                     TEXT_FILE("scripts/dm10.arena", "{ map dm10 author Zelda }")));
    write_pk3(folder, "more/old.pk3", PACKED(BYTES_FILE("maps/dm1.bsp", room)));
    return folder;
}

TEST(a_folder_is_browsed_with_the_mouse_alone)
{
    bw_viewer *viewer = open_map(state, downloads());
    const bw_browser *browser = &viewer->ui.browser;
    assert_ptr_equal(viewer->ui.panel, &bw_maps_panel);
    SDL_SetWindowSize(viewer->platform.context.window, 640, 480);
    step_until(viewer, viewer->view.frame.width == 640);
    wait_for_grid(viewer, 4);
    assert_int_equal(browser->shown.items[1]->preview.pixels[0], 0xff);

    click_item(viewer, &browser->folder_list, 2);
    wait_for_grid(viewer, 1);
    click_item(viewer, &browser->folder_list, 0);
    wait_for_grid(viewer, 4);
    click_item(viewer, &browser->grid, 0);
    assert_null(viewer->ui.panel);
    wait_for_map(viewer, "dm1");
    assert_contains(viewer->session->map.level->source, "old.pk3");
    tap(viewer, SDL_SCANCODE_PAGEDOWN, KMOD_LCTRL);
    wait_for_map(viewer, "dm1");
    assert_contains(viewer->session->map.level->source, "one.pk3");

    bw_browse(viewer, BW_BROWSE_RECENT, NULL);
    step_until(viewer, browser->scan->listed);
    assert_contains(browser->shown.items[0]->map.source, "one.pk3");
    assert_contains(browser->shown.items[1]->map.source, "old.pk3");
}

TEST(typing_searches_and_takes_a_path)
{
    bw_viewer *viewer = open_on(state, plain_room());
    tap(viewer, SDL_SCANCODE_O, KMOD_LCTRL);
    wait_for_grid(viewer, 1);
    type_text(viewer, path_in(downloads(), "pair.pk3"));
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
    wait_for_grid(viewer, 2);
    type_text(viewer, "zelda");
    wait_for_grid(viewer, 1);
    tap(viewer, SDL_SCANCODE_RETURN, KMOD_NONE);
    wait_for_map(viewer, "dm10");
}

TEST(keys_step_through_the_folder_and_past_a_broken_map)
{
    const char *folder = downloads();
    write_text(folder, "dm3.bsp", "junk");
    bw_viewer *viewer = open_map(state, path_in(folder, "one.pk3"));
    const char *const after_each[] = {"dm2", "dm2", "dm10", "dm1"};
    for (size_t i = 0; i < BW_COUNT(after_each); i++) {
        tap(viewer, SDL_SCANCODE_PAGEDOWN, KMOD_LCTRL);
        wait_for_map(viewer, after_each[i]);
    }
    tap(viewer, SDL_SCANCODE_PAGEUP, KMOD_LCTRL);
    wait_for_map(viewer, "dm10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_folder_is_browsed_with_the_mouse_alone, close_window),
        cmocka_unit_test_teardown(typing_searches_and_takes_a_path, close_window),
        cmocka_unit_test_teardown(keys_step_through_the_folder_and_past_a_broken_map, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
