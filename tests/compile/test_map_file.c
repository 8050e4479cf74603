// Reading the dialects, and what is done about mistakes in them.
#include "base/random.h"
#include "rooms.h"

#define SLAB BOX(0, 0, 0, 64, 32, 16)

static const char patch[] = "{\npatchDef2\n{\ncurve\n( 3 3 0 0 0 )\n(\n"
                            "( ( 0 0 8 0 0 ) ( 0 32 8 0 0.5 ) ( 0 64 8 0 1 ) )\n"
                            "( ( 32 0 40 0.5 0 ) ( 32 32 40 0.5 0.5 ) ( 32 64 40 0.5 1 ) )\n"
                            "( ( 64 0 8 1 0 ) ( 64 32 8 1 0.5 ) ( 64 64 8 1 1 ) )\n)\n}\n}\n";

// The texture coordinates at the slab's corner (64, 32, 16) on one side, less whole repeats. The image is 128 x 256.
static void check_corner(const char *brush, bw_vec3 normal, double s, double t)
{
    const char *folder = scratch_folder();
    write_bytes(folder, "textures/slab.tga", tga_bytes(128, 256, keep(BW_NEW(uint32_t, 128 * 256))));
    compiled level = compile_room(folder, brush, "");
    int found = 0;
    for (const bw_face *face = level.bsp.faces; face < level.bsp.faces + level.bsp.face_count; face++) {
        for (uint32_t i = 0; i < face->vertex_count && bw_dot(face->normal, normal) == 1; i++) {
            bw_vertex vertex = level.bsp.vertices[face->first_vertex + i];
            if (!has_texture(&level.bsp, face, "slab") || bw_length(bw_sub(vertex.position, SLAB.max)) > 0)
                continue;
            assert_near(remainder(vertex.texture[0] - s, 1), 0, 1e-5);
            assert_near(remainder(vertex.texture[1] - t, 1), 0, 1e-5);
            found++;
        }
    }
    assert_int_equal(found, 1);
    compiled_free(&level);
}

TEST(legacy_textures_follow_the_nearest_axis)
{
    const char *brush = JOIN("{\n", map_sides(SLAB, "slab 8 4 0 2 0.5"), "}\n");
    check_corner(brush, AT(0, 0, 1), (32 + 8) / 128.0, (-64 + 4) / 256.0);
    check_corner(brush, AT(1, 0, 0), (16 + 8) / 128.0, (-32 + 4) / 256.0);
    check_corner(JOIN("{\n", map_sides(SLAB, "slab 0 0 90 1 1 0 0 0"), "}\n"), AT(0, 1, 0), 16 / 128.0, 64 / 256.0);
}

TEST(valve_textures_follow_their_own_axes)
{
    const char *brush = JOIN("{\n", map_sides(SLAB, "slab [ 0 1 0 8 ] [-1 0 0 4] 30 2 1"), "}\n");
    check_corner(brush, AT(0, 0, 1), (16 + 8) / 128.0, (-64 + 4) / 256.0);
}

TEST(primitive_textures_lie_in_the_side)
{
    const char *brush =
        JOIN("{\nbrushDef\n{\n", map_sides(SLAB, "( ( 0.01 0 0.1 ) ( 0 0.002 0 ) ) slab 0 0 0"), "}\n}\n");
    check_corner(brush, AT(0, 0, 1), 0.32 + 0.1, 0.128);
    check_corner(brush, AT(0, 1, 0), -0.64 + 0.1, -0.032);
}

TEST(patches_are_stored_row_by_row)
{
    compiled level = compile_room(scratch_folder(), patch, "");
    const bw_face *face = &level.bsp.faces[level.bsp.face_count - 1];
    assert_int_equal(face->type, BW_FACE_PATCH);
    const bw_vertex *points = &level.bsp.vertices[face->first_vertex];
    assert_vec3_near(points[1].position, 32, 0, 40, 0);
    assert_near(points[3].texture[1], 0.5, 0);
    assert_vec3_near(points[4].normal, 0, 0, 1, 1e-6);
    const bw_leaf *leaf = leaf_at(&level, AT(32, 32, 30));
    assert_int_equal(level.bsp.leaf_faces[leaf->first_face + leaf->face_count - 1], level.bsp.face_count - 1);
    compiled_free(&level);
}

TEST(escaped_quotes_become_apostrophes)
{
    const char *keys = KEY("message", "the \\\"old\\\" mill") KEY("folder", "C:\\maps\\");
    compiled level = compile_text(scratch_folder(), WORLD(keys, ROOM), UNLIT);
    assert_string_equal(bw_entity_value(level.entities.items, "message"), "the 'old' mill");
    assert_string_equal(bw_entity_value(level.entities.items, "folder"), "C:\\maps\\");
    compiled_free(&level);
}

