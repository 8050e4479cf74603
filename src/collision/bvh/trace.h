/// BVH traversal, eight children at a time.
///
/// A node's eight boxes are tested together by the slab method. Convexes whose boxes are reached are clipped nearest
/// first, eight planes at a time. It is written once round those two kernels: each instruction set supplies its own
/// pair, and gets a copy of the traversal with them inlined.
#pragma once

#include "collision/bvh/bvh.h"

#include <string.h>

/// A sweep, prepared for the slab test. On each axis it enters a box at (bounds[near_row] - near_from) * inverse.
typedef struct {
    float near_from[3], far_from[3], inverse[3];
    uint32_t near_row[3], far_row[3];
} bw_slab_ray;

/// The brush clip's result for one convex.
typedef struct {
    float enter;   ///< the latest entry, or -1 if it starts behind every side
    float leave;   ///< the earliest exit
    uint32_t side; ///< the first that is entered at `enter`
    bool ends_outside;
} bw_clip_result;

enum {
    BW_BREADTH = 32,      ///< nodes that are opened in the order found, before the search turns depth first
    BW_CONVEX_BATCH = 16, ///< convexes that are gathered before any is tested
};

static_assert(BW_MAX_BVH_ROOTS * BW_LANES <= BW_CONVEX_BATCH + BW_LANES, "the children of all roots fit the queue");

/// The nodes and convexes that are still to be tested. Each list has room for a kernel to write eight more.
typedef struct {
    uint32_t nodes[(BW_BREADTH + BW_MAX_BVH_DEPTH + BW_MAX_BVH_ROOTS) * BW_LANES];
    uint32_t convexes[BW_CONVEX_BATCH + BW_LANES];
    float entries[BW_CONVEX_BATCH + BW_LANES]; ///< when each convex's box is reached
} bw_bvh_queue;

typedef struct {
    uint32_t nodes, convexes;
} bw_queue_counts;

/// Appends, in the order of their lanes, the children that have contents in the mask and are reached within the limit.
typedef bw_queue_counts bw_box_kernel(const bw_bvh_node *node, const bw_slab_ray *slab_ray, const bw_sweep *sweep,
                                      bw_bvh_queue *queue, bw_queue_counts counts);
/// False if the sweep stays in front of some side.
typedef bool bw_side_kernel(const bw_plane_block *blocks, uint32_t side_count, const bw_sweep *sweep,
                            bw_clip_result *clip);

BW_INLINE void bw_slab_ray_set_axis(bw_slab_ray *slab_ray, uint32_t axis, float from, float to, float extent)
{
    // Boxes only rule convexes out, so they are padded by more than any rounding.
    float padding = extent + BW_SKIN * 1.125f + (fabsf(from) + fabsf(to) + extent) * 1e-6f, travel = to - from;
    uint32_t backward = signbit(travel) ? 3 : 0;
    slab_ray->inverse[axis] = copysignf(1 / (fabsf(travel) + 1e-12f), travel);
    slab_ray->near_from[axis] = from + copysignf(padding, travel);
    slab_ray->far_from[axis] = from - copysignf(padding, travel);
    slab_ray->near_row[axis] = axis + backward;
    slab_ray->far_row[axis] = axis + 3 - backward;
}

/// As trace_convex and clip_box in collision/tree_trace.c, which explains the rules.
BW_INLINE void bw_sweep_convex(const bw_collision *world, bw_sweep *sweep, uint32_t index, bw_side_kernel *clip_sides)
{
    const bw_convex *convex = &world->convexes.items[index];
    bool is_facet = convex->edge_count > 0, meets;
    bw_contact contact;
    bw_clip_result clip;
    if (sweep->radius > 0) {
        meets = bw_clip_sphere(world, sweep, index, &contact);
    } else if (sweep->is_ray && is_facet) {
        meets = bw_clip_ray_to_facet(world, sweep, index, &contact);
    } else if (!clip_sides(&world->blocks.items[convex->first_block], convex->side_count, sweep, &clip)) {
        return;
    } else if (clip.enter < 0) {
        contact =
            (bw_contact){.kind = clip.ends_outside ? BW_CONTACT_START_SOLID : BW_CONTACT_ALL_SOLID, .convex = index};
        meets = !is_facet || sweep->is_position_test;
    } else {
        bw_vec3 normal = bw_convex_plane(world, convex, clip.side).normal;
        contact = (bw_contact){BW_CONTACT_HIT, index, clip.side, clip.enter, clip.enter, normal};
        meets =
            clip.enter < clip.leave && clip.enter <= sweep->limit && !(is_facet && clip.side + 1 == convex->side_count);
    }
    if (meets)
        bw_add_contact(world, sweep, &contact);
}

