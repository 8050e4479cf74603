// The coverage buffer against a ray through each pixel.
#include "base/random.h"
#include "support/builder.h"
#include "support/test.h"
#include "visibility/occlusion/buffer.h"

enum { WIDTH = 100, HEIGHT = 60, TRIANGLES = 60, BOTH_SIDES = BW_FRONT_FACING | BW_BACK_FACING };

static bw_camera camera_at(bw_view view)
{
    return bw_camera_of(view, 90, (float)WIDTH / HEIGHT);
}

static bw_occlusion_buffer start(bw_camera camera)
{
    bw_occlusion_buffer buffer = {0};
    bw_projection projection = bw_camera_projection(&camera, 10000);
    bw_occlusion_buffer_clear(&buffer, bw_viewport_of(&projection, camera.mirrored, WIDTH, HEIGHT));
    return buffer;
}

// A rectangle at `x` that faces the origin, as two walls.
static void add_wall(bw_occlusion_buffer *buffer, float x, float left, float right, uint32_t order)
{
    bw_vec3 a = {x, left, -x}, b = {x, left, x}, c = {x, right, x}, d = {x, right, -x};
    bw_occlusion_add_occluder(buffer, (bw_vec3[]){a, b, c}, order);
    bw_occlusion_add_occluder(buffer, (bw_vec3[]){a, c, d}, order);
}

// How far ahead the ray meets the triangle's front, or FLT_MAX.
static float ray_distance(const bw_camera *camera, bw_vec3 along, const bw_vec3 corners[3])
{
    bw_vec3 normal = bw_cross(bw_sub(corners[2], corners[0]), bw_sub(corners[1], corners[0]));
    if (bw_dot(normal, along) >= 0)
        return FLT_MAX;
    float ahead = bw_dot(normal, bw_sub(corners[0], camera->eye)) / bw_dot(normal, along);
    bw_vec3 point = bw_add_scaled(camera->eye, along, ahead);
    for (int i = 0; i < 3; i++)
        if (bw_dot(normal, bw_cross(bw_sub(point, corners[i]), bw_sub(corners[(i + 1) % 3], corners[i]))) < 0)
            return FLT_MAX;
    return (camera->clipped ? ahead > 0 && bw_plane_distance(camera->clip, point) > 0 : ahead > 4) ? ahead : FLT_MAX;
}

static void find_seen(const bw_camera *camera, bw_vec3 triangles[][3], bool *seen)
{
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        int column = pixel % WIDTH, row = pixel / WIDTH, first = -1;
        bw_vec3 along = bw_rotate(camera->axes, AT(1, (1 - (float)(2 * column + 1) / WIDTH) * camera->half_width,
                                                   ((float)(2 * row + 1) / HEIGHT - 1) * camera->half_height));
        float nearest = FLT_MAX;
        for (int i = 0; i < TRIANGLES; i++) {
            float ahead = ray_distance(camera, along, triangles[i]);
            if (ahead < nearest)
                nearest = ahead, first = i;
        }
        if (first >= 0)
            seen[first] = true;
    }
}

static bw_vec3 random_point(bw_random *random, float bounds)
{
    float x = bw_random_between(random, -bounds, bounds), y = bw_random_between(random, -bounds, bounds);
    return AT(x, y, bw_random_between(random, -bounds, bounds));
}

// Every other one looks through a slanted portal, and every fourth through a mirror.
static bw_camera random_camera(bw_random *random, int number)
{
    bw_vec3 angles = random_point(random, 180);
    bw_camera camera = camera_at((bw_view){random_point(random, 5000), angles.x / 2, angles.y, 0});
    if (number % 2) {
        bw_vec3 normal = bw_normalize(bw_add(camera.axes.forward, random_point(random, 0.5f)));
        camera.clipped = true;
        camera.clip = (bw_plane){normal, bw_dot(normal, camera.eye) + 20};
    }
    camera.mirrored = number % 4 == 3;
    camera.axes.left = bw_scale(camera.axes.left, camera.mirrored ? -1 : 1);
    return camera;
}

TEST(whatever_a_ray_meets_first_shows_and_most_of_the_rest_does_not)
{
    bw_random random = {1};
    uint32_t seen_count = 0, needless = 0, dropped = 0;
    for (int number = 0; number < 60; number++) {
        bw_camera camera = random_camera(&random, number);
        bw_vec3 triangles[TRIANGLES][3];
        // Large ones round the eye come first, and then smaller and farther ones.
        for (int i = 0; i < TRIANGLES; i++) {
            bw_vec3 centre = bw_add_scaled(camera.eye, camera.axes.forward, 10 * (float)i);
            centre = bw_add(centre, random_point(&random, 5 * (float)i));
            for (int corner = 0; corner < 3; corner++)
                triangles[i][corner] = bw_add(centre, random_point(&random, i < 20 ? 300 : 30));
        }
        bool seen[TRIANGLES] = {0};
        find_seen(&camera, triangles, seen);
        bw_occlusion_buffer buffer = start(camera);
        for (int i = 0; i < TRIANGLES; i++)
            assert_true(bw_occlusion_add_occluder(&buffer, triangles[i], 0) || !seen[i]);
        for (int i = 0; i < TRIANGLES; i++) {
            bw_bounds box = bw_bounds_empty();
            for (int corner = 0; corner < 3; corner++)
                box = bw_bounds_add_point(box, triangles[i][corner]);
            bool shows = bw_occlusion_test_triangle(&buffer, triangles[i], BW_FRONT_FACING);
            assert_true(shows || !seen[i]);
            assert_true(bw_occlusion_test_box(&buffer, &box) || !seen[i]);
            bw_vec3 inside = bw_lerp(triangles[i][0], bw_lerp(triangles[i][1], triangles[i][2], 0.5f), 0.5f);
            bool faces = ray_distance(&camera, bw_scale(bw_sub(inside, camera.eye), 0.01f), triangles[i]) < FLT_MAX;
            seen_count += seen[i];
            needless += faces && shows && !seen[i];
            dropped += faces && !shows;
        }
        bw_occlusion_buffer_free(&buffer);
    }
    assert_true(seen_count > 300);
    assert_true(dropped > needless);
}

