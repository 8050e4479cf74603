/// The search, written once around two kernels that each work on eight lanes. Every instruction set supplies its own
/// pair, and gets a copy of the search with them inlined.
#pragma once

#include "collision/sweep.h"

#include <string.h>

#define BW_INLINE static inline __attribute__((always_inline))

/// How far outside a facet's edges a ray may cross, so that rounding opens no cracks between neighbours.
#define BW_EDGE_SLACK (1.0f / 256)

/// A sweep, prepared for testing boxes. On each axis it enters a box at (bounds[near_row] - near_from) * inverse.
typedef struct {
    float near_from[3], far_from[3], inverse[3];
    uint32_t near_row[3], far_row[3];
} bw_probe;

/// How a box's sweep passes the sides of one solid.
typedef struct {
    float enter;   ///< the latest entry, or -1 if it starts behind every side
    float leave;   ///< the earliest exit
    uint32_t side; ///< the first that is entered at `enter`
    bool ends_outside;
} bw_passage;

enum {
    BW_BREADTH = 32,     ///< branches that are opened in the order found, before the search turns depth first
    BW_SOLID_BATCH = 16, ///< solids that are gathered before any is tested
};

/// What a search has found and not yet looked into. Each list has room for a kernel to write eight more.
typedef struct {
    uint32_t branches[(BW_BREADTH + BW_MAX_BVH_DEPTH + 1) * BW_LANES];
    uint32_t solids[BW_SOLID_BATCH + BW_LANES];
    float entries[BW_SOLID_BATCH + BW_LANES]; ///< when each solid's box is reached
} bw_finds;

typedef struct {
    uint32_t branches, solids;
} bw_find_counts;

/// Appends, in the order of their lanes, the children that have contents in the mask and are reached within the limit.
typedef bw_find_counts bw_box_kernel(const bw_bvh_node *branch, const bw_probe *probe, const bw_sweep *sweep,
                                     bw_finds *finds, bw_find_counts counts);
/// False if the sweep stays in front of some side.
typedef bool bw_side_kernel(const bw_plane_block *blocks, uint32_t side_count, const bw_sweep *sweep,
                            bw_passage *passage);

BW_INLINE void bw_aim_probe(bw_probe *probe, uint32_t axis, float from, float to, float extent)
{
    // Boxes only rule solids out, so they are padded by more than any rounding.
    float padding = extent + BW_SKIN * 1.125f + (fabsf(from) + fabsf(to) + extent) * 1e-6f, travel = to - from;
    uint32_t backward = signbit(travel) ? 3 : 0;
    probe->inverse[axis] = copysignf(1 / (fabsf(travel) + 1e-12f), travel);
    probe->near_from[axis] = from + copysignf(padding, travel);
    probe->far_from[axis] = from - copysignf(padding, travel);
    probe->near_row[axis] = axis + backward;
    probe->far_row[axis] = axis + 3 - backward;
}

/// A facet is too thin for the rule that boxes use, so a ray must truly cross it.
BW_INLINE void bw_sweep_ray_at_facet(const bw_collision *world, bw_sweep *sweep, uint32_t index)
{
    const bw_convex *facet = &world->convexes.items[index];
    bw_plane plane = bw_convex_plane(world, facet, 0);
    float start = bw_plane_distance(plane, sweep->from), end = bw_plane_distance(plane, sweep->to);
    if (!(start > 0 && end <= 0))
        return;
    float reach = start / (start - end), fraction = (start - BW_SKIN) / (start - end);
    bw_vec3 crossing = bw_lerp(sweep->from, sweep->to, reach);
    bool outside = fraction > sweep->limit;
    for (uint32_t side = 1; side <= facet->edge_count; side++)
        outside |= bw_plane_distance(bw_convex_plane(world, facet, side), crossing) > BW_EDGE_SLACK;
    if (!outside)
        bw_note_touch(world, sweep, &(bw_touch){BW_TOUCH_HIT, index, 0, BW_MAX(fraction, 0), reach, plane.normal});
}

