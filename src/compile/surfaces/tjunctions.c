// T-junction fixing, and triangulation by ear clipping (q3map2: FixTJunctions).
//
// Where a face's corner lies on another's edge, rounding opens a sparkling crack unless that edge has a vertex there
// too. All corners are put in a bounding volume hierarchy, and each edge takes in those that lie on it.
#include "base/box_tree.h"
#include "base/limits.h"
#include "base/random.h"
#include "compile/surfaces/surfaces.h"

#include <assert.h>

/// A slanting edge is searched in parts, so that its boxes hold few corners that are not on it.
#define SEARCH_WIDTH 64.0

/// MAX_FACE_VERTICES is Quake III's limit for a polygon.
enum { MAX_FACE_VERTICES = 64, MAX_RING_POINTS = 512, MAX_SEARCH_PARTS = 64, SNAP_STEPS = 128 };

/// A corner, with its distance along an edge.
typedef struct {
    double key;
    bw_dvec3 point;
} keyed_point;

typedef BW_ARRAY(keyed_point) keyed_points;

typedef struct {
    bw_points corners;
    bw_box_tree tree;
    bw_dvec3 from, direction; ///< of the edge that is being searched
    double length;
    keyed_points found; ///< on that edge
    bw_points ring;
} junction_fixer;

// Corners that were reached by different cuts must come out as the same floats.
static bw_dvec3 snapped(bw_dvec3 point)
{
    return (bw_dvec3){rint(point.x * SNAP_STEPS) / SNAP_STEPS, rint(point.y * SNAP_STEPS) / SNAP_STEPS,
                      rint(point.z * SNAP_STEPS) / SNAP_STEPS};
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

// Each corner is kept once, by an open-addressed hash set of their numbers plus 1.
static void gather_corners(junction_fixer *fixer, const bw_face_winding *pieces, uint32_t count)
{
    size_t slot_count = 1;
    for (uint32_t i = 0; i < count; i++)
        slot_count += 2 * (size_t)pieces[i].winding.count;
    uint32_t *slots = BW_NEW(uint32_t, slot_count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < pieces[i].winding.count; k++) {
            bw_dvec3 point = snapped(pieces[i].winding.points[k]);
            uint64_t hash = 0;
            for (int axis = 0; axis < 3; axis++)
                hash = bw_hash64(hash + (uint64_t)(int64_t)(bw_dcomponent(point, axis) * SNAP_STEPS));
            size_t at = (size_t)(hash % slot_count);
            while (slots[at] && bw_dlength(bw_dsub(fixer->corners.items[slots[at] - 1], point)) != 0)
                at = (at + 1) % slot_count;
            if (slots[at])
                continue;
            BW_PUSH(fixer->tree.boxes, (bw_boxed){{bw_to_vec3(point), bw_to_vec3(point)}, fixer->corners.count});
            BW_PUSH(fixer->corners, point);
            slots[at] = fixer->corners.count;
        }
    }
    free(slots);
    bw_box_tree_build(&fixer->tree, NULL);
}

static bool take_if_on_edge(void *context, uint32_t corner)
{
    junction_fixer *fixer = context;
    bw_dvec3 point = fixer->corners.items[corner];
    bw_dvec3 offset = bw_dsub(point, fixer->from), aside = bw_dcross(offset, fixer->direction);
    double along = bw_ddot(offset, fixer->direction);
    if (along > BW_ON_EPSILON && along < fixer->length - BW_ON_EPSILON &&
        bw_ddot(aside, aside) < BW_ON_EPSILON * BW_ON_EPSILON)
        BW_PUSH(fixer->found, (keyed_point){along, point});
    return true;
}

// A corner where two parts meet is found twice.
static void search_edge(junction_fixer *fixer, bw_dvec3 from, bw_dvec3 to)
{
    bw_dvec3 way = bw_dsub(to, from), size = {fabs(way.x), fabs(way.y), fabs(way.z)};
    fixer->from = from;
    fixer->direction = bw_dnormalize(way);
    fixer->length = bw_dlength(way);
    fixer->found.count = 0;
    double slant = size.x + size.y + size.z - BW_MAX(size.x, BW_MAX(size.y, size.z));
    uint32_t parts = 1 + (uint32_t)BW_MIN(slant / SEARCH_WIDTH, MAX_SEARCH_PARTS);
    for (uint32_t i = 0; i < parts; i++) {
        bw_vec3 start = bw_to_vec3(bw_dadd_scaled(from, way, (double)i / parts));
        bw_vec3 end = bw_to_vec3(bw_dadd_scaled(from, way, (i + 1.0) / parts));
        // The margin is doubled for the rounding to floats.
        bw_bounds box = bw_bounds_expand(bw_bounds_add_point((bw_bounds){start, start}, end), 2 * (float)BW_ON_EPSILON);
        bw_box_tree_query(&fixer->tree, box, take_if_on_edge, fixer);
    }
}

// Adds `from` to the ring, and then the corners between it and `to`.
static void add_edge(junction_fixer *fixer, bw_dvec3 from, bw_dvec3 to)
{
    if (bw_dlength(bw_dsub(to, from)) == 0)
        return;
    search_edge(fixer, from, to);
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
    gather_corners(&fixer, pieces, count);
    for (uint32_t i = 0; i < count && out->vertices.count < BW_LIMIT_COMPILED_VERTICES; i++) {
        bw_winding winding = pieces[i].winding;
        fixer.ring.count = 0;
        for (uint32_t k = 0; k < winding.count; k++)
            add_edge(&fixer, snapped(winding.points[k]), snapped(winding.points[(k + 1) % winding.count]));
        add_face(out, pieces[i], (bw_winding){fixer.ring.items, fixer.ring.count});
    }
    free(fixer.corners.items);
    bw_box_tree_free(&fixer.tree);
    free(fixer.found.items);
    free(fixer.ring.items);
}
