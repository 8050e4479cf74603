// OBJ and ASE models, and what a misc_model's keys do.
#include "base/limits.h"
#include "collision/collision.h"
#include "material/model_file.h"
#include "rooms.h"
#include "support/model_texts.h"

#define SQUARE(...) ENTITY("misc_model", KEY("model", "models/square.obj"), KEY("origin", "0 0 64"), __VA_ARGS__)

static const char *folder_with_models(void)
{
    const char *folder = scratch_folder();
    write_text(folder, "models/square.obj", SQUARE_OBJ);
    write_text(folder, "models/square.mtl", SQUARE_MTL);
    write_text(folder, "models/square.ase", SQUARE_ASE);
    write_text(folder, "scripts/a.shader",
               "textures/firm {\nq3map_clipModel\n}\ntextures/leaf {\nsurfaceparm nonsolid\n}\n");
    return folder;
}

// The copy is of the exact size, so that the sanitizers see a read past its end.
static bool read_text(bw_md3 *model, const char *text, size_t length, bw_error *error)
{
    bw_files *files = bw_files_create(NULL);
    bw_text copy = {keep(bw_duplicate(text, length, 1)), length};
    bool read =
        *text == '*' ? bw_ase_read(model, copy, "m/a.ase", error) : bw_obj_read(model, copy, "m/a.obj", files, error);
    bw_files_destroy(files);
    return read;
}

static const bw_face *mesh_with(const bw_bsp *bsp, const char *shader)
{
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++)
        if (face->type == BW_FACE_MESH && strcmp(bsp->shaders[face->shader].name, shader) == 0)
            return face;
    return NULL;
}

TEST(obj_and_ase_give_the_same_faces)
{
    const char *const models[] = {KEY("model", "models/square.obj"), KEY("model", "models/SQUARE.ASE")};
    for (size_t i = 0; i < BW_COUNT(models); i++) {
        compiled level =
            compile_room(folder_with_models(), "", ENTITY("misc_model", models[i], KEY("origin", "0 0 64")));
        const bw_bsp *bsp = &level.bsp;
        assert_string_equal(level.notes, "");
        const bw_face *square = mesh_with(bsp, "models/rock"), *triangle = mesh_with(bsp, "textures/moss");
        assert_non_null(square);
        assert_non_null(triangle);
        assert_int_equal(square->vertex_count, 4);
        assert_vec3_near(bw_add(triangle_area(bsp, square, 0), triangle_area(bsp, square, 3)), 0, 0, 32 * 32, 0);
        assert_vec3_near(triangle_area(bsp, triangle, 0), 32 * 8 / 2.0, 0, 0, 0);
        for (uint32_t k = 0; k < 4; k++) {
            const bw_vertex *vertex = &bsp->vertices[square->first_vertex + k];
            assert_vec3_near(vertex->normal, 0, 0, 1, 1e-6);
            assert_near(vertex->position.y, 16, 16);
            assert_near(vertex->texture[1], vertex->position.x > 0 ? 1 : 0.75, 0);
        }
        assert_int_equal(bsp->brush_count, 6);
        compiled_free(&level);
    }
}

TEST(a_concave_polygon_keeps_its_shape)
{
    const char *text = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 1 2 3 4 5\nf 5 1 2 3 4\nf 3 4 5 1 2\n";
    bw_md3 model;
    assert_true(read_text(&model, text, strlen(text), NULL));
    const bw_md3_surface *surface = model.surfaces;
    float area = 0;
    for (const uint32_t *at = surface->indices; at < surface->indices + surface->index_count; at += 3) {
        bw_vec3 a = surface->vertices[at[0]].position;
        area += bw_length(bw_cross(bw_sub(surface->vertices[at[1]].position, a),
                                   bw_sub(surface->vertices[at[2]].position, a))) /
                2;
    }
    assert_near(area, 3 * 10, 1e-4);
    bw_md3_free(&model);
}

