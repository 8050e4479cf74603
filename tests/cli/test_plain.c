// `--plain` gives the same answers on each verb that takes it.
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/test.h"

static void assert_same_answers(const char *verb, const char *input)
{
    hide_installed_games();
    run_result fast = RUN_WITH_INPUT(input, verb, "@builtin"),
               plain = RUN_WITH_INPUT(input, verb, "@builtin", "--plain");
    assert_exit(fast, 0);
    assert_exit(plain, 0);
    assert_string_equal(plain.out, fast.out);
}

TEST(traces_and_movement_are_the_same)
{
    assert_same_answers("trace", "0 600 120 0 600 -500 ray\n0 800 120 900 700 90 sphere 16\n"
                                 "0 800 120 -900 900 0 box -15 -15 -24 15 15 32\n");
    assert_same_answers("replay", "200 127 0 0 0 90\n200 127 127 127 0 10\n");
}

// The two culls keep different faces from here.
#define VIEW "665.2 353.2 24.12 0 253"

static picture shoot(const char *option)
{
    const char *path = path_in(scratch_folder(), "shot.png");
    assert_exit(RUN("shot", "@builtin", "--at", VIEW, "--size", "160x90", "--out", path, option), 0);
    return read_picture(path);
}

TEST(the_picture_is_the_same)
{
    hide_installed_games();
    assert_near(share_changed(shoot(NULL), shoot("--plain")), 0, 0);
}

static double faces_drawn(const char *option)
{
    json_t *report = json_output(RUN("bench", "@builtin", "--at", VIEW, "--size", "16x9", "--json", option));
    double faces = json_number_value(json_object_get(report, "faces_drawn"));
    json_decref(report);
    return faces;
}

TEST(the_option_reaches_culling)
{
    hide_installed_games();
    assert_true(faces_drawn("--plain") != faces_drawn(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_and_movement_are_the_same),
        cmocka_unit_test(the_picture_is_the_same),
        cmocka_unit_test(the_option_reaches_culling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
