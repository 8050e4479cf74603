// What goes into a release, and what stays out.
#include "pack/release.h"
#include "support/builder.h"
#include "support/md3_file.h"
#include "support/pk3.h"
#include "support/test.h"

#define PILLAR BOX(100, -32, 0, 164, 32, 128)

typedef struct {
    const char *files, *stock, *missing, *warnings; ///< each name is followed by a space
    const char *script, *arena;
    bool incomplete;
} outcome;

static bw_bytes image(uint32_t colour)
{
    return tga_bytes(1, 1, &colour);
}

static const char *game_folder(void)
{
    const char *folder = scratch_folder();
    write_pk3(folder, "pak0.pk3",
              PACKED(BYTES_FILE("textures/test/plain.tga", image(1)), BYTES_FILE("textures/stock.tga", image(2)),
                     TEXT_FILE("scripts/base.shader", "textures/lamp { { map textures/stock.tga } }\n"
                                                      "textures/faulty { { map textures/never.tga } }"),
                     TEXT_FILE("COPYING", "the game's")));
    return folder;
}

static void write_images(const char *folder, const char *const *names)
{
    for (; *names; names++)
        write_bytes(folder, *names, image(3));
}

#define IMAGES(folder, ...) write_images(folder, (const char *const[]){__VA_ARGS__, NULL})
#define ROOM(...) room_with((const char *const[]){__VA_ARGS__, NULL})

static builder *room_with(const char *const *shaders)
{
    builder *level = plain_room();
    for (; *shaders; shaders++)
        add_box(level, PILLAR, STYLE(.shader = *shaders));
    return level;
}

static const char *paths_of(bw_release_files files)
{
    const char *text = "";
    for (uint32_t i = 0; i < files.count; i++)
        text = text_of("%s%s ", text, files.items[i].path);
    return text;
}

static bw_release *collect(const char *map, const char *game, const char *profile, const char *out)
{
    bw_error error;
    bw_level_request request = {.map = map, .games = &game, .game_count = 1, .profile = bw_profile_named(profile)};
    bw_release *release = bw_release_collect(request, out, &error);
    if (!release) {
        fail_msg("%s", error.message);
        abort(); // not reached, which cmocka does not declare
    }
    return release;
}

// Writes the release too, if there is an `out`.
static outcome pack_as(const char *map, const char *game, const char *profile, const char *out)
{
    bw_release *release = collect(map, game, profile, out);
    outcome result = {paths_of(release->files), paths_of(release->stock), paths_of(release->missing), "", "", "",
                      release->lacks != NULL};
    for (uint32_t i = 0; i < bw_notes_count(release->notes); i++)
        result.warnings = text_of("%s%s ", result.warnings, bw_notes_get(release->notes, i).subject);
    for (uint32_t i = 0; i < release->files.count; i++) {
        bw_release_file file = release->files.items[i];
        if (strstr(file.path, ".shader"))
            result.script = text_of("%s", (const char *)file.bytes.data);
        if (strstr(file.path, ".arena"))
            result.arena = text_of("%s", (const char *)file.bytes.data);
    }
    assert_true(!out || bw_release_write(release, NULL, NULL));
    bw_release_destroy(release);
    return result;
}

static outcome pack(const char *folder, builder *level)
{
    return pack_as(write_level(folder, "maps/a.bsp", level), folder, "quake3", NULL);
}

