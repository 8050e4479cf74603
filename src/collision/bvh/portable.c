// The two kernels in plain C. These define the results; the vector ones repeat them operation for operation.
#include "collision/bvh/trace.h"

static inline bw_find_counts open_branch(const bw_bvh_node *branch, const bw_probe *probe, const bw_sweep *sweep,
                                         bw_finds *finds, bw_find_counts counts)
{
    float entries[BW_LANES];
    uint32_t wanted[BW_LANES], lanes = 0;
    // With no branches in it, a compiler can give this loop whatever vectors the processor has.
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < BW_LANES; lane++) {
        float entry = 0, exit = sweep->limit;
        for (int axis = 0; axis < 3; axis++) {
            float in = (branch->bounds[probe->near_row[axis]][lane] - probe->near_from[axis]) * probe->inverse[axis];
            float out = (branch->bounds[probe->far_row[axis]][lane] - probe->far_from[axis]) * probe->inverse[axis];
            entry = BW_MAX(in, entry);
            exit = BW_MIN(out, exit);
        }
        entries[lane] = entry;
        wanted[lane] = (entry <= exit) & ((branch->contents[lane] & sweep->mask) != 0);
    }
    for (uint32_t lane = 0; lane < BW_LANES; lane++)
        lanes |= wanted[lane] << lane;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bool is_solid = branch->children[lane] & BW_BVH_LEAF;
        finds->branches[counts.branches] = finds->solids[counts.solids] = branch->children[lane];
        finds->entries[counts.solids] = entries[lane];
        counts.branches += !is_solid;
        counts.solids += is_solid;
    }
    return counts;
}

static inline bool pass_sides(const bw_plane_block *blocks, uint32_t side_count, const bw_sweep *sweep,
                              bw_passage *passage)
{
    *passage = (bw_passage){.enter = -1, .leave = 1};
    for (uint32_t side = 0; side < side_count; side++) {
        const bw_plane_block *block = &blocks[side / BW_LANES];
        uint32_t lane = side % BW_LANES;
        bw_vec3 normal = {block->x[lane], block->y[lane], block->z[lane]};
        bw_vec3 slopes = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
        bw_plane pushed_out = {normal, block->distance[lane] + bw_dot(slopes, sweep->extents)};
        float start = bw_plane_distance(pushed_out, sweep->from), end = bw_plane_distance(pushed_out, sweep->to);
        passage->ends_outside |= end > 0;
        if (start > 0) {
            if (end >= BW_MIN(start, BW_SKIN))
                return false;
            float enter = BW_MAX((start - BW_SKIN) / (start - end), 0);
            if (enter > passage->enter) {
                passage->enter = enter;
                passage->side = side;
            }
        } else if (end > 0) {
            passage->leave = BW_MIN((start + BW_SKIN) / (start - end), passage->leave);
        }
    }
    return true;
}

void bw_search_portable(const bw_collision *world, int32_t entrance, bw_sweep *sweep)
{
    bw_search_with(world, entrance, sweep, open_branch, pass_sides);
}
