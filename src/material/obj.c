// Reads a Wavefront OBJ model, and the diffuse images in its MTL files. Each line is a keyword and its arguments.
// Y is up, as netradiant-custom's q3map2 has it.
#include "base/limits.h"
#include "base/string_map.h"
#include "material/model_builder.h"
#include "material/model_file.h"

enum { POSITIONS, UVS, NORMALS, LIST_COUNT };

typedef struct {
    bw_lexer lexer;
    bw_error *error;
    bw_model_builder builder;
    BW_ARRAY(bw_vec3) lists[LIST_COUNT];
    BW_ARRAY(bw_model_corner) polygon;
    BW_ARRAY(bw_text) libraries;
    bw_string_map materials;
    uint32_t material, smoothing;
    bw_arena images; ///< their names outlast the MTL's text
} reader;

// A name may hold spaces and `#`, so a comment within a line is not left to the lexer.
static const bw_syntax syntax = {.hash_banners = true};

// A backslash continues the line.
static bool next_word(bw_lexer *lexer, bw_text *word)
{
    bw_token token;
    bool found = bw_lex_on_line(lexer, &token);
    if (found && token.text.length == 1 && *token.text.start == '\\')
        found = bw_lex(lexer, &token);
    if (!found || bw_token_is(token, "#"))
        return false;
    *word = token.text;
    return true;
}

static void skip_line(bw_lexer *lexer)
{
    while (bw_lex_on_line(lexer, &(bw_token){0}))
        continue;
}

static bw_text rest_of_line(bw_lexer *lexer)
{
    bw_text rest = bw_text_of("");
    for (bw_text word; next_word(lexer, &word);)
        rest = rest.length ? (bw_text){rest.start, (size_t)(word.start + word.length - rest.start)} : word;
    return rest;
}

static bool read_vector(reader *r, int list)
{
    float xyz[3] = {0};
    if (r->lists[list].count == BW_LIMIT_MODEL_VERTICES)
        return bw_fail(r->error, BW_LIMIT, "past the limit of %d vertices", BW_LIMIT_MODEL_VERTICES);
    if (!bw_read_model_numbers(&r->lexer, xyz, list == UVS ? 1 : 3, list == UVS ? 2 : 3, r->error))
        return false;
    BW_PUSH(r->lists[list], list == UVS ? (bw_vec3){xyz[0], xyz[1], 0} : (bw_vec3){xyz[0], -xyz[2], xyz[1]});
    return true;
}

// POSITION[/[UV][/NORMAL]]. Each counts from 1, or back from the latest if it is negative.
static bool read_corner(reader *r, bw_text word)
{
    static const char *const names[] = {"vertex", "texture coordinate", "normal"};
    bw_vec3 values[LIST_COUNT] = {0};
    uint32_t point = 0;
    for (int list = 0; list < LIST_COUNT && word.length; list++) {
        const char *slash = memchr(word.start, '/', word.length);
        bw_text part = {word.start, slash ? (size_t)(slash - word.start) : word.length};
        word = slash ? (bw_text){slash + 1, word.length - part.length - 1} : bw_text_of("");
        if (!part.length && list != POSITIONS)
            continue;
        double number = 0, count = r->lists[list].count;
        if (!bw_parse_number(part, &number) || number != floor(number) || number == 0 || fabs(number) > count) {
            char shown[32];
            bw_printable(shown, sizeof shown, part);
            return bw_fail(r->error, BW_CORRUPT, "a face uses %s \"%s\" of %.0f", names[list], shown, count);
        }
        uint32_t index = (uint32_t)(number > 0 ? number - 1 : count + number);
        values[list] = r->lists[list].items[index];
        point = list == POSITIONS ? index : point;
    }
    BW_PUSH(r->polygon, (bw_model_corner){values[POSITIONS], values[NORMALS], {values[UVS].x, values[UVS].y}, point});
    return true;
}

static bool read_face(reader *r)
{
    r->polygon.count = 0;
    for (bw_text word;
         r->polygon.count <= BW_LIMIT_MODEL_VERTICES && next_word(&r->lexer, &word) && !bw_text_starts(word, "#");)
        if (word.length && !read_corner(r, word))
            return false;
    if (r->polygon.count < 3)
        return bw_fail(r->error, BW_CORRUPT, "a face has fewer than 3 corners");
    return bw_model_add_polygon(&r->builder, r->polygon.items, r->polygon.count, r->material, r->smoothing, r->error);
}

static bool use_material(reader *r, bw_text name)
{
    uint32_t *slot = bw_string_map_slot(&r->materials, name);
    bool is_new = *slot == BW_NONE;
    r->material = *slot = is_new ? r->builder.materials.count : *slot;
    return !is_new || bw_model_add_material(&r->builder, name, r->error);
}