TEST(only_used_definitions_and_their_images_go_in)
{
    const char *folder = game_folder();
    write_text(folder, "scripts/mine.shader",
               "\xef\xbb\xbf"
               "t/unused { { map t/unused.tga } }\r\n"
               "t/fire\r\n{\r\nqer_editorimage t/editor.tga\r\n{\r\nanimMap 2 t/1.tga t/2.jpg\r\n}\r\n{\r\nvideoMap "
               "film\r\n}\r\n}\r\n");
    write_text(folder, "scripts/sky.shader", "t/sky { skyParms env/s - - }");
    IMAGES(folder, "t/unused.tga", "t/editor.tga", "t/1.tga", "t/2.tga", "t/wall.tga", "t/wall_n.tga",
           "t/wall_glow.tga", "env/s_rt.tga", "env/s_lf.tga", "env/s_bk.tga", "env/s_ft.tga", "env/s_up.tga",
           "env/s_dn.tga", "video/film.roq");
    outcome result = pack(folder, ROOM("t/fire", "t/sky", "t/wall", "textures/lamp"));
    assert_string_equal(result.files,
                        "env/s_bk.tga env/s_dn.tga env/s_ft.tga env/s_lf.tga env/s_rt.tga env/s_up.tga maps/a.bsp "
                        "scripts/a.arena scripts/a.shader t/1.tga t/2.tga t/wall.tga t/wall_n.tga video/film.roq ");
    assert_string_equal(result.stock, "scripts/base.shader textures/stock.tga textures/test/plain.tga ");
    assert_string_equal(
        result.script,
        "t/fire\n{\nqer_editorimage t/editor.tga\n{\nanimMap 2 t/1.tga t/2.jpg\n}\n{\nvideoMap film\n}\n}\n"
        "\nt/sky\n{ skyParms env/s - - }\n");
    assert_string_equal(text_of("%s%s", result.missing, result.warnings), "");
}

TEST(other_games_companions_templates_and_lightmaps_go_in)
{
    const char *folder = game_folder();
    IMAGES(folder, "t/wall.tga", "t/wall_norm.tga", "t/wall_glow.tga", "t/wall_n.tga", "t/bumps.tga", "maps/a.tga",
           "maps/a/lm_0000.tga", "maps/a/lm_0001.tga", "sound/cdtracks/song.ogg");
    write_text(folder, "maps/a.mapinfo", "title A\ncdtrack song\n");
    bw_bsp bsp = builder_finish(ROOM("t/wall"));
    bsp.lightmap_count = 0;
    const char *map = write_bytes(folder, "maps/a.bsp", bsp_bytes(&bsp));
    bw_bsp_free(&bsp);
    assert_string_equal(
        pack_as(map, folder, "nexuiz", NULL).files,
        "maps/a.bsp maps/a.mapinfo maps/a.tga maps/a/lm_0000.tga maps/a/lm_0001.tga sound/cdtracks/song.ogg "
        "t/wall.tga t/wall_glow.tga t/wall_norm.tga ");

    write_text(folder, "scripts/w.shader",
               "form\n{\n{\nmaterial $1 $2\n}\n}\nt/made\n{\ntemplate form t/wall_n t/bumps\n}\n");
    outcome result = pack_as(write_level(folder, "maps/b.bsp", ROOM("t/made")), folder, "warsow", NULL);
    assert_string_equal(result.files, "maps/b.bsp scripts/b.shader t/bumps.tga t/wall_n.tga ");
    assert_contains(result.script, "form\n{\n{\nmaterial $1 $2");
}

TEST(models_and_sounds_go_in)
{
    const char *folder = game_folder();
    stored_model model = two_triangles();
    write_bytes(folder, "models/door.md3", (bw_bytes){(uint8_t *)&model, sizeof model});
    write_bytes(folder, "models/door_1.md3", (bw_bytes){(uint8_t *)&model, sizeof model});
    write_text(folder, "models/tree.iqm", "INTERQUAKEMODEL\1models/bark\1");
    write_text(folder, "models/tree.iqm_0.skin", "trunk,models/birch.tga\r\n");
    IMAGES(folder, "models/skin.tga", "models/bark.tga", "models/birch.tga", "sound/wind.ogg", "music/in.wav",
           "music/loop.wav", "q3key");
    builder *level = plain_room();
    set_worldspawn(level, "music", "music/in.wav music/loop.wav");
    add_entity(level, "classname", "func_static", "model2", "models/door.md3");
    add_entity(level, "classname", "misc_gamemodel", "model", "models/tree.iqm");
    add_entity(level, "classname", "misc_model", "model", "models/baked.md3");
    add_entity(level, "classname", "target_speaker", "noise", "sound\\WIND.wav");
    add_entity(level, "classname", "target_speaker", "noise", "*jump1.wav");
    add_entity(level, "classname", "target_speaker", "noise", "q3key");
    outcome result = pack(folder, level);
    assert_string_equal(
        result.files,
        "maps/a.bsp models/bark.tga models/birch.tga models/door.md3 models/door_1.md3 models/skin.tga "
        "models/tree.iqm models/tree.iqm_0.skin music/in.wav music/loop.wav scripts/a.arena sound/wind.ogg ");
    assert_string_equal(result.missing, "q3key ");
    assert_false(result.incomplete);
}

