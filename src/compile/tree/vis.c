// The potentially visible set, by portal flow (q3map2: PortalFlow, ClipToSeperators).
//
// Sight flows from a source portal through a pass portal to a target portal. The planes that separate source and pass
// bound all that can be seen through both, so the target is clipped to them. If some of it is left, the cluster behind
// it is visible, and it becomes a pass portal in its turn.
//
// Following every chain of portals takes exponential time. Instead each portal keeps one rectangle around all of it
// that has been seen so far, and is flowed through again only when that grows. The rectangles are never too small, so
// nothing that can be seen is hidden.
#include "compile/tree/vis.h"

#include "base/bitset.h"
#include "base/limits.h"
#include "base/thread.h"

#include <assert.h>

/// A rectangle's sides lie on a grid of this many steps across its portal, which bounds how often it can grow.
enum { STEPS = 32, MAX_SEPARATORS = 2 * BW_POLYGON_POINTS + 1, CLUSTERS_PER_BATCH = 64 };
#define VIS_EPSILON 0.01

/// A cluster portal, taken in one direction.
typedef struct {
    bw_winding winding; ///< faces into `into`, like the plane
    bw_dplane plane;
    uint32_t into; ///< the cluster that it leads to
    bw_dvec3 centre;
    bw_dvec3 corner, steps[2]; ///< of the grid
    bw_dvec3 inverse_steps[2];
} vis_portal;

typedef struct {
    uint8_t low[2], high[2]; ///< empty while high[0] is 0
    bool queued;
} seen_rect;

typedef struct {
    float distance;
    uint32_t portal;
} heap_item;

/// One worker's state.
typedef struct {
    seen_rect *seen;          ///< for each portal
    BW_ARRAY(heap_item) heap; ///< nearest first, so that a rectangle has mostly grown before it is used
    const vis_portal *source;
    uint8_t *row;
} flow_state;

typedef struct {
    const bw_vis *vis;
    vis_portal *portals;
    uint32_t portal_count, first_cluster;
    bw_lists exits; ///< each cluster's outgoing portals
    flow_state flows[BW_MAX_WORKERS];
    const atomic_bool *cancel;
} vis_job;

static vis_portal make_vis_portal(bw_arena *arena, const bw_cluster_portal *shared, int side)
{
    bw_polygon polygon;
    polygon.count = shared->winding.count;
    for (uint32_t i = 0; i < polygon.count; i++)
        polygon.points[i] = shared->winding.points[side ? polygon.count - 1 - i : i];
    vis_portal portal = {.winding = bw_winding_copy(arena, bw_winding_of(&polygon)), .into = shared->clusters[side]};
    portal.plane = side ? bw_dplane_flipped(shared->plane) : shared->plane;
    portal.centre = bw_winding_centre(portal.winding);
    portal.corner = bw_dscale(portal.plane.normal, portal.plane.distance);
    bw_dvec3 axes[2];
    bw_plane_axes(portal.plane.normal, &axes[0], &axes[1]);
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < polygon.count; i++) {
            low = fmin(low, bw_ddot(axes[axis], polygon.points[i]));
            high = fmax(high, bw_ddot(axes[axis], polygon.points[i]));
        }
        portal.corner = bw_dadd_scaled(portal.corner, axes[axis], low);
        portal.steps[axis] = bw_dscale(axes[axis], (high - low) / STEPS);
        portal.inverse_steps[axis] = bw_dscale(axes[axis], STEPS / (high - low));
    }
    return portal;
}

static void heap_push(flow_state *flow, heap_item item)
{
    BW_PUSH(flow->heap, item);
    uint32_t at = flow->heap.count - 1;
    for (; at && flow->heap.items[(at - 1) / 2].distance > item.distance; at = (at - 1) / 2)
        flow->heap.items[at] = flow->heap.items[(at - 1) / 2];
    flow->heap.items[at] = item;
}

