#include "bsp/locate.h"
#include "support/builder.h"
#include "support/test.h"

static bw_bsp quartered_room(void)
{
    builder *level = plain_room();
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    add_split(level, (bw_plane){{1, -1, 0}, 0});
    return builder_finish(level);
}

static int32_t cluster_at(const bw_bsp *bsp, bw_vec3 point)
{
    return bsp->leaves[bw_leaf_at(bsp, point)].cluster;
}

TEST(a_point_on_a_plane_is_behind_it)
{
    bw_bsp bsp = quartered_room();
    assert_int_equal(cluster_at(&bsp, AT(50, 10, 0)), 0);
    assert_int_equal(cluster_at(&bsp, AT(50, 60, 0)), 1);
    assert_int_equal(cluster_at(&bsp, AT(0, -60, 0)), 2);
    assert_int_equal(cluster_at(&bsp, AT(0, 0, -5000)), -1);
    bw_bsp_free(&bsp);
}

typedef struct {
    const bw_bsp *bsp;
    bw_buffer clusters;
} visits;

static void note_cluster(void *context, uint32_t leaf)
{
    visits *seen = context;
    bw_buffer_print(&seen->clusters, "%d", seen->bsp->leaves[leaf].cluster);
}

static const char *clusters_in(const bw_bsp *bsp, bw_bounds box)
{
    visits seen = {.bsp = bsp};
    bw_leaves_in_box(bsp, box, note_cluster, &seen);
    return keep(seen.clusters.items);
}

TEST(a_box_visits_the_leaves_that_it_touches_front_first)
{
    bw_bsp bsp = quartered_room();
    assert_string_equal(clusters_in(&bsp, BOX(-1, -1, 0, 1, 1, 1)), "0123");
    assert_string_equal(clusters_in(&bsp, BOX(10, 0, 0, 20, 9, 1)), "0");
    assert_string_equal(clusters_in(&bsp, BOX(10, 0, 0, 20, 11, 1)), "01");
    assert_string_equal(clusters_in(&bsp, BOX(0, 50, 0, 0, 50, 0)), "3");
    bw_bsp_free(&bsp);
}

TEST(clusters_see_what_their_row_says)
{
    bw_bsp bsp = quartered_room();
    set_unseen(&bsp, AT(50, 10, 0), AT(-50, 10, 0));
    assert_false(bw_cluster_visible(&bsp, 0, 3));
    assert_true(bw_cluster_visible(&bsp, 0, 2));
    assert_false(bw_cluster_visible(&bsp, 0, -1));
    assert_true(bw_cluster_visible(&bsp, -1, 3));
    bw_bsp_free(&bsp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_on_a_plane_is_behind_it),
        cmocka_unit_test(a_box_visits_the_leaves_that_it_touches_front_first),
        cmocka_unit_test(clusters_see_what_their_row_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
