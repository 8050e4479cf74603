#include "base/random.h"
#include "material/md3.h"
#include "support/md3_file.h"
#include "support/test.h"

TEST(reads_the_first_frame)
{
    stored_model file = two_triangles();
    memset(file.surfaces[1].name, 'x', sizeof file.surfaces[1].name);
    file.surfaces[1].shader_count = 0;
    bw_md3 model;
    assert_true(bw_md3_read(&model, (uint8_t *)&file, sizeof file, NULL));
    assert_int_equal(model.surface_count, 2);
    const bw_md3_surface *surface = model.surfaces;
    assert_string_equal(surface->name, "body");
    assert_string_equal(surface->material, "models/skin.tga");
    assert_int_equal(surface->index_count, 3);
    assert_memory_equal(surface->indices, file.surfaces->triangle, 12);
    assert_vec3_near(surface->vertices[0].position, -1, 0.5, 10, 0);
    assert_near(surface->vertices[0].texture[1], 0.5, 0);
    assert_near(surface->vertices[1].texture[0], 0, 0);
    assert_vec3_near(surface->vertices[0].normal, 0, 0, 1, 1e-6);
    assert_vec3_near(surface->vertices[1].normal, 1, 0, 0, 1e-6);
    assert_vec3_near(surface->vertices[2].normal, 0, 1, 0, 1e-6);
    assert_vec3_near(model.bounds.min, -1, 0, 0, 0);
    assert_vec3_near(model.bounds.max, 2, 0.5, 10, 0);
    assert_int_equal(strlen(model.surfaces[1].name), 64);
    assert_string_equal(model.surfaces[1].material, "");
    bw_md3_free(&model);
}

TEST(faults_name_their_cause)
{
    static const struct {
        size_t field;
        uint32_t value;
        const char *cause;
    } cases[] = {
        {offsetof(stored_model, magic), 0, "not an MD3"},
        {offsetof(stored_model, version), 16, "version 16"},
        {offsetof(stored_model, frame_count), 0, "no frames"},
        {offsetof(stored_model, surface_count), UINT32_MAX, "surfaces run past"},
        {offsetof(stored_model, surfaces[0].end), 0, "surface 0 runs past"},
        {offsetof(stored_model, surfaces[0].vertex_count), 4, "surface 0: its arrays"},
        {offsetof(stored_model, surfaces[1].uvs_at), UINT32_MAX, "surface 1: its arrays"},
        {offsetof(stored_model, surfaces[1].triangle), 3, "vertex 3 of 3"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        stored_model file = two_triangles();
        memcpy((uint8_t *)&file + cases[i].field, &cases[i].value, 4);
        bw_md3 model;
        bw_error error;
        assert_false(bw_md3_read(&model, (uint8_t *)&file, sizeof file, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(model.surface_count, 0);
    }
}

TEST(every_cut_is_refused)
{
    stored_model file = two_triangles();
    for (size_t size = 0; size < sizeof file; size++) {
        uint8_t *copy = bw_duplicate(&file, size, 1);
        bw_md3 model;
        assert_false(bw_md3_read(&model, copy, size, NULL));
        free(copy);
    }
}

TEST(mutations_give_an_error_or_a_sound_model)
{
    bw_random random = {1};
    for (int round = 0; round < 5000; round++) {
        stored_model file = two_triangles();
        for (int i = 0; i < 3; i++)
            ((uint8_t *)&file)[bw_random_below(&random, sizeof file)] = (uint8_t)bw_random_next(&random);
        bw_md3 model;
        bw_error error = {0};
        bool read = bw_md3_read(&model, (uint8_t *)&file, sizeof file, &error);
        assert_int_equal(read, error.status == BW_OK);
        for (uint32_t i = 0; i < model.surface_count; i++)
            for (uint32_t k = 0; k < model.surfaces[i].index_count; k++)
                assert_true(model.surfaces[i].indices[k] < model.surfaces[i].vertex_count);
        bw_md3_free(&model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_first_frame),
        cmocka_unit_test(faults_name_their_cause),
        cmocka_unit_test(every_cut_is_refused),
        cmocka_unit_test(mutations_give_an_error_or_a_sound_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
