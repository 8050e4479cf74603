#include "base/random.h"
#include "painter/cache.h"
#include "support/scratch.h"
#include "support/test.h"

static bw_vec3 random_point(bw_random *random, float reach)
{
    float x = bw_random_between(random, -reach, reach), y = bw_random_between(random, -reach, reach);
    return (bw_vec3){x, y, bw_random_between(random, -reach, reach)};
}

// Large ones that cross, with some that are tiny, have no area, or lie in or very near another's plane.
static bw_triangles random_triangles(bw_random *random, uint32_t count)
{
    bw_triangle *triangles = keep(BW_NEW(bw_triangle, count));
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 centre = random_point(random, 100), *corners = triangles[i].corners;
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = bw_add(centre, random_point(random, i % 10 == 1 ? 0.01f : 60));
        if (i % 10 == 2)
            corners[2] = corners[1];
        for (int corner = 0; i % 10 >= 7 && corner < 3; corner++)
            corners[corner].z = i % 10 == 7 ? corners[corner].x / 1000 : 0;
    }
    return (bw_triangles){triangles, count};
}

static double area_of(const bw_triangle *triangle)
{
    const bw_vec3 *corners = triangle->corners;
    return bw_dlength(bw_polygon_area_vector(
        (bw_dvec3[]){bw_to_dvec3(corners[0]), bw_to_dvec3(corners[1]), bw_to_dvec3(corners[2])}, 3));
}

typedef struct {
    bw_triangles sets[2]; ///< fixed, then moving
    double *areas[2];
    bw_dvec3 eye, directions[200], last_hits[200];
    uint32_t hits[200], pairs;
} audit;

static bool ray_hits(const audit *check, const bw_painter_polygon *polygon, bw_dvec3 direction, bw_dplane plane,
                     bw_dvec3 *hit)
{
    double reach = -bw_dplane_distance(plane, check->eye) / bw_ddot(plane.normal, direction);
    *hit = bw_dadd_scaled(check->eye, direction, reach);
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        bw_dvec3 edge = bw_dsub(polygon->points[(i + 1) % polygon->point_count], polygon->points[i]);
        if (!(bw_ddot(bw_dcross(edge, bw_dsub(*hit, polygon->points[i])), plane.normal) > 0))
            return false;
    }
    return reach > 0;
}

static void check_polygon(void *context, const bw_painter_polygon *polygon)
{
    audit *check = context;
    const bw_triangle *triangle = &check->sets[polygon->moving].triangles[polygon->triangle];
    bw_dplane plane;
    assert_true(bw_triangle_plane(triangle, &plane));
    check->areas[polygon->moving][polygon->triangle] +=
        bw_ddot(bw_polygon_area_vector(polygon->points, polygon->point_count), plane.normal);

    bw_dvec3 weights = bw_barycentric(triangle, polygon->points[0]), carried = {0};
    for (int i = 0; i < 3; i++)
        carried = bw_dadd_scaled(carried, bw_to_dvec3(triangle->corners[i]), bw_dcomponent(weights, i));
    assert_near(bw_dlength(bw_dsub(carried, polygon->points[0])), 0, 1e-6);

    for (size_t ray = 0; ray < BW_COUNT(check->directions); ray++) {
        bw_dvec3 hit;
        if (!ray_hits(check, polygon, check->directions[ray], plane, &hit))
            continue;
        // A later hit is nearer, unless the two count as one plane.
        if (check->hits[ray]++ && bw_ddot(bw_dsub(hit, check->last_hits[ray]), check->directions[ray]) > 0)
            assert_near(bw_dplane_distance(plane, check->last_hits[ray]), 0, 2 * BW_PAINTER_EPSILON);
        check->pairs += check->hits[ray] > 1;
        check->last_hits[ray] = hit;
    }
}

