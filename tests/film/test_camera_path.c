// Interpolating and timing key frames.
#include "base/memory.h"
#include "film/camera_path.h"
#include "support/test.h"

#define KEY(x, y, yaw, time) ((bw_view){{x, y, 0}, 0, yaw, time})

TEST(the_path_meets_each_key_with_no_jump_in_speed)
{
    const bw_view keys[] = {KEY(0, 0, 0, 0), KEY(100, 0, 0, 1), KEY(500, 300, 0, 3), KEY(500, 300, 0, 4)};
    for (size_t i = 0; i < BW_COUNT(keys); i++)
        assert_vec3_near(bw_camera_path_at(keys, 4, keys[i].time).eye, keys[i].eye.x, keys[i].eye.y, 0, 1e-3);
    float before = bw_camera_path_at(keys, 4, 0.99).eye.x, after = bw_camera_path_at(keys, 4, 1.01).eye.x;
    assert_near(after - 100, 100 - before, 0.05);
    // It neither swings out before a turn nor drifts during a rest.
    assert_vec3_near(bw_camera_path_at(keys, 4, 3.5).eye, 500, 300, 0, 1e-3);
    assert_near(bw_camera_path_at(keys, 4, 0.7).eye.y, 0, 1e-3);
}

TEST(yaw_turns_the_shorter_way_and_equal_times_cut)
{
    const bw_view keys[] = {KEY(0, 0, 350, 0), KEY(0, 0, 10, 2), KEY(900, 0, 90, 2), KEY(1000, 0, 90, 3)};
    assert_near(remainder(bw_camera_path_at(keys, 4, 1).yaw, 360), 0, 1e-3);
    assert_near(bw_camera_path_at(keys, 4, 1.999).eye.x, 0, 1e-3);
    assert_near(bw_camera_path_at(keys, 4, 2).eye.x, 900, 1e-3);
    assert_near(bw_camera_path_at(keys, 4, 7).eye.x, 1000, 1e-3);
}

TEST(keys_without_times_get_an_even_pace)
{
    bw_view keys[] = {KEY(0, 0, 0, 0), KEY(100, 0, 0, 0), KEY(400, 0, 0, 0)};
    assert_true(bw_camera_path_schedule(keys, 3, 8, NULL));
    assert_near(keys[1].time, 2, 1e-6);
    assert_near(keys[2].time, 8, 1e-6);
    bw_error error;
    keys[1].time = 9;
    assert_false(bw_camera_path_schedule(keys, 3, -1, &error));
    assert_contains(error.message, "view 3 is reached at 8 s, before view 2 at 9 s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_meets_each_key_with_no_jump_in_speed),
        cmocka_unit_test(yaw_turns_the_shorter_way_and_equal_times_cut),
        cmocka_unit_test(keys_without_times_get_an_even_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
