// Builds an eight-way BVH from the top down, with the binned surface area heuristic (SAH).
//
// The chance that a random sweep meets a box goes with the box's surface area. So a group of items is split where the
// sum of area times count over the two halves is least, trying only the borders between a few bins on each axis. The
// largest group is split again until there are eight, and each of those becomes a child.
#include "collision/build.h"

#include <assert.h>

enum {
    BINS = 8,
    // Below this depth items are shared out by count, which keeps any input within BW_MAX_BVH_DEPTH.
    SAH_DEPTH = 10,
};

/// Boxes are grown by a typical swept shape, so that small ones are not free.
#define TYPICAL_SIZE 24.0f

typedef struct {
    bw_bvh_item *items;
    uint32_t count;
    bw_bounds bounds;
} group;

/// Items whose middle on `axis` is in a bin below `bin` go first.
typedef struct {
    int axis, bin;
    float low, scale, cost;
} split;

/// In proportion to the chance that a random sweep meets the box.
static float sah_area(bw_bounds bounds)
{
    bw_vec3 size = bw_add(bw_sub(bounds.max, bounds.min), (bw_vec3){TYPICAL_SIZE, TYPICAL_SIZE, TYPICAL_SIZE});
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static group group_of(bw_bvh_item *items, uint32_t count)
{
    group made = {items, count, bw_bounds_empty()};
    for (uint32_t i = 0; i < count; i++)
        made.bounds = bw_bounds_union(made.bounds, items[i].bounds);
    return made;
}

static int bin_of(const bw_bvh_item *item, const split *by)
{
    float middle = (bw_component(item->bounds.min, by->axis) + bw_component(item->bounds.max, by->axis)) * 0.5f;
    return (int)bw_clamp((middle - by->low) * by->scale, 0, BINS - 1);
}

static split best_split_along(const group *whole, split by)
{
    group bins[BINS], above[BINS];
    for (int i = 0; i < BINS; i++)
        bins[i] = group_of(NULL, 0);
    for (uint32_t i = 0; i < whole->count; i++) {
        group *bin = &bins[bin_of(&whole->items[i], &by)];
        bin->bounds = bw_bounds_union(bin->bounds, whole->items[i].bounds);
        bin->count++;
    }
    above[BINS - 1] = bins[BINS - 1];
    for (int i = BINS - 2; i > 0; i--)
        above[i] =
            (group){NULL, above[i + 1].count + bins[i].count, bw_bounds_union(above[i + 1].bounds, bins[i].bounds)};
    group below = group_of(NULL, 0);
    for (int i = 1; i < BINS; i++) {
        if (!bins[i - 1].count || !above[i].count)
            continue;
        below = (group){NULL, below.count + bins[i - 1].count, bw_bounds_union(below.bounds, bins[i - 1].bounds)};
        float cost = sah_area(below.bounds) * (float)below.count + sah_area(above[i].bounds) * (float)above[i].count;
        if (cost < by.cost) {
            by.cost = cost;
            by.bin = i;
        }
    }
    return by;
}

/// Reorders the items, and returns how many make the first half.
static uint32_t partition(const group *whole)
{
    bw_bounds middles = bw_bounds_empty();
    for (uint32_t i = 0; i < whole->count; i++)
        middles = bw_bounds_add_point(middles, bw_bounds_centre(whole->items[i].bounds));
    split best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++) {
        float low = bw_component(middles.min, axis), width = bw_component(middles.max, axis) - low;
        split found = width > 1 ? best_split_along(whole, (split){axis, 0, low, BINS / width, FLT_MAX}) : best;
        if (found.cost < best.cost)
            best = found;
    }
    if (!best.bin)
        return whole->count / 2;
    uint32_t first = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        bw_bvh_item item = whole->items[i];
        if (bin_of(&item, &best) < best.bin) {
            whole->items[i] = whole->items[first];
            whole->items[first++] = item;
        }
    }
    return first;
}

/// Splits the first group, which has more than BW_LANES items, into that many groups.
static void fill_lanes(group *groups, bool use_sah)
{
    for (uint32_t count = 1; count < BW_LANES; count++) {
        group *chosen = groups;
        float most = -FLT_MAX;
        for (group *other = groups; other < groups + count; other++) {
            float need = use_sah ? sah_area(other->bounds) : (float)other->count;
            if (other->count > 1 && (need > most || chosen->count == 1)) {
                most = need;
                chosen = other;
            }
        }
        uint32_t first = use_sah && chosen->count > 2 ? partition(chosen) : chosen->count / 2;
        groups[count] = group_of(chosen->items + first, chosen->count - first);
        *chosen = group_of(chosen->items, first);
    }
}

static bw_bvh_item add_node(bw_collision *world, group whole, uint32_t depth)
{
    assert(depth < BW_MAX_BVH_DEPTH / 2);
    bw_bvh_item made = {whole.bounds, world->nodes.count, 0};
    BW_PUSH(world->nodes, (bw_bvh_node){0});
    group groups[BW_LANES] = {whole};
    if (whole.count > BW_LANES)
        fill_lanes(groups, depth < SAH_DEPTH);
    else
        for (uint32_t i = 0; i < whole.count; i++)
            groups[i] = (group){.items = whole.items + i, .count = 1};
    for (uint32_t lane = 0; lane < BW_MIN(whole.count, BW_LANES); lane++) {
        bw_bvh_item child = groups[lane].count == 1 ? *groups[lane].items : add_node(world, groups[lane], depth + 1);
        bw_set_bvh_lane(&world->nodes.items[made.child], lane, &child);
        made.contents |= child.contents;
    }
    return made;
}

bw_bvh_item bw_bvh_build(bw_collision *world, bw_bvh_item *items, uint32_t count)
{
    return add_node(world, group_of(items, count), 0);
}
