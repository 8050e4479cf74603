/// Slices of text, compared as Quake III compares names, and numbers that ignore the locale.
#pragma once

#include "base/memory.h"

#include <string.h>

/// Part of some other text; no NUL need follow it.
typedef struct {
    const char *start;
    size_t length;
} bw_text;

/// Strings that the array owns.
typedef BW_ARRAY(char *) bw_strings;

void bw_strings_free(bw_strings *strings);

/// The two arguments for "%.*s".
#define BW_TEXT_ARGS(text) (int)BW_MIN((text).length, 1000), (text).start

static inline bw_text bw_text_of(const char *string)
{
    return (bw_text){string, strlen(string)};
}

static inline bw_text bw_text_of_bytes(bw_bytes bytes)
{
    return (bw_text){(const char *)bytes.data, bytes.size};
}

/// Names match without regard to ASCII case, and `\` equals `/`.
static inline char bw_fold_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c == '\\' ? '/' : c);
}

/// These four compare folded text.
bool bw_text_equal(bw_text a, bw_text b);
bool bw_text_is(bw_text text, const char *word);
bool bw_text_starts(bw_text text, const char *prefix);
bool bw_text_ends(bw_text text, const char *suffix);

bw_text bw_text_trimmed(bw_text text);
char *bw_text_copy(bw_text text);

/// "maps/a.b.bsp" has the folder "maps", the base "a.b.bsp" and the stem "maps/a.b".
bw_text bw_path_folder(bw_text path);
bw_text bw_path_base(bw_text path);
bw_text bw_path_stem(bw_text path);

/// Whether all of `text` is one finite decimal number.
bool bw_parse_number(bw_text text, double *number);
/// Reads as atof does in Quake III: the number that `text` starts with, else 0. The result is always finite.
float bw_leading_number(bw_text text);

/// Makes untrusted text safe to show: UTF-8 is kept, other bytes are read as Latin-1, and control characters
/// become `?`. The result is cut to fit `size`, with its NUL.
void bw_printable(char *out, size_t size, bw_text text);
char *bw_printable_copy(bw_text text);

/// Takes one character from non-empty text: UTF-8 if it is valid, else one Latin-1 byte.
uint32_t bw_next_character(bw_text *text);

/// Turns a file that an editor saved as UTF-16 into UTF-8, in place. Any other is left as it is.
void bw_decode_text(bw_bytes *bytes);

static inline const char *bw_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
