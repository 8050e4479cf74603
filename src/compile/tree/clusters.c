// Groups leaves into clusters, and merges the portals between them (q3map2: NumberClusters, WritePortalFile).
//
// The cost of the PVS grows with the square of the number of cluster portals, so that number has a budget. Only the
// nodes with the most open space below them separate clusters. A cluster is then a connected set of leaves within one
// convex region.
#include "compile/tree/vis.h"

enum { FAST_PORTALS = 800, FULL_PORTALS = 4000 };

typedef struct {
    double weight;
    uint32_t node;
} weighted_node;

static int compare_weights(const void *a, const void *b)
{
    const weighted_node *p = a, *q = b;
    if (p->weight != q->weight)
        return p->weight > q->weight ? -1 : 1;
    return p->node < q->node ? -1 : 1;
}

// For each node, whether it separates clusters. If one does, so does each above it that has open space on both sides.
static bool *choose_separating_nodes(const bw_tree *tree, uint32_t max_nodes)
{
    double *weights = BW_NEW(double, tree->nodes.count);
    BW_ARRAY(weighted_node) choices = {0};
    for (uint32_t i = tree->nodes.count; i--;) {
        double halves[2];
        for (int side = 0; side < 2; side++) {
            int32_t child = tree->nodes.items[i].children[side];
            const bw_tree_leaf *leaf = child < 0 ? &tree->leaves.items[-1 - child] : NULL;
            halves[side] = !leaf ? weights[child] : leaf->open ? sqrt(leaf->surface) : 0;
        }
        weights[i] = halves[0] + halves[1];
        if (halves[0] > 0 && halves[1] > 0)
            BW_PUSH(choices, (weighted_node){weights[i], i});
    }
    bw_sort(choices.items, choices.count, sizeof *choices.items, compare_weights);
    bool *separating = BW_NEW(bool, tree->nodes.count);
    for (uint32_t i = 0; i < BW_MIN(choices.count, max_nodes); i++)
        separating[choices.items[i].node] = true;
    free(choices.items);
    free(weights);
    return separating;
}

static void number_clusters(bw_tree *tree, bw_vis *vis, const bool *separating)
{
    uint32_t *sets = bw_sets_create(tree->leaves.count);
    vis->cluster_count = 0;
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_leaves(tree, portal) && !separating[portal->node])
            bw_sets_union(sets, portal->leaves[0], portal->leaves[1]);
    }
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        uint32_t first = bw_sets_find(sets, i);
        if (tree->leaves.items[i].open)
            tree->leaves.items[i].cluster =
                first == i ? (int32_t)vis->cluster_count++ : tree->leaves.items[first].cluster;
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
static void add_cluster_portal(bw_tree *tree, bw_vis *vis, crossing first, bw_winding points)
{
    bw_dplane plane = tree->nodes.items[tree->portals.items[first.portal].node].plane;
    bw_polygon hull;
    if (!bw_convex_hull(&hull, points, plane.normal)) {
        bw_bounds box = bw_bounds_expand(bw_winding_bounds(points), 1);
        bw_polygon_of_plane(&hull, plane, bw_length(box.min) + bw_length(box.max));
        for (int side = 0; side < 6; side++)
            bw_polygon_clip(&hull, bw_box_plane(box, side), 0);
    }
    bw_cluster_portal merged = {
        bw_winding_copy(&tree->arena, bw_winding_of(&hull)), plane, {first.clusters[0], first.clusters[1]}};
    if (hull.count)
        BW_PUSH(vis->portals, merged);
}

static void make_clusters(bw_tree *tree, bw_vis *vis, uint32_t max_nodes)
{
    bool *separating = choose_separating_nodes(tree, max_nodes);
    number_clusters(tree, vis, separating);
    BW_ARRAY(crossing) crossings = {0};
    for (uint32_t i = 0; i < tree->portals.count; i++) {
        const bw_portal *portal = &tree->portals.items[i];
        if (bw_joins_open_leaves(tree, portal) && separating[portal->node])
            BW_PUSH(crossings, (crossing){{(uint32_t)tree->leaves.items[portal->leaves[0]].cluster,
                                           (uint32_t)tree->leaves.items[portal->leaves[1]].cluster},
                                          i});
    }
    bw_sort(crossings.items, crossings.count, sizeof *crossings.items, compare_crossings);
    bw_points points = {0};
    vis->portals.count = 0;
    for (uint32_t i = 0; i < crossings.count; i++) {
        crossing here = crossings.items[i];
        bw_points_add(&points, tree->portals.items[here.portal].winding);
        if (i + 1 == crossings.count ||
            memcmp(here.clusters, crossings.items[i + 1].clusters, sizeof here.clusters) != 0) {
            add_cluster_portal(tree, vis, here, (bw_winding){points.items, points.count});
            points.count = 0;
        }
    }
    free(points.items);
    free(crossings.items);
    free(separating);
}

void bw_make_clusters(const bw_compile_state *state, bw_tree *tree, bw_vis *vis)
{
    uint32_t budget = state->options->settings.fast ? FAST_PORTALS : FULL_PORTALS, separating = budget;
    make_clusters(tree, vis, separating);
    while (vis->portals.count > budget) {
        separating = BW_MIN(separating * 9 / 10, separating * budget / vis->portals.count);
        make_clusters(tree, vis, separating);
    }
}

// The header counts clusters, portals and solid faces. In each line: points, two clusters and a hint flag.
char *bw_portal_file(const bw_vis *vis)
{
    bw_buffer text = {0};
    bw_buffer_print(&text, "PRT1\n%u\n%u\n0\n", vis->cluster_count, vis->portals.count);
    for (uint32_t i = 0; i < vis->portals.count; i++) {
        const bw_cluster_portal *merged = &vis->portals.items[i];
        bw_buffer_print(&text, "%u %u %u 0 ", merged->winding.count, merged->clusters[0], merged->clusters[1]);
        for (uint32_t k = merged->winding.count; k--;) {
            bw_dvec3 point = merged->winding.points[k];
            bw_buffer_print(&text, "(%.3f %.3f %.3f ) ", point.x, point.y, point.z);
        }
        bw_buffer_print(&text, "\n");
    }
    return text.items;
}
