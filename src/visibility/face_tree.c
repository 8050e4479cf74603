#include "visibility/pvs.h"

#include "base/simd.h"
#include "bsp/locate.h"

bw_cull_view bw_cull_view_of(const bw_bsp *bsp, const bw_camera *camera, const uint32_t *area_groups, bool no_pvs)
{
    const bw_leaf *leaf = &bsp->leaves[bw_leaf_at(bsp, camera->pvs_origin)];
    return (bw_cull_view){
        .frustum = bw_camera_frustum(camera),
        .cluster = no_pvs || !bsp->visibility ? -1 : leaf->cluster,
        .area = no_pvs || !area_groups ? -1 : leaf->area,
        .area_groups = area_groups,
    };
}

// An open leaf can have no area. Drawing it costs a little time, where hiding it would leave a hole.
static bool holds_area(const bw_cull_view *sight, int32_t area)
{
    return sight->area < 0 || area < 0 || sight->area_groups[area] == sight->area_groups[sight->area];
}

bool bw_leaf_in_pvs(const bw_bsp *bsp, const bw_cull_view *sight, uint32_t leaf)
{
    return bw_cluster_visible(bsp, sight->cluster, bsp->leaves[leaf].cluster) &&
           holds_area(sight, bsp->leaves[leaf].area);
}

typedef struct {
    const bw_bsp *bsp;
    const bw_cull_view *sight;
    bool found;
} leaf_search;

static void try_leaf(void *context, uint32_t leaf)
{
    leaf_search *search = context;
    search->found = search->found || bw_leaf_in_pvs(search->bsp, search->sight, leaf);
}

bool bw_box_visible(const bw_bsp *bsp, const bw_cull_view *sight, bw_bounds box)
{
    if (!bw_frustum_overlaps_box(&sight->frustum, box))
        return false;
    leaf_search search = {bsp, sight, bw_leaf_in_pvs(bsp, sight, bw_leaf_at(bsp, bw_bounds_centre(box)))};
    if (!search.found)
        bw_leaves_in_box(bsp, box, try_leaf, &search);
    return search.found;
}

static bw_bounds leaf_bounds(const bw_leaf *leaf)
{
    return (bw_bounds){{(float)leaf->min[0], (float)leaf->min[1], (float)leaf->min[2]},
                       {(float)leaf->max[0], (float)leaf->max[1], (float)leaf->max[2]}};
}

bw_bounds bw_visible_bounds(const bw_bsp *bsp, const bw_cull_view *sight)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < bsp->leaf_count; i++)
        if (bsp->leaves[i].cluster >= 0 && bw_leaf_in_pvs(bsp, sight, i) &&
            bw_frustum_overlaps_box(&sight->frustum, leaf_bounds(&bsp->leaves[i])))
            bounds = bw_bounds_union(bounds, leaf_bounds(&bsp->leaves[i]));
    return bounds.min.x <= bounds.max.x ? bounds : bsp->models[0].bounds;
}

/// Some of a leaf's faces.
typedef struct {
    uint64_t bits;
    uint32_t word;
} face_word;

/// Branches are stored parent first, so a walk only moves forwards.
typedef struct {
    bw_bounds bounds;
    uint32_t after;                      ///< the branch that follows this one's last descendant
    int32_t first_cluster, last_cluster; ///< compilers number clusters in tree order, so the range is tight
    int32_t area;                        ///< of a leaf; else -1
    uint32_t first_word, word_count;     ///< of a leaf
} branch;

struct bw_face_tree {
    const bw_bsp *bsp;
    BW_ARRAY(branch) branches;
    BW_ARRAY(face_word) words;
};

typedef struct {
    bw_face_tree *tree;
    const uint32_t *bits;
    const bw_bounds *bounds;
    uint32_t *last_use; ///< for each word of the bitset, its newest entry in `words`, plus 1
} tree_builder;

static void add_leaf(tree_builder *builder, const bw_leaf *leaf)
{
    bw_face_tree *tree = builder->tree;
    uint32_t first_word = tree->words.count;
    bw_bounds faces = bw_bounds_empty();
    for (uint32_t i = 0; i < leaf->face_count; i++) {
        uint32_t face = tree->bsp->leaf_faces[leaf->first_face + i], bit = builder->bits[face];
        if (bit == BW_NONE)
            continue;
        faces = bw_bounds_union(faces, builder->bounds[face]);
        if (builder->last_use[bit / 64] <= first_word) {
            BW_PUSH(tree->words, (face_word){.word = bit / 64});
            builder->last_use[bit / 64] = tree->words.count;
        }
        tree->words.items[builder->last_use[bit / 64] - 1].bits |= UINT64_C(1) << (bit % 64);
    }
    if (tree->words.count == first_word)
        return;
    // Only where the leaf and its faces overlap is there anything to see.
    bw_bounds cell = bw_bounds_expand(leaf_bounds(leaf), 1);
    faces = bw_bounds_expand(faces, 1);
    if (bw_bounds_overlap(cell, faces))
        faces = (bw_bounds){bw_vec_max(cell.min, faces.min), bw_vec_min(cell.max, faces.max)};
    BW_PUSH(tree->branches, (branch){faces, tree->branches.count + 1, leaf->cluster, leaf->cluster, leaf->area,
                                     first_word, tree->words.count - first_word});
}

