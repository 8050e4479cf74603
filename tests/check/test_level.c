// Faults in entities, lumps and .map files, and hotspots.
#include "base/limits.h"
#include "check/planted.h"
#include "support/map_text.h"

static outcome check_entity(const char *class_name, const char *origin, const char *key, const char *value)
{
    builder *level = sound_room(NULL);
    add_box(level, BOX(-200, -200, 0, -100, -100, 128), STYLE(.contents = BW_CONTENTS_PLAYER_CLIP));
    add_entity(level, "classname", class_name, "origin", origin, key, value);
    return check_level(sound_folder(), level);
}

// The target is named "aim".
static outcome check_pad(const char *target, const char *aim_class, const char *aim_origin)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "trigger_push", "target", target);
    add_box(level, BOX(-100, 60, 0, -60, 100, 16),
            STYLE(.contents = BW_CONTENTS_TRIGGER, .surface_flags = BW_SURFACE_NO_DRAW));
    end_model(level);
    add_entity(level, "classname", aim_class, "targetname", "aim", "origin", aim_origin);
    return check_level(sound_folder(), level);
}

TEST(spawn_points)
{
    builder *level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 128), PLAIN);
    set_grid_light(level, (bw_grid_cell){0});
    add_entity(level, "classname", "info_player_intermission", "origin", "0 0 64");
    assert_string_equal(check_level(sound_folder(), level).summary, "error no-spawn planted;");

    level = builder_create();
    add_room(level, BOX(-256, -256, 0, 256, 256, 128), PLAIN);
    add_entity(level, "classname", "team_CTF_redspawn", "origin", "0 0 24");
    assert_contains(check_level(sound_folder(), level).messages, "when a spectator joins");

    assert_string_equal(check_entity("info_player_start", "0 99 16", "a", "").summary, "");
    outcome result = check_entity("team_CTF_redspawn", "132 0 24", "a", "");
    assert_string_equal(result.summary, "error spawn-in-solid team_CTF_redspawn;");
    assert_contains(result.messages, "(entity 2, at 132 0 24) is in solid");
    assert_looks_at(result, BOX(124, -8, 16, 140, 8, 32));
    assert_contains(check_entity("info_player_start", "-150 -150 24", "a", "").messages, "in a clip brush");
    assert_string_equal(check_entity("team_CTF_alphaspawn", "84 0 24", "a", "").summary,
                        "warning spawn-in-solid team_CTF_alphaspawn;");
}

TEST(items)
{
    assert_string_equal(check_entity("item_quad", "0 99 8", "a", "").summary, "warning item-in-solid item_quad;");
    assert_string_equal(check_entity("item_quad", "0 99 8", "spawnflags", "1").summary, "");
    assert_contains(check_entity("item_quad", "132 0 64", "spawnflags", "1").messages, "hidden");
    assert_string_equal(check_entity("item_quad", "-150 -150 16", "a", "").summary, "");
}

TEST(targets)
{
    assert_string_equal(check_pad("AIM", "target_position", "0 0 99").summary, "");
    outcome result = check_pad("gone", "target_position", "0 0 99");
    assert_string_equal(result.summary, "error missing-target gone;");
    assert_looks_at(result, BOX(-100, 60, 0, -60, 100, 16));
    assert_string_equal(check_pad("", "target_position", "0 0 99").summary, "error missing-target trigger_push;");
    assert_contains(check_pad("aim", "info_null", "0 0 99").messages, "which the game removes");
    assert_string_equal(check_pad("aim", "target_position", "0 0 4").summary, "error bad-jump aim;");
    assert_string_equal(check_entity("target_relay", "0 0 9", "target", "gone").summary,
                        "warning missing-target gone;");
    assert_string_equal(check_entity("light", "0 0 9", "target", "gone").summary, "");
}

TEST(movers_past_the_limit)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "func_static");
    add_box(level, BOX(-9, -9, 99, -1, -1, 100), PLAIN);
    end_model(level);
    for (int i = 0; i < BW_LIMIT_MOVERS; i++)
        add_entity(level, "classname", "func_static", "model", "*1");
    assert_string_equal(check_level(sound_folder(), level).summary,
                        "error game-refuses entities;warning mover-limit planted;");
}

