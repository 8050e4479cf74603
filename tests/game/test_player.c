#include "game/spawn.h"
#include "support/playground.h"
#include "support/test.h"

#define STANDING 24.125f
#define START AT(0, 0, STANDING)

static builder *field(build_style ground)
{
    builder *level = builder_create();
    add_box(level, BOX(-2048, -2048, -16, 2048, 2048, 0), ground);
    return level;
}

static float peak_of_jump(builder *level)
{
    playground play = start_playing(level, (bw_rules){0}, START);
    float peak = 0;
    for (int i = 0; i < 400; i++)
        peak = fmaxf(peak, HOLD(play, 1, .up = 127).origin.z - STANDING);
    assert_true(bw_game_player(play.game).on_ground); // holding the key does not jump again
    stop_playing(play);
    return peak;
}

TEST(running_reaches_the_games_speeds)
{
    playground play = start_playing(field(PLAIN), (bw_rules){0}, START);
    assert_vec3_near(HOLD(play, 100, .forward = 127).velocity, 320, 0, 0, 0);
    assert_near(bw_length(HOLD(play, 200, .forward = 127, .right = 127, .yaw = 45).velocity), 320, 1);
    assert_vec3_near(HOLD(play, 200, .forward = 127, .up = -127).velocity, 80, 0, 0, 0);
    assert_vec3_near(WAIT(play, 100).velocity, 0, 0, 0, 0);
    stop_playing(play);
}

TEST(slick_ground_has_no_friction)
{
    playground play = start_playing(field(STYLE(.surface_flags = BW_SURFACE_SLICK)), (bw_rules){0}, START);
    float speed = HOLD(play, 50, .forward = 127).velocity.x;
    assert_true(speed > 100);
    assert_true(speed < 200);
    assert_true(WAIT(play, 50).velocity.x >= speed);
    stop_playing(play);
}

TEST(a_jump_is_as_high_as_gravity_allows)
{
    assert_near(peak_of_jump(field(PLAIN)), 48.5, 0.1);
    builder *moon = field(PLAIN);
    set_worldspawn(moon, "gravity", "400");
    assert_near(peak_of_jump(moon), 97, 0.5);
}

TEST(every_body_climbs_stairs_but_not_a_ledge)
{
    for (bw_body body = 0; body < BW_BODY_COUNT; body++) {
        builder *level = field(PLAIN);
        for (int step = 1; step <= 6; step++)
            add_box(level, BOX(48 + 16 * (float)step, -64, 0, 900, 64, 18 * (float)step), PLAIN);
        add_box(level, BOX(300, -64, 0, 900, 64, 18 * 6 + 19), PLAIN);
        playground play = start_playing(level, (bw_rules){.body = body}, START);
        float height = WAIT(play, 60).origin.z;
        bw_player_state player = HOLD(play, 250, .forward = 127);
        assert_vec3_near(player.origin, body == BW_BODY_POINT ? 299.875f : 284.875f, 0, height + 18 * 6, 0.25);
        assert_true(player.on_ground);
        stop_playing(play);
    }
}

TEST(a_steep_slope_cannot_be_stood_on)
{
    for (int steep = 0; steep < 2; steep++) {
        builder *level = field(PLAIN);
        add_brush(level, BOX(0, -64, 0, 400, 64, 800), &(bw_plane){{steep ? -1.1f : -0.9f, 0, 1}, 0}, 1, PLAIN);
        playground play = start_playing(level, (bw_rules){0}, AT(200, 0, 280));
        assert_int_equal(WAIT(play, 300).origin.z < 30, steep);
        stop_playing(play);
    }
}

TEST(the_eye_is_eased_over_steps_and_crouches)
{
    builder *level = field(PLAIN);
    add_box(level, BOX(64, -64, 0, 900, 64, 16), PLAIN);
    playground play = start_playing(level, (bw_rules){0}, START);
    for (int i = 0; i < 120; i++) {
        HOLD(play, 1, .forward = 127, .up = i < 100 ? 0 : -127);
        assert_near(bw_game_eye(play.game, 1).z, bw_game_eye(play.game, 0).z, 1.2);
    }
    assert_near(bw_game_eye(play.game, 1).z, STANDING + 16 + 12, 0.01);
    stop_playing(play);
}

