// The calls of include/bspwalk, on a room whose answers are known.
#include "base/thread.h"
#include "support/builder.h"
#include "support/test.h"

#include <bspwalk/locate.h>
#include <bspwalk/move.h>
#include <bspwalk/trace.h>

enum { OUTSIDE, WEST, EAST, FLOOR, AREA_COUNT };

// A room of 512 x 512 x 128 whose halves are two areas, with a pool in the west. Its floor is a third area.
static const char *write_room(const char *folder)
{
    bw_bounds inside = BOX(-256, -256, 0, 256, 256, 128);
    builder *room = builder_create();
    add_room(room, inside, STYLE(.shader = "textures/stone"));
    add_box(room, BOX(-256, 192, 0, -192, 256, 16), STYLE(.shader = "textures/pool", .contents = BW_CONTENTS_WATER));
    add_entity(room, "classname", "info_player_deathmatch", "origin", "-128 0 24", "angle", "90");
    for (int axis = 0; axis < 3; axis++) {
        add_split(room, (bw_plane){bw_axis_vector(axis, 1), bw_component(inside.min, axis)});
        add_split(room, (bw_plane){bw_axis_vector(axis, 1), bw_component(inside.max, axis)});
    }
    add_split(room, (bw_plane){{1, 0, 0}, 0});
    add_split(room, (bw_plane){{0, 0, 1}, -16});
    bw_bsp bsp = builder_finish(room);
    set_area(&bsp, AT(-128, 0, 64), WEST);
    set_area(&bsp, AT(128, 0, 64), EAST);
    set_area(&bsp, AT(128, 0, -8), FLOOR);
    const char *path = write_bytes(folder, "maps/room.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    return path;
}

static int open_room(void **state)
{
    *state = bw_level_open(write_room(scratch_folder()), NULL, 0, NULL);
    return *state ? 0 : -1;
}

static int close_room(void **state)
{
    bw_level_close(*state);
    return 0;
}

TEST(a_name_is_sought_in_the_games_given)
{
    const char *game = scratch_folder();
    write_room(game);
    write_text(game, "broken.pk3", "not an archive");
    bw_error error;
    assert_null(bw_level_open("cellar", &game, 1, &error));
    assert_int_equal(error.status, BW_NOT_FOUND);
    assert_contains(error.message, "cellar");
    assert_null(bw_level_open("cellar", &game, 1, NULL));
    assert_null(bw_level_open("@builtin", &game, 1, &error));
    assert_contains(error.message, "@builtin");

    bw_level *level = bw_level_open("room", &game, 1, &error);
    assert_non_null(level);
    assert_string_equal(bw_level_name(level), "room");
    assert_int_equal(bw_level_note_count(level), 1);
    assert_contains(bw_level_note(level, 0).message, "broken.pk3");
    bw_level_close(level);
}

TEST(points_boxes_and_lines_are_located)
{
    const bw_level *level = *state;
    bw_location west = bw_level_locate(level, AT(-9, 0, 9)), east = bw_level_locate(level, AT(9, 0, 9));
    assert_true(west.area == WEST);
    assert_true(east.area == EAST);
    assert_true(west.leaf != east.leaf);
    assert_true(west.cluster != east.cluster);

    int32_t areas[2];
    assert_int_equal(bw_level_areas_in_box(level, BOX(-9, -9, 9, 9, 9, 19), NULL, 0), 2);
    assert_int_equal(bw_level_areas_in_box(level, BOX(-9, -9, 9, 9, 9, 19), areas, 2), 2);
    assert_true(areas[0] == WEST);
    assert_true(areas[1] == EAST);

    bw_span spans[2];
    assert_int_equal(bw_level_spans_along(level, AT(50, 0, 9), AT(-150, 0, 9), NULL, 0), 2);
    assert_int_equal(bw_level_spans_along(level, AT(50, 0, 9), AT(-150, 0, 9), spans, 2), 2);
    assert_true(spans[0].area == EAST);
    assert_true(spans[1].area == WEST);
    assert_near(spans[0].to, 0.25, 1e-6);
    assert_near(bw_level_clearance(level, AT(236, 0, 64)), 20, 1e-3);
}

TEST(a_region_has_an_extent_a_roomiest_point_and_a_place_to_stand)
{
    const bw_level *level = *state;
    bw_extent extent;
    int32_t cluster = bw_level_locate(level, AT(9, 0, 9)).cluster;
    assert_true(bw_level_extent(level, BW_CLUSTER, cluster, &extent, NULL));
    assert_vec3_near(extent.bounds.min, 0, -256, 0, 1e-3);
    assert_vec3_near(extent.bounds.max, 256, 256, 128, 1e-3);

    bw_vec3 point;
    assert_true(bw_level_roomiest(level, BW_AREA, EAST, &point, NULL));
    assert_int_equal(bw_level_locate(level, point).area, EAST);
    assert_near(bw_level_clearance(level, point), 64, 64 * 0.02);
    assert_true(bw_level_stand(level, BW_AREA, EAST, &point, NULL));
    assert_int_equal(bw_level_locate(level, point).area, EAST);
    assert_near(point.z, 24, 0.5);
}

TEST(a_full_or_unknown_region_is_an_error)
{
    const bw_level *level = *state;
    bw_error error;
    bw_vec3 point;
    assert_false(bw_level_roomiest(level, BW_AREA, FLOOR, &point, &error));
    assert_int_equal(error.status, BW_NOT_FOUND);
    assert_contains(error.message, "room.bsp: area 3 has no free space");
    assert_false(bw_level_stand(level, BW_AREA, FLOOR, &point, &error));
    assert_contains(error.message, "area 3 has nowhere to stand");

    assert_int_equal(bw_level_region_count(level, BW_AREA), AREA_COUNT);
    assert_false(bw_level_stand(level, BW_AREA, AREA_COUNT, &point, &error));
    assert_int_equal(error.status, BW_USAGE);
    assert_false(bw_level_roomiest(level, BW_CLUSTER, -1, &point, &error));
    assert_contains(error.message, "has no cluster -1");
    assert_int_equal(bw_level_region_count(level, (bw_region_kind)1000), 0);
    assert_false(bw_level_stand(level, (bw_region_kind)1000, 0, &point, &error));
    assert_int_equal(error.status, BW_USAGE);
    assert_contains(error.message, "1000 is not a kind of region");
}

typedef struct {
    const bw_level *level;
    bw_extent extent;
} measuring;

static void measure(void *context)
{
    measuring *job = context;
    bw_level_extent(job->level, BW_AREA, WEST, &job->extent, NULL);
}

TEST(threads_may_ask_for_the_first_extent_together)
{
    enum { THREADS = 8 };
    measuring jobs[THREADS];
    bw_thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (measuring){.level = *state};
        threads[i] = bw_thread_start(measure, &jobs[i]);
    }
    for (int i = 0; i < THREADS; i++)
        bw_thread_join(threads[i]);
    for (int i = 0; i < THREADS; i++)
        assert_near(jobs[i].extent.volume, 256.0 * 512 * 128, 1);
}

