// `export`, with the .glb read back.
#include "base/little_endian.h"
#include "export/gltf.h"
#include "image/image.h"
#include "support/app/picture.h"
#include "support/app/program.h"
#include "support/test.h"

typedef struct {
    json_t *root;
    const uint8_t *binary;
} glb;

static glb export_level(const char *folder, bw_bytes level, const char *option)
{
    const char *out = path_in(folder, "new/a.glb");
    assert_exit(RUN("export", write_bytes(folder, "maps/a.bsp", level), "--out", out, option), 0);
    bw_bytes file = read_bytes(out);
    assert_memory_equal(file.data, "glTF\2\0\0\0", 8);
    assert_int_equal(bw_read_32(file.data + 8), file.size);
    size_t length = bw_read_32(file.data + 12);
    assert_int_equal(length % 4, 0);
    glb result = {json_loadb((const char *)file.data + 20, length, 0, NULL), file.data + 20 + length + 8};
    assert_non_null(result.root);
    return result;
}

/// Follows keys and indices, as in "primitives/0/indices". NULL if there is no such thing.
static json_t *at(json_t *from, const char *path)
{
    for (; from && *path; path += *path == '/') {
        size_t length = strcspn(path, "/");
        from =
            json_is_array(from) ? json_array_get(from, strtoul(path, NULL, 10)) : json_object_getn(from, path, length);
        path += length;
    }
    return from;
}

static size_t size_at(json_t *from, const char *path)
{
    assert_true(json_is_integer(at(from, path)));
    return (size_t)json_integer_value(at(from, path));
}

static json_t *follow(glb file, json_t *from, const char *path, const char *table)
{
    return json_array_get(at(file.root, table), size_at(from, path));
}

static json_t *named(glb file, const char *table, const char *name)
{
    for (size_t i = 0; i < json_array_size(at(file.root, table)); i++)
        if (strcmp(json_string_value(at(json_array_get(at(file.root, table), i), "name")), name) == 0)
            return json_array_get(at(file.root, table), i);
    return NULL;
}

static bw_vec3 vector_at(json_t *from, const char *path)
{
    json_t *list = at(from, path);
    return (bw_vec3){(float)json_number_value(at(list, "0")), (float)json_number_value(at(list, "1")),
                     (float)json_number_value(at(list, "2"))};
}

static const uint8_t *data_of(glb file, json_t *owner)
{
    return file.binary + size_at(follow(file, owner, "bufferView", "bufferViews"), "byteOffset");
}

static bw_gltf_vertex corner_of(glb file, json_t *primitive, size_t corner)
{
    size_t index = bw_read_32(data_of(file, follow(file, primitive, "indices", "accessors")) + 4 * corner);
    bw_gltf_vertex vertex;
    memcpy(&vertex, data_of(file, follow(file, primitive, "attributes/POSITION", "accessors")) + index * sizeof vertex,
           sizeof vertex);
    return vertex;
}

/// The first texel of a material's texture, as 0xRRGGBBAA.
static uint32_t texel_of(glb file, const char *material, const char *slot)
{
    json_t *texture = follow(file, at(named(file, "materials", material), slot), "index", "textures");
    json_t *source = follow(file, texture, "source", "images");
    size_t size = size_at(follow(file, source, "bufferView", "bufferViews"), "byteLength");
    bw_image image;
    assert_true(
        bw_image_decode((bw_bytes){keep(bw_duplicate(data_of(file, source), size, 1)), size}, false, &image, NULL));
    return __builtin_bswap32(bw_read_32(keep(image.pixels)));
}

#define BASE "pbrMetallicRoughness/baseColorTexture"

TEST(a_wall_is_y_up_in_metres_and_has_its_lightmap)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "wall.tga", 0x804020ff);
    builder *level = builder_create();
    add_polygon(level, (const bw_vec3[]){AT(64, 96, 0), AT(64, 32, 0), AT(64, 32, 16), AT(64, 96, 16)}, 4,
                STYLE(.shader = "wall", .light = 0x202000));
    glb file = export_level(folder, level_bytes(level), NULL);
    json_t *primitive = at(follow(file, named(file, "nodes", "worldspawn"), "mesh", "meshes"), "primitives/0");
    json_t *positions = follow(file, primitive, "attributes/POSITION", "accessors");
    assert_vec3_near(vector_at(positions, "min"), 2, 0, -3, 0);
    assert_vec3_near(vector_at(positions, "max"), 2, 0.5f, -1, 0);
    bw_gltf_vertex a = corner_of(file, primitive, 0), b = corner_of(file, primitive, 1),
                   c = corner_of(file, primitive, 2);
    assert_vec3_near(bw_normalize(bw_cross(bw_sub(b.position, a.position), bw_sub(c.position, a.position))), -1, 0, 0,
                     1e-6);
    assert_vec3_near(a.normal, -1, 0, 0, 1e-6);
    assert_int_equal(a.colour[2], UINT16_MAX); // or the light would count twice
    assert_int_equal(texel_of(file, "wall", BASE), 0x804020ff);
    assert_int_equal(texel_of(file, "wall", "extensions/MOZ_lightmap"), 0x808000ff);
    assert_int_equal(texel_of(file, "wall", "occlusionTexture"), 0x343434ff);
    assert_int_equal(size_at(named(file, "materials", "wall"), "occlusionTexture/texCoord"), 1);
    assert_null(at(named(file, "materials", "wall"), "emissiveTexture"));
    json_decref(file.root);
}

