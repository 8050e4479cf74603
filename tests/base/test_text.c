// Text, numbers, the lexer and the name table.
#include "base/lexer.h"
#include "base/notes.h"
#include "base/string_map.h"
#include "support/scratch.h"
#include "support/test.h"

static const char *copy_of(bw_text text)
{
    return keep(bw_text_copy(text));
}

// Each token as "LINE:TEXT", with its quotes.
static const char *tokens_of(const char *text, bw_syntax syntax)
{
    bw_buffer out = {0};
    bw_buffer_add(&out, "", 0);
    bw_lexer lexer = bw_lexer_start(bw_text_of(text), syntax);
    for (bw_token token; bw_lex(&lexer, &token);)
        bw_buffer_print(&out, "%s%u:%s%.*s%s", out.count ? " " : "", token.line, token.quoted ? "\"" : "",
                        BW_TEXT_ARGS(token.text), token.quoted && !token.unclosed ? "\"" : "");
    return keep(out.items);
}

TEST(lines_end_in_three_ways)
{
    assert_string_equal(tokens_of("\xef\xbb\xbf"
                                  "a\nb\r\nc\rd\n\n\te\xc2\xa0g",
                                  (bw_syntax){0}),
                        "1:a 2:b 3:c 4:d 6:e 6:g");
    assert_string_equal(tokens_of("", (bw_syntax){0}), "");
}

TEST(punctuation_and_comments_may_touch_words)
{
    bw_syntax script = {.punctuation = "{}", .slash_comments = true, .hash_banners = true};
    assert_string_equal(tokens_of("a/b{c}// d\n # e\nf#g/* h\n*/i /* j", script), "1:a/b 1:{ 1:c 1:} 3:f#g 4:i");
    assert_string_equal(tokens_of("q1/*water a/*b*/c\nd", script), "1:q1/*water 1:a 1:c 2:d");
    assert_string_equal(tokens_of("a#b\n//c", (bw_syntax){.hash_comments = true}), "1:a 2://c");
}

TEST(quotes_end_with_their_line_unless_long)
{
    const char *text = "a\"b // {\"\"\" \"c\nd\"";
    assert_string_equal(tokens_of(text, (bw_syntax){0}), "1:a 1:\"b // {\" 1:\"\" 1:\"c 2:d 2:\"");
    assert_string_equal(tokens_of(text, (bw_syntax){.long_quotes = true}), "1:a 1:\"b // {\" 1:\"\" 1:\"c\nd\"");
}

TEST(lexing_on_a_line_stops_at_its_end)
{
    bw_lexer lexer = bw_lexer_start(bw_text_of("Map \"map\" // c\nnext"), (bw_syntax){.slash_comments = true});
    bw_token token;
    assert_true(bw_lex_on_line(&lexer, &token));
    assert_true(bw_token_is(token, "map"));
    assert_true(bw_lex_on_line(&lexer, &token));
    assert_false(bw_token_is(token, "map"));
    assert_false(bw_lex_on_line(&lexer, &token));
    assert_false(bw_lex_on_line(&lexer, &token));
    assert_true(bw_lex(&lexer, &token));
    assert_true(bw_token_is(token, "next"));
}

TEST(paths_split_into_folder_base_and_stem)
{
    static const char *const cases[][4] = {
        {"maps/a.b.bsp", "maps", "a.b.bsp", "maps/a.b"},
        {"a.d\\b", "a.d", "b", "a.d\\b"},
        {"/a", "/", "a", "/a"},
        {"", "", "", ""},
    };
    for (size_t i = 0; i < BW_COUNT(cases); i++) {
        bw_text path = bw_text_of(cases[i][0]);
        assert_string_equal(copy_of(bw_path_folder(path)), cases[i][1]);
        assert_string_equal(copy_of(bw_path_base(path)), cases[i][2]);
        assert_string_equal(copy_of(bw_path_stem(path)), cases[i][3]);
    }
    assert_true(bw_text_starts(bw_text_of("Maps\\A"), "maps/"));
    assert_false(bw_text_ends(bw_text_of("sp"), ".bsp"));
}

TEST(numbers_are_whole_or_leading)
{
    double number;
    assert_true(bw_parse_number(bw_text_of("-.5e+1"), &number));
    assert_near(number, -5, 0);
    assert_true(bw_parse_number(bw_text_of(text_of("%0100d.", 7)), &number));
    assert_near(number, 7, 0);
    static const char *const refused[] = {"", "-", ".", "1,5", "1e", "0x10", "nan", "inf", "1e999", "1 "};
    for (size_t i = 0; i < BW_COUNT(refused); i++)
        assert_false(bw_parse_number(bw_text_of(refused[i]), &number));
    assert_near(bw_leading_number(bw_text_of(" 2.5f")), 2.5, 0);
    assert_near(bw_leading_number(bw_text_of("1e39")), 0, 0);
    assert_near(bw_leading_number(bw_text_of("x")), 0, 0);
}

