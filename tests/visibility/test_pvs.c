// The plain PVS walk against asking every leaf, and the face tree against the plain walk.
#include "base/bitset.h"
#include "base/random.h"
#include "support/playground.h"
#include "support/scratch.h"
#include "support/test.h"
#include "visibility/face_tree.h"

static bool sees_point(const bw_frustum *frustum, bw_vec3 point)
{
    for (int i = 0; i < BW_FRUSTUM_PLANES; i++)
        if (bw_plane_distance(frustum->planes[i], point) < 0)
            return false;
    return true;
}

static bool holds(const bw_leaf *leaf, bw_vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (bw_component(point, axis) < (float)leaf->min[axis] || bw_component(point, axis) > (float)leaf->max[axis])
            return false;
    return true;
}

typedef struct {
    uint32_t corners_in_view, faces_in_pvs, plain_faces;
} totals;

static void check_view(const bw_bsp *bsp, const bw_cull_view *view, const uint64_t *plain, const uint64_t *fast,
                       totals *sum)
{
    uint64_t *in_pvs = keep(BW_NEW(uint64_t, bw_bitset_words(bsp->face_count)));
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        const bw_leaf *leaf = &bsp->leaves[i];
        for (uint32_t j = 0; bw_leaf_in_pvs(bsp, view, i) && j < leaf->face_count; j++) {
            uint32_t face = bsp->leaf_faces[leaf->first_face + j];
            bw_bit_set(in_pvs, face);
            bw_vec3 corner = bsp->vertices[bsp->faces[face].first_vertex].position;
            if (bsp->faces[face].vertex_count && leaf->cluster >= 0 && holds(leaf, corner) &&
                sees_point(&view->frustum, corner)) {
                assert_true(bw_bit_test(fast, face));
                sum->corners_in_view++;
            }
        }
    }
    for (size_t word = 0; word < bw_bitset_words(bsp->face_count); word++) {
        assert_int_equal(fast[word] & ~plain[word], 0);
        assert_int_equal(plain[word] & ~in_pvs[word], 0);
        sum->faces_in_pvs += (uint32_t)__builtin_popcountll(in_pvs[word]);
        sum->plain_faces += (uint32_t)__builtin_popcountll(plain[word]);
    }
}

/// Closes the level.
static void check_random_views(bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    uint32_t *bits = keep(BW_NEW(uint32_t, bsp->face_count));
    bw_bounds *bounds = keep(BW_NEW(bw_bounds, bsp->face_count));
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        bits[i] = bsp->faces[i].vertex_count ? i : BW_NONE;
        bounds[i] = bw_bounds_empty();
        for (uint32_t j = 0; j < bsp->faces[i].vertex_count; j++)
            bounds[i] = bw_bounds_add_point(bounds[i], bsp->vertices[bsp->faces[i].first_vertex + j].position);
    }
    bw_face_tree *tree = bw_face_tree_create(bsp, bits, bounds);
    bw_random random = {1};
    totals sum = {0};
    for (int i = 0; i < 200; i++) {
        const bw_vertex *vertex = &bsp->vertices[bw_random_below(&random, bsp->vertex_count)];
        bw_view eye = {bw_add_scaled(vertex->position, vertex->normal, 8), bw_random_between(&random, -90, 90),
                       bw_random_between(&random, 0, 360), 0};
        bw_camera camera = bw_camera_of(eye, 90, 1.5f);
        bw_cull_view view = bw_cull_view_of(bsp, &camera, NULL, false);
        view.frustum.planes[4] = view.frustum.planes[0]; // the face tree tests only the four sides
        uint64_t *plain = keep(BW_NEW(uint64_t, bw_bitset_words(bsp->face_count)));
        uint64_t *fast = keep(BW_NEW(uint64_t, bw_bitset_words(bsp->face_count)));
        bw_mark_visible_faces(bsp, &view, bits, plain);
        bw_face_tree_mark(tree, &view, fast);
        check_view(bsp, &view, plain, fast, &sum);
    }
    assert_true(sum.corners_in_view > 10000);
    // The frustum holds about a sixth of all directions.
    assert_true(sum.plain_faces < sum.faces_in_pvs / 2);
    bw_face_tree_destroy(tree);
    bw_level_close(level);
}

TEST(marks_what_is_in_view_and_nothing_outside_the_pvs)
{
    check_random_views(builtin_level());
}

TEST(does_the_same_on_a_real_map)
{
    check_random_views(openarena_with_collision("oa_dm1"));
}

TEST(a_faces_bit_may_lie_far_above_the_count_of_faces)
{
    enum { FIRST_BIT = 1 << 16 };
    bw_bsp bsp = builder_finish(plain_room());
    uint32_t *bits = keep(BW_NEW(uint32_t, bsp.face_count));
    bw_bounds *bounds = keep(BW_NEW(bw_bounds, bsp.face_count));
    for (uint32_t i = 0; i < bsp.face_count; i++) {
        bits[i] = FIRST_BIT + i;
        bounds[i] = bsp.models[0].bounds;
    }
    bw_face_tree *tree = bw_face_tree_create(&bsp, bits, bounds);
    bw_camera camera = bw_camera_of((bw_view){.eye = {0, 0, 64}}, 90, 1);
    bw_cull_view view = bw_cull_view_of(&bsp, &camera, NULL, true);
    uint64_t *marked = keep(BW_NEW(uint64_t, bw_bitset_words(FIRST_BIT + bsp.face_count)));
    bw_face_tree_mark(tree, &view, marked);
    for (uint32_t i = 0; i < bsp.face_count; i++)
        assert_true(bw_bit_test(marked, bits[i]));
    bw_face_tree_destroy(tree);
    bw_bsp_free(&bsp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_what_is_in_view_and_nothing_outside_the_pvs),
        cmocka_unit_test(does_the_same_on_a_real_map),
        cmocka_unit_test(a_faces_bit_may_lie_far_above_the_count_of_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
