// Seeded random traces, held against slower ways to the same answer.
#include "base/random.h"
#include "collision/sweep.h"
#include "support/brute.h"
#include "support/playground.h"
#include "support/test.h"

#define ROUNDING 0.01

typedef struct {
    bw_shape shape;
    bw_vec3 from, to;
} query;

typedef enum { RAYS, BOXES, SPHERES } shape_kind;

static bw_vec3 point_in(bw_random *random, bw_bounds box)
{
    bw_vec3 point;
    point.x = bw_random_between(random, box.min.x, box.max.x);
    point.y = bw_random_between(random, box.min.y, box.max.y);
    point.z = bw_random_between(random, box.min.z, box.max.z);
    return point;
}

static bw_vec3 offset_within(bw_random *random, float reach)
{
    return point_in(random, bw_bounds_expand((bw_bounds){0}, reach));
}

static bw_hit answer(const bw_level *level, query asked)
{
    return bw_trace(level->collision, asked.shape, asked.from, asked.to, BW_MASK_PLAYER);
}

/// It starts near something drawn, and half of the time in contact with it.
static query random_query(bw_random *random, const bw_level *level, shape_kind kind)
{
    query made = {.from = level->bsp.vertices[bw_random_below(random, level->bsp.vertex_count)].position};
    if (kind == SPHERES)
        made.shape.radius = bw_random_between(random, 0.5f, 40);
    if (kind == BOXES) {
        made.shape.box.min = point_in(random, BOX(-24, -24, -24, -1, -1, -1));
        made.shape.box.max = point_in(random, BOX(1, 1, 1, 24, 24, 24));
    }
    made.from = bw_add(made.from, offset_within(random, 100));
    made.to = bw_add(made.from, offset_within(random, 300));
    if (bw_random_below(random, 2))
        made.from = answer(level, made).end;
    made.to = bw_add(made.from, offset_within(random, bw_random_below(random, 2) ? 20 : 400));
    return made;
}

/// Boxes with corners cut off. With `prisms`, the cuts need no bevels but the axial ones that the builder gives.
static bw_level *rubble(bw_random *random, bool prisms)
{
    builder *level = builder_create();
    for (int i = 0; i < 100; i++) {
        bw_vec3 centre = offset_within(random, 400), half = point_in(random, BOX(2, 2, 2, 60, 60, 60));
        bw_plane cuts[6];
        uint32_t cut_count = bw_random_below(random, BW_COUNT(cuts) + 1);
        for (uint32_t cut = 0; cut < cut_count; cut++) {
            bw_vec3 normal = offset_within(random, 1);
            normal = bw_normalize(bw_sub(normal, bw_axis_vector(i % 3, prisms ? bw_component(normal, i % 3) : 0)));
            cuts[cut] = (bw_plane){normal, bw_dot(normal, centre) + bw_random_between(random, 1, 30)};
        }
        add_brush(level, (bw_bounds){bw_sub(centre, half), bw_add(centre, half)}, cuts, cut_count, PLAIN);
    }
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    add_split(level, (bw_plane){{0, 0.6f, 0.8f}, 50});
    return level_with_collision(level);
}

/// A shape starts solid when it overlaps, meets nothing on its way, and stops only beside something.
static void check_against_distances(bw_level *level, bw_random *random, shape_kind kind)
{
    enum { QUERIES = 1200, SAMPLES = 24 };
    // The game lets a box cut a corner by a skin on each of the two sides.
    double cut = kind == SPHERES ? ROUNDING : 2 * BW_SKIN;
    brute_world brute = brute_create(&level->bsp);
    uint32_t hits = 0;
    for (int i = 0; i < QUERIES; i++) {
        query asked = random_query(random, level, kind);
        bw_hit hit = answer(level, asked);
        bool overlaps = bw_trace(level->collision, asked.shape, asked.from, asked.from, BW_MASK_PLAYER).start_solid;
        assert_int_equal(brute_overlaps_any(&brute, asked.shape, asked.from, overlaps ? ROUNDING : -ROUNDING),
                         overlaps);
        if (overlaps)
            continue;
        assert_false(hit.start_solid);
        for (int sample = 1; sample <= SAMPLES; sample++)
            assert_false(
                brute_overlaps_any(&brute, asked.shape, bw_lerp(asked.from, hit.end, (float)sample / SAMPLES), -cut));
        if (hit.fraction < 1) {
            assert_true(brute_overlaps_any(&brute, asked.shape, hit.end, BW_SKIN + ROUNDING));
            hits++;
        }
    }
    assert_true(hits > QUERIES / 10);
    brute_free(&brute);
    bw_level_close(level);
}

