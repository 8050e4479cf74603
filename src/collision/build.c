// Builds the collision world: a convex for each brush and each patch facet, and the BVHs over them.
#include "collision/build.h"

#include "base/limits.h"
#include "collision/bvh/bvh.h"

enum {
    MAX_BVH_LEAF_BRUSHES = 4096, // a subtree whose leaves list no more than this gets one BVH
    LOOSE_FACETS = 4,            // a patch with no more than this needs no BVH of its own
    ITEM_WORK = 4,               // an item costs about as much memory as this many sides
};

/// Gathers the convexes of one subtree or model after another into BVHs.
typedef struct {
    bw_collision_builder *builder;
    const bw_bsp *bsp;
    bw_bvh_item *patch_roots;           // for each face
    uint64_t *leaf_brush_counts;        // for each node, how much its leaves list
    uint32_t *brush_marks, *face_marks; // the mark of the last BVH to gather each
    uint32_t mark;
    bw_bvh_items items; // of the BVH being gathered
    bw_bvh_items roots; ///< of the BVHs so far that hold anything
} bvh_forest;

bool bw_collision_add_work(bw_collision_builder *builder, uint64_t work)
{
    builder->work += work;
    return builder->work <= BW_LIMIT_COLLISION_WORK;
}

void bw_add_convex(bw_collision_builder *builder, bw_convex convex, const bw_plane *sides, bw_bounds bounds)
{
    bw_collision *world = builder->world;
    uint32_t block_count = ((uint32_t)convex.side_count + BW_LANES - 1) / BW_LANES;
    BW_RESERVE(world->blocks, block_count);
    convex.first_block = world->blocks.count;
    world->blocks.count += block_count;
    for (uint32_t i = 0; i < block_count * BW_LANES; i++) {
        bw_plane_block *block = &world->blocks.items[convex.first_block + i / BW_LANES];
        bw_plane side = i < convex.side_count ? sides[i] : (bw_plane){.distance = 1};
        block->x[i % BW_LANES] = side.normal.x;
        block->y[i % BW_LANES] = side.normal.y;
        block->z[i % BW_LANES] = side.normal.z;
        block->distance[i % BW_LANES] = side.distance;
    }
    BW_PUSH(builder->items, (bw_bvh_item){bounds, BW_BVH_LEAF | world->convexes.count, convex.contents});
    BW_PUSH(world->convexes, convex);
}

bw_bounds bw_bounds_of_sides(const bw_plane *sides, uint32_t count)
{
    float reach[6];
    for (int i = 0; i < 6; i++)
        reach[i] = 4 * BW_LIMIT_COORDINATE;
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 normal = sides[i].normal;
        int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
        float sign = bw_component(normal, axis);
        if (fabsf(sign) != 1 || (normal.x != 0) + (normal.y != 0) + (normal.z != 0) != 1)
            continue;
        float *end = &reach[sign > 0 ? axis + 3 : axis];
        *end = bw_clamp(sides[i].distance, -4 * BW_LIMIT_COORDINATE, *end);
    }
    return (bw_bounds){{-reach[0], -reach[1], -reach[2]}, {reach[3], reach[4], reach[5]}};
}

static bool add_brushes(bw_collision_builder *builder, bw_error *error)
{
    const bw_bsp *bsp = builder->world->bsp;
    bw_plane sides[BW_LIMIT_BRUSH_SIDES];
    for (uint32_t i = 0; i < bsp->brush_count; i++) {
        const bw_brush *brush = &bsp->brushes[i];
        if (brush->side_count > BW_LIMIT_BRUSH_SIDES)
            return bw_fail(error, BW_LIMIT, "brush %u has %u sides, past the limit of %d", i, brush->side_count,
                           BW_LIMIT_BRUSH_SIDES);
        if (!bw_collision_add_work(builder, brush->side_count + BW_LANES))
            break;
        for (uint32_t side = 0; side < brush->side_count; side++)
            sides[side] = bsp->planes[bsp->sides[brush->first_side + side].plane];
        bw_convex convex = {.side_count = (uint16_t)brush->side_count, .owner = i};
        convex.contents = brush->side_count ? bsp->shaders[brush->shader].contents : 0;
        bw_add_convex(builder, convex, sides, bw_bounds_of_sides(sides, brush->side_count));
    }
    return true;
}

static void add_patches(bvh_forest *forest)
{
    bw_collision_builder *builder = forest->builder;
    uint32_t *first = builder->world->first_facets = BW_NEW(uint32_t, (size_t)forest->bsp->face_count + 1);
    first[0] = builder->items.count;
    for (uint32_t i = 0; i < forest->bsp->face_count; i++) {
        const bw_face *face = &forest->bsp->faces[i];
        if (face->type == BW_FACE_PATCH && forest->bsp->shaders[face->shader].contents)
            bw_add_facets(builder, i);
        first[i + 1] = builder->items.count;
        if (first[i + 1] - first[i] > LOOSE_FACETS)
            forest->patch_roots[i] =
                bw_bvh_build(builder->world, builder->items.items + first[i], first[i + 1] - first[i]);
    }
}

static void gather_brush(bvh_forest *forest, uint32_t brush)
{
    if (forest->brush_marks[brush] != forest->mark && forest->builder->items.items[brush].contents)
        BW_PUSH(forest->items, forest->builder->items.items[brush]);
    forest->brush_marks[brush] = forest->mark;
}

