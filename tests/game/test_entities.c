#include "base/limits.h"
#include "game/mover_poses.h"
#include "game/state.h"
#include "support/playground.h"
#include "support/test.h"

#define STANDING 24.125f
#define START AT(0, 0, STANDING)
#define STRICT ((bw_rules){0})
#define VISITOR ((bw_rules){.visitor = true})
#define DOORWAY BOX(200, -64, 0, 216, 64, 128)
#define UNDERFOOT BOX(-64, -64, 0, 64, 64, 8)
#define AROUND_START BOX(-32, -32, 0, 32, 32, 64)

#define add_model(level, box, ...) \
    (begin_model(level, "classname", __VA_ARGS__), add_box(level, box, PLAIN), end_model(level))

static builder *hall(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-1024, -1024, 0, 1024, 1024, 1024), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "-500 0 24", "angle", "30");
    return level;
}

static bw_placement placed(playground play, uint32_t slot)
{
    return bw_game_snapshot(play.game, 1).placements[slot];
}

TEST(a_door_opens_on_approach_and_joins_areas_until_it_shuts)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door", "angle", "-1");
    add_split(level, (bw_plane){{1, 0, 0}, 208});
    playground play = {.level = level_with_collision(level)};
    set_area(&play.level->bsp, AT(300, 0, 50), 1);
    play.game = bw_game_create(&play.level->bsp, &play.level->entities, play.level->collision, STRICT);
    const uint32_t *groups = bw_game_snapshot(play.game, 1).area_groups;
    assert_true(groups[0] != groups[1]);
    bw_game_place(play.game, START);
    assert_true(HOLD(play, 200, .forward = 127).origin.x > 400);
    assert_near(placed(play, 0).origin.z, 128 + 2 - 8, 0);
    groups = bw_game_snapshot(play.game, 1).area_groups;
    assert_true(groups[0] == groups[1]);
    WAIT(play, 300);
    assert_near(placed(play, 0).origin.z, 0, 0);
    groups = bw_game_snapshot(play.game, 1).area_groups;
    assert_true(groups[0] != groups[1]);
    stop_playing(play);
}

TEST(a_saved_game_plays_on_alike_in_any_game_of_its_level_and_rules)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door", "angle", "-1", "speed", "50");
    playground play = start_playing(level, STRICT, START);
    HOLD(play, 60, .forward = 127);
    bw_saved_game *saved = bw_game_save(play.game);
    bw_vec3 end = HOLD(play, 200, .forward = 127).origin;

    playground other = {play.level, bw_game_start(play.level, STRICT)};
    assert_true(bw_game_restore(other.game, saved));
    assert_vec3_near(HOLD(other, 200, .forward = 127).origin, end.x, end.y, end.z, 0);
    assert_near(placed(other, 0).origin.z, placed(play, 0).origin.z, 0);
    bw_game_destroy(other.game);

    bw_game *visitor = bw_game_start(play.level, VISITOR);
    assert_false(bw_game_restore(visitor, saved));
    assert_near(bw_game_player(visitor).origin.x, -500, 0);
    bw_game_destroy(visitor);
    bw_saved_game_destroy(saved);
    stop_playing(play);
}

// Takes the level, and gives it an area portal in the doorway with area 1 behind it.
static bool poses_join_areas(builder *level, bw_vec3 eye)
{
    add_box(level, BOX(206, -64, 0, 210, 64, 128), STYLE(.shader = "portal", .contents = BW_CONTENTS_AREA_PORTAL));
    add_split(level, (bw_plane){{1, 0, 0}, 208});
    bw_level *loaded = level_with_collision(level);
    set_area(&loaded->bsp, AT(300, 0, 50), 1);
    bw_game *poses = bw_mover_poses_create(&loaded->bsp, &loaded->entities);
    const uint32_t *groups = bw_mover_poses_at(poses, (bw_view){.eye = eye}).area_groups;
    bool joined = !groups || groups[0] == groups[1];
    bw_game_destroy(poses);
    bw_level_close(loaded);
    return joined;
}

static builder *hall_with_door(const char *key, const char *value)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door", key, value);
    return level;
}

