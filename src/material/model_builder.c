// Polygons are cut into triangles by ear clipping. Corners are then sorted twice: by position, to average the normals
// of each smoothing group, and by all their attributes, to weld equal ones into vertices.
#include "material/model_builder.h"

#include "base/dvec.h"
#include "base/limits.h"

/// A polygon with more corners is taken to be convex, since ear clipping is quadratic.
enum { MAX_CONCAVE_CORNERS = 256 };

typedef struct bw_triangle_corner {
    bw_model_corner given;
    bw_vec3 face_normal; ///< as long as twice the triangle's area
    uint32_t material, smoothing, order;
} triangle_corner;

// How C libraries print what is not a number. Exporters leave it in the normals of faces that have no area.
static bool is_nan(bw_text word)
{
    return bw_text_ends(word, "nan") || bw_text_ends(word, "nan(ind)") || memchr(word.start, '#', word.length);
}

bool bw_read_model_numbers(bw_lexer *lexer, float *numbers, int least, int most, bw_error *error)
{
    for (int i = 0; i < most; i++) {
        bw_token token;
        if (!bw_lex_on_line(lexer, &token) || bw_text_starts(token.text, "#"))
            return i >= least || bw_fail(error, BW_CORRUPT, "expected %d numbers but found %d", least, i);
        double number = 0;
        if (!bw_parse_number(token.text, &number) && !is_nan(token.text)) {
            char shown[32];
            bw_printable(shown, sizeof shown, token.text);
            return bw_fail(error, BW_CORRUPT, "expected a number but found \"%s\"", shown);
        }
        if (fabs(number) > BW_LIMIT_COORDINATE)
            return bw_fail(error, BW_LIMIT, "a number is past the limit of %.0f", BW_LIMIT_COORDINATE);
        numbers[i] = (float)number;
    }
    return true;
}

bool bw_model_add_material(bw_model_builder *builder, bw_text name, bw_error *error)
{
    if (builder->materials.count == BW_LIMIT_MODEL_MATERIALS)
        return bw_fail(error, BW_LIMIT, "past the limit of %d materials", BW_LIMIT_MODEL_MATERIALS);
    BW_PUSH(builder->materials, (bw_model_material){name, bw_text_of("")});
    return true;
}

static bw_vec3 triangle_normal(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return bw_cross(bw_sub(b, a), bw_sub(c, a));
}

// Whether the corner is convex, and its triangle holds no other corner.
static bool is_ear(const bw_model_corner *corners, uint32_t count, uint32_t tip, bw_vec3 normal)
{
    const bw_vec3 ear[3] = {corners[(tip + count - 1) % count].position, corners[tip].position,
                            corners[(tip + 1) % count].position};
    if (bw_dot(triangle_normal(ear[0], ear[1], ear[2]), normal) <= 0)
        return false;
    for (uint32_t i = 2; i + 1 < count; i++) {
        bw_vec3 point = corners[(tip + i) % count].position;
        bool inside = true;
        for (int edge = 0; edge < 3 && inside; edge++)
            inside = bw_dot(triangle_normal(ear[edge], ear[(edge + 1) % 3], point), normal) >= 0 &&
                     bw_length(bw_sub(point, ear[edge])) > 0;
        if (inside)
            return false;
    }
    return true;
}

bool bw_model_add_polygon(bw_model_builder *builder, bw_model_corner *corners, uint32_t count, uint32_t material,
                          uint32_t smoothing, bw_error *error)
{
    if (builder->corners.count / 3 + count > BW_LIMIT_MODEL_TRIANGLES + 2)
        return bw_fail(error, BW_LIMIT, "past the limit of %d triangles", BW_LIMIT_MODEL_TRIANGLES);
    bw_vec3 normal = {0};
    for (uint32_t i = 2; i < count; i++)
        normal = bw_add(normal, triangle_normal(corners[0].position, corners[i - 1].position, corners[i].position));
    // A polygon that crosses itself may have no ear, so the search is bounded.
    uint32_t tries = count <= MAX_CONCAVE_CORNERS ? 8 * count : 0;
    for (uint32_t tip = count - 1; count >= 3; count--) {
        for (tip = BW_MIN(tip, count - 1); count > 3 && tries && !is_ear(corners, count, tip, normal); tries--)
            tip = (tip + count - 1) % count;
        // Quake III's triangles are clockwise.
        const bw_model_corner ear[3] = {corners[(tip + 1) % count], corners[tip], corners[(tip + count - 1) % count]};
        bw_vec3 face_normal = triangle_normal(ear[2].position, ear[1].position, ear[0].position);
        for (int i = 0; i < 3; i++)
            BW_PUSH(builder->corners,
                    (triangle_corner){ear[i], face_normal, material, smoothing, builder->corners.count});
        memmove(corners + tip, corners + tip + 1, (count - 1 - tip) * sizeof *corners);
    }
    return true;
}

