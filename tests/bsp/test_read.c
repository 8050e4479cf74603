// Reading and writing BSP files, whole and damaged.
#include "base/limits.h"
#include "base/random.h"
#include "bsp/entities.h"
#include "bsp/locate.h"
#include "support/builder.h"
#include "support/test.h"

enum { SHADER_LUMP = 1, LIGHTMAP_LUMP = 14, GRID_LUMP = 15 };

// Small, with something in every lump but the lightmaps. Face 0 is the fog's.
static bw_bsp small_map(bw_bsp_format format)
{
    static const bw_vec3 arch[] = {{0, 0, 0},  {8, 0, 8},  {16, 0, 0}, {0, 8, 0},  {8, 8, 8},
                                   {16, 8, 0}, {0, 16, 0}, {8, 16, 8}, {16, 16, 0}};
    build_style look = {.lightmap = BW_LIGHTMAP_VERTEX};
    builder *level = builder_create();
    add_fog(level, BOX(-32, -32, 0, 64, 32, 16), "textures/fog");
    add_patch(level, arch, 3, 3, look);
    begin_model(level, "classname", "func_door");
    add_polygon(level, (const bw_vec3[]){{0, 0, 0}, {8, 0, 0}, {0, 8, 0}}, 3, look);
    end_model(level);
    add_split(level, (bw_plane){{1, 0, 0}, 4});
    set_grid_light(level, (bw_grid_cell){{1, 2, 3}, {4, 5, 6}, 7, 8});
    bw_bsp bsp = builder_finish(level);
    bsp.grid[1].polar = 0;
    bsp.format = format;
    return bsp;
}

static uint32_t word_at(const uint8_t *data, size_t offset)
{
    uint32_t word;
    memcpy(&word, data + offset, sizeof word);
    return word;
}

static void set_word(uint8_t *data, size_t offset, uint32_t word)
{
    memcpy(data + offset, &word, sizeof word);
}

static uint8_t *lump_of(bw_bytes file, size_t lump)
{
    return file.data + word_at(file.data, 8 + 8 * lump);
}

static bw_bsp read_well(bw_bytes file)
{
    bw_bsp bsp;
    bw_error error;
    if (!bw_bsp_read(&bsp, file.data, file.size, &error))
        fail_msg("%s", error.message);
    return bsp;
}

