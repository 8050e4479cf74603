// The largest empty sphere whose centre is in a region (the pole of inaccessibility), by branch and bound.
//
// The region's leaf hulls go into a max-heap, keyed by an upper bound on the clearance within each. The top piece is
// split in two, and each half's centre is sampled. A piece whose bound cannot beat the best sample is pruned.
//
// The bound: the distance to a convex solid is a convex function, and so is any weighted mean of two such distances.
// Over a piece it is therefore greatest at a vertex, and clearance, being the least of all distances, can be no more.
// A mean of the distances to the floor and the ceiling prunes a whole corridor at once, where a bound from the piece's
// radius alone would split it very finely.
#include "places/roomiest.h"

#include "base/limits.h"
#include "bsp/locate.h"
#include "collision/distance.h"

#include <assert.h>

#define TOLERANCE 1.015
#define EPSILON 1e-3
#define OBSTACLES (BW_CONTENTS_SOLID | BW_CONTENTS_PLAYER_CLIP)
enum { MAX_CORNERS = 64, MAX_SOLIDS = 5, MIX_STEPS = 12 };

typedef struct {
    double bound; ///< no point in it has more clearance
    bw_polyhedron hull;
    bool borrowed; ///< the hull is a leaf's
    bw_dvec3 centre;
    bw_nearest nearest; ///< to the middle
} piece;

typedef struct {
    const bw_bsp *bsp;
    const bw_collision *world;
    const bw_region *region;
    bw_roomiest_result best;
    BW_ARRAY(piece) heap;
} search;

double bw_clearance(const bw_collision *world, bw_vec3 point)
{
    return bw_nearest_convex(world, bw_to_dvec3(point), BW_LIMIT_COORDINATE, OBSTACLES).distance;
}

static bool can_improve(const search *state, double bound)
{
    return bound > BW_MAX(state->best.clearance * TOLERANCE, BW_MIN_CLEARANCE);
}

// The point is rounded first, so that what is reported is what was measured.
static bw_nearest sample(search *state, bw_dvec3 *point)
{
    bw_vec3 rounded = bw_to_vec3(*point);
    *point = bw_to_dvec3(rounded);
    bw_nearest nearest = bw_nearest_convex(state->world, *point, BW_LIMIT_COORDINATE, OBSTACLES);
    if (nearest.distance > state->best.clearance && nearest.distance >= BW_MIN_CLEARANCE / 2 &&
        bw_leaf_region(&state->bsp->leaves[bw_leaf_at(state->bsp, rounded)], state->region->kind) ==
            state->region->number)
        state->best = (bw_roomiest_result){
            .found = true, .point = rounded, .clearance = nearest.distance, .pieces = state->best.pieces};
    return nearest;
}

static void release(piece *part)
{
    if (!part->borrowed)
        bw_polyhedron_free(&part->hull);
}

static void push_piece(search *state, piece part)
{
    part.centre = bw_polyhedron_centre(&part.hull);
    part.nearest = sample(state, &part.centre);
    double radius = 0;
    for (uint32_t i = 0; i < part.hull.points.count; i++)
        radius = fmax(radius, bw_dlength(bw_dsub(part.hull.points.items[i], part.centre)));
    part.bound = fmin(part.bound, part.nearest.distance + radius);
    if (!can_improve(state, part.bound) || radius < BW_MIN_CLEARANCE / 4 || part.nearest.convex == BW_NONE) {
        release(&part);
        return;
    }
    BW_PUSH(state->heap, part);
    uint32_t at = state->heap.count - 1;
    for (; at && state->heap.items[(at - 1) / 2].bound < part.bound; at = (at - 1) / 2)
        state->heap.items[at] = state->heap.items[(at - 1) / 2];
    state->heap.items[at] = part;
}

static piece pop_piece(search *state)
{
    piece *items = state->heap.items, top = items[0], last = items[--state->heap.count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < state->heap.count; at = child) {
        child += child + 1 < state->heap.count && items[child + 1].bound > items[child].bound;
        if (items[child].bound <= last.bound)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return top;
}

typedef struct {
    uint32_t count;
    bw_dvec3 points[MAX_CORNERS];
} corners;

/// A convex function that clearance never exceeds, by its values at the corners.
typedef struct {
    double values[MAX_CORNERS];
    uint32_t highest;
} bound_function;

// A piece with too many corners is bounded by those of its box.
static void list_corners(const bw_polyhedron *hull, corners *list)
{
    list->count = 0;
    for (uint32_t i = 0; i < hull->points.count; i++) {
        uint32_t same = 0;
        for (bw_dvec3 gap; same < list->count; same++)
            if (gap = bw_dsub(list->points[same], hull->points.items[i]), bw_ddot(gap, gap) < EPSILON * EPSILON)
                break;
        if (same == MAX_CORNERS) {
            bw_bounds box = bw_polyhedron_bounds(hull);
            for (list->count = 0; list->count < 8; list->count++)
                list->points[list->count] = bw_to_dvec3(bw_bounds_corner(box, (int)list->count));
            return;
        }
        if (same == list->count)
            list->points[list->count++] = hull->points.items[i];
    }
}

static void mix(const bound_function *a, const bound_function *b, double weight, uint32_t count, bound_function *mixed)
{
    mixed->highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        mixed->values[i] = a->values[i] + weight * (b->values[i] - a->values[i]);
        mixed->highest = mixed->values[i] > mixed->values[mixed->highest] ? i : mixed->highest;
    }
}

