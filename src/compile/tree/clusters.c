// The cost of visibility grows with the square of the openings, so their number has a budget, and only the forks with
// most open space below them part clusters. A cluster is then a connected set of cells within one convex region.
#include "compile/state.h"

enum { FAST_OPENINGS = 800, FULL_OPENINGS = 4000 };

typedef struct {
    double weight;
    uint32_t fork;
} weighed_fork;

static int compare_weights(const void *a, const void *b)
{
    const weighed_fork *p = a, *q = b;
    if (p->weight != q->weight)
        return p->weight > q->weight ? -1 : 1;
    return p->fork < q->fork ? -1 : 1;
}

// For each fork, whether it parts clusters. If one does, so does each above it that has open space on both sides.
static bool *choose_partings(const bw_tree *tree, uint32_t most)
{
    double *weights = BW_NEW(double, tree->forks.count);
    BW_ARRAY(weighed_fork) choices = {0};
    for (uint32_t i = tree->forks.count; i--;) {
        double halves[2];
        for (int side = 0; side < 2; side++) {
            int32_t child = tree->forks.items[i].children[side];
            const bw_tree_leaf *cell = child < 0 ? &tree->cells.items[-1 - child] : NULL;
            halves[side] = !cell ? weights[child] : cell->open ? sqrt(cell->surface) : 0;
        }
        weights[i] = halves[0] + halves[1];
        if (halves[0] > 0 && halves[1] > 0)
            BW_PUSH(choices, (weighed_fork){weights[i], i});
    }
    bw_sort(choices.items, choices.count, sizeof *choices.items, compare_weights);
    bool *parts = BW_NEW(bool, tree->forks.count);
    for (uint32_t i = 0; i < BW_MIN(choices.count, most); i++)
        parts[choices.items[i].fork] = true;
    free(choices.items);
    free(weights);
    return parts;
}

static void number_clusters(bw_draft *draft, const bool *partings)
{
    bw_tree *tree = draft->tree;
    uint32_t *sets = bw_sets_create(tree->cells.count);
    draft->cluster_count = 0;
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_cells(tree, portal) && !partings[portal->fork])
            bw_sets_join(sets, portal->cells[0], portal->cells[1]);
    }
    for (uint32_t i = 0; i < tree->cells.count; i++) {
        uint32_t first = bw_set_of(sets, i);
        if (tree->cells.items[i].open)
            tree->cells.items[i].cluster =
                first == i ? (int32_t)draft->cluster_count++ : tree->cells.items[first].cluster;
    }
    free(sets);
}

typedef struct {
    uint32_t clusters[2], portal;
} crossing;

static int compare_crossings(const void *a, const void *b)
{
    const crossing *p = a, *q = b;
    for (int i = 0; i < 2; i++)
        if (p->clusters[i] != q->clusters[i])
            return p->clusters[i] < q->clusters[i] ? -1 : 1;
    return p->portal < q->portal ? -1 : 1;
}

// Two convex regions meet in one plane, so the portals between two clusters have a hull.
static void add_opening(bw_draft *draft, crossing first, bw_winding points)
{
    bw_dplane plane = draft->tree->forks.items[draft->tree->portals.items[first.portal].fork].plane;
    bw_polygon hull;
    if (!bw_convex_hull(&hull, points, plane.normal)) {
        bw_bounds box = bw_bounds_expand(bw_outline_bounds(points), 1);
        bw_polygon_of_plane(&hull, plane, bw_length(box.min) + bw_length(box.max));
        for (int side = 0; side < 6; side++)
            bw_polygon_clip(&hull, bw_box_plane(box, side), 0);
    }
    bw_opening opening = {
        bw_outline_copy(&draft->arena, bw_outline_of(&hull)), plane, {first.clusters[0], first.clusters[1]}};
    if (hull.count)
        BW_PUSH(draft->openings, opening);
}

static void make_clusters(bw_draft *draft, uint32_t most_partings)
{
    const bw_tree *tree = draft->tree;
    bool *partings = choose_partings(tree, most_partings);
    number_clusters(draft, partings);
    BW_ARRAY(crossing) crossings = {0};
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_cells(tree, portal) && partings[portal->fork])
            BW_PUSH(crossings, (crossing){{(uint32_t)tree->cells.items[portal->cells[0]].cluster,
                                           (uint32_t)tree->cells.items[portal->cells[1]].cluster},
                                          i});
    }
    bw_sort(crossings.items, crossings.count, sizeof *crossings.items, compare_crossings);
    bw_points points = {0};
    draft->openings.count = 0;
    for (uint32_t i = 0; i < crossings.count; i++) {
        crossing here = crossings.items[i];
        bw_points_add(&points, tree->portals.items[here.portal].outline);
        if (i + 1 == crossings.count ||
            memcmp(here.clusters, crossings.items[i + 1].clusters, sizeof here.clusters) != 0) {
            add_opening(draft, here, (bw_winding){points.items, points.count});
            points.count = 0;
        }
    }
    free(points.items);
    free(crossings.items);
    free(partings);
}

void bw_make_clusters(bw_draft *draft)
{
    uint32_t budget = draft->options->settings.fast ? FAST_OPENINGS : FULL_OPENINGS, partings = budget;
    make_clusters(draft, partings);
    while (draft->openings.count > budget) {
        partings = BW_MIN(partings * 9 / 10, partings * budget / draft->openings.count);
        make_clusters(draft, partings);
    }
}

// The header counts clusters, portals and solid faces. In each line: points, two clusters and a hint flag.
char *bw_portal_file(const bw_draft *draft)
{
    bw_buffer text = {0};
    bw_buffer_print(&text, "PRT1\n%u\n%u\n0\n", draft->cluster_count, draft->openings.count);
    for (uint32_t i = 0; i < draft->openings.count; i++) {
        const bw_opening *opening = &draft->openings.items[i];
        bw_buffer_print(&text, "%u %u %u 0 ", opening->outline.count, opening->clusters[0], opening->clusters[1]);
        for (uint32_t k = opening->outline.count; k--;) {
            bw_dvec3 point = opening->outline.points[k];
            bw_buffer_print(&text, "(%.3f %.3f %.3f ) ", point.x, point.y, point.z);
        }
        bw_buffer_print(&text, "\n");
    }
    return text.items;
}
