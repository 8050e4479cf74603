// Each game's player, ladders and classes.
#include "game/spawn.h"
#include "support/playground.h"
#include "support/test.h"

#define STANDING 24.125f

static builder *field(void)
{
    builder *level = builder_create();
    add_box(level, BOX(-2048, -2048, -16, 2048, 2048, 0), PLAIN);
    return level;
}

static playground start_as(const char *profile, builder *level)
{
    playground play = {.level = level_with_collision(level)};
    play.level->bsp.profile = bw_profile_named(profile);
    play.game = bw_game_create(&play.level->bsp, &play.level->entities, play.level->collision, (bw_rules){0});
    bw_game_place(play.game, AT(0, 0, STANDING));
    return play;
}

TEST(each_game_has_its_own_player)
{
    static const struct {
        const char *profile;
        float speed, half_width, eye, peak, step;
    } games[] = {
        {"quake3", 320, 15, 26, 48.5f, 18},    {"quakelive", 320, 15, 26, 50.4f, 22},
        {"xonotic", 360, 16, 35, 45, 31},      {"jedi", 250, 15, 36, 33.7f, 18},
        {"warsow", 320, 16, 30, 44.8f, 18},    {"wolfenstein", 256, 18, 40, 48.5f, 18},
        {"tremulous", 320, 15, 24, 32.2f, 18}, {"smokinguns", 200, 14, 26, 41.6f, 22},
    };
    for (size_t i = 0; i < BW_COUNT(games); i++) {
        builder *level = field();
        add_box(level, BOX(600, -64, 0, 900, 64, games[i].step), PLAIN);
        add_box(level, BOX(700, -64, 0, 900, 64, 2 * games[i].step + 1), PLAIN);
        playground play = start_as(games[i].profile, level);
        assert_near(bw_game_eye(play.game, 1).z, STANDING + games[i].eye, 0);
        float peak = 0;
        for (int tick = 0; tick < 150; tick++)
            peak = fmaxf(peak, HOLD(play, 1, .up = 127).origin.z - STANDING);
        assert_near(peak, games[i].peak, 0.3);
        assert_near(HOLD(play, 150, .forward = 127).velocity.x, games[i].speed, 0);
        assert_vec3_near(HOLD(play, 400, .forward = 127).origin, 700 - games[i].half_width, 0, STANDING + games[i].step,
                         0.2);
        stop_playing(play);
    }
}

/// How high the player is after a second of walking at a ladder, with the view at that pitch.
static float height_climbed(const char *profile, float pitch)
{
    builder *level = field();
    add_box(level, BOX(24, -64, 0, 200, 64, 600), STYLE(.shader = "ladder", .surface_flags = BW_SURFACE_LADDER));
    add_box(level, BOX(0, -64, 0, 24, 64, 600), STYLE(.shader = "volume", .contents = BW_CONTENTS_LADDER));
    playground play = start_as(profile, level);
    float height = HOLD(play, 125, .forward = 127, .pitch = pitch).origin.z - STANDING;
    stop_playing(play);
    return height;
}

TEST(ladders_follow_each_games_rule)
{
    assert_near(height_climbed("quake3", -45), 0, 0.01);
    assert_in_range(height_climbed("jedi", -45), 100, 175);
    assert_in_range(height_climbed("warsow", -20), 180, 250);
    assert_near(height_climbed("warsow", -10), 0, 0.2);
    assert_in_range(height_climbed("tremulous", -45), 150, 320);
    assert_in_range(height_climbed("wolfenstein", 0), 120, 230);
    assert_near(height_climbed("wolfenstein", 45), 0, 0.2);
}

TEST(a_climber_gets_off_at_the_top)
{
    static const char *const profiles[] = {"warsow", "unvanquished", "wolfenstein"};
    for (size_t i = 0; i < BW_COUNT(profiles); i++) {
        builder *level = field();
        add_box(level, BOX(24, -64, 0, 2000, 64, 200), STYLE(.shader = "ladder", .surface_flags = BW_SURFACE_LADDER));
        playground play = start_as(profiles[i], level);
        bw_player_state player = HOLD(play, 450, .forward = 127, .pitch = -45);
        assert_true(player.on_ground);
        assert_near(player.origin.z, 200 + STANDING, 0.2);
        stop_playing(play);
    }
}

static float distance_walked(const char *profile, const char *class_name)
{
    builder *level = field();
    begin_model(level, "classname", class_name);
    add_box(level, BOX(100, -64, 0, 116, 64, 128), PLAIN);
    end_model(level);
    playground play = start_as(profile, level);
    float x = HOLD(play, 125, .forward = 127).origin.x;
    stop_playing(play);
    return x;
}

TEST(a_class_is_solid_only_in_its_own_game)
{
    assert_true(distance_walked("jedi", "func_glass") < 100);
    assert_true(distance_walked("wolfenstein", "script_mover") < 100);
    assert_true(distance_walked("xonotic", "func_wall") < 100);
    assert_true(distance_walked("quake3", "func_glass") > 200);
    assert_true(distance_walked("nexuiz", "func_wall") > 200);
}

TEST(a_games_own_spawn_points_are_used)
{
    builder *level = field();
    add_entity(level, "classname", "info_player_intermission", "origin", "0 0 300");
    add_entity(level, "classname", "team_alien_spawn", "origin", "500 0 4");
    playground play = start_as("tremulous", level);
    bw_game_respawn(play.game);
    assert_vec3_near(bw_game_player(play.game).origin, 500, 0, 33, 0);
    assert_true(bw_is_spawn_class(&play.level->bsp, "team_alien_spawn"));
    assert_false(bw_is_spawn_class(&play.level->bsp, "info_player_intermission"));
    stop_playing(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_has_its_own_player),      cmocka_unit_test(ladders_follow_each_games_rule),
        cmocka_unit_test(a_climber_gets_off_at_the_top),     cmocka_unit_test(a_class_is_solid_only_in_its_own_game),
        cmocka_unit_test(a_games_own_spawn_points_are_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
