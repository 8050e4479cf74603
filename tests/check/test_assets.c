// Faults in images, scripts, models and sounds.
#include "check/planted.h"
#include "check/run.h"
#include "support/pk3.h"

#define PLAIN_STAGE "{\nmap textures/test/plain\n}\n"

static outcome check_script(const char *body)
{
    const char *folder = sound_folder();
    write_text(folder, "scripts/a.shader", text_of("textures/pillar\n{\n%s}\n", body));
    return check_level(folder, sound_room("textures/pillar"));
}

static outcome check_image(const char *name, bw_bytes image)
{
    const char *folder = sound_folder();
    write_bytes(folder, name, image);
    return check_level(folder, sound_room("textures/pillar"));
}

TEST(what_works_in_quake_3_is_no_finding)
{
    assert_string_equal(check_level(sound_folder(), sound_room(NULL)).summary, "");
    assert_string_equal(check_script("qer_editorimage gone\nq3map_sun 1 1 1 9 0 90\nskyParms full 512 -\n"
                                     "{\nmap textures/test/plain.jpg\n}\n")
                            .summary,
                        "");
    const char *folder = sound_folder();
    write_text(folder, "scripts/a.shader", "textures/unused\n{\nnonsense\n{\nmap gone\n}\n}\n");
    write_text(folder, "sound/hum.ogg", "");
    builder *level = sound_room(NULL);
    add_entity(level, "classname", "weapon_railgun", "origin", "0 99 16", "model", "left/by/an/editor.md3");
    add_entity(level, "classname", "target_speaker", "noise", "sound/hum.wav");
    add_entity(level, "classname", "target_speaker", "noise", "*falling1.wav");
    assert_string_equal(check_level(folder, level).summary, "");
}

TEST(a_missing_image_is_found_once_and_shown)
{
    outcome result = check_level(sound_folder(), sound_room("textures/gone"));
    assert_string_equal(result.summary, "error missing-image textures/gone;");
    assert_contains(result.messages, "6 faces\n");
    assert_looks_at(result, PILLAR);

    result = check_script("{\nmap gone.tga\n}\n{\nmap gone.tga\n}\n");
    assert_string_equal(result.summary, "error missing-image gone.tga;");
    assert_contains(result.messages, "a.shader:4: textures/pillar");
    assert_string_equal(check_script("skyParms env/gone - -\n").summary, "warning missing-sky-box env/gone;");
}

TEST(a_view_follows_a_model_and_reports_a_covered_face)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "func_static", "origin", "-150 150 64");
    add_box(level, BOX(-16, -16, -16, 16, 16, 16), STYLE(.shader = "gone"));
    end_model(level);
    assert_looks_at(check_level(sound_folder(), level), BOX(-166, 134, 48, -134, 166, 80));

    level = sound_room(NULL);
    add_box(level, BOX(116, -16, 48, 148, 16, 80), STYLE(.shader = "gone"));
    outcome result = check_level(sound_folder(), level);
    assert_contains(result.messages, "a brush covers the face");
    assert_looks_at(result, BOX(116, -16, 48, 148, 16, 80));
}

TEST(images_that_cannot_be_used)
{
    assert_string_equal(check_image("textures/pillar.tga", small_tga()).summary, "");
    bw_bytes image = small_tga();
    image.size--;
    outcome result = check_image("textures/pillar.tga", image);
    assert_string_equal(result.summary, "error bad-image textures/pillar.tga;");
    assert_contains(result.messages, "cut short");
    assert_looks_at(result, PILLAR);

    image.data[13] = 0x7f;
    assert_contains(check_image("textures/pillar.tga", image).messages, "past the limit");

    result = check_image("textures/pillar.tga", (bw_bytes){(uint8_t[]){'H', 'x', 0, 74}, 4});
    assert_string_equal(result.summary, "warning unsupported-image textures/pillar.tga;");
    assert_contains(result.messages, "CRN");
}

// Passing the real limit takes gigabytes, so it is lowered to the size of the room's one image.
TEST(images_that_together_pass_the_limit)
{
    const char *folder = sound_folder();
    write_bytes(folder, "textures/pillar.tga", small_tga());
    for (uint32_t extra = 0; extra < 2; extra++) {
        builder *room = sound_room(extra ? "textures/pillar" : NULL);
        bw_level *level = load_level(folder, write_level(folder, "maps/planted.bsp", room));
        bw_checker *checker = bw_checker_create(level);
        checker->max_image_bytes = sizeof(uint32_t[2][2]);
        assert_string_equal(run_checker(checker, level).summary, extra ? "error texture-limit planted;" : "");
    }
}

