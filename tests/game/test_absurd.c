// Levels that make no sense. The player must stay somewhere, and the sanitizers must find nothing.
#include "game/mover_poses.h"
#include "support/playground.h"
#include "support/soak.h"
#include "support/test.h"

#define PICK(random, table) (table)[bw_random_below(random, BW_COUNT(table))]

static void play_on(playground play, bw_random *random)
{
    bw_command command = {0};
    for (int tick = 0; tick < 200; tick++) {
        vary_command(&command, random);
        bw_game_tick(play.game, command);
        if (tick % 50 == 0)
            bw_game_use(play.game, command.pitch, command.yaw);
        assert_true(bw_finite(bw_game_eye(play.game, 0.5f)));
    }
    bw_game *poses = bw_mover_poses_create(&play.level->bsp, &play.level->entities);
    bw_snapshot shown = bw_mover_poses_at(poses, (bw_view){.time = 1e7});
    for (uint32_t i = 0; i < shown.placement_count; i++) {
        assert_true(bw_finite(shown.placements[i].origin));
        assert_true(bw_finite(shown.placements[i].angles));
    }
    bw_game_destroy(poses);
    stop_playing(play);
}

TEST(any_keys_give_a_game)
{
    static const char *const classes[] = {
        "func_door",        "func_plat",          "func_button", "func_train",   "func_bobbing", "func_pendulum",
        "func_rotating",    "func_door_rotating", "path_corner", "path_corner",  "trigger_push", "trigger_teleport",
        "trigger_multiple", "trigger_hurt",       "target_push", "target_delay", "target_relay",
    };
    static const char *const keys[] = {"speed", "wait",   "lip",        "height",   "phase",
                                       "angle", "origin", "spawnflags", "distance", "team"};
    static const char *const values[] = {"0",      "-1", "1", "5", "1e-40", "-1e-9", "1e30", "-1e30 1e30 1e30",
                                         "0 0 90", "nan"};
    static const char *const names[] = {"a", "b", "c"};
    bw_random random = {1};
    for (int round = 0; round < 60; round++) {
        builder *level = plain_room();
        set_worldspawn(level, "gravity", round % 2 ? "800" : PICK(&random, values));
        for (int i = 0; i < 12; i++) {
            const char *pairs[] = {"classname",
                                   PICK(&random, classes),
                                   "target",
                                   NULL,
                                   i % 2 ? "targetname" : "unused",
                                   NULL,
                                   NULL,
                                   NULL,
                                   NULL,
                                   NULL,
                                   NULL};
            for (int pair = 1; pair < 5; pair++) {
                pairs[2 * pair] = pair < 3 ? pairs[2 * pair] : PICK(&random, keys);
                pairs[2 * pair + 1] = pair < 3 ? PICK(&random, names) : PICK(&random, values);
            }
            add_entity_pairs(level, pairs, true);
            add_box(level, BOX(-100, -100, 0, 100, 100, 8), PLAIN);
            end_model(level);
        }
        play_on(start_playing(level, (bw_rules){.visitor = round % 3 == 0}, AT(0, 0, 33)), &random);
    }
}

TEST(any_planes_give_a_game)
{
    static const float values[] = {0, 1e-30f, -1, 0.5f, 3, 1e7f, -1e7f};
    bw_random random = {2};
    for (int round = 0; round < 60; round++) {
        playground play = {.level = level_with_collision(plain_room())};
        bw_bsp *bsp = &play.level->bsp;
        for (int i = 0; i < 12; i++) {
            bw_plane *plane = &bsp->planes[bw_random_below(&random, bsp->plane_count)];
            float *const fields[] = {&plane->normal.x, &plane->normal.y, &plane->normal.z, &plane->distance};
            float *field = PICK(&random, fields);
            *field = PICK(&random, values);
        }
        bw_collision_destroy(play.level->collision);
        play.level->collision = bw_collision_create(bsp, NULL);
        bw_rules rules = {.visitor = round % 2, .body = (bw_body)(round % BW_BODY_COUNT)};
        play.game = bw_game_create(bsp, &play.level->entities, play.level->collision, rules);
        play_on(play, &random);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_keys_give_a_game),
        cmocka_unit_test(any_planes_give_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