TEST(printable_text_is_utf8_without_controls)
{
    assert_string_equal(keep(bw_printable_copy(bw_text_of("\xc3\xa9\xe9\x1b\xc2\x9b\xf0\x9f\x98\x80"))),
                        "\xc3\xa9\xc3\xa9??\xf0\x9f\x98\x80");
    assert_string_equal(keep(bw_printable_copy(bw_text_of("\xc0\xaf"))), "\xc3\x80\xc2\xaf"); // an overlong slash
    assert_string_equal(keep(bw_printable_copy(bw_text_of("a\xe2\x80\xa8z"))), "a?z");        // a line separator
    char small[3];
    bw_printable(small, sizeof small, bw_text_of("a\xc3\xa9"));
    assert_string_equal(small, "a");
}

static const char *decoded(const char *data, size_t size)
{
    bw_bytes bytes = {bw_duplicate(data, size + 1, 1), size};
    bw_decode_text(&bytes);
    return keep(bytes.data);
}

TEST(utf16_is_decoded)
{
    assert_string_equal(decoded("\xff\xfez\0\x3d\xd8\0\xde", 8), "z\xf0\x9f\x98\x80");
    assert_string_equal(decoded("\xfe\xff\0z\0\xe9", 6), "z\xc3\xa9");
    assert_string_equal(decoded("\xff\xfe\x3d\xd8\n\0", 6), "\xed\xa0\xbd\n"); // half a pair keeps what follows
    assert_string_equal(decoded("\xff\xffz", 3), "\xff\xffz");
}

TEST(names_are_found_in_any_case_as_the_table_grows)
{
    bw_string_map names = {0};
    assert_int_equal(bw_string_map_find(&names, bw_text_of("a")), BW_NONE);
    for (uint32_t i = 0; i < 1000; i++) {
        uint32_t *slot = bw_string_map_slot(&names, bw_text_of(text_of("dir/name%u", i)));
        assert_int_equal(*slot, BW_NONE);
        *slot = i;
    }
    for (uint32_t i = 0; i < 1000; i++)
        assert_int_equal(bw_string_map_find(&names, bw_text_of(text_of("DIR\\Name%u", i))), i);
    assert_int_equal(bw_string_map_find(&names, bw_text_of("dir/name")), BW_NONE);
    bw_string_map_free(&names);
}

TEST(notes_and_errors_are_safe_lines)
{
    bw_notes *notes = bw_notes_create();
    for (int i = 0; i < 2; i++)
        bw_notes_add(notes, BW_WARNING, "code", "a\nb", "about %s", "a\nb");
    assert_int_equal(bw_notes_count(notes), 1);
    assert_string_equal(bw_notes_get(notes, 0).message, "about a?b");
    assert_string_equal(bw_notes_get(notes, 0).subject, "a?b");
    bw_notes_destroy(notes);

    bw_error error;
    bw_error_set(&error, BW_LIMIT, "cause\n");
    bw_error_prefix(&error, "file %d", 2);
    assert_string_equal(error.message, "file 2: cause?");
    assert_int_equal(error.status, BW_LIMIT);
}

TEST(no_name_is_long_enough_to_hide_an_errors_cause)
{
    bw_error error;
    bw_error_set(&error, BW_CORRUPT, "the cause");
    bw_error_prefix(&error, "%05000d", 0);
    assert_contains(error.message, "0: the cause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_in_three_ways),
        cmocka_unit_test(punctuation_and_comments_may_touch_words),
        cmocka_unit_test(quotes_end_with_their_line_unless_long),
        cmocka_unit_test(lexing_on_a_line_stops_at_its_end),
        cmocka_unit_test(paths_split_into_folder_base_and_stem),
        cmocka_unit_test(numbers_are_whole_or_leading),
        cmocka_unit_test(printable_text_is_utf8_without_controls),
        cmocka_unit_test(utf16_is_decoded),
        cmocka_unit_test(names_are_found_in_any_case_as_the_table_grows),
        cmocka_unit_test(notes_and_errors_are_safe_lines),
        cmocka_unit_test(no_name_is_long_enough_to_hide_an_errors_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