TEST(images_that_quake_3_gets_wrong)
{
    assert_string_equal(check_image("textures/pillar.jpg", small_tga()).summary,
                        "warning stock-image textures/pillar.jpg;");
    bw_bytes image = small_tga();
    image.data[16] = 16;
    outcome result = check_image("textures/pillar.tga", image);
    assert_contains(result.messages, "24 or 32 bits");
    assert_contains(result.summary, "error game-refuses textures/pillar.tga;");
    image = small_tga();
    image.data[17] |= 0x20;
    assert_contains(check_image("textures/pillar.tga", image).messages, "upside down");
}

TEST(case_matters_more_outside_an_archive)
{
    assert_string_equal(check_image("textures/Pillar.tga", small_tga()).summary, "warning wrong-case textures/pillar;");
    const char *folder = sound_folder();
    write_pk3(folder, "a.pk3", PACKED(BYTES_FILE("Textures/pillar.tga", small_tga())));
    const char *map = write_level(folder, "maps/a.bsp", sound_room("textures/pillar"));
    assert_string_equal(check_file(folder, map).summary, "");
    assert_string_equal(check_file_for_all(folder, map).summary, "note wrong-case textures/pillar;");
}

TEST(broken_scripts_give_their_line)
{
    outcome result = check_script("cull none\nnonsense 1\n" PLAIN_STAGE);
    assert_string_equal(result.summary, "warning broken-script textures/pillar;");
    assert_contains(result.messages, "a.shader:4: ");
    result = check_script(PLAIN_STAGE "}\nstray words\n{\n");
    assert_string_equal(result.summary, "warning broken-script scripts/a.shader;");
    result = check_script("{\nmap $lightmap\ntcMod rotate 1\ntcMod rotate 1\ntcMod rotate 1\ntcMod rotate 1\n"
                          "tcMod rotate 1\n}\n");
    assert_contains(result.messages, "a.shader:9: textures/pillar: a stage has over 4 tcMods");
    assert_contains(result.summary, "error game-refuses textures/pillar;");
    assert_string_equal(check_script("{\nvideoMap a.roq\n}\n").summary, "note unsupported-video a.roq;");
}

TEST(other_engines_shaders)
{
    outcome result = check_script("cull none\ndp_water 1 2 3\n" PLAIN_STAGE);
    assert_string_equal(result.summary, "warning stock-shader textures/pillar;");
    assert_contains(result.messages, "a.shader:4: ");
    const char *frame = " textures/test/plain", *four = text_of("%s%s%s%s", frame, frame, frame, frame);
    assert_string_equal(check_script(text_of("{\nanimMap 1%s%s\n}\n", four, four)).summary, "");
    assert_contains(check_script(text_of("{\nanimMap 1%s%s%s\n}\n", four, four, frame)).messages, "8 of the 9 frames");
}

TEST(scripts_that_only_bspwalk_reads)
{
    const char *const tight[] = {"{map textures/test/plain }\n", "{ map textures/test/plain }// lit\n",
                                 "{\nmap textures/test/plain\nrgbGen const (1 1 1 )\n}\n",
                                 "{\nmap textures/test/plain\nrgbGen const ( 1 1 1)\n}\n"};
    for (size_t i = 0; i < BW_COUNT(tight); i++)
        assert_string_equal(check_script(tight[i]).summary, "warning stock-shader textures/pillar;");
    assert_string_equal(check_script("q3map_tcGen ivector (1 0 0) (0 1 0)\n" PLAIN_STAGE).summary, "");

    const char *const texts[][2] = {{"scripts/a.shader", "textures/pillar\n{\n" PLAIN_STAGE "}\n"},
                                    {"scripts/planted.arena", "{\nmap planted\n}\n"}};
    const char *folder = sound_folder();
    for (size_t i = 0; i < BW_COUNT(texts); i++) {
        uint8_t wide[256] = {0xff, 0xfe};
        size_t length = strlen(texts[i][1]);
        for (size_t at = 0; at < length; at++)
            wide[2 + 2 * at] = (uint8_t)texts[i][1][at];
        write_bytes(folder, texts[i][0], (bw_bytes){wide, 2 + 2 * length});
    }
    assert_string_equal(check_level(folder, sound_room("textures/pillar")).summary,
                        "warning broken-script scripts/a.shader;warning broken-script scripts/planted.arena;");
}

