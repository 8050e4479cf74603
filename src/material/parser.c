// Reads a keyword's arguments (words, numbers, vectors, waves and images), and reports what is wrong with them.
#include "material/parser.h"

#include "image/image.h"

enum { MAX_WARNINGS = 32, MAX_NOTES = 1024 };

void bw_parser_note(bw_parser *parser, bw_severity severity, const char *code, const char *subject, const char *format,
                    ...)
{
    if ((severity != BW_ERROR && ++parser->warning_count > MAX_WARNINGS) || parser->notes->count >= MAX_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *cause = bw_format_list(format, arguments);
    va_end(arguments);
    char *script = bw_file_describe(parser->script);
    char *message = bw_format("%s:%u: %.200s: %s", script, parser->keyword.line, parser->material->name, cause);
    BW_PUSH(*parser->notes, (bw_note){severity, code, subject, bw_arena_text(parser->arena, bw_text_of(message))});
    free(message);
    free(script);
    free(cause);
}

static bool take_argument(bw_lexer *lexer, bw_text *word)
{
    bw_lexer ahead = *lexer;
    bw_token token;
    if (!bw_lex_on_line(&ahead, &token) || bw_brace(token))
        return false;
    *lexer = ahead;
    *word = token.text;
    return true;
}

bool bw_optional_argument(bw_parser *parser, bw_text *word)
{
    return take_argument(&parser->lexer, word);
}

void bw_skip_arguments(bw_parser *parser)
{
    for (bw_text word; bw_optional_argument(parser, &word);)
        continue;
}

static bool warn_too_few_arguments(bw_parser *parser)
{
    bw_parser_warn(parser, "%.*s has too few arguments", BW_TEXT_ARGS(parser->keyword.text));
    return false;
}

bool bw_read_word(bw_parser *parser, bw_text *word)
{
    return bw_optional_argument(parser, word) || warn_too_few_arguments(parser);
}

float bw_parse_argument(bw_parser *parser, bw_text word)
{
    const char *comma = memchr(word.start, ',', word.length);
    if (comma && comma + 1 < word.start + word.length)
        bw_parser_warn(parser, "\"%.*s\" is read only up to its comma; write a decimal point", BW_TEXT_ARGS(word));
    return bw_leading_number(word);
}

bool bw_read_numbers(bw_parser *parser, float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bw_text word;
        if (!bw_read_word(parser, &word))
            return false;
        numbers[i] = bw_parse_argument(parser, word);
    }
    return true;
}

static void skip_token(bw_lexer *lexer, const char *token)
{
    bw_lexer ahead = *lexer;
    bw_text word;
    if (take_argument(&ahead, &word) && bw_text_is(word, token))
        *lexer = ahead;
}

bool bw_read_vector(bw_parser *parser, bw_vec3 *vector)
{
    // Only here do parentheses split words: elsewhere they may be part of a file's name.
    bw_lexer *outer = &parser->lexer;
    bw_lexer inner = bw_lexer_start((bw_text){outer->at, (size_t)(outer->end - outer->at)},
                                    (bw_syntax){.punctuation = "{}()", .slash_comments = true});
    float numbers[3];
    uint32_t count = 0;
    skip_token(&inner, "(");
    for (bw_text word; count < 3 && take_argument(&inner, &word) && !bw_text_is(word, ")");)
        numbers[count++] = bw_parse_argument(parser, word);
    skip_token(&inner, ")");
    outer->at = outer->end - (inner.end - inner.at);
    outer->line += inner.line - 1;
    if (count < 3)
        return warn_too_few_arguments(parser);
    *vector = (bw_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool bw_read_wave_numbers(bw_parser *parser, bw_wave *wave)
{
    return bw_read_numbers(parser, &wave->base, 1) && bw_read_numbers(parser, &wave->amplitude, 1) &&
           bw_read_numbers(parser, &wave->phase, 1) && bw_read_numbers(parser, &wave->frequency, 1);
}

bool bw_read_wave(bw_parser *parser, bw_wave *wave)
{
    static const bw_keyword shapes[] = {
        {"sin", BW_WAVE_SIN},
        {"triangle", BW_WAVE_TRIANGLE},
        {"square", BW_WAVE_SQUARE},
        {"sawtooth", BW_WAVE_SAWTOOTH},
        {"inverseSawtooth", BW_WAVE_INVERSE_SAWTOOTH},
        {"noise", BW_WAVE_NOISE},
        {0},
    };
    int shape = bw_read_keyword(parser, shapes);
    wave->shape = shape < 0 ? BW_WAVE_SIN : (bw_wave_shape)shape;
    return bw_read_wave_numbers(parser, wave);
}

int bw_find_keyword(const bw_keyword *table, bw_text word)
{
    for (; table->word; table++)
        if (bw_text_is(word, table->word))
            return table->value;
    return -1;
}

int bw_find_keyword_or_warn(bw_parser *parser, const bw_keyword *table, bw_text word)
{
    int value = bw_find_keyword(table, word);
    if (value < 0)
        bw_parser_warn(parser, "%.*s does not take \"%.*s\"", BW_TEXT_ARGS(parser->keyword.text), BW_TEXT_ARGS(word));
    return value;
}

int bw_read_keyword(bw_parser *parser, const bw_keyword *table)
{
    bw_text word;
    return bw_read_word(parser, &word) ? bw_find_keyword_or_warn(parser, table, word) : -1;
}

int bw_find_dialect_keyword(const bw_parser *parser, const bw_dialect_keyword *table, bw_text word)
{
    for (; table->word; table++)
        if (bw_in_dialect(parser->dialects, table->dialects) && bw_text_is(word, table->word))
            return table->value;
    return -1;
}

int bw_read_either_keyword(bw_parser *parser, const bw_dialect_keyword *own, const bw_keyword *table)
{
    bw_text word;
    if (!bw_read_word(parser, &word))
        return -1;
    int value = bw_find_dialect_keyword(parser, own, word);
    return value >= 0 ? value : bw_find_keyword_or_warn(parser, table, word);
}

bw_image_use bw_use_image(bw_parser *parser, bw_text name, bool clamped)
{
    bw_image_use use = {
        .name = bw_arena_text(parser->arena, name), .clamped = clamped, .mipmapped = !parser->no_mipmaps};
    use.file = bw_image_find(parser->files, use.name);
    if (!use.file)
        bw_parser_note(parser, BW_ERROR, "missing-image", use.name, "the image %s is missing", use.name);
    return use;
}

void bw_read_implicit_image(bw_parser *parser)
{
    bw_text name;
    if (!bw_optional_argument(parser, &name) || bw_text_is(name, "-"))
        name = bw_text_of(parser->material->name);
    parser->implicit_image = bw_use_image(parser, name, false);
    parser->rejected |= !parser->implicit_image.file;
    bw_skip_arguments(parser);
}