static uint32_t heap_pop(flow_state *flow)
{
    heap_item *items = flow->heap.items, last = items[--flow->heap.count];
    uint32_t taken = items[0].portal, at = 0;
    for (uint32_t child = 1; child < flow->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < flow->heap.count && items[child + 1].distance < items[child].distance;
        if (items[child].distance >= last.distance)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return taken;
}

static void mark_seen(const vis_job *job, flow_state *flow, uint32_t index, bw_winding part)
{
    const vis_portal *portal = &job->portals[index];
    seen_rect *seen = &flow->seen[index], grown = seen->high[0] ? *seen : (seen_rect){.low = {STEPS, STEPS}};
    for (uint32_t i = 0; i < part.count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            double at = bw_ddot(bw_dsub(part.points[i], portal->corner), portal->inverse_steps[axis]);
            uint8_t step = (uint8_t)(at <= 0 ? 0 : BW_MIN(at, STEPS - 1));
            grown.low[axis] = BW_MIN(grown.low[axis], step);
            grown.high[axis] = (uint8_t)BW_MAX(grown.high[axis], step + 1);
        }
    }
    if (!grown.queued && memcmp(&grown, seen, sizeof grown) != 0) {
        grown.queued = true;
        bw_dvec3 offset = bw_dsub(portal->centre, flow->source->centre);
        heap_push(flow, (heap_item){(float)bw_ddot(offset, offset), index});
    }
    *seen = grown;
    flow->row[portal->into / 8] |= (uint8_t)(1 << portal->into % 8);
}

// Adds the planes through an edge of `a` and a corner of `b` that have the two on opposite sides. Whatever is seen
// through both lies behind each. `sign` is 1 if `a` is the nearer to the eye, and -1 if `b` is.
static uint32_t add_separators(bw_winding a, bw_winding b, double sign, bw_dplane *planes, uint32_t count)
{
    const double epsilon = 1e-6;
    assert(count + a.count <= MAX_SEPARATORS);
    for (uint32_t i = 0, before = a.count - 1; i < a.count; before = i++) {
        bw_dvec3 start = a.points[before], edge = bw_dsub(a.points[i], start), normal = {0};
        bool found = false;
        for (uint32_t k = 0; k < b.count; k++) {
            bw_dvec3 offset = bw_dsub(b.points[k], start);
            if (found && sign * bw_ddot(normal, offset) <= 0)
                continue;
            bw_dvec3 candidate = bw_dcross(offset, edge);
            if (bw_ddot(candidate, candidate) > epsilon)
                normal = candidate, found = true;
        }
        normal = bw_dnormalize(normal);
        bw_dplane plane = {normal, bw_ddot(normal, start)};
        if (found &&
            !(bw_polygon_classify(a.points, a.count, plane, epsilon) & (sign > 0 ? BW_SIDE_BACK : BW_SIDE_FRONT)) &&
            !(bw_polygon_classify(b.points, b.count, plane, epsilon) & (sign > 0 ? BW_SIDE_FRONT : BW_SIDE_BACK)))
            planes[count++] = (bw_dplane){normal, plane.distance + VIS_EPSILON};
    }
    return count;
}

// The planes that bound what the source sees through the seen rectangle of the pass portal.
static uint32_t find_separators(const flow_state *flow, const vis_portal *pass, seen_rect seen, bw_dplane *planes)
{
    planes[0] = bw_dplane_flipped(flow->source->plane);
    if (pass == flow->source)
        return 1;
    bw_polygon source, rect;
    bw_winding_load(&source, flow->source->winding);
    rect.count = 4;
    for (int i = 0; i < 4; i++) {
        bw_dvec3 point = bw_dadd_scaled(pass->corner, pass->steps[0], i == 1 || i == 2 ? seen.high[0] : seen.low[0]);
        rect.points[i] = bw_dadd_scaled(point, pass->steps[1], i < 2 ? seen.low[1] : seen.high[1]);
    }
    if (!bw_polygon_clip(&source, pass->plane, VIS_EPSILON) || !bw_polygon_clip(&rect, planes[0], VIS_EPSILON))
        return 1;
    uint32_t count = add_separators(bw_winding_of(&source), bw_winding_of(&rect), 1, planes, 1);
    return add_separators(bw_winding_of(&rect), bw_winding_of(&source), -1, planes, count);
}

// Whether a line can pass through `first` and then through `second`.
static bool can_follow(const vis_portal *first, const vis_portal *second)
{
    return bw_polygon_classify(second->winding.points, second->winding.count, first->plane, VIS_EPSILON) &
               BW_SIDE_FRONT &&
           bw_polygon_classify(first->winding.points, first->winding.count, second->plane, VIS_EPSILON) & BW_SIDE_BACK;
}

