// Finds a place in the open for each point of a lattice, including those past a face's edge or under a wall.
#include "compile/light/baker.h"

#define INSET 0.5f       // how far from an edge or a wall a sample stays
#define MESH_LIFT 2.0f   // a model's normals are rough
#define LONG_NUDGE 0.45f // of a texel
#define CURVE_TEXEL 8.0f // near enough for a nudge
#define COVER_REACH 2.0f // texels

typedef struct {
    const bw_shadow_world *occluders;
    const bw_sheet *sheet;
    uint32_t triangle, blocker; ///< the last of each, to be tried first
} placer;

/// A point of a triangle, by the weights of its corners.
typedef struct {
    const bw_vertex *corners[3];
    float weights[3];
} blend;

bw_lattice bw_lattice_over(const bw_sheet *sheet, float step, uint32_t margin)
{
    bw_lattice lattice = {.step = step};
    for (int way = 0; way < 2; way++) {
        double first = sheet->texels.first[way], last = first + sheet->texels.size[way] - 1;
        lattice.first[way] = (int32_t)floor(first / step) - (int32_t)margin;
        lattice.size[way] = (uint32_t)(ceil(last / step) - floor(first / step)) + 1 + 2 * margin;
    }
    return lattice;
}

static bw_sample sample_of(const blend *at)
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

static blend triangle_at(const bw_sheet *sheet, uint32_t first)
{
    const uint32_t *indices = sheet->indices + first;
    return (blend){
        .corners = {&sheet->vertices[indices[0]], &sheet->vertices[indices[1]], &sheet->vertices[indices[2]]}};
}

/// Sets the weights if the triangle holds the place.
static bool holds(blend *triangle, const float place[2])
{
    float total = 0;
    for (int i = 0; i < 3; i++) {
        const float *a = triangle->corners[(i + 1) % 3]->lightmap, *b = triangle->corners[(i + 2) % 3]->lightmap;
        triangle->weights[i] = (a[0] - place[0]) * (b[1] - place[1]) - (a[1] - place[1]) * (b[0] - place[0]);
        total += triangle->weights[i];
    }
    if (fabsf(total) < 1e-6f)
        return false;
    for (int i = 0; i < 3; i++)
        triangle->weights[i] /= total;
    return triangle->weights[0] > 0 && triangle->weights[1] > 0 && triangle->weights[2] > 0;
}

/// The polygon's nearest point to a place in its chart. Returns whether that is the place itself, clear of any edge.
static bool nearest_on_polygon(placer *work, const float place[2], blend *nearest)
{
    const bw_sheet *sheet = work->sheet;
    float least = FLT_MAX;
    *nearest = triangle_at(sheet, 0);
    for (uint32_t tried = 0, first = work->triangle; tried < sheet->index_count; tried += 3) {
        blend triangle = triangle_at(sheet, first);
        if (holds(&triangle, place)) {
            work->triangle = first;
            *nearest = triangle;
            return true;
        }
        for (int i = 0; i < 3; i++) {
            const float *a = triangle.corners[i]->lightmap, *b = triangle.corners[(i + 1) % 3]->lightmap;
            bw_vec3 edge = {b[0] - a[0], b[1] - a[1], 0}, offset = {place[0] - a[0], place[1] - a[1], 0};
            float along = bw_clamp(bw_dot(edge, offset) / (bw_dot(edge, edge) + 1e-12f), 0, 1);
            bw_vec3 gap = bw_add_scaled(offset, edge, -along);
            if (bw_dot(gap, gap) < least) {
                least = bw_dot(gap, gap);
                *nearest = triangle;
                nearest->weights[i] = 1 - along;
                nearest->weights[(i + 1) % 3] = along;
                nearest->weights[(i + 2) % 3] = 0;
            }
        }
        first = first + 3 < sheet->index_count ? first + 3 : 0;
    }
    return false;
}

/// Moves a point of a triangle a little towards its middle.
static bw_vec3 inset(const blend *at, bw_vec3 point)
{
    bw_vec3 sum = bw_add(bw_add(at->corners[0]->position, at->corners[1]->position), at->corners[2]->position);
    bw_vec3 inward = bw_sub(bw_scale(sum, 1.0f / 3), point);
    return bw_add_scaled(point, inward, INSET / fmaxf(bw_length(inward), INSET));
}

static bool is_in_brush(placer *work, bw_vec3 point)
{
    return bw_ray_hits_brush(work->occluders, point, point, &work->blocker);
}

/// Walls often stand right on the lattice, so a short step is tried before a long one.
static void dig_out(placer *work, bw_sample *sample, const bw_vec3 across[2])
{
    sample->buried = is_in_brush(work, sample->position);
    for (uint32_t attempt = 0; attempt < 8 && sample->buried; attempt++) {
        bw_vec3 moved = sample->position;
        for (uint32_t way = 0; way < 2; way++) {
            bw_vec3 step = attempt < 4 ? bw_scale(bw_normalize(across[way]), INSET) : bw_scale(across[way], LONG_NUDGE);
            moved = bw_add_scaled(moved, step, attempt >> way & 1 ? -1 : 1);
        }
        sample->buried = is_in_brush(work, moved);
        if (!sample->buried)
            sample->position = moved;
    }
}