TEST(poses_part_areas_only_where_a_door_hides_the_gap)
{
    assert_false(poses_join_areas(hall_with_door("angle", "-1"), START));
    assert_true(poses_join_areas(hall_with_door("angle", "-1"), AT(203, 0, 50)));
    assert_true(poses_join_areas(hall_with_door("spawnflags", "1"), START));
    assert_true(poses_join_areas(hall_with_door("gametype", "ctf"), START));
    builder *two_gaps = hall_with_door("angle", "-1");
    add_box(two_gaps, BOX(206, 300, 0, 210, 400, 128), STYLE(.shader = "portal", .contents = BW_CONTENTS_AREA_PORTAL));
    assert_true(poses_join_areas(two_gaps, START));
}

TEST(a_button_fires_a_team_through_a_chain)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door", "angle", "-1", "team", "gate", "health", "1");
    add_model(level, DOORWAY, "func_door", "angle", "-2", "team", "gate", "targetname", "Gate");
    add_model(level, BOX(-48, -16, 0, -32, 16, 64), "func_button", "angle", "180", "target", "relay");
    add_entity(level, "classname", "target_relay", "targetname", "relay", "target", "delay");
    add_entity(level, "classname", "target_delay", "targetname", "delay", "target", "gate", "wait", "1");
    playground play = start_playing(level, STRICT, START);
    HOLD(play, 30, .forward = -127);
    HOLD(play, 10, .forward = 127);
    WAIT(play, 110);
    assert_near(placed(play, 0).origin.z, 0, 0);
    WAIT(play, 100);
    assert_true(placed(play, 0).origin.z == 122);
    assert_true(placed(play, 1).origin.z == -122);
    stop_playing(play);
}

TEST(a_copy_of_the_state_restores_a_game)
{
    playground play = start_playing(hall_with_door("angle", "-1"), STRICT, START);
    HOLD(play, 40, .forward = 127);
    void *saved = bw_duplicate(play.game->state, 1, play.game->state_size);
    float door_when_saved = play.game->placements[0].origin.z;
    bw_vec3 end = HOLD(play, 80, .forward = 127).origin;
    float door_at_end = play.game->placements[0].origin.z;
    assert_true(door_at_end > door_when_saved);
    WAIT(play, 500);

    memcpy(play.game->state, saved, play.game->state_size);
    assert_near(play.game->placements[0].origin.z, door_when_saved, 0);
    assert_vec3_near(HOLD(play, 80, .forward = 127).origin, end.x, end.y, end.z, 0);
    assert_near(play.game->placements[0].origin.z, door_at_end, 0);
    free(saved);
    stop_playing(play);
}

TEST(a_blocked_door_turns_back)
{
    builder *level = hall();
    add_model(level, BOX(-32, -32, 100, 32, 32, 300), "func_door", "angle", "-2", "targetname", "press");
    add_model(level, AROUND_START, "trigger_multiple", "target", "press", "wait", "-1");
    playground play = start_playing(level, STRICT, START);
    float lowest = 0;
    for (int i = 0; i < 100; i++) {
        assert_vec3_near(WAIT(play, 1).origin, 0, 0, STANDING, 0);
        lowest = fminf(lowest, placed(play, 0).origin.z);
    }
    assert_true(lowest < -40);
    assert_true(lowest > -44);
    assert_true(placed(play, 0).origin.z == 0);
    stop_playing(play);
}

TEST(a_lift_carries_the_player_and_waits_for_them)
{
    builder *level = hall();
    add_model(level, BOX(-64, -64, 200, 64, 64, 208), "func_plat", "height", "200");
    playground play = start_playing(level, STRICT, AT(0, 0, 8 + STANDING));
    assert_near(WAIT(play, 500).origin.z, 208 + STANDING, 0.01);
    HOLD(play, 400, .forward = 127);
    assert_near(placed(play, 0).origin.z, -200, 0);
    stop_playing(play);
}

TEST(a_turntable_carries_and_turns_the_player)
{
    builder *level = hall();
    add_model(level, UNDERFOOT, "func_rotating", "speed", "90");
    playground play = start_playing(level, STRICT, AT(40, 0, 8 + STANDING));
    float yaw = 0;
    for (int i = 0; i < 125; i++)
        yaw += bw_game_tick(play.game, (bw_command){0}).yaw;
    assert_near(yaw, 90, 0.01);
    assert_vec3_near(bw_game_player(play.game).origin, 0, 40, 8 + STANDING, 0.01);
    stop_playing(play);
}

