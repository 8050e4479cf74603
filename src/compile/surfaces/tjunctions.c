// T-junction fixing, and triangulation by ear clipping (q3map2: FixTJunctions).
//
// Where a face's corner lies on another's edge, rounding opens a sparkling crack unless that edge has a vertex there
// too. All corners are sorted along each axis. An edge searches the axis on which its range holds the fewest, and takes
// in those that lie on it.
#include "base/limits.h"
#include "compile/surfaces/surfaces.h"

#include <assert.h>

/// MAX_FACE_VERTICES is Quake III's limit for a polygon.
enum { MAX_FACE_VERTICES = 64, MAX_RING_POINTS = 512 };

/// A corner, with the key that it is sorted by.
typedef struct {
    double key;
    bw_dvec3 point;
} keyed_point;

typedef BW_ARRAY(keyed_point) keyed_points;

typedef struct {
    keyed_points corners[3]; ///< each once, sorted along each axis
    keyed_points found;      ///< on one edge, by distance along it
    bw_points ring;
} junction_fixer;

// Corners that were reached by different cuts must come out as the same floats.
static bw_dvec3 snapped(bw_dvec3 point)
{
    return (bw_dvec3){rint(point.x * 128) / 128, rint(point.y * 128) / 128, rint(point.z * 128) / 128};
}

static int compare_points(const void *a, const void *b)
{
    const keyed_point *p = a, *q = b;
    const double first[] = {p->key, p->point.x, p->point.y, p->point.z};
    const double second[] = {q->key, q->point.x, q->point.y, q->point.z};
    for (int i = 0; i < 4; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

static keyed_points sort_corners(const bw_face_winding *pieces, uint32_t count, int axis)
{
    keyed_points list = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < pieces[i].winding.count; k++) {
            bw_dvec3 point = snapped(pieces[i].winding.points[k]);
            BW_PUSH(list, (keyed_point){bw_dcomponent(point, axis), point});
        }
    }
    bw_sort(list.items, list.count, sizeof *list.items, compare_points);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++)
        if (!kept || compare_points(&list.items[kept - 1], &list.items[i]) != 0)
            list.items[kept++] = list.items[i];
    list.count = kept;
    return list;
}

static const keyed_point *lower_bound(keyed_points list, double key)
{
    uint32_t low = 0, high = list.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (list.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return list.items + low;
}

// Adds `from` to the ring, and then the corners between it and `to`.
static void add_edge(junction_fixer *fixer, bw_dvec3 from, bw_dvec3 to)
{
    bw_dvec3 direction = bw_dnormalize(bw_dsub(to, from));
    double length = bw_dlength(bw_dsub(to, from));
    if (length == 0)
        return;
    const keyed_point *first = NULL, *end = NULL;
    for (int axis = 0; axis < 3; axis++) {
        double a = bw_dcomponent(from, axis), b = bw_dcomponent(to, axis);
        const keyed_point *low = lower_bound(fixer->corners[axis], fmin(a, b) - BW_ON_EPSILON);
        const keyed_point *high = lower_bound(fixer->corners[axis], fmax(a, b) + BW_ON_EPSILON);
        if (!axis || high - low < end - first)
            first = low, end = high;
    }
    fixer->found.count = 0;
    for (; first < end; first++) {
        bw_dvec3 offset = bw_dsub(first->point, from), aside = bw_dcross(offset, direction);
        double along = bw_ddot(offset, direction);
        if (along > BW_ON_EPSILON && along < length - BW_ON_EPSILON &&
            bw_ddot(aside, aside) < BW_ON_EPSILON * BW_ON_EPSILON)
            BW_PUSH(fixer->found, (keyed_point){along, first->point});
    }
    bw_sort(fixer->found.items, fixer->found.count, sizeof *fixer->found.items, compare_points);
    BW_PUSH(fixer->ring, from);
    for (uint32_t i = 0; i < fixer->found.count && fixer->ring.count < MAX_RING_POINTS - BW_POLYGON_POINTS; i++)
        if (!i || fixer->found.items[i].key > fixer->found.items[i - 1].key + BW_ON_EPSILON)
            BW_PUSH(fixer->ring, fixer->found.items[i].point);
}

// The ear to clip next: the one with the shortest diagonal, of those that make no degenerate triangle now or later.
static uint32_t choose_ear(const bw_dvec3 *points, const uint32_t *remaining, uint32_t count, bw_dvec3 normal)
{
    uint32_t best = 0;
    double shortest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        bw_dvec3 before = points[remaining[(i + count - 1) % count]],
                 diagonal = bw_dsub(points[remaining[(i + 1) % count]], before);
        bw_dvec3 outwards = bw_dcross(diagonal, normal);
        double length = bw_dlength(diagonal), margin = 2 * BW_ON_EPSILON * length;
        if (length < shortest && bw_ddot(outwards, bw_dsub(points[remaining[i]], before)) > margin &&
            bw_ddot(outwards, bw_dsub(points[remaining[(i + 2) % count]], before)) < -margin)
            best = i, shortest = length;
    }
    return best;
}