static void gather_face(bvh_forest *forest, uint32_t face)
{
    uint32_t first = forest->builder->world->first_facets[face], end = forest->builder->world->first_facets[face + 1];
    if (first == end || forest->face_marks[face] == forest->mark)
        return;
    forest->face_marks[face] = forest->mark;
    if (end - first > LOOSE_FACETS)
        BW_PUSH(forest->items, forest->patch_roots[face]);
    else
        for (uint32_t i = first; i < end; i++)
            BW_PUSH(forest->items, forest->builder->items.items[i]);
}

static void gather_subtree(bvh_forest *forest, int32_t child)
{
    const bw_bsp *bsp = forest->bsp;
    for (; child >= 0; child = bsp->nodes[child].children[1])
        gather_subtree(forest, bsp->nodes[child].children[0]);
    const bw_leaf *leaf = &bsp->leaves[-1 - child];
    if (!bw_collision_add_work(forest->builder, (uint64_t)leaf->brush_count + leaf->face_count))
        return;
    for (uint32_t i = 0; i < leaf->brush_count; i++)
        gather_brush(forest, bsp->leaf_brushes[leaf->first_brush + i]);
    for (uint32_t i = 0; i < leaf->face_count; i++)
        gather_face(forest, bsp->leaf_faces[leaf->first_face + i]);
}

/// Makes a BVH of what has been gathered, and returns it as a top node's child.
static int32_t finish_bvh(bvh_forest *forest)
{
    uint32_t count = forest->items.count;
    forest->items.count = 0;
    forest->mark++;
    if (!bw_collision_add_work(forest->builder, ((uint64_t)count + BW_LANES) * ITEM_WORK))
        return -1;
    bw_bvh_item root = bw_bvh_build(forest->builder->world, forest->items.items, count);
    if (root.contents)
        BW_PUSH(forest->roots, root);
    return -1 - (int32_t)root.child;
}

static uint64_t count_leaf_brushes(bvh_forest *forest, int32_t child)
{
    if (child < 0)
        return forest->bsp->leaves[-1 - child].brush_count;
    const int32_t *children = forest->bsp->nodes[child].children;
    return forest->leaf_brush_counts[child] =
               count_leaf_brushes(forest, children[0]) + count_leaf_brushes(forest, children[1]);
}

static int32_t add_subtree(bvh_forest *forest, int32_t child)
{
    if (child < 0 || forest->leaf_brush_counts[child] <= MAX_BVH_LEAF_BRUSHES) {
        gather_subtree(forest, child);
        return finish_bvh(forest);
    }
    bw_collision *world = forest->builder->world;
    const bw_node *node = &forest->bsp->nodes[child];
    bw_top_node top_node = {.plane = forest->bsp->planes[node->plane]};
    for (int side = 0; side < 2; side++)
        top_node.children[side] = add_subtree(forest, node->children[side]);
    BW_PUSH(world->top_nodes, top_node);
    return (int32_t)world->top_nodes.count - 1;
}

static int32_t add_inline_model(bvh_forest *forest, const bw_model *model)
{
    if (!bw_collision_add_work(forest->builder, (uint64_t)model->brush_count + model->face_count))
        return -1;
    for (uint32_t i = 0; i < model->brush_count; i++)
        gather_brush(forest, model->first_brush + i);
    for (uint32_t i = 0; i < model->face_count; i++)
        gather_face(forest, model->first_face + i);
    return finish_bvh(forest);
}

static void add_models(bw_collision_builder *builder)
{
    const bw_bsp *bsp = builder->world->bsp;
    bvh_forest forest = {
        .builder = builder,
        .bsp = bsp,
        .patch_roots = BW_NEW(bw_bvh_item, bsp->face_count),
        .leaf_brush_counts = BW_NEW(uint64_t, bsp->node_count),
        .brush_marks = BW_NEW(uint32_t, bsp->brush_count),
        .face_marks = BW_NEW(uint32_t, bsp->face_count),
        .mark = 1,
    };
    add_patches(&forest);
    count_leaf_brushes(&forest, 0);
    builder->world->roots[0] = add_subtree(&forest, 0);
    builder->world->world_bvh = bw_bvh_build(builder->world, forest.roots.items, forest.roots.count).child;
    for (uint32_t i = 1; i < bsp->model_count; i++)
        builder->world->roots[i] = add_inline_model(&forest, &bsp->models[i]);
    free(forest.roots.items);
    free(forest.patch_roots);
    free(forest.leaf_brush_counts);
    free(forest.brush_marks);
    free(forest.face_marks);
    free(forest.items.items);
}

bw_collision *bw_collision_create(const bw_bsp *bsp, bw_error *error)
{
    bw_collision *world = BW_NEW(bw_collision, 1);
    *world = (bw_collision){.bsp = bsp, .roots = BW_NEW(int32_t, bsp->model_count), .search = bw_fastest_bvh_search()};
    bw_collision_builder builder = {.world = world};
    bool built = add_brushes(&builder, error);
    if (built)
        add_models(&builder);
    if (built && !bw_collision_add_work(&builder, 0))
        built = bw_fail(error, BW_LIMIT, "its brushes and patches are past the limit of %d sides and leaf entries",
                        BW_LIMIT_COLLISION_WORK);
    free(builder.items.items);
    if (built)
        return world;
    bw_collision_destroy(world);
    return NULL;
}

void bw_collision_use_plain_trace(bw_collision *world)
{
    world->plain = true;
}

void bw_collision_destroy(bw_collision *world)
{
    if (!world)
        return;
    free(world->convexes.items);
    free(world->blocks.items);
    free(world->nodes.items);
    free(world->top_nodes.items);
    free(world->roots);
    free(world->first_facets);
    free(world);
}
