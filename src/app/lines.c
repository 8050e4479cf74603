#include "app/lines.h"

#include "base/limits.h"
#include "base/os.h"

#include <math.h>

static void start(bw_lines *lines)
{
    bw_decode_text(&lines->bytes);
    lines->lexer = bw_lexer_start(bw_text_of_bytes(lines->bytes), (bw_syntax){.hash_comments = true});
}

bool bw_lines_open(bw_lines *lines, const char *path, bw_error *error)
{
    if (path && strcmp(path, "-") == 0)
        path = NULL;
    *lines = (bw_lines){.name = path ? path : "standard input"};
    if (!bw_os_read(path, BW_LIMIT_TEXT_BYTES, &lines->bytes, error))
        return false;
    start(lines);
    return true;
}

void bw_lines_of_text(bw_lines *lines, const char *name, const char *text)
{
    *lines = (bw_lines){.name = name, .bytes = {(uint8_t *)bw_text_copy(bw_text_of(text)), strlen(text)}};
    start(lines);
}

void bw_lines_close(bw_lines *lines)
{
    free(lines->bytes.data);
    *lines = (bw_lines){0};
}

bool bw_lines_next(bw_lines *lines)
{
    bw_token token;
    lines->count = 0;
    if (!bw_lex(&lines->lexer, &token))
        return false;
    lines->line = token.line;
    lines->text = token.text;
    do {
        lines->text.length = (size_t)(token.text.start - lines->text.start) + token.text.length;
        // As in "1, 2, 3". A comma within a word may be a decimal one, so that stays an error.
        token.text.length -= token.text.length > 1 && token.text.start[token.text.length - 1] == ',';
        if (lines->count < BW_LINE_WORDS)
            lines->words[lines->count] = token.text;
        lines->count++;
    } while (bw_lex_on_line(&lines->lexer, &token));
    return true;
}

bool bw_lines_numbers(const bw_lines *lines, uint32_t first, uint32_t count, double *numbers, bw_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        bw_text word = lines->words[first + i];
        if (!bw_parse_number(word, &numbers[i]))
            return bw_fail(error, BW_CORRUPT, "%s:%u: \"%.*s\" is not a number%s", lines->name, lines->line,
                           BW_TEXT_ARGS(word), memchr(word.start, ',', word.length) ? "; write a decimal point" : "");
        if (fabs(numbers[i]) > BW_LIMIT_COORDINATE)
            return bw_fail(error, BW_LIMIT, "%s:%u: %.*s is past the limit of %.0f", lines->name, lines->line,
                           BW_TEXT_ARGS(word), BW_LIMIT_COORDINATE);
    }
    return true;
}

bool bw_lines_expected(const bw_lines *lines, const char *what, bw_error *error)
{
    return bw_fail(error, BW_CORRUPT, "%s:%u: expected %s, not \"%.*s\"", lines->name, lines->line, what,
                   (int)BW_MIN(lines->text.length, 100), lines->text.start);
}

// Moves the whole lines that have come from `input` to `lines`, waiting for at least one or for the end.
static bool take_lines(bw_lines *lines, bw_buffer *input, bool *ended, bw_error *error)
{
    size_t whole = 0;
    while (!whole && !*ended) {
        char block[1 << 16];
        size_t size, before = input->count;
        if (!bw_os_read_some(block, sizeof block, &size, error))
            return false;
        if (before + size > BW_LIMIT_TEXT_BYTES)
            return bw_fail(error, BW_LIMIT, "%s: larger than the limit of %.4g MiB", lines->name,
                           (double)BW_LIMIT_TEXT_BYTES / (1 << 20));
        bw_buffer_add(input, block, size);
        *ended = !size;
        whole = *ended ? input->count : 0;
        // UTF-16 comes from a file, and is decoded in one piece.
        for (size_t i = size; i && !whole && (uint8_t)input->items[0] < 0xfe; i--)
            whole = block[i - 1] == '\n' ? before + i : 0;
    }
    uint32_t line = lines->lexer.line;
    free(lines->bytes.data);
    lines->bytes = (bw_bytes){(uint8_t *)bw_text_copy((bw_text){input->items, whole}), whole};
    input->count -= (uint32_t)whole;
    memmove(input->items, input->items + whole, input->count);
    start(lines);
    lines->lexer.line = line;
    return true;
}

bool bw_lines_answer(bool (*answer)(void *context, const bw_lines *lines, bw_error *error), void *context,
                     bw_error *error)
{
    bw_lines lines = {.name = "standard input", .lexer.line = 1};
    bw_buffer input = {0};
    bool fine = true;
    for (bool ended = false; fine && !ended && !ferror(stdout); fflush(stdout)) {
        fine = take_lines(&lines, &input, &ended, error);
        while (fine && bw_lines_next(&lines))
            fine = answer(context, &lines, error);
    }
    free(input.items);
    bw_lines_close(&lines);
    return fine;
}