TEST(syntax_errors_give_their_line)
{
    static const char *const cases[][2] = {
        {"", "line 1: expected { but the file ends"},
        {"{\n\"classname\" \"light\"\n}", "line 1: the first entity must be the worldspawn"},
        {"\n{\n\"classname\" \"worldspawn\"\n", "line 2: the entity has no closing brace"},
        {"{\n\"classname\"\n\"worldspawn\"\n}", "line 2: a key and its value"},
        {"{\r\n{\r\n( 0 0 0 ) ( 1,5 0 0 )", "line 3: expected a number but found \"1,5\""},
        {"{\n\"classname\" \"worldspawn\"\n}\n/* old\n{\n}\n", "line 4: this /* has no */"},
        {"{\n{\nbrushDef3\n", "line 3: expected ( but found \"brushDef3\""},
        {"{\n{\npatchDef2 { a\n( 1e9 3 0 0 0 )", "line 4: a patch's sides"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_map_file source;
        bw_error error;
        assert_false(bw_map_file_read(&source, bw_text_of(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(bad_shapes_are_left_out_with_their_line)
{
    const char *rest = "wall 0 0 0 1 1";
    const char *open = text_of("{\n%s %s\n}\n", map_plane(AT(0, 0, 1), 0), rest);
    const char *in_line = JOIN("{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) wall 0 0 0 1 1\n", map_sides(SLAB, rest), "}\n");
    const char *world = WORLD(open, map_box(BOX(0, 0, 8, 8, 8, 0), "wall"), in_line,
                              "{ patchDef2 { a ( 1 1 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }\n", ROOM);
    compiled level = compile_text(scratch_folder(), JOIN(world, SPAWN, ENTITY("func_door", open)), UNLIT);
    assert_contains(level.notes, "test.map: line 3: the brush is not closed");
    assert_contains(level.notes, "line 7: the brush has no volume");
    assert_contains(level.notes, "line 15: the brush has a side whose three points make no plane");
    assert_contains(level.notes, "line 24: the patch needs an odd number");
    assert_contains(level.notes, "the func_door has no brushes");
    assert_int_equal(level.bsp.brush_count, 7);
    assert_int_equal(level.entities.count, 3);
    compiled_free(&level);
}

TEST(an_entity_of_any_class_needs_no_brushes)
{
    compiled level =
        compile_room(scratch_folder(), "",
                     JOIN(map_point("trigger_relay", AT(0, 0, 9)), map_point("func_pointparticles", AT(0, 0, 9))));
    assert_string_equal(level.notes, "");
    assert_int_equal(level.entities.count, 4);
    assert_null(bw_entity_value(&level.entities.items[2], "model"));
    compiled_free(&level);
}

#define OMIT KEY("_tb_layer_omit_from_export", "1")
#define LAYER(id) KEY("_tb_type", "_tb_layer") KEY("_tb_id", id)

TEST(omitted_layers_are_left_out_with_their_groups)
{
    const char *layers = JOIN(
        ENTITY("in_group", KEY("_tb_group", "3")), ENTITY("func_group", LAYER("1") OMIT, map_box(SLAB, "old"), patch),
        ENTITY("func_group", KEY("_tb_id", "3") KEY("_tb_layer", "1"), map_box(SLAB, "old")),
        ENTITY("func_group", LAYER("2"), map_box(SLAB, "new")), ENTITY("kept", KEY("_tb_layer", "2")),
        ENTITY("in_loop", KEY("_tb_id", "4") KEY("_tb_group", "4")), SPAWN);
    for (uint32_t omit_default = 0; omit_default < 2; omit_default++) {
        bw_map_file source;
        const char *text = JOIN(WORLD(omit_default ? OMIT : "", map_box(SLAB, "new")), layers);
        assert_true(bw_map_file_read(&source, bw_text_of(text), NULL));
        assert_int_equal(source.entities.count, 5 - omit_default);
        assert_string_equal(source.entities.items[2].class_name, "kept");
        assert_int_equal(source.brushes.count, 2 - omit_default);
        assert_int_equal(source.brushes.items[source.brushes.count - 1].entity, 1);
        assert_int_equal(source.patches.count, 0);
        assert_int_equal(source.materials.count, 1);
        bw_map_file_free(&source);
    }
}

TEST(whatever_is_read_compiles_to_a_valid_map)
{
    const char *folder = scratch_folder();
    const char *whole = JOIN(WORLD(ROOM, patch), SPAWN, ENTITY("func_door", map_box(SLAB, "slab")));
    bw_random random = {1};
    int read = 0;
    for (int round = 0; round < 200; round++) {
        char *text = keep(bw_format("%s", whole));
        for (int changed = 0; changed < 3;) {
            char *at = &text[bw_random_below(&random, (uint32_t)strlen(text))];
            if (*at >= '0' && *at <= '9')
                *at = "0123456789123456789-.e"[bw_random_below(&random, 22)], changed++;
        }
        bw_map_file source;
        if (!bw_map_file_read(&source, bw_text_of(text), NULL))
            continue;
        bw_map_file_free(&source);
        compiled level = compile_text(folder, text, UNLIT);
        assert_true(level.bsp.face_count > 0);
        compiled_free(&level);
        read++;
    }
    assert_true(read > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legacy_textures_follow_the_nearest_axis),
        cmocka_unit_test(valve_textures_follow_their_own_axes),
        cmocka_unit_test(primitive_textures_lie_in_the_side),
        cmocka_unit_test(patches_are_stored_row_by_row),
        cmocka_unit_test(escaped_quotes_become_apostrophes),
        cmocka_unit_test(syntax_errors_give_their_line),
        cmocka_unit_test(bad_shapes_are_left_out_with_their_line),
        cmocka_unit_test(an_entity_of_any_class_needs_no_brushes),
        cmocka_unit_test(omitted_layers_are_left_out_with_their_groups),
        cmocka_unit_test(whatever_is_read_compiles_to_a_valid_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
