// Polygons, angles and bitsets.
#include "base/bitset.h"
#include "base/polygon.h"
#include "base/random.h"
#include "support/test.h"

static const bw_dvec3 square[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}};

static double area_of(const bw_polygon *polygon)
{
    return bw_polygon_area_vector(polygon->points, polygon->count).z;
}

TEST(a_split_keeps_the_total_area)
{
    bw_polygon front, back;
    assert_int_equal(bw_polygon_split(square, 4, (bw_dplane){{1, 0, 0}, 1}, 0.01, &front, &back), BW_SIDE_CROSS);
    assert_near(area_of(&front), 12, 0);
    assert_near(area_of(&back), 4, 0);
    bw_dplane diagonal = {bw_dnormalize((bw_dvec3){1, -1, 0}), 0};
    assert_int_equal(bw_polygon_split(square, 4, diagonal, 0.01, &front, &back), BW_SIDE_CROSS);
    assert_int_equal(front.count, 3);
    assert_int_equal(back.count, 3);
}

TEST(a_polygon_within_epsilon_stays_whole)
{
    bw_polygon front, back;
    assert_int_equal(bw_polygon_split(square, 4, (bw_dplane){{1, 0, 0}, 0.005}, 0.01, &front, &back), BW_SIDE_FRONT);
    assert_int_equal(front.count, 4);
    assert_int_equal(back.count, 0);
    assert_true(bw_polygon_clip(&front, (bw_dplane){{0, 0, 1}, 0}, 0.01));
    assert_false(bw_polygon_clip(&front, (bw_dplane){{0, 0, 1}, -1}, 0.01));
    assert_int_equal(bw_polygon_split(square, 4, (bw_dplane){{0, 0, 1}, 0}, 0.01, &front, &back), BW_SIDE_ON);
    assert_int_equal(front.count + back.count, 0);
}

TEST(neighbours_are_cut_at_the_same_point)
{
    const bw_dvec3 one[] = {{0.1, 0.3, 0}, {7.7, 3.1, 0}, {0, 9, 0}}, other[] = {one[1], one[0], {0, -9, 0}};
    bw_dplane plane = {bw_dnormalize((bw_dvec3){3, 0.1, 0.7}), 3};
    bw_polygon a, b;
    bw_polygon_split(one, 3, plane, 0.01, NULL, &a);
    bw_polygon_split(other, 3, plane, 0.01, NULL, &b);
    assert_memory_equal(&a.points[1], &b.points[0], sizeof(bw_dvec3));
}

TEST(a_planes_polygon_lies_in_it_and_faces_its_front)
{
    bw_random random = {1};
    for (int i = 0; i < 100; i++) {
        bw_vec3 direction = bw_angles_to_axes((bw_vec3){bw_random_between(&random, -90, 90), (float)i * 7, 0}).forward;
        bw_dplane plane = {bw_dnormalize(bw_to_dvec3(direction)), i};
        bw_polygon polygon;
        bw_polygon_of_plane(&polygon, plane, 10);
        assert_int_equal(bw_polygon_classify(polygon.points, polygon.count, plane, 1e-9), BW_SIDE_ON);
        assert_near(bw_ddot(bw_polygon_area_vector(polygon.points, polygon.count), plane.normal), 400, 1e-9);
    }
}

TEST(a_polygon_never_exceeds_its_point_limit)
{
    bw_polygon polygon;
    bw_polygon_of_plane(&polygon, (bw_dplane){{0, 0, 1}, 0}, 2);
    for (int i = 0; i < 400; i++)
        assert_true(bw_polygon_clip(&polygon, (bw_dplane){{cos(i), sin(i), 0}, 1}, 1e-9));
    assert_in_range(polygon.count, 3, BW_POLYGON_POINTS);
    assert_near(area_of(&polygon), BW_PI, 0.05);
}

TEST(angles_follow_quake_3)
{
    bw_axes axes = bw_angles_to_axes((bw_vec3){30, 90, 0});
    assert_vec3_near(axes.forward, 0, 0.866025f, -0.5f, 1e-5);
    assert_vec3_near(axes.left, -1, 0, 0, 1e-5);
    assert_vec3_near(bw_direction_to_angles(axes.forward), 30, 90, 0, 1e-4);
    assert_vec3_near(bw_angles_to_axes((bw_vec3){0, 0, 90}).left, 0, 0, 1, 1e-5);
}

TEST(bits_are_found_across_words)
{
    uint64_t words[3] = {0};
    bw_bit_set(words, 3);
    bw_bit_set(words, 130);
    assert_int_equal(bw_bit_find(words, 4, 192, true), 130);
    assert_int_equal(bw_bit_find(words, 4, 129, true), 129);
    assert_int_equal(bw_bit_find(words, 3, 192, false), 4);
}

TEST(a_nearly_axial_plane_cuts_where_it_lies)
{
    bw_polygon wall;
    bw_polygon_of_plane(&wall, (bw_dplane){{0, 1, 0}, 0}, 1000);
    bw_dplane tilted = {{0.0002, 0, 1}, 0};
    assert_true(bw_polygon_clip(&wall, tilted, 0));
    assert_int_equal(bw_polygon_classify(wall.points, wall.count, tilted, 1e-9), BW_SIDE_BACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_keeps_the_total_area),
        cmocka_unit_test(a_polygon_within_epsilon_stays_whole),
        cmocka_unit_test(neighbours_are_cut_at_the_same_point),
        cmocka_unit_test(a_planes_polygon_lies_in_it_and_faces_its_front),
        cmocka_unit_test(a_polygon_never_exceeds_its_point_limit),
        cmocka_unit_test(angles_follow_quake_3),
        cmocka_unit_test(bits_are_found_across_words),
        cmocka_unit_test(a_nearly_axial_plane_cuts_where_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
