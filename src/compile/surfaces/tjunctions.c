// Where a face's corner lies on another's edge, rounding opens a sparkling crack unless the edge has a vertex there.
#include "base/limits.h"
#include "compile/state.h"

/// MAX_FACE_VERTICES is the game's limit for a polygon.
enum { MAX_FACE_VERTICES = 64, MAX_RING_POINTS = 512 };

/// A corner, filed under one of its coordinates.
typedef struct {
    double key;
    bw_dvec3 point;
} entry;

typedef BW_ARRAY(entry) entries;

typedef struct {
    entries corners[3]; ///< each once, sorted along each axis
    entries found;      ///< on one edge, by distance along it
    bw_points ring;
} mender;

// Corners that were reached by different cuts must come out as the same floats.
static bw_dvec3 snapped(bw_dvec3 point)
{
    return (bw_dvec3){rint(point.x * 128) / 128, rint(point.y * 128) / 128, rint(point.z * 128) / 128};
}

static int compare_entries(const void *a, const void *b)
{
    const entry *p = a, *q = b;
    const double first[] = {p->key, p->point.x, p->point.y, p->point.z};
    const double second[] = {q->key, q->point.x, q->point.y, q->point.z};
    for (int i = 0; i < 4; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

static entries sort_corners(const bw_face_winding *panels, uint32_t count, int axis)
{
    entries list = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < panels[i].outline.count; k++) {
            bw_dvec3 point = snapped(panels[i].outline.points[k]);
            BW_PUSH(list, (entry){bw_dcomponent(point, axis), point});
        }
    }
    bw_sort(list.items, list.count, sizeof *list.items, compare_entries);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++)
        if (!kept || compare_entries(&list.items[kept - 1], &list.items[i]) != 0)
            list.items[kept++] = list.items[i];
    list.count = kept;
    return list;
}

static const entry *first_from(entries list, double key)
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
static void add_edge(mender *m, bw_dvec3 from, bw_dvec3 to)
{
    bw_dvec3 direction = bw_dnormalize(bw_dsub(to, from));
    double length = bw_dlength(bw_dsub(to, from));
    if (length == 0)
        return;
    const entry *first = NULL, *end = NULL;
    for (int axis = 0; axis < 3; axis++) {
        double a = bw_dcomponent(from, axis), b = bw_dcomponent(to, axis);
        const entry *low = first_from(m->corners[axis], fmin(a, b) - BW_NEAR);
        const entry *high = first_from(m->corners[axis], fmax(a, b) + BW_NEAR);
        if (!axis || high - low < end - first)
            first = low, end = high;
    }
    m->found.count = 0;
    for (; first < end; first++) {
        bw_dvec3 offset = bw_dsub(first->point, from), aside = bw_dcross(offset, direction);
        double along = bw_ddot(offset, direction);
        if (along > BW_NEAR && along < length - BW_NEAR && bw_ddot(aside, aside) < BW_NEAR * BW_NEAR)
            BW_PUSH(m->found, (entry){along, first->point});
    }
    bw_sort(m->found.items, m->found.count, sizeof *m->found.items, compare_entries);
    BW_PUSH(m->ring, from);
    for (uint32_t i = 0; i < m->found.count && m->ring.count < MAX_RING_POINTS - BW_POLYGON_POINTS; i++)
        if (!i || m->found.items[i].key > m->found.items[i - 1].key + BW_NEAR)
            BW_PUSH(m->ring, m->found.items[i].point);
}

// The corner to cut off next: the one with the shortest cut, of those that make no flat triangle now or later.
static uint32_t choose_ear(const bw_dvec3 *points, const uint32_t *left, uint32_t count, bw_dvec3 normal)
{
    uint32_t best = 0;
    double shortest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        bw_dvec3 before = points[left[(i + count - 1) % count]], cut = bw_dsub(points[left[(i + 1) % count]], before);
        bw_dvec3 outwards = bw_dcross(cut, normal);
        double length = bw_dlength(cut), margin = 2 * BW_NEAR * length;
        if (length < shortest && bw_ddot(outwards, bw_dsub(points[left[i]], before)) > margin &&
            bw_ddot(outwards, bw_dsub(points[left[(i + 2) % count]], before)) < -margin)
            best = i, shortest = length;
    }
    return best;
}

// Returns the number of indices.
static uint32_t triangulate(bw_winding ring, bw_dvec3 normal, uint32_t *indices)
{
    uint32_t left[MAX_RING_POINTS], written = 0;
    for (uint32_t i = 0; i < ring.count; i++)
        left[i] = i;
    for (uint32_t count = ring.count; count >= 3; count--) {
        uint32_t ear = choose_ear(ring.points, left, count, normal);
        indices[written++] = left[(ear + 1) % count];
        indices[written++] = left[ear];
        indices[written++] = left[(ear + count - 1) % count];
        memmove(&left[ear], &left[ear + 1], (count - ear - 1) * sizeof *left);
    }
    return written;
}

static void add_face(bw_draft *draft, bw_face_winding panel, bw_winding ring)
{
    bw_dvec3 normal = bw_side_plane(draft, panel.side).normal;
    bw_dplane texture[2];
    bw_texture_planes(draft, panel.side, texture);
    // Whole repeats are dropped, to keep precision far from the origin.
    for (int i = 0; i < 2; i++)
        texture[i].distance +=
            floor(bw_dplane_distance(texture[i], bw_outline_centre(draft->sides.items[panel.side].outline)));
    bw_vertex vertices[MAX_RING_POINTS];
    for (uint32_t k = 0; k < ring.count; k++) {
        vertices[k] =
            (bw_vertex){bw_to_vec3(ring.points[k]), .normal = bw_to_vec3(normal), .colour = {255, 255, 255, 255}};
        for (int i = 0; i < 2; i++)
            vertices[k].texture[i] = bw_texture_float(bw_dplane_distance(texture[i], ring.points[k]));
    }
    uint32_t indices[3 * MAX_RING_POINTS], index_count = triangulate(ring, normal, indices);
    bw_face face = {draft->sides.items[panel.side].paint, panel.fog, BW_FACE_POLYGON, .normal = bw_to_vec3(normal)};
    bw_add_triangles(draft, face, vertices, ring.count, indices, index_count, MAX_FACE_VERTICES);
}

void bw_add_panels(bw_draft *draft, const bw_face_winding *panels, uint32_t count)
{
    mender m = {0};
    for (int axis = 0; axis < 3; axis++)
        m.corners[axis] = sort_corners(panels, count, axis);
    for (uint32_t i = 0; i < count && draft->vertices.count < BW_LIMIT_COMPILED_VERTICES; i++) {
        bw_winding outline = panels[i].outline;
        m.ring.count = 0;
        for (uint32_t k = 0; k < outline.count; k++)
            add_edge(&m, snapped(outline.points[k]), snapped(outline.points[(k + 1) % outline.count]));
        add_face(draft, panels[i], (bw_winding){m.ring.items, m.ring.count});
    }
    for (int axis = 0; axis < 3; axis++)
        free(m.corners[axis].items);
    free(m.found.items);
    free(m.ring.items);
}