// Replaces `lowest` if some weighted mean of the two has a lower maximum. That is convex in the weight, so bisection
// on its slope finds it.
static void try_mixes(const bound_function *a, const bound_function *b, uint32_t count, bound_function *lowest)
{
    double low = 0, high = 1;
    bound_function mixed;
    for (int step = 0; step < MIX_STEPS; step++) {
        double weight = step ? (low + high) / 2 : 1;
        mix(a, b, weight, count, &mixed);
        if (mixed.values[mixed.highest] < lowest->values[lowest->highest])
            *lowest = mixed;
        *(b->values[mixed.highest] > a->values[mixed.highest] ? &high : &low) = weight;
        if (low == high)
            return;
    }
}

// Starts from the solid nearest the middle, and adds the one nearest wherever the bound is still highest.
static double upper_bound(search *state, const piece *part)
{
    corners list;
    list_corners(&part->hull, &list);
    uint32_t solids[MAX_SOLIDS] = {part->nearest.convex};
    bound_function distances[MAX_SOLIDS], lowest = {.values[0] = DBL_MAX};
    for (uint32_t count = 0; list.count;) {
        assert(count < MAX_SOLIDS);
        for (uint32_t i = 0; i < list.count; i++)
            distances[count].values[i] =
                fmin(bw_distance_to_convex(state->world, solids[count], list.points[i]), BW_LIMIT_COORDINATE);
        bound_function so_far = count ? lowest : distances[0];
        try_mixes(&so_far, &distances[count], list.count, &lowest);
        for (uint32_t earlier = 0; count > 1 && earlier < count; earlier++)
            try_mixes(&distances[earlier], &distances[count], list.count, &lowest);
        if (++count == MAX_SOLIDS || !can_improve(state, lowest.values[lowest.highest]))
            break;
        bw_dvec3 probe = bw_dlerp(list.points[lowest.highest], part->centre, 1.0 / 64);
        solids[count] = sample(state, &probe).convex;
        for (uint32_t earlier = 0; earlier < count; earlier++)
            if (solids[earlier] == solids[count] || solids[count] == BW_NONE)
                return lowest.values[lowest.highest];
    }
    return lowest.values[lowest.highest];
}

// A piece whose middle is in a brush is cut along that brush, so that solid space is dropped whole.
static bw_dplane choose_cut(const search *state, const piece *part)
{
    uint32_t sides = part->nearest.distance == 0 ? bw_convex_plane_count(state->world, part->nearest.convex) : 0;
    bw_dplane cut = {0};
    double most_outside = BW_MIN_CLEARANCE / 4;
    for (uint32_t side = 0; side < sides; side++) {
        bw_dplane plane = bw_convex_dplane(state->world, part->nearest.convex, side);
        double outside = 0, inside = 0;
        for (uint32_t i = 0; i < part->hull.points.count; i++) {
            outside = fmax(outside, bw_dplane_distance(plane, part->hull.points.items[i]));
            inside = fmin(inside, bw_dplane_distance(plane, part->hull.points.items[i]));
        }
        if (outside > most_outside && inside < -2 * EPSILON)
            cut = plane, most_outside = outside;
    }
    if (bw_dlength(cut.normal) > 0)
        return cut;
    bw_bounds box = bw_polyhedron_bounds(&part->hull);
    bw_vec3 size = bw_sub(box.max, box.min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return (bw_dplane){bw_to_dvec3(bw_axis_vector(axis, 1)),
                       ((double)bw_component(box.min, axis) + bw_component(box.max, axis)) / 2};
}

static void split_piece(search *state, const piece *part)
{
    double bound = fmin(part->bound, upper_bound(state, part));
    if (!can_improve(state, bound))
        return;
    bw_dplane cut = choose_cut(state, part);
    if (bw_polyhedron_classify(&part->hull, cut, EPSILON) != BW_SIDE_CROSS)
        return;
    bw_polyhedron front, back;
    bw_polyhedron_split(&part->hull, cut, EPSILON, &front, &back);
    push_piece(state, (piece){.bound = bound, .hull = front});
    push_piece(state, (piece){.bound = bound, .hull = back});
}

bw_roomiest_result bw_roomiest(const bw_bsp *bsp, const bw_collision *world, const bw_region *region,
                               uint32_t max_pieces)
{
    search state = {.bsp = bsp, .world = world, .region = region};
    for (uint32_t i = 0; i < region->hull_count; i++)
        if (region->hulls[i]->volume > 0)
            push_piece(&state, (piece){.bound = DBL_MAX, .hull = region->hulls[i]->polyhedron, .borrowed = true});
    uint64_t limit = (uint64_t)max_pieces + region->hull_count;
    for (; state.heap.count && can_improve(&state, state.heap.items[0].bound) && state.best.pieces < limit;
         state.best.pieces++) {
        piece part = pop_piece(&state);
        split_piece(&state, &part);
        release(&part);
    }
    state.best.proven = !state.heap.count || !can_improve(&state, state.heap.items[0].bound);
    for (uint32_t i = 0; i < state.heap.count; i++)
        release(&state.heap.items[i]);
    free(state.heap.items);
    return state.best;
}
