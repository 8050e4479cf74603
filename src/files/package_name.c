#include "files/package_name.h"

static bool is_digit(bw_text text)
{
    return text.length && *text.start >= '0' && *text.start <= '9';
}

static void advance(bw_text *text, size_t count)
{
    text->start += count;
    text->length -= count;
}

static bw_text take_field(bw_text *text)
{
    const char *end = memchr(text->start, '_', text->length);
    bw_text field = {text->start, end ? (size_t)(end - text->start) : text->length};
    advance(text, field.length + (end != NULL));
    return field;
}

bw_package_name bw_package_name_of(const char *path)
{
    bw_text rest = bw_path_stem(bw_path_base(bw_text_of(path))), name = take_field(&rest);
    return (bw_package_name){name, take_field(&rest)};
}

// Takes one character that is not a digit, and gives its rank: a tilde, the end of such a run, letters, the rest.
static int take_rank(bw_text *text)
{
    if (!text->length || is_digit(*text))
        return 0;
    char c = *text->start, lower = bw_fold_case(c);
    advance(text, 1);
    return c == '~' ? -1 : (uint8_t)c + (lower >= 'a' && lower <= 'z' ? 0 : 256);
}

// A run of digits, without its leading zeros. It may be too long for any integer.
static bw_text take_number(bw_text *text)
{
    while (is_digit(*text) && *text->start == '0')
        advance(text, 1);
    bw_text number = {text->start, 0};
    for (; is_digit(*text); advance(text, 1))
        number.length++;
    return number;
}

static int compare_versions(bw_text a, bw_text b)
{
    while (a.length || b.length) {
        int rank = take_rank(&a), order = rank - take_rank(&b);
        if (!order && !rank) {
            bw_text first = take_number(&a), second = take_number(&b);
            order = first.length != second.length ? (first.length > second.length ? 1 : -1)
                                                  : memcmp(first.start, second.start, first.length);
        }
        if (order)
            return order;
    }
    return 0;
}

int bw_compare_packages(bw_package_name a, bw_package_name b)
{
    for (size_t i = 0; i < a.name.length && i < b.name.length; i++)
        if (bw_fold_case(a.name.start[i]) != bw_fold_case(b.name.start[i]))
            return (uint8_t)bw_fold_case(a.name.start[i]) - (uint8_t)bw_fold_case(b.name.start[i]);
    if (a.name.length != b.name.length)
        return a.name.length > b.name.length ? 1 : -1;
    return compare_versions(a.version, b.version);
}
