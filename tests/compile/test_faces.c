// Faces, brushes and models.
#include "collision/collision.h"
#include "rooms.h"

enum { ROOM_AREA = 2 * 512 * 512 + 4 * 512 * 128 };

static const char *folder_with_scripts(void)
{
    const char *folder = scratch_folder();
    write_text(folder, "scripts/test.shader",
               "textures/mist {\nsurfaceparm fog\nsurfaceparm nonsolid\nfogParms ( 1 1 1 ) 256\n}\n"
               "textures/water {\nsurfaceparm water\ntessSize 32\n}\n");
    return folder;
}

TEST(only_what_can_be_seen_gets_a_face)
{
    const char *brushes =
        JOIN(map_detail(BOX(0, 0, 0, 64, 64, 64), "crate"), map_detail(BOX(8, 8, 8, 16, 16, 16), "buried"),
             map_box(BOX(100, 0, 0, 110, 10, 10), "common/clip"));
    compiled level = compile_room(scratch_folder(), brushes, "");
    assert_string_equal(level.notes, "");
    assert_near(area_of(&level.bsp, "wall", -1), ROOM_AREA, 0);
    assert_near(area_of(&level.bsp, "crate", -1), 5 * 64 * 64, 0);
    assert_int_equal(level.bsp.face_count, 6 + 5);
    assert_int_equal(level.bsp.cluster_count, 1);
    assert_int_equal(level.bsp.shaders[level.bsp.brushes[8].shader].contents & BW_MASK_PLAYER, BW_CONTENTS_PLAYER_CLIP);
    compiled_free(&level);
}

static void check_axial_edge(const bw_bsp *bsp, bw_vec3 from, bw_vec3 to)
{
    float length = bw_length(bw_sub(to, from));
    bw_vec3 direction = bw_normalize(bw_sub(to, from));
    // The others run across a face, where a corner does no harm.
    if (fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z) > 1.0001f)
        return;
    for (uint32_t i = 0; i < bsp->vertex_count; i++) {
        bw_vec3 offset = bw_sub(bsp->vertices[i].position, from);
        float along = bw_dot(offset, direction);
        if (along > 0.1f && along < length - 0.1f)
            assert_true(bw_length(bw_cross(offset, direction)) >= 0.01f);
    }
}

TEST(no_corner_lies_on_an_edge_and_no_polygon_passes_the_games_limit)
{
    // Eighty posts along one wall give it, and the floor, 160 more vertices.
    const char *posts = "";
    for (int i = 0; i < 80; i++) {
        float x = (float)(6 * i - 250);
        posts = JOIN(posts, map_detail(BOX(x, 250, 0, x + 3, 256, 32), "post"));
    }
    compiled level = compile_room(scratch_folder(), posts, "");
    const bw_bsp *bsp = &level.bsp;
    assert_near(area_of(bsp, "wall", -1), ROOM_AREA, 0);
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        assert_true(face->vertex_count <= 64);
        for (uint32_t i = 0; i < face->index_count; i++)
            check_axial_edge(bsp, corner_of(bsp, face, i), corner_of(bsp, face, i % 3 == 2 ? i - 2 : i + 1));
    }
    compiled_free(&level);
}

TEST(faces_are_cut_at_the_fog)
{
    compiled level = compile_room(folder_with_scripts(), map_box(BOX(-256, -256, 0, 256, 256, 32), "mist"), "");
    const bw_bsp *bsp = &level.bsp;
    assert_int_equal(bsp->fog_count, 1);
    assert_string_equal(bsp->fogs->shader, "textures/mist");
    bw_brush_side top = bsp->sides[bsp->brushes[bsp->fogs->brush].first_side + (uint32_t)bsp->fogs->side];
    assert_vec3_near(bsp->planes[top.plane].normal, 0, 0, 1, 0);
    assert_near(area_of(bsp, "mist", 0), 512 * 512, 0);
    assert_near(area_of(bsp, "wall", 0), 512 * 512 + 4 * 512 * 32, 0);
    assert_near(area_of(bsp, "wall", -1), 512 * 512 + 4 * 512 * 96, 0);
    compiled_free(&level);
}

static float longest_side(const bw_bsp *bsp, const char *texture)
{
    float longest = 0;
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        for (uint32_t i = 1; i < face->index_count && has_texture(bsp, face, texture); i++) {
            bw_vec3 step = bw_sub(corner_of(bsp, face, i), corner_of(bsp, face, 0));
            longest = fmaxf(longest, fmaxf(fabsf(step.x), fabsf(step.y)));
        }
    }
    return longest;
}

TEST(large_faces_are_cut_to_size)
{
    const char *pools =
        JOIN(map_box(BOX(0, 0, 0, 64, 128, 16), "water"), map_box(BOX(64, 0, 0, 128, 128, 16), "water"));
    const char *world = WORLD(map_room(BOX(-4000, -256, 0, 4000, 256, 128), "wall"), pools);
    compiled level = compile_text(folder_with_scripts(), JOIN(world, SPAWN), UNLIT);
    assert_near(longest_side(&level.bsp, "water"), 32, 0);
    assert_near(area_of(&level.bsp, "water", -1), 128 * 128 + 4 * 128 * 16, 0);
    assert_near(longest_side(&level.bsp, "wall"), 1920, 0);
    compiled_free(&level);
}

