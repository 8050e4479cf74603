// Lays a lightmap chart over each face (q3map2: AddSurfaceToRawLightmap), and subdivides charts into radiosity patches.
//
// A polygon is projected along its major axis. Its luxels lie on a lattice that is fixed in the world, so neighbours in
// one plane sample the same points and show no seam. A Bezier patch is charted by arc length along its rows and
// columns. A mesh gets no chart, only a sample at each vertex.
#include "compile/light/charts.h"
#include "base/limits.h"

#include <assert.h>

#define DRAFT_SPACING 16.0f
#define FINE_SPACING 8.0f
#define GROWTH 1.25f
#define SNAP 0.002f // of a luxel: an edge this near to a row needs no further one

enum {
    VERTEX_LIT_SIDE = 8, // a chart that only colours vertices
    MAX_RADIOSITY_PATCHES = 1 << 21,
};

static bw_vec3 normal_of(const bw_face *face, const bw_vertex *vertices)
{
    bw_vec3 sum = face->normal;
    for (uint32_t i = 0; i < face->vertex_count; i++)
        sum = bw_add(sum, vertices[i].normal);
    return bw_length(sum) > 1e-3f ? bw_normalize(sum) : (bw_vec3){0, 0, 1};
}

static void chart_polygon(bw_chart *chart, const bw_face *face, bw_vertex *vertices, float spacing, uint32_t max_side)
{
    bw_vec3 normal = normal_of(face, vertices);
    int major = bw_major_axis(normal);
    for (int dim = 0; dim < 2; dim++) {
        int axis = (major + 1 + dim) % 3;
        float low = bw_component(chart->bounds.min, axis), high = bw_component(chart->bounds.max, axis), step = spacing;
        while (ceilf(high / step - SNAP) - floorf(low / step + SNAP) >= (float)max_side)
            step *= GROWTH;
        float first = floorf(low / step + SNAP), last = fmaxf(ceilf(high / step - SNAP), first);
        chart->luxels.first[dim] = (int32_t)first;
        chart->luxels.size[dim] = (uint32_t)(last - first) + 1;
        float slope = -bw_component(normal, axis) / bw_component(normal, major);
        chart->luxel_steps[dim] = bw_add(bw_axis_vector(axis, step), bw_axis_vector(major, step * slope));
        for (uint32_t i = 0; i < face->vertex_count; i++) {
            float uv = bw_component(bw_add(vertices[i].position, chart->offset), axis) / step;
            vertices[i].lightmap[dim] = bw_clamp(uv, first, last);
        }
    }
}

/// About the length of the longest of a span's `curves`.
static float span_length(const bw_vertex *first, size_t along, size_t across, uint32_t curves)
{
    float longest = 1;
    for (uint32_t i = 0; i < curves; i++, first += across) {
        bw_vec3 a = first->position, control = first[along].position, b = first[2 * along].position;
        float legs = bw_length(bw_sub(control, a)) + bw_length(bw_sub(b, control));
        longest = fmaxf(longest, (legs + 2 * bw_length(bw_sub(b, a))) / 3);
    }
    return longest;
}

static void chart_patch(bw_chart *chart, const bw_face *face, bw_vertex *points, float spacing, uint32_t max_side)
{
    const uint32_t counts[2] = {face->patch_width, face->patch_height}, strides[2] = {1, face->patch_width};
    for (int dim = 0; dim < 2; dim++) {
        uint32_t count = counts[dim], along = strides[dim], across = strides[!dim];
        assert(count <= BW_LIMIT_PATCH_SIDE);
        float arc_length[BW_LIMIT_PATCH_SIDE] = {0};
        for (uint32_t i = 0; i + 2 < count; i += 2) {
            float length = span_length(points + i * along, along, across, counts[!dim]);
            arc_length[i + 1] = arc_length[i] + length / 2;
            arc_length[i + 2] = arc_length[i] + length;
        }
        // A tight curve turns from the light within a short way, so each span gets two luxels at least.
        float last = bw_clamp(fmaxf(ceilf(arc_length[count - 1] / spacing), (float)count - 1), 1, (float)max_side - 1);
        chart->luxels.size[dim] = (uint32_t)last + 1;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < counts[!dim]; k++)
                points[i * along + k * across].lightmap[dim] = arc_length[i] / arc_length[count - 1] * last;
    }
}

