// Which clusters may see which.
//
// Sight spreads from each opening through the others. Following every chain of openings takes exponential time, so
// each opening instead keeps one rectangle around all of it that has been seen so far, and is looked through again
// only when that grows. The rectangles are never too small, so nothing that can be seen is hidden.
#include "base/bitset.h"
#include "base/limits.h"
#include "base/thread.h"
#include "compile/state.h"

/// A rectangle's sides lie on a grid of this many steps across its opening, which bounds how often it can grow.
enum { STEPS = 32, MAX_SEPARATORS = 2 * BW_POLYGON_POINTS + 1, CLUSTERS_A_ROUND = 64 };
#define SLACK 0.01

/// An opening, passed one way.
typedef struct {
    bw_winding outline; ///< faces onwards, like the plane
    bw_dplane plane;
    uint32_t into;
    bw_dvec3 centre;
    bw_dvec3 corner, steps[2]; ///< of the grid
    bw_dvec3 inverse_steps[2];
} window;

typedef struct {
    uint8_t low[2], high[2]; ///< empty while high[0] is 0
    bool queued;
} seen_part;

typedef struct {
    float distance;
    uint32_t window;
} waiting;

/// One worker's state.
typedef struct {
    seen_part *seen;        ///< for each window
    BW_ARRAY(waiting) heap; ///< nearest first, so that a rectangle has mostly grown before it is used
    const window *source;
    uint8_t *row;
} gaze;

typedef struct {
    const bw_draft *draft;
    window *windows;
    uint32_t window_count, first_cluster;
    bw_lists exits; ///< each cluster's windows
    gaze gazes[BW_MAX_WORKERS];
} survey;

static window make_window(bw_arena *arena, const bw_opening *opening, int side)
{
    bw_polygon polygon;
    polygon.count = opening->outline.count;
    for (uint32_t i = 0; i < polygon.count; i++)
        polygon.points[i] = opening->outline.points[side ? polygon.count - 1 - i : i];
    window made = {.outline = bw_outline_copy(arena, bw_outline_of(&polygon)), .into = opening->clusters[side]};
    made.plane = side ? bw_dplane_flipped(opening->plane) : opening->plane;
    made.centre = bw_outline_centre(made.outline);
    made.corner = bw_dscale(made.plane.normal, made.plane.distance);
    bw_dvec3 axes[2];
    bw_plane_axes(made.plane.normal, &axes[0], &axes[1]);
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < polygon.count; i++) {
            low = fmin(low, bw_ddot(axes[axis], polygon.points[i]));
            high = fmax(high, bw_ddot(axes[axis], polygon.points[i]));
        }
        made.corner = bw_dadd_scaled(made.corner, axes[axis], low);
        made.steps[axis] = bw_dscale(axes[axis], (high - low) / STEPS);
        made.inverse_steps[axis] = bw_dscale(axes[axis], STEPS / (high - low));
    }
    return made;
}

static void heap_add(gaze *g, waiting item)
{
    BW_PUSH(g->heap, item);
    uint32_t at = g->heap.count - 1;
    for (; at && g->heap.items[(at - 1) / 2].distance > item.distance; at = (at - 1) / 2)
        g->heap.items[at] = g->heap.items[(at - 1) / 2];
    g->heap.items[at] = item;
}

static uint32_t heap_take(gaze *g)
{
    waiting *items = g->heap.items, last = items[--g->heap.count];
    uint32_t taken = items[0].window, at = 0;
    for (uint32_t child = 1; child < g->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < g->heap.count && items[child + 1].distance < items[child].distance;
        if (items[child].distance >= last.distance)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return taken;
}

static void mark_seen(const survey *s, gaze *g, uint32_t index, bw_winding part)
{
    const window *w = &s->windows[index];
    seen_part *seen = &g->seen[index], grown = seen->high[0] ? *seen : (seen_part){.low = {STEPS, STEPS}};
    for (uint32_t i = 0; i < part.count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            double at = bw_ddot(bw_dsub(part.points[i], w->corner), w->inverse_steps[axis]);
            uint8_t step = (uint8_t)(at <= 0 ? 0 : BW_MIN(at, STEPS - 1));
            grown.low[axis] = BW_MIN(grown.low[axis], step);
            grown.high[axis] = (uint8_t)BW_MAX(grown.high[axis], step + 1);
        }
    }
    if (!grown.queued && memcmp(&grown, seen, sizeof grown) != 0) {
        grown.queued = true;
        bw_dvec3 offset = bw_dsub(w->centre, g->source->centre);
        heap_add(g, (waiting){(float)bw_ddot(offset, offset), index});
    }
    *seen = grown;
    g->row[w->into / 8] |= (uint8_t)(1 << w->into % 8);
}

