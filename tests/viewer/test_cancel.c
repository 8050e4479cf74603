// Quitting and saving during a compile that would take far longer than a test waits.
#include "support/app/hosted.h"
#include "support/map_text.h"
#include "support/test.h"

#ifndef _WIN32
#include <signal.h>
#include <sys/wait.h>
#endif

enum { ENDLESS = 20000 };

static const char *write_room(const char *folder, uint32_t lights)
{
    float half = 128 + (float)BW_MIN(lights, 8000);
    bw_buffer text = {0};
    bw_buffer_print(&text, "%s%s", WORLD(map_room(BOX(-half, -half, 0, half, half, 128), "wall")),
                    map_point("info_player_start", AT(0, 0, 24)));
    for (uint32_t i = 0; i < lights; i++)
        bw_buffer_print(&text, "{\n\"classname\" \"light\"\n\"origin\" \"%u %u 64\"\n\"light\" \"1000000\"\n}\n",
                        i % 100, i / 200);
    return write_text(folder, "room.map", keep(text.items));
}

TEST(a_newer_save_cancels_the_compile)
{
    const char *folder = scratch_folder();
    bw_viewer *viewer = open_map(state, write_room(folder, 0));
    float width = viewer->session->map.level->bsp.models[0].bounds.max.x;
    write_room(folder, ENDLESS);
    step_until(viewer, viewer->loader.pending && !viewer->loader.pending->loaded);
    step(viewer);
    write_room(folder, 1);
    step_until(viewer, !viewer->loader.pending);
    assert_null(viewer->loader.reload_error);
    assert_near(viewer->session->map.level->bsp.models[0].bounds.max.x, width + 1, 0.01);
}

TEST(ctrl_q_is_seen_while_it_is_still_queued)
{
    bw_viewer *viewer = open_on(state, plain_room());
    SDL_Keysym key = {.scancode = SDL_SCANCODE_Q, .sym = SDLK_q};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    assert_false(bw_quit_is_pending(viewer));
    key.mod = KMOD_LCTRL;
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
    assert_true(bw_quit_is_pending(viewer));
    step(viewer);
    assert_true(viewer->platform.quit);
}

#ifndef _WIN32 // it needs signals and xdotool
static open_window start_endless_compile(void)
{
    const char *folder = scratch_folder();
    open_window window = OPEN_WINDOW(write_room(folder, 0));
    write_room(folder, ENDLESS);
    XDOTOOL("key", "F5");
    copied_text(&window); // so the key before it has been handled
    return window;
}

TEST(ctrl_q_and_signals_do_not_wait_for_the_compile)
{
    use_display();
    signal(SIGINT, SIG_DFL); // for the program to inherit
    open_window window = start_endless_compile();
    quit_window(&window);
    static const int numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < BW_COUNT(numbers); i++) {
        window = start_endless_compile();
        kill(window.process, numbers[i]);
        int status = 1;
        for (double start = bw_os_seconds(); waitpid(window.process, &status, WNOHANG) == 0;)
            be_patient(start, "the end");
        assert_int_equal(status, 0);
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_newer_save_cancels_the_compile, close_window),
        cmocka_unit_test_teardown(ctrl_q_is_seen_while_it_is_still_queued, close_window),
#ifndef _WIN32
        cmocka_unit_test(ctrl_q_and_signals_do_not_wait_for_the_compile),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
