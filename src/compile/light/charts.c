// Lays a chart of texels over each face. A polygon's texels lie on a lattice that is fixed in the world, so
// neighbours in one plane measure the same points and show no seam.
#include "base/limits.h"
#include "compile/light/baker.h"

#define DRAFT_SPACING 16.0f
#define FINE_SPACING 8.0f
#define GROWTH 1.25f
#define SNAP 0.002f // of a texel: an edge this near to a row needs no further one

enum {
    UNSTORED_SIDE = 8, // a chart that only colours vertices
    MAX_CRUMBS = 1 << 21,
};

static bw_vec3 normal_of(const bw_face *face, const bw_vertex *vertices)
{
    bw_vec3 sum = face->normal;
    for (uint32_t i = 0; i < face->vertex_count; i++)
        sum = bw_add(sum, vertices[i].normal);
    return bw_length(sum) > 1e-3f ? bw_normalize(sum) : (bw_vec3){0, 0, 1};
}

static void chart_polygon(bw_sheet *sheet, const bw_face *face, bw_vertex *vertices, float spacing, uint32_t most)
{
    bw_vec3 normal = normal_of(face, vertices);
    int main = bw_main_axis(normal);
    for (int way = 0; way < 2; way++) {
        int axis = (main + 1 + way) % 3;
        float low = bw_component(sheet->bounds.min, axis), high = bw_component(sheet->bounds.max, axis), step = spacing;
        while (ceilf(high / step - SNAP) - floorf(low / step + SNAP) >= (float)most)
            step *= GROWTH;
        float first = floorf(low / step + SNAP), last = fmaxf(ceilf(high / step - SNAP), first);
        sheet->texels.first[way] = (int32_t)first;
        sheet->texels.size[way] = (uint32_t)(last - first) + 1;
        float slope = -bw_component(normal, axis) / bw_component(normal, main);
        sheet->across[way] = bw_add(bw_axis_vector(axis, step), bw_axis_vector(main, step * slope));
        for (uint32_t i = 0; i < face->vertex_count; i++) {
            float place = bw_component(bw_add(vertices[i].position, sheet->offset), axis) / step;
            vertices[i].lightmap[way] = bw_clamp(place, first, last);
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

static void chart_patch(bw_sheet *sheet, const bw_face *face, bw_vertex *points, float spacing, uint32_t most)
{
    const uint32_t counts[2] = {face->patch_width, face->patch_height}, strides[2] = {1, face->patch_width};
    for (int way = 0; way < 2; way++) {
        uint32_t count = counts[way], along = strides[way], across = strides[!way];
        float reached[BW_LIMIT_PATCH_SIDE] = {0};
        for (uint32_t i = 0; i + 2 < count; i += 2) {
            float length = span_length(points + i * along, along, across, counts[!way]);
            reached[i + 1] = reached[i] + length / 2;
            reached[i + 2] = reached[i] + length;
        }
        // A tight curve turns from the light within a short way, so each span gets two texels at least.
        float last = bw_clamp(fmaxf(ceilf(reached[count - 1] / spacing), (float)count - 1), 1, (float)most - 1);
        sheet->texels.size[way] = (uint32_t)last + 1;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < counts[!way]; k++)
                points[i * along + k * across].lightmap[way] = reached[i] / reached[count - 1] * last;
    }
}

/// Returns the number of texels.
static uint64_t chart_faces(bw_light_baker *lighting, float spacing)
{
    bw_bsp *bsp = lighting->bsp;
    uint64_t total = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        const bw_face *face = &bsp->faces[i];
        const bw_light_material *finish = &lighting->finishes[face->shader];
        bw_sheet *sheet = &lighting->sheets[i];
        if (finish->shows_no_light || !face->vertex_count)
            continue;
        sheet->charted = face->type == BW_FACE_PATCH || (face->type == BW_FACE_POLYGON && face->index_count);
        sheet->stored = sheet->charted && finish->wants_lightmap;
        sheet->texels = (bw_lattice){.size = {face->vertex_count, 1}, .step = 1};
        if (sheet->charted)
            (face->type == BW_FACE_PATCH ? chart_patch : chart_polygon)(
                sheet, face, bsp->vertices + face->first_vertex, spacing, sheet->stored ? BW_PAGE_SIDE : UNSTORED_SIDE);
        total += bw_lattice_count(&sheet->texels);
    }
    return total;
}

static bool choose_charts(bw_light_baker *lighting, bw_error *error)
{
    const bw_light_options *options = lighting->options;
    float scale = bw_entity_number(bw_worldspawn(options->entities), "_lightmapscale", 1);
    float wanted = fmaxf((options->fast ? DRAFT_SPACING : FINE_SPACING) * (scale > 0 ? scale : 1), 1), spacing = wanted;
    for (; chart_faces(lighting, spacing) > BW_LIMIT_LUXELS; spacing *= GROWTH)
        if (spacing > BW_LIMIT_COORDINATE)
            return bw_fail(error, BW_LIMIT, "its faces need more than the limit of %d points of light",
                           BW_LIMIT_LUXELS);
    if (spacing > wanted)
        bw_notes_add(options->notes, BW_WARNING, "coarse-light", "worldspawn",
                     "lightmap texels are %.0f units wide instead of %.0f, to stay within the limit of %d",
                     (double)spacing, (double)wanted, BW_LIMIT_LUXELS);
    return true;
}

static void place_faces(bw_light_baker *lighting)
{
    const bw_bsp *bsp = lighting->bsp;
    const bw_entities *entities = lighting->options->entities;
    for (const bw_entity *entity = entities->items; entity < entities->items + entities->count; entity++) {
        if (entity->model >= bsp->model_count)
            continue;
        const bw_model *model = &bsp->models[entity->model];
        for (uint32_t i = model->first_face; i < model->first_face + model->face_count; i++)
            lighting->sheets[i] =
                (bw_sheet){.model = entity->model, .offset = bw_entity_vector(entity, "origin", (bw_vec3){0})};
    }
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        bw_bounds bounds = bw_bounds_empty();
        for (uint32_t k = 0; k < bsp->faces[i].vertex_count; k++)
            bounds = bw_bounds_add_point(bounds, bsp->vertices[bsp->faces[i].first_vertex + k].position);
        lighting->sheets[i].bounds = bw_bounds_translate(bounds, lighting->sheets[i].offset);
    }
}

