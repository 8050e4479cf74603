#include "support/playground.h"
#include "support/soak.h"
#include "support/test.h"

enum { TICKS = 10000 };

/// Closes the level.
static void check_soak(bw_level *level, uint64_t seed)
{
    for (bw_body body = 0; body < BW_BODY_COUNT; body++) {
        soak_result result = {0};
        soak(level, body, TICKS, seed, &result);
        assert_int_equal(result.ticks, TICKS);
        assert_int_equal(result.inside, 0);
        assert_int_equal(result.through, 0);
    }
    bw_level_close(level);
}

TEST(no_body_enters_or_passes_a_brush)
{
    check_soak(builtin_level(), 3);
}

TEST(nor_does_any_on_real_maps)
{
    const char *const maps[] = {"oa_dm1", "oa_dm3", "oa_shouse"};
    for (size_t i = 0; i < BW_COUNT(maps); i++)
        check_soak(openarena_with_collision(maps[i]), i);
}

TEST(the_soak_notices_a_floor_that_does_not_hold)
{
    builder *thin = builder_create();
    add_box(thin, BOX(-512, -512, -0.25f, 512, 512, 0), STYLE(.contents = BW_CONTENTS_WATER));
    add_entity(thin, "classname", "info_player_start", "origin", "0 0 300");
    bw_level *level = level_with_collision(thin);
    level->bsp.shaders[level->bsp.brushes[0].shader].contents = BW_CONTENTS_SOLID; // too late for the collision
    soak_result box = {0}, point = {0};
    soak(level, BW_BODY_BOX, 150, 1, &box);
    soak(level, BW_BODY_POINT, 150, 1, &point);
    assert_true(box.inside == 1);
    assert_true(point.through == 1);
    bw_level_close(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_body_enters_or_passes_a_brush),
        cmocka_unit_test(nor_does_any_on_real_maps),
        cmocka_unit_test(the_soak_notices_a_floor_that_does_not_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
