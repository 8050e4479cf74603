// Reads an ASCII Scene Export of 3ds Max: `*KEYWORD` and its arguments, in nested braces. Its vertices are already
// placed, with Z up. Normals are computed from the smoothing groups, since exporters disagree on the space of theirs.
#include "base/limits.h"
#include "material/model_builder.h"
#include "material/model_file.h"

typedef struct {
    uint32_t points[3], uvs[3];
    uint32_t smoothing, submaterial;
    bool has_uvs;
} face;

/// A material in the builder's list, where its submaterials follow it.
typedef struct {
    uint32_t index, submaterial_count;
} listed_material;

typedef BW_ARRAY(bw_vec3) vectors;

typedef struct {
    bw_lexer lexer;
    bw_error *error;
    bw_model_builder builder;
    BW_ARRAY(listed_material) materials;
    uint32_t depth, material_depth;
    uint32_t earlier_points; ///< of the objects before this one

    vectors points, uvs;
    BW_ARRAY(face) faces;
    uint32_t material;
} reader;

// Passes over labels, as in `*MESH_FACE 0: A: 1 B: 2 C: 3`.
static bool read_indices(reader *r, uint32_t *indices, int count)
{
    for (int i = 0; i < count;) {
        bw_token token;
        double number = 0;
        bool found = bw_lex_on_line(&r->lexer, &token);
        if (found && token.text.length == 1 && strchr(":ABCabc", *token.text.start))
            continue;
        if (!found || !bw_parse_number(token.text, &number) || number < 0 || number >= UINT32_MAX)
            return bw_fail(r->error, BW_CORRUPT, "expected an index");
        indices[i++] = (uint32_t)number;
    }
    return true;
}

static bool read_list_index(reader *r, uint32_t count, uint32_t limit, const char *what)
{
    uint32_t index;
    if (count == limit)
        return bw_fail(r->error, BW_LIMIT, "past the limit of %u %s", limit, what);
    return read_indices(r, &index, 1) &&
           (index == count ||
            bw_fail(r->error, BW_CORRUPT, "expected number %u of the %s but found %u", count, what, index));
}

static bool read_vector(reader *r, vectors *list, int count)
{
    float xyz[3] = {0};
    if (!read_list_index(r, list->count, BW_LIMIT_MODEL_VERTICES, "vertices") ||
        !bw_read_model_numbers(&r->lexer, xyz, count, count, r->error))
        return false;
    BW_PUSH(*list, (bw_vec3){xyz[0], xyz[1], xyz[2]});
    return true;
}

static bool read_face(reader *r)
{
    face added = {0};
    if (!read_list_index(r, r->faces.count, BW_LIMIT_MODEL_TRIANGLES, "faces") || !read_indices(r, added.points, 3))
        return false;
    BW_PUSH(r->faces, added);
    return true;
}

static bool read_texture_face(reader *r)
{
    uint32_t index;
    if (!read_indices(r, &index, 1))
        return false;
    if (index >= r->faces.count)
        return bw_fail(r->error, BW_CORRUPT, "texture coordinates are given for face %u of %u", index, r->faces.count);
    r->faces.items[index].has_uvs = true;
    return read_indices(r, r->faces.items[index].uvs, 3);
}

// Empty if the next word is the next keyword.
static bw_text peek_argument(const reader *r)
{
    bw_lexer ahead = r->lexer;
    bw_token token;
    bool found = bw_lex_on_line(&ahead, &token) && (token.quoted || *token.text.start != '*');
    return found ? token.text : bw_text_of("");
}

// An object with no material gets the builder's first, which has no name.
static uint32_t material_of(const reader *r, const face *each)
{
    if (r->material >= r->materials.count)
        return 0;
    listed_material listed = r->materials.items[r->material];
    return listed.index + (listed.submaterial_count ? 1 + each->submaterial % listed.submaterial_count : 0);
}

static bool end_object(reader *r)
{
    BW_RESERVE(r->faces, 0);
    for (uint32_t i = 0; i < r->faces.count; i++) {
        const face *each = &r->faces.items[i];
        bw_model_corner corners[3];
        for (int k = 0; k < 3; k++) {
            if (each->points[k] >= r->points.count)
                return bw_fail(r->error, BW_CORRUPT, "face %u uses vertex %u of %u", i, each->points[k],
                               r->points.count);
            if (each->has_uvs && each->uvs[k] >= r->uvs.count)
                return bw_fail(r->error, BW_CORRUPT, "face %u uses texture coordinate %u of %u", i, each->uvs[k],
                               r->uvs.count);
            bw_vec3 uv = each->has_uvs ? r->uvs.items[each->uvs[k]] : (bw_vec3){0};
            corners[k] = (bw_model_corner){r->points.items[each->points[k]], .uv = {uv.x, uv.y},
                                           .point = r->earlier_points + each->points[k]};
        }
        if (!bw_model_add_polygon(&r->builder, corners, 3, material_of(r, each), each->smoothing, r->error))
            return false;
    }
    r->earlier_points += r->points.count;
    r->points.count = r->uvs.count = r->faces.count = 0;
    r->material = 0;
    return true;
}