static void add_subtree(tree_builder *builder, int32_t child)
{
    bw_face_tree *tree = builder->tree;
    if (child < 0) {
        add_leaf(builder, &tree->bsp->leaves[-1 - child]);
        return;
    }
    uint32_t self = tree->branches.count;
    BW_PUSH(tree->branches, (branch){0});
    add_subtree(builder, tree->bsp->nodes[child].children[0]);
    add_subtree(builder, tree->bsp->nodes[child].children[1]);

    branch joined = {bw_bounds_empty(), tree->branches.count, INT32_MAX, -1, -1, 0, 0};
    uint32_t children = 0;
    for (uint32_t i = self + 1; i < joined.after; i = tree->branches.items[i].after, children++) {
        const branch *below = &tree->branches.items[i];
        joined.bounds = bw_bounds_union(joined.bounds, below->bounds);
        joined.first_cluster = BW_MIN(joined.first_cluster, below->first_cluster);
        joined.last_cluster = BW_MAX(joined.last_cluster, below->last_cluster);
    }
    tree->branches.items[self] = joined;

    // Over a few branches, a parent costs more tests than it saves.
    enum { FEW = 4 };
    if (children < FEW) {
        for (uint32_t i = self + 1; i < joined.after; i++) {
            tree->branches.items[i - 1] = tree->branches.items[i];
            tree->branches.items[i - 1].after--;
        }
        tree->branches.count--;
    }
}

bw_face_tree *bw_face_tree_create(const bw_bsp *bsp, const uint32_t *bits, const bw_bounds *bounds)
{
    bw_face_tree *tree = BW_NEW(bw_face_tree, 1);
    tree->bsp = bsp;
    uint32_t highest_bit = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (bits[i] != BW_NONE)
            highest_bit = BW_MAX(highest_bit, bits[i]);
    tree_builder builder = {tree, bits, bounds, BW_NEW(uint32_t, highest_bit / 64 + 1)};
    add_subtree(&builder, 0);
    free(builder.last_use);
    return tree;
}

void bw_face_tree_destroy(bw_face_tree *tree)
{
    if (!tree)
        return;
    free(tree->branches.items);
    free(tree->words.items);
    free(tree);
}

static bool row_has_any(const uint8_t *row, int32_t first, int32_t last)
{
    if (last < 0)
        return false;
    first = BW_MAX(first, 0);
    unsigned bits = row[first / 8] & 0xffU << (first % 8);
    for (int32_t byte = first / 8; byte < last / 8; bits = row[++byte])
        if (bits)
            return true;
    return bits & 0xffU >> (7 - last % 8);
}

/// The frustum's four sides, one in each lane. Normals are split by sign, which picks a box's corner with no branch.
typedef struct {
    bw_float4 positive[3], negative[3], distance;
} frustum_sides;

static frustum_sides sides_of(const bw_frustum *frustum)
{
    frustum_sides sides = {0};
    for (int lane = 0; lane < 4; lane++) {
        for (int axis = 0; axis < 3; axis++) {
            sides.positive[axis][lane] = fmaxf(bw_component(frustum->planes[lane].normal, axis), 0);
            sides.negative[axis][lane] = fminf(bw_component(frustum->planes[lane].normal, axis), 0);
        }
        sides.distance[lane] = frustum->planes[lane].distance;
    }
    return sides;
}

// Whether any side has behind it the corner that takes `ahead` where the normal is positive, and else `behind`.
static bool corner_is_out(const frustum_sides *sides, bw_vec3 ahead, bw_vec3 behind)
{
    return bw_int4_any((sides->positive[0] * ahead.x + sides->negative[0] * behind.x) +
                           (sides->positive[1] * ahead.y + sides->negative[1] * behind.y) +
                           (sides->positive[2] * ahead.z + sides->negative[2] * behind.z) <
                       sides->distance);
}

void bw_face_tree_mark(const bw_face_tree *tree, const bw_cull_view *sight, uint64_t *bitset)
{
    const bw_bsp *bsp = tree->bsp;
    const uint8_t *row =
        sight->cluster < 0 ? NULL : bsp->visibility + (size_t)sight->cluster * bsp->visibility_row_bytes;
    frustum_sides sides = sides_of(&sight->frustum);
    for (uint32_t at = 0; at < tree->branches.count;) {
        const branch *here = &tree->branches.items[at];
        if ((row && !row_has_any(row, here->first_cluster, here->last_cluster)) || !holds_area(sight, here->area) ||
            corner_is_out(&sides, here->bounds.max, here->bounds.min)) {
            at = here->after;
            continue;
        }
        for (uint32_t i = here->first_word; i < here->first_word + here->word_count; i++)
            bitset[tree->words.items[i].word] |= tree->words.items[i].bits;
        at++;
    }
}
