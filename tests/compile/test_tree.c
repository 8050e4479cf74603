// The tree, leaks, areas and visibility.
#include "base/random.h"
#include "collision/collision.h"
#include "rooms.h"

// A wall across the room at x = 0, with a doorway in the middle.
static const char *wall_with_doorway(void)
{
    return JOIN(map_box(BOX(-8, -256, 0, 8, -32, 128), "wall"), map_box(BOX(-8, 32, 0, 8, 256, 128), "wall"));
}

// Walls at random angles, and of random heights, in a room of 1024 x 1024.
static const char *maze(uint64_t seed)
{
    bw_random random = {seed};
    const char *text = map_room(BOX(-512, -512, 0, 512, 512, 128), "wall");
    for (int i = 0; i < 30; i++) {
        bw_vec3 at = {bw_random_between(&random, -500, 500), bw_random_between(&random, -500, 500), 0};
        bw_vec3 normal =
            bw_angles_to_axes(AT(i % 4 ? 0 : 20, i % 2 ? bw_random_between(&random, 0, 360) : 90, 0)).forward;
        bw_bounds box = bw_bounds_translate(BOX(-150, -150, 0, 150, 150, i % 5 ? 128 : 64), at);
        text =
            JOIN(text, "{\n", map_sides(box, "wall 0 0 0 1 1"), map_plane(normal, bw_dot(normal, at) + 8),
                 " wall 0 0 0 1 1\n", map_plane(bw_scale(normal, -1), 8 - bw_dot(normal, at)), " wall 0 0 0 1 1\n}\n");
    }
    text = WORLD(text);
    for (int i = 0; i < 8; i++)
        text = JOIN(text, map_point("info_null", AT((float)(128 * i - 450), (float)(450 - 128 * i), 100)));
    return text;
}

TEST(the_outside_and_sealed_pockets_are_filled)
{
    compiled level = compile_room(scratch_folder(), map_room(BOX(64, 64, 32, 96, 96, 64), "wall"), "");
    assert_int_equal(level.result.leak.count, 0);
    assert_true(leaf_at(&level, AT(0, 0, 64))->cluster >= 0);
    assert_int_equal(leaf_at(&level, AT(0, 0, 64))->area, 0);
    assert_int_equal(leaf_at(&level, AT(80, 80, 48))->cluster, -1);
    assert_int_equal(leaf_at(&level, AT(0, 0, 200))->cluster, -1);
    assert_int_equal(leaf_at(&level, AT(0, 0, 200))->area, -1);
    compiled_free(&level);
}

TEST(a_leak_leads_from_the_entity_through_the_hole)
{
    // The first wall, at low x, is detail and so seals nothing.
    const char *walls = strstr(ROOM + 1, "// brush"), *detail = map_detail(BOX(-272, -256, 0, -256, 256, 128), "wall");
    compiled level = compile_text(scratch_folder(), JOIN(WORLD(walls, detail), SPAWN), UNLIT);
    assert_contains(level.notes, "line 58: the map leaks: entity 1, info_player_start at -200 -200 24");
    bw_leak leak = level.result.leak;
    assert_vec3_near(leak.points[0], -200, -200, 24, 0);
    assert_true(leak.points[leak.count - 1].x < -272);
    bw_collision *world = bw_collision_create(&level.bsp, NULL);
    for (uint32_t i = 1; i < leak.count; i++) {
        bw_hit hit = bw_trace(world, (bw_shape){0}, leak.points[i - 1], leak.points[i], BW_CONTENTS_SOLID);
        assert_true(hit.kind == BW_HIT_NOTHING || hit.index == 5);
    }
    assert_true(leaf_at(&level, AT(0, 0, 64))->cluster >= 0);
    bw_collision_destroy(world);
    compiled_free(&level);

    level = compile_room(scratch_folder(), "", map_point("light", AT(9000, 0, 0)));
    assert_contains(level.notes, "entity 2, light at 9000 0 0");
    compiled_free(&level);
}

TEST(a_map_with_no_entity_keeps_its_outside)
{
    compiled level = compile_text(scratch_folder(), WORLD(ROOM), UNLIT);
    assert_contains(level.notes, "no entity stands in open space");
    assert_true(leaf_at(&level, AT(0, 0, 64))->cluster >= 0);
    assert_true(leaf_at(&level, AT(0, 0, 200))->cluster >= 0);
    compiled_free(&level);
}

TEST(an_area_portal_parts_areas)
{
    const char *portal = map_box(BOX(-2, -32, 0, 2, 32, 128), "common/areaportal");
    compiled level = compile_room(scratch_folder(), JOIN(wall_with_doorway(), portal), "");
    assert_string_equal(level.notes, "");
    assert_int_equal(level.bsp.area_count, 2);
    assert_int_equal(leaf_at(&level, AT(-4, 0, 64))->area + leaf_at(&level, AT(4, 0, 64))->area, 1);
    assert_true(leaf_at(&level, AT(1, 0, 64))->area >= 0);
    compiled_free(&level);

    level = compile_room(scratch_folder(), portal, "");
    assert_contains(level.notes, "the area portal does not part two areas");
    assert_int_equal(level.bsp.area_count, 1);
    compiled_free(&level);
}

