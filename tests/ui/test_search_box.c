#include "support/test.h"
#include "ui/search_box.h"

static bw_search_box finder_of_samples(void)
{
    static const char *const samples[][2] = {
        {"textures/gothic_trim/trail", "material"},
        {"models/ammo/railammo", "material"},
        {"weapon_railgun", "item"},
        {"weapon_rocketlauncher", "item"},
        {"Red Base Entrance", "location"},
        {"Red Base", "location"},
        {"Next wireframe", "command"},
        {"area:12", "area"},
        {"area:1", "area"},
        {"music/a.ogg", "warning: missing-sound"},
    };
    bw_search_box box = {0};
    for (size_t i = 0; i < BW_COUNT(samples); i++)
        bw_search_box_add(&box, (bw_search_item){.text = samples[i][0], .tag = samples[i][1]});
    bw_search_box_rank(&box);
    return box;
}

TEST(the_best_match_comes_first)
{
    static const char *const cases[][2] = {
        {"", "textures/gothic_trim/trail"},
        {"rail", "weapon_railgun"},
        {"BASE  red ", "Red Base"},
        {"rbent", "Red Base Entrance"},
        {"rokcet", "weapon_rocketlauncher"},
        {"wirframe", "Next wireframe"},
        {"railgunn", "weapon_railgun"},
        {"area 1", "area:1"},
        {"rail material", "models/ammo/railammo"},
        {"missing", "music/a.ogg"},
        {"area:13", "nothing"},
        {"rail base", "nothing"},
        {"zzz", "nothing"},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_search_box box = finder_of_samples();
        bw_field_type(&box.query, cases[i][0]);
        bw_search_box_requery(&box);
        const bw_search_item *best = bw_search_box_selected(&box);
        assert_string_equal(best ? best->text : "nothing", cases[i][1]);
        bw_search_box_clear(&box);
    }
}

TEST(typing_is_bounded_and_erased_by_character_or_word)
{
    bw_field field = {0};
    bw_field_type(&field, "red maps/base\xc3\xa9");
    bw_field_erase(&field, -1, BW_BY_CHARACTER);
    assert_string_equal(field.text, "red maps/base");
    bw_field_erase(&field, -1, BW_BY_WORD);
    assert_string_equal(field.text, "red maps/");
    bw_field_move(&field, -1, BW_BY_LINE, false);
    bw_field_move(&field, 1, BW_BY_WORD, true);
    for (size_t i = 0; i < sizeof field.text; i++)
        bw_field_type(&field, "\xc3\xa9");
    assert_int_equal(strlen(field.text), sizeof field.text - 1);
    assert_string_equal(field.text + field.caret, "maps/");
    bw_field_set(&field, "a\tb");
    assert_int_equal(strlen(field.text), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_match_comes_first),
        cmocka_unit_test(typing_is_bounded_and_erased_by_character_or_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
