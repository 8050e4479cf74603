#include "base/limits.h"
#include "support/playground.h"
#include "support/test.h"

#define CUBE BOX(0, 0, 0, 64, 64, 64)

static bw_hit sweep(const bw_level *level, bw_shape shape, bw_vec3 from, bw_vec3 to)
{
    return bw_trace(level->collision, shape, from, to, BW_MASK_PLAYER);
}

static bw_level *lone_cube(build_style look)
{
    builder *level = builder_create();
    add_box(level, CUBE, look);
    return level_with_collision(level);
}

/// 128 square, facing up, with its middle column of control points at `bulge`.
static void add_sheet(builder *level, float bulge, build_style look)
{
    bw_vec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[row * 3 + column] = AT((float)column * 64, (float)row * 64, column == 1 ? bulge : 0);
    add_patch(level, points, 3, 3, look);
}

TEST(a_sweep_stops_a_skin_short_and_says_what_it_hit)
{
    bw_level *level = lone_cube(STYLE(.shader = "textures/ice", .surface_flags = BW_SURFACE_SLICK));
    bw_hit hit = sweep(level, PLAYER_BOX, AT(32, 32, 200), AT(32, 32, 0));
    assert_vec3_near(hit.end, 32, 32, 88.125f, 1e-4);
    assert_vec3_near(hit.normal, 0, 0, 1, 0);
    assert_true(hit.kind == BW_HIT_BRUSH);
    assert_true(hit.model == 0);
    assert_true(hit.entity == BW_NONE);
    assert_true(!hit.start_solid);
    assert_string_equal(level->bsp.shaders[hit.shader].name, "textures/ice");
    assert_true(hit.surface_flags == BW_SURFACE_SLICK);
    assert_true(hit.contents == BW_CONTENTS_SOLID);

    hit = sweep(level, RAY, AT(-10, 32, 65), AT(100.1f, 32, 65));
    assert_true(hit.fraction == 1);
    assert_true(hit.end.x == 100.1f);
    assert_true(hit.kind == BW_HIT_NOTHING);
    bw_level_close(level);
}

TEST(a_shape_may_leave_what_it_starts_in)
{
    bw_level *level = lone_cube(PLAIN);
    const bw_shape shapes[] = {RAY, PLAYER_BOX, SPHERE(10)};
    for (size_t i = 0; i < BW_COUNT(shapes); i++) {
        bw_hit leaving = sweep(level, shapes[i], AT(32, 32, 32), AT(32, 32, 200));
        assert_true(leaving.start_solid);
        assert_true(!leaving.all_solid);
        assert_true(leaving.fraction == 1);
        bw_hit staying = sweep(level, shapes[i], AT(32, 32, 32), AT(32, 32, 40));
        assert_true(staying.start_solid);
        assert_true(staying.all_solid);
        assert_true(staying.fraction == 0);
    }
    assert_true(sweep(level, PLAYER_BOX, AT(32, 32, 88), AT(32, 32, 88)).all_solid);
    assert_false(sweep(level, PLAYER_BOX, AT(32, 32, 88.01f), AT(32, 32, 88.01f)).start_solid);
    bw_level_close(level);
}

TEST(the_mask_chooses_contents)
{
    bw_level *level = lone_cube(STYLE(.contents = BW_CONTENTS_WATER));
    assert_true(sweep(level, RAY, AT(32, 32, 100), AT(32, 32, 1)).fraction == 1);
    assert_true(bw_trace(level->collision, RAY, AT(32, 32, 100), AT(32, 32, 1), BW_MASK_LIQUID).fraction < 1);
    assert_int_equal(bw_point_contents(level->collision, AT(32, 32, 64)), BW_CONTENTS_WATER);
    assert_int_equal(bw_point_contents(level->collision, AT(32, 32, 64.01f)), 0);
    bw_level_close(level);
}