TEST(occluders_that_meet_leave_no_crack_and_a_slit_of_one_pixel_is_one)
{
    bw_bounds behind = BOX(200, -50, -50, 210, 50, 50);
    for (int gap = 0; gap <= 2; gap += 2) {
        bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
        add_wall(&buffer, 100, 200, 1 + (float)gap / 2, 0);
        add_wall(&buffer, 100, 1 - (float)gap / 2, -200, 0);
        assert_int_equal(bw_occlusion_test_box(&buffer, &behind), gap != 0);
        bw_occlusion_buffer_free(&buffer);
    }
}

TEST(an_occluder_hides_nothing_that_is_on_it_or_before_it_and_nothing_from_inside_the_near_plane)
{
    bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
    add_wall(&buffer, 3, 200, -200, 0);
    add_wall(&buffer, 100, 200, -200, 0);
    assert_true(bw_occlusion_test_box(&buffer, &BOX(50, -1, -1, 51, 1, 1)));
    assert_true(bw_occlusion_test_box(&buffer, &BOX(100, -9, -9, 100, 9, 9)));
    assert_true(bw_occlusion_test_box(&buffer, &BOX(-9, -9, -9, 9, 9, 9)));
    assert_false(bw_occlusion_test_box(&buffer, &BOX(101, -9, -9, 101, 9, 9)));
    assert_false(bw_occlusion_test_box(&buffer, &BOX(50, 90, -1, 51, 91, 1)));
    bw_occlusion_buffer_free(&buffer);
}

TEST(an_occluder_that_a_driver_may_keep_or_cut_shows_and_hides_nothing)
{
    for (int step = -1; step <= 1; step++) {
        float x = 4 + 0.001f * (float)step;
        bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
        add_wall(&buffer, x, 200, -200, 0);
        assert_true(bw_occlusion_add_occluder(&buffer, (bw_vec3[]){{x, 1, 0}, {x, 1, 1}, {x, 0, 1}}, 0));
        assert_true(bw_occlusion_test_box(&buffer, &BOX(50, -1, -1, 51, 1, 1)));
        bw_occlusion_buffer_free(&buffer);
    }
}

TEST(only_the_drawn_sides_show_but_a_sliver_has_no_sides)
{
    bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
    bw_vec3 back[] = {{100, 0, 0}, {100, -20, 0}, {100, 0, 20}},
            line[] = {{100, 0, 0}, {100, -9, 9}, {100, -20, 20.01f}};
    assert_false(bw_occlusion_test_triangle(&buffer, back, BW_FRONT_FACING));
    assert_true(bw_occlusion_test_triangle(&buffer, back, BW_BACK_FACING));
    assert_true(bw_occlusion_test_triangle(&buffer, line, BW_FRONT_FACING));
    assert_true(bw_occlusion_test_triangle(&buffer, line, BW_BACK_FACING));
    bw_occlusion_buffer_free(&buffer);
}

TEST(an_occluder_is_credited_for_hiding_only_what_is_drawn_before_it)
{
    for (uint32_t near_order = 0; near_order <= 2; near_order += 2) {
        bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
        add_wall(&buffer, 100, 100, 0, near_order);
        add_wall(&buffer, 200, 200, -200, 1);
        const bw_occluder *occluders = buffer.occluders.items;
        assert_int_equal(buffer.occluders.count, 4);
        assert_true(occluders[0].samples + occluders[1].samples >= 14);
        assert_int_equal(occluders[0].hides + occluders[1].hides,
                         near_order ? occluders[0].samples + occluders[1].samples : 0);
        assert_int_equal(occluders[2].hides + occluders[3].hides, 0);
        bw_occlusion_buffer_free(&buffer);
    }
}

TEST(corners_that_coincide_or_lie_absurdly_far_hide_nothing)
{
    static const float places[] = {0, 4, -1e30f, 3e38f};
    bw_occlusion_buffer buffer = start(camera_at((bw_view){0}));
    for (int i = 0; i < 64; i++) {
        bw_vec3 point = {places[i % 4], places[i / 4 % 4], places[i / 16]};
        bw_occlusion_add_occluder(&buffer, (bw_vec3[]){point, point, {10, 1, 1}}, 0);
        bw_occlusion_test_box(&buffer, &(bw_bounds){{0}, point});
    }
    assert_true(bw_occlusion_test_triangle(&buffer, (bw_vec3[]){{99, 0, 0}, {99, 1, 0}, {99, 0, 1}}, BOTH_SIDES));
    bw_occlusion_buffer_free(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_a_ray_meets_first_shows_and_most_of_the_rest_does_not),
        cmocka_unit_test(occluders_that_meet_leave_no_crack_and_a_slit_of_one_pixel_is_one),
        cmocka_unit_test(an_occluder_hides_nothing_that_is_on_it_or_before_it_and_nothing_from_inside_the_near_plane),
        cmocka_unit_test(an_occluder_that_a_driver_may_keep_or_cut_shows_and_hides_nothing),
        cmocka_unit_test(only_the_drawn_sides_show_but_a_sliver_has_no_sides),
        cmocka_unit_test(an_occluder_is_credited_for_hiding_only_what_is_drawn_before_it),
        cmocka_unit_test(corners_that_coincide_or_lie_absurdly_far_hide_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
