// Faults of play, and faults that only a player's eye shows.
#include "check/planted.h"
#include "support/map_text.h"

#define TRIGGER STYLE(.contents = BW_CONTENTS_TRIGGER, .surface_flags = BW_SURFACE_NO_DRAW)
#define CAULK STYLE(.shader = "textures/common/caulk", .surface_flags = BW_SURFACE_NO_DRAW)

// Adds entity text to the level.
static outcome check_with(builder *level, const char *entities)
{
    bw_bsp bsp = builder_finish(level);
    char *text = bw_format("%s%s", bsp.entity_text, entities);
    free(bsp.entity_text);
    bsp.entity_text = text;
    return check_bsp(sound_folder(), &bsp);
}

static const char *summary_with(const char *entities)
{
    return check_with(sound_room(NULL), entities).summary;
}

TEST(classes)
{
    outcome result = check_with(sound_room(NULL), "{ classname weapon_railgn origin \"0 99 0\" }");
    assert_string_equal(result.summary, "warning unknown-class weapon_railgn;");
    assert_contains(result.messages, "did you mean weapon_railgun?");
    assert_looks_at(result, BOX(-8, 91, -8, 8, 107, 8));
    assert_string_equal(summary_with("{ classname Light }"), "warning unknown-class Light;");
    assert_string_equal(summary_with("{ a b }"), "warning unknown-class noclass;");
    assert_string_equal(summary_with("{ classname _skybox }"), "");
    assert_string_equal(summary_with("{ classname station_health } { classname anything }"), "");
}

TEST(values)
{
    assert_string_equal(summary_with("{ classname light origin \"1 2.5 -3e1\" wait .5 angle \"\" message 1,5 }"), "");
    assert_string_equal(summary_with("{ classname light wait 1,5 }"), "warning bad-value wait;");
    assert_string_equal(summary_with("{ classname light origin \"1 2\" }"), "warning bad-value origin;");
    assert_string_equal(summary_with("{ classname light angle north }"), "warning bad-value angle;");
}

TEST(flags)
{
    const char *red = "{ classname team_CTF_redflag origin \"0 99 32\" }\n";
    assert_string_equal(summary_with(red), "warning lone-flag team_CTF_redflag;");
    assert_string_equal(summary_with(JOIN(red, "{ classname team_CTF_blueflag origin \"0 -99 32\" }")), "");
}

static const char *stacked(const char *one, const char *other)
{
    return summary_with(text_of("{ classname %s origin \"0 99 32\" } { classname %s origin \"1 99 32\" }", one, other));
}

TEST(entities_on_one_spot)
{
    assert_string_equal(stacked("item_quad", "ammo_bfg"), "warning stacked-entities ammo_bfg;");
    assert_string_equal(
        summary_with("{ classname item_quad origin \"0 99 20\" } { classname ammo_bfg origin \"0 99 60\" }"),
        "warning stacked-entities ammo_bfg;");
    assert_string_equal(stacked("item_quad notfree 1", "ammo_bfg notteam 1"), "");
    assert_string_equal(stacked("item_quad team a", "ammo_bfg team a"), "");
    assert_string_equal(stacked("item_quad", "info_player_start"), "");
    assert_string_equal(stacked("info_player_deathmatch", "info_player_start"),
                        "warning stacked-entities info_player_start;");
    assert_string_equal(stacked("team_CTF_redplayer", "team_CTF_redspawn"), "");
}

static const char *exit_at(const char *origin)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "trigger_teleport", "target", "out");
    add_box(level, BOX(-100, 60, 0, -60, 100, 16), TRIGGER);
    end_model(level);
    return check_with(level, text_of("{ classname misc_teleporter_dest targetname out origin \"%s\" }", origin))
        .summary;
}

TEST(teleporter_exits)
{
    assert_string_equal(exit_at("0 99 24"), "");
    assert_string_equal(exit_at("0 99 12"), "");
    assert_string_equal(exit_at("95 0 24"), "error exit-in-solid out;");
}

static const char *spawn_in_hurt(const char *key, const char *value)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "trigger_hurt", key, value);
    add_box(level, BOX(-32, -32, 0, 32, 32, 4), TRIGGER);
    end_model(level);
    return check_with(level, "").summary;
}

TEST(hazards)
{
    assert_contains(spawn_in_hurt("dmg", "5"), "error spawn-in-hazard info_player_");
    assert_string_equal(spawn_in_hurt("spawnflags", "1"), "");
    builder *level = sound_room(NULL);
    add_box(level, BOX(-32, -32, -8, 32, 32, 16), STYLE(.contents = BW_CONTENTS_LAVA));
    assert_contains(check_with(level, "").messages, "starts a player in lava");
}

static const char *firing(const char *class_name, const char *name, const char *target)
{
    return text_of("{ classname target_%s targetname %s target %s }\n", class_name, name, target);
}

TEST(loops_of_targets)
{
    const char *chain = JOIN(firing("relay", "z", "a"), firing("relay", "a", "b"), firing("relay", "z", "b"));
    assert_string_equal(summary_with(JOIN(chain, firing("relay", "b", "a"))), "warning target-loop a;");
    assert_string_equal(summary_with(JOIN(chain, firing("delay", "b", "a"))), "");
}