/// Nearest first, since a hit rules out all that is beyond it.
BW_INLINE void bw_sweep_convexes(const bw_collision *world, bw_sweep *sweep, bw_bvh_queue *queue, uint32_t count,
                                 bw_side_kernel *clip_sides)
{
    while (count) {
        // Floats that are not negative sort as their bits do, and a least integer is found without branching.
        uint64_t least = UINT64_MAX;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, &queue->entries[i], sizeof bits);
            least = BW_MIN(least, (uint64_t)bits << 33 | i);
        }
        uint32_t nearest = (uint32_t)least, convex = queue->convexes[nearest] & ~BW_BVH_LEAF;
        if (queue->entries[nearest] > sweep->limit)
            return;
        count--;
        queue->convexes[nearest] = queue->convexes[count];
        queue->entries[nearest] = queue->entries[count];
        bw_sweep_convex(world, sweep, convex, clip_sides);
    }
}

/// Breadth first opens a few more nodes than nearest first would. But the processor can work on several at once,
/// and has no branch to predict.
BW_INLINE void bw_search_one_bvh(const bw_collision *world, const bw_bvh_node *roots, uint32_t root_count,
                                 bw_sweep *sweep, const bw_slab_ray *slab_ray, bw_box_kernel *test_boxes,
                                 bw_side_kernel *clip_sides)
{
    bw_bvh_queue queue;
    bw_queue_counts counts = test_boxes(roots, slab_ray, sweep, &queue, (bw_queue_counts){0});
    for (uint32_t i = 1; i < root_count; i++)
        counts = test_boxes(&roots[i], slab_ray, sweep, &queue, counts);
    uint32_t opened = 0;
    do {
        while (opened < counts.nodes && counts.convexes < BW_CONVEX_BATCH) {
            uint32_t next = queue.nodes[opened < BW_BREADTH ? opened++ : --counts.nodes];
            assert(counts.nodes + BW_LANES <= BW_COUNT(queue.nodes));
            counts = test_boxes(&world->nodes.items[next], slab_ray, sweep, &queue, counts);
        }
        bw_sweep_convexes(world, sweep, &queue, counts.convexes, clip_sides);
        counts.convexes = 0;
    } while (opened < counts.nodes);
}

BW_INLINE void bw_bvh_search_with(const bw_collision *world, int32_t root, bw_sweep *sweep, bw_box_kernel *test_boxes,
                                  bw_side_kernel *clip_sides)
{
    bw_slab_ray slab_ray;
    bw_slab_ray_set_axis(&slab_ray, 0, sweep->from.x, sweep->to.x, sweep->extents.x);
    bw_slab_ray_set_axis(&slab_ray, 1, sweep->from.y, sweep->to.y, sweep->extents.y);
    bw_slab_ray_set_axis(&slab_ray, 2, sweep->from.z, sweep->to.z, sweep->extents.z);
    bw_segment_stack stack;
    stack.count = 0;
    bw_segment segment = {root, 0, 1};
    do {
        while (segment.child >= 0) {
            const bw_top_node *top_node = &world->top_nodes.items[segment.child];
            segment = bw_split_segment(&stack, sweep, segment, top_node->plane, top_node->children);
        }
        uint32_t cached = sweep->cache ? sweep->cache->node_count : 0;
        const bw_bvh_node *roots = cached ? sweep->cache->nodes : &world->nodes.items[-1 - segment.child];
        bw_search_one_bvh(world, roots, BW_MAX(cached, 1), sweep, &slab_ray, test_boxes, clip_sides);
    } while (bw_pop_segment(&stack, sweep->limit, &segment));
}
