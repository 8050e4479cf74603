#include "base/text.h"

#include "base/os.h"

#include <float.h>
#include <math.h>

bool bw_text_equal(bw_text a, bw_text b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (bw_fold_case(a.start[i]) != bw_fold_case(b.start[i]))
            return false;
    return true;
}

bool bw_text_is(bw_text text, const char *word)
{
    return bw_text_equal(text, bw_text_of(word));
}

bool bw_text_starts(bw_text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && bw_text_is((bw_text){text.start, length}, prefix);
}

bool bw_text_ends(bw_text text, const char *suffix)
{
    size_t length = strlen(suffix);
    return text.length >= length && bw_text_is((bw_text){text.start + text.length - length, length}, suffix);
}

bw_text bw_text_trimmed(bw_text text)
{
    while (text.length && (uint8_t)text.start[0] <= ' ')
        text.start++, text.length--;
    while (text.length && (uint8_t)text.start[text.length - 1] <= ' ')
        text.length--;
    return text;
}

char *bw_text_copy(bw_text text)
{
    char *copy = bw_alloc(text.length + 1, 1);
    if (text.length)
        memcpy(copy, text.start, text.length);
    return copy;
}

bw_text bw_path_base(bw_text path)
{
    size_t start = path.length;
    while (start && bw_fold_case(path.start[start - 1]) != '/')
        start--;
    return (bw_text){path.start + start, path.length - start};
}

bw_text bw_path_folder(bw_text path)
{
    size_t length = path.length - bw_path_base(path).length;
    return (bw_text){path.start, length > 1 ? length - 1 : length};
}

bw_text bw_path_stem(bw_text path)
{
    for (size_t i = path.length; i && bw_fold_case(path.start[i - 1]) != '/'; i--)
        if (path.start[i - 1] == '.')
            return (bw_text){path.start, i - 1};
    return path;
}

static size_t skip_digits(bw_text text, size_t at)
{
    while (at < text.length && text.start[at] >= '0' && text.start[at] <= '9')
        at++;
    return at;
}

static size_t skip_sign(bw_text text, size_t at)
{
    return at + (at < text.length && (text.start[at] == '-' || text.start[at] == '+'));
}

// Returns the length of the number that the text starts with, or 0.
static size_t read_number(bw_text text, double *number)
{
    size_t first = skip_sign(text, 0), end = skip_digits(text, first), digits = end - first;
    if (end < text.length && text.start[end] == '.') {
        size_t point = end;
        end = skip_digits(text, point + 1);
        digits += end - point - 1;
    }
    if (!digits)
        return 0;
    if (end < text.length && bw_fold_case(text.start[end]) == 'e') {
        size_t power = skip_sign(text, end + 1), after = skip_digits(text, power);
        end = after > power ? after : end;
    }
    *number = bw_os_read_decimal((bw_text){text.start, end});
    return __builtin_isfinite(*number) ? end : 0;
}

bool bw_parse_number(bw_text text, double *number)
{
    return text.length && read_number(text, number) == text.length;
}

float bw_leading_number(bw_text text)
{
    double number;
    return read_number(bw_text_trimmed(text), &number) && fabs(number) <= FLT_MAX ? (float)number : 0;
}

uint32_t bw_next_character(bw_text *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text->start;
    size_t length = bytes[0] >= 0xf8 ? 1 : bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc0 ? 2 : 1;
    uint32_t code = bytes[0] & (0x7fU >> length);
    size_t taken = 1;
    while (taken < length && taken < text->length && (bytes[taken] & 0xc0) == 0x80)
        code = code << 6 | (bytes[taken++] & 0x3fU);
    if (length == 1 || taken < length || code < smallest[length] || code > 0x10ffff || code >> 11 == 0x1b)
        code = bytes[0], taken = 1;
    text->start += taken;
    text->length -= taken;
    return code;
}

static size_t encode_utf8(uint32_t code, char out[4])
{
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(length == 1 ? code : (0xff00U >> length & 0xff) | code);
    return length;
}

// Control characters, line separators and bidirectional overrides.
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void bw_printable(char *out, size_t size, bw_text text)
{
    size_t used = 0;
    while (text.length) {
        uint32_t code = bw_next_character(&text);
        char bytes[4];
        size_t length = encode_utf8(is_control(code) ? '?' : code, bytes);
        if (used + length >= size)
            break;
        memcpy(out + used, bytes, length);
        used += length;
    }
    out[used] = '\0';
}

char *bw_printable_copy(bw_text text)
{
    size_t size = 2 * text.length + 1;
    char *copy = bw_alloc(size, 1);
    bw_printable(copy, size, text);
    return copy;
}

void bw_decode_text(bw_bytes *bytes)
{
    const uint8_t *data = bytes->data;
    if (bytes->size < 2 || data[0] < 0xfe || data[0] + data[1] != 0xfe + 0xff)
        return;
    size_t high = data[0] == 0xff, low = 1 - high;
    bw_buffer decoded = {0};
    bw_buffer_add(&decoded, "", 0);
    for (size_t at = 2; at + 1 < bytes->size; at += 2) {
        uint32_t code = (uint32_t)data[at + high] << 8 | data[at + low];
        if (code >> 10 == 0x36 && at + 3 < bytes->size && data[at + 2 + high] >> 2 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (data[at + high] & 3U) << 8 | data[at + low]);
        }
        char encoded[4];
        bw_buffer_add(&decoded, encoded, encode_utf8(code, encoded));
    }
    free(bytes->data);
    *bytes = (bw_bytes){(uint8_t *)decoded.items, decoded.count};
}

void bw_strings_free(bw_strings *strings)
{
    for (uint32_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (bw_strings){0};
}
