#include "collision/build.h"

#include "base/limits.h"
#include "collision/sweep.h"

enum {
    CELL_LISTINGS = 4096, // a subtree whose leaves list no more than this is one cell
    LOOSE_FACETS = 4,     // a patch with no more than this needs no branch of its own
    PART_WORK = 4,        // a part costs about as much memory as this many sides
};

typedef struct {
    uint32_t first_facet, facet_count;
    bw_bvh_item root;
} patch;

/// Sorts the solids into cells.
typedef struct {
    bw_collision_builder *builder;
    const bw_bsp *bsp;
    patch *patches;                     // for each face
    uint64_t *listings;                 // for each node, how much its leaves list
    uint32_t *brush_cells, *face_cells; // the last cell to take each
    uint32_t cell;
    bw_bvh_items parts; // of that cell
    bw_bvh_items roots; ///< of the cells so far that hold anything
} sorter;

bool bw_collision_add_work(bw_collision_builder *builder, uint64_t work)
{
    builder->work += work;
    return builder->work <= BW_LIMIT_COLLISION_WORK;
}

void bw_add_convex(bw_collision_builder *builder, bw_convex solid, const bw_plane *sides, bw_bounds bounds)
{
    bw_collision *world = builder->world;
    uint32_t block_count = ((uint32_t)solid.side_count + BW_LANES - 1) / BW_LANES;
    BW_RESERVE(world->blocks, block_count);
    solid.first_block = world->blocks.count;
    world->blocks.count += block_count;
    for (uint32_t i = 0; i < block_count * BW_LANES; i++) {
        bw_plane_block *block = &world->blocks.items[solid.first_block + i / BW_LANES];
        bw_plane side = i < solid.side_count ? sides[i] : (bw_plane){.distance = 1};
        block->x[i % BW_LANES] = side.normal.x;
        block->y[i % BW_LANES] = side.normal.y;
        block->z[i % BW_LANES] = side.normal.z;
        block->distance[i % BW_LANES] = side.distance;
    }
    BW_PUSH(builder->items, (bw_bvh_item){bounds, BW_BVH_LEAF | world->convexes.count, solid.contents});
    BW_PUSH(world->convexes, solid);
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
        bw_convex solid = {.side_count = (uint16_t)brush->side_count, .owner = i};
        solid.contents = brush->side_count ? bsp->shaders[brush->shader].contents : 0;
        bw_add_convex(builder, solid, sides, bw_bounds_of_sides(sides, brush->side_count));
    }
    return true;
}

static void add_patches(sorter *sort)
{
    bw_collision_builder *builder = sort->builder;
    for (uint32_t i = 0; i < sort->bsp->face_count; i++) {
        const bw_face *face = &sort->bsp->faces[i];
        if (face->type != BW_FACE_PATCH || !sort->bsp->shaders[face->shader].contents)
            continue;
        patch *added = &sort->patches[i];
        added->first_facet = builder->items.count;
        bw_add_facets(builder, i);
        added->facet_count = builder->items.count - added->first_facet;
        if (added->facet_count > LOOSE_FACETS)
            added->root = bw_bvh_build(builder->world, builder->items.items + added->first_facet, added->facet_count);
    }
}

static void take_brush(sorter *sort, uint32_t brush)
{
    if (sort->brush_cells[brush] != sort->cell && sort->builder->items.items[brush].contents)
        BW_PUSH(sort->parts, sort->builder->items.items[brush]);
    sort->brush_cells[brush] = sort->cell;
}

static void take_face(sorter *sort, uint32_t face)
{
    const patch *taken = &sort->patches[face];
    if (!taken->facet_count || sort->face_cells[face] == sort->cell)
        return;
    sort->face_cells[face] = sort->cell;
    if (taken->facet_count > LOOSE_FACETS)
        BW_PUSH(sort->parts, taken->root);
    else
        for (uint32_t i = 0; i < taken->facet_count; i++)
            BW_PUSH(sort->parts, sort->builder->items.items[taken->first_facet + i]);
}