// Passes over the block that opens on this line, if one does.
static void skip_block(reader *r)
{
    uint32_t outside = r->depth;
    for (bw_token token; r->depth > outside ? bw_lex(&r->lexer, &token) : bw_lex_on_line(&r->lexer, &token);) {
        r->depth += bw_token_is(token, "{");
        if (bw_token_is(token, "}") && r->depth && --r->depth <= outside)
            return;
    }
}

static bool read_material_keyword(reader *r, bw_token keyword)
{
    bw_model_material *latest = &r->builder.materials.items[r->builder.materials.count - 1];
    if (bw_token_is(keyword, "*MATERIAL")) {
        BW_PUSH(r->materials, (listed_material){r->builder.materials.count, 0});
        r->material_depth = r->depth;
        return bw_model_add_material(&r->builder, bw_text_of(""), r->error);
    }
    if (bw_token_is(keyword, "*SUBMATERIAL") && r->materials.count && r->depth == r->material_depth + 1) {
        r->materials.items[r->materials.count - 1].submaterial_count++;
        return bw_model_add_material(&r->builder, bw_text_of(""), r->error);
    }
    if (bw_token_is(keyword, "*MATERIAL_NAME"))
        latest->name = peek_argument(r);
    else if (bw_token_is(keyword, "*BITMAP") && !latest->image.length && !bw_text_is(peek_argument(r), "None"))
        latest->image = peek_argument(r);
    else if (bw_token_is(keyword, "*SUBMATERIAL") ||
             (bw_text_starts(keyword.text, "*MAP_") && !bw_token_is(keyword, "*MAP_DIFFUSE") &&
              !bw_token_is(keyword, "*MAP_GENERIC")))
        skip_block(r);
    return true;
}

static bool read_keyword(reader *r, bw_token keyword)
{
    face *latest = r->faces.count ? &r->faces.items[r->faces.count - 1] : NULL;
    if (bw_token_is(keyword, "*MESH_VERTEX"))
        return read_vector(r, &r->points, 3);
    if (bw_token_is(keyword, "*MESH_TVERT"))
        return read_vector(r, &r->uvs, 2);
    if (bw_token_is(keyword, "*MESH_FACE"))
        return read_face(r);
    if (bw_token_is(keyword, "*MESH_TFACE"))
        return read_texture_face(r);
    if (bw_token_is(keyword, "*MESH_MTLID") && latest)
        return read_indices(r, &latest->submaterial, 1);
    if (bw_token_is(keyword, "*MATERIAL_REF"))
        return read_indices(r, &r->material, 1);
    if (bw_token_is(keyword, "*GEOMOBJECT"))
        return end_object(r);
    if (bw_token_is(keyword, "*MESH_SMOOTHING") && latest)
        latest->smoothing = (uint32_t)bw_clamp(bw_leading_number(peek_argument(r)), 0, 1e9f);
    else if (bw_token_is(keyword, "*MESH_ANIMATION") || bw_token_is(keyword, "*MESH_MAPPINGCHANNEL"))
        skip_block(r);
    return read_material_keyword(r, keyword);
}

static bool read_scene(reader *r)
{
    for (bw_token token; bw_lex(&r->lexer, &token);) {
        if (bw_token_is(token, "{"))
            r->depth++;
        else if (bw_token_is(token, "}") && r->depth)
            r->depth--;
        else if (!token.quoted && *token.text.start == '*' && !read_keyword(r, token))
            return false;
    }
    return r->depth ? bw_fail(r->error, BW_CORRUPT, "the file is cut short, or lacks a closing brace") : end_object(r);
}

bool bw_ase_read(bw_md3 *model, bw_text text, const char *name, bw_error *error)
{
    *model = (bw_md3){0};
    reader r = {.lexer = bw_lexer_start(text, (bw_syntax){.punctuation = "{}:"}), .error = error};
    bool read = bw_model_add_material(&r.builder, bw_text_of(""), error) &&
                (read_scene(&r) || bw_fail_in(error, "line %u", r.lexer.line)) &&
                bw_model_build(&r.builder, name, model, error);
    free(r.materials.items);
    free(r.points.items);
    free(r.uvs.items);
    free(r.faces.items);
    bw_model_builder_free(&r.builder);
    return read;
}
