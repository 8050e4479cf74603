// The BVH's two kernels on four-lane vectors, which are SSE2 on x86-64 and NEON on ARM.
#include "base/simd.h"
#include "collision/bvh/trace.h"

static inline bw_queue_counts test_boxes(const bw_bvh_node *node, const bw_slab_ray *ray, const bw_sweep *sweep,
                                         bw_bvh_queue *queue, bw_queue_counts counts)
{
    bw_float4 entries[BW_LANES / 4];
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < BW_LANES; lane += 4) {
        bw_float4 entry = {0}, exit = bw_float4_splat(sweep->limit);
        for (int axis = 0; axis < 3; axis++) {
            bw_float4 in = bw_float4_load(node->bounds[ray->near_row[axis]] + lane) - ray->near_from[axis];
            bw_float4 out = bw_float4_load(node->bounds[ray->far_row[axis]] + lane) - ray->far_from[axis];
            entry = bw_float4_max(in * ray->inverse[axis], entry);
            exit = bw_float4_min(out * ray->inverse[axis], exit);
        }
        entries[lane / 4] = entry;
        bw_int4 contents = (bw_int4)bw_float4_load(node->contents + lane) & (int32_t)sweep->mask;
        lanes |= bw_int4_mask((entry <= exit) & (contents != 0)) << lane;
    }
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bool is_leaf = node->children[lane] & BW_BVH_LEAF;
        queue->nodes[counts.nodes] = queue->convexes[counts.convexes] = node->children[lane];
        queue->entries[counts.convexes] = entries[lane / 4][lane % 4];
        counts.nodes += !is_leaf;
        counts.convexes += is_leaf;
    }
    return counts;
}

static inline bw_float4 dot(bw_float4 x, bw_float4 y, bw_float4 z, bw_vec3 v)
{
    return x * v.x + y * v.y + z * v.z;
}

static inline bool clip_sides(const bw_plane_block *blocks, uint32_t side_count, const bw_sweep *sweep,
                              bw_clip_result *clip)
{
    bw_float4 enter = bw_float4_splat(-1), leave = bw_float4_splat(1), entered = {0}, sides = {0, 1, 2, 3};
    const bw_float4 zero = {0}, skin = bw_float4_splat(BW_SKIN);
    bw_int4 ends_outside = {0};
    for (uint32_t first = 0; first < side_count; first += 4, sides += 4) {
        const bw_plane_block *block = &blocks[first / BW_LANES];
        uint32_t lane = first % BW_LANES;
        bw_float4 x = bw_float4_load(block->x + lane), y = bw_float4_load(block->y + lane);
        bw_float4 z = bw_float4_load(block->z + lane), distance = bw_float4_load(block->distance + lane);
        distance += dot(bw_float4_max(x, -x), bw_float4_max(y, -y), bw_float4_max(z, -z), sweep->extents);
        bw_float4 start = dot(x, y, z, sweep->from) - distance, end = dot(x, y, z, sweep->to) - distance;
        bw_int4 entering = start > 0, outside = end > 0;
        if (bw_int4_mask(entering & (end >= bw_float4_min(start, skin))))
            return false;
        bw_float4 at = (start + bw_float4_select(entering, -skin, skin)) / (start - end),
                  clamped = bw_float4_max(at, zero);
        bw_int4 later = entering & (clamped > enter);
        enter = bw_float4_select(later, clamped, enter);
        entered = bw_float4_select(later, sides, entered);
        leave = bw_float4_select(outside & ~entering, bw_float4_min(at, leave), leave);
        ends_outside |= outside;
    }
    clip->enter = bw_float4_reduce_max(enter);
    clip->leave = bw_float4_reduce_min(leave);
    clip->side = (uint32_t)bw_float4_reduce_min(bw_float4_select(enter == clip->enter, entered, sides));
    clip->ends_outside = bw_int4_mask(ends_outside);
    return true;
}

void bw_bvh_search_portable(const bw_collision *world, int32_t root, bw_sweep *sweep)
{
    bw_bvh_search_with(world, root, sweep, test_boxes, clip_sides);
}
