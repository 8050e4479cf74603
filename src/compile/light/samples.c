// Maps each point of a chart's lattice to a position and a normal in the world (q3map2: MapRawLightmap).
//
// The position is lifted off the surface. Points past the face's edge are needed too, since filtering reads them. One
// that lands inside a brush is nudged sideways, and is marked as occluded if that does not get it out.
#include "compile/light/charts.h"

#define INSET 0.5f       // how far from an edge or a wall a sample stays
#define MESH_LIFT 2.0f   // a model's normals are rough
#define LONG_NUDGE 0.45f // of a luxel
#define CURVE_LUXEL 8.0f // near enough for a nudge
#define COVER_REACH 2.0f // luxels

typedef struct {
    const bw_shadow_world *shadows;
    const bw_chart *chart;
    uint32_t triangle, blocker; ///< the last of each, to be tried first
} sample_mapper;

/// A point of a triangle, by the weights of its corners.
typedef struct {
    const bw_vertex *corners[3];
    float weights[3];
} barycentric;

bw_lattice bw_lattice_over(const bw_chart *chart, float step, uint32_t margin)
{
    bw_lattice lattice = {.step = step};
    for (int dim = 0; dim < 2; dim++) {
        double first = chart->luxels.first[dim], last = first + chart->luxels.size[dim] - 1;
        lattice.first[dim] = (int32_t)floor(first / step) - (int32_t)margin;
        lattice.size[dim] = (uint32_t)(ceil(last / step) - floor(first / step)) + 1 + 2 * margin;
    }
    return lattice;
}

static bw_sample sample_of(const barycentric *at)
{
    bw_sample sample = {0};
    for (int i = 0; i < 3; i++) {
        bw_vec3 offset = bw_sub(at->corners[i]->position, at->corners[0]->position);
        sample.position = bw_add_scaled(sample.position, offset, at->weights[i]);
        sample.normal = bw_add_scaled(sample.normal, at->corners[i]->normal, at->weights[i]);
    }
    sample.position = bw_add(sample.position, at->corners[0]->position);
    sample.normal = bw_normalize(sample.normal);
    return sample;
}

static barycentric triangle_at(const bw_chart *chart, uint32_t first)
{
    const uint32_t *indices = chart->indices + first;
    return (barycentric){
        .corners = {&chart->vertices[indices[0]], &chart->vertices[indices[1]], &chart->vertices[indices[2]]}};
}

/// Sets the weights if the triangle contains `uv`.
static bool triangle_contains(barycentric *triangle, const float uv[2])
{
    float total = 0;
    for (int i = 0; i < 3; i++) {
        const float *a = triangle->corners[(i + 1) % 3]->lightmap, *b = triangle->corners[(i + 2) % 3]->lightmap;
        triangle->weights[i] = (a[0] - uv[0]) * (b[1] - uv[1]) - (a[1] - uv[1]) * (b[0] - uv[0]);
        total += triangle->weights[i];
    }
    if (fabsf(total) < 1e-6f)
        return false;
    for (int i = 0; i < 3; i++)
        triangle->weights[i] /= total;
    return triangle->weights[0] > 0 && triangle->weights[1] > 0 && triangle->weights[2] > 0;
}

/// The polygon's nearest point to `uv` in its chart. Returns whether `uv` is inside, clear of any edge.
static bool nearest_on_polygon(sample_mapper *mapper, const float uv[2], barycentric *nearest)
{
    const bw_chart *chart = mapper->chart;
    float nearest_squared = FLT_MAX;
    *nearest = triangle_at(chart, 0);
    for (uint32_t tried = 0, first = mapper->triangle; tried < chart->index_count; tried += 3) {
        barycentric triangle = triangle_at(chart, first);
        if (triangle_contains(&triangle, uv)) {
            mapper->triangle = first;
            *nearest = triangle;
            return true;
        }
        for (int i = 0; i < 3; i++) {
            const float *a = triangle.corners[i]->lightmap, *b = triangle.corners[(i + 1) % 3]->lightmap;
            bw_vec3 edge = {b[0] - a[0], b[1] - a[1], 0}, offset = {uv[0] - a[0], uv[1] - a[1], 0};
            float along = bw_clamp(bw_dot(edge, offset) / (bw_dot(edge, edge) + 1e-12f), 0, 1);
            bw_vec3 gap = bw_add_scaled(offset, edge, -along);
            if (bw_dot(gap, gap) < nearest_squared) {
                nearest_squared = bw_dot(gap, gap);
                *nearest = triangle;
                nearest->weights[i] = 1 - along;
                nearest->weights[(i + 1) % 3] = along;
                nearest->weights[(i + 2) % 3] = 0;
            }
        }
        first = first + 3 < chart->index_count ? first + 3 : 0;
    }
    return false;
}