TEST(a_sphere_touches_edges_and_corners_truly)
{
    bw_level *level = lone_cube(PLAIN);
    float reach = 16 + BW_SKIN, edge = 64 + reach / sqrtf(2), corner = 64 + reach / sqrtf(3);
    assert_vec3_near(sweep(level, SPHERE(16), AT(164, 164, 32), AT(32, 32, 32)).end, edge, edge, 32, 1e-3);
    bw_hit hit = sweep(level, SPHERE(16), AT(164, 164, 164), AT(32, 32, 32));
    assert_vec3_near(hit.end, corner, corner, corner, 1e-3);
    assert_vec3_near(hit.normal, 0.57735f, 0.57735f, 0.57735f, 1e-4);
    // Within the radius of two planes, but 17 from their edge.
    assert_true(sweep(level, SPHERE(16), AT(76, 76, -100), AT(76, 76, 200)).fraction == 1);
    bw_level_close(level);
}

TEST(a_sphere_rolls_over_seams)
{
    builder *floor = builder_create();
    add_box(floor, CUBE, PLAIN);
    add_box(floor, BOX(64, 0, 0, 128, 64, 64), PLAIN);
    bw_level *level = level_with_collision(floor);
    assert_true(sweep(level, SPHERE(16), AT(32, 32, 80.1f), AT(100, 32, 80.1f)).fraction == 1);
    bw_level_close(level);
}

TEST(patches_are_coarse_and_one_sided)
{
    builder *arch = builder_create();
    add_sheet(arch, 64, STYLE(.shader = "textures/arch"));
    bw_level *level = level_with_collision(arch);
    // The curve is 24 high a quarter of the way along, but it collides as two slopes that meet at 32.
    assert_near(sweep(level, RAY, AT(32, 64, 100), AT(32, 64, -100)).end.z, 16.14, 0.01);
    assert_near(sweep(level, SPHERE(10), AT(64, 64, 100), AT(64, 64, -100)).end.z, 42.125, 0.001);
    assert_near(sweep(level, PLAYER_BOX, AT(64, 64, 100), AT(64, 64, -100)).end.z, 56.125, 0.001);
    const bw_shape shapes[] = {RAY, PLAYER_BOX, SPHERE(10)};
    for (size_t i = 0; i < BW_COUNT(shapes); i++) {
        bw_hit hit = sweep(level, shapes[i], AT(30, 64, 100), AT(30, 64, -100));
        assert_int_equal(hit.kind, BW_HIT_PATCH);
        assert_string_equal(level->bsp.shaders[level->bsp.faces[hit.index].shader].name, "textures/arch");
        assert_true(sweep(level, shapes[i], AT(30, 64, -100), AT(30, 64, 100)).fraction == 1);
        assert_int_equal(sweep(level, shapes[i], AT(32, 64, 16), AT(32, 64, 16)).start_solid, i > 0);
    }
    bw_level_close(level);
}

TEST(inline_models_move_and_turn)
{
    builder *room = plain_room();
    begin_model(room, "classname", "func_static");
    add_box(room, BOX(0, -8, 0, 100, 8, 64), PLAIN);
    end_model(room);
    bw_level *level = level_with_collision(room);
    assert_true(sweep(level, RAY, AT(50, 50, 32), AT(50, -50, 32)).fraction == 1);

    bw_placement turned = {1, 7, {10, 0, 0}, {0, 90, 0}};
    bw_obstacles obstacles = {level->collision, &turned, 1, BW_MASK_PLAYER, NULL};
    bw_hit hit = bw_trace_obstacles(&obstacles, RAY, AT(100, 50, 32), AT(-300, 50, 32));
    assert_vec3_near(hit.end, 18.125f, 50, 32, 1e-3);
    assert_vec3_near(hit.normal, 1, 0, 0, 1e-6);
    assert_true(hit.model == 1);
    assert_true(hit.entity == 7);
    assert_int_equal(bw_obstacle_contents(&obstacles, AT(10, 90, 32), UINT32_MAX), BW_CONTENTS_SOLID);
    bw_level_close(level);
}