TEST(a_missing_picture_or_model_makes_it_incomplete_unless_it_is_the_games_fault)
{
    const char *folder = game_folder();
    write_text(folder, "scripts/mine.shader",
               "t/sky { skyParms env/none - - }\nt/open {\n{ map textures/stock.tga }\n");
    static const char *const cases[][2] = {{"t/gone", "t/gone "},
                                           {"t/sky", "env/none "},
                                           {"t/open", "t/open "},
                                           {"textures/faulty", "textures/never.tga "}};
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        outcome result = pack(folder, ROOM(cases[i][0]));
        assert_string_equal(result.missing, cases[i][1]);
        assert_int_equal(result.incomplete, i < 3);
    }
    builder *level = plain_room();
    add_entity(level, "classname", "func_static", "model2", "models/gone.md3");
    assert_true(pack(folder, level).incomplete);
}

TEST(copies_of_stock_stay_out_and_overrides_are_warned_of)
{
    const char *folder = game_folder();
    write_bytes(folder, "textures/stock.tga", image(2));
    write_text(folder, "scripts/base.shader", "textures/lamp\n{ // the same\n{ MAP textures/stock.tga } }");
    outcome result = pack(folder, ROOM("textures/lamp"));
    assert_string_equal(text_of("%s%s", result.files, result.warnings), "maps/a.bsp scripts/a.arena ");

    IMAGES(folder, "textures/test/plain.tga", "textures/stock.png");
    write_text(folder, "scripts/base.shader",
               "textures/lamp { { map textures/stock.png } }\ntextures/stock { { map $whiteimage } }");
    result = pack_as(write_level(folder, "maps/base.bsp", ROOM("textures/lamp", "textures/stock", "textures/faulty")),
                     folder, "quake3", NULL);
    assert_string_equal(
        result.files,
        "maps/base.bsp scripts/base.arena scripts/base_2.shader textures/stock.png textures/test/plain.tga ");
    assert_string_equal(result.warnings,
                        "textures/test/plain.tga textures/stock.png textures/lamp textures/stock textures/faulty ");
}

TEST(the_files_beside_the_map_go_in_from_a_folder_or_an_archive)
{
    const char *game = game_folder(), *folder = scratch_folder();
    IMAGES(folder, "maps/a.aas", "maps/a.map", "maps/b.aas", "maps/README.md", "a.txt", "b.txt", "COPYING",
           "readme.exe", "levelshots/a.tga");
    write_text(folder, "scripts/all.arena", "{\r\nmap b\r\n}\r\n{\r\nmap \"A\"\r\ntype ctf\r\n}\r\n");
    const char *wanted = "README.md a-COPYING a.txt levelshots/a.tga maps/a.aas maps/a.bsp scripts/a.arena ";
    const char *out = path_in(scratch_folder(), "new/a.pk3");
    outcome result = pack_as(write_level(folder, "maps/a.bsp", plain_room()), game, "quake3", out);
    assert_string_equal(result.files, wanted);
    assert_string_equal(result.arena, "{\nmap \"A\"\ntype ctf\n}\n");
    assert_string_equal(pack_as(out, game, "quake3", NULL).files, wanted);

    IMAGES(folder, "build/c.aas");
    assert_string_equal(pack_as(write_level(folder, "build/c.bsp", plain_room()), game, "quake3", NULL).files,
                        "maps/c.aas maps/c.bsp scripts/c.arena ");
}