TEST(spheres_agree_with_true_distances)
{
    bw_random random = {1};
    check_against_distances(rubble(&random, false), &random, SPHERES);
    check_against_distances(openarena_with_collision("oa_dm1"), &random, SPHERES);
}

TEST(boxes_agree_with_true_distances)
{
    bw_random random = {2};
    check_against_distances(rubble(&random, true), &random, BOXES);
}

/// The game's rule for one brush. Returns the fraction at which it stops the box.
static float fraction_at_brush(const bw_bsp *bsp, const bw_brush *brush, query asked)
{
    bw_vec3 centre = bw_bounds_centre(asked.shape.box), half = bw_sub(asked.shape.box.max, centre);
    float enter = -1, leave = 1;
    bool ends_outside = false;
    for (uint32_t i = 0; i < brush->side_count; i++) {
        bw_plane side = bsp->planes[bsp->sides[brush->first_side + i].plane];
        side.distance += fabsf(side.normal.x) * half.x + fabsf(side.normal.y) * half.y + fabsf(side.normal.z) * half.z;
        float a = bw_plane_distance(side, bw_add(asked.from, centre)),
              b = bw_plane_distance(side, bw_add(asked.to, centre));
        if (a > 0 && (b >= BW_SKIN || b >= a))
            return 1;
        ends_outside |= b > 0;
        if (a > 0)
            enter = fmaxf(enter, fmaxf(0, (a - BW_SKIN) / (a - b)));
        else if (b > 0)
            leave = fminf(leave, (a + BW_SKIN) / (a - b));
    }
    if (enter < 0)
        return ends_outside ? 1 : 0;
    return enter < leave ? enter : 1;
}

TEST(the_tree_finds_what_testing_every_brush_does)
{
    bw_random random = {3};
    bw_level *levels[] = {rubble(&random, false), openarena_with_collision("oa_dm3")};
    for (size_t which = 0; which < BW_COUNT(levels); which++) {
        const bw_bsp *bsp = &levels[which]->bsp;
        for (int i = 0; i < 1000; i++) {
            query asked = random_query(&random, levels[which], i % 2 ? BOXES : RAYS);
            float first = 1;
            for (uint32_t brush = 0; brush < bsp->models[0].brush_count; brush++)
                if (bsp->shaders[bsp->brushes[brush].shader].contents & BW_MASK_PLAYER)
                    first = fminf(first, fraction_at_brush(bsp, &bsp->brushes[brush], asked));
            bw_hit hit = answer(levels[which], asked);
            assert_true(hit.kind == BW_HIT_PATCH ? hit.fraction <= first : hit.fraction == first);
        }
        bw_level_close(levels[which]);
    }
}

TEST(nothing_falls_through_a_rolling_patch)
{
    enum { SIDE = 9 };
    bw_random random = {5};
    bw_vec3 points[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            points[row * SIDE + column] = AT((float)column * 96, (float)row * 96, bw_random_between(&random, 0, 150));
    builder *hills = builder_create();
    add_patch(hills, points, SIDE, SIDE, PLAIN);
    bw_level *level = level_with_collision(hills);
    const bw_shape shapes[] = {RAY, PLAYER_BOX, SPHERE(1), SPHERE(15)};
    for (int i = 0; i < 20000; i++) {
        query asked = {.shape = shapes[i % 4], .from = point_in(&random, BOX(1, 1, 200, 767, 767, 200))};
        asked.to = point_in(&random, BOX(1, 1, -50, 767, 767, -50));
        assert_int_equal(answer(level, asked).kind, BW_HIT_PATCH);
    }
    bw_level_close(level);
}

TEST(the_vector_search_gives_the_portable_results)
{
    bw_random random = {4};
    bw_level *level = openarena_with_collision("oa_shouse");
    for (int i = 0; i < 30000; i++) {
        query asked = random_query(&random, level, (shape_kind)(i % 3));
        level->collision->search = bw_search_portable;
        bw_hit plain = answer(level, asked);
        level->collision->search = bw_best_search();
        bw_hit fast = answer(level, asked);
        assert_memory_equal(&plain.fraction, &fast.fraction, sizeof plain.fraction);
        assert_memory_equal(&plain.end, &fast.end, sizeof plain.end);
        assert_memory_equal(&plain.normal, &fast.normal, sizeof plain.normal);
        assert_true(plain.start_solid == fast.start_solid && plain.all_solid == fast.all_solid);
        assert_true(plain.kind == fast.kind && plain.index == fast.index && plain.shader == fast.shader);
    }
    bw_level_close(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_agree_with_true_distances),
        cmocka_unit_test(boxes_agree_with_true_distances),
        cmocka_unit_test(the_tree_finds_what_testing_every_brush_does),
        cmocka_unit_test(nothing_falls_through_a_rolling_patch),
        cmocka_unit_test(the_vector_search_gives_the_portable_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