/// Moves a point of a triangle a little towards its middle.
static bw_vec3 inset(const barycentric *at, bw_vec3 point)
{
    bw_vec3 sum = bw_add(bw_add(at->corners[0]->position, at->corners[1]->position), at->corners[2]->position);
    bw_vec3 inward = bw_sub(bw_scale(sum, 1.0f / 3), point);
    return bw_add_scaled(point, inward, INSET / fmaxf(bw_length(inward), INSET));
}

static bool is_in_brush(sample_mapper *mapper, bw_vec3 point)
{
    return bw_ray_hits_brush(mapper->shadows, point, point, &mapper->blocker);
}

/// Walls often stand right on the lattice, so a short step is tried before a long one.
static void nudge_out_of_solid(sample_mapper *mapper, bw_sample *sample, const bw_vec3 steps[2])
{
    sample->occluded = is_in_brush(mapper, sample->position);
    for (uint32_t attempt = 0; attempt < 8 && sample->occluded; attempt++) {
        bw_vec3 moved = sample->position;
        for (uint32_t dim = 0; dim < 2; dim++) {
            bw_vec3 step = attempt < 4 ? bw_scale(bw_normalize(steps[dim]), INSET) : bw_scale(steps[dim], LONG_NUDGE);
            moved = bw_add_scaled(moved, step, attempt >> dim & 1 ? -1 : 1);
        }
        sample->occluded = is_in_brush(mapper, moved);
        if (!sample->occluded)
            sample->position = moved;
    }
}

static void nudge_along_tangents(sample_mapper *mapper, bw_sample *sample)
{
    bw_vec3 steps[2];
    bw_tangents(sample->normal, steps);
    nudge_out_of_solid(mapper, sample, (bw_vec3[]){bw_scale(steps[0], CURVE_LUXEL), bw_scale(steps[1], CURVE_LUXEL)});
}

/// Whether a pillar or a moulding, made of patches or a model, covers the sample within a luxel of its rim. Its
/// darkness would show there as a fringe. One ray is not enough, since it may have gone in at an open end.
static bool is_under_mesh(const sample_mapper *mapper, const bw_sample *sample)
{
    uint32_t backs = 0;
    for (uint32_t ray = 0; ray < 4 && ray < 3 + backs; ray++) {
        bw_vec3 probe = bw_scale(mapper->chart->luxel_steps[ray % 2], ray < 2 ? COVER_REACH : -COVER_REACH);
        probe = bw_add_scaled(probe, sample->normal, bw_length(probe) / 2);
        backs += bw_ray_hits_back_face(mapper->shadows, sample->position, bw_add(sample->position, probe));
    }
    return backs >= 2;
}

