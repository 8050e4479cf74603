#include "base/lexer.h"

#include "base/bitset.h"

bw_lexer bw_lexer_start(bw_text text, bw_syntax syntax)
{
    if (!text.length)
        text.start = "";
    bw_lexer lexer = {
        .at = text.start, .end = text.start + text.length, .line = 1, .at_line_start = true, .syntax = syntax};
    if (!syntax.punctuation)
        lexer.syntax.punctuation = "";
    lexer.stops[0] = (UINT64_C(2) << ' ') - 1;
    for (const char *mark = "\"#/\xc2"; *mark; mark++)
        bw_bit_set(lexer.stops, (uint8_t)*mark);
    for (const char *mark = lexer.syntax.punctuation; *mark; mark++)
        bw_bit_set(lexer.stops, (uint8_t)*mark);
    return lexer;
}

static bool next_is(const bw_lexer *lexer, const char pair[2])
{
    return lexer->end - lexer->at >= 2 && lexer->at[0] == pair[0] && lexer->at[1] == pair[1];
}

static bool at_line_end(const bw_lexer *lexer)
{
    return lexer->at == lexer->end || *lexer->at == '\n' || *lexer->at == '\r';
}

static void advance(bw_lexer *lexer)
{
    if (at_line_end(lexer) && !next_is(lexer, "\r\n")) {
        lexer->line++;
        lexer->at_line_start = true;
    }
    lexer->at++;
}

static bool at_line_comment(const bw_lexer *lexer)
{
    if (*lexer->at == '#')
        return lexer->syntax.hash_comments || (lexer->syntax.hash_banners && lexer->at_line_start);
    return lexer->syntax.slash_comments && next_is(lexer, "//");
}

static bool at_block_comment(const bw_lexer *lexer)
{
    return lexer->syntax.slash_comments && next_is(lexer, "/*");
}

// Text pasted from a web page has these where its spaces were.
static bool at_no_break_space(const bw_lexer *lexer)
{
    return next_is(lexer, "\xc2\xa0");
}

// Files that were joined together have one at the start of each part.
static bool at_byte_order_mark(const bw_lexer *lexer)
{
    return next_is(lexer, "\xef\xbb") && lexer->end - lexer->at > 2 && lexer->at[2] == '\xbf';
}

static bool at_punctuation(const bw_lexer *lexer)
{
    return *lexer->at && strchr(lexer->syntax.punctuation, *lexer->at);
}

static void skip_block_comment(bw_lexer *lexer)
{
    uint32_t line = lexer->line;
    const char *text = lexer->at + 2;
    for (lexer->at = text; lexer->at < lexer->end && !next_is(lexer, "*/");)
        advance(lexer);
    if (lexer->at < lexer->end) {
        lexer->at += 2;
    } else {
        lexer->unclosed_comment_line = line;
        lexer->unclosed_comment = text;
    }
}

// Quake's liquids have names such as q1/*water. So inside a word the two characters open a comment only if no letter or
// digit follows them, or if it soon ends on the same line, before another opens.
static bool at_comment_in_word(const bw_lexer *lexer)
{
    enum { LOOK_AHEAD = 256 };
    if (!at_block_comment(lexer))
        return false;
    bw_lexer ahead = *lexer;
    ahead.at += 2;
    int first = ahead.at < ahead.end ? bw_fold_case(*ahead.at) : ' ';
    if ((first < 'a' || first > 'z') && (first < '0' || first > '9'))
        return true;
    for (; !at_line_end(&ahead) && !at_block_comment(&ahead) && ahead.at - lexer->at < LOOK_AHEAD; ahead.at++)
        if (next_is(&ahead, "*/"))
            return true;
    return false;
}

// Returns whether a token follows.
static bool skip_blanks(bw_lexer *lexer, bool across_lines)
{
    while (lexer->at < lexer->end) {
        if ((uint8_t)*lexer->at <= ' ') {
            if (!across_lines && at_line_end(lexer))
                return false;
            advance(lexer);
        } else if (at_no_break_space(lexer)) {
            lexer->at += 2;
        } else if (at_byte_order_mark(lexer)) {
            lexer->at += 3;
        } else if (at_line_comment(lexer)) {
            while (!at_line_end(lexer))
                lexer->at++;
        } else if (at_block_comment(lexer)) {
            skip_block_comment(lexer);
        } else {
            return true;
        }
    }
    return false;
}

static bool at_word_end(const bw_lexer *lexer)
{
    uint8_t byte = (uint8_t)*lexer->at;
    return bw_bit_test(lexer->stops, byte) &&
           (byte <= ' ' || byte == '"' || at_punctuation(lexer) || at_line_comment(lexer) ||
            at_comment_in_word(lexer) || at_no_break_space(lexer));
}

static bool read_token(bw_lexer *lexer, bw_token *token, bool across_lines)
{
    if (!skip_blanks(lexer, across_lines))
        return false;
    *token = (bw_token){.line = lexer->line, .quoted = *lexer->at == '"'};
    lexer->at_line_start = false;
    bool single = bw_bit_test(lexer->stops, (uint8_t)*lexer->at) && at_punctuation(lexer);
    const char *start = lexer->at++ + token->quoted;
    if (token->quoted) {
        while (lexer->at < lexer->end && *lexer->at != '"' && (lexer->syntax.long_quotes || !at_line_end(lexer)))
            advance(lexer);
        token->unclosed = lexer->at == lexer->end || *lexer->at != '"';
    } else if (!single) {
        while (lexer->at < lexer->end && !at_word_end(lexer))
            lexer->at++;
    }
    token->text = (bw_text){start, (size_t)(lexer->at - start)};
    lexer->at += token->quoted && !token->unclosed;
    return true;
}

bool bw_lex(bw_lexer *lexer, bw_token *token)
{
    return read_token(lexer, token, true);
}

bool bw_lex_on_line(bw_lexer *lexer, bw_token *token)
{
    return read_token(lexer, token, false);
}

bool bw_token_is(bw_token token, const char *word)
{
    return !token.quoted && bw_text_is(token.text, word);
}