static int compare(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int by_point(const void *first, const void *second)
{
    const triangle_corner *a = first, *b = second;
    if (a->given.point != b->given.point)
        return compare(a->given.point, b->given.point);
    return a->smoothing != b->smoothing ? compare(a->smoothing, b->smoothing) : compare(a->order, b->order);
}

static int by_vertex(const void *first, const void *second)
{
    const triangle_corner *a = first, *b = second;
    if (a->material != b->material || a->given.point != b->given.point)
        return a->material != b->material ? compare(a->material, b->material) : compare(a->given.point, b->given.point);
    for (int i = 0; i < 5; i++) {
        float one = i < 2 ? a->given.uv[i] : bw_component(a->given.normal, i - 2);
        float other = i < 2 ? b->given.uv[i] : bw_component(b->given.normal, i - 2);
        if (one != other)
            return one < other ? -1 : 1;
    }
    return 0;
}

static int by_order(const void *first, const void *second)
{
    const triangle_corner *a = first, *b = second;
    return compare(a->order, b->order);
}

static void make_normals(triangle_corner *corners, uint32_t count)
{
    bw_sort(corners, count, sizeof *corners, by_point);
    for (triangle_corner *first = corners, *end; first < corners + count; first = end) {
        bw_vec3 sum = first->face_normal;
        for (end = first + 1; end < corners + count && first->smoothing && end->smoothing == first->smoothing &&
                              end->given.point == first->given.point;
             end++)
            sum = bw_add(sum, end->face_normal);
        for (triangle_corner *corner = first; corner < end; corner++) {
            bw_vec3 normal = bw_length(corner->given.normal) > 0 ? corner->given.normal : sum;
            corner->given.normal = bw_to_vec3(bw_dnormalize(bw_to_dvec3(normal)));
        }
    }
}

// The part of a path from a folder of the game on, or else its last part.
static bw_text game_path(bw_text path)
{
    for (size_t i = 1; i < path.length; i++) {
        bw_text rest = {path.start + i - 1, path.length - i + 1};
        if (bw_text_starts(rest, "/models/") || bw_text_starts(rest, "/textures/"))
            return (bw_text){path.start + i, path.length - i};
    }
    return bw_path_base(path);
}

// q3map2's rules, which make a shader's name from paths on the artist's machine.
static const char *shader_name(bw_arena *arena, bw_model_material material, bw_text model)
{
    bool named = bw_text_starts(material.name, "textures/") || bw_text_starts(material.name, "models/");
    bw_text chosen = named || !material.image.length ? material.name : material.image;
    char *copy = bw_format("%.*s", BW_TEXT_ARGS(chosen.length ? chosen : model));
    for (char *slash = strchr(copy, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    bw_text path = bw_path_stem(bw_text_of(copy + (strncmp(copy, "./", 2) == 0 ? 2 : 0)));
    if (*copy == '/' || strchr(copy, ':') || strstr(copy, "../"))
        path = game_path(path);
    bw_text folder = memchr(path.start, '/', path.length) ? bw_text_of("") : bw_path_folder(model);
    char *whole = bw_format("%.*s%s%.*s", BW_TEXT_ARGS(folder), folder.length ? "/" : "", BW_TEXT_ARGS(path));
    const char *kept = bw_arena_text(arena, bw_text_of(whole));
    free(whole);
    free(copy);
    return kept;
}

// The corners are one material's, sorted by_vertex.
static bw_md3_surface weld(bw_md3 *model, triangle_corner *corners, uint32_t count)
{
    uint32_t vertex_count = 1;
    for (uint32_t i = 1; i < count; i++)
        vertex_count += by_vertex(&corners[i - 1], &corners[i]) != 0;
    bw_vertex *vertices = bw_arena_alloc(&model->arena, vertex_count, sizeof *vertices);
    for (uint32_t i = 0, vertex = 0; i < count; i++) {
        bw_model_corner given = corners[i].given;
        vertices[vertex] = (bw_vertex){.position = given.position,
                                       .texture = {given.uv[0], 1 - given.uv[1]},
                                       .normal = given.normal,
                                       .colour = {255, 255, 255, 255}};
        model->bounds = bw_bounds_add_point(model->bounds, given.position);
        bool last = i + 1 < count && by_vertex(&corners[i], &corners[i + 1]) != 0;
        corners[i].given.point = vertex;
        vertex += last;
    }
    bw_sort(corners, count, sizeof *corners, by_order);
    uint32_t *indices = bw_arena_alloc(&model->arena, count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = corners[i].given.point;
    return (bw_md3_surface){"", "", vertices, indices, vertex_count, count};
}

bool bw_model_build(bw_model_builder *builder, const char *name, bw_md3 *model, bw_error *error)
{
    triangle_corner *corners = builder->corners.items;
    uint32_t count = builder->corners.count;
    if (!count)
        return bw_fail(error, BW_CORRUPT, "the model has no faces");
    make_normals(corners, count);
    bw_sort(corners, count, sizeof *corners, by_vertex);
    *model = (bw_md3){.bounds = bw_bounds_empty()};
    bw_md3_surface *surfaces = bw_arena_alloc(&model->arena, builder->materials.count, sizeof *surfaces);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t material = corners[first].material;
        while (end < count && corners[end].material == material)
            end++;
        bw_md3_surface *surface = &surfaces[model->surface_count++];
        *surface = weld(model, corners + first, end - first);
        surface->material = shader_name(&model->arena, builder->materials.items[material], bw_text_of(name));
    }
    model->surfaces = surfaces;
    return true;
}

void bw_model_builder_free(bw_model_builder *builder)
{
    free(builder->corners.items);
    free(builder->materials.items);
}
