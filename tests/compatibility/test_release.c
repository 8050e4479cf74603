// What version 0.1.0 stored and offered still works. The files in 0.1.0/ were written by that version: never edit them.
#include "app/bookmarks.h"
#include "base/os.h"
#include "support/app/program.h"
#include "support/scratch.h"
#include "support/test.h"
#include "viewer/config/settings.h"

#define RELEASED BW_SOURCE_FOLDER "/tests/compatibility/0.1.0/"

TEST(its_settings_are_read_whole)
{
    const char *path = write_bytes(scratch_folder(), "settings.txt", read_bytes(RELEASED "settings.txt"));
    bw_notes *notes = bw_notes_create();
    bw_settings settings = bw_settings_read(bw_format("%s", path), notes);
    assert_int_equal(bw_notes_count(notes), 0);
    assert_near(settings.values[BW_SETTING_BRIGHTNESS], 1.1f, 0);
    assert_near(settings.values[BW_SETTING_FOV], 100, 0);
    assert_near(settings.values[BW_SETTING_VOLUME], bw_setting_defs[BW_SETTING_VOLUME].default_value, 0);
    assert_string_equal(bw_action_key(&settings.bindings, "overview").text, "M");
    // No newer action's default key is one that the file has taken.
    for (uint32_t i = 0; i < bw_action_count; i++)
        if (*bw_actions[i].keys && !*bw_action_key(&settings.bindings, bw_actions[i].name).text)
            fail_msg("%s has no key", bw_actions[i].name);
    assert_string_equal(read_bytes(path).data, read_bytes(RELEASED "settings.txt").data);
    bw_settings_free(&settings);
    bw_notes_destroy(notes);
}

TEST(its_bookmarks_are_read_whole)
{
    const char *config = scratch_folder();
    setenv("XDG_CONFIG_HOME", config, 1);
    write_bytes(config, "bspwalk/bookmarks/room.txt", read_bytes(RELEASED "bookmarks.txt"));
    bw_bookmarks bookmarks = bw_bookmarks_read("room", NULL);
    assert_int_equal(bookmarks.count, 3);
    assert_string_equal(bookmarks.items[1].name, "2");
    assert_vec3_near(bookmarks.items[1].view.eye, 112.874794f, 0, 50.125f, 0);
    free(bookmarks.items);
}

TEST(its_compiled_map_gives_the_same_answers)
{
    const char *map = RELEASED "room.bsp";
    assert_string_equal(RUN_WITH_INPUT("0 0 50 500 0 50 box -15 -15 -24 15 15 32\n", "trace", map).out,
                        "0.2257500 112.8750 0.0000 50.0000 -1.000000 0.000000 0.000000 0 0\n");
    assert_string_equal(RUN_WITH_INPUT("start 0 0 30\n40 127 0 0 0 45\n", "replay", map).out,
                        "0.0000 0.0000 30.0000 0.000 0.000 0.000 0\n34.7896 34.7896 24.1250 226.000 226.000 0.000 1\n");
}

TEST(its_order_file_is_used_and_not_replaced)
{
    const char *cache = scratch_folder(), *map = RELEASED "room.bsp";
    setenv("XDG_CACHE_HOME", cache, 1);
    const char *path = write_bytes(cache, "bspwalk/room.order", read_bytes(RELEASED "room.order"));
    bw_path_state stored = bw_os_stat(path);
    assert_exit(RUN("shot", map, "--mode", "painter", "--size", "8x8", "--out", path_in(cache, "a.png")), 0);
    assert_int_equal(bw_os_stat(path).identity, stored.identity);
    // The same run does replace a file that it cannot use.
    write_text(cache, "bspwalk/room.order", "BSPORDER");
    assert_exit(RUN("shot", map, "--mode", "painter", "--size", "8x8", "--out", path_in(cache, "a.png")), 0);
    assert_int_equal(bw_os_stat(path).size, stored.size);
}

TEST(its_verbs_have_all_their_options)
{
    const char *verb = "", *help = "";
    for (char *line = strtok((char *)read_bytes(RELEASED "options.txt").data, "\r\n"); line;
         line = strtok(NULL, "\r\n")) {
        char *option = strchr(line, ' ');
        *option++ = 0;
        if (strcmp(verb, line) != 0)
            help = RUN(verb = line, "--help").out;
        assert_contains(help, text_of("\n  %s ", option));
    }
    assert_string_equal(verb, "maps");
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_settings_are_read_whole),
        cmocka_unit_test(its_bookmarks_are_read_whole),
        cmocka_unit_test(its_compiled_map_gives_the_same_answers),
        cmocka_unit_test(its_order_file_is_used_and_not_replaced),
        cmocka_unit_test(its_verbs_have_all_their_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
