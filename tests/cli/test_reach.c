// `reach` and `check --reach`, as people and scripts meet them.
#include "support/app/program.h"
#include "support/builder.h"
#include "support/test.h"

/// A corridor with a base at each end, a pit between them, and armour on the ceiling. Blue starts further forward.
static const char *corridor(void)
{
    hide_installed_games();
    builder *level = builder_create();
    add_room(level, BOX(-64, -32, -128, 832, 32, 512), PLAIN);
    add_box(level, BOX(-64, -32, -128, 256, 32, 0), PLAIN);
    add_box(level, BOX(320, -32, -128, 832, 32, 0), PLAIN);
    add_entity(level, "classname", "team_CTF_redflag", "origin", "-32 0 24");
    add_entity(level, "classname", "team_CTF_blueflag", "origin", "800 0 24");
    add_entity(level, "classname", "item_armor_body", "origin", "600 0 480", "spawnflags", "1");
    add_entity(level, "classname", "ammo_slugs", "origin", "128 0 24");
    add_entity(level, "classname", "team_CTF_redspawn", "origin", "32 0 24");
    add_entity(level, "classname", "team_CTF_bluespawn", "origin", "480 0 24");
    return write_level(scratch_folder(), "maps/corridor.bsp", level);
}

static double team_seconds(json_t *items, size_t index, const char *team)
{
    return json_real_value(json_object_get(json_object_get(json_array_get(items, index), team), "seconds"));
}

TEST(json_has_every_item_and_is_the_same_on_any_number_of_threads)
{
    const char *map = corridor();
    setenv("BSPWALK_THREADS", "1", 1);
    run_result result = RUN("reach", map, "--json", "--seed", "5");
    setenv("BSPWALK_THREADS", "5", 1);
    assert_string_equal(RUN("reach", map, "--json", "--seed", "5").out, result.out);
    unsetenv("BSPWALK_THREADS");

    json_t *answer = json_output(result), *items = json_object_get(answer, "items");
    assert_int_equal(json_array_size(items), 4);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(items, 2), "entity")), 3);
    assert_true(json_is_null(json_object_get(json_array_get(items, 2), "route")));
    assert_true(json_is_null(json_object_get(json_array_get(items, 2), "seconds")));
    assert_contains(json_string_value(json_object_get(json_array_get(items, 0), "route")), "start 32 0 33\n");
    assert_near(team_seconds(items, 1, "red"), 2.5, 0.3);
    assert_near(team_seconds(items, 0, "blue"), 1.7, 0.3);
    assert_int_equal(json_array_size(json_object_get(answer, "traps")), 1);
    assert_true(json_is_false(json_object_get(answer, "partial")));
    json_decref(answer);
}

TEST(the_table_has_times_teams_and_faults)
{
    run_result result = RUN("reach", corridor());
    assert_exit(result, 0);
    assert_contains(result.out, "routes to 3 of 4 items, 1 trap, 0 escapes");
    assert_contains(result.out, "red   blue");
    assert_contains(result.out, "No route found\n  item_armor_body");
    assert_contains(result.out, "trap1, after");
    assert_null(strstr(result.out, "ammo_slugs"));
    assert_contains(RUN("reach", corridor(), "--all", "--quick").out, "ammo_slugs");
}

TEST(a_route_can_be_piped_to_replay)
{
    const char *map = corridor();
    assert_contains(RUN_WITH_INPUT(RUN("reach", map, "--route", "trap1").out, "replay", map).out, " -103.8");
    run_result result = RUN("reach", map, "--route", "3", "--quick");
    assert_exit(result, 2);
    assert_contains(result.err, "no route to \"3\"");
    assert_exit(RUN("reach", map, "--route", "1", "--json"), 2);
}

TEST(a_search_past_its_budget_says_that_it_is_partial)
{
    run_result result = RUN("reach", corridor(), "--budget", "0.001", "--json");
    assert_exit(result, 0);
    assert_contains(result.err, "partial");
    assert_contains(result.out, "\"partial\": true");
}

TEST(check_reports_them_only_when_asked)
{
    const char *map = corridor();
    const char *found = RUN("check", map, "--reach").out;
    assert_contains(found, "warning: unreachable-item\n    no route found to item_armor_body (entity 3");
    assert_contains(found, "warning: trap");
    assert_null(strstr(found, "warning: escape"));
    assert_null(strstr(RUN("check", map).out, "unreachable-item"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_every_item_and_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_table_has_times_teams_and_faults),
        cmocka_unit_test(a_route_can_be_piped_to_replay),
        cmocka_unit_test(a_search_past_its_budget_says_that_it_is_partial),
        cmocka_unit_test(check_reports_them_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
