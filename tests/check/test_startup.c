// What stops the game as it starts. The limits on counts are those that OpenArena 0.8.8 was seen to have.
#include "check/planted.h"

static const char *refusal(builder *level)
{
    return check_level(sound_folder(), level).summary;
}

static const char *with_entity(const char *class_name, const char *key, const char *value)
{
    builder *level = sound_room(NULL);
    add_entity(level, "classname", class_name, key, value);
    return refusal(level);
}

// Each has a value of its own.
static builder *with_many(int count, const char *class_name, const char *key, int digits)
{
    builder *level = sound_room(NULL);
    for (int i = 0; i < count; i++)
        add_entity(level, "classname", class_name, "model", "*0", key, text_of("*%0*d", digits, i));
    return level;
}

static const char *with_text(const char *before, const char *after)
{
    bw_bsp bsp = builder_finish(sound_room(NULL));
    char *text = bw_format("%s%s%s", before, bsp.entity_text, after);
    free(bsp.entity_text);
    bsp.entity_text = text;
    return check_bsp(sound_folder(), &bsp).summary;
}

TEST(entities_that_cannot_spawn)
{
    assert_string_equal(with_entity("target_speaker", "a", ""), "error game-refuses noise;");
    assert_string_equal(with_entity("target_speaker", "gametype", "ctf"), "error game-refuses noise;");
    assert_string_equal(with_entity("target_speaker", "gametype", "none"), "");
    assert_string_equal(with_entity("trigger_hurt", "a", ""), "error game-refuses brushes;");
    assert_string_equal(with_entity("func_static", "model", "*1"), "error game-refuses model;");
    assert_string_equal(with_entity("func_static", "model", "*-1"), "error game-refuses model;");
    assert_string_equal(with_entity("func_static", "model", "a.md3"), "error game-refuses model;");
    assert_string_equal(with_entity("func_static", "model", "*0"), "");
    assert_string_equal(with_entity("func_train", "a", ""), "error missing-target func_train;");
}

TEST(text_that_the_game_cannot_parse)
{
    assert_string_equal(with_text("{ classname light }\n", ""), "error game-refuses worldspawn;");
    assert_string_equal(with_entity("light", "message", "}"), "error game-refuses braces;");
    assert_string_equal(with_entity("light", "}", "a"), "error game-refuses braces;");
    assert_string_equal(with_text("", "{ classname light }{ classname light }"), "error game-refuses braces;");

    const char *keys = "";
    for (int i = 0; i < 63; i++)
        keys = text_of("%s k%d 1", keys, i);
    assert_string_equal(with_text("", text_of("{ classname light%s }", keys)), "");
    assert_string_equal(with_text("", text_of("{ classname light%s z 1 }", keys)), "error game-refuses keys;");

    const char *most = text_of("{ classname light a %02000d b %01000d c %01000d d %01000d e %042d", 0, 0, 0, 0, 0);
    assert_string_equal(with_text("", text_of("%s }", most)), "");
    assert_string_equal(with_text("", text_of("%s0 }", most)), "error game-refuses text;");
}

TEST(tables_that_overflow)
{
    assert_string_equal(refusal(with_many(885, "target_position", "a", 1)), "");
    assert_string_equal(refusal(with_many(949, "target_position", "a", 1)), "warning stock-limit entities;");
    assert_string_equal(refusal(with_many(950, "target_position", "a", 1)), "error game-refuses entities;");
    assert_string_equal(refusal(with_many(475, "func_door", "a", 1)), "error game-refuses entities;");
    assert_string_equal(refusal(with_many(2000, "light", "a", 1)), "");
    assert_string_equal(refusal(with_many(254, "target_speaker", "noise", 1)), "");
    assert_string_equal(refusal(with_many(255, "target_speaker", "noise", 1)), "error game-refuses sounds;");
    assert_contains(refusal(with_many(256, "func_static", "model2", 1)), "error game-refuses models;");
    assert_string_equal(refusal(with_many(415, "target_location", "message", 1)), "");
    assert_string_equal(refusal(with_many(416, "target_location", "message", 1)), "error game-refuses locations;");
    assert_string_equal(refusal(with_many(20, "target_location", "message", 900)), "error game-refuses names;");
    assert_string_equal(refusal(with_many(300, "light", "message", 900)), "error game-refuses memory;");
}

static const char *with_train(const char *last_target)
{
    builder *level = sound_room(NULL);
    begin_model(level, "classname", "func_train", "target", "a");
    add_box(level, BOX(-9, -9, 99, -1, -1, 100), PLAIN);
    end_model(level);
    add_entity(level, "classname", "path_corner", "targetname", "a", "target", "b");
    add_entity(level, "classname", "path_corner", "targetname", "b", "target", "c");
    add_entity(level, "classname", "path_corner", "targetname", "c", "target", last_target);
    return refusal(level);
}

TEST(a_trains_loop_must_have_its_first_corner)
{
    assert_string_equal(with_train("a"), "");
    assert_string_equal(with_train("b"), "error game-refuses path;");
}

TEST(other_games_are_not_held_to_these_limits)
{
    const char *folder = sound_folder();
    write_text(folder, "progs.dat", "");
    assert_string_equal(check_level(folder, with_many(1000, "target_speaker", "a", 1)).summary, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_that_cannot_spawn),
        cmocka_unit_test(text_that_the_game_cannot_parse),
        cmocka_unit_test(tables_that_overflow),
        cmocka_unit_test(a_trains_loop_must_have_its_first_corner),
        cmocka_unit_test(other_games_are_not_held_to_these_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
