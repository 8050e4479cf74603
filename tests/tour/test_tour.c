// Planning and playing tours. With maps as arguments, it checks and prints those maps' tours instead.
#include "collision/collision.h"
#include "support/builder.h"
#include "support/test.h"
#include "tour/tour.h"

#include <stdio.h>

enum { FPS = 60 };

typedef struct {
    double seconds;
    uint32_t frames_in_solid, cuts;
    float fastest_move, fastest_turn; ///< for each second, between cuts
    bw_bounds eyes;
    bw_view first, last;
    bool mover_moved;
} viewing;

static viewing watch(const char *map, double seconds)
{
    bw_error error;
    bw_level *level = bw_level_load(&(bw_level_request){.map = map, .with_collision = true}, &error);
    if (!level) {
        fail_msg("%s", error.message);
        return (viewing){0};
    }
    bw_tour *tour = bw_tour_create(level, (bw_tour_request){.seconds = seconds});
    bw_tour_plan(tour);
    bw_tour_player player = {.game = bw_game_start(level, (bw_rules){.visitor = true})};
    viewing seen = {
        .seconds = bw_tour_seconds(tour), .eyes = bw_bounds_empty(), .first = bw_tour_play(tour, &player, 0)};
    for (int frame = 0; frame < seen.seconds * FPS; frame++) {
        const struct bw_take *take = player.take;
        bw_view view = bw_tour_play(tour, &player, (double)frame / FPS);
        bw_snapshot movers = bw_game_snapshot(player.game, player.blend);
        bw_obstacles solids = {level->collision, movers.placements, movers.placement_count, BW_CONTENTS_SOLID, NULL};
        bw_shape near_plane = {.box = {bw_splat(-3), bw_splat(3)}};
        seen.frames_in_solid += bw_trace_obstacles(&solids, near_plane, view.eye, view.eye).start_solid;
        seen.mover_moved |= movers.placement_count && bw_length(movers.placements[0].origin) > 0;
        seen.cuts += take != player.take;
        if (frame && take == player.take) {
            seen.fastest_move = fmaxf(seen.fastest_move, FPS * bw_length(bw_sub(view.eye, seen.last.eye)));
            seen.fastest_turn =
                fmaxf(seen.fastest_turn, FPS * hypotf(view.pitch - seen.last.pitch, view.yaw - seen.last.yaw));
        }
        seen.eyes = bw_bounds_add_point(seen.eyes, view.eye);
        seen.last = view;
    }
    bw_game_destroy(player.game);
    bw_tour_destroy(tour);
    bw_level_close(level);
    return seen;
}

// A cramped cell with the spawn point, and behind a door a tall hall with pillars.
static const char *write_cell_and_hall(void)
{
    builder *level = builder_create();
    add_room(level, BOX(-128, -256, 0, 640, 256, 320), PLAIN);
    add_box(level, BOX(-128, -256, 0, 0, -48, 320), PLAIN);
    add_box(level, BOX(-128, 48, 0, 0, 256, 320), PLAIN);
    add_box(level, BOX(-128, -48, 96, 0, 48, 320), PLAIN);
    for (int i = 0; i < 6; i++) {
        bw_vec3 foot = AT((float)(200 + 60 * i), i % 2 ? 160.0f : -190.0f, 0);
        add_box(level, bw_bounds_translate(BOX(0, 0, 0, 32, 32, 320), foot), PLAIN);
    }
    add_entity(level, "classname", "info_player_start", "origin", "-100 0 24", "angle", "180");
    begin_model(level, "classname", "func_door", "angle", "-1");
    add_box(level, BOX(-16, -48, 0, 0, 48, 96), PLAIN);
    end_model(level);
    return write_level(scratch_folder(), "maps/a.bsp", level);
}

TEST(it_goes_calmly_through_a_door_to_the_better_room)
{
    const char *map = write_cell_and_hall();
    viewing seen = watch(map, 12);
    assert_near(seen.seconds, 12, 0);
    assert_int_equal(seen.cuts, 1);
    assert_int_equal(seen.frames_in_solid, 0);
    assert_true(seen.mover_moved);
    assert_true(seen.eyes.max.x > 150);
    assert_true(seen.fastest_move > 20 && seen.fastest_move < 220);
    assert_true(seen.fastest_turn < 12);
    viewing again = watch(map, 12);
    assert_vec3_near(again.last.eye, seen.last.eye.x, seen.last.eye.y, seen.last.eye.z, 0);
}

TEST(it_opens_at_the_intermission_camera_and_a_short_one_is_no_faster)
{
    builder *level = plain_room();
    add_entity(level, "classname", "info_player_intermission", "origin", "-220 -220 80", "angle", "45");
    viewing seen = watch(write_level(scratch_folder(), "maps/a.bsp", level), 0.5);
    assert_vec3_near(seen.first.eye, -220, -220, 80, 0);
    assert_near(seen.first.yaw, 45, 0);
    assert_near(seen.seconds, 0.5, 0);
    assert_true(seen.fastest_move > 20 && seen.fastest_move < 80);
}

TEST(one_spawn_point_in_a_bare_room_is_enough_for_a_walk)
{
    assert_true(watch(write_level(scratch_folder(), "maps/a.bsp", plain_room()), 6).fastest_move > 20);
}

TEST(a_level_with_no_floor_gets_a_look_round)
{
    builder *level = builder_create();
    add_box(level, BOX(200, -200, -200, 216, 200, 200), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "0 0 0", "angle", "180");
    viewing seen = watch(write_level(scratch_folder(), "maps/a.bsp", level), 0);
    assert_near(seen.seconds, 6, 0);
    assert_near(seen.fastest_move, 0, 0);
    assert_int_equal(seen.frames_in_solid, 0);
}

static void check_map(void **state)
{
    viewing seen = watch(*state, 0);
    printf("%s: %.0f s, at most %.0f units and %.1f degrees a second\n", (const char *)*state, seen.seconds,
           seen.fastest_move, seen.fastest_turn);
    assert_int_equal(seen.frames_in_solid, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_calmly_through_a_door_to_the_better_room),
        cmocka_unit_test(it_opens_at_the_intermission_camera_and_a_short_one_is_no_faster),
        cmocka_unit_test(one_spawn_point_in_a_bare_room_is_enough_for_a_walk),
        cmocka_unit_test(a_level_with_no_floor_gets_a_look_round),
    };
    int failures = argc > 1 ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 1; i < argc; i++) {
        const struct CMUnitTest one[] = {cmocka_unit_test_prestate(check_map, argv[i])};
        failures += cmocka_run_group_tests(one, NULL, NULL);
    }
    return failures;
}
