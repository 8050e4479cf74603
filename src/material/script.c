// Splits a .shader file into named definitions by matching braces (Quake III: ScanAndLoadShaderFiles). A body is parsed
// only when its material is asked for. After unbalanced braces it resumes at the next definition, so that one mistake
// does not lose the rest of the file.
#include "material/script.h"

#include "material/parser.h"

// Where to resume if the enclosing definition turns out to be unclosed.
typedef struct {
    bw_token name;
    bw_lexer after_brace;
    const char *previous_end;
} resume_point;

// Reads past the body whose opening brace was just read, and sets the entry's `body` and `unbalanced`. Returns whether
// it ran into another definition, which is then `next`. Stages do not nest, so a third level of braces is a fault; that
// also keeps any text from being read more than three times.
static bool read_body(bw_lexer *lexer, bw_script_entry *entry, resume_point *next)
{
    const char *start = lexer->at - 1, *before_previous = start, *previous_end = lexer->at;
    bw_token token, previous = {.line = lexer->line};
    bool previous_starts_line = false, has_next = false;
    uint32_t depth = 1;
    while (depth && !(entry->unbalanced && has_next) && bw_lex(lexer, &token)) {
        int brace = bw_brace(token);
        if (brace == '{') {
            if (!has_next && previous_starts_line && !bw_is_keyword(previous.text)) {
                *next = (resume_point){previous, *lexer, before_previous};
                has_next = true;
            }
            entry->unbalanced |= ++depth > 2;
        } else if (brace == '}') {
            depth--;
        }
        previous_starts_line = !brace && (token.line != previous.line || bw_brace(previous) == '}');
        previous = token;
        before_previous = previous_end;
        previous_end = lexer->at;
    }
    entry->unbalanced |= depth > 0;
    bool ran_on = entry->unbalanced && has_next;
    entry->body = (bw_text){start, (size_t)((ran_on ? next->previous_end : previous_end) - start)};
    return ran_on;
}

static void record_error(bw_script_outline *outline, uint32_t line)
{
    if (!outline->fault_line)
        outline->fault_line = line;
}

// `name` has no text if the braces follow none.
static void read_definitions(bw_lexer *lexer, bw_token name, bw_script_outline *outline)
{
    for (;;) {
        bw_script_entry entry = {.name = name.text, .line = name.line, .body_line = lexer->line};
        resume_point next = {0};
        bool ran_on = read_body(lexer, &entry, &next);
        if (entry.unbalanced || !name.text.start)
            record_error(outline, entry.body_line);
        if (name.text.start)
            BW_PUSH(outline->entries, entry);
        if (!ran_on)
            return;
        name = next.name;
        *lexer = next.after_brace;
    }
}

bw_script_outline bw_script_split(bw_text text)
{
    bw_script_outline outline = {0};
    bw_lexer lexer = bw_lexer_start(text, BW_SCRIPT_SYNTAX);
    bw_token token, name = {0};
    while (bw_lex(&lexer, &token)) {
        int brace = bw_brace(token);
        if (brace == '{')
            read_definitions(&lexer, name, &outline);
        else if (name.text.start || brace)
            record_error(&outline, name.text.start ? name.line : token.line);
        name = brace ? (bw_token){0} : token;
    }
    if (name.text.start)
        record_error(&outline, name.line);
    outline.unclosed_comment_line = lexer.unclosed_comment_line;
    if (lexer.unclosed_comment_line)
        outline.unclosed_comment = (bw_text){lexer.unclosed_comment, (size_t)(lexer.end - lexer.unclosed_comment)};
    return outline;
}

static bool next_word(bw_lexer *lexer, bw_token *word)
{
    while (bw_lex(lexer, word)) {
        if (!bw_text_starts(word->text, "qer_"))
            return true;
        for (bw_lexer ahead = *lexer; bw_lex_on_line(&ahead, word) && !bw_brace(*word);)
            *lexer = ahead;
    }
    return false;
}

bool bw_same_definition(bw_text first, bw_text second)
{
    bw_lexer a = bw_lexer_start(first, BW_SCRIPT_SYNTAX), b = bw_lexer_start(second, BW_SCRIPT_SYNTAX);
    bw_token from_a, from_b;
    while (next_word(&a, &from_a))
        if (!next_word(&b, &from_b) || !bw_text_equal(from_a.text, from_b.text))
            return false;
    return !next_word(&b, &from_b);
}
