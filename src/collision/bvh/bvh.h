/// The fast trace: the same answer as collision/tree_trace.c, from a bounding volume hierarchy (BVH).
///
/// A search gathers the contacts that could decide the trace, in whatever order is fastest. bw_resolve_ties then
/// picks the one that the node tree's order would.
#pragma once

#include "base/limits.h"
#include "collision/sweep.h"

#include <assert.h>

#define BW_INLINE static inline __attribute__((always_inline))

/// Runs on any processor.
bw_bvh_search bw_bvh_search_portable;
/// Finds exactly what that does, with AVX2 if this processor has it.
bw_bvh_search *bw_fastest_bvh_search(void);

/// For a search to call.
void bw_add_contact(const bw_collision *world, bw_sweep *sweep, const bw_contact *contact);

/// Turns the sweep's contacts into a hit, as bw_tree_trace would give it.
void bw_resolve_ties(const bw_collision *world, uint32_t model, bw_sweep *sweep, bw_hit *hit);

enum { BW_MAX_BVH_ROOTS = 3 };

struct bw_trace_cache {
    bw_bounds bounds;    ///< it serves the sweeps that stay inside
    uint32_t contents;   ///< all that such a sweep can meet
    int32_t root;        ///< the deepest top node or BVH that holds `bounds`
    uint32_t node_count; ///< if this is not 0, `nodes` stand in for that BVH's root
    bw_bvh_node nodes[BW_MAX_BVH_ROOTS];
};

/// Makes the cache serve a sweep with these bounds. False, with no change, if the sweep is too long to gain by it.
bool bw_trace_cache_refill(const bw_collision *world, bw_trace_cache *cache, bw_bounds swept);

/// A part of the sweep, in fractions, and the subtree that it is in.
typedef struct {
    int32_t child;
    float start, end;
} bw_segment;

/// The far sides that a walk down a tree of planes has yet to visit.
typedef struct {
    uint32_t count;
    bw_segment pending[BW_LIMIT_TREE_DEPTH + 1];
} bw_segment_stack;

/// Takes a segment through a node. If the shape comes within a unit of both sides, the later one is pushed.
static inline bw_segment bw_split_segment(bw_segment_stack *stack, const bw_sweep *sweep, bw_segment segment,
                                          bw_plane plane, const int32_t *children)
{
    bw_vec3 abs_normal = {fabsf(plane.normal.x), fabsf(plane.normal.y), fabsf(plane.normal.z)};
    float margin = bw_dot(abs_normal, sweep->extents) + 1;
    float height = bw_plane_distance(plane, sweep->from), slope = bw_plane_distance(plane, sweep->to) - height;
    float first = height + slope * segment.start, last = height + slope * segment.end;
    if (BW_MIN(first, last) >= margin || BW_MAX(first, last) < -margin)
        return (bw_segment){children[first < 0], segment.start, segment.end};

    bw_segment sooner = {children[slope > 0], segment.start, segment.end};
    bw_segment later = {children[!(slope > 0)], segment.start, segment.end};
    if (slope != 0) {
        float crossing = -height / slope, overlap = margin / fabsf(slope);
        sooner.end = BW_MIN(crossing + overlap, segment.end);
        later.start = BW_MAX(crossing - overlap, segment.start);
    }
    assert(stack->count < BW_COUNT(stack->pending));
    stack->pending[stack->count++] = later;
    return sooner;
}

/// The next segment that starts within `limit`.
static inline bool bw_pop_segment(bw_segment_stack *stack, float limit, bw_segment *segment)
{
    while (stack->count) {
        *segment = stack->pending[--stack->count];
        if (segment->start <= limit)
            return true;
    }
    return false;
}
