// `info` and `maps`, as a user runs them.
#include "support/app/program.h"
#include "support/builder.h"
#include "support/pk3.h"
#include "support/test.h"

#include <unistd.h>

static json_int_t count_in(const json_t *document, const char *name)
{
    const json_t *count = json_object_get(json_object_get(document, "counts"), name);
    assert_true(json_is_integer(count));
    return json_integer_value(count);
}

static const char *string_in(const json_t *object, const char *key)
{
    assert_true(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

TEST(info_lists_entities_with_their_links_and_modes)
{
    builder *level = builder_create();
    add_room(level, BOX(-64, -64, 0, 64, 64, 128), PLAIN);
    add_entity(level, "classname", "target_relay", "target", "Quad", "killtarget", "quad");
    add_entity(level, "classname", "item_quad", "targetname", "quad", "gametype", "ffa ctf", "notteam", "1");
    const char *path = write_level(scratch_folder(), "linked.bsp", level);
    json_t *report = json_output(RUN("info", path, "--entities", "--json"));
    const char *listed = keep(json_dumps(json_object_get(report, "entities"), JSON_COMPACT));
    json_decref(report);
    assert_contains(listed, "\"killtarget\":\"quad\"},\"targets\":[2],\"targeted_by\":[]");
    assert_contains(listed, "\"targets\":[],\"targeted_by\":[1],\"modes\":[\"ffa\"],\"source\":null");
    assert_contains(RUN("info", path, "--entities").out, "  \"notteam\" \"1\"\n  targeted by 1 (target_relay)\n");
}

TEST(info_counts_what_is_stored)
{
    builder *level = plain_room();
    begin_model(level, "classname", "func_door");
    add_box(level, BOX(0, 0, 0, 8, 8, 8), STYLE(.light = 0x102030));
    end_model(level);
    add_split(level, (bw_plane){{1, 0, 0}, 0});
    const char *path = write_level(scratch_folder(), "My Map \xc3\xa9.BSP", level);
    run_result result = RUN("info", path, "--json");
    assert_exit(result, 0);
    assert_string_equal(result.err, "");
    json_t *document = json_output(result);
    assert_string_equal(string_in(document, "format"), "IBSP 46");
    assert_string_equal(string_in(document, "map"), "My Map \xc3\xa9");
    static const struct {
        const char *name;
        int count;
    } wanted[] = {{"planes", 88}, {"nodes", 2},   {"leaves", 4},    {"clusters", 2}, {"brushes", 7}, {"vertices", 168},
                  {"faces", 42},  {"patches", 0}, {"lightmaps", 2}, {"models", 2},   {"entities", 3}};
    for (size_t i = 0; i < BW_COUNT(wanted); i++)
        assert_int_equal(count_in(document, wanted[i].name), wanted[i].count);
    json_decref(document);

    result = RUN("info", path);
    assert_contains(result.out, "bounds      -272 -272 -16 to 272 272 144\n");
    assert_contains(result.out, "brushes     7\n");
}

TEST(a_maps_text_stays_text)
{
    NEEDS_POSIX("a file's name cannot hold a control character");
    builder *level = plain_room();
    set_worldspawn(level, "message", "caf\xe9 \x1b[2J");
    const char *game = scratch_folder(), *path = write_level(game, "maps/a\x1b.bsp", level);
    assert_contains(RUN("info", path).out, "caf\xc3\xa9 ?[2J\n");
    assert_null(strchr(RUN("info", path).out, '\x1b'));
    assert_null(strchr(RUN("maps", "--game", game).out, '\x1b'));
    json_t *document = json_output(RUN("info", path, "--json"));
    assert_string_equal(string_in(document, "title"), "caf\xc3\xa9 ?[2J");
    json_decref(document);
}

static void check_refusal(const char *map, int code, const char *cause)
{
    run_result result = RUN("info", map);
    assert_exit(result, code);
    assert_string_equal(result.out, "");
    assert_contains(result.err, map);
    assert_contains(result.err, cause);
    assert_ptr_equal(strchr(result.err, '\n') + 1, result.err + strlen(result.err));
}

TEST(bad_input_gets_one_line_and_its_exit_code)
{
    const char *folder = hide_installed_games();
    bw_bytes map = level_bytes(plain_room());
    bw_bytes pack = pk3_bytes(PACKED(BYTES_FILE("maps/a.bsp", map), BYTES_FILE("maps/b.bsp", map)), 0);
    check_refusal(path_in(folder, "absent.bsp"), 3, "no such file");
    check_refusal(path_in(folder, "absent.pk3"), 3, "no such file");
    check_refusal("absent", 3, "--game");
    check_refusal(write_text(folder, "words.bsp", "some words"), 3, "not a BSP file");
    check_refusal(write_text(folder, "source.bsp", "VBSP1234"), 3, "Source");
    check_refusal(write_bytes(folder, "short.bsp", (bw_bytes){map.data, map.size / 2}), 3, "cut short");
    check_refusal(write_bytes(folder, "short.pk3", (bw_bytes){pack.data, pack.size / 2}), 3, "cut short");
    check_refusal(write_pk3(folder, "skin.pk3", PACKED(TEXT_FILE("readme.txt", ""))), 3, "holds no map");
    run_result of_two = RUN("areas", write_bytes(folder, "two.pk3", pack));
    assert_exit(of_two, 2);
    assert_contains(of_two.err, "2 maps (a, b)");
    check_refusal("/dev/null", 3, "not an ordinary file");
    assert_int_equal(symlink("round.bsp", path_in(folder, "round.bsp")), 0);
    check_refusal(path_in(folder, "round.bsp"), 3, "symbolic links");
    assert_contains(RUN("maps", "--game", path_in(folder, "round.bsp")).err, "symbolic links");
    assert_exit(RUN("info"), 2);
    assert_exit(RUN("maps", "extra"), 3);
    assert_exit(RUN("maps", "--game", path_in(folder, "absent")), 3);
}

TEST(maps_lists_each_winner_once)
{
    const char *base = scratch_folder(), *mod = scratch_folder();
    const char *pack = write_pk3(base, "pak0.pk3", PACKED(TEXT_FILE("maps/b.bsp", ""), TEXT_FILE("maps/A.bsp", "")));
    const char *loose = write_text(mod, "maps/B.bsp", "");
    write_text(base, "broken.pk3", "junk");
    run_result result = RUN("maps", "--game", base, "--game", mod, "--json");
    assert_exit(result, 0);
    assert_contains(result.err, "broken.pk3: not a zip archive");
    json_t *document = json_output(result), *maps = json_object_get(document, "maps");
    assert_int_equal(json_array_size(maps), 2);
    assert_string_equal(string_in(json_array_get(maps, 0), "map"), "A");
    assert_string_equal(string_in(json_array_get(maps, 0), "game"), base);
    assert_string_equal(string_in(json_array_get(maps, 0), "file"), text_of("%s:maps/A.bsp", pack));
    assert_string_equal(string_in(json_array_get(maps, 1), "file"), loose);
    json_decref(document);
}

TEST(maps_says_when_there_are_none)
{
    hide_installed_games();
    run_result result = RUN("maps");
    assert_exit(result, 0);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "--game");
}

TEST(info_reads_a_real_map)
{
    json_t *document = json_output(RUN("info", "OA_DM1", "--game", openarena_folder(), "--json"));
    assert_int_equal(count_in(document, "planes"), 1082);
    assert_int_equal(count_in(document, "clusters"), 422);
    assert_int_equal(count_in(document, "entities"), 74);
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_lists_entities_with_their_links_and_modes),
        cmocka_unit_test(info_counts_what_is_stored),
        cmocka_unit_test(a_maps_text_stays_text),
        cmocka_unit_test(bad_input_gets_one_line_and_its_exit_code),
        cmocka_unit_test(maps_lists_each_winner_once),
        cmocka_unit_test(maps_says_when_there_are_none),
        cmocka_unit_test(info_reads_a_real_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