static void cut_face(const bw_bsp *bsp, const bw_tessellation *cuts, uint32_t index, bw_sheet *sheet)
{
    const bw_face *face = &bsp->faces[index];
    if (face->type == BW_FACE_PATCH) {
        sheet->vertex_count = sheet->grid.width * sheet->grid.height;
        sheet->index_count = (sheet->grid.width - 1) * (sheet->grid.height - 1) * 6;
        sheet->vertices = BW_NEW(bw_vertex, sheet->vertex_count);
        sheet->indices = BW_NEW(uint32_t, sheet->index_count);
        bw_patch_grid(bsp, cuts, index, sheet->vertices);
        bw_grid_triangles(sheet->grid, sheet->indices);
    } else {
        sheet->vertex_count = face->vertex_count;
        sheet->index_count = face->index_count;
        sheet->vertices = bw_duplicate(bsp->vertices + face->first_vertex, face->vertex_count, sizeof(bw_vertex));
        sheet->indices = bw_duplicate(bsp->indices + face->first_index, face->index_count, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < sheet->vertex_count; i++)
        sheet->vertices[i].position = bw_add(sheet->vertices[i].position, sheet->offset);
}

static bool cut_faces(bw_light_baker *lighting, bw_error *error)
{
    const bw_bsp *bsp = lighting->bsp;
    bw_tessellation cuts = bw_tessellation_create(bsp);
    uint64_t total = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++) {
        bw_sheet *sheet = &lighting->sheets[i];
        if (bsp->faces[i].type == BW_FACE_PATCH)
            sheet->grid = bw_patch_grid_size(bsp, &cuts, i);
        total += (uint64_t)sheet->grid.width * sheet->grid.height;
    }
    bool fits = total <= BW_LIMIT_LUXELS;
    for (uint32_t i = 0; i < bsp->face_count && fits; i++)
        cut_face(bsp, &cuts, i, &lighting->sheets[i]);
    bw_tessellation_free(&cuts);
    return fits || bw_fail(error, BW_LIMIT, "its patches are past the limit of %d points to light", BW_LIMIT_LUXELS);
}