static const char *door_with(const char *entities)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "func_door", "targetname", "gate", "team", "pair");
    add_box(level, BOX(-9, -9, 99, -1, -1, 100), PLAIN);
    end_model(level);
    return check_with(level, entities).summary;
}

TEST(movers_that_wait_in_vain)
{
    assert_string_equal(door_with(""), "warning never-triggered gate;");
    assert_string_equal(door_with(firing("relay", "a", "gate")), "");
    assert_string_equal(
        door_with(JOIN(firing("relay", "a", "b"), "{ classname func_door model *1 team pair targetname b }")), "");
}

static outcome with_panel(bw_bounds box, const char *shader, const char *body)
{
    const char *folder = sound_folder();
    write_text(folder, "scripts/a.shader", text_of("panel\n{\n%s\n{\nmap textures/test/plain\n}\n}\n", body));
    builder *level = sound_room(NULL);
    add_box(level, box, STYLE(.shader = shader));
    return check_level(folder, level);
}

TEST(faces_in_one_plane)
{
    const bw_bounds flush = BOX(100, -16, 32, 110, 16, 64);
    outcome result = with_panel(flush, "panel", "");
    assert_string_equal(result.summary, "warning z-fighting panel;");
    assert_looks_at(result, flush);
    assert_string_equal(with_panel(flush, NULL, "").summary, "");
    assert_string_equal(with_panel(flush, "panel", "polygonOffset").summary, "");
    assert_string_equal(with_panel(BOX(99, -16, 32, 110, 16, 64), "panel", "").summary, "");
    // The outside of the room's wall.
    assert_string_equal(with_panel(BOX(260, -16, 32, 272, 16, 64), "panel", "").summary, "");
}

static outcome with_east_wall(build_style look, bool covered)
{
    builder *level = builder_create();
    add_box(level, BOX(-256, -256, -16, 256, 256, 0), PLAIN);
    add_box(level, BOX(200, -64, 0, 216, 64, 128), look);
    if (covered)
        add_box(level, BOX(199, -65, 0, 217, 65, 129), STYLE(.contents = BW_CONTENTS_TRANSLUCENT));
    add_box(level, BOX(-256, -256, 130, 256, 256, 146), PLAIN);
    set_grid_light(level, (bw_grid_cell){0});
    return check_with(level, "{ classname info_player_start origin \"0 0 24\" }");
}

TEST(caulk_in_sight)
{
    outcome result = with_east_wall(CAULK, false);
    assert_string_equal(result.summary, "warning visible-caulk textures/common/caulk;");
    assert_looks_at(result, BOX(196, -68, 0, 220, 68, 128));
    assert_string_equal(with_east_wall(CAULK, true).summary, "");
    assert_string_equal(with_east_wall(PLAIN, false).summary, "");

    builder *level = sound_room(NULL);
    add_box(level, BOX(-100, 60, 0, -60, 100, 64), CAULK);
    assert_string_equal(check_with(level, "").summary, "");
}

TEST(a_room_of_caulk_alone)
{
    const char *folder = sound_folder();
    const char *text = JOIN(WORLD(map_room(BOX(-64, -64, 0, 64, 64, 128), "common/caulk")),
                            map_point("info_player_start", AT(0, 0, 24)));
    assert_contains(check_file(folder, write_text(folder, "maps/source.map", text)).summary, "warning visible-caulk");
}

TEST(a_source_gives_lines_and_the_editors_numbers)
{
    const char *folder = sound_folder();
    const char *head = JOIN(WORLD(map_room(BOX(-64, -64, 0, 64, 64, 128), "test/plain")),
                            map_point("info_player_start", AT(0, 0, 24)));
    int line = 1;
    for (const char *at = head; *at; at++)
        line += *at == '\n';
    const char *text = JOIN(head, "{ \"classname\" \"light\" \"origin\" \"0 0 99\" \"light\" \"2,5\" }\n",
                            "{ \"classname\" \"item_qad\" \"origin\" \"0 40 32\" }\n");
    outcome result = check_file(folder, write_text(folder, "maps/source.map", text));
    assert_string_equal(result.summary, "warning bad-value light;warning unknown-class item_qad;");
    assert_contains(result.messages, text_of("light (entity 2, line %d,", line));
    assert_contains(result.messages, text_of("item_qad (entity 3, line %d,", line + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes),
        cmocka_unit_test(values),
        cmocka_unit_test(flags),
        cmocka_unit_test(entities_on_one_spot),
        cmocka_unit_test(teleporter_exits),
        cmocka_unit_test(hazards),
        cmocka_unit_test(loops_of_targets),
        cmocka_unit_test(movers_that_wait_in_vain),
        cmocka_unit_test(faces_in_one_plane),
        cmocka_unit_test(caulk_in_sight),
        cmocka_unit_test(a_room_of_caulk_alone),
        cmocka_unit_test(a_source_gives_lines_and_the_editors_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
