// Seeded random traces, held against slower ways to the same answer.
#include "base/random.h"
#include "collision/bvh/bvh.h"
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
    // Quake III lets a box cut a corner by a skin on each of the two sides.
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
}

TEST(spheres_agree_with_true_distances_on_a_real_map)
{
    bw_random random = {1};
    check_against_distances(openarena_with_collision("oa_dm1"), &random, SPHERES);
}

TEST(boxes_agree_with_true_distances)
{
    bw_random random = {2};
    check_against_distances(rubble(&random, true), &random, BOXES);
}

/// Sets of brushes that overlap on a coarse grid, so that most hits are ties. There are enough for top nodes.
static bw_level *crowded_grid(bw_random *random)
{
    builder *level = builder_create();
    for (int i = 0; i < 4500; i++) {
        bw_vec3 corner = offset_within(random, 16);
        corner = bw_scale((bw_vec3){floorf(corner.x), floorf(corner.y), floorf(corner.z)}, 64);
        add_brush(level, (bw_bounds){corner, bw_add(corner, AT(64, 128, 64))}, NULL, 0, PLAIN);
    }
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    add_split(level, (bw_plane){{0, 0.6f, 0.8f}, 50});
    return level_with_collision(level);
}

static bw_hit answer_in_model(const bw_level *level, uint32_t model, query asked)
{
    bw_placement placement = {.model = model, .angles = {0, 30, 0}};
    return model ? bw_trace_model(level->collision, &placement, asked.shape, asked.from, asked.to, BW_MASK_PLAYER)
                 : answer(level, asked);
}

static void assert_same_stop(bw_hit a, bw_hit b)
{
    assert_memory_equal(&a.fraction, &b.fraction, sizeof a.fraction);
    assert_vec3_near(a.normal, b.normal.x, b.normal.y, b.normal.z, 0);
    assert_int_equal(a.start_solid, b.start_solid);
    assert_int_equal(a.all_solid, b.all_solid);
}

/// Holds both BVH searches against the plain trace, and closes the level.
static void check_against_plain_trace(bw_level *level, bw_random *random, int count)
{
    bw_collision *world = level->collision;
    int hits = 0;
    for (int i = 0; i < count; i++) {
        query asked = random_query(random, level, (shape_kind)(i % 3));
        uint32_t model = i % 4 ? 0 : bw_random_below(random, level->bsp.model_count);
        if (model)
            asked.to = bw_rotate(bw_angles_to_axes(AT(0, 30, 0)), point_in(random, level->bsp.models[model].bounds));
        if (i % 10 == 0)
            asked.to = asked.from;
        world->plain = true;
        bw_hit plain = answer_in_model(level, model, asked);
        world->plain = false;
        // Solid leaves list no faces, so only the BVH finds the part of a patch that is inside a wall.
        if (plain.start_solid && answer_in_model(level, model, asked).kind == BW_HIT_PATCH)
            continue;
        world->search = bw_bvh_search_portable;
        assert_same_stop(answer_in_model(level, model, asked), plain);
        world->search = bw_fastest_bvh_search();
        assert_same_stop(answer_in_model(level, model, asked), plain);
        hits += plain.fraction < 1;
    }
    assert_in_range(hits, count / 10, count * 9 / 10);
    bw_level_close(level);
}

TEST(the_bvh_gives_the_plain_traces_answers)
{
    bw_random random = {3};
    check_against_plain_trace(rubble(&random, false), &random, 6000);
    check_against_plain_trace(builtin_level(), &random, 20000);
}

TEST(ties_and_top_nodes_keep_the_plain_traces_order)
{
    bw_random random = {6};
    bw_level *level = crowded_grid(&random);
    assert_int_not_equal(level->collision->top_nodes.count, 0);
    check_against_plain_trace(level, &random, 900);
}

TEST(the_bvh_gives_the_plain_traces_answers_on_a_real_map)
{
    bw_random random = {4};
    check_against_plain_trace(openarena_with_collision("oa_shouse"), &random, 20000);
}

/// Follows a body that takes short steps, and closes the level.
static void check_cached_traces(bw_level *level, bw_random *random, int count)
{
    bw_obstacles uncached = {.world = level->collision, .mask = BW_MASK_PLAYER}, cached = uncached;
    cached.cache = bw_trace_cache_create();
    query asked = {0};
    int hits = 0;
    for (int i = 0; i < count; i++) {
        if (i % 40 == 0) {
            asked = random_query(random, level, (shape_kind)(i % 3));
            asked.from = answer(level, asked).end;
        }
        bw_vec3 to = bw_add(asked.from, offset_within(random, i % 25 ? 12 : 200));
        bw_hit expected = bw_trace_obstacles(&uncached, asked.shape, asked.from, to);
        assert_same_stop(bw_trace_obstacles(&cached, asked.shape, asked.from, to), expected);
        assert_int_equal(bw_obstacle_contents(&cached, asked.from, BW_MASK_PLAYER | BW_MASK_LIQUID),
                         bw_point_contents(level->collision, asked.from) & (BW_MASK_PLAYER | BW_MASK_LIQUID));
        hits += expected.fraction < 1;
        asked.from = expected.end;
    }
    assert_in_range(hits, count / 40, count * 19 / 20);
    free(cached.cache);
    bw_level_close(level);
}

TEST(a_trace_cache_changes_no_answer)
{
    bw_random random = {8};
    check_cached_traces(rubble(&random, false), &random, 8000);
    check_cached_traces(crowded_grid(&random), &random, 8000);
    check_cached_traces(builtin_level(), &random, 40000);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_agree_with_true_distances),
        cmocka_unit_test(spheres_agree_with_true_distances_on_a_real_map),
        cmocka_unit_test(boxes_agree_with_true_distances),
        cmocka_unit_test(the_bvh_gives_the_plain_traces_answers),
        cmocka_unit_test(ties_and_top_nodes_keep_the_plain_traces_order),
        cmocka_unit_test(the_bvh_gives_the_plain_traces_answers_on_a_real_map),
        cmocka_unit_test(a_trace_cache_changes_no_answer),
        cmocka_unit_test(nothing_falls_through_a_rolling_patch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