TEST(the_diorama_shows_what_the_game_would)
{
    builder *level = hall();
    add_model(level, UNDERFOOT, "func_train", "target", "a", "speed", "700");
    add_model(level, UNDERFOOT, "func_bobbing", "origin", "0 0 200", "speed", "2", "phase", "0.25");
    add_model(level, BOX(-8, -8, -99, 8, 8, 0), "func_pendulum", "origin", "0 0 500");
    add_model(level, UNDERFOOT, "func_static", "gametype", "ctf");
    add_entity(level, "classname", "path_corner", "targetname", "a", "target", "b", "origin", "0 0 100");
    add_entity(level, "classname", "path_corner", "targetname", "b", "target", "c", "origin", "333 0 100", "wait",
               "0.3");
    add_entity(level, "classname", "path_corner", "targetname", "c", "target", "b", "origin", "0 99 100", "speed",
               "450");
    playground play = start_playing(level, STRICT, AT(-500, 0, STANDING));
    bw_game *poses = bw_mover_poses_create(&play.level->bsp, &play.level->entities);
    for (int i = 0; i < 100; i++) {
        WAIT(play, 37);
        bw_snapshot shown = bw_mover_poses_at(poses, (bw_view){.time = bw_game_seconds(play.game, 1) + 1e-9});
        assert_int_equal(shown.placement_count, 3);
        for (uint32_t slot = 0; slot < 3; slot++) {
            assert_near(bw_length(bw_sub(shown.placements[slot].origin, placed(play, slot).origin)), 0, 0.01);
            assert_near(shown.placements[slot].angles.z, placed(play, slot).angles.z, 0.01);
        }
    }
    assert_vec3_near(bw_mover_poses_at(poses, (bw_view){.time = 1}).placements[1].origin, 0, 0, 232, 0.001);
    assert_near(bw_mover_poses_at(poses, (bw_view){.time = 3.847 / 4}).placements[2].angles.z, 30, 0.001);
    assert_near(bw_mover_poses_at(poses, (bw_view){.time = 1e12}).placements[0].origin.z, 100, 0);
    bw_game_destroy(poses);
    stop_playing(play);
}

TEST(a_pad_throws_to_its_target_and_a_teleporter_turns_the_view)
{
    builder *level = hall();
    add_model(level, BOX(-16, -16, 0, 16, 16, 48), "trigger_push", "target", "apex");
    add_entity(level, "classname", "target_position", "targetname", "apex", "origin", "300 0 400");
    add_model(level, BOX(280, -16, 380, 320, 16, 600), "trigger_teleport", "target", "exit");
    add_entity(level, "classname", "misc_teleporter_dest", "targetname", "exit", "origin", "0 500 24", "angle", "90");
    playground play = start_playing(level, STRICT, START);
    assert_vec3_near(WAIT(play, 1).velocity, 309.43f, 0, 775.63f, 0.01);
    bw_turn turn = {0};
    for (int i = 0; i < 150 && !turn.absolute; i++)
        turn = bw_game_tick(play.game, (bw_command){0});
    assert_true(turn.absolute);
    assert_true(turn.yaw == 90);
    assert_vec3_near(bw_game_player(play.game).velocity, 0, 400, 0, 0.001);
    assert_vec3_near(bw_game_eye(play.game, 0), 0, 500, 25 + BW_EYE_HEIGHT, 0);
    stop_playing(play);
}

TEST(targets_that_loop_and_branch_end)
{
    builder *level = hall();
    add_model(level, AROUND_START, "trigger_multiple", "target", "loop");
    for (int i = 0; i < 4; i++)
        add_entity(level, "classname", "target_relay", "targetname", "loop", "target", "loop");
    playground play = start_playing(level, STRICT, START);
    assert_true(WAIT(play, 2).on_ground);
    stop_playing(play);
}

TEST(movers_past_the_limit_are_left_out)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door");
    for (int i = 0; i < BW_LIMIT_MOVERS; i++)
        add_entity(level, "classname", "func_door", "model", "*1");
    playground play = start_playing(level, STRICT, START);
    WAIT(play, 1);
    assert_int_equal(bw_game_snapshot(play.game, 1).placement_count, BW_LIMIT_MOVERS);
    assert_int_equal(bw_notes_count(play.level->notes), 1);
    assert_contains(bw_notes_get(play.level->notes, 0).message, "has 1025 solid models");
    stop_playing(play);
}

