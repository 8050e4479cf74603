// The box tree against testing every box.
#include "base/box_tree.h"
#include "base/random.h"
#include "support/test.h"

enum { BOXES = 500 };

// On a coarse grid, so that many only touch, and many are the same.
static bw_bounds box_numbered(uint64_t number)
{
    uint64_t bits = bw_hash64(number);
    bw_vec3 low = {(float)(bits & 15), (float)(bits >> 4 & 7), (float)(bits >> 8 & 1)};
    return (bw_bounds){low, bw_add(low, bw_splat((float)(bits >> 12 & 3)))};
}

static bool count_visit(void *context, uint32_t number)
{
    ((uint32_t *)context)[number]++;
    return true;
}

static bool stop_at_first(void *context, uint32_t number)
{
    (void)number;
    ++*(uint32_t *)context;
    return false;
}

TEST(a_query_visits_each_touching_box_once)
{
    bw_box_tree tree = {0};
    uint32_t visited = 0;
    bw_box_tree_build(&tree, NULL);
    bw_box_tree_query(&tree, box_numbered(0), stop_at_first, &visited);
    for (uint32_t i = 0; i < BOXES; i++)
        BW_PUSH(tree.boxes, (bw_boxed){box_numbered(i < 20 ? 0 : i), i});
    bw_box_tree_build(&tree, NULL);
    bw_box_tree_query(&tree, box_numbered(0), stop_at_first, &visited);
    assert_int_equal(visited, 1);
    for (uint32_t query = BOXES; query < 2 * BOXES; query++) {
        uint32_t visits[BOXES] = {0};
        bw_box_tree_query(&tree, box_numbered(query), count_visit, visits);
        for (uint32_t i = 0; i < BOXES; i++)
            assert_int_equal(visits[i], bw_bounds_overlap(box_numbered(i < 20 ? 0 : i), box_numbered(query)));
    }
    bw_box_tree_free(&tree);
}

TEST(a_segment_visits_the_boxes_that_it_crosses_and_few_more)
{
    for (int cancelled = 0; cancelled < 2; cancelled++) {
        bw_box_tree tree = {0};
        for (uint32_t i = 0; i < BOXES; i++)
            BW_PUSH(tree.boxes, (bw_boxed){{{2 * (float)i, 0, 0}, {2 * (float)i + 1, 1, 1}}, i});
        const atomic_bool cancel = cancelled;
        bw_box_tree_build(&tree, &cancel);
        uint32_t visits[BOXES] = {0};
        uint32_t tested =
            bw_box_tree_query_segment(&tree, (bw_vec3){239, 1, 0.5f}, (bw_vec3){200, 0, 0.5f}, count_visit, visits);
        for (uint32_t i = 100; i < 120; i++)
            assert_int_equal(visits[i], 1);
        assert_in_range(tested, 20, cancelled ? BOXES + 1 : BOXES / 5);
        bw_box_tree_free(&tree);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_query_visits_each_touching_box_once),
                                       cmocka_unit_test(a_segment_visits_the_boxes_that_it_crosses_and_few_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
