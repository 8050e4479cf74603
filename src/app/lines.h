/// The line-based inputs: views, traces and replay scripts. Blank lines and anything after `#` are skipped.
#pragma once

#include "base/lexer.h"

enum { BW_LINE_WORDS = 16 };

typedef struct {
    const char *name;
    bw_bytes bytes;
    bw_lexer lexer;
    uint32_t line, count;         ///< the current line's number, and how many words it has
    bw_text words[BW_LINE_WORDS]; ///< the first of them
    bw_text text;                 ///< from its first word to its last
} bw_lines;

/// Reads all of a file, or of standard input if `path` is NULL or "-".
bool bw_lines_open(bw_lines *lines, const char *path, bw_error *error);
/// Takes an option's value or the clipboard as the text. `name` is for errors.
void bw_lines_of_text(bw_lines *lines, const char *name, const char *text);
void bw_lines_close(bw_lines *lines);

/// False at the end.
bool bw_lines_next(bw_lines *lines);

/// Reads `count` words from `first` on, which the line must have, as numbers within BW_LIMIT_COORDINATE of 0.
bool bw_lines_numbers(const bw_lines *lines, uint32_t first, uint32_t count, double *numbers, bw_error *error);

/// Fails with "NAME:LINE: expected WHAT", and quotes the line.
bool bw_lines_expected(const bw_lines *lines, const char *what, bw_error *error);

/// Calls `answer` for each line of standard input as it comes, and flushes standard output before any wait for more.
/// Stops at the first failure, or when standard output has failed.
bool bw_lines_answer(bool (*answer)(void *context, const bw_lines *lines, bw_error *error), void *context,
                     bw_error *error);
