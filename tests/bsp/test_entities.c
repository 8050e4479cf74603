#include "base/limits.h"
#include "bsp/entities.h"
#include "support/scratch.h"
#include "support/test.h"

static bw_entities parsed(const char *text)
{
    bw_entities entities;
    bw_error error;
    if (!bw_entities_parse(&entities, text, 3, &error))
        fail_msg("%s", error.message);
    return entities;
}

TEST(keys_ignore_case_and_values_are_kept_whole)
{
    bw_entities all = parsed("\xef\xbb\xbf// banner\r\n{\"ClassName\"\"worldspawn\"\r\n\"message\" \"} // a\nb\\\"}"
                             "{targetname t \"a\" \"1\" \"A\" \"2\"}{\"targetname\" \"T\"}\x1a");
    assert_int_equal(all.count, 3);
    assert_string_equal(bw_entity_value(bw_worldspawn(&all), "MESSAGE"), "} // a\nb\\");
    assert_string_equal(all.items[1].class_name, "");
    assert_string_equal(bw_entity_value(&all.items[1], "a"), "2");
    assert_null(bw_entity_value(&all.items[1], "target"));
    assert_int_equal(bw_entities_find(&all, 0, "targetname", "T"), 1);
    assert_int_equal(bw_entities_find(&all, 2, "targetname", "t"), 2);
    assert_int_equal(bw_entities_find(&all, 3, "targetname", "t"), BW_NONE);
    bw_entities_free(&all);
}

TEST(a_map_may_have_no_worldspawn)
{
    bw_entities all = parsed("");
    assert_int_equal(bw_worldspawn(&all)->pair_count, 0);
    bw_entities_free(&all);
}

TEST(only_inline_models_that_exist_are_taken)
{
    bw_entities all = parsed("{model *2}{model *3}{model *0}{model *-1}{model 1.md3}{model *1e30}");
    for (uint32_t i = 0; i < 6; i++)
        assert_int_equal(all.items[i].model, i ? BW_NONE : 2);
    bw_entities_free(&all);
}

TEST(numbers_are_read_as_the_game_does_and_limited)
{
    bw_entities all = parsed("{origin \" 1.5\t-2\" speed 1e30 wait \"\" angles \"1 2 3\" angle 90 spawnflags 5.9}"
                             "{angle 90 angles \"1 2 3\" spawnflags -1}");
    const bw_entity *first = &all.items[0];
    assert_vec3_near(bw_entity_vector(first, "origin", (bw_vec3){9, 9, 9}), 1.5f, -2, 0, 0);
    assert_vec3_near(bw_entity_vector(first, "color", (bw_vec3){9, 9, 9}), 9, 9, 9, 0);
    assert_near(bw_entity_number(first, "speed", 7), BW_LIMIT_COORDINATE, 0);
    assert_near(bw_entity_number(first, "wait", 7), 0, 0);
    assert_near(bw_entity_number(first, "lip", 7), 7, 0);
    assert_vec3_near(bw_entity_angles(first), 0, 90, 0, 0);
    assert_vec3_near(bw_entity_angles(&all.items[1]), 1, 2, 3, 0);
    assert_int_equal(bw_entity_flags(first), 5);
    assert_int_equal(bw_entity_flags(&all.items[1]), UINT32_MAX);
    bw_entities_free(&all);
}

TEST(free_for_all_drops_entities_of_other_modes)
{
    bw_entities all = parsed("{notfree 0}{gametype \"ctf ffa\"}{!gametype ctf}{notteam 1}"
                             "{notfree 1}{notq3a 1}{gametype ctf}{!gametype \"team,ffa\"}");
    for (uint32_t i = 0; i < 8; i++)
        assert_int_equal(bw_entity_in_play(&all.items[i]), i < 4);
    bw_entities_free(&all);
}

static const char *repeated(const char *start, const char *part, uint32_t count)
{
    bw_buffer text = {0};
    bw_buffer_add(&text, start, strlen(start));
    while (count--)
        bw_buffer_add(&text, part, strlen(part));
    return keep(text.items);
}

TEST(errors_give_the_line)
{
    const char *const cases[][2] = {
        {"{}\nword", "line 2: expected { but found \"word\""},
        {"{\n\"key\" }", "line 2: the key \"key\" has no value"},
        {"\n{ a b\n{ c d }", "line 2: the entity has no closing brace"},
        {"{ \"a\" \"b }", "line 1: the entity has no closing brace"},
        {repeated("", "{}", BW_LIMIT_ENTITIES + 1), "limit of 65536 entities"},
        {repeated("{", "a b ", BW_LIMIT_ENTITY_KEYS + 1), "limit of 1024 keys"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_entities all;
        bw_error error;
        assert_false(bw_entities_parse(&all, cases[i][0], 1, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(all.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_ignore_case_and_values_are_kept_whole),
        cmocka_unit_test(a_map_may_have_no_worldspawn),
        cmocka_unit_test(only_inline_models_that_exist_are_taken),
        cmocka_unit_test(numbers_are_read_as_the_game_does_and_limited),
        cmocka_unit_test(free_for_all_drops_entities_of_other_modes),
        cmocka_unit_test(errors_give_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