static void take_subtree(sorter *sort, int32_t child)
{
    const bw_bsp *bsp = sort->bsp;
    for (; child >= 0; child = bsp->nodes[child].children[1])
        take_subtree(sort, bsp->nodes[child].children[0]);
    const bw_leaf *leaf = &bsp->leaves[-1 - child];
    if (!bw_collision_add_work(sort->builder, (uint64_t)leaf->brush_count + leaf->face_count))
        return;
    for (uint32_t i = 0; i < leaf->brush_count; i++)
        take_brush(sort, bsp->leaf_brushes[leaf->first_brush + i]);
    for (uint32_t i = 0; i < leaf->face_count; i++)
        take_face(sort, bsp->leaf_faces[leaf->first_face + i]);
}

/// Makes a cell of what has been taken, and returns it as a gate's child.
static int32_t close_cell(sorter *sort)
{
    uint32_t count = sort->parts.count;
    sort->parts.count = 0;
    sort->cell++;
    if (!bw_collision_add_work(sort->builder, ((uint64_t)count + BW_LANES) * PART_WORK))
        return -1;
    bw_bvh_item root = bw_bvh_build(sort->builder->world, sort->parts.items, count);
    if (root.contents)
        BW_PUSH(sort->roots, root);
    return -1 - (int32_t)root.child;
}

static uint64_t count_listings(sorter *sort, int32_t child)
{
    if (child < 0)
        return sort->bsp->leaves[-1 - child].brush_count;
    const int32_t *children = sort->bsp->nodes[child].children;
    return sort->listings[child] = count_listings(sort, children[0]) + count_listings(sort, children[1]);
}

static int32_t add_subtree(sorter *sort, int32_t child)
{
    if (child < 0 || sort->listings[child] <= CELL_LISTINGS) {
        take_subtree(sort, child);
        return close_cell(sort);
    }
    bw_collision *world = sort->builder->world;
    const bw_node *node = &sort->bsp->nodes[child];
    bw_top_node gate = {.plane = sort->bsp->planes[node->plane]};
    for (int side = 0; side < 2; side++)
        gate.children[side] = add_subtree(sort, node->children[side]);
    BW_PUSH(world->gates, gate);
    return (int32_t)world->gates.count - 1;
}

static int32_t add_inline_model(sorter *sort, const bw_model *model)
{
    if (!bw_collision_add_work(sort->builder, (uint64_t)model->brush_count + model->face_count))
        return -1;
    for (uint32_t i = 0; i < model->brush_count; i++)
        take_brush(sort, model->first_brush + i);
    for (uint32_t i = 0; i < model->face_count; i++)
        take_face(sort, model->first_face + i);
    return close_cell(sort);
}

static void add_models(bw_collision_builder *builder)
{
    const bw_bsp *bsp = builder->world->bsp;
    sorter sort = {
        .builder = builder,
        .bsp = bsp,
        .patches = BW_NEW(patch, bsp->face_count),
        .listings = BW_NEW(uint64_t, bsp->node_count),
        .brush_cells = BW_NEW(uint32_t, bsp->brush_count),
        .face_cells = BW_NEW(uint32_t, bsp->face_count),
        .cell = 1,
    };
    add_patches(&sort);
    count_listings(&sort, 0);
    builder->world->entrances[0] = add_subtree(&sort, 0);
    builder->world->all_cells = bw_bvh_build(builder->world, sort.roots.items, sort.roots.count).child;
    for (uint32_t i = 1; i < bsp->model_count; i++)
        builder->world->entrances[i] = add_inline_model(&sort, &bsp->models[i]);
    free(sort.roots.items);
    free(sort.patches);
    free(sort.listings);
    free(sort.brush_cells);
    free(sort.face_cells);
    free(sort.parts.items);
}

bw_collision *bw_collision_create(const bw_bsp *bsp, bw_error *error)
{
    bw_collision *world = BW_NEW(bw_collision, 1);
    *world = (bw_collision){.bsp = bsp, .entrances = BW_NEW(int32_t, bsp->model_count), .search = bw_best_search()};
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

void bw_collision_destroy(bw_collision *world)
{
    if (!world)
        return;
    free(world->convexes.items);
    free(world->blocks.items);
    free(world->nodes.items);
    free(world->gates.items);
    free(world->entrances);
    free(world);
}