TEST(a_visitor_opens_any_door_and_it_may_stay_open)
{
    builder *level = hall();
    add_model(level, DOORWAY, "func_door", "angle", "-1", "targetname", "never", "wait", "-1");
    add_model(level, BOX(0, 0, 0, 64, 8, 128), "func_door_rotating", "origin", "-32 200 0", "targetname", "never");
    playground play = start_playing(level, VISITOR, START);
    assert_int_equal(bw_game_use(play.game, 0, 180), BW_NONE);
    assert_int_equal(bw_game_use(play.game, 0, 0), placed(play, 0).entity);
    assert_int_equal(bw_game_use(play.game, 0, 90), placed(play, 1).entity);
    WAIT(play, 250);
    assert_vec3_near(placed(play, 1).angles, 0, 90, 0, 0);
    WAIT(play, 1000);
    assert_true(placed(play, 0).origin.z == 122);
    assert_true(placed(play, 1).angles.y == 0);
    stop_playing(play);
}

TEST(only_a_visitor_is_rescued)
{
    const bw_vec3 perils[] = {{0, 0, STANDING}, {0, 0, -100}, {1020, 0, 500}}; // a pit, the void, a wall
    for (int visitor = 0; visitor < 2; visitor++) {
        for (size_t i = 0; i < BW_COUNT(perils); i++) {
            builder *level = hall();
            add_model(level, AROUND_START, "trigger_hurt");
            playground play = start_playing(level, (bw_rules){.visitor = visitor}, perils[i]);
            float rescued_x = i < 2 ? -500 : 1008.875f;
            assert_near(WAIT(play, 300).origin.x, visitor ? rescued_x : perils[i].x, 0.01);
            stop_playing(play);
        }
    }
}

TEST(a_rescued_visitor_stands_still)
{
    for (bw_body body = 0; body < BW_BODY_COUNT; body++) {
        playground play = start_playing(hall(), (bw_rules){.visitor = true, .body = body}, AT(0, 0, -1000));
        bw_vec3 spawn = WAIT(play, 1).origin;
        for (int tick = 0; tick < 100; tick++) {
            bw_player_state player = WAIT(play, 1);
            assert_true(player.on_ground);
            assert_vec3_near(player.origin, -500, spawn.y, spawn.z, 0);
        }
        stop_playing(play);
    }
}

TEST(leaving_noclip_in_a_wall_finds_the_nearest_free_spot)
{
    builder *level = hall();
    add_box(level, BOX(-100, -300, 0, 300, 300, 1024), PLAIN);
    playground play = start_playing(level, (bw_rules){.visitor = true, .noclip = true}, AT(0, 0, 500));
    bw_game_set_noclip(play.game, false);
    assert_vec3_near(bw_game_player(play.game).origin, -115.125f, 0, 500, 0.01);
    stop_playing(play);
}

TEST(walls_and_ladders_are_for_visitors)
{
    for (int visitor = 0; visitor < 2; visitor++) {
        builder *level = hall();
        add_model(level, BOX(64, -64, 0, 900, 64, 200), "func_wall");
        add_model(level, BOX(60, -64, 0, 64, 64, 208), "func_ladder");
        playground play = start_playing(level, (bw_rules){.visitor = visitor}, START);
        bw_player_state player = HOLD(play, 350, .forward = 127);
        assert_true(player.origin.x > 100);
        assert_near(player.origin.z, STANDING + (visitor ? 200 : 0), 0.2);
        stop_playing(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_opens_on_approach_and_joins_areas_until_it_shuts),
        cmocka_unit_test(a_saved_game_plays_on_alike_in_any_game_of_its_level_and_rules),
        cmocka_unit_test(poses_part_areas_only_where_a_door_hides_the_gap),
        cmocka_unit_test(a_button_fires_a_team_through_a_chain),
        cmocka_unit_test(a_copy_of_the_state_restores_a_game),
        cmocka_unit_test(a_blocked_door_turns_back),
        cmocka_unit_test(a_lift_carries_the_player_and_waits_for_them),
        cmocka_unit_test(a_turntable_carries_and_turns_the_player),
        cmocka_unit_test(the_diorama_shows_what_the_game_would),
        cmocka_unit_test(a_pad_throws_to_its_target_and_a_teleporter_turns_the_view),
        cmocka_unit_test(targets_that_loop_and_branch_end),
        cmocka_unit_test(movers_past_the_limit_are_left_out),
        cmocka_unit_test(a_visitor_opens_any_door_and_it_may_stay_open),
        cmocka_unit_test(only_a_visitor_is_rescued),
        cmocka_unit_test(a_rescued_visitor_stands_still),
        cmocka_unit_test(leaving_noclip_in_a_wall_finds_the_nearest_free_spot),
        cmocka_unit_test(walls_and_ladders_are_for_visitors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