static void dig_out_of_curve(placer *work, bw_sample *sample)
{
    bw_vec3 across[2];
    bw_tangents(sample->normal, across);
    dig_out(work, sample, (bw_vec3[]){bw_scale(across[0], CURVE_TEXEL), bw_scale(across[1], CURVE_TEXEL)});
}

/// Whether a pillar or a moulding, made of patches or a model, covers the sample within a texel of its rim. Its
/// darkness would show there as a fringe. One ray is not enough, since it may have gone in at an open end.
static bool is_just_covered(const placer *work, const bw_sample *sample)
{
    uint32_t backs = 0;
    for (uint32_t ray = 0; ray < 4 && ray < 3 + backs; ray++) {
        bw_vec3 way = bw_scale(work->sheet->across[ray % 2], ray < 2 ? COVER_REACH : -COVER_REACH);
        way = bw_add_scaled(way, sample->normal, bw_length(way) / 2);
        backs += bw_ray_hits_back_face(work->occluders, sample->position, bw_add(sample->position, way));
    }
    return backs >= 2;
}

/// A place past the edge is measured where it truly is, as a neighbouring face does, unless a wall is in the way.
static bw_sample place_on_polygon(placer *work, const float place[2])
{
    blend at;
    bool inside = nearest_on_polygon(work, place, &at);
    bw_sample sample = sample_of(&at);
    bw_vec3 on_face = sample.position, lift = bw_scale(sample.normal, BW_LIFT);
    sample.position = bw_add(on_face, lift);
    if (!inside) {
        bw_vec3 near = bw_add(inset(&at, on_face), lift), far = sample.position;
        for (int way = 0; way < 2; way++) {
            float gap = 0;
            for (int i = 0; i < 3; i++)
                gap += (place[way] - at.corners[i]->lightmap[way]) * at.weights[i];
            far = bw_add_scaled(far, work->sheet->across[way], gap);
        }
        bw_vec3 beyond = bw_add_scaled(far, bw_normalize(bw_sub(far, near)), INSET);
        uint32_t blocker = BW_NONE;
        sample.position = bw_strongest(bw_shadow_ray(work->occluders, near, beyond, &blocker)) > 0 ? far : near;
    }
    dig_out(work, &sample, work->sheet->across);
    sample.buried = sample.buried || is_just_covered(work, &sample);
    return sample;
}

/// The cell of a patch's grid that holds a place, one way, and how far through it that is.
static uint32_t find_cell(const bw_vertex *line, uint32_t stride, uint32_t count, int way, float place, float *through)
{
    uint32_t cell = 0;
    while (cell + 2 < count && line[(cell + 1) * stride].lightmap[way] <= place)
        cell++;
    float low = line[cell * stride].lightmap[way], high = line[(cell + 1) * stride].lightmap[way];
    *through = bw_clamp((place - low) / (high - low + 1e-12f), 0, 1);
    return cell;
}

static bw_sample place_on_patch(placer *work, const float place[2])
{
    const bw_sheet *sheet = work->sheet;
    float u, v;
    uint32_t width = sheet->grid.width, column = find_cell(sheet->vertices, 1, width, 0, place[0], &u);
    uint32_t row = find_cell(sheet->vertices, width, sheet->grid.height, 1, place[1], &v);
    const bw_vertex *here = &sheet->vertices[row * width + column], *below = here + width;
    blend at = u + v <= 1 ? (blend){{here, here + 1, below}, {1 - u - v, u, v}}
                          : (blend){{below + 1, below, here + 1}, {u + v - 1, 1 - u, 1 - v}};
    bw_sample sample = sample_of(&at);
    // The true curve bulges past its triangles. Measuring out there keeps their corners from shading each other.
    float bulge = 0;
    for (int i = 0; i < 3; i++)
        bulge += at.weights[i] * bw_dot(bw_sub(at.corners[i]->position, sample.position), at.corners[i]->normal);
    sample.position = bw_add_scaled(inset(&at, sample.position), sample.normal, BW_LIFT + fmaxf(bulge, 0));
    dig_out_of_curve(work, &sample);
    return sample;
}

static bw_sample place_on_vertex(placer *work, const bw_vertex *vertex)
{
    bw_vec3 normal = bw_normalize(vertex->normal);
    bw_sample sample = {.position = bw_add_scaled(vertex->position, normal, MESH_LIFT), .normal = normal};
    dig_out_of_curve(work, &sample);
    return sample;
}

bw_sample *bw_place_samples(const bw_light_baker *lighting, const bw_sheet *sheet, const bw_lattice *lattice)
{
    placer work = {lighting->occluders, sheet, 0, BW_NONE};
    bw_sample *samples = bw_resize(NULL, bw_lattice_count(lattice), sizeof *samples), *sample = samples;
    for (uint32_t row = 0; row < lattice->size[1]; row++) {
        for (uint32_t column = 0; column < lattice->size[0]; column++, sample++) {
            int32_t u = lattice->first[0] + (int32_t)column, v = lattice->first[1] + (int32_t)row;
            const float place[2] = {(float)u * lattice->step, (float)v * lattice->step};
            *sample = !sheet->charted     ? place_on_vertex(&work, &sheet->vertices[column])
                      : sheet->grid.width ? place_on_patch(&work, place)
                                          : place_on_polygon(&work, place);
            sample->phase = sheet->charted ? (uint8_t)((u & 1) + 2 * (v & 1)) : 0;
        }
    }
    return samples;
}