// Adds the planes through an edge of `a` and a corner of `b` that have the two on opposite sides. Whatever is seen
// through both lies behind each. `sign` is 1 if `a` is the nearer to the eye, and -1 if `b` is.
static uint32_t add_separators(bw_winding a, bw_winding b, double sign, bw_dplane *planes, uint32_t count)
{
    const double epsilon = 1e-6;
    for (uint32_t i = 0, before = a.count - 1; i < a.count; before = i++) {
        bw_dvec3 start = a.points[before], edge = bw_dsub(a.points[i], start), normal = {0};
        bool found = false;
        for (uint32_t k = 0; k < b.count; k++) {
            bw_dvec3 offset = bw_dsub(b.points[k], start);
            if (found && sign * bw_ddot(normal, offset) <= 0)
                continue;
            bw_dvec3 turned = bw_dcross(offset, edge);
            if (bw_ddot(turned, turned) > epsilon)
                normal = turned, found = true;
        }
        normal = bw_dnormalize(normal);
        bw_dplane plane = {normal, bw_ddot(normal, start)};
        if (found &&
            !(bw_polygon_classify(a.points, a.count, plane, epsilon) & (sign > 0 ? BW_SIDE_BACK : BW_SIDE_FRONT)) &&
            !(bw_polygon_classify(b.points, b.count, plane, epsilon) & (sign > 0 ? BW_SIDE_FRONT : BW_SIDE_BACK)))
            planes[count++] = (bw_dplane){normal, plane.distance + SLACK};
    }
    return count;
}

// The planes that bound what the source sees through the seen part of a window.
static uint32_t bound_sight(const gaze *g, const window *pass, seen_part seen, bw_dplane *planes)
{
    planes[0] = bw_dplane_flipped(g->source->plane);
    if (pass == g->source)
        return 1;
    bw_polygon near, far;
    bw_outline_load(&near, g->source->outline);
    far.count = 4;
    for (int i = 0; i < 4; i++) {
        bw_dvec3 point = bw_dadd_scaled(pass->corner, pass->steps[0], i == 1 || i == 2 ? seen.high[0] : seen.low[0]);
        far.points[i] = bw_dadd_scaled(point, pass->steps[1], i < 2 ? seen.low[1] : seen.high[1]);
    }
    if (!bw_polygon_clip(&near, pass->plane, SLACK) || !bw_polygon_clip(&far, planes[0], SLACK))
        return 1;
    uint32_t count = add_separators(bw_outline_of(&near), bw_outline_of(&far), 1, planes, 1);
    return add_separators(bw_outline_of(&far), bw_outline_of(&near), -1, planes, count);
}

// Whether a line can pass through `first` and then through `second`.
static bool can_follow(const window *first, const window *second)
{
    return bw_polygon_classify(second->outline.points, second->outline.count, first->plane, SLACK) & BW_SIDE_FRONT &&
           bw_polygon_classify(first->outline.points, first->outline.count, second->plane, SLACK) & BW_SIDE_BACK;
}