static void check_walk(const bw_painter_tree *tree, bw_triangles fixed, bw_triangles moving, bw_random *random)
{
    audit check = {.sets = {fixed, moving},
                   .areas = {keep(BW_NEW(double, fixed.count)), keep(BW_NEW(double, moving.count))}};
    check.eye = bw_to_dvec3(random_point(random, 150));
    for (size_t ray = 0; ray < BW_COUNT(check.directions); ray++)
        check.directions[ray] = bw_dnormalize(bw_dsub(bw_to_dvec3(random_point(random, 80)), check.eye));
    bw_walk_back_to_front(tree, check.eye, moving, check_polygon, &check);
    assert_true(check.pairs > 20);
    for (int set = 0; set < 2; set++)
        for (uint32_t i = 0; i < check.sets[set].count; i++)
            assert_near(check.areas[set][i], area_of(&check.sets[set].triangles[i]), 1e-5);
}

TEST(cutting_keeps_area_and_the_order_is_right_along_rays)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        bw_random random = {seed};
        bw_triangles fixed = random_triangles(&random, seed ? 150 : 0);
        bw_painter_tree *tree = bw_painter_tree_build(fixed, 1, seed, NULL, NULL);
        assert_int_equal(tree->polygon_count, fixed.count * 9 / 10);
        for (uint32_t eye = 0; eye < 6; eye++)
            check_walk(tree, fixed, random_triangles(&random, seed ? eye % 2 * 40 : 150), &random);
        bw_painter_tree_destroy(tree);
    }
}

TEST(the_best_try_is_kept_and_a_seed_repeats)
{
    bw_triangles input = random_triangles(&(bw_random){1}, 200);
    uint64_t fragments[6], again[3], fewest = UINT64_MAX, most = 0;
    bw_painter_tree *tree = bw_painter_tree_build(input, 6, 9, fragments, NULL);
    for (int i = 0; i < 6; i++)
        fewest = BW_MIN(fewest, fragments[i]), most = BW_MAX(most, fragments[i]);
    assert_int_equal(tree->fragments.count, fewest);
    assert_true(fewest < most);
    bw_painter_tree_destroy(tree);
    bw_painter_tree_destroy(bw_painter_tree_build(input, 3, 9, again, NULL));
    assert_memory_equal(again, fragments, sizeof again);
}

TEST(a_stored_tree_comes_back_unless_it_is_stale_or_damaged)
{
    bw_random random = {2};
    bw_triangles input = random_triangles(&random, 20);
    bw_painter_tree *built = bw_painter_tree_build(input, 1, 0, NULL, NULL);
    bw_bytes bytes = bw_painter_cache_encode(built, input);
    keep(bytes.data);
    assert_memory_equal(bytes.data, "BSPORDER\1\0\0\0\0\0\0\0", 16);
    bw_painter_tree *read = bw_painter_cache_decode(bytes, input);
    assert_int_equal(read->points.count, built->points.count);
    assert_memory_equal(read->points.items, built->points.items, built->points.count * sizeof(bw_dvec3));
    bw_painter_tree_destroy(read);
    bw_painter_tree_destroy(built);

    assert_null(bw_painter_cache_decode(bytes, random_triangles(&random, 20)));
    for (size_t i = 0; i < bytes.size; i++) {
        assert_null(bw_painter_cache_decode((bw_bytes){bytes.data, i}, input));
        bytes.data[i] ^= 4;
        assert_null(bw_painter_cache_decode(bytes, input));
        bytes.data[i] ^= 4;
    }
}

TEST(planes_that_do_not_place_every_triangle_are_refused)
{
    const bw_triangle floor = {{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}};
    const bw_dplane planes[] = {{{0, 0, 1}, 5}, {{0, 0, 1}, 0}, {{0, 0, 2}, 0}};
    assert_null(bw_painter_tree_rebuild((bw_triangles){&floor, 1}, planes, 1));
    assert_null(bw_painter_tree_rebuild((bw_triangles){&floor, 1}, planes + 2, 1));
    bw_painter_tree *tree = bw_painter_tree_rebuild((bw_triangles){&floor, 1}, planes, 2);
    assert_int_equal(tree->depth, 2);
    bw_painter_tree_destroy(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_keeps_area_and_the_order_is_right_along_rays),
        cmocka_unit_test(the_best_try_is_kept_and_a_seed_repeats),
        cmocka_unit_test(a_stored_tree_comes_back_unless_it_is_stale_or_damaged),
        cmocka_unit_test(planes_that_do_not_place_every_triangle_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
