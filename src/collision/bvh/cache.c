// A trace cache: the part of the BVH that is near a moving body (temporal coherence, as in a broad phase's fat boxes).
//
// A tick makes about five short traces, all in one small box, and the next tick makes them in nearly the same one. So
// the convexes that reach into a somewhat larger box are gathered once into a few flat nodes, which stand in for the
// BVH's root until a trace leaves that box.
#include "collision/build.h"
#include "collision/bvh/bvh.h"

#define CACHE_MARGIN 24.0f // about ten ticks of running
#define LARGEST_CACHED_SIZE 128.0f

enum { MAX_ITEMS = BW_MAX_BVH_ROOTS * BW_LANES };

bw_trace_cache *bw_trace_cache_create(void)
{
    bw_trace_cache *cache = BW_NEW(bw_trace_cache, 1);
    cache->bounds = bw_bounds_empty();
    return cache;
}

/// Writes the node's children that reach into the box, and returns how many there are.
static uint32_t children_in(const bw_bvh_node *node, bw_bounds box, bw_bvh_item *found)
{
    const float(*rows)[BW_LANES] = node->bounds;
    int32_t overlaps[BW_LANES];
    for (uint32_t i = 0; i < BW_LANES; i++)
        overlaps[i] = (node->contents[i] != 0) & (rows[0][i] <= box.max.x) & (rows[1][i] <= box.max.y) &
                      (rows[2][i] <= box.max.z) & (rows[3][i] >= box.min.x) & (rows[4][i] >= box.min.y) &
                      (rows[5][i] >= box.min.z);
    uint32_t count = 0;
    for (uint32_t i = 0; i < BW_LANES; i++)
        if (overlaps[i])
            found[count++] = (bw_bvh_item){{{rows[0][i], rows[1][i], rows[2][i]}, {rows[3][i], rows[4][i], rows[5][i]}},
                                           node->children[i],
                                           node->contents[i]};
    return count;
}

/// Replaces nodes by their children for as long as there is room. Those that are left are opened by each trace.
static void gather(const bw_collision *world, uint32_t root, bw_bounds box, bw_trace_cache *cache)
{
    bw_bvh_item items[MAX_ITEMS + BW_LANES];
    uint32_t count = children_in(&world->nodes.items[root], box, items);
    for (uint32_t i = 0; i < count; i++) {
        while (i < count && !(items[i].child & BW_BVH_LEAF)) {
            uint32_t with_children = count + children_in(&world->nodes.items[items[i].child], box, items + count);
            if (with_children - 1 > MAX_ITEMS)
                break;
            count = with_children - 1;
            items[i] = items[count];
        }
    }
    cache->node_count = (count + BW_LANES - 1) / BW_LANES;
    cache->contents = 0;
    for (uint32_t i = 0; i < count; i++) {
        bw_set_bvh_lane(&cache->nodes[i / BW_LANES], i % BW_LANES, &items[i]);
        cache->contents |= items[i].contents;
    }
    for (uint32_t i = count; i % BW_LANES; i++)
        cache->nodes[i / BW_LANES].contents[i % BW_LANES] = 0;
}

bool bw_trace_cache_refill(const bw_collision *world, bw_trace_cache *cache, bw_bounds swept)
{
    bw_vec3 size = bw_sub(swept.max, swept.min);
    if (!(BW_MAX(size.x, BW_MAX(size.y, size.z)) <= LARGEST_CACHED_SIZE))
        return false;
    cache->bounds = bw_bounds_expand(swept, CACHE_MARGIN);
    // Two units more cover the padding of a node's test, and of a top node's.
    bw_bounds box = bw_bounds_expand(cache->bounds, 2);
    bw_vec3 centre = bw_bounds_centre(box), extents = bw_sub(box.max, centre);
    cache->node_count = 0;
    cache->contents = UINT32_MAX;
    for (cache->root = world->roots[0]; cache->root >= 0;) {
        const bw_top_node *node = &world->top_nodes.items[cache->root];
        bw_vec3 normal = node->plane.normal;
        float height = bw_plane_distance(node->plane, centre);
        // The two sides may list different convexes, so a box that is in both cannot have one list.
        if (fabsf(height) <= bw_dot(bw_vec_max(normal, bw_scale(normal, -1)), extents))
            return true;
        cache->root = node->children[height < 0];
    }
    gather(world, (uint32_t)(-1 - cache->root), box, cache);
    return true;
}