static bool read_statement(reader *r, bw_token keyword)
{
    static const char *const vectors[] = {"v", "vt", "vn"};
    for (int list = 0; list < LIST_COUNT; list++)
        if (bw_token_is(keyword, vectors[list]))
            return read_vector(r, list);
    if (bw_token_is(keyword, "f"))
        return read_face(r);
    if (bw_token_is(keyword, "usemtl"))
        return use_material(r, rest_of_line(&r->lexer));
    if (bw_token_is(keyword, "s")) {
        bw_text group = rest_of_line(&r->lexer);
        r->smoothing = bw_text_is(group, "on") ? 1 : (uint32_t)bw_clamp(bw_leading_number(group), 0, 1e9f);
    } else if (bw_token_is(keyword, "mtllib")) {
        if (r->libraries.count == BW_LIMIT_MODEL_LIBRARIES)
            return bw_fail(r->error, BW_LIMIT, "past the limit of %d MTL files", BW_LIMIT_MODEL_LIBRARIES);
        BW_PUSH(r->libraries, rest_of_line(&r->lexer));
    }
    return true;
}

// Options, such as `-s 1 1 1`, may come before the file's name.
static bw_text read_image_name(bw_lexer *lexer)
{
    bw_lexer ahead = *lexer;
    bw_text last = rest_of_line(&ahead);
    if (bw_text_starts(last, "-"))
        while (next_word(lexer, &last))
            continue;
    return last;
}

static bool read_library(reader *r, bw_files *files, const bw_file *file)
{
    bw_bytes bytes;
    if (!bw_files_read(files, file, BW_LIMIT_SCRIPT_BYTES, &bytes, r->error))
        return false;
    bw_decode_text(&bytes);
    bw_lexer lexer = bw_lexer_start(bw_text_of_bytes(bytes), syntax);
    uint32_t material = BW_NONE;
    for (bw_token keyword; bw_lex(&lexer, &keyword); skip_line(&lexer)) {
        if (bw_token_is(keyword, "newmtl"))
            material = bw_string_map_find(&r->materials, rest_of_line(&lexer));
        else if (bw_token_is(keyword, "map_Kd") && material != BW_NONE)
            r->builder.materials.items[material].image = bw_text_of(bw_arena_text(&r->images, read_image_name(&lexer)));
    }
    free(bytes.data);
    return true;
}

static const bw_file *find_library(bw_files *files, bw_text folder, bw_text name, const char *extension)
{
    char *path =
        bw_format("%.*s%s%.*s%s", BW_TEXT_ARGS(folder), folder.length ? "/" : "", BW_TEXT_ARGS(name), extension);
    const bw_file *file = bw_files_find(files, path);
    free(path);
    return file;
}

// A line names one file, or several. If none is found, the model's own name is tried. A model needs none.
static bool read_libraries(reader *r, bw_files *files, bw_text model)
{
    bw_text folder = bw_path_folder(model);
    const bw_file *found[BW_LIMIT_MODEL_LIBRARIES];
    size_t count = 0;
    for (uint32_t i = 0; i < r->libraries.count && count < BW_COUNT(found); i++) {
        bw_lexer words = bw_lexer_start(r->libraries.items[i], syntax);
        if ((found[count] = find_library(files, folder, r->libraries.items[i], "")) != NULL)
            count++;
        else
            for (bw_text word; count < BW_COUNT(found) && next_word(&words, &word);)
                if ((found[count] = find_library(files, folder, word, "")) != NULL)
                    count++;
    }
    if (!count && (found[0] = find_library(files, folder, bw_path_stem(bw_path_base(model)), ".mtl")) != NULL)
        count++;
    for (size_t i = 0; i < count; i++)
        if (!read_library(r, files, found[i]))
            return false;
    return true;
}

bool bw_obj_read(bw_md3 *model, bw_text text, const char *name, bw_files *files, bw_error *error)
{
    *model = (bw_md3){0};
    reader r = {.lexer = bw_lexer_start(text, syntax), .error = error};
    bool read = use_material(&r, bw_text_of(""));
    for (bw_token keyword; read && bw_lex(&r.lexer, &keyword); skip_line(&r.lexer))
        read = read_statement(&r, keyword) || bw_fail_in(error, "line %u", r.lexer.line);
    read = read && read_libraries(&r, files, bw_text_of(name)) && bw_model_build(&r.builder, name, model, error);
    for (int list = 0; list < LIST_COUNT; list++)
        free(r.lists[list].items);
    free(r.polygon.items);
    free(r.libraries.items);
    bw_string_map_free(&r.materials);
    bw_arena_free(&r.images);
    bw_model_builder_free(&r.builder);
    return read;
}