static void look_through(const survey *s, gaze *g, uint32_t index)
{
    const window *pass = &s->windows[index];
    bw_dplane planes[MAX_SEPARATORS];
    uint32_t plane_count = 0;
    g->seen[index].queued = false;
    for (uint32_t i = s->exits.starts[pass->into]; i < s->exits.starts[pass->into + 1]; i++) {
        uint32_t next = s->exits.values.items[i];
        const window *target = &s->windows[next];
        seen_part seen = g->seen[next];
        bool whole = !seen.low[0] && !seen.low[1] && seen.high[0] == STEPS && seen.high[1] == STEPS;
        if (whole || bw_ddot(pass->plane.normal, target->plane.normal) < -0.999999 || !can_follow(g->source, target))
            continue;
        if (!plane_count)
            plane_count = bound_sight(g, pass, g->seen[index], planes);
        bw_polygon part;
        bw_outline_load(&part, target->outline);
        for (uint32_t k = 0; k < plane_count && part.count; k++)
            bw_polygon_clip(&part, planes[k], SLACK);
        if (part.count)
            mark_seen(s, g, next, bw_outline_of(&part));
    }
}

static void look_from_cluster(void *context, uint32_t index, uint32_t worker)
{
    survey *s = context;
    gaze *g = &s->gazes[worker];
    uint32_t cluster = s->first_cluster + index;
    if (!g->seen)
        g->seen = BW_NEW(seen_part, s->window_count);
    g->row = s->draft->visibility + (size_t)cluster * s->draft->visibility_row_bytes;
    g->row[cluster / 8] |= (uint8_t)(1 << cluster % 8);
    for (uint32_t i = s->exits.starts[cluster]; i < s->exits.starts[cluster + 1]; i++) {
        memset(g->seen, 0, s->window_count * sizeof *g->seen);
        g->source = &s->windows[s->exits.values.items[i]];
        mark_seen(s, g, s->exits.values.items[i], g->source->outline);
        while (g->heap.count)
            look_through(s, g, heap_take(g));
    }
}

// Sight is mutual, so where the two directions disagree, the one that says "hidden" is right.
static void keep_mutual(bw_draft *draft)
{
    size_t row_bytes = draft->visibility_row_bytes;
    for (uint32_t a = 0; a < draft->cluster_count; a++)
        for (uint32_t b = 0; b < draft->cluster_count; b++)
            if (!(draft->visibility[a * row_bytes + b / 8] >> b % 8 & 1))
                draft->visibility[b * row_bytes + a / 8] &= (uint8_t) ~(1 << a % 8);
}

void bw_find_visibility(bw_draft *draft)
{
    if (draft->cluster_count > BW_LIMIT_COMPILED_CLUSTERS) {
        bw_draft_warn(draft, "no-visibility", draft->source->lines.items[0],
                      "the map has more than the limit of %d separate spaces for visibility, so all of it is drawn",
                      BW_LIMIT_COMPILED_CLUSTERS);
        return;
    }
    survey s = {.draft = draft, .window_count = 2 * draft->openings.count};
    s.windows = BW_NEW(window, s.window_count);
    for (uint32_t i = 0; i < s.window_count; i++) {
        s.windows[i] = make_window(&draft->arena, &draft->openings.items[i / 2], (int)(i % 2));
        bw_lists_add(&s.exits, draft->openings.items[i / 2].clusters[1 - i % 2], i);
    }
    bw_lists_close(&s.exits, draft->cluster_count);
    draft->visibility_row_bytes = 8 * (uint32_t)bw_bitset_words(draft->cluster_count);
    draft->visibility = bw_alloc(draft->cluster_count, draft->visibility_row_bytes);
    for (; s.first_cluster < draft->cluster_count; s.first_cluster += CLUSTERS_A_ROUND) {
        bw_draft_progress(draft, "visibility", s.first_cluster, draft->cluster_count);
        bw_parallel_for(BW_MIN(CLUSTERS_A_ROUND, draft->cluster_count - s.first_cluster), look_from_cluster, &s);
    }
    keep_mutual(draft);
    for (int i = 0; i < BW_MAX_WORKERS; i++) {
        free(s.gazes[i].seen);
        free(s.gazes[i].heap.items);
    }
    bw_lists_free(&s.exits);
    free(s.windows);
}
