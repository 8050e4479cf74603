// Tessellation of Bezier patches (Quake III: R_SubdividePatchToGrid).
//
// A patch is a grid of control points, in which each 3 x 3 block is a biquadratic Bezier surface. A span is cut into
// more segments the farther its curves stand from their chords. Spans that share a border curve are joined by
// union-find and take the finest cut among them, so that no crack opens. Rows are evaluated first, and then columns.
#include "bsp/patch.h"

#include "base/random.h"

#include <string.h>

#define STRAIGHT 0.1f  // a span this near its chord is one segment
#define TOLERANCE 4.0f // Quake III's: how far two segments may stand from the curve's middle
enum { MAX_SEGMENTS = 16 };

/// A curve on a patch's border, and the span that cuts it.
typedef struct {
    uint64_t key;
    uint32_t span;
} border;

typedef BW_ARRAY(border) borders;

static float distance_from_chord(bw_vec3 a, bw_vec3 control, bw_vec3 b)
{
    bw_vec3 middle = bw_scale(bw_add_scaled(bw_sub(b, a), bw_sub(control, a), 2), 0.25f),
            along = bw_normalize(bw_sub(b, a));
    return bw_length(bw_add_scaled(middle, along, -bw_dot(middle, along)));
}

static uint8_t segments_for(float distance)
{
    if (distance < STRAIGHT)
        return 1;
    uint8_t segments = 2;
    for (; distance > TOLERANCE && segments < MAX_SEGMENTS; segments *= 2)
        distance /= 4;
    return segments;
}

static uint64_t point_key(bw_vec3 point)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = bw_hash64(key + (uint64_t)llrintf(8 * bw_component(point, axis)) + 1);
    return key;
}

// `along` steps to the curve's next control point, and `across` to the next of the span's `curves`.
static uint8_t measure_span(const bw_vertex *first, size_t along, size_t across, uint32_t curves, uint32_t span,
                            borders *found)
{
    float farthest = 0;
    for (uint32_t i = 0; i < curves; i++) {
        const bw_vertex *curve = first + i * across;
        bw_vec3 a = curve->position, control = curve[along].position, b = curve[2 * along].position;
        farthest = fmaxf(farthest, distance_from_chord(a, control, b));
        // A sum gives the same key whichever way the curve runs.
        if ((i == 0 || i == curves - 1) && point_key(a) != point_key(b))
            BW_PUSH(*found, (border){point_key(a) + point_key(b) + bw_hash64(point_key(control)), span});
    }
    return segments_for(farthest);
}

static int compare_borders(const void *a, const void *b)
{
    uint64_t first = ((const border *)a)->key, second = ((const border *)b)->key;
    return (first > second) - (first < second);
}

static uint32_t root_of(uint32_t *parents, uint32_t span)
{
    while (parents[span] != span)
        span = parents[span] = parents[parents[span]];
    return span;
}

static void match_neighbours(uint8_t *segments, uint32_t span_count, borders found)
{
    uint32_t *parents = BW_NEW(uint32_t, span_count);
    for (uint32_t i = 0; i < span_count; i++)
        parents[i] = i;
    bw_sort(found.items, found.count, sizeof *found.items, compare_borders);
    for (uint32_t i = 1; i < found.count; i++) {
        if (found.items[i].key != found.items[i - 1].key)
            continue;
        uint32_t kept = root_of(parents, found.items[i - 1].span), joined = root_of(parents, found.items[i].span);
        parents[joined] = kept;
        segments[kept] = BW_MAX(segments[kept], segments[joined]);
    }
    for (uint32_t i = 0; i < span_count; i++)
        segments[i] = segments[root_of(parents, i)];
    free(parents);
}

bw_tessellation bw_tessellation_create(const bw_bsp *bsp)
{
    uint32_t *first_span = BW_NEW(uint32_t, bsp->face_count);
    BW_ARRAY(uint8_t) segments = {0};
    borders found = {0};
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        if (face->type != BW_FACE_PATCH)
            continue;
        const bw_vertex *points = bsp->vertices + face->first_vertex;
        uint32_t width = face->patch_width, height = face->patch_height;
        first_span[i] = segments.count;
        for (size_t column = 0; column + 2 < width; column += 2)
            BW_PUSH(segments, measure_span(points + column, 1, width, height, segments.count, &found));
        for (size_t row = 0; row + 2 < height; row += 2)
            BW_PUSH(segments, measure_span(points + row * width, width, 1, width, segments.count, &found));
    }
    if (segments.count)
        match_neighbours(segments.items, segments.count, found);
    free(found.items);
    return (bw_tessellation){first_span, segments.items};
}

void bw_tessellation_free(bw_tessellation *cuts)
{
    free(cuts->first_span);
    free(cuts->segments);
    *cuts = (bw_tessellation){0};
}

