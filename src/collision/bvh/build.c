// Sorts parts into branches from the top down, cutting where the halves are least likely to be swept through.
#include "collision/build.h"

enum {
    BINS = 8,
    // Below this depth parts are shared out by count, which keeps any input within BW_MAX_BVH_DEPTH.
    CAREFUL_DEPTH = 10,
};

/// What is swept has a size too, so even a speck is a target.
#define TYPICAL_SIZE 24.0f

typedef struct {
    bw_bvh_item *parts;
    uint32_t count;
    bw_bounds bounds;
} group;

/// Parts whose middle on `axis` is in a bin below `bin` go first.
typedef struct {
    int axis, bin;
    float low, scale, cost;
} cut;

/// In proportion to the chance that a random sweep meets the box.
static float exposure(bw_bounds bounds)
{
    bw_vec3 size = bw_add(bw_sub(bounds.max, bounds.min), (bw_vec3){TYPICAL_SIZE, TYPICAL_SIZE, TYPICAL_SIZE});
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static group group_of(bw_bvh_item *parts, uint32_t count)
{
    group made = {parts, count, bw_bounds_empty()};
    for (uint32_t i = 0; i < count; i++)
        made.bounds = bw_bounds_union(made.bounds, parts[i].bounds);
    return made;
}

static int bin_of(const bw_bvh_item *part, const cut *by)
{
    float middle = (bw_component(part->bounds.min, by->axis) + bw_component(part->bounds.max, by->axis)) * 0.5f;
    return (int)bw_clamp((middle - by->low) * by->scale, 0, BINS - 1);
}

static cut best_cut_along(const group *whole, cut by)
{
    group bins[BINS], above[BINS];
    for (int i = 0; i < BINS; i++)
        bins[i] = group_of(NULL, 0);
    for (uint32_t i = 0; i < whole->count; i++) {
        group *bin = &bins[bin_of(&whole->parts[i], &by)];
        bin->bounds = bw_bounds_union(bin->bounds, whole->parts[i].bounds);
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
        float cost = exposure(below.bounds) * (float)below.count + exposure(above[i].bounds) * (float)above[i].count;
        if (cost < by.cost) {
            by.cost = cost;
            by.bin = i;
        }
    }
    return by;
}

/// Reorders the parts, and returns how many make the first half.
static uint32_t divide(const group *whole)
{
    bw_bounds middles = bw_bounds_empty();
    for (uint32_t i = 0; i < whole->count; i++)
        middles = bw_bounds_add_point(middles, bw_bounds_centre(whole->parts[i].bounds));
    cut best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++) {
        float low = bw_component(middles.min, axis), width = bw_component(middles.max, axis) - low;
        cut found = width > 1 ? best_cut_along(whole, (cut){axis, 0, low, BINS / width, FLT_MAX}) : best;
        if (found.cost < best.cost)
            best = found;
    }
    if (!best.bin)
        return whole->count / 2;
    uint32_t first = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        bw_bvh_item part = whole->parts[i];
        if (bin_of(&part, &best) < best.bin) {
            whole->parts[i] = whole->parts[first];
            whole->parts[first++] = part;
        }
    }
    return first;
}

/// Cuts the first group, which has more than BW_LANES parts, into that many groups.
static void fill_lanes(group *groups, bool careful)
{
    for (uint32_t count = 1; count < BW_LANES; count++) {
        group *chosen = groups;
        float most = -FLT_MAX;
        for (group *other = groups; other < groups + count; other++) {
            float need = careful ? exposure(other->bounds) : (float)other->count;
            if (other->count > 1 && (need > most || chosen->count == 1)) {
                most = need;
                chosen = other;
            }
        }
        uint32_t first = careful && chosen->count > 2 ? divide(chosen) : chosen->count / 2;
        groups[count] = group_of(chosen->parts + first, chosen->count - first);
        *chosen = group_of(chosen->parts, first);
    }
}

static bw_bvh_item add_branch(bw_collision *world, group whole, uint32_t depth)
{
    bw_bvh_item made = {whole.bounds, world->nodes.count, 0};
    BW_PUSH(world->nodes, (bw_bvh_node){0});
    group groups[BW_LANES] = {whole};
    if (whole.count > BW_LANES)
        fill_lanes(groups, depth < CAREFUL_DEPTH);
    else
        for (uint32_t i = 0; i < whole.count; i++)
            groups[i] = (group){.parts = whole.parts + i, .count = 1};
    for (uint32_t lane = 0; lane < BW_MIN(whole.count, BW_LANES); lane++) {
        bw_bvh_item child = groups[lane].count == 1 ? *groups[lane].parts : add_branch(world, groups[lane], depth + 1);
        bw_bvh_node *branch = &world->nodes.items[made.child];
        for (int axis = 0; axis < 3; axis++) {
            branch->bounds[axis][lane] = bw_component(child.bounds.min, axis);
            branch->bounds[axis + 3][lane] = bw_component(child.bounds.max, axis);
        }
        branch->children[lane] = child.child;
        branch->contents[lane] = child.contents;
        made.contents |= child.contents;
    }
    return made;
}

bw_bvh_item bw_bvh_build(bw_collision *world, bw_bvh_item *parts, uint32_t count)
{
    return add_branch(world, group_of(parts, count), 0);
}