bool bw_make_sheets(bw_light_baker *lighting, bw_error *error)
{
    lighting->sheets = BW_NEW(bw_sheet, lighting->bsp->face_count);
    place_faces(lighting);
    return choose_charts(lighting, error) && cut_faces(lighting, error);
}

typedef struct {
    bw_vec3 position;
    float place[2];
} corner;

typedef struct {
    float size;
    bw_vec3 normal;
    void (*visit)(void *context, const bw_crumb *crumb);
    void *context;
} crumbling;

static float squared_distance(bw_vec3 a, bw_vec3 b)
{
    return bw_dot(bw_sub(a, b), bw_sub(a, b));
}

/// Halves the longest edge until it is short enough.
static void crumble_triangle(const crumbling *job, const corner corners[3], float area)
{
    int longest = 0;
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = squared_distance(corners[i].position, corners[(i + 1) % 3].position);
        longest = lengths[i] > lengths[longest] ? i : longest;
    }
    corner a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    if (lengths[longest] > job->size * job->size) {
        corner half = {bw_lerp(a.position, b.position, 0.5f),
                       {(a.place[0] + b.place[0]) / 2, (a.place[1] + b.place[1]) / 2}};
        crumble_triangle(job, (corner[]){a, half, c}, area / 2);
        crumble_triangle(job, (corner[]){half, b, c}, area / 2);
        return;
    }
    bw_crumb crumb = {{a.position, b.position, c.position}, .normal = job->normal, .area = area};
    crumb.middle = bw_scale(bw_add(bw_add(a.position, b.position), c.position), 1.0f / 3);
    for (int way = 0; way < 2; way++)
        crumb.place[way] = (a.place[way] + b.place[way] + c.place[way]) / 3;
    job->visit(job->context, &crumb);
}

void bw_crumble(const bw_sheet *sheet, float size, void (*visit)(void *context, const bw_crumb *crumb), void *context)
{
    // Far from the origin, floats cannot halve a short edge.
    float reach = bw_strongest(bw_vec_max(sheet->bounds.max, bw_scale(sheet->bounds.min, -1)));
    size = fmaxf(size, reach * 16 * FLT_EPSILON);
    for (uint32_t first = 0; first + 2 < sheet->index_count; first += 3) {
        corner corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const bw_vertex *vertex = &sheet->vertices[sheet->indices[first + i]];
            // With no chart, the triangle's first vertex speaks for all of it.
            corners[i] = (corner){vertex->position, {(float)sheet->indices[first], 0}};
            for (int way = 0; way < 2 && sheet->charted; way++)
                corners[i].place[way] = vertex->lightmap[way] - (float)sheet->texels.first[way];
        }
        bw_vec3 front = bw_cross(bw_sub(corners[2].position, corners[0].position),
                                 bw_sub(corners[1].position, corners[0].position));
        if (bw_length(front) > 1e-3f)
            crumble_triangle(&(crumbling){size, bw_normalize(front), visit, context}, corners, bw_length(front) / 2);
    }
}

float bw_crumb_size(const bw_light_baker *lighting, float least)
{
    double total = 0;
    for (uint32_t face = 0; face < lighting->bsp->face_count; face++) {
        const bw_sheet *sheet = &lighting->sheets[face];
        if (lighting->finishes[lighting->bsp->faces[face].shader].is_sky)
            continue;
        // By edges and not by area, since a sliver makes many crumbs too.
        for (uint32_t first = 0; first + 2 < sheet->index_count; first += 3)
            for (uint32_t i = 1; i < 3; i++)
                total += squared_distance(sheet->vertices[sheet->indices[first]].position,
                                          sheet->vertices[sheet->indices[first + i]].position);
    }
    return fmaxf(least, (float)sqrt(total / MAX_CRUMBS));
}