/// Returns the number of luxels.
static uint64_t chart_faces(bw_light_baker *baker, float spacing)
{
    bw_bsp *bsp = baker->bsp;
    uint64_t total = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        const bw_light_material *info = &baker->materials[face->shader];
        bw_chart *chart = &baker->charts[i];
        if (info->shows_no_light || !face->vertex_count)
            continue;
        chart->unwrapped = face->type == BW_FACE_PATCH || (face->type == BW_FACE_POLYGON && face->index_count);
        chart->has_lightmap = chart->unwrapped && info->wants_lightmap;
        chart->luxels = (bw_lattice){.size = {face->vertex_count, 1}, .step = 1};
        if (chart->unwrapped)
            (face->type == BW_FACE_PATCH ? chart_patch
                                         : chart_polygon)(chart, face, bsp->vertices + face->first_vertex, spacing,
                                                          chart->has_lightmap ? BW_PAGE_SIDE : VERTEX_LIT_SIDE);
        total += bw_lattice_count(&chart->luxels);
    }
    return total;
}

static bool choose_charts(bw_light_baker *baker, bw_error *error)
{
    const bw_compile_options *options = baker->options;
    float scale = bw_entity_number(bw_worldspawn(baker->entities), "_lightmapscale", 1);
    float wanted = fmaxf((options->settings.fast ? DRAFT_SPACING : FINE_SPACING) * (scale > 0 ? scale : 1), 1),
          spacing = wanted;
    for (; chart_faces(baker, spacing) > BW_LIMIT_LUXELS; spacing *= GROWTH)
        if (spacing > BW_LIMIT_COORDINATE)
            return bw_fail(error, BW_LIMIT, "its faces need more than the limit of %d points of light",
                           BW_LIMIT_LUXELS);
    if (spacing > wanted)
        bw_notes_add(options->notes, BW_WARNING, "coarse-light", "worldspawn",
                     "lightmap texels are %.0f units wide instead of %.0f, to stay within the limit of %d",
                     (double)spacing, (double)wanted, BW_LIMIT_LUXELS);
    return true;
}

static void position_faces(bw_light_baker *baker)
{
    const bw_bsp *bsp = baker->bsp;
    const bw_entities *entities = baker->entities;
    for (const bw_entity *entity = entities->items; entity < entities->items + entities->count; entity++) {
        if (entity->model >= bsp->model_count)
            continue;
        const bw_model *model = &bsp->models[entity->model];
        for (uint32_t i = model->first_face; i < model->first_face + model->face_count; i++)
            baker->charts[i] =
                (bw_chart){.model = entity->model, .offset = bw_entity_vector(entity, "origin", (bw_vec3){0})};
    }
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        bw_bounds bounds = bw_bounds_empty();
        for (uint32_t k = 0; k < bsp->faces[i].vertex_count; k++)
            bounds = bw_bounds_add_point(bounds, bsp->vertices[bsp->faces[i].first_vertex + k].position);
        baker->charts[i].bounds = bw_bounds_translate(bounds, baker->charts[i].offset);
    }
}

static void triangulate_face(const bw_bsp *bsp, const bw_tessellation *tessellation, uint32_t index, bw_chart *chart)
{
    const bw_face *face = &bsp->faces[index];
    if (face->type == BW_FACE_PATCH) {
        chart->vertex_count = chart->grid.width * chart->grid.height;
        chart->index_count = (chart->grid.width - 1) * (chart->grid.height - 1) * 6;
        chart->vertices = BW_NEW(bw_vertex, chart->vertex_count);
        chart->indices = BW_NEW(uint32_t, chart->index_count);
        bw_patch_grid(bsp, tessellation, index, chart->vertices);
        bw_grid_triangles(chart->grid, chart->indices);
    } else {
        chart->vertex_count = face->vertex_count;
        chart->index_count = face->index_count;
        chart->vertices = bw_duplicate(bsp->vertices + face->first_vertex, face->vertex_count, sizeof(bw_vertex));
        chart->indices = bw_duplicate(bsp->indices + face->first_index, face->index_count, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < chart->vertex_count; i++)
        chart->vertices[i].position = bw_add(chart->vertices[i].position, chart->offset);
}

static bool triangulate_faces(bw_light_baker *baker, bw_error *error)
{
    const bw_bsp *bsp = baker->bsp;
    bw_tessellation tessellation = bw_tessellation_create(bsp);
    uint64_t total = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        bw_chart *chart = &baker->charts[i];
        if (bsp->faces[i].type == BW_FACE_PATCH)
            chart->grid = bw_patch_grid_size(bsp, &tessellation, i);
        total += (uint64_t)chart->grid.width * chart->grid.height;
    }
    bool fits = total <= BW_LIMIT_LUXELS;
    for (uint32_t i = 0; i < bsp->face_count && fits; i++)
        triangulate_face(bsp, &tessellation, i, &baker->charts[i]);
    bw_tessellation_free(&tessellation);
    return fits || bw_fail(error, BW_LIMIT, "its patches are past the limit of %d points to light", BW_LIMIT_LUXELS);
}

