// The built-in level: that it needs nothing installed, and that one can get about in it.
#include "bsp/locate.h"
#include "cli/verb.h"
#include "support/app/display.h"
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct {
    bw_vec3 origin;
    bool on_ground;
} ending;

static ending replay(const char *script)
{
    run_result result = RUN_WITH_INPUT(script, "replay", "@builtin");
    assert_exit(result, 0);
    assert_string_equal(result.err, "");
    const char *line = result.out;
    for (const char *next; (next = strchr(line, '\n')) && next[1];)
        line = next + 1;
    ending end;
    int on_ground;
    assert_int_equal(sscanf(line, "%f %f %f %*f %*f %*f %d", &end.origin.x, &end.origin.y, &end.origin.z, &on_ground),
                     4);
    end.on_ground = on_ground;
    return end;
}

// The player's origin is 24 above the floor.
#define assert_stands_at(end, floor)                    \
    do {                                                \
        assert_true((end).on_ground);                   \
        assert_near((end).origin.z, (floor) + 24, 0.5); \
    } while (0)

TEST(the_stairs_lead_to_a_door_that_opens)
{
    ending end = replay("start 0 330 24\n125 127 0 0 0 90\n");
    assert_stands_at(end, 64);
    assert_in_range(end.origin.y, 480, 682);
    end = replay("start 0 330 24\n500 127 0 0 0 90\n");
    assert_in_range(end.origin.y, 1200, 1280);
}

TEST(the_ramp_leads_to_the_terrace)
{
    ending end = replay("start -528 160 24\n180 127 0 0 0 90\n");
    assert_stands_at(end, 64);
}

TEST(the_lift_leads_to_the_loggia)
{
    ending end = replay("start 512 400 24\n65 127 0 0 0 90\n230 0 0 0 0 90\n150 127 0 0 0 270\n");
    assert_stands_at(end, 256);
    assert_in_range(end.origin.y, 0, 480);
}

TEST(the_pad_throws_to_the_loggia_from_any_side)
{
    const char *const starts[] = {"160 -400", "240 -462", "320 -400", "240 -320"};
    for (uint32_t i = 0; i < BW_COUNT(starts); i++) {
        ending end = replay(text_of("start %s 24\n30 127 0 0 0 %u\n250 0 0 0 0 0\n", starts[i], 90 * i));
        assert_stands_at(end, 256);
    }
}

TEST(the_teleporter_leads_to_the_belfry)
{
    ending end = replay("start 1070 80 24\n30 127 0 0 0 0\n125 0 0 0 0 0\n");
    assert_stands_at(end, 576);
}

TEST(a_fall_into_the_sea_ends_on_the_belvedere)
{
    ending end = replay("start -760 0 24\n250 0 0 0 0 0\n");
    assert_stands_at(end, 0);
    assert_true(end.origin.x > -624);
}

TEST(both_pools_can_be_left)
{
    ending end = replay("start 960 80 -80\n25 0 0 0 0 180\n");
    assert_true(end.origin.z < -70);
    end = replay("start 960 80 -80\n400 127 0 0 0 180\n");
    assert_stands_at(end, 0);
    assert_true(end.origin.x < 720);
    end = replay("start 0 0 17\n180 127 0 0 0 270\n");
    assert_stands_at(end, 0);
    assert_true(end.origin.y < -320);
}

TEST(it_is_drawn_with_no_game_and_no_warning)
{
    const char *path = path_in(scratch_folder(), "builtin.png");
    run_result result = RUN("shot", "@builtin", "--size", "160x90", "--out", path);
    assert_exit(result, 0);
    assert_null(strstr(result.err, "warning"));
    picture image = read_picture(path);
    bw_vec3 sky = colour_at(image, 0.4f, 0.02f), wall = colour_at(image, 0.85f, 0.55f);
    assert_true(sky.z > sky.x);
    assert_true(wall.x > wall.z);
}

TEST(the_window_opens_it_when_no_map_is_named)
{
    use_display();
    open_window window = OPEN_WINDOW("--noclip");
    assert_contains(XDOTOOL("getwindowname", window.id), "builtin");
    quit_window(&window);
}

TEST(check_finds_nothing)
{
    run_result result = RUN("check", "@builtin", "--json");
    assert_exit(result, 0);
    json_t *report = json_output(result);
    const json_t *findings = json_object_get(json_array_get(json_object_get(report, "maps"), 0), "findings");
    assert_true(json_is_array(findings));
    if (json_array_size(findings))
        fail_msg("%s", result.out);
    json_decref(report);
}

static bw_level *load(void)
{
    bw_level_request request = {BW_BUILTIN, .builtin = &bw_builtin_archive};
    bw_level *level = bw_level_load(&request, NULL);
    assert_non_null(level);
    return level;
}

static const bw_leaf *leaf_at(const bw_level *level, bw_vec3 point)
{
    return &level->bsp.leaves[bw_leaf_at(&level->bsp, point)];
}

TEST(the_door_divides_two_areas)
{
    bw_level *level = load();
    int32_t portico = leaf_at(level, (bw_vec3){0, 600, 120})->area,
            rotunda = leaf_at(level, (bw_vec3){0, 800, 120})->area;
    assert_true(portico >= 0);
    assert_true(rotunda >= 0);
    assert_int_not_equal(portico, rotunda);
    bw_level_close(level);
}

TEST(every_spawn_has_room_and_a_floor)
{
    bw_level *level = load();
    const bw_entities *entities = &level->entities;
    uint32_t count = 0;
    for (uint32_t i = 0; (i = bw_entities_find(entities, i, "classname", "info_player_deathmatch")) != BW_NONE; i++) {
        bw_vec3 at = bw_entity_vector(&entities->items[i], "origin", (bw_vec3){0});
        ending end = replay(text_of("start %g %g %g\n5 127 0 0 0 0\n50 0 0 0 0 0\n", at.x, at.y, at.z + 1));
        assert_stands_at(end, at.z - 24);
        count++;
    }
    assert_true(count >= 4);
    bw_level_close(level);
}

TEST(the_library_alone_says_that_it_lacks_the_level)
{
    bw_error error;
    assert_null(bw_level_load(&(bw_level_request){.map = BW_BUILTIN}, &error));
    assert_int_equal(error.status, BW_NOT_FOUND);
    assert_contains(error.message, "@builtin");
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stairs_lead_to_a_door_that_opens),
        cmocka_unit_test(the_ramp_leads_to_the_terrace),
        cmocka_unit_test(the_lift_leads_to_the_loggia),
        cmocka_unit_test(the_pad_throws_to_the_loggia_from_any_side),
        cmocka_unit_test(the_teleporter_leads_to_the_belfry),
        cmocka_unit_test(a_fall_into_the_sea_ends_on_the_belvedere),
        cmocka_unit_test(both_pools_can_be_left),
        cmocka_unit_test(it_is_drawn_with_no_game_and_no_warning),
        cmocka_unit_test(the_window_opens_it_when_no_map_is_named),
        cmocka_unit_test(check_finds_nothing),
        cmocka_unit_test(the_door_divides_two_areas),
        cmocka_unit_test(every_spawn_has_room_and_a_floor),
        cmocka_unit_test(the_library_alone_says_that_it_lacks_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
