// Which game a map is taken for, and the files that the other games keep in places of their own.
#include "files/games.h"
#include "level/map_list.h"
#include "support/builder.h"
#include "support/pk3.h"
#include "support/test.h"

// A map that is drawn with textures/wall, and has an entity of this class.
static bw_bytes map_with(const char *class_name)
{
    builder *level = builder_create();
    add_box(level, BOX(0, 0, 0, 8, 8, 8), STYLE("textures/wall", .lightmap = BW_LIGHTMAP_VERTEX));
    add_entity(level, "classname", class_name);
    return level_bytes(level);
}

static bw_level *load(const char *map, const char *game, bool with_materials)
{
    bw_error error;
    bw_level_request request = {
        .map = map, .games = &game, .game_count = game != NULL, .with_materials = with_materials};
    bw_level *level = bw_level_load(&request, &error);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

// It must not depend on what is loaded.
static const char *profile_of(const char *map)
{
    bw_level *bare = load(map, NULL, false), *whole = load(map, NULL, true);
    const bw_profile *profile = bare->bsp.profile;
    assert_ptr_equal(whole->bsp.profile, profile);
    bw_level_close(bare);
    bw_level_close(whole);
    return profile->name;
}

static const char *write_map(const char *folder, const char *name)
{
    return write_bytes(folder, name, map_with("light"));
}

TEST(classes_names_and_folders_tell_the_game)
{
    static const struct {
        const char *path, *class_name, *beside, *profile;
    } maps[] = {
        {"maps/a.bsp", "light", NULL, "quake3"},
        {"data/maps/a.bsp", "light", NULL, "quake3"},
        {"baseoa/maps/a.bsp", "light", NULL, "openarena"},
        {"Boomstick/maps/a.bsp", "light", NULL, "reaction"},
        {"maps/ut4_a.bsp", "light", NULL, "urbanterror"},
        {"baseq3/maps/a.bsp", "team_CTF_alphaspawn", NULL, "warsow"},
        {"maps/a.bsp", "team_human_spawn", NULL, "tremulous"},
        {"maps/a.bsp", "team_human_spawn", "DEPS", "unvanquished"},
        {"map-a_1.dpkdir/maps/a.bsp", "light", NULL, "unvanquished"},
        {"maps/a.bsp", "light", "progs.dat", "nexuiz"},
        {"maps/a.bsp", "light", "dds/a.dds", "xonotic"},
        {"maps/a.bsp", "light", "other.pk3dir/dds/a.dds", "quake3"},
        {"maps/a.bsp", "light", "maps/a.tex", "smokinguns"},
    };
    hide_installed_games();
    for (size_t i = 0; i < BW_COUNT(maps); i++) {
        const char *folder = scratch_folder();
        if (maps[i].beside)
            write_text(folder, maps[i].beside, "");
        assert_string_equal(profile_of(write_bytes(folder, maps[i].path, map_with(maps[i].class_name))),
                            maps[i].profile);
    }
}

TEST(a_folder_of_dds_images_is_not_taken_for_a_wrapper)
{
    hide_installed_games();
    const char *folder = scratch_folder();
    write_pk3(folder, "data.pk3", PACKED(TEXT_FILE("progs.dat", ""), TEXT_FILE("dds/textures/a.dds", "")));
    assert_string_equal(profile_of(write_map(folder, "maps/a.bsp")), "xonotic");
}

TEST(version_47_is_quake_live_unless_it_has_wolfensteins_classes)
{
    hide_installed_games();
    bw_bytes live = map_with("light"), wolf = map_with("team_WOLF_objective");
    live.data[4] = wolf.data[4] = 47;
    assert_string_equal(profile_of(write_bytes(scratch_folder(), "a.bsp", live)), "quakelive");
    assert_string_equal(profile_of(write_bytes(scratch_folder(), "a.bsp", wolf)), "wolfenstein");
}

TEST(an_installed_game_tells_only_if_it_holds_the_map_or_its_materials)
{
    const char *data = path_in(hide_installed_games(), ".nexuiz/data"), *map = write_map(scratch_folder(), "a.bsp");
    write_text(data, "progs.dat", "");
    assert_string_equal(profile_of(write_map(data, "maps/b.bsp")), "nexuiz");
    assert_string_equal(profile_of(map), "quake3");
    write_plain_tga(data, "textures/wall.tga", 0);
    assert_string_equal(profile_of(map), "nexuiz");
}

TEST(another_game_supplies_nothing_and_an_unrelated_one_overrides_nothing)
{
    const char *data = path_in(hide_installed_games(), ".openarena/baseoa"), *folder = scratch_folder();
    write_text(data, "scripts/game.shader", "textures/wall { { map $whiteimage } }");
    bw_level *level = load(write_bytes(folder, "maps/a.bsp", map_with("team_human_spawn")), NULL, true);
    assert_null(level->game);
    bw_level_close(level);
    write_text(folder, "scripts/own.shader", "textures/wall { { map $lightmap } }");
    level = load(write_map(folder, "maps/b.bsp"), NULL, true);
    assert_string_equal(bw_material_named(level->materials, "textures/wall")->definitions->script->name,
                        "scripts/own.shader");
    bw_level_close(level);
}

TEST(games_are_found_in_every_kind_of_place)
{
    static const char *const places[][2] = {
#ifdef _WIN32
        {"Jedi Academy", "Steam/steamapps/common/Jedi Academy/GameData/base"},
        {"Quake Live", "Steam/steamapps/workshop/content/282440/12345"},
        {"Tremulous", ".config/Tremulous/gpp"},
        {"Xonotic", "Saved Games/xonotic/data"},
#else
        {"Jedi Academy", "snap/steam/common/.local/share/Steam/steamapps/common/Jedi Academy/GameData/base"},
        {"Quake Live", ".steam/steam/steamapps/workshop/content/282440/12345"},
        {"Warfork", "Documents/My Games/Warfork 2.1/basewf"},
        {"Tremulous", "Library/Application Support/Tremulous/gpp"},
        {"Unvanquished", ".var/app/net.unvanquished.Unvanquished/data/unvanquished/pkg"},
        {"Xonotic", "var/lib/flatpak/app/org.xonotic.Xonotic/current/active/files/share/xonotic/data"},
        {"Jedi Outcast", "elsewhere/openjo/base"},
#endif
    };
    for (size_t i = 0; i < BW_COUNT(places); i++) {
        const char *root = hide_installed_games();
        setenv("XDG_DATA_HOME", path_in(root, "elsewhere"), 1);
        write_text(path_in(root, places[i][1]), "probe", "");
        bw_game_data_list games = bw_find_installed_games();
        assert_int_equal(games.count, 1);
        assert_string_equal(games.items[0].name, places[i][0]);
        bw_game_data_list_free(&games);
    }
}

TEST(multiplayer_maps_are_named_with_their_folder)
{
    hide_installed_games();
    const char *folder = scratch_folder(), *loose = write_map(folder, "maps/mp/a.bsp");
    const char *archive = write_pk3(folder, "b.pk3", PACKED(BYTES_FILE("maps/mp/a.bsp", map_with("light"))));
    write_text(folder, "probe", "");
    const char *const ways[] = {
        "mp/a", "a", loose, archive, text_of("%s:mp/a", archive), text_of("%s:maps/mp/a.bsp", archive), folder};
    for (size_t i = 0; i < BW_COUNT(ways); i++) {
        bw_level *level = load(ways[i], i < 2 ? folder : NULL, true);
        assert_string_equal(level->name, "mp/a");
        assert_non_null(bw_files_find(level->files, "probe"));
        bw_level_close(level);
    }
}

TEST(a_packages_deps_are_found_in_the_installed_game)
{
    const char *installed =
        path_in(hide_installed_games(), ".var/app/net.unvanquished.Unvanquished/data/unvanquished/pkg");
    write_pk3(installed, "tex_1.dpk", PACKED(TEXT_FILE("needed", "")));
    write_pk3(installed, "map-b_1.dpk", PACKED(TEXT_FILE("unreached", "")));
    const packed_file *files = PACKED(BYTES_FILE("maps/a.bsp", map_with("light")), TEXT_FILE("DEPS", "tex"));
    write_pk3(installed, "map-a_2.dpk", files);
    const char *folder = scratch_folder(), *unpacked = path_in(folder, "map-a_src.dpkdir");
    write_text(unpacked, "DEPS", "tex");
    const char *const ways[] = {"a", write_pk3(folder, "map-a_1.dpk", files), write_map(unpacked, "maps/a.bsp"),
                                unpacked};
    for (size_t i = 0; i < BW_COUNT(ways); i++) {
        bw_level *level = load(ways[i], NULL, true);
        assert_non_null(bw_files_find(level->files, "needed"));
        assert_null(bw_files_find(level->files, "unreached"));
        bw_level_close(level);
    }
}

// The class of the map's second entity, and then the first note.
static const char *with_entity_file(const char *folder, const char *text)
{
    write_text(folder, "maps/a.ent", text);
    bw_level *level = load(write_map(folder, "maps/a.bsp"), NULL, false);
    const char *result = text_of("%s %s", level->entities.items[1].class_name,
                                 bw_notes_count(level->notes) ? bw_notes_get(level->notes, 0).message : "");
    bw_level_close(level);
    return result;
}

TEST(an_entity_file_replaces_the_lump_in_the_games_that_read_one)
{
    hide_installed_games();
    const char *folder = scratch_folder(), *text = "{ \"classname\" \"worldspawn\" }\r\n{ \"classname\" \"new\" }";
    assert_string_equal(with_entity_file(folder, text), "light ");
    write_text(folder, "progs.dat", "");
    assert_string_equal(with_entity_file(folder, text), "new ");
    assert_contains(with_entity_file(folder, "{ \"classname\""), text_of("light %s/maps/a.ent: ", folder));
    assert_contains(with_entity_file(folder, ""), "it has no worldspawn; the map's own entities are used");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_names_and_folders_tell_the_game),
        cmocka_unit_test(a_folder_of_dds_images_is_not_taken_for_a_wrapper),
        cmocka_unit_test(version_47_is_quake_live_unless_it_has_wolfensteins_classes),
        cmocka_unit_test(an_installed_game_tells_only_if_it_holds_the_map_or_its_materials),
        cmocka_unit_test(another_game_supplies_nothing_and_an_unrelated_one_overrides_nothing),
        cmocka_unit_test(games_are_found_in_every_kind_of_place),
        cmocka_unit_test(multiplayer_maps_are_named_with_their_folder),
        cmocka_unit_test(a_packages_deps_are_found_in_the_installed_game),
        cmocka_unit_test(an_entity_file_replaces_the_lump_in_the_games_that_read_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