bw_patch_size bw_patch_grid_size(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face)
{
    const uint8_t *segments = cuts->segments + cuts->first_span[face];
    bw_patch_size size = {1, 1};
    for (uint32_t i = 0; i < bsp->faces[face].patch_width / 2; i++)
        size.width += *segments++;
    for (uint32_t i = 0; i < bsp->faces[face].patch_height / 2; i++)
        size.height += *segments++;
    return size;
}

// The ends are summed first, so that a curve gives the same bits from either end.
static float mix(float a, float control, float b, const float weights[3])
{
    return (a * weights[0] + b * weights[2]) + control * weights[1];
}

static bw_vertex on_curve(const bw_vertex *a, size_t stride, float t)
{
    const bw_vertex *control = a + stride, *b = control + stride;
    const float weights[3] = {(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
    bw_vertex result = {.position = {mix(a->position.x, control->position.x, b->position.x, weights),
                                     mix(a->position.y, control->position.y, b->position.y, weights),
                                     mix(a->position.z, control->position.z, b->position.z, weights)}};
    for (int i = 0; i < 2; i++) {
        result.texture[i] = mix(a->texture[i], control->texture[i], b->texture[i], weights);
        result.lightmap[i] = mix(a->lightmap[i], control->lightmap[i], b->lightmap[i], weights);
    }
    for (int i = 0; i < 4; i++)
        result.colour[i] = (uint8_t)mix(a->colour[i], control->colour[i], b->colour[i], weights);
    return result;
}

// Evaluates one row or column of control points. Both it and the result step by `stride`.
static void cut_line(const bw_vertex *points, uint32_t spans, const uint8_t *segments, size_t stride, bw_vertex *out)
{
    for (uint32_t span = 0; span < spans; span++, points += 2 * stride)
        for (uint32_t i = 0; i < segments[span]; i++, out += stride)
            *out = on_curve(points, stride, (float)i / (float)segments[span]);
    *out = *points;
}

/// The grid as lines that run one of its two ways.
typedef struct {
    const bw_vertex *vertices;
    size_t along, across;
    uint32_t length;
} grid_lines;

static bw_vec3 line_tangent(grid_lines lines, uint32_t line, uint32_t at)
{
    const bw_vertex *first = lines.vertices + line * lines.across;
    uint32_t last = lines.length - 1;
    bool closed = bw_length(bw_sub(first->position, first[last * lines.along].position)) < 1;
    uint32_t before = at ? at - 1 : closed ? last - 1 : 0, after = at < last ? at + 1 : closed ? 1 : last;
    bw_vec3 here = first[at * lines.along].position;
    return bw_add(bw_normalize(bw_sub(first[after * lines.along].position, here)),
                  bw_normalize(bw_sub(here, first[before * lines.along].position)));
}

// A line that has collapsed to a point, as at a cone's tip, borrows its neighbour's direction.
static bw_vec3 tangent(grid_lines lines, uint32_t line, uint32_t at)
{
    bw_vec3 direction = line_tangent(lines, line, at);
    return bw_dot(direction, direction) > 0 ? direction : line_tangent(lines, line ? line - 1 : 1, at);
}

void bw_patch_grid(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face, bw_vertex *vertices)
{
    bw_patch_grid_of(bsp, cuts, face, bsp->vertices + bsp->faces[face].first_vertex, vertices);
}

void bw_patch_grid_of(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t face, const bw_vertex *points,
                      bw_vertex *vertices)
{
    uint32_t width = bsp->faces[face].patch_width, height = bsp->faces[face].patch_height;
    const uint8_t *segments = cuts->segments + cuts->first_span[face];
    bw_patch_size size = bw_patch_grid_size(bsp, cuts, face);

    bw_vertex *widened = bw_resize(NULL, (size_t)size.width * height, sizeof *widened);
    for (size_t row = 0; row < height; row++)
        cut_line(points + row * width, width / 2, segments, 1, widened + row * size.width);
    for (size_t column = 0; column < size.width; column++)
        cut_line(widened + column, height / 2, segments + width / 2, size.width, vertices + column);
    free(widened);

    grid_lines rows = {vertices, 1, size.width, size.width};
    grid_lines columns = {vertices, size.width, 1, size.height};
    for (uint32_t row = 0; row < size.height; row++)
        for (uint32_t column = 0; column < size.width; column++)
            vertices[row * size.width + column].normal =
                bw_normalize(bw_cross(tangent(rows, row, column), tangent(columns, column, row)));
}

void bw_grid_triangles(bw_patch_size size, uint32_t *indices)
{
    for (uint32_t row = 0; row + 1 < size.height; row++) {
        for (uint32_t column = 0; column + 1 < size.width; column++, indices += 6) {
            uint32_t here = row * size.width + column, below = here + size.width;
            memcpy(indices, (uint32_t[]){here, below, here + 1, here + 1, below, below + 1}, 6 * sizeof *indices);
        }
    }
}
