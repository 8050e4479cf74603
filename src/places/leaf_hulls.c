#include "places/leaf_hulls.h"

#include "base/limits.h"

#define EPSILON 1e-6
#define MARGIN 8.0f

typedef struct {
    bw_leaf_hulls *cells;
    uint64_t work;
} carver;

// Takes over the hull.
static void carve(carver *carving, int32_t child, bw_polyhedron hull)
{
    const bw_bsp *bsp = carving->cells->bsp;
    while (child >= 0 && (carving->work += hull.points.count) <= BW_LIMIT_LEAF_HULL_WORK) {
        const bw_node *node = &bsp->nodes[child];
        // Only the stored numbers say where a point lies, so the normal's rounding is divided out of both.
        bw_dvec3 normal = bw_to_dvec3(bsp->planes[node->plane].normal);
        bw_dplane plane = {bw_dnormalize(normal), bsp->planes[node->plane].distance / bw_dlength(normal)};
        bw_polyhedron front = {0}, back = {0};
        bw_plane_side facing = bw_polyhedron_classify(&hull, plane, EPSILON);
        if (facing == BW_SIDE_CROSS) {
            bw_polyhedron_split(&hull, plane, EPSILON, &front, &back);
            bw_polyhedron_free(&hull);
        } else {
            *(facing == BW_SIDE_FRONT ? &front : &back) = hull;
        }
        carve(carving, node->children[0], front);
        child = node->children[1];
        hull = back;
    }
    if (child < 0 && (bsp->leaves[-1 - child].cluster >= 0 || bsp->leaves[-1 - child].area >= 0))
        BW_PUSH(carving->cells->all, (bw_leaf_hull){(uint32_t)(-1 - child), bw_polyhedron_copy(&hull),
                                                    bw_polyhedron_bounds(&hull), bw_polyhedron_volume(&hull)});
    bw_polyhedron_free(&hull);
}

typedef struct {
    int32_t region;
    uint32_t cell;
} listing;

static int compare_listings(const void *first, const void *second)
{
    const listing *a = first, *b = second;
    return a->region != b->region ? (a->region > b->region) - (a->region < b->region)
                                  : (a->cell > b->cell) - (a->cell < b->cell);
}

static const bw_leaf_hull **sort_cells(const bw_leaf_hulls *cells, bw_region_kind kind)
{
    listing *listings = BW_NEW(listing, cells->all.count);
    for (uint32_t i = 0; i < cells->all.count; i++)
        listings[i] = (listing){bw_leaf_region(&cells->bsp->leaves[cells->all.items[i].leaf], kind), i};
    bw_sort(listings, cells->all.count, sizeof *listings, compare_listings);
    const bw_leaf_hull **sorted = BW_NEW(const bw_leaf_hull *, cells->all.count);
    for (uint32_t i = 0; i < cells->all.count; i++)
        sorted[i] = &cells->all.items[listings[i].cell];
    free(listings);
    return sorted;
}

// The box that the compiler cut up is the root's. Failing that, the world's with the usual margin will do.
static bw_bounds outer_box(const bw_bsp *bsp)
{
    const int32_t *min = bsp->nodes[0].min, *max = bsp->nodes[0].max;
    if (min[0] < max[0] && min[1] < max[1] && min[2] < max[2])
        return (bw_bounds){{(float)min[0], (float)min[1], (float)min[2]},
                           {(float)max[0], (float)max[1], (float)max[2]}};
    bw_bounds world = bsp->models[0].bounds;
    return bw_bounds_expand(bw_bounds_add_point((bw_bounds){world.min, world.min}, world.max), MARGIN);
}

bool bw_leaf_hulls_build(bw_leaf_hulls *cells, const bw_bsp *bsp, bw_error *error)
{
    *cells = (bw_leaf_hulls){.bsp = bsp};
    carver carving = {cells, 0};
    carve(&carving, 0, bw_polyhedron_of_box(outer_box(bsp)));
    if (carving.work > BW_LIMIT_LEAF_HULL_WORK) {
        bw_leaf_hulls_free(cells);
        return bw_fail(error, BW_LIMIT, "its leaves' shapes are past the limit of %d corners cut",
                       BW_LIMIT_LEAF_HULL_WORK);
    }
    cells->sorted[BW_AREA] = sort_cells(cells, BW_AREA);
    cells->sorted[BW_CLUSTER] = sort_cells(cells, BW_CLUSTER);
    return true;
}

void bw_leaf_hulls_free(bw_leaf_hulls *cells)
{
    for (uint32_t i = 0; i < cells->all.count; i++)
        bw_polyhedron_free(&cells->all.items[i].polyhedron);
    free(cells->all.items);
    free(cells->sorted[BW_AREA]);
    free(cells->sorted[BW_CLUSTER]);
    *cells = (bw_leaf_hulls){0};
}

bw_region bw_region_of(const bw_leaf_hulls *cells, bw_region_kind kind, int32_t number)
{
    const bw_leaf_hull *const *sorted = cells->sorted[kind];
    uint32_t first = 0;
    for (uint32_t end = cells->all.count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (bw_leaf_region(&cells->bsp->leaves[sorted[middle]->leaf], kind) < number)
            first = middle + 1;
        else
            end = middle;
    }
    bw_region region = {kind, number, sorted + first, .bounds = bw_bounds_empty()};
    for (uint32_t i = first;
         i < cells->all.count && bw_leaf_region(&cells->bsp->leaves[sorted[i]->leaf], kind) == number; i++) {
        region.hull_count++;
        region.bounds = bw_bounds_union(region.bounds, sorted[i]->bounds);
        region.volume += sorted[i]->volume;
    }
    if (region.bounds.min.x > region.bounds.max.x)
        region.bounds = (bw_bounds){0};
    return region;
}