TEST(shapes_stop_slide_and_name_what_they_hit)
{
    const bw_level *level = *state;
    bw_shape ray = {0}, sphere = {.radius = 10}, box = {.box = BOX(-20, -20, -20, 20, 20, 20)};
    bw_vec3 from = {0, 0, 64}, to = {400, 100, 64};
    bw_hit hit = bw_level_trace(level, ray, from, to, BW_MASK_PLAYER);
    assert_near(hit.end.x, 256 - BW_SKIN, 1e-3);
    assert_vec3_near(hit.normal, -1, 0, 0, 0);
    assert_true(hit.kind == BW_HIT_BRUSH);
    assert_true(hit.model == 0);
    assert_true(hit.entity == BW_NONE);
    assert_string_equal(bw_level_shader_name(level, hit.shader), "textures/stone");
    assert_null(bw_level_shader_name(level, BW_NONE));
    assert_near(bw_level_trace(level, sphere, from, to, BW_MASK_PLAYER).end.x, 246 - BW_SKIN, 1e-3);
    assert_vec3_near(bw_level_slide(level, box, from, to, BW_MASK_PLAYER).end, 236, 100, 64, 0.5);
    assert_int_equal(bw_level_trace(level, box, from, to, BW_MASK_LIQUID).kind, BW_HIT_NOTHING);
    assert_int_equal(bw_level_contents(level, AT(-200, 200, 8)), BW_CONTENTS_WATER);
}

TEST(a_player_runs_from_the_spawn_point_to_the_wall)
{
    bw_game *game = bw_game_start(*state, (bw_rules){0});
    for (int tick = 0; tick < 250; tick++)
        bw_game_tick(game, (bw_command){.forward = 127});
    assert_true(bw_game_player(game).on_ground);
    assert_vec3_near(bw_game_player(game).origin, 241, 0, 24, 0.5);
    assert_vec3_near(bw_game_eye(game, 1), 241, 0, 24 + BW_EYE_HEIGHT, 0.5);
    assert_near(bw_game_respawn(game).yaw, 90, 0);
    bw_game_destroy(game);
}

#define IN_ROOM(test) cmocka_unit_test_setup_teardown(test, open_room, close_room)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_sought_in_the_games_given),
        IN_ROOM(points_boxes_and_lines_are_located),
        IN_ROOM(a_region_has_an_extent_a_roomiest_point_and_a_place_to_stand),
        IN_ROOM(a_full_or_unknown_region_is_an_error),
        IN_ROOM(threads_may_ask_for_the_first_extent_together),
        IN_ROOM(shapes_stop_slide_and_name_what_they_hit),
        IN_ROOM(a_player_runs_from_the_spawn_point_to_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