bool bw_make_charts(bw_light_baker *baker, bw_error *error)
{
    baker->charts = BW_NEW(bw_chart, baker->bsp->face_count);
    position_faces(baker);
    return choose_charts(baker, error) && triangulate_faces(baker, error);
}

typedef struct {
    bw_vec3 position;
    float uv[2];
} corner;

typedef struct {
    float size;
    bw_vec3 normal;
    void (*visit)(void *context, const bw_radiosity_patch *patch);
    void *context;
} subdivision;

static float squared_distance(bw_vec3 a, bw_vec3 b)
{
    return bw_dot(bw_sub(a, b), bw_sub(a, b));
}

/// Halves the longest edge until it is short enough.
static void subdivide_triangle(const subdivision *job, const corner corners[3], float area)
{
    int longest = 0;
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = squared_distance(corners[i].position, corners[(i + 1) % 3].position);
        longest = lengths[i] > lengths[longest] ? i : longest;
    }
    corner a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    if (lengths[longest] > job->size * job->size) {
        corner half = {bw_lerp(a.position, b.position, 0.5f), {(a.uv[0] + b.uv[0]) / 2, (a.uv[1] + b.uv[1]) / 2}};
        subdivide_triangle(job, (corner[]){a, half, c}, area / 2);
        subdivide_triangle(job, (corner[]){half, b, c}, area / 2);
        return;
    }
    bw_radiosity_patch patch = {{a.position, b.position, c.position}, .normal = job->normal, .area = area};
    patch.centre = bw_scale(bw_add(bw_add(a.position, b.position), c.position), 1.0f / 3);
    for (int dim = 0; dim < 2; dim++)
        patch.uv[dim] = (a.uv[dim] + b.uv[dim] + c.uv[dim]) / 3;
    job->visit(job->context, &patch);
}

void bw_subdivide_chart(const bw_chart *chart, float size,
                        void (*visit)(void *context, const bw_radiosity_patch *patch), void *context)
{
    // Far from the origin, floats cannot halve a short edge.
    float reach = bw_max_channel(bw_vec_max(chart->bounds.max, bw_scale(chart->bounds.min, -1)));
    size = fmaxf(size, reach * 16 * FLT_EPSILON);
    for (uint32_t first = 0; first + 2 < chart->index_count; first += 3) {
        corner corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const bw_vertex *vertex = &chart->vertices[chart->indices[first + i]];
            // With no chart, the triangle's first vertex lights all of it.
            corners[i] = (corner){vertex->position, {(float)chart->indices[first], 0}};
            for (int dim = 0; dim < 2 && chart->unwrapped; dim++)
                corners[i].uv[dim] = vertex->lightmap[dim] - (float)chart->luxels.first[dim];
        }
        bw_vec3 front = bw_cross(bw_sub(corners[2].position, corners[0].position),
                                 bw_sub(corners[1].position, corners[0].position));
        if (bw_length(front) > 1e-3f)
            subdivide_triangle(&(subdivision){size, bw_normalize(front), visit, context}, corners,
                               bw_length(front) / 2);
    }
}

float bw_radiosity_patch_size(const bw_light_baker *baker, float minimum)
{
    double total = 0;
    for (uint32_t face = 0; face < baker->bsp->face_count; face++) {
        const bw_chart *chart = &baker->charts[face];
        if (baker->materials[baker->bsp->faces[face].shader].is_sky)
            continue;
        // By edges and not by area, since a sliver makes many patches too.
        for (uint32_t first = 0; first + 2 < chart->index_count; first += 3)
            for (uint32_t i = 1; i < 3; i++)
                total += squared_distance(chart->vertices[chart->indices[first]].position,
                                          chart->vertices[chart->indices[first + i]].position);
    }
    return fmaxf(minimum, (float)sqrt(total / MAX_RADIOSITY_PATCHES));
}
