#include "support/test.h"
#include "ui/search_box.h"

static bw_finder finder_of_samples(void)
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
    bw_finder finder = {0};
    for (size_t i = 0; i < BW_COUNT(samples); i++)
        bw_finder_add(&finder, (bw_search_item){.text = samples[i][0], .tag = samples[i][1]});
    bw_finder_rank(&finder);
    return finder;
}

TEST(the_likeliest_meaning_comes_first)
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
        bw_finder finder = finder_of_samples();
        bw_finder_type(&finder, cases[i][0]);
        const bw_search_item *best = bw_finder_chosen(&finder);
        assert_string_equal(best ? best->text : "nothing", cases[i][1]);
        bw_finder_clear(&finder);
    }
}

TEST(typing_is_bounded_and_erased_by_character_or_word)
{
    bw_finder finder = finder_of_samples();
    bw_finder_type(&finder, "red base\xc3\xa9");
    bw_finder_erase(&finder, false);
    assert_string_equal(finder.typed, "red base");
    bw_finder_erase(&finder, true);
    assert_string_equal(finder.typed, "red ");
    for (int i = 0; i < 100; i++)
        bw_finder_type(&finder, "\xc3\xa9");
    assert_int_equal(strlen(finder.typed), sizeof finder.typed - 2);
    for (int i = 0; i < 3; i++)
        bw_finder_erase(&finder, true);
    assert_int_equal(finder.ranking.count, finder.choices.count);
    bw_finder_clear(&finder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likeliest_meaning_comes_first),
        cmocka_unit_test(typing_is_bounded_and_erased_by_character_or_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