TEST(stages_become_alpha_modes_and_emission)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "red.tga", 0xc0000080);
    write_plain_tga(folder, "blue.tga", 0x000080ff);
    write_text(folder, "scripts/a.shader",
               "lamp { { map $lightmap } { map red\nblendFunc filter } { map blue\nblendFunc add } }\n"
               "grate { cull none\n{ map red\nalphaFunc LT128\nrgbGen vertex } }\n"
               "glass { { map red\nblendFunc blend\nrgbGen vertex } }\n"
               "flame { { map blue\nblendFunc add } }\n"
               "stain { { map blue\nblendFunc GL_ZERO GL_ONE_MINUS_SRC_COLOR } }\n"
               "heaven { surfaceparm sky\nskyParms - 512 -\n{ map blue } }\n");
    builder *level = builder_create();
    static const char *const names[] = {"lamp", "grate", "glass", "flame", "stain", "heaven", "textures/common/caulk"};
    for (size_t i = 0; i < BW_COUNT(names); i++)
        add_screen(level, 100 + (float)i, 1, STYLE(.shader = names[i]));
    glb file = export_level(folder, level_bytes(level), NULL);
    assert_int_equal(json_array_size(at(file.root, "materials")), 5);
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", "BLEND", "BLEND"};
    for (size_t i = 0; i < BW_COUNT(modes); i++) {
        assert_string_equal(json_string_value(at(named(file, "materials", names[i]), "alphaMode")), modes[i]);
        assert_int_equal(json_is_true(at(named(file, "materials", names[i]), "doubleSided")), i == 1);
    }
    assert_int_equal(texel_of(file, "lamp", BASE), 0xc00000ff);
    assert_int_equal(texel_of(file, "lamp", "emissiveTexture"), 0x000080ff);
    assert_int_equal(texel_of(file, "grate", BASE), 0xc000007f);
    assert_int_equal(texel_of(file, "glass", BASE), 0xc0000080);
    assert_int_equal(texel_of(file, "flame", "emissiveTexture"), 0x0000ff80);
    assert_int_equal(texel_of(file, "stain", BASE), 0x0000002b);
    json_decref(file.root);
}

TEST(a_face_with_no_lightmap_has_its_light_in_its_vertices)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "wall.tga", 0xffffffff);
    builder *level = builder_create();
    add_screen(level, 100, 1, STYLE(.shader = "wall", .light = 0x402000, .lightmap = BW_LIGHTMAP_VERTEX));
    add_screen(level, -100, 1, PLAIN); // with no lightmap at all, the level would count as unlit
    glb file = export_level(folder, level_bytes(level), NULL);
    bw_gltf_vertex vertex = corner_of(file, at(file.root, "meshes/0/primitives/0"), 0);
    assert_vec3_near(bw_scale(AT(vertex.colour[0], vertex.colour[1], vertex.colour[2]), 1.0f / UINT16_MAX), 1, 0.218f,
                     0, 0.003);
    assert_null(at(named(file, "materials", "wall"), "occlusionTexture"));
    json_decref(file.root);
}

TEST(a_stage_that_fades_in_by_vertex_alpha_is_a_raised_copy)
{
    const char *folder = scratch_folder();
    write_plain_tga(folder, "rock.tga", 0x808080ff);
    write_plain_tga(folder, "moss.tga", 0x008000ff);
    write_text(
        folder, "scripts/a.shader",
        "hill { { map rock } { map moss\nblendFunc blend\nalphaGen vertex } { map $lightmap\nblendFunc filter } }");
    builder *level = builder_create();
    add_screen(level, 64, 1, STYLE(.shader = "hill"));
    bw_bsp bsp = builder_finish(level);
    for (uint32_t i = 0; i < bsp.vertex_count; i++)
        bsp.vertices[i].colour[3] = 51;
    glb file = export_level(folder, bsp_bytes(&bsp), NULL);
    bw_bsp_free(&bsp);
    assert_int_equal(texel_of(file, "hill", BASE), 0x808080ff);
    assert_int_equal(corner_of(file, at(file.root, "meshes/0/primitives/0"), 0).colour[3], UINT16_MAX);
    json_t *moss = at(file.root, "meshes/0/primitives/1");
    assert_int_equal(corner_of(file, moss, 0).colour[3], UINT16_MAX / 5);
    assert_near(corner_of(file, moss, 0).position.x * 32, 63.875, 1e-4);
    assert_string_equal(json_string_value(at(follow(file, moss, "material", "materials"), "alphaMode")), "BLEND");
    assert_non_null(at(follow(file, moss, "material", "materials"), "occlusionTexture"));
    json_decref(file.root);
}

