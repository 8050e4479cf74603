// The window's sound, recorded by SDL's disk driver.
#include "sound/mixer.h"
#include "support/app/hosted.h"
#include "support/test.h"
#include "support/wav.h"

static bw_viewer *open_with_speaker(void **state)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "sound/hum.wav", steady_wav(0.5f, 100, 8000));
    builder *level = plain_room();
    add_entity(level, "classname", "target_speaker", "origin", "0 60 50", "noise", "sound/hum", "spawnflags", "1");
    return open_map(state, write_level(folder, "room.bsp", level));
}

static void give_focus(bw_viewer *viewer)
{
    XDOTOOL("search", "--name", " - bspwalk$", "windowfocus");
    step_until(viewer, SDL_GetKeyboardFocus());
}

static void take_focus(bw_viewer *viewer)
{
    XDOTOOL("search", "--maxdepth", "0", "--name", "", "windowfocus");
    step_until(viewer, !SDL_GetKeyboardFocus());
}

// Leaves the window focused, with its device closed until it is unmuted.
static void choose_driver(bw_viewer *viewer, const char *driver)
{
    tap(viewer, SDL_SCANCODE_F8, KMOD_NONE);
    bw_stop_sound(viewer);
    bw_audio_device_close(&viewer->sound.device);
    give_focus(viewer);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    setenv("SDL_AUDIODRIVER", driver, 1);
}

static bool ends_with(const char *recording, float left, float right)
{
    bw_gains last = {-1, -1};
    FILE *file = fopen(recording, "rb");
    assert_non_null(file);
    bool read = fseek(file, -(long)sizeof last, SEEK_END) == 0 && fread(&last, sizeof last, 1, file) == 1;
    fclose(file);
    return read && fabsf(last.left - left) < 0.002f && fabsf(last.right - right) < 0.002f;
}

TEST(the_sound_follows_the_view_the_mute_key_and_the_focus)
{
    const float full = 0.5f * 90 / 255 * bw_setting_defs[BW_SETTING_VOLUME].default_value;
    const char *recording = path_in(scratch_folder(), "sound.raw");
    bw_viewer *viewer = open_with_speaker(state);
    choose_driver(viewer, "disk");
    setenv("SDL_DISKAUDIOFILE", recording, 1);
    tap(viewer, SDL_SCANCODE_F8, KMOD_NONE);
    step_until(viewer, ends_with(recording, full, 0));
    viewer->controller.view.yaw = 180;
    step_until(viewer, ends_with(recording, 0, full));
    tap(viewer, SDL_SCANCODE_F8, KMOD_NONE);
    step_until(viewer, ends_with(recording, 0, 0));
    tap(viewer, SDL_SCANCODE_F8, KMOD_NONE);
    step_until(viewer, ends_with(recording, 0, full));
    take_focus(viewer);
    step_until(viewer, ends_with(recording, 0, 0));
    tap(viewer, SDL_SCANCODE_F5, KMOD_NONE);
    step_until(viewer, !viewer->loader.pending);
    give_focus(viewer);
    step_until(viewer, ends_with(recording, 0, full));
}

TEST(with_no_device_the_window_says_so_once)
{
    bw_viewer *viewer = open_with_speaker(state);
    choose_driver(viewer, "none");
    tap(viewer, SDL_SCANCODE_F8, KMOD_NONE);
    assert_contains(viewer->ui.toasts.items[0].text, "there is no sound");
    viewer->ui.toasts.count = 0;
    step(viewer);
    assert_int_equal(viewer->ui.toasts.count, 0);
}

TEST(the_entity_overlay_shows_how_far_a_speaker_carries)
{
    bw_viewer *viewer = open_with_speaker(state);
    tap(viewer, SDL_SCANCODE_N, KMOD_NONE);
    const bw_debug_vertices *lines = &bw_renderer_debug_draw(viewer->session->map.renderer)->layers[BW_DEBUG_LINES];
    float farthest = 0;
    for (uint32_t i = 0; i < lines->count; i++)
        farthest = fmaxf(farthest, bw_length(bw_sub(lines->items[i].position, AT(0, 60, 50))));
    assert_near(farthest, 1330, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_sound_follows_the_view_the_mute_key_and_the_focus, close_window),
        cmocka_unit_test_teardown(with_no_device_the_window_says_so_once, close_window),
        cmocka_unit_test_teardown(the_entity_overlay_shows_how_far_a_speaker_carries, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