static void flow_through(const vis_job *job, flow_state *flow, uint32_t index)
{
    const vis_portal *pass = &job->portals[index];
    bw_dplane planes[MAX_SEPARATORS];
    uint32_t plane_count = 0;
    flow->seen[index].queued = false;
    for (uint32_t i = job->exits.starts[pass->into]; i < job->exits.starts[pass->into + 1]; i++) {
        uint32_t next = job->exits.values.items[i];
        const vis_portal *target = &job->portals[next];
        seen_rect seen = flow->seen[next];
        bool whole = !seen.low[0] && !seen.low[1] && seen.high[0] == STEPS && seen.high[1] == STEPS;
        if (whole || bw_ddot(pass->plane.normal, target->plane.normal) < -0.999999 || !can_follow(flow->source, target))
            continue;
        if (!plane_count)
            plane_count = find_separators(flow, pass, flow->seen[index], planes);
        bw_polygon part;
        bw_winding_load(&part, target->winding);
        for (uint32_t k = 0; k < plane_count && part.count; k++)
            bw_polygon_clip(&part, planes[k], VIS_EPSILON);
        if (part.count)
            mark_seen(job, flow, next, bw_winding_of(&part));
    }
}

static void flow_from_cluster(void *context, uint32_t index, uint32_t worker)
{
    vis_job *job = context;
    flow_state *flow = &job->flows[worker];
    uint32_t cluster = job->first_cluster + index;
    if (!flow->seen)
        flow->seen = BW_NEW(seen_rect, job->portal_count);
    flow->row = job->vis->pvs + (size_t)cluster * job->vis->row_bytes;
    flow->row[cluster / 8] |= (uint8_t)(1 << cluster % 8);
    for (uint32_t i = job->exits.starts[cluster]; i < job->exits.starts[cluster + 1] && !bw_cancelled(job->cancel);
         i++) {
        memset(flow->seen, 0, job->portal_count * sizeof *flow->seen);
        flow->source = &job->portals[job->exits.values.items[i]];
        mark_seen(job, flow, job->exits.values.items[i], flow->source->winding);
        while (flow->heap.count)
            flow_through(job, flow, heap_pop(flow));
    }
}

// Sight is mutual, so where the two directions disagree, the one that says "hidden" is right.
static void make_symmetric(bw_vis *vis)
{
    size_t row_bytes = vis->row_bytes;
    for (uint32_t a = 0; a < vis->cluster_count; a++)
        for (uint32_t b = 0; b < vis->cluster_count; b++)
            if (!(vis->pvs[a * row_bytes + b / 8] >> b % 8 & 1))
                vis->pvs[b * row_bytes + a / 8] &= (uint8_t) ~(1 << a % 8);
}

void bw_compute_pvs(bw_compile_state *state, bw_vis *vis)
{
    if (vis->cluster_count > BW_LIMIT_COMPILED_CLUSTERS) {
        bw_compile_warn(state, "no-visibility", state->source->lines.items[0],
                        "the map has more than the limit of %d separate spaces for visibility, so all of it is drawn",
                        BW_LIMIT_COMPILED_CLUSTERS);
        return;
    }
    vis_job job = {.vis = vis, .portal_count = 2 * vis->portals.count, .cancel = state->options->settings.cancel};
    job.portals = BW_NEW(vis_portal, job.portal_count);
    for (uint32_t i = 0; i < job.portal_count; i++) {
        job.portals[i] = make_vis_portal(&state->arena, &vis->portals.items[i / 2], (int)(i % 2));
        bw_lists_add(&job.exits, vis->portals.items[i / 2].clusters[1 - i % 2], i);
    }
    bw_lists_close(&job.exits, vis->cluster_count);
    vis->row_bytes = 8 * (uint32_t)bw_bitset_words(vis->cluster_count);
    vis->pvs = bw_alloc(vis->cluster_count, vis->row_bytes);
    for (; job.first_cluster < vis->cluster_count && !bw_cancelled(job.cancel);
         job.first_cluster += CLUSTERS_PER_BATCH) {
        bw_compile_progress(state, "visibility", job.first_cluster, vis->cluster_count);
        bw_parallel_for(BW_MIN(CLUSTERS_PER_BATCH, vis->cluster_count - job.first_cluster), flow_from_cluster, &job);
    }
    if (!bw_cancelled(job.cancel))
        make_symmetric(vis);
    for (int i = 0; i < BW_MAX_WORKERS; i++) {
        free(job.flows[i].seen);
        free(job.flows[i].heap.items);
    }
    bw_lists_free(&job.exits);
    free(job.portals);
}
