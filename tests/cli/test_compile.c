// `compile`, and a .map in place of any other map, as a user runs them.
#include "base/os.h"
#include "compile/rooms.h"
#include "level/level.h"
#include "support/app/program.h"

static const char *sealed(void)
{
    return JOIN(WORLD(ROOM), SPAWN, map_point("light", AT(0, 0, 64)));
}

static const char *leaking(void)
{
    return JOIN(WORLD(map_box(BOX(-256, -256, -16, 256, 256, 0), "floor")), SPAWN);
}

static bool exists(const char *folder, const char *name)
{
    return bw_os_stat(path_in(folder, name)).kind == BW_PATH_FILE;
}

static bool says_leaked(run_result result)
{
    json_t *document = json_output(result);
    assert_true(json_is_boolean(json_object_get(document, "leaked")));
    assert_true(json_real_value(json_object_get(document, "seconds")) > 0);
    bool leaked = json_is_true(json_object_get(document, "leaked"));
    json_decref(document);
    return leaked;
}

TEST(it_writes_beside_the_source_or_where_it_is_told)
{
    const char *folder = scratch_folder(), *source = write_text(folder, "maps/my room.MAP", sealed());
    run_result result = RUN("compile", source, "--fast", "--json");
    assert_exit(result, 0);
    assert_false(says_leaked(result));
    assert_contains(RUN("info", path_in(folder, "maps/my room.bsp")).out, "lightmaps   1\n");
    assert_false(exists(folder, "maps/my room.prt"));
    assert_exit(RUN("compile", source, "--prt", "--tries", "2", "--seed", "9", "--out", path_in(folder, "new/a.bsp")),
                0);
    assert_true(exists(folder, "new/a.bsp"));
    assert_true(exists(folder, "new/a.prt"));
}

TEST(a_failure_leaves_the_old_file)
{
    const char *folder = scratch_folder(), *old = write_text(folder, "a.bsp", "old");
    run_result result = RUN("compile", write_text(folder, "a.map", leaking()), "--json");
    assert_exit(result, 1);
    assert_true(says_leaked(result));
    assert_contains(result.err, text_of("error: %s/a.map: line ", folder));
    assert_contains(result.err, "info_player_start");
    assert_contains((char *)read_bytes(path_in(folder, "a.lin")).data, "-200.000 -200.000 24.000\n");

    result = RUN("compile", write_text(folder, "a.map", "{\n\"classname\" \"worldspawn\"\n{ oops"));
    assert_exit(result, 3);
    assert_contains(result.err, "a.map: line 3: ");
    result = RUN("compile", write_text(folder, "a.map", WORLD("")));
    assert_exit(result, 3);
    assert_contains(result.err, "a.map: the map has no brushes");
    assert_string_equal((char *)read_bytes(old).data, "old");

    assert_exit(RUN("compile", write_text(folder, "a.map", sealed()), "--fast"), 0);
    assert_false(exists(folder, "a.lin"));
}

TEST(wrong_usage_is_refused)
{
    const char *folder = scratch_folder(), *source = write_text(folder, "a.map", sealed());
    assert_exit(RUN("compile", source, "--out", source), 2);
    assert_exit(RUN("compile", source, "--tries", "0"), 2);
    assert_exit(RUN("compile", write_text(folder, "b.bsp", "")), 2);
    assert_exit(RUN("compile", path_in(folder, "missing.map")), 3);
    assert_string_equal((char *)read_bytes(source).data, sealed());
}

TEST(other_verbs_compile_in_memory_even_with_a_leak)
{
    const char *folder = scratch_folder(), *source = write_text(folder, "a.map", leaking());
    run_result result = RUN_WITH_INPUT("0 0 100 0 0 -100 ray\n", "trace", source);
    assert_exit(result, 0);
    assert_contains(result.out, " 0.125");
    assert_false(exists(folder, "a.bsp") || exists(folder, "a.lin"));
    bw_level *level = bw_level_load(&(bw_level_request){.map = source}, NULL);
    assert_true(level->leak.count >= 2);
    assert_vec3_near(level->leak.points[0], -200, -200, 24, 0);
    bw_level_close(level);
}

TEST(a_files_name_puts_no_escape_code_on_the_terminal)
{
    NEEDS_POSIX("a file's name cannot hold a control character");
    run_result result = RUN("compile", write_text(scratch_folder(), "a\x1b[2J.map", sealed()), "--fast", "--prt");
    assert_contains(result.err, "a?[2J.prt");
    assert_null(strchr(result.err, '\x1b'));
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_beside_the_source_or_where_it_is_told),
        cmocka_unit_test(a_failure_leaves_the_old_file),
        cmocka_unit_test(wrong_usage_is_refused),
        cmocka_unit_test(other_verbs_compile_in_memory_even_with_a_leak),
        cmocka_unit_test(a_files_name_puts_no_escape_code_on_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
