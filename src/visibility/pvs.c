// The plain PVS walk: which faces might be on screen (Quake III: R_MarkLeaves, R_RecursiveWorldNode).
//
// The map's compiler grouped the open leaves into *clusters*, and stored a row of bits for each: the clusters that can
// be seen from somewhere in it, its potentially visible set (PVS). So a frame finds the eye's leaf, takes its
// cluster's row, and walks the node tree. A node outside the view frustum is skipped with all below it. A leaf whose
// bit is in the row has its faces marked. A face can be in several leaves; marking a bitset draws it only once.
//
// *Areas* are the parts of a map that doors divide. The PVS takes doors as open, so a shut one is tested separately.
#include "visibility/pvs.h"

#include "base/bitset.h"
#include "bsp/locate.h"

bw_cull_view bw_cull_view_of(const bw_bsp *bsp, const bw_camera *camera, const uint32_t *area_groups, bool no_pvs)
{
    // An eye inside a wall or outside the map is in cluster -1, which sees everything.
    const bw_leaf *leaf = &bsp->leaves[bw_leaf_at(bsp, camera->pvs_origin)];
    return (bw_cull_view){
        .frustum = bw_camera_frustum(camera),
        .cluster = no_pvs || !bsp->visibility ? -1 : leaf->cluster,
        .area = no_pvs || !area_groups ? -1 : leaf->area,
        .area_groups = area_groups,
    };
}

bool bw_leaf_in_pvs(const bw_bsp *bsp, const bw_cull_view *view, uint32_t leaf)
{
    return bw_cluster_visible(bsp, view->cluster, bsp->leaves[leaf].cluster) &&
           bw_area_visible(view, bsp->leaves[leaf].area);
}

/// Stored boxes are rounded to whole units, so they get a unit to spare.
static bool in_frustum(const bw_cull_view *view, const int32_t min[3], const int32_t max[3])
{
    return bw_frustum_overlaps_box(&view->frustum, bw_bounds_expand(bw_stored_bounds(min, max), 1));
}

static void mark_subtree(const bw_bsp *bsp, const bw_cull_view *view, int32_t child, const uint32_t *face_bits,
                         uint64_t *bitset)
{
    if (child >= 0) {
        const bw_node *node = &bsp->nodes[child];
        if (!in_frustum(view, node->min, node->max))
            return;
        mark_subtree(bsp, view, node->children[0], face_bits, bitset);
        mark_subtree(bsp, view, node->children[1], face_bits, bitset);
        return;
    }
    const bw_leaf *leaf = &bsp->leaves[-1 - child];
    if (!bw_leaf_in_pvs(bsp, view, (uint32_t)(-1 - child)) || !in_frustum(view, leaf->min, leaf->max))
        return;
    for (uint32_t i = 0; i < leaf->face_count; i++) {
        uint32_t bit = face_bits[bsp->leaf_faces[leaf->first_face + i]];
        if (bit != BW_NONE)
            bw_bit_set(bitset, bit);
    }
}

/// `face_bits` has each face's bit, which is its number as a surface, or BW_NONE if it is never drawn.
void bw_mark_visible_faces(const bw_bsp *bsp, const bw_cull_view *view, const uint32_t *face_bits, uint64_t *bitset)
{
    mark_subtree(bsp, view, 0, face_bits, bitset);
}

// The rest is for what is not in the tree, such as doors and items, and for the far plane.

typedef struct {
    const bw_bsp *bsp;
    const bw_cull_view *view;
    bool found;
} leaf_search;

static void try_leaf(void *context, uint32_t leaf)
{
    leaf_search *search = context;
    search->found = search->found || bw_leaf_in_pvs(search->bsp, search->view, leaf);
}

bool bw_box_visible(const bw_bsp *bsp, const bw_cull_view *view, bw_bounds box)
{
    if (!bw_frustum_overlaps_box(&view->frustum, box))
        return false;
    leaf_search search = {bsp, view, bw_leaf_in_pvs(bsp, view, bw_leaf_at(bsp, bw_bounds_centre(box)))};
    if (!search.found)
        bw_leaves_in_box(bsp, box, try_leaf, &search);
    return search.found;
}

bw_bounds bw_visible_bounds(const bw_bsp *bsp, const bw_cull_view *view)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        bw_bounds box = bw_stored_bounds(bsp->leaves[i].min, bsp->leaves[i].max);
        if (bsp->leaves[i].cluster >= 0 && bw_leaf_in_pvs(bsp, view, i) && bw_frustum_overlaps_box(&view->frustum, box))
            bounds = bw_bounds_union(bounds, box);
    }
    return bounds.min.x <= bounds.max.x ? bounds : bsp->models[0].bounds;
}
