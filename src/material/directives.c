// Qfusion's `if` and `template`, which decide what text the parser reads next.
#include "base/limits.h"
#include "material/parser.h"

enum { MAX_TEMPLATE_ARGUMENTS = 12 };

// Takes the next argument if it is in the table.
static int accept(bw_parser *parser, const bw_keyword *table)
{
    bw_lexer before = parser->lexer;
    bw_text word;
    int value = bw_optional_argument(parser, &word) ? bw_find_keyword(table, word) : -1;
    if (value < 0)
        parser->lexer = before;
    return value;
}

// `[!] name [comparison number]`. Only the deluxe names are 1, so that a script picks its `material` stages, and its
// stand-ins for the cube maps and portal textures that are not drawn.
static bool read_term(bw_parser *parser)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    static const bw_keyword comparisons[] = {{"<", LESS},
                                             {"<=", LESS | EQUAL},
                                             {"==", EQUAL},
                                             {">=", GREATER | EQUAL},
                                             {">", GREATER},
                                             {"!=", LESS | GREATER},
                                             {0}};
    bw_text name;
    if (!bw_read_word(parser, &name))
        return false;
    bool negated = bw_text_starts(name, "!");
    name = (bw_text){name.start + negated, name.length - negated};
    if (!name.length && !bw_read_word(parser, &name))
        return false;
    float value = bw_text_is(name, "deluxe") || bw_text_is(name, "deluxeMaps") ? 1 : 0, number = 0;
    int accepted = accept(parser, comparisons);
    if (accepted < 0)
        accepted = LESS | GREATER;
    else
        bw_read_numbers(parser, &number, 1);
    int order = value < number ? LESS : value > number ? GREATER : EQUAL;
    return ((accepted & order) != 0) != negated;
}

// Stops before the definition's closing brace.
static bool skip_to_endif(bw_parser *parser)
{
    uint32_t open_ifs = 1, depth = 0;
    bw_token token;
    for (bw_lexer before = parser->lexer; open_ifs && bw_lex(&parser->lexer, &token); before = parser->lexer) {
        int brace = bw_brace(token);
        if (brace == '}' && !depth) {
            parser->lexer = before;
            break;
        }
        if (brace)
            depth = brace == '{' ? depth + 1 : depth - 1;
        else if (bw_token_is(token, "if"))
            open_ifs++;
        else if (bw_token_is(token, "endif"))
            open_ifs--;
    }
    return !open_ifs;
}

void bw_read_if(bw_parser *parser)
{
    enum { AND, OR };
    static const bw_keyword operators[] = {{"&&", AND}, {"||", OR}, {0}};
    bool holds = read_term(parser);
    for (int joiner; (joiner = accept(parser, operators)) >= 0;) {
        bool term = read_term(parser);
        holds = joiner == AND ? holds && term : holds || term;
    }
    if (!holds && !skip_to_endif(parser))
        bw_parser_warn(parser, "this if has no endif");
}

// Replaces $1, $2... even inside words. False if the result would pass the limit.
static bool expand(bw_buffer *out, bw_text body, const bw_text *arguments, uint32_t count)
{
    for (size_t at = 0; at < body.length && out->count <= BW_LIMIT_TEMPLATE_BYTES;) {
        size_t end = at + 1;
        uint32_t number = 0;
        while (body.start[at] == '$' && end < body.length && number <= count && body.start[end] >= '0' &&
               body.start[end] <= '9')
            number = 10 * number + (uint32_t)(body.start[end++] - '0');
        bw_text part = number && number <= count ? arguments[number - 1] : (bw_text){body.start + at, end - at};
        bw_buffer_add(out, part.start, part.length);
        at = end;
    }
    return out->count <= BW_LIMIT_TEMPLATE_BYTES;
}

void bw_read_template(bw_parser *parser)
{
    bw_text name, arguments[MAX_TEMPLATE_ARGUMENTS];
    if (!bw_read_word(parser, &name))
        return;
    uint32_t count = 0;
    while (count < MAX_TEMPLATE_ARGUMENTS && bw_optional_argument(parser, &arguments[count]))
        count++;
    bw_skip_arguments(parser);

    const bw_file *script;
    const bw_script_entry *entry = bw_find_definition(parser->materials, name, &script);
    bw_buffer text = {0};
    if (!entry) {
        bw_parser_warn(parser, "no script defines the template %.*s", BW_TEXT_ARGS(name));
    } else if (entry->unbalanced) {
        bw_parser_warn(parser, "the braces of the template %.*s do not match", BW_TEXT_ARGS(name));
    } else if (++parser->template_depth > BW_LIMIT_TEMPLATE_DEPTH) {
        bw_parser_warn(parser, "its templates nest past the limit of %d", BW_LIMIT_TEMPLATE_DEPTH);
    } else if (!expand(&text, entry->body, arguments, count)) {
        bw_parser_warn(parser, "the template %.*s passes the limit of %d KiB", BW_TEXT_ARGS(name),
                       BW_LIMIT_TEMPLATE_BYTES >> 10);
    } else {
        // The template's closing brace ends the definition, so the caller's text is not needed again.
        free(parser->expansion.items);
        parser->expansion = text;
        parser->script = script;
        parser->lexer = bw_lexer_start((bw_text){text.items, text.count}, BW_SCRIPT_SYNTAX);
        parser->lexer.line = entry->body_line;
        bw_lex(&parser->lexer, &parser->keyword);
        return;
    }
    free(text.items);
    parser->rejected = true;
}