TEST(bad_models_name_their_cause)
{
    bw_buffer many = {0};
    for (int i = 0; i < BW_LIMIT_MODEL_MATERIALS; i++)
        bw_buffer_print(&many, "usemtl %d\n", i);
    const char *const cases[][2] = {
        {"v 0 0\n", "line 1: expected 3 numbers"},
        {"\nv 0,5 0 0\n", "line 2: expected a number but found \"0,5\""},
        {"v 1e30 0 0\n", "past the limit"},
        {"v 0 0 0\nf 1 1 2\n", "line 2: a face uses vertex \"2\" of 1"},
        {"v 0 0 0\n", "no faces"},
        {keep(many.items), "past the limit of 4096 materials"},
        {"*MESH_FACE 0: A: 0 B: 1 C: 2\n", "face 0 uses vertex 0 of 0"},
        {"*MESH {\n", "cut short"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_md3 model;
        bw_error error;
        assert_false(read_text(&model, cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_cut_model_is_refused_or_has_fewer_faces)
{
    for (size_t length = 0; length < strlen(SQUARE_ASE) - 1; length++)
        assert_false(read_text(&(bw_md3){0}, SQUARE_ASE, length, NULL));
    for (size_t length = 0; length < strlen(SQUARE_OBJ) - strlen("-1//1\n"); length++) {
        bw_md3 model;
        bool read = read_text(&model, SQUARE_OBJ, length, NULL);
        assert_int_equal(model.surface_count, read);
        bw_md3_free(&model);
    }
}

TEST(the_longest_remap_wins)
{
    compiled level = compile_room(folder_with_models(), "",
                                  SQUARE(KEY("_remap", "*;textures/rest"), KEY("_remap2", "s/ROCK;textures/long"),
                                         KEY("_remap3", "ock;textures/short")));
    assert_non_null(mesh_with(&level.bsp, "textures/long"));
    assert_non_null(mesh_with(&level.bsp, "textures/rest"));
    compiled_free(&level);
}

TEST(models_are_solid_by_a_flag_or_a_script)
{
    const struct {
        const char *keys;
        float from, stop;
    } cases[] = {
        {"", 100, 0},
        {KEY("spawnflags", "2"), 100, 64},
        {KEY("spawnflags", "2"), 10, 62},
        {KEY("spawnflags", "2") KEY("_clipdepth", "8"), 10, 56},
        {KEY("spawnflags", "2") KEY("_remap", "*;textures/leaf"), 100, 0},
        {KEY("_remap", "*;textures/firm"), 100, 64},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        compiled level = compile_room(folder_with_models(), "", SQUARE(cases[i].keys));
        bw_collision *world = bw_collision_create(&level.bsp, NULL);
        float from = cases[i].from;
        bw_hit hit = bw_trace(world, (bw_shape){0}, AT(20, 9, from), AT(20, 9, from > 64 ? -9 : 99), BW_MASK_PLAYER);
        assert_near(hit.end.z, cases[i].stop, 0.2);
        assert_int_equal(level.bsp.face_count, 6 + 2);
        bw_collision_destroy(world);
        compiled_free(&level);
    }
}

TEST(a_model_joins_the_entity_that_it_targets)
{
    const char *door = ENTITY("func_door", KEY("targetname", "d"), map_box(BOX(0, 0, 0, 8, 8, 8), "common/clip"));
    compiled level =
        compile_room(folder_with_models(), "", JOIN(SQUARE(KEY("target", "d"), KEY("spawnflags", "2")), door));
    assert_int_equal(level.bsp.models[0].face_count, 6);
    assert_int_equal(level.bsp.models[1].face_count, 2);
    assert_int_equal(level.bsp.models[1].brush_count, 1 + 3);
    compiled_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obj_and_ase_give_the_same_faces),
        cmocka_unit_test(a_concave_polygon_keeps_its_shape),
        cmocka_unit_test(bad_models_name_their_cause),
        cmocka_unit_test(a_cut_model_is_refused_or_has_fewer_faces),
        cmocka_unit_test(the_longest_remap_wins),
        cmocka_unit_test(models_are_solid_by_a_flag_or_a_script),
        cmocka_unit_test(a_model_joins_the_entity_that_it_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