TEST(entities_are_nodes_and_spawn_points_are_cameras)
{
    builder *level = builder_create();
    add_box(level, BOX(-64, -64, -16, 64, 64, 0), PLAIN);
    add_box(level, BOX(0, 0, 0, 8, 8, 8),
            STYLE(.contents = BW_CONTENTS_PLAYER_CLIP, .surface_flags = BW_SURFACE_NO_DRAW));
    add_box(level, BOX(0, 0, 0, 9, 9, 9), STYLE(.contents = BW_CONTENTS_WATER));
    add_entity(level, "classname", "info_player_deathmatch", "origin", "32 64 29", "angle", "180");
    add_entity(level, "classname", "item_health", "origin", "32 0 0", "note", "caf\xe9 \\", "note", "second");
    begin_model(level, "classname", "func_door", "origin", "0 0 96", "angle", "90");
    add_box(level, BOX(0, 0, 0, 32, 32, 32), PLAIN);
    end_model(level);
    glb file = export_level(scratch_folder(), level_bytes(level), "--collision");

    json_t *spawn = named(file, "nodes", "info_player_deathmatch_1"), *door = named(file, "nodes", "func_door_3");
    assert_non_null(at(follow(file, spawn, "camera", "cameras"), "perspective"));
    assert_vec3_near(vector_at(spawn, "translation"), 1, 2, -2, 1e-6);
    assert_vec3_near(vector_at(spawn, "rotation"), 0, 0.70711f, 0, 1e-5); // a quarter turn takes -Z to -X
    assert_near(json_number_value(at(spawn, "rotation/3")), 0.70711, 1e-5);
    assert_string_equal(json_string_value(at(named(file, "nodes", "item_health_2"), "extras/note")), "caf\xc3\xa9 \\");
    assert_null(at(named(file, "nodes", "item_health_2"), "mesh"));

    assert_vec3_near(vector_at(door, "translation"), 0, 3, 0, 0);
    assert_vec3_near(vector_at(door, "rotation"), 0, 0, 0, 0); // a door's angle is where it slides
    json_t *const owners[] = {door, follow(file, door, "children/0", "nodes")};
    for (size_t i = 0; i < BW_COUNT(owners); i++) {
        json_t *mesh = follow(file, owners[i], "mesh", "meshes");
        assert_int_equal(size_at(follow(file, mesh, "primitives/0/indices", "accessors"), "count"), 36);
    }
    json_t *world = follow(file, named(file, "nodes", "worldspawn_collision-colonly"), "mesh", "meshes");
    assert_int_equal(json_array_size(at(world, "primitives")), 2);
    assert_vec3_near(vector_at(follow(file, world, "primitives/0/attributes/POSITION", "accessors"), "max"), 2, 0, 2,
                     1e-6);
    assert_ptr_equal(follow(file, world, "primitives/1/material", "materials"),
                     named(file, "materials", "collision clip"));
    json_decref(file.root);
}

TEST(a_level_with_nothing_to_draw_has_no_empty_tables)
{
    builder *level = builder_create();
    add_box(level, BOX(0, 0, 0, 8, 8, 8), STYLE(.surface_flags = BW_SURFACE_NO_DRAW));
    glb file = export_level(scratch_folder(), level_bytes(level), NULL);
    assert_null(at(file.root, "meshes"));
    assert_null(at(file.root, "buffers"));
    assert_non_null(named(file, "nodes", "worldspawn"));
    json_decref(file.root);
}

TEST(the_output_is_checked_before_the_map)
{
    const char *bad = write_text(scratch_folder(), "bad.bsp", "not a map");
    assert_exit(RUN("export", bad), 2);
    assert_exit(RUN("export", bad, "--out", "a.gltf"), 2);
    run_result result = RUN("export", bad, "--out", path_in(bad, "a.glb"));
    assert_exit(result, 3);
    assert_contains(result.err, "a.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_is_y_up_in_metres_and_has_its_lightmap),
        cmocka_unit_test(stages_become_alpha_modes_and_emission),
        cmocka_unit_test(a_face_with_no_lightmap_has_its_light_in_its_vertices),
        cmocka_unit_test(a_stage_that_fades_in_by_vertex_alpha_is_a_raised_copy),
        cmocka_unit_test(entities_are_nodes_and_spawn_points_are_cameras),
        cmocka_unit_test(a_level_with_nothing_to_draw_has_no_empty_tables),
        cmocka_unit_test(the_output_is_checked_before_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
