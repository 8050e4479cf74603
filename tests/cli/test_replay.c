// `trace` and `replay`, as scripts meet them.
#include "support/app/program.h"
#include "support/builder.h"
#include "support/test.h"

static const char *room(void)
{
    hide_installed_games();
    return write_level(scratch_folder(), "maps/room.bsp", plain_room());
}

TEST(trace_answers_each_line)
{
    const char *queries = "# down, then into a wall\n0 0 64 0 0 -64 ray\n\n0 0 64 512 128 64 sphere 16 # far\n"
                          "0 0 0 0 0 0 box -1 -1 -1 1 1 1";
    run_result result = RUN_WITH_INPUT(queries, "trace", room());
    assert_exit(result, 0);
    assert_string_equal(result.out, "0.4990234 0.0000 0.0000 0.1250 0.000000 0.000000 1.000000 0 0\n"
                                    "0.4685059 239.8750 59.9688 64.0000 -1.000000 0.000000 0.000000 0 0\n"
                                    "0.0000000 0.0000 0.0000 0.0000 0.000000 0.000000 0.000000 1 1\n");
    assert_contains(RUN_WITH_INPUT(queries, "trace", room(), "--slide").out, " 128.0000 64.0000 -1.0");
}

TEST(replay_answers_each_line)
{
    const char *script = "0 0 0 0 0 0\nstart 0 0 24.125\n200 127 0 0 0 0\n";
    run_result result = RUN_WITH_INPUT(script, "replay", room());
    assert_exit(result, 0);
    assert_contains(result.out, "0\n0.0000 0.0000 24.1250 0.000 0.000 0.000 0\n240.8");
    assert_contains(RUN_WITH_INPUT(script, "replay", room(), "--body", "point").out, "\n255.8");
    assert_contains(RUN_WITH_INPUT(script, "replay", room(), "--noclip").out, " 320.000 0.000 0.000 0\n");
    assert_exit(RUN("replay", room(), "--body", "cone"), 2);
}

TEST(a_bad_line_is_named_and_not_answered)
{
    static const char *const cases[][3] = {
        {"trace", "0 0 0 1 1 1 cone", "expected x0"},
        {"trace", "0 0 0 1 1 1 sphere", "expected x0"},
        {"trace", "0 0 0 1 1 1 sphere -1", "a radius"},
        {"trace", "0 0 0 1 1 1 box 1 1 1 0 2 2", "minimum"},
        {"trace", "0 0 nan 1 1 1 ray", "not a number"},
        {"replay", "start 0 0", "expected `start"},
        {"replay", "start 0 0 1e30", "limit"},
        {"replay", "-1 0 0 0 0 0", "ticks"},
        {"replay", "1 128 0 0 0 0", "-127 to 127"},
        {"replay", "start 0 0,5 0", "write a decimal point"},
        {"replay", "start 0;0;0 # here", "not \"start 0;0;0\""},
    };
    const char *map = room();
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        run_result result = RUN_WITH_INPUT(text_of("\n%s\n", cases[i][1]), cases[i][0], map);
        assert_exit(result, 3);
        assert_contains(result.err, "standard input:2: ");
        assert_contains(result.err, cases[i][2]);
        assert_string_equal(result.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trace_answers_each_line),
        cmocka_unit_test(replay_answers_each_line),
        cmocka_unit_test(a_bad_line_is_named_and_not_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