/// A point past the edge is sampled where it really is, as on a neighbouring face, unless a wall is in the way.
static bw_sample map_polygon_sample(sample_mapper *mapper, const float uv[2])
{
    barycentric at;
    bool inside = nearest_on_polygon(mapper, uv, &at);
    bw_sample sample = sample_of(&at);
    bw_vec3 on_face = sample.position, lift = bw_scale(sample.normal, BW_SAMPLE_LIFT);
    sample.position = bw_add(on_face, lift);
    if (!inside) {
        bw_vec3 near = bw_add(inset(&at, on_face), lift), far = sample.position;
        for (int dim = 0; dim < 2; dim++) {
            float gap = 0;
            for (int i = 0; i < 3; i++)
                gap += (uv[dim] - at.corners[i]->lightmap[dim]) * at.weights[i];
            far = bw_add_scaled(far, mapper->chart->luxel_steps[dim], gap);
        }
        bw_vec3 beyond = bw_add_scaled(far, bw_normalize(bw_sub(far, near)), INSET);
        uint32_t blocker = BW_NONE;
        sample.position = bw_max_channel(bw_shadow_ray(mapper->shadows, near, beyond, &blocker)) > 0 ? far : near;
    }
    nudge_out_of_solid(mapper, &sample, mapper->chart->luxel_steps);
    sample.occluded = sample.occluded || is_under_mesh(mapper, &sample);
    return sample;
}

/// The cell of a patch's grid that holds `uv` along one dimension, and the fraction of the way through it.
static uint32_t find_cell(const bw_vertex *line, uint32_t stride, uint32_t count, int dim, float uv, float *fraction)
{
    uint32_t cell = 0;
    while (cell + 2 < count && line[(cell + 1) * stride].lightmap[dim] <= uv)
        cell++;
    float low = line[cell * stride].lightmap[dim], high = line[(cell + 1) * stride].lightmap[dim];
    *fraction = bw_clamp((uv - low) / (high - low + 1e-12f), 0, 1);
    return cell;
}

static bw_sample map_patch_sample(sample_mapper *mapper, const float uv[2])
{
    const bw_chart *chart = mapper->chart;
    float u, v;
    uint32_t width = chart->grid.width, column = find_cell(chart->vertices, 1, width, 0, uv[0], &u);
    uint32_t row = find_cell(chart->vertices, width, chart->grid.height, 1, uv[1], &v);
    const bw_vertex *here = &chart->vertices[row * width + column], *below = here + width;
    barycentric at = u + v <= 1 ? (barycentric){{here, here + 1, below}, {1 - u - v, u, v}}
                                : (barycentric){{below + 1, below, here + 1}, {u + v - 1, 1 - u, 1 - v}};
    bw_sample sample = sample_of(&at);
    // The true curve bulges past its triangles. Measuring out there keeps their corners from shading each other.
    float bulge = 0;
    for (int i = 0; i < 3; i++)
        bulge += at.weights[i] * bw_dot(bw_sub(at.corners[i]->position, sample.position), at.corners[i]->normal);
    sample.position = bw_add_scaled(inset(&at, sample.position), sample.normal, BW_SAMPLE_LIFT + fmaxf(bulge, 0));
    nudge_along_tangents(mapper, &sample);
    return sample;
}

static bw_sample map_vertex_sample(sample_mapper *mapper, const bw_vertex *vertex)
{
    bw_vec3 normal = bw_normalize(vertex->normal);
    bw_sample sample = {.position = bw_add_scaled(vertex->position, normal, MESH_LIFT), .normal = normal};
    nudge_along_tangents(mapper, &sample);
    return sample;
}

bw_sample *bw_map_samples(const bw_light_baker *baker, const bw_chart *chart, const bw_lattice *lattice)
{
    sample_mapper mapper = {baker->shadows, chart, 0, BW_NONE};
    bw_sample *samples = bw_resize(NULL, bw_lattice_count(lattice), sizeof *samples), *sample = samples;
    for (uint32_t row = 0; row < lattice->size[1]; row++) {
        for (uint32_t column = 0; column < lattice->size[0]; column++, sample++) {
            int32_t u = lattice->first[0] + (int32_t)column, v = lattice->first[1] + (int32_t)row;
            const float uv[2] = {(float)u * lattice->step, (float)v * lattice->step};
            *sample = !chart->unwrapped   ? map_vertex_sample(&mapper, &chart->vertices[column])
                      : chart->grid.width ? map_patch_sample(&mapper, uv)
                                          : map_polygon_sample(&mapper, uv);
            sample->phase = chart->unwrapped ? (uint8_t)((u & 1) + 2 * (v & 1)) : 0;
        }
    }
    return samples;
}
