// The face tree: the same culling as pvs.c, faster.
//
// The node tree is flattened into one array, parent first, where each node holds the index that skips its subtree.
// Nodes with no faces below them are left out. Each node has the range of clusters below it, so the PVS rejects whole
// subtrees, and a box that fits its faces, so the frustum rejects more. A leaf's faces are ready-made words of the
// bitset.
#include "visibility/face_tree.h"

#include "base/simd.h"
#include "bsp/locate.h"

/// Some of a leaf's faces.
typedef struct {
    uint64_t bits;
    uint32_t word;
} face_word;

/// Nodes are stored parent first, so a walk only moves forwards.
typedef struct {
    bw_bounds bounds;
    uint32_t skip;                       ///< the node that follows this one's last descendant
    int32_t first_cluster, last_cluster; ///< compilers number clusters in tree order, so the range is tight
    int32_t area;                        ///< of a leaf; else -1
    uint32_t first_word, word_count;     ///< of a leaf
} flat_node;

struct bw_face_tree {
    const bw_bsp *bsp;
    BW_ARRAY(flat_node) nodes;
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
    bw_bounds leaf_box = bw_bounds_expand(bw_stored_bounds(leaf->min, leaf->max), 1);
    faces = bw_bounds_expand(faces, 1);
    if (bw_bounds_overlap(leaf_box, faces))
        faces = (bw_bounds){bw_vec_max(leaf_box.min, faces.min), bw_vec_min(leaf_box.max, faces.max)};
    BW_PUSH(tree->nodes, (flat_node){faces, tree->nodes.count + 1, leaf->cluster, leaf->cluster, leaf->area, first_word,
                                     tree->words.count - first_word});
}

static void add_subtree(tree_builder *builder, int32_t child)
{
    bw_face_tree *tree = builder->tree;
    if (child < 0) {
        add_leaf(builder, &tree->bsp->leaves[-1 - child]);
        return;
    }
    uint32_t self = tree->nodes.count;
    BW_PUSH(tree->nodes, (flat_node){0});
    add_subtree(builder, tree->bsp->nodes[child].children[0]);
    add_subtree(builder, tree->bsp->nodes[child].children[1]);

    flat_node joined = {bw_bounds_empty(), tree->nodes.count, INT32_MAX, -1, -1, 0, 0};
    uint32_t children = 0;
    for (uint32_t i = self + 1; i < joined.skip; i = tree->nodes.items[i].skip, children++) {
        const flat_node *below = &tree->nodes.items[i];
        joined.bounds = bw_bounds_union(joined.bounds, below->bounds);
        joined.first_cluster = BW_MIN(joined.first_cluster, below->first_cluster);
        joined.last_cluster = BW_MAX(joined.last_cluster, below->last_cluster);
    }
    tree->nodes.items[self] = joined;

    // Over a few nodes, a parent costs more tests than it saves.
    enum { FEW = 4 };
    if (children < FEW) {
        for (uint32_t i = self + 1; i < joined.skip; i++) {
            tree->nodes.items[i - 1] = tree->nodes.items[i];
            tree->nodes.items[i - 1].skip--;
        }
        tree->nodes.count--;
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
    free(tree->nodes.items);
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

void bw_face_tree_mark(const bw_face_tree *tree, const bw_cull_view *view, uint64_t *bitset)
{
    const bw_bsp *bsp = tree->bsp;
    const uint8_t *row = view->cluster < 0 ? NULL : bsp->visibility + (size_t)view->cluster * bsp->visibility_row_bytes;
    frustum_sides sides = sides_of(&view->frustum);
    for (uint32_t at = 0; at < tree->nodes.count;) {
        const flat_node *here = &tree->nodes.items[at];
        if ((row && !row_has_any(row, here->first_cluster, here->last_cluster)) || !bw_area_visible(view, here->area) ||
            corner_is_out(&sides, here->bounds.max, here->bounds.min)) {
            at = here->skip;
            continue;
        }
        for (uint32_t i = here->first_word; i < here->first_word + here->word_count; i++)
            bitset[tree->words.items[i].word] |= tree->words.items[i].bits;
        at++;
    }
}