TEST(stages_that_were_left_out)
{
    builder *level = sound_room(NULL);
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    bw_bsp bsp = builder_finish(level);
    free(bsp.visibility);
    bsp.visibility = NULL;
    assert_string_equal(check_bsp(sound_folder(), &bsp).summary, "warning no-visibility planted;");

    bsp = builder_finish(sound_room(NULL));
    bsp.lightmap_count = 0;
    assert_string_equal(check_bsp(sound_folder(), &bsp).summary, "warning no-light planted;");
    bsp = builder_finish(sound_room(NULL));
    memset(bsp.lightmaps, 0, (size_t)3 * bsp.lightmap_count * bsp.lightmap_side * bsp.lightmap_side);
    assert_string_equal(check_bsp(sound_folder(), &bsp).summary, "warning dark-level planted;");
    assert_string_equal(check_level(sound_folder(), plain_room()).summary, "warning no-light-grid planted;");
}

TEST(other_engines_maps)
{
    bw_bsp bsp = builder_finish(sound_room(NULL));
    bsp.format = BW_IBSP_47;
    assert_string_equal(check_bsp(sound_folder(), &bsp).summary, "note stock-format version;");

    const char *folder = sound_folder();
    write_bytes(folder, "maps/planted/lm_0000.tga", small_tga());
    bsp = builder_finish(sound_room(NULL));
    bsp.lightmap_count = 0;
    bsp.faces[0].lightmap = 2;
    assert_string_equal(check_bsp(folder, &bsp).summary,
                        "error missing-image maps/planted/lm_0002;note stock-format lightmaps;");

    builder *level = sound_room(NULL);
    add_fog(level, BOX(0, 0, 0, 9, 9, 9), "textures/test/plain");
    bsp = builder_finish(level);
    bsp.fogs->brush = bsp.fogs->side = -1;
    assert_string_equal(check_bsp(sound_folder(), &bsp).summary, "error game-refuses fogs;warning stock-format fogs;");
}

static void add_disc(builder *level, bw_vec3 centre, uint32_t corners)
{
    bw_vec3 *points = keep(BW_NEW(bw_vec3, corners));
    for (uint32_t i = 0; i < corners; i++)
        points[i] = bw_add_scaled(centre, bw_angles_to_axes(AT(0, 360.0f * (float)i / (float)corners, 0)).forward, 60);
    add_polygon(level, points, corners, PLAIN);
}

static outcome check_disc(uint32_t corners)
{
    builder *level = sound_room(NULL);
    add_disc(level, AT(-100, 0, 1), corners);
    return check_level(sound_folder(), level);
}