TEST(standing_up_needs_room)
{
    builder *level = field(PLAIN);
    add_box(level, BOX(32, -64, 48, 900, 64, 64), PLAIN);
    playground play = start_playing(level, (bw_rules){0}, START);
    assert_near(HOLD(play, 50, .forward = 127).origin.x, 16.875, 0.1);
    assert_true(HOLD(play, 100, .forward = 127, .up = -127).origin.x > 64);
    assert_true(WAIT(play, 10).crouched);
    assert_false(HOLD(play, 200, .forward = -127).crouched);
    stop_playing(play);
}

TEST(a_swimmer_sinks_and_can_jump_out)
{
    builder *level = field(PLAIN);
    add_box(level, BOX(-512, -512, 0, 128, 512, 200), STYLE(.contents = BW_CONTENTS_WATER));
    add_box(level, BOX(128, -512, 0, 900, 512, 208), PLAIN);
    playground play = start_playing(level, (bw_rules){0}, AT(0, 0, 150));
    bw_player_state player = WAIT(play, 100);
    assert_true(player.water_level == 3);
    assert_true(player.velocity.z < -50);
    assert_true(player.velocity.z >= -60);
    player = HOLD(play, 300, .forward = 127, .pitch = -45);
    assert_true(player.water_level == 0);
    assert_true(player.origin.x > 128);
    assert_true(player.on_ground);
    stop_playing(play);
}

TEST(noclip_flies_through_walls_at_any_speed)
{
    playground play = start_playing(plain_room(), (bw_rules){.noclip = true}, START);
    assert_near(HOLD(play, 250, .forward = 127).origin.x, 614, 1);
    const float speeds[] = {20, 2000};
    for (size_t i = 0; i < BW_COUNT(speeds); i++) {
        float start = HOLD(play, 125, .up = 127, .flying_speed = speeds[i]).origin.z;
        assert_near(HOLD(play, 125, .up = 127, .flying_speed = speeds[i]).origin.z - start, speeds[i], 1);
    }
    stop_playing(play);
}

TEST(spawn_points_fall_back_in_order)
{
    builder *marked = field(PLAIN), *teams = field(PLAIN);
    add_entity(marked, "classname", "info_player_deathmatch", "origin", "1 0 24");
    add_entity(marked, "classname", "info_player_deathmatch", "origin", "2 0 24", "nohumans", "1");
    add_entity(marked, "classname", "info_player_start", "origin", "3 0 24", "spawnflags", "1", "angle", "90");
    add_entity(marked, "classname", "team_CTF_redspawn", "origin", "4 0 24");
    add_entity(teams, "classname", "info_player_intermission", "origin", "0 0 100", "target", "there");
    add_entity(teams, "classname", "target_position", "origin", "0 100 0", "targetname", "there");
    add_entity(teams, "classname", "team_CTF_redspawn", "origin", "4 0 24");
    const struct {
        bw_level *level;
        uint32_t count;
        float x, view_pitch;
    } cases[] = {{level_with_collision(marked), 2, 3, 0}, {level_with_collision(teams), 1, 4, 45}};
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_spawns spawns = bw_find_spawns(&cases[i].level->bsp, &cases[i].level->entities);
        assert_int_equal(spawns.count, cases[i].count);
        assert_vec3_near(spawns.items[0].origin, cases[i].x, 0, 33, 0);
        bw_view view = bw_first_view(&cases[i].level->bsp, &cases[i].level->entities);
        assert_true(view.pitch == cases[i].view_pitch);
        assert_true(view.yaw == 90);
        free(spawns.items);
        bw_level_close(cases[i].level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_reaches_the_games_speeds),
        cmocka_unit_test(slick_ground_has_no_friction),
        cmocka_unit_test(a_jump_is_as_high_as_gravity_allows),
        cmocka_unit_test(every_body_climbs_stairs_but_not_a_ledge),
        cmocka_unit_test(a_steep_slope_cannot_be_stood_on),
        cmocka_unit_test(the_eye_is_eased_over_steps_and_crouches),
        cmocka_unit_test(standing_up_needs_room),
        cmocka_unit_test(a_swimmer_sinks_and_can_jump_out),
        cmocka_unit_test(noclip_flies_through_walls_at_any_speed),
        cmocka_unit_test(spawn_points_fall_back_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