TEST(only_different_definitions_are_duplicates)
{
    const char *folder = sound_folder();
    write_pk3(folder, "pak0.pk3", PACKED(TEXT_FILE("scripts/old.shader", "textures/pillar\n{\n" PLAIN_STAGE "}\n")));
    write_text(folder, "scripts/new.shader", "textures/pillar {\nqer_trans 1\n{ MAP textures/test/plain // same\n} }");
    assert_string_equal(check_level(folder, sound_room("textures/pillar")).summary, "");

    write_text(folder, "scripts/new.shader", "\ntextures/pillar\n{\ncull none\n" PLAIN_STAGE "}\n");
    outcome result = check_level(folder, sound_room("textures/pillar"));
    assert_string_equal(result.summary, "warning duplicate-shader textures/pillar;");
    assert_contains(result.messages, "new.shader:2: ");
    assert_contains(result.messages, "old.shader:1, which wins");
}

TEST(models_sounds_and_archives)
{
    const char *folder = sound_folder();
    write_text(folder, "models/cut.md3", "IDP3");
    builder *level = sound_room(NULL);
    set_worldspawn(level, "music", "music/opening.wav music/loop.wav");
    add_entity(level, "classname", "func_static", "model", "*0", "model2", "models/gone.md3");
    add_entity(level, "classname", "func_static", "model", "*0", "model2", "models/cut.md3");
    for (int i = 0; i < 3; i++)
        add_entity(level, "classname", "target_speaker", "noise", "sound/\033gone.wav");
    outcome result = check_level(folder, level);
    assert_string_equal(result.summary, "error bad-model models/cut.md3;error missing-model models/gone.md3;"
                                        "warning missing-sound music/opening.wav;warning missing-sound music/loop.wav;"
                                        "warning missing-sound sound/?gone.wav;");
    assert_contains(result.messages, "(and 2 more like it)");

    write_text(folder, "cut.pk3", "PK");
    assert_contains(check_level(folder, sound_room(NULL)).summary, "warning bad-archive ");
}

TEST(a_model_in_another_games_format_is_named_and_is_not_missing)
{
    const char *folder = sound_folder();
    write_text(folder, "progs.dat", "");
    write_text(folder, "models/tree.md3", "INTERQUAKEMODEL");
    builder *level = sound_room(NULL);
    add_entity(level, "classname", "misc_gamemodel", "model", "models/tree.md3");
    outcome result = check_level(folder, level);
    assert_string_equal(result.summary, "note unread-model models/tree.md3;");
    assert_contains(result.messages, "IQM");
}

static outcome check_world_sky(const char *folder)
{
    builder *level = sound_room(NULL);
    set_worldspawn(level, "sky", "dusk");
    return check_level(folder, level);
}

TEST(worldspawns_sky_box_is_checked_where_the_game_reads_it)
{
    const char *folder = sound_folder();
    assert_string_equal(check_world_sky(folder).summary, "");
    write_text(folder, "progs.dat", "");
    assert_string_equal(check_world_sky(folder).summary, "warning missing-sky-box dusk;");
    write_plain_tga(folder, "env/duskpx.tga", 0xffffffff);
    assert_contains(check_world_sky(folder).summary, "error missing-image env/dusknx.tga;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_works_in_quake_3_is_no_finding),
        cmocka_unit_test(a_missing_image_is_found_once_and_shown),
        cmocka_unit_test(a_view_follows_a_model_and_reports_a_covered_face),
        cmocka_unit_test(images_that_cannot_be_used),
        cmocka_unit_test(images_that_together_pass_the_limit),
        cmocka_unit_test(images_that_quake_3_gets_wrong),
        cmocka_unit_test(case_matters_more_outside_an_archive),
        cmocka_unit_test(broken_scripts_give_their_line),
        cmocka_unit_test(other_engines_shaders),
        cmocka_unit_test(scripts_that_only_bspwalk_reads),
        cmocka_unit_test(only_different_definitions_are_duplicates),
        cmocka_unit_test(models_sounds_and_archives),
        cmocka_unit_test(a_model_in_another_games_format_is_named_and_is_not_missing),
        cmocka_unit_test(worldspawns_sky_box_is_checked_where_the_game_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
