/// The project's one lexer: for entities, shader scripts, .map files and the line-based inputs.
/// It skips byte-order marks, and a line ends at LF, CRLF or a lone CR.
#pragma once

#include "base/text.h"

typedef struct {
    const char *punctuation; ///< characters that are tokens of their own, even when they touch a word; may be NULL
    bool slash_comments;     ///< `//` to the end of the line, and `/* */`
    bool hash_comments;      ///< `#` to the end of the line, wherever it is
    bool hash_banners;       ///< the same, but only where `#` is first on its line
    bool long_quotes;        ///< quoted text may span lines; otherwise the line's end closes it
} bw_syntax;

typedef struct {
    bw_text text; ///< without its quotes
    uint32_t line;
    bool quoted;
    bool unclosed; ///< the closing quote is missing
} bw_token;

/// Copy it to look ahead.
typedef struct {
    const char *at, *end;
    uint32_t line;
    uint32_t unclosed_comment_line; ///< 0 until it has passed a `/*` that has no end
    const char *unclosed_comment;   ///< the text after that
    bool at_line_start;
    bw_syntax syntax;
    uint64_t stops[4]; ///< a bitset of the bytes that may end a word
} bw_lexer;

bw_lexer bw_lexer_start(bw_text text, bw_syntax syntax);

/// False at the end of the text.
bool bw_lex(bw_lexer *lexer, bw_token *token);
/// False at the end of the line, where the lexer then stays.
bool bw_lex_on_line(bw_lexer *lexer, bw_token *token);

/// Whether the token is `word` in any case, and not quoted.
bool bw_token_is(bw_token token, const char *word);