static void check_refused(bw_bytes file, bw_status status, const char *cause)
{
    bw_bsp bsp;
    bw_error error;
    assert_false(bw_bsp_read(&bsp, file.data, file.size, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.status, status);
    assert_null(bsp.planes);
}

// Writes a changed map and frees it.
static bw_bytes file_of(bw_bsp *bsp)
{
    bw_bytes file = bsp_bytes(bsp);
    bw_bsp_free(bsp);
    return file;
}

static bw_bytes small_file(bw_bsp_format format)
{
    bw_bsp bsp = small_map(format);
    return file_of(&bsp);
}

TEST(every_format_gives_the_same_arrays)
{
    static const char *const names[] = {"IBSP 46", "IBSP 47", "RBSP 1", "FBSP 1"};
    bw_bytes plain = small_file(BW_IBSP_46);
    for (bw_bsp_format format = BW_IBSP_46; format <= BW_FBSP_1; format++) {
        bw_bsp bsp = read_well(small_file(format));
        assert_string_equal(bw_bsp_format_name(bsp.format), names[format]);
        assert_int_equal(bsp.lightmap_side, format == BW_FBSP_1 ? 512 : 128);
        bsp.format = BW_IBSP_46;
        bw_bytes again = file_of(&bsp);
        assert_int_equal(again.size, plain.size);
        assert_memory_equal(again.data, plain.data, plain.size);
    }
}

// The reader and the writer share a table, so a round trip cannot show that the table is right.
TEST(styled_records_have_their_documented_offsets)
{
    bw_bytes file = small_file(BW_RBSP_1);
    const uint8_t *patch = lump_of(file, 13) + 148, *vertex = lump_of(file, 10) + 80;
    assert_int_equal((int32_t)word_at(patch, 36), BW_LIGHTMAP_VERTEX);
    assert_memory_equal(patch + 28, "\0\xff\xff\xff", 4);
    assert_int_equal(word_at(patch, 140), 3);
    assert_memory_equal(vertex + 52, &AT(0, 0, 1), sizeof(bw_vec3));
    assert_memory_equal(vertex + 64, "\x40\x40\x40\xff", 4);
    const uint8_t *cell = lump_of(file, GRID_LUMP) + (size_t)30 * lump_of(file, 17)[0];
    assert_memory_equal(cell + 12, "\4\5\6", 3);
    assert_memory_equal(cell + 28, "\7\10", 2);
    lump_of(file, 17)[0] = 2;
    check_refused(file, BW_CORRUPT, "light grid cell 0 uses record 2 of 2");
}

TEST(further_styles_are_kept_only_where_a_face_has_one)
{
    bw_bytes file = small_file(BW_RBSP_1);
    bw_bsp bsp = read_well(file);
    assert_null(bsp.face_styles);
    bw_bsp_free(&bsp);

    uint8_t *face = lump_of(file, 13), *vertex = lump_of(file, 10);
    face[29] = 5, face[35] = 6, vertex[76] = 7;
    memcpy(face + 48, &(int32_t){8}, 4);
    memcpy(vertex + 44, (float[]){0.25f, NAN}, 8);
    bsp = read_well(file);
    assert_int_equal(bsp.face_styles->of_lightmaps[1], 5);
    assert_int_equal(bsp.face_styles->of_vertices[3], 6);
    assert_int_equal(bsp.face_styles->lightmaps[2], 8);
    assert_int_equal(bsp.vertex_styles->colours[2][0], 7);
    assert_near(bsp.vertex_styles->lightmaps[2][0], 0.25, 0);
    assert_near(bsp.vertex_styles->lightmaps[2][1], 0, 0);
    bw_bsp_free(&bsp);
}

TEST(a_grid_too_varied_for_16_bit_indices_loses_only_low_bits)
{
    bw_bsp bsp = small_map(BW_FBSP_1);
    bsp.grid_count = 66000;
    bsp.grid = bw_resize(bsp.grid, bsp.grid_count, sizeof *bsp.grid);
    for (uint32_t i = 0; i < bsp.grid_count; i++)
        bsp.grid[i] = (bw_grid_cell){.ambient = {(uint8_t)i, (uint8_t)(i >> 8), (uint8_t)(i >> 16)}};
    bsp = read_well(file_of(&bsp));
    assert_int_equal(bsp.grid_count, 66000);
    assert_memory_equal(bsp.grid[0x3457].ambient, "\x56\x34\0", 3);
    bw_bsp_free(&bsp);
}

TEST(other_files_are_named)
{
    static const char *const cases[][2] = {{"\x1d\0\0\0....", "Quake 1"}, {"IBSP\x26\0\0\0", "Quake II"},
                                           {"VBSP\x14\0\0\0", "Source"},  {"\x1e\0\0\0....", "Half-Life"},
                                           {"PK\3\4....", "zip archive"}, {"// Game:", "not a BSP"}};
    for (size_t i = 0; i < BW_COUNT(cases); i++)
        check_refused((bw_bytes){keep(bw_duplicate(cases[i][0], 8, 1)), 8}, BW_UNSUPPORTED, cases[i][1]);
    bw_bytes file = small_file(BW_IBSP_46);
    file.data[4] = 48;
    check_refused(file, BW_UNSUPPORTED, "IBSP version 48");
}

TEST(oddities_of_real_maps_are_accepted)
{
    bw_bsp bsp = small_map(BW_IBSP_46);
    bsp.vertices[0].lightmap[0] = NAN;
    bsp.vertices[0].texture[0] = 2.9e9f;
    bsp.vertices[0].normal.x = INFINITY;
    bsp.fogs[0].brush = bsp.fogs[0].side = -1;
    bsp.faces[0].lightmap = 40;
    bsp.leaves[0].first_face = bsp.leaf_face_count;
    memset(bsp.shaders[0].name, 'x', BW_NAME_BYTES);
    bw_bytes file = file_of(&bsp);

    // A one-byte banner puts every lump out of alignment, and the entity text loses its NUL.
    bw_bytes moved = {keep(bw_alloc(file.size + 1, 1)), file.size + 1};
    memcpy(moved.data + 1, file.data, file.size);
    memcpy(moved.data, file.data, 144);
    for (size_t lump = 0; lump < 17; lump++)
        set_word(moved.data, 8 + 8 * lump, word_at(file.data, 8 + 8 * lump) + 1);
    set_word(moved.data, 12, word_at(file.data, 12) - 2);
    set_word(moved.data, 8 + 8 * LIGHTMAP_LUMP, UINT32_MAX);

    bsp = read_well(moved);
    assert_near(bsp.vertices[0].lightmap[0], 0, 0);
    assert_near(bsp.vertices[0].texture[0], 2.9e9f, 0);
    assert_vec3_near(bsp.vertices[0].normal, 0, 0, 0, 0);
    assert_int_equal(bsp.faces[0].lightmap, 40);
    assert_int_equal(bsp.leaves[0].first_face, 0);
    assert_int_equal(strlen(bsp.shaders[0].name), BW_NAME_BYTES - 1);
    assert_int_equal(bsp.entity_text[strlen(bsp.entity_text) - 1], '}');
    bw_bsp_free(&bsp);
}

TEST(each_wrong_field_is_named)
{
    static const struct {
        uint32_t lump, offset, value;
        bw_status status;
        const char *cause;
    } cases[] = {
        {2, 0, 0x40000000, BW_CORRUPT, "normal of plane 0"},
        {2, 12, 0x7fc00000, BW_CORRUPT, "plane 0 has a coordinate that is not a number"},
        {3, 0, 16, BW_CORRUPT, "node 0 uses plane 16, but there are 16"},
        {3, 4, 2, BW_CORRUPT, "node 0 uses node 2"},
        {3, 4, 0, BW_CORRUPT, "already in the tree"},
        {3, 4, UINT32_MAX, BW_CORRUPT, "node 1 is not in the tree"},
        {3, 8, 0x80000000, BW_CORRUPT, "uses leaf 2147483647"},
        {3, 40, UINT32_MAX - 2, BW_CORRUPT, "leaf 2, which is already"},
        {4, 0, 4, BW_CORRUPT, "cluster 4"},
        {4, 0, 2, BW_CORRUPT, "does not cover all 3 clusters"},
        {4, 4, BW_LIMIT_AREAS, BW_LIMIT, "area"},
        {4, 36, UINT32_MAX, BW_CORRUPT, "leaf 0 uses -1 leaf-faces"},
        {4, 44, 3, BW_CORRUPT, "leaf-brushes"},
        {5, 0, 3, BW_CORRUPT, "uses face 3"},
        {6, 0, 1, BW_CORRUPT, "uses brush 1"},
        {7, 0, 0x7f800000, BW_CORRUPT, "model 0"},
        {7, 28, 3, BW_CORRUPT, "models share"},
        {7, 64, 3, BW_CORRUPT, "model 1 uses 1 faces from 3"},
        {8, 0, 1, BW_CORRUPT, "brush 0 uses 6 sides from 1"},
        {8, 8, 2, BW_CORRUPT, "brush 0 uses shader 2"},
        {9, 0, UINT32_MAX, BW_CORRUPT, "brush side 0 uses plane -1"},
        {9, 4, 2, BW_CORRUPT, "brush side 0 uses shader 2"},
        {10, 0, 0x4c000000, BW_LIMIT, "vertex 0 lies past"},
        {11, 0, 4, BW_CORRUPT, "face 0 uses its vertex 4"},
        {12, 64, 1, BW_CORRUPT, "fog 0 uses brush 1"},
        {12, 68, 6, BW_CORRUPT, "fog 0 uses side 6"},
        {13, 0, 2, BW_CORRUPT, "face 0 uses shader 2"},
        {13, 4, 1, BW_CORRUPT, "face 0 uses fog 1"},
        {13, 8, 6, BW_CORRUPT, "unknown type 6"},
        {13, 12, UINT32_MAX - 1, BW_CORRUPT, "vertices from -2"},
        {13, 24, 5, BW_CORRUPT, "not whole triangles"},
        {13, 104 + 96, 5, BW_CORRUPT, "patch of 5 by 3 with 9 points"},
        {16, 4, 0x80000000, BW_CORRUPT, "too short"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_bytes file = small_file(BW_IBSP_46);
        set_word(lump_of(file, cases[i].lump), cases[i].offset, cases[i].value);
        check_refused(file, cases[i].status, cases[i].cause);
    }
}

TEST(a_wrong_directory_is_refused)
{
    bw_bytes file = small_file(BW_IBSP_46);
    set_word(file.data, 12 + 8 * SHADER_LUMP, 73);
    check_refused(file, BW_CORRUPT, "whole number");
    file = small_file(BW_IBSP_46);
    set_word(file.data, 8, 0);
    set_word(file.data, 12, (uint32_t)file.size);
    check_refused(file, BW_CORRUPT, "overlap");
}

static bw_bytes file_with_depth(uint32_t depth)
{
    bw_bsp bsp = small_map(BW_IBSP_46);
    free(bsp.nodes);
    free(bsp.leaves);
    bsp.nodes = BW_NEW(bw_node, bsp.node_count = depth);
    bsp.leaves = BW_NEW(bw_leaf, bsp.leaf_count = depth + 1);
    for (int32_t i = 0; i < (int32_t)depth; i++)
        bsp.nodes[i] = (bw_node){.children = {i + 1 < (int32_t)depth ? i + 1 : -2 - i, -1 - i}};
    return file_of(&bsp);
}

static void count_leaf(void *context, uint32_t leaf)
{
    (void)leaf;
    ++*(uint32_t *)context;
}

static uint32_t count_leaves(const bw_bsp *bsp, bw_bounds box)
{
    uint32_t count = 0;
    bw_leaves_in_box(bsp, box, count_leaf, &count);
    return count;
}

TEST(the_deepest_tree_is_walked_and_a_deeper_one_refused)
{
    bw_bsp bsp = read_well(file_with_depth(BW_LIMIT_TREE_DEPTH));
    assert_int_equal(count_leaves(&bsp, BOX(-99, -99, -99, 99, 99, 99)), BW_LIMIT_TREE_DEPTH + 1);
    bw_bsp_free(&bsp);
    check_refused(file_with_depth(BW_LIMIT_TREE_DEPTH + 1), BW_LIMIT, "deeper than");
}

TEST(overlapping_ranges_cannot_multiply_the_work)
{
    bw_bsp bsp = small_map(BW_IBSP_46);
    free(bsp.leaf_faces);
    bsp.leaf_faces = BW_NEW(uint32_t, bsp.leaf_face_count = 1 << 16);
    bsp.leaves = bw_resize(bsp.leaves, bsp.leaf_count = (BW_LIMIT_RANGE_TOTAL >> 16) + 1, sizeof *bsp.leaves);
    for (uint32_t i = 0; i < bsp.leaf_count; i++)
        bsp.leaves[i] = (bw_leaf){.face_count = bsp.leaf_face_count};
    check_refused(file_of(&bsp), BW_LIMIT, "leaf-faces");
}

static bw_bytes file_with_patches(uint32_t count, uint32_t width, uint32_t height)
{
    bw_bsp bsp = small_map(BW_IBSP_46);
    free(bsp.vertices);
    bsp.vertices = BW_NEW(bw_vertex, bsp.vertex_count = width * height);
    bsp.faces = bw_resize(bsp.faces, bsp.face_count = count, sizeof *bsp.faces);
    for (uint32_t i = 0; i < count; i++)
        bsp.faces[i] = (bw_face){
            .type = BW_FACE_PATCH, .vertex_count = width * height, .patch_width = width, .patch_height = height};
    return file_of(&bsp);
}

TEST(patches_and_brushes_have_limits)
{
    check_refused(file_with_patches(3, BW_LIMIT_PATCH_SIDE + 2, 3), BW_LIMIT, "a side");
    check_refused(file_with_patches(BW_LIMIT_PATCH_POINTS / (31 * 31) + 1, 31, 31), BW_LIMIT, "points");
    bw_bsp bsp = small_map(BW_IBSP_46);
    free(bsp.sides);
    bsp.sides = BW_NEW(bw_brush_side, bsp.side_count = bsp.brushes[0].side_count = BW_LIMIT_BRUSH_SIDES + 1);
    check_refused(file_of(&bsp), BW_LIMIT, "sides");
}

TEST(every_truncation_is_refused)
{
    for (bw_bsp_format format = BW_IBSP_46; format <= BW_FBSP_1; format++) {
        bw_bytes file = small_file(format);
        for (size_t size = 0; size < file.size; size++) {
            bw_bytes part = {bw_duplicate(file.data, size, 1), size}; // its own block, so that ASan sees an overrun
            check_refused(part, BW_CORRUPT, size ? "cut short" : "empty");
            free(part.data);
        }
    }
}

// Follows every index as trusting code does. A sanitizer sees any that is wrong.
static double follow_indices(const bw_bsp *bsp)
{
    double sum = count_leaves(bsp, bsp->models[0].bounds);
    for (const bw_leaf *leaf = bsp->leaves; leaf < bsp->leaves + bsp->leaf_count; leaf++) {
        sum += bw_cluster_visible(bsp, leaf->cluster, (int32_t)bsp->cluster_count - 1);
        for (uint32_t i = 0; i < leaf->face_count; i++)
            sum += bsp->faces[bsp->leaf_faces[leaf->first_face + i]].type;
        for (uint32_t i = 0; i < leaf->brush_count; i++)
            sum += bsp->shaders[bsp->brushes[bsp->leaf_brushes[leaf->first_brush + i]].shader].contents;
    }
    for (const bw_brush *brush = bsp->brushes; brush < bsp->brushes + bsp->brush_count; brush++)
        for (uint32_t i = 0; i < brush->side_count; i++)
            sum += bsp->planes[bsp->sides[brush->first_side + i].plane].distance;
    for (const bw_face *face = bsp->faces; face < bsp->faces + bsp->face_count; face++) {
        sum += (double)strlen(bsp->shaders[face->shader].name) + (face->fog < 0 ? 0 : bsp->fogs[face->fog].side);
        for (uint32_t i = 0; i < face->index_count; i++) {
            const bw_vertex *vertex = &bsp->vertices[face->first_vertex + bsp->indices[face->first_index + i]];
            sum += bw_dot(vertex->position, face->normal) + vertex->normal.x + vertex->lightmap[1];
        }
    }
    return sum;
}

TEST(a_mutated_map_is_refused_or_safe)
{
    static const uint32_t edges[] = {0, 1, 2, 3, 9, UINT32_MAX, UINT32_MAX - 1, 0x7fffffff, 0x80000000, 0x7f800000};
    bw_random random = {1};
    uint32_t accepted = 0, rounds = 20000;
    bw_bytes files[] = {small_file(BW_IBSP_46), small_file(BW_RBSP_1)};
    for (uint32_t round = 0; round < rounds; round++) {
        size_t size = files[round % 2].size;
        uint8_t *data = bw_duplicate(files[round % 2].data, size, 1);
        for (uint32_t changes = 1 + round % 3; changes--;) {
            uint32_t pick = bw_random_below(&random, BW_COUNT(edges) + 3);
            uint32_t value = pick < BW_COUNT(edges) ? edges[pick] : (uint32_t)bw_random_next(&random);
            set_word(data, (size_t)4 * bw_random_below(&random, (uint32_t)size / 4), value);
        }
        bw_bsp bsp;
        bw_entities entities;
        if (bw_bsp_read(&bsp, data, size, NULL)) {
            accepted++;
            assert_true(__builtin_isfinite(follow_indices(&bsp)));
            if (bw_entities_parse(&entities, bsp.entity_text, bsp.model_count, NULL))
                bw_entities_free(&entities);
            bw_bsp_free(&bsp);
        }
        free(data);
    }
    assert_in_range(accepted, rounds / 10, rounds - rounds / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_arrays),
        cmocka_unit_test(styled_records_have_their_documented_offsets),
        cmocka_unit_test(further_styles_are_kept_only_where_a_face_has_one),
        cmocka_unit_test(a_grid_too_varied_for_16_bit_indices_loses_only_low_bits),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(oddities_of_real_maps_are_accepted),
        cmocka_unit_test(each_wrong_field_is_named),
        cmocka_unit_test(a_wrong_directory_is_refused),
        cmocka_unit_test(the_deepest_tree_is_walked_and_a_deeper_one_refused),
        cmocka_unit_test(overlapping_ranges_cannot_multiply_the_work),
        cmocka_unit_test(patches_and_brushes_have_limits),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_mutated_map_is_refused_or_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
