#include "bsp/patch.h"
#include "support/builder.h"
#include "support/test.h"

// Three rows along Y, each bent up by its own height.
static void add_arch(builder *level, float y, const float heights[3], bool reversed)
{
    bw_vec3 points[9];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            points[reversed ? 8 - 3 * row - column : 3 * row + column] =
                AT(100.3f * (float)column, y + 50 * (float)row, column == 1 ? heights[row] : 0);
    add_patch(level, points, 3, 3, PLAIN);
}

static const bw_vertex *grid_of(const bw_bsp *bsp, uint32_t face, bw_patch_size *size)
{
    bw_tessellation cuts = bw_tessellation_create(bsp);
    *size = bw_patch_grid_size(bsp, &cuts, face);
    bw_vertex *grid = keep(BW_NEW(bw_vertex, (size_t)size->width * size->height));
    bw_patch_grid(bsp, &cuts, face, grid);
    bw_tessellation_free(&cuts);
    return grid;
}

TEST(curves_are_cut_finer_than_straight_lines)
{
    builder *level = builder_create();
    add_arch(level, 0, (float[]){100, 100, 100}, false);
    bw_bsp bsp = builder_finish(level);
    bw_patch_size size;
    const bw_vertex *grid = grid_of(&bsp, 0, &size);
    assert_int_equal(size.width, 9);
    assert_int_equal(size.height, 2);
    assert_vec3_near(grid[4].position, 100.3f, 0, 50, 1e-3);
    assert_vec3_near(grid[4].normal, 0, 0, 1, 1e-3);
    assert_near(grid[2].texture[0], 0.25, 1e-6);
    bw_bsp_free(&bsp);
}

TEST(neighbours_share_every_vertex_of_their_edge)
{
    builder *level = builder_create();
    add_arch(level, 0, (float[]){7, 7, 7}, false);
    add_arch(level, 100, (float[]){7, 150, 300}, true);
    bw_bsp bsp = builder_finish(level);
    bw_patch_size gentle, steep;
    const bw_vertex *first = grid_of(&bsp, 0, &gentle), *second = grid_of(&bsp, 1, &steep);
    assert_int_equal(gentle.width, 17);
    assert_int_equal(steep.width, 17);
    for (uint32_t i = 1; i <= gentle.width; i++)
        assert_memory_equal(&first[gentle.width * gentle.height - i].position,
                            &second[steep.width * (steep.height - 1) + i - 1].position, sizeof(bw_vec3));
    bw_bsp_free(&bsp);
}

TEST(the_tip_of_a_cone_has_a_normal)
{
    builder *level = builder_create();
    add_patch(level,
              (bw_vec3[]){{50, 0, 0},
                          {50, 50, 0},
                          {0, 50, 0},
                          {25, 0, 25},
                          {25, 25, 25},
                          {0, 25, 25},
                          {0, 0, 50},
                          {0, 0, 50},
                          {0, 0, 50}},
              3, 3, PLAIN);
    bw_bsp bsp = builder_finish(level);
    bw_patch_size size;
    const bw_vertex *grid = grid_of(&bsp, 0, &size);
    assert_vec3_near(grid[size.width * (size.height - 1) + size.width / 2].normal, 0.485f, 0.485f, 0.728f, 0.01);
    bw_bsp_free(&bsp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_are_cut_finer_than_straight_lines),
        cmocka_unit_test(neighbours_share_every_vertex_of_their_edge),
        cmocka_unit_test(the_tip_of_a_cone_has_a_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
