// A recursive-descent parser for .map files (q3map2: LoadMapFile).
//
// A file is a list of entities in braces. Each holds quoted key-value pairs, brushes and patches. A brush is a list of
// sides, each given by three points on its plane, a material and a texture projection.
#include "compile/map_file.h"

#include "base/lexer.h"
#include "base/limits.h"
#include "base/string_map.h"

#include <bspwalk/flags.h>

typedef struct {
    bw_lexer lexer;
    bw_map_file *source;
    bw_error *error;
    bw_string_map materials;
    BW_ARRAY(bw_key_value) pairs; ///< of the entity being read
    BW_ARRAY(bw_entity) entities;
    uint32_t entity_number, brush_number;
    bool omitting; ///< the entity being read is in an omitted layer
} reader;

static bool unexpected_token(reader *r, const bw_token *found, const char *wanted)
{
    if (!found)
        return bw_fail(r->error, BW_CORRUPT, "line %u: expected %s but the file ends", r->lexer.line, wanted);
    char shown[64];
    bw_printable(shown, sizeof shown, found->text);
    return bw_fail(r->error, BW_CORRUPT, "line %u: expected %s but found \"%s\"", found->line, wanted, shown);
}

static bool check_count(reader *r, uint32_t count, uint32_t limit, const char *what)
{
    return count < limit || bw_fail(r->error, BW_LIMIT, "line %u: past the limit of %u %s", r->lexer.line, limit, what);
}

// Fails at the next token.
static bool expected(reader *r, const char *wanted)
{
    bw_token token;
    return unexpected_token(r, bw_lex(&r->lexer, &token) ? &token : NULL, wanted);
}

static bool next_is(const reader *r, const char *word)
{
    bw_lexer ahead = r->lexer;
    bw_token token;
    return bw_lex(&ahead, &token) && bw_token_is(token, word);
}

static bool accept(reader *r, const char *word)
{
    return next_is(r, word) && bw_lex(&r->lexer, &(bw_token){0});
}

static bool expect(reader *r, const char *word)
{
    return accept(r, word) || expected(r, word);
}

static bool accept_number(reader *r, double *number)
{
    bw_lexer ahead = r->lexer;
    bw_token token;
    if (!bw_lex(&ahead, &token) || !bw_parse_number(token.text, number))
        return false;
    r->lexer = ahead;
    return true;
}

static bool read_numbers(reader *r, double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        if (!accept_number(r, &numbers[i]))
            return expected(r, "a number");
    return true;
}