BW_INLINE void bw_sweep_solid(const bw_collision *world, bw_sweep *sweep, uint32_t index, bw_side_kernel *pass_sides)
{
    const bw_convex *solid = &world->convexes.items[index];
    bool is_facet = solid->edge_count > 0;
    if (sweep->radius > 0) {
        bw_sweep_sphere(world, sweep, index);
        return;
    }
    if (sweep->is_ray && is_facet) {
        bw_sweep_ray_at_facet(world, sweep, index);
        return;
    }
    bw_passage passage;
    if (!pass_sides(&world->blocks.items[solid->first_block], solid->side_count, sweep, &passage))
        return;
    if (passage.enter < 0) {
        bw_touch_kind kind = passage.ends_outside ? BW_TOUCH_STARTS_IN : BW_TOUCH_STAYS_IN;
        if (!is_facet || sweep->is_still)
            bw_note_touch(world, sweep, &(bw_touch){.kind = kind, .solid = index});
    } else if (passage.enter < passage.leave && passage.enter <= sweep->limit) {
        bool from_behind = is_facet && passage.side + 1 == solid->side_count;
        bw_vec3 normal = bw_convex_plane(world, solid, passage.side).normal;
        if (!from_behind)
            bw_note_touch(world, sweep,
                          &(bw_touch){BW_TOUCH_HIT, index, passage.side, passage.enter, passage.enter, normal});
    }
}

/// Nearest first, since a hit rules out all that is beyond it.
BW_INLINE void bw_sweep_solids(const bw_collision *world, bw_sweep *sweep, bw_finds *finds, uint32_t count,
                               bw_side_kernel *pass_sides)
{
    while (count) {
        // Floats that are not negative sort as their bits do, and a least integer is found without branching.
        uint64_t least = UINT64_MAX;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, &finds->entries[i], sizeof bits);
            least = BW_MIN(least, (uint64_t)bits << 33 | i);
        }
        uint32_t nearest = (uint32_t)least, solid = finds->solids[nearest] & ~BW_BVH_LEAF;
        if (finds->entries[nearest] > sweep->limit)
            return;
        count--;
        finds->solids[nearest] = finds->solids[count];
        finds->entries[nearest] = finds->entries[count];
        bw_sweep_solid(world, sweep, solid, pass_sides);
    }
}

/// Breadth first opens a few more branches than nearest first would. But the processor can work on several at once,
/// and has nothing to guess.
BW_INLINE void bw_search_cell(const bw_collision *world, uint32_t root, bw_sweep *sweep, const bw_probe *probe,
                              bw_box_kernel *open_branch, bw_side_kernel *pass_sides)
{
    bw_finds finds;
    bw_find_counts counts = open_branch(&world->nodes.items[root], probe, sweep, &finds, (bw_find_counts){0});
    uint32_t opened = 0;
    do {
        while (opened < counts.branches && counts.solids < BW_SOLID_BATCH) {
            uint32_t next = finds.branches[opened < BW_BREADTH ? opened++ : --counts.branches];
            counts = open_branch(&world->nodes.items[next], probe, sweep, &finds, counts);
        }
        bw_sweep_solids(world, sweep, &finds, counts.solids, pass_sides);
        counts.solids = 0;
    } while (opened < counts.branches);
}

BW_INLINE void bw_search_with(const bw_collision *world, int32_t entrance, bw_sweep *sweep, bw_box_kernel *open_branch,
                              bw_side_kernel *pass_sides)
{
    bw_probe probe;
    bw_aim_probe(&probe, 0, sweep->from.x, sweep->to.x, sweep->extents.x);
    bw_aim_probe(&probe, 1, sweep->from.y, sweep->to.y, sweep->extents.y);
    bw_aim_probe(&probe, 2, sweep->from.z, sweep->to.z, sweep->extents.z);
    bw_descent descent;
    descent.waiting_count = 0;
    bw_stretch stretch = {entrance, 0, 1};
    do {
        while (stretch.child >= 0) {
            const bw_top_node *gate = &world->gates.items[stretch.child];
            stretch = bw_descend(&descent, sweep, stretch, gate->plane, gate->children);
        }
        bw_search_cell(world, (uint32_t)(-1 - stretch.child), sweep, &probe, open_branch, pass_sides);
    } while (bw_resume(&descent, sweep->limit, &stretch));
}