TEST(bevels_let_a_box_reach_a_slanted_edge)
{
    // A tetrahedron, whose edge from (64, 0, 32) to (0, 64, 32) has no side that faces (1, 1, 0).
    const bw_plane planes[] = {{{1, 1, 1}, 96}, {{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, -32}};
    const char *sides = "";
    for (size_t i = 0; i < BW_COUNT(planes); i++)
        sides = JOIN(sides, map_plane(planes[i].normal, planes[i].distance), " rock 0 0 0 1 1\n");
    compiled level = compile_room(scratch_folder(), JOIN("{\n", sides, "}\n"), "");
    const bw_brush *brush = &level.bsp.brushes[6];
    static const float reach[] = {0, 64, 0, 64, -32, 96};
    for (int i = 0; i < 6; i++) {
        bw_plane plane = level.bsp.planes[level.bsp.sides[brush->first_side + (uint32_t)i].plane];
        assert_near(bw_component(plane.normal, i / 2), i % 2 ? 1 : -1, 0);
        assert_near(plane.distance, reach[i], 0);
    }
    bw_collision *world = bw_collision_create(&level.bsp, NULL);
    bw_hit hit =
        bw_trace(world, (bw_shape){.box = BOX(-8, -8, -8, 8, 8, 8)}, AT(99, 99, 30), AT(0, 0, 30), BW_MASK_PLAYER);
    assert_vec3_near(hit.end, 40, 40, 30, 0.125);
    bw_collision_destroy(world);
    compiled_free(&level);
}

TEST(brush_entities_are_models_around_their_origin)
{
    const char *entities =
        JOIN(ENTITY("func_group", map_box(BOX(0, 0, 0, 8, 8, 8), "wall")), map_point("light", AT(0, 0, 64)),
             ENTITY("func_rotating", KEY("speed", "5"), map_box(BOX(64, 0, 32, 128, 16, 48), "fan"),
                    map_box(BOX(60, 4, 36, 68, 12, 44), "common/origin")));
    compiled level = compile_room(scratch_folder(), "", entities);
    assert_int_equal(level.entities.count, 3);
    assert_int_equal(level.entities.items[2].model, 1);
    assert_string_equal(bw_entity_value(&level.entities.items[2], "origin"), "64 8 40");
    assert_string_equal(bw_entity_value(&level.entities.items[2], "speed"), "5");
    assert_int_equal(level.bsp.models[0].brush_count, 7);
    const bw_model *fan = &level.bsp.models[1];
    assert_int_equal(fan->brush_count, 1);
    assert_int_equal(fan->face_count, 6);
    assert_vec3_near(fan->bounds.min, 0, -8, -8, 0);
    assert_vec3_near(fan->bounds.max, 64, 8, 8, 0);
    assert_near(level.bsp.planes[level.bsp.sides[level.bsp.brushes[fan->first_brush].first_side + 1].plane].distance,
                64, 0);
    compiled_free(&level);
}

static const bw_face *first_mesh(const bw_bsp *bsp)
{
    const bw_face *face = bsp->faces;
    while (face < bsp->faces + bsp->face_count && face->type != BW_FACE_MESH)
        face++;
    assert_true(face < bsp->faces + bsp->face_count);
    return face;
}

#define MODEL KEY("model", "models/powerups/health/mega_cross.md3")

TEST(md3_models_are_turned_scaled_and_moved)
{
    compiled plain = compile_room(openarena_folder(), "", ENTITY("misc_model", MODEL));
    const char *posed =
        ENTITY("misc_model", MODEL, KEY("origin", "10 20 64"), KEY("angle", "90"), KEY("modelscale", "2"));
    compiled level = compile_room(
        openarena_folder(), "",
        JOIN(posed, ENTITY("misc_model", KEY("model", "a.ase")), ENTITY("misc_model", KEY("model", "b.md3"))));
    bw_vec3 from = corner_of(&plain.bsp, first_mesh(&plain.bsp), 0);
    assert_true(bw_length(from) > 1);
    assert_vec3_near(corner_of(&level.bsp, first_mesh(&level.bsp), 0), 10 - 2 * from.y, 20 + 2 * from.x,
                     64 + 2 * from.z, 1e-3);
    assert_contains(level.notes, "line 69: the model \"a.ase\" is left out: there is no such file");
    assert_contains(level.notes, "line 73: the model \"b.md3\" is left out: there is no such file");
    assert_int_equal(level.entities.count, 2);
    compiled_free(&plain);
    compiled_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_can_be_seen_gets_a_face),
        cmocka_unit_test(no_corner_lies_on_an_edge_and_no_polygon_passes_the_games_limit),
        cmocka_unit_test(faces_are_cut_at_the_fog),
        cmocka_unit_test(large_faces_are_cut_to_size),
        cmocka_unit_test(bevels_let_a_box_reach_a_slanted_edge),
        cmocka_unit_test(brush_entities_are_models_around_their_origin),
        cmocka_unit_test(md3_models_are_turned_scaled_and_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
