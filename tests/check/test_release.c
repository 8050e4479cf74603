// The files of a release, and whose fault a finding is.
#include "check/checksum.h"
#include "check/planted.h"
#include "support/pk3.h"

static uint32_t checksum_of(const char *text)
{
    return bw_block_checksum((bw_bytes){(uint8_t *)text, strlen(text)});
}

// The digests are those of RFC 1320.
TEST(the_checksum_is_of_md4)
{
    assert_int_equal(checksum_of(""), 0xe0cfd631U ^ 0x31e96ad1U ^ 0xd7593cb7U ^ 0xc089c0e0U);
    assert_int_equal(checksum_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"),
                     0x82853f04U ^ 0x35db41f2U ^ 0xe127e61cU ^ 0xe4f0e753U);
    const char *ten = "1234567890", *forty = text_of("%s%s%s%s", ten, ten, ten, ten);
    assert_int_equal(checksum_of(text_of("%s%s", forty, forty)), 0xdc4d3be3U ^ 0x19f2389cU ^ 0x167b3e9cU ^ 0x3605cc4fU);
}

static bw_bytes bot_file(uint8_t version, uint32_t checksum)
{
    bw_bytes file = {keep(BW_NEW(uint8_t, 124)), 124};
    memcpy(file.data, "EAAS", 5);
    file.data[4] = version;
    for (uint32_t i = 0; i < 4; i++)
        file.data[8 + i] = (uint8_t)(checksum >> 8 * i ^ (version == 5 ? 119 * i : 0));
    return file;
}

static const char *with_bot_file(const char *maps, uint8_t version, uint32_t change)
{
    const char *folder = sound_folder();
    bw_bytes map = level_bytes(sound_room(NULL));
    write_bytes(folder, text_of("%sa.aas", maps), bot_file(version, bw_block_checksum(map) ^ change));
    return check_file(folder, write_bytes(folder, text_of("%sa.bsp", maps), map)).summary;
}

TEST(bot_files)
{
    assert_string_equal(with_bot_file("maps/", 4, 0), "");
    assert_string_equal(with_bot_file("maps/", 5, 0), "");
    assert_string_equal(with_bot_file("maps/", 5, 1), "error stale-bot-file maps/a.aas;");
    assert_string_equal(with_bot_file("", 5, 1), "error stale-bot-file a.aas;");
    assert_string_equal(with_bot_file("maps/", 3, 0), "error bad-bot-file maps/a.aas;");
}

TEST(what_menus_need)
{
    const char *folder = sound_folder();
    assert_string_equal(check_level(folder, sound_room(NULL)).release,
                        "missing-arena;missing-bot-file;missing-levelshot;");
    write_bytes(folder, "levelshots/planted.tga", small_tga());
    write_text(folder, "scripts/set.arena", "{\nmap other\ntype oneflag\n}\n{\ntype \"ffa, ctf\"\nmap PLANTED\n}\n");
    outcome result = check_level(folder, sound_room(NULL));
    assert_string_equal(result.release, "missing-bot-file;");
    assert_string_equal(result.summary, "warning unplayable-mode ctf;");
    assert_contains(result.messages, "scripts/set.arena:5: ");
}

TEST(files_that_were_not_packed)
{
    const char *folder = scratch_folder();
    builder *level = sound_room("pillar");
    add_entity(level, "classname", "target_speaker", "noise", "hum.wav");
    bw_bytes map = level_bytes(level);
    const char *script = "pillar\n{\n{\nmap stone.tga\n}\n}\n";
    write_pk3(folder, "pak0.pk3", PACKED(BYTES_FILE("textures/test/plain.tga", small_tga())));
    write_pk3(folder, "neighbour.pk3", PACKED(TEXT_FILE("hum.wav", "")));
    write_text(folder, "scripts/a.shader", script);
    write_bytes(folder, "stone.tga", small_tga());
    assert_string_equal(check_file(folder, write_bytes(folder, "maps/loose.bsp", map)).summary, "");
    assert_string_equal(check_file(folder, write_pk3(folder, "a.pk3", PACKED(BYTES_FILE("maps/a.bsp", map)))).summary,
                        "warning outside-file scripts/a.shader;warning outside-file stone.tga;"
                        "warning outside-file hum.wav;");

    // The archive's copies have other names or formats than those that win here.
    const char *whole = write_pk3(folder, "a.pk3",
                                  PACKED(BYTES_FILE("maps/a.bsp", map), TEXT_FILE("scripts/b.shader", script),
                                         TEXT_FILE("stone.jpg", ""), TEXT_FILE("hum.ogg", "")));
    assert_string_equal(check_file(folder, whole).summary, "");
}

TEST(faults_of_the_base_game_are_left_out)
{
    const char *folder = sound_folder(), *script = "pillar\n{\n{\nmap gone.tga\n}\n}\n";
    const char *map = write_level(folder, "maps/a.bsp", sound_room("pillar"));
    write_pk3(folder, "pak0.pk3", PACKED(TEXT_FILE("scripts/a.shader", script)));
    outcome result = check_file(folder, map);
    assert_string_equal(result.summary, "");
    assert_int_equal(result.left_out, 1);
    result = check_file_for_all(folder, map);
    assert_string_equal(result.summary, "error missing-image gone.tga;");
    assert_int_equal(strncmp(result.messages, "pak0.pk3:scripts/a.shader:4: ", 29), 0);

    builder *level = sound_room("pillar");
    add_box(level, BOX(-99, -9, 9, -90, 9, 20), STYLE(.shader = "own"));
    write_text(folder, "scripts/own.shader", "own\n{\n{\nmap gone.tga\n}\n}\n");
    result = check_level(folder, level);
    assert_string_equal(result.summary, "error missing-image gone.tga;");
    assert_int_equal(strncmp(result.messages, "scripts/own.shader:4: ", 22), 0);
}

static const char *with_missing_image(bw_bounds box, const char *class_name)
{
    builder *level = sound_room(NULL);
    if (class_name)
        begin_model(level, "classname", class_name);
    add_box(level, box, STYLE(.shader = "gone"));
    if (class_name)
        end_model(level);
    return check_level(sound_folder(), level).summary;
}

TEST(what_no_player_sees_is_no_error)
{
    const bw_bounds outside = BOX(400, 0, 0, 432, 32, 32), behind_pillar = BOX(200, -8, 1, 216, 8, 16);
    assert_string_equal(with_missing_image(outside, NULL), "note missing-image gone;");
    assert_string_equal(with_missing_image(outside, "func_bobbing"), "error missing-image gone;");
    assert_string_equal(with_missing_image(behind_pillar, NULL), "error missing-image gone;");
    assert_string_equal(with_missing_image(behind_pillar, "trigger_multiple"), "note missing-image gone;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_of_md4),
        cmocka_unit_test(bot_files),
        cmocka_unit_test(what_menus_need),
        cmocka_unit_test(files_that_were_not_packed),
        cmocka_unit_test(faults_of_the_base_game_are_left_out),
        cmocka_unit_test(what_no_player_sees_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
