// Rebuilds the convex volume of each leaf, which a BSP file does not store.
//
// A box around the whole map is pushed down the node tree. Each node's plane splits the polyhedron, and the halves go
// to the front and back children. What reaches a leaf is its hull: the intersection of the half-spaces on its path.
#include "places/leaf_hulls.h"

#include "base/limits.h"

#define EPSILON 1e-6
#define MARGIN 8.0f

typedef struct {
    bw_leaf_hulls *hulls;
    uint64_t work;
} hull_builder;

// Takes over the hull. It recurses for the front child, and loops for the back one.
static void split_down(hull_builder *builder, int32_t child, bw_polyhedron hull)
{
    const bw_bsp *bsp = builder->hulls->bsp;
    while (child >= 0 && (builder->work += hull.points.count) <= BW_LIMIT_LEAF_HULL_WORK) {
        const bw_node *node = &bsp->nodes[child];
        // A normal in floats is not quite of unit length. Scaling both it and the distance keeps the same plane.
        bw_dvec3 normal = bw_to_dvec3(bsp->planes[node->plane].normal);
        bw_dplane plane = {bw_dnormalize(normal), bsp->planes[node->plane].distance / bw_dlength(normal)};
        bw_polyhedron front = {0}, back = {0};
        bw_plane_side side = bw_polyhedron_classify(&hull, plane, EPSILON);
        if (side == BW_SIDE_CROSS) {
            bw_polyhedron_split(&hull, plane, EPSILON, &front, &back);
            bw_polyhedron_free(&hull);
        } else {
            *(side == BW_SIDE_FRONT ? &front : &back) = hull;
        }
        split_down(builder, node->children[0], front);
        child = node->children[1];
        hull = back;
    }
    if (child < 0 && (bsp->leaves[-1 - child].cluster >= 0 || bsp->leaves[-1 - child].area >= 0))
        BW_PUSH(builder->hulls->all, (bw_leaf_hull){(uint32_t)(-1 - child), bw_polyhedron_copy(&hull),
                                                    bw_polyhedron_bounds(&hull), bw_polyhedron_volume(&hull)});
    bw_polyhedron_free(&hull);
}

static int compare_keys(const void *first, const void *second)
{
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

// A sort key has the region in its high half, and the hull's index in its low half.
static const bw_leaf_hull **sort_hulls(const bw_leaf_hulls *hulls, bw_region_kind kind)
{
    int64_t *keys = BW_NEW(int64_t, hulls->all.count);
    for (uint32_t i = 0; i < hulls->all.count; i++)
        keys[i] = bw_leaf_region(&hulls->bsp->leaves[hulls->all.items[i].leaf], kind) * (INT64_C(1) << 32) + i;
    bw_sort(keys, hulls->all.count, sizeof *keys, compare_keys);
    const bw_leaf_hull **sorted = BW_NEW(const bw_leaf_hull *, hulls->all.count);
    for (uint32_t i = 0; i < hulls->all.count; i++)
        sorted[i] = &hulls->all.items[(uint32_t)keys[i]];
    free(keys);
    return sorted;
}

// The box that the compiler partitioned is the root's. Failing that, the world's with the usual margin will do.
static bw_bounds outer_box(const bw_bsp *bsp)
{
    const int32_t *min = bsp->nodes[0].min, *max = bsp->nodes[0].max;
    if (min[0] < max[0] && min[1] < max[1] && min[2] < max[2])
        return (bw_bounds){{(float)min[0], (float)min[1], (float)min[2]},
                           {(float)max[0], (float)max[1], (float)max[2]}};
    bw_bounds world = bsp->models[0].bounds;
    return bw_bounds_expand(bw_bounds_add_point((bw_bounds){world.min, world.min}, world.max), MARGIN);
}

bool bw_leaf_hulls_build(bw_leaf_hulls *hulls, const bw_bsp *bsp, bw_error *error)
{
    *hulls = (bw_leaf_hulls){.bsp = bsp};
    hull_builder builder = {hulls, 0};
    split_down(&builder, 0, bw_polyhedron_of_box(outer_box(bsp)));
    if (builder.work > BW_LIMIT_LEAF_HULL_WORK) {
        bw_leaf_hulls_free(hulls);
        return bw_fail(error, BW_LIMIT, "its leaves' shapes are past the limit of %d corners cut",
                       BW_LIMIT_LEAF_HULL_WORK);
    }
    hulls->sorted[BW_AREA] = sort_hulls(hulls, BW_AREA);
    hulls->sorted[BW_CLUSTER] = sort_hulls(hulls, BW_CLUSTER);
    return true;
}

void bw_leaf_hulls_free(bw_leaf_hulls *hulls)
{
    for (uint32_t i = 0; i < hulls->all.count; i++)
        bw_polyhedron_free(&hulls->all.items[i].polyhedron);
    free(hulls->all.items);
    free(hulls->sorted[BW_AREA]);
    free(hulls->sorted[BW_CLUSTER]);
    *hulls = (bw_leaf_hulls){0};
}

bw_region bw_region_of(const bw_leaf_hulls *hulls, bw_region_kind kind, int32_t number)
{
    const bw_leaf_hull *const *sorted = hulls->sorted[kind];
    uint32_t first = 0;
    for (uint32_t end = hulls->all.count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (bw_leaf_region(&hulls->bsp->leaves[sorted[middle]->leaf], kind) < number)
            first = middle + 1;
        else
            end = middle;
    }
    bw_region region = {kind, number, sorted + first, .bounds = bw_bounds_empty()};
    for (uint32_t i = first;
         i < hulls->all.count && bw_leaf_region(&hulls->bsp->leaves[sorted[i]->leaf], kind) == number; i++) {
        region.hull_count++;
        region.bounds = bw_bounds_union(region.bounds, sorted[i]->bounds);
        region.volume += sorted[i]->volume;
    }
    if (region.bounds.min.x > region.bounds.max.x)
        region.bounds = (bw_bounds){0};
    return region;
}