TEST(a_tie_goes_to_the_leaf_that_is_reached_first)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        // A low wall and a high one meet in a corner, and each is in a leaf of its own.
        builder *corner = builder_create();
        add_box(corner, BOX(16, -64, -64, 32, 64, -4), PLAIN);
        add_box(corner, BOX(-64, 16, 4, 64, 32, 64), PLAIN);
        add_split(corner, (bw_plane){{0, 0, 1}, 0});
        bw_level *level = level_with_collision(corner);
        bw_hit hit = sweep(level, PLAYER_BOX, AT(0.875f, 0.875f, 0), AT(5, 5, (float)sign));
        assert_true(hit.fraction == 0);
        assert_vec3_near(hit.normal, sign > 0 ? -1 : 0, sign > 0 ? 0 : -1, 0, 0);
        bw_level_close(level);
    }
}

TEST(every_shape_slides_and_steps)
{
    builder *room = plain_room();
    add_box(room, BOX(64, -256, 0, 256, 256, 18), PLAIN);
    add_box(room, BOX(-256, -256, 0, -64, 256, 20), PLAIN);
    bw_level *level = level_with_collision(room);
    bw_obstacles obstacles = {.world = level->collision, .mask = BW_MASK_PLAYER};
    const struct {
        bw_shape shape;
        float below, beside;
    } cases[] = {{RAY, 0, 0}, {PLAYER_BOX, 24, 15}, {SPHERE(10), 10, 10}};
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        float z = cases[i].below + BW_SKIN, gap = cases[i].beside + BW_SKIN;
        assert_vec3_near(bw_trace_sliding(&obstacles, cases[i].shape, AT(0, 0, z), AT(150, 0, z)).end, 150, 0, z + 18,
                         0.01);
        assert_vec3_near(bw_trace_sliding(&obstacles, cases[i].shape, AT(0, 0, z), AT(-100, 50, z)).end, gap - 64, 50,
                         z, 0.1);
        assert_vec3_near(bw_trace_sliding(&obstacles, cases[i].shape, AT(200, 200, 60), AT(300, 330, 70)).end,
                         256 - gap, 256 - gap, 70, 0.2);
    }
    bw_level_close(level);
}

TEST(a_map_that_asks_for_too_much_is_refused)
{
    builder *huge = builder_create();
    bw_vec3 points[5 * 5];
    for (int i = 0; i < 5 * 5; i++)
        points[i] = AT((float)i, (float)(i % 5), i % 2 ? 1.6e7f : -1.6e7f);
    add_patch(huge, points, 5, 5, PLAIN);
    add_box(huge, CUBE, PLAIN);
    bw_bsp bsp = builder_finish(huge);
    // Raise the middle of every span, so that rows and columns both curve.
    for (uint32_t i = 0; i < 5 * 5; i++)
        bsp.vertices[bsp.faces[0].first_vertex + i].position.z = i % 5 % 2 || i / 5 % 2 ? 1.6e7f : -1.6e7f;
    bw_error error;
    assert_null(bw_collision_create(&bsp, &error));
    assert_int_equal(error.status, BW_LIMIT);

    bsp.brushes[0].side_count = BW_LIMIT_BRUSH_SIDES + 1;
    assert_null(bw_collision_create(&bsp, &error));
    assert_contains(error.message, text_of("brush 0 has %d sides", BW_LIMIT_BRUSH_SIDES + 1));
    bw_bsp_free(&bsp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_a_skin_short_and_says_what_it_hit),
        cmocka_unit_test(a_shape_may_leave_what_it_starts_in),
        cmocka_unit_test(the_mask_chooses_contents),
        cmocka_unit_test(a_sphere_touches_edges_and_corners_truly),
        cmocka_unit_test(a_sphere_rolls_over_seams),
        cmocka_unit_test(patches_are_coarse_and_one_sided),
        cmocka_unit_test(inline_models_move_and_turn),
        cmocka_unit_test(a_tie_goes_to_the_leaf_that_is_reached_first),
        cmocka_unit_test(every_shape_slides_and_steps),
        cmocka_unit_test(a_map_that_asks_for_too_much_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