TEST(quake_3s_limits)
{
    assert_string_equal(check_disc(64).summary, "");
    outcome result = check_disc(65);
    assert_string_equal(result.summary, "warning stock-limit polygons;");
    assert_looks_at(result, BOX(-164, -64, 0, -36, 64, 2));
    assert_string_equal(check_disc(1000).summary, "error game-refuses batches;warning stock-limit batches;");

    enum { SIDE = 33 };
    bw_vec3 points[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            points[row * SIDE + column] = AT((float)column, (float)row, 1);
    builder *level = sound_room(NULL);
    add_patch(level, points, SIDE, SIDE, PLAIN);
    for (int i = 0; i < 256; i++) {
        begin_model(level, "classname", "func_static");
        add_box(level, BOX(-9, -9, 99, -1, -1, 100), PLAIN);
        end_model(level);
    }
    assert_string_equal(check_level(sound_folder(), level).summary,
                        "error game-refuses inline models;error game-refuses patches;"
                        "warning stock-limit models;warning stock-limit patches;");
}

#define SPAWN map_point("info_player_start", AT(0, 0, 24))
#define LAMP map_point("light", AT(0, 0, 99))

// `inside` has the world's keys and brushes, beside its room.
static outcome check_source(const char *inside, const char *entities)
{
    const char *folder = sound_folder();
    write_text(folder, "scripts/a.shader", "textures/mist\n{\nsurfaceparm fog\nfogParms ( 1 1 1 ) 256\n}\n");
    const char *text = JOIN(WORLD(inside, map_room(BOX(-64, -64, 0, 64, 64, 128), "test/plain")), entities);
    return check_file(folder, write_text(folder, "maps/source.map", text));
}

TEST(a_source_has_the_compilers_findings_too)
{
    assert_string_equal(check_source("", JOIN(SPAWN, LAMP)).summary, "");
    outcome result = check_source(map_box(BOX(9, 9, 9, 9, 20, 20), "test/plain"), JOIN(SPAWN, LAMP));
    assert_contains(result.summary, "warning bad-brush ");
    assert_contains(result.messages, "source.map: line ");
    result = check_source(map_box(BOX(30, 30, 0, 50, 50, 50), "test/plian"), JOIN(SPAWN, LAMP));
    assert_contains(result.messages, "did you mean textures/test/plain? It is on ");
    result = check_source("", JOIN(map_point("info_player_start", AT(200, 0, 24)), LAMP));
    assert_string_equal(result.summary, "error leak info_player_start;");
    assert_true(result.has_view);
    assert_true(bw_length(bw_sub(result.view.eye, AT(200, 0, 24))) > 32);

    const bw_bounds corner = BOX(40, 40, 0, 48, 48, 8);
    const char *const planted[][3] = {
        {"warning no-inside ", "", ""},
        {"note no-lamps ", "", SPAWN},
        {"warning bad-patch ", "{ patchDef2 { a ( 1 1 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }\n", SPAWN},
        {"warning bad-model ", "", JOIN(SPAWN, ENTITY("misc_model", KEY("model", "gone.md3")))},
        {"warning empty-entity ", "", JOIN(SPAWN, ENTITY("func_door", map_box(BOX(9, 9, 9, 9, 20, 20), "a")))},
        {"warning idle-area-portal ", map_box(corner, "common/areaportal"), SPAWN},
        {"warning long-name ", map_box(corner, text_of("%064d", 0)), SPAWN},
        {"warning missing-target ", "", JOIN(SPAWN, ENTITY("light", KEY("origin", "0 0 99"), KEY("target", "gone")))},
    };
    for (size_t i = 0; i < BW_COUNT(planted); i++)
        assert_contains(check_source(planted[i][1], planted[i][2]).summary, planted[i][0]);
}

TEST(a_source_may_have_too_many_of_something)
{
    const char *fogs = "", *walls = "", *dwellers = "";
    for (int i = 0; i < 31; i++)
        fogs = JOIN(fogs, map_box(BOX(40, 40, (float)(2 * i), 48, 48, (float)(2 * i + 1)), "mist"));
    assert_contains(check_source(fogs, SPAWN).summary, "warning many-fogs ");

    enum { CELLS = 17, STEP = 7 };
    for (int i = 0; i < CELLS; i++) {
        float at = (float)(STEP * i - 60);
        walls = JOIN(walls, map_box(BOX(at, -64, 0, at + 1, 64, 128), "test/plain"),
                     map_box(BOX(-64, at, 0, 64, at + 1, 128), "test/plain"));
        for (int j = 0; j < CELLS; j++)
            dwellers = JOIN(dwellers, map_point("info_notnull", AT(at + 3, (float)(STEP * j - 57), 64)));
    }
    assert_contains(check_source(walls, dwellers).summary, "warning many-areas ");
}

TEST(hotspots_face_the_detail_from_places_within_reach)
{
    builder *level = builder_create();
    add_room(level, BOX(-1024, -256, 0, 1024, 256, 128), PLAIN);
    add_box(level, BOX(-600, -256, 0, -590, 256, 128), PLAIN);
    add_entity(level, "classname", "info_player_start", "origin", "0 0 24");
    add_disc(level, AT(950, 0, 1), 502);
    const char *folder = sound_folder();
    bw_level *loaded = load_level(folder, write_level(folder, "maps/hall.bsp", level));
    bw_scene *scene = bw_scene_create(loaded, false, NULL);
    bw_hotspots found = bw_find_hotspots(scene);

    assert_in_range(found.count, 5, BW_MAX_HOTSPOTS);
    assert_true(found.items->triangles > 500);
    for (uint32_t i = 0; i < found.count; i++) {
        assert_true(found.items[i].view.eye.x > -590);
        assert_near(found.items[i].view.eye.z, 50, 0);
        for (uint32_t j = 0; j < i; j++) {
            assert_true(found.items[j].triangles >= found.items[i].triangles);
            assert_true(bw_length(bw_sub(found.items[j].view.eye, found.items[i].view.eye)) >= 192);
        }
    }
    bw_scene_destroy(scene);
    bw_level_close(loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spawn_points),
        cmocka_unit_test(items),
        cmocka_unit_test(targets),
        cmocka_unit_test(movers_past_the_limit),
        cmocka_unit_test(stages_that_were_left_out),
        cmocka_unit_test(other_engines_maps),
        cmocka_unit_test(quake_3s_limits),
        cmocka_unit_test(a_source_has_the_compilers_findings_too),
        cmocka_unit_test(a_source_may_have_too_many_of_something),
        cmocka_unit_test(hotspots_face_the_detail_from_places_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