TEST(a_hint_parts_clusters_and_the_portal_file_shows_where)
{
    const char *hint = JOIN("{\n", map_plane(AT(1, 0, 0), 40), " common/hint 0 0 0 1 1\n",
                            map_sides(BOX(0, -256, 0, 64, 256, 128), "common/skip 0 0 0 1 1"), "}\n");
    compiled level = compile_text(scratch_folder(), JOIN(WORLD(ROOM, hint), SPAWN),
                                  (bw_compile_settings){.unlit = true, .with_portal_file = true});
    assert_int_equal(level.bsp.face_count, 6);
    assert_int_not_equal(leaf_at(&level, AT(39, 0, 64))->cluster, leaf_at(&level, AT(41, 0, 64))->cluster);
    assert_contains(level.result.portal_file,
                    "PRT1\n2\n1\n0\n4 0 1 0 (40.000 -256.000 128.000 ) (40.000 256.000 128.000 ) (");
    compiled_free(&level);
}

static bw_vec3 anywhere(bw_random *random)
{
    float x = bw_random_between(random, -512, 512), y = bw_random_between(random, -512, 512);
    return AT(x, y, bw_random_between(random, 0, 128));
}

static bool lists_face_at(const bw_bsp *bsp, const bw_leaf *leaf, bw_hit hit)
{
    for (uint32_t i = 0; i < leaf->face_count; i++) {
        const bw_face *face = &bsp->faces[bsp->leaf_faces[leaf->first_face + i]];
        bool facing = bw_dot(face->normal, hit.normal) > 0.9999f;
        if (facing && fabsf(bw_dot(face->normal, bw_sub(hit.end, corner_of(bsp, face, 0)))) < 1)
            return true;
    }
    return false;
}

TEST(whatever_a_ray_reaches_is_visible_and_much_else_is_not)
{
    for (uint32_t tries = 0; tries < 2; tries++) {
        compiled level = compile_text(scratch_folder(), maze(tries),
                                      (bw_compile_settings){.unlit = true, .fast = true, .tries = tries});
        const bw_bsp *bsp = &level.bsp;
        bw_collision *world = bw_collision_create(bsp, NULL);
        bw_random random = {7};
        int rays = 0, hidden = 0, faceless = 0;
        for (int i = 0; i < 40000; i++) {
            bw_vec3 from = anywhere(&random), to = anywhere(&random);
            int32_t cluster = leaf_at(&level, from)->cluster;
            if (cluster < 0)
                continue;
            bw_hit hit = bw_trace(world, (bw_shape){0}, from, to, BW_CONTENTS_SOLID);
            const bw_leaf *reached = leaf_at(&level, hit.end);
            assert_true(bw_cluster_visible(bsp, cluster, reached->cluster));
            faceless += hit.kind == BW_HIT_BRUSH && !lists_face_at(bsp, reached, hit);
            hidden +=
                leaf_at(&level, to)->cluster >= 0 && !bw_cluster_visible(bsp, cluster, leaf_at(&level, to)->cluster);
            rays++;
        }
        assert_true(rays > 20000);
        assert_true(hidden > rays / 4);
        // A ray stops short, so one that grazes a corner may end in the next leaf.
        assert_true(faceless < rays / 200);
        bw_collision_destroy(world);
        compiled_free(&level);
    }
}

static compiled compile_on(const char *threads, const char *text, uint32_t tries, uint64_t seed)
{
    setenv("BSPWALK_THREADS", threads, 1);
    return compile_text(scratch_folder(), text,
                        (bw_compile_settings){.unlit = true, .fast = true, .tries = tries, .seed = seed});
}

static bool same_bytes(bw_bytes a, bw_bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

TEST(tries_depend_on_the_seed_but_not_on_the_threads)
{
    const char *text = maze(3);
    compiled levels[] = {compile_on("1", text, 8, 5), compile_on("5", text, 8, 5), compile_on("2", text, 8, 6),
                         compile_on("2", text, 1, 5)};
    assert_true(same_bytes(levels[0].result.file, levels[1].result.file));
    assert_false(same_bytes(levels[0].result.file, levels[2].result.file));
    assert_true(levels[0].bsp.node_count < levels[3].bsp.node_count);
    for (size_t i = 0; i < BW_COUNT(levels); i++)
        compiled_free(&levels[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outside_and_sealed_pockets_are_filled),
        cmocka_unit_test(a_leak_leads_from_the_entity_through_the_hole),
        cmocka_unit_test(a_map_with_no_entity_keeps_its_outside),
        cmocka_unit_test(an_area_portal_parts_areas),
        cmocka_unit_test(a_hint_parts_clusters_and_the_portal_file_shows_where),
        cmocka_unit_test(whatever_a_ray_reaches_is_visible_and_much_else_is_not),
        cmocka_unit_test(tries_depend_on_the_seed_but_not_on_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