static bool read_vector(reader *r, bw_dvec3 *vector)
{
    double xyz[3];
    if (!read_numbers(r, xyz, 3))
        return false;
    *vector = (bw_dvec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

static bool read_bracketed(reader *r, bw_dvec3 *vector)
{
    return expect(r, "(") && read_vector(r, vector) && expect(r, ")");
}

static bool read_material(reader *r, uint32_t *material)
{
    // A name may hold brackets.
    const char *punctuation = r->lexer.syntax.punctuation;
    r->lexer.syntax.punctuation = "";
    bw_token name;
    bool found = bw_lex(&r->lexer, &name);
    r->lexer.syntax.punctuation = punctuation;
    if (!found)
        return unexpected_token(r, NULL, "a texture's name");
    if (r->omitting)
        return true;
    uint32_t *slot = bw_string_map_slot(&r->materials, name.text);
    if (*slot == BW_NONE) {
        if (!check_count(r, r->source->materials.count, BW_LIMIT_SOURCE_MATERIALS, "textures"))
            return false;
        char *whole = bw_format("textures/%.*s", BW_TEXT_ARGS(name.text));
        *slot = r->source->materials.count;
        BW_PUSH(r->source->materials, bw_arena_text(&r->source->entities.arena, bw_text_of(whole)));
        free(whole);
    }
    *material = *slot;
    return true;
}

static bool read_texdef(reader *r, bw_map_file_side *side)
{
    bw_texdef *texdef = &side->texdef;
    if (texdef->kind == BW_TEXDEF_PRIMITIVE)
        return expect(r, "(") && read_bracketed(r, &texdef->axes[0]) && read_bracketed(r, &texdef->axes[1]) &&
               expect(r, ")") && read_material(r, &side->material);
    if (!read_material(r, &side->material))
        return false;
    if (next_is(r, "[")) {
        texdef->kind = BW_TEXDEF_VALVE;
        for (int i = 0; i < 2; i++)
            if (!expect(r, "[") || !read_vector(r, &texdef->axes[i]) || !read_numbers(r, &texdef->shift[i], 1) ||
                !expect(r, "]"))
                return false;
    } else if (!read_numbers(r, texdef->shift, 2)) {
        return false;
    }
    return read_numbers(r, &texdef->degrees, 1) && read_numbers(r, texdef->scale, 2);
}

static bw_dplane plane_from_points(const bw_dvec3 points[3])
{
    bw_dvec3 normal = bw_dnormalize(bw_dcross(bw_dsub(points[2], points[0]), bw_dsub(points[1], points[0])));
    bw_dplane plane = {normal, bw_ddot(normal, points[0])};
    return fabs(plane.distance) <= BW_LIMIT_COORDINATE && bw_dlength(normal) > 0.5 ? plane : (bw_dplane){0};
}

// Reads up to and including the closing brace.
static bool read_brush(reader *r, uint32_t line, bw_texdef_kind kind)
{
    bw_map_file *source = r->source;
    bw_map_file_brush brush = {
        .entity = r->entities.count, .line = line, .number = r->brush_number++, .first_side = source->sides.count};
    for (; !accept(r, "}"); brush.side_count++) {
        bw_dvec3 points[3];
        bw_map_file_side side = {.texdef.kind = kind};
        if (!read_bracketed(r, &points[0]) || !read_bracketed(r, &points[1]) || !read_bracketed(r, &points[2]) ||
            !read_texdef(r, &side) || !check_count(r, source->sides.count, BW_LIMIT_SOURCE_SIDES, "brush sides"))
            return false;
        side.plane = plane_from_points(points);
        BW_PUSH(source->sides, side);
        // Of the contents, flags and value that may follow, scripts override all but the detail bit.
        double contents, ignored;
        if (!accept_number(r, &contents))
            continue;
        brush.detail |= fabs(contents) <= UINT32_MAX && (int64_t)contents & BW_CONTENTS_DETAIL;
        if (accept_number(r, &ignored))
            accept_number(r, &ignored);
    }
    BW_PUSH(source->brushes, brush);
    return check_count(r, source->brushes.count - 1, BW_LIMIT_SOURCE_BRUSHES, "brushes");
}

static bool read_column(reader *r, uint32_t height)
{
    if (!expect(r, "("))
        return false;
    for (uint32_t row = 0; row < height; row++) {
        bw_map_file_point point;
        if (!expect(r, "(") || !read_vector(r, &point.position) || !read_numbers(r, point.texture, 2) ||
            !expect(r, ")") || !check_count(r, r->source->points.count, BW_LIMIT_PATCH_POINTS / 2, "patch points"))
            return false;
        BW_PUSH(r->source->points, point);
    }
    return expect(r, ")");
}

static bool read_patch(reader *r, uint32_t line)
{
    bw_map_file_patch patch = {
        .entity = r->entities.count, .line = line, .number = r->brush_number++, .first_point = r->source->points.count};
    double size[2] = {0}, ignored;
    if (!expect(r, "{") || !read_material(r, &patch.material) || !expect(r, "(") || !read_numbers(r, size, 2))
        return false;
    if (BW_MIN(size[0], size[1]) < 1 || BW_MAX(size[0], size[1]) > BW_LIMIT_PATCH_SIDE)
        return bw_fail(r->error, BW_CORRUPT, "line %u: a patch's sides must have from 1 to %d points", r->lexer.line,
                       BW_LIMIT_PATCH_SIDE);
    patch.width = (uint32_t)size[0];
    patch.height = (uint32_t)size[1];
    while (accept_number(r, &ignored))
        continue;
    if (!expect(r, ")") || !expect(r, "("))
        return false;
    for (uint32_t column = 0; column < patch.width; column++)
        if (!read_column(r, patch.height))
            return false;
    BW_PUSH(r->source->patches, patch);
    return expect(r, ")") && expect(r, "}");
}

// What follows an opening brace within an entity.
static bool read_brush_or_patch(reader *r, uint32_t line)
{
    if (accept(r, "patchDef2") || accept(r, "patchDef3"))
        return read_patch(r, line) && expect(r, "}");
    if (accept(r, "brushDef"))
        return expect(r, "{") && read_brush(r, line, BW_TEXDEF_PRIMITIVE) && expect(r, "}");
    return read_brush(r, line, BW_TEXDEF_LEGACY);
}

// TrenchBroom escapes a quote within a value. Quake III has no escapes, so each becomes an apostrophe.
static const char *unescape_value(reader *r, bw_text value)
{
    bool escaped = value.length && value.start[value.length - 1] == '\\';
    for (const char *at = r->lexer.at; escaped && at < r->lexer.end && *at != '\n' && *at != '\r'; at++) {
        if (*at == '"') {
            value.length = (size_t)(at - value.start);
            r->lexer.at = at + 1;
            escaped = at[-1] == '\\';
        }
    }
    char *kept = bw_arena_text(&r->source->entities.arena, value), *to = kept;
    for (const char *from = kept; *from; from++) {
        bool quote = from[0] == '\\' && from[1] == '"';
        from += quote;
        *to++ = (char)(quote ? '\'' : *from);
    }
    *to = '\0';
    return kept;
}

static bool read_pair(reader *r, bw_token key)
{
    bw_token value;
    if (!key.quoted)
        return unexpected_token(r, &key, "a quoted key, { or }");
    if (!bw_lex_on_line(&r->lexer, &value) || !value.quoted || value.unclosed)
        return bw_fail(r->error, BW_CORRUPT, "line %u: a key and its value must each be in quotes, on one line",
                       key.line);
    BW_PUSH(r->pairs,
            (bw_key_value){bw_arena_text(&r->source->entities.arena, key.text), unescape_value(r, value.text)});
    // The compiler may add an origin and a model.
    return check_count(r, r->pairs.count - 1, BW_LIMIT_ENTITY_KEYS - 2, "keys");
}

static bool read_entity(reader *r)
{
    if (!expect(r, "{") || !check_count(r, r->entities.count, BW_LIMIT_ENTITIES, "entities"))
        return false;
    uint32_t line = r->lexer.line;
    r->pairs.count = r->brush_number = 0;
    for (bw_token token; !accept(r, "}");) {
        if (!bw_lex(&r->lexer, &token))
            return bw_fail(r->error, BW_CORRUPT, "line %u: the entity has no closing brace", line);
        if (!(bw_token_is(token, "{") ? read_brush_or_patch(r, token.line) : read_pair(r, token)))
            return false;
    }
    bw_entity entity = {.pair_count = r->pairs.count, .model = BW_NONE};
    entity.pairs = bw_arena_copy(&r->source->entities.arena, r->pairs.items, r->pairs.count, sizeof(bw_key_value));
    const char *class_name = bw_entity_value(&entity, "classname");
    entity.class_name = class_name ? class_name : "";
    BW_PUSH(r->entities, entity);
    BW_PUSH(r->source->lines, line);
    BW_PUSH(r->source->numbers, r->entity_number++);
    return r->entities.count > 1 || bw_text_is(bw_text_of(entity.class_name), "worldspawn") ||
           bw_fail(r->error, BW_CORRUPT, "line %u: the first entity must be the worldspawn", line);
}

static bool at_end(const reader *r)
{
    bw_lexer ahead = r->lexer;
    return !bw_lex(&ahead, &(bw_token){0});
}

// Such a comment hides the rest of the file, so it is the cause of any error that the reader has found there.
static bool check_comments_closed(const reader *r)
{
    bw_lexer ahead = r->lexer;
    return bw_lex(&ahead, &(bw_token){0}) || !ahead.unclosed_comment_line ||
           bw_fail(r->error, BW_CORRUPT, "line %u: this /* has no */", ahead.unclosed_comment_line);
}

// Reads an entity, and takes back what it added. The worldspawn keeps its keys.
static bool omit_entity(reader *r)
{
    bw_map_file *source = r->source, before = *source;
    if (!read_entity(r))
        return false;
    source->brushes.count = before.brushes.count;
    source->sides.count = before.sides.count;
    source->patches.count = before.patches.count;
    source->points.count = before.points.count;
    source->numbers.count = source->lines.count = r->entities.count = BW_MAX(before.lines.count, 1);
    return true;
}

static bool read_entities(bw_map_file *source, bw_text text, const bool *omitted, bw_error *error)
{
    *source = (bw_map_file){0};
    bw_syntax syntax = {.punctuation = "{}()[]", .slash_comments = true, .hash_banners = true};
    reader r = {.lexer = bw_lexer_start(text, syntax), .source = source, .error = error};
    bool done = true;
    for (uint32_t i = 0; done && (!i || !at_end(&r)); i++) {
        r.omitting = omitted && omitted[i];
        done = r.omitting ? omit_entity(&r) : read_entity(&r);
    }
    done = check_comments_closed(&r) && done;
    source->entities.items = r.entities.items;
    source->entities.count = r.entities.count;
    bw_string_map_free(&r.materials);
    free(r.pairs.items);
    if (!done)
        bw_map_file_free(source);
    return done;
}

// A layer may follow the entities in it, so a file that omits any is read twice.
bool bw_map_file_read(bw_map_file *source, bw_text text, bw_error *error)
{
    if (!read_entities(source, text, NULL, error))
        return false;
    bool *omitted = bw_find_omitted(&source->entities);
    if (!omitted)
        return true;
    bw_map_file_free(source);
    bool done = read_entities(source, text, omitted, error);
    free(omitted);
    return done;
}

void bw_map_file_free(bw_map_file *source)
{
    bw_entities_free(&source->entities);
    free(source->lines.items);
    free(source->numbers.items);
    free(source->materials.items);
    free(source->brushes.items);
    free(source->sides.items);
    free(source->patches.items);
    free(source->points.items);
    *source = (bw_map_file){0};
}