TEST(a_generated_arena_entry_has_the_modes_and_a_safe_title)
{
    builder *level = plain_room();
    set_worldspawn(level, "message", "Two\\nKeeps;");
    add_entity(level, "classname", "team_CTF_redflag");
    add_entity(level, "classname", "team_CTF_blueflag");
    add_entity(level, "classname", "team_redobelisk");
    assert_string_equal(pack(game_folder(), level).arena,
                        "{\nmap \"a\"\nlongname \"Two Keeps \"\ntype \"ffa tourney team ctf\"\n}\n");

    level = plain_room();
    set_worldspawn(level, "message", text_of("%062d\xc3\xa9", 0));
    assert_contains(pack(game_folder(), level).arena, text_of("longname \"%062d\"\n", 0));
}

TEST(an_earlier_release_is_neither_stock_nor_a_source)
{
    const char *folder = scratch_folder(), *out = path_in(folder, "a.pk3");
    write_pk3(folder, "assets.pk3", PACKED(BYTES_FILE("textures/test/plain.tga", image(1))));
    IMAGES(folder, "t/old.tga", "t/new.tga");
    write_text(folder, "scripts/mine.shader", "t/wall { { map t/old.tga } }");
    const char *map = write_level(folder, "maps/a.bsp", ROOM("t/wall"));
    outcome first = pack_as(map, folder, "quake3", out);
    assert_string_equal(pack_as(map, folder, "quake3", NULL).files, first.files);
    write_text(folder, "scripts/mine.shader", "t/wall { { map t/new.tga } }");
    assert_string_equal(pack_as(map, folder, "quake3", out).files,
                        "maps/a.bsp scripts/a.arena scripts/a.shader t/new.tga ");
}

TEST(the_check_sees_only_the_pk3_and_the_base_game)
{
    const char *folder = game_folder();
    bw_release *release =
        collect(write_level(folder, "maps/a.bsp", ROOM("t/late")), folder, "quake3", path_in(folder, "a.pk3"));
    IMAGES(folder, "t/late.tga");
    bw_findings findings;
    assert_true(bw_release_write(release, NULL, NULL));
    assert_true(bw_release_check(release, &findings, NULL));
    const char *subjects = "";
    for (uint32_t i = 0; i < findings.count; i++)
        if (bw_names_hold((const char *const[]){"missing-image", "outside-file", NULL}, findings.items[i].code))
            subjects = text_of("%s%s ", subjects, findings.items[i].subject);
    assert_string_equal(subjects, "t/late ");
    bw_findings_free(&findings);
    bw_release_destroy(release);
}

TEST(a_cancelled_release_writes_nothing)
{
    const char *folder = game_folder(), *out = write_text(scratch_folder(), "a.pk3", "earlier");
    atomic_bool cancel = false;
    bw_level_request request = {write_level(folder, "maps/a.bsp", plain_room()), &folder, 1, .cancel = &cancel};
    bw_release *release = bw_release_collect(request, out, NULL);
    cancel = true;
    assert_false(bw_release_write(release, NULL, NULL));
    assert_string_equal(read_bytes(out).data, "earlier");
    assert_null(bw_release_collect(request, out, NULL));
    bw_release_destroy(release);
}

int main(void)
{
    hide_installed_games();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_used_definitions_and_their_images_go_in),
        cmocka_unit_test(other_games_companions_templates_and_lightmaps_go_in),
        cmocka_unit_test(models_and_sounds_go_in),
        cmocka_unit_test(a_missing_picture_or_model_makes_it_incomplete_unless_it_is_the_games_fault),
        cmocka_unit_test(copies_of_stock_stay_out_and_overrides_are_warned_of),
        cmocka_unit_test(the_files_beside_the_map_go_in_from_a_folder_or_an_archive),
        cmocka_unit_test(a_generated_arena_entry_has_the_modes_and_a_safe_title),
        cmocka_unit_test(an_earlier_release_is_neither_stock_nor_a_source),
        cmocka_unit_test(the_check_sees_only_the_pk3_and_the_base_game),
        cmocka_unit_test(a_cancelled_release_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