// Returns the number of indices.
static uint32_t triangulate(bw_winding ring, bw_dvec3 normal, uint32_t *indices)
{
    uint32_t remaining[MAX_RING_POINTS], written = 0;
    for (uint32_t i = 0; i < ring.count; i++)
        remaining[i] = i;
    for (uint32_t count = ring.count; count >= 3; count--) {
        uint32_t ear = choose_ear(ring.points, remaining, count, normal);
        indices[written++] = remaining[(ear + 1) % count];
        indices[written++] = remaining[ear];
        indices[written++] = remaining[(ear + count - 1) % count];
        for (uint32_t i = ear + 1; i < count; i++)
            remaining[i - 1] = remaining[i];
    }
    return written;
}

// Brushes are in the order of their sides.
static const bw_map_brush *brush_of_side(const bw_compile_state *state, uint32_t side)
{
    uint32_t low = 0, high = state->brushes.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (state->brushes.items[middle].first_side <= side)
            low = middle;
        else
            high = middle;
    }
    return &state->brushes.items[low];
}

static void add_face(bw_surfaces *out, bw_face_winding piece, bw_winding ring)
{
    const bw_compile_state *state = out->state;
    bw_dvec3 normal = bw_side_plane(state, piece.side).normal;
    bw_dplane texture[2];
    bw_texture_planes(state, piece.side, texture);
    // Whole repeats are dropped, to keep precision far from the origin.
    for (int i = 0; i < 2; i++)
        texture[i].distance +=
            floor(bw_dplane_distance(texture[i], bw_winding_centre(state->sides.items[piece.side].winding)));
    assert(ring.count <= MAX_RING_POINTS);
    bw_vertex vertices[MAX_RING_POINTS];
    for (uint32_t k = 0; k < ring.count; k++) {
        vertices[k] =
            (bw_vertex){bw_to_vec3(ring.points[k]), .normal = bw_to_vec3(normal), .colour = {255, 255, 255, 255}};
        for (int i = 0; i < 2; i++)
            vertices[k].texture[i] = bw_texture_float(bw_dplane_distance(texture[i], ring.points[k]));
    }
    uint32_t indices[3 * MAX_RING_POINTS], index_count = triangulate(ring, normal, indices);
    bw_face face = {state->sides.items[piece.side].material, piece.fog, BW_FACE_POLYGON, .normal = bw_to_vec3(normal)};
    bw_add_triangles(out, face, vertices, ring.count, indices, index_count, MAX_FACE_VERTICES);
    bw_mark_faces(out, bw_brush_site(brush_of_side(state, piece.side)));
}

void bw_add_windings(bw_surfaces *out, const bw_face_winding *pieces, uint32_t count)
{
    junction_fixer fixer = {0};
    for (int axis = 0; axis < 3; axis++)
        fixer.corners[axis] = sort_corners(pieces, count, axis);
    for (uint32_t i = 0; i < count && out->vertices.count < BW_LIMIT_COMPILED_VERTICES; i++) {
        bw_winding winding = pieces[i].winding;
        fixer.ring.count = 0;
        for (uint32_t k = 0; k < winding.count; k++)
            add_edge(&fixer, snapped(winding.points[k]), snapped(winding.points[(k + 1) % winding.count]));
        add_face(out, pieces[i], (bw_winding){fixer.ring.items, fixer.ring.count});
    }
    for (int axis = 0; axis < 3; axis++)
        free(fixer.corners[axis].items);
    free(fixer.found.items);
    free(fixer.ring.items);
}
