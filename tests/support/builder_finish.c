// Laying out a level's parts as a bw_bsp.
#include "bsp/locate.h"
#include "support/builder_state.h"
#include "support/test.h"

enum { PAGE_SIDE = 128 };

typedef BW_ARRAY(uint32_t) index_list;

typedef struct {
    builder *level;
    BW_ARRAY(bw_node) nodes;
    BW_ARRAY(bw_leaf) leaves;
    uint32_t cluster_count;
} tree;

static void store_bounds(bw_bounds bounds, int32_t min[3], int32_t max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = (int32_t)floorf(bw_component(bounds.min, axis));
        max[axis] = (int32_t)ceilf(bw_component(bounds.max, axis));
    }
}

static int32_t add_leaf(tree *t, bw_bounds bounds, bool open)
{
    bw_leaf leaf = {.cluster = open ? (int32_t)t->cluster_count++ : -1, .area = open ? 0 : -1};
    store_bounds(bounds, leaf.min, leaf.max);
    BW_PUSH(t->leaves, leaf);
    return -(int32_t)t->leaves.count;
}

static int32_t add_node(tree *t, bw_bounds bounds, bw_plane plane)
{
    bw_node node = {.plane = builder_add_plane(t->level, plane)};
    store_bounds(bounds, node.min, node.max);
    BW_PUSH(t->nodes, node);
    return (int32_t)t->nodes.count - 1;
}

static bool crosses(bw_plane plane, bw_bounds bounds)
{
    bool front = false, back = false;
    for (int corner = 0; corner < 8; corner++) {
        float distance = bw_plane_distance(plane, bw_bounds_corner(bounds, corner));
        front |= distance > 0;
        back |= distance < 0;
    }
    return front && back;
}

// The bounds of the part on one side, which only an axial plane makes smaller.
static bw_bounds part_of(bw_bounds bounds, bw_plane plane, int side)
{
    for (int axis = 0; axis < 3; axis++) {
        float sign = bw_component(plane.normal, axis);
        bw_vec3 *end = (sign > 0) == (side == 0) ? &bounds.min : &bounds.max;
        if (fabsf(sign) == 1)
            *end = bw_add(*end, bw_axis_vector(axis, sign * plane.distance - bw_component(*end, axis)));
    }
    return bounds;
}

static int32_t add_subtree(tree *t, bw_bounds bounds, uint32_t split)
{
    while (split < t->level->splits.count && !crosses(t->level->splits.items[split], bounds))
        split++;
    if (split == t->level->splits.count)
        return add_leaf(t, bounds, true);
    bw_plane plane = t->level->splits.items[split];
    int32_t node = add_node(t, bounds, plane);
    for (int side = 0; side < 2; side++) {
        int32_t child = add_subtree(t, part_of(bounds, plane, side), split + 1);
        t->nodes.items[node].children[side] = child;
    }
    return node;
}

static void lay_out_tree(builder *level, bw_bsp *bsp)
{
    tree t = {.level = level};
    bw_bounds bounds = bw_bounds_expand(bsp->models[0].bounds, 1024);
    bw_plane bottom = {{0, 0, 1}, bounds.min.z};
    add_leaf(&t, (bw_bounds){0}, false); // as in compiled maps, leaf 0 hangs from no node
    add_node(&t, bounds, bottom);
    int32_t above = add_subtree(&t, bounds, 0);
    t.nodes.items[0].children[0] = above;
    t.nodes.items[0].children[1] = add_leaf(&t, part_of(bounds, bottom, 1), false);
    bsp->nodes = t.nodes.items, bsp->node_count = t.nodes.count;
    bsp->leaves = t.leaves.items, bsp->leaf_count = t.leaves.count;
    bsp->planes = level->planes.items, bsp->plane_count = level->planes.count;
    bsp->cluster_count = t.cluster_count;
    bsp->visibility_row_bytes = (t.cluster_count + 7) / 8;
    size_t size = (size_t)t.cluster_count * bsp->visibility_row_bytes;
    bsp->visibility = memset(bw_alloc(size, 1), 0xff, size);
}

static void lay_out_models(builder *level, bw_bsp *bsp)
{
    builder_model all = {0};
    bsp->model_count = level->models.count;
    bsp->models = BW_NEW(bw_model, bsp->model_count);
    for (uint32_t i = 0; i < bsp->model_count; i++) {
        builder_model *model = &level->models.items[i];
        bw_bounds bounds = model->faces.count || model->brushes.count ? model->bounds : (bw_bounds){0};
        bsp->models[i] =
            (bw_model){bounds, all.faces.count, model->faces.count, all.brushes.count, model->brushes.count};
        for (uint32_t j = 0; j < model->faces.count; j++)
            BW_PUSH(all.faces, model->faces.items[j]);
        for (uint32_t j = 0; j < model->brushes.count; j++)
            BW_PUSH(all.brushes, model->brushes.items[j]);
        free(model->faces.items);
        free(model->brushes.items);
    }
    bsp->faces = all.faces.items, bsp->face_count = all.faces.count;
    bsp->brushes = all.brushes.items, bsp->brush_count = all.brushes.count;
}

static bw_bounds face_bounds(const bw_bsp *bsp, uint32_t face)
{
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < bsp->faces[face].vertex_count; i++)
        bounds = bw_bounds_add_point(bounds, bsp->vertices[bsp->faces[face].first_vertex + i].position);
    return bounds;
}

static bw_bounds brush_bounds(const bw_bsp *bsp, uint32_t brush)
{
    float reach[6];
    for (uint32_t i = 0; i < 6; i++)
        reach[i] = bsp->planes[bsp->sides[bsp->brushes[brush].first_side + i].plane].distance;
    return BOX(-reach[0], -reach[2], -reach[4], reach[1], reach[3], reach[5]);
}

typedef struct {
    index_list *lists; ///< one for each leaf
    uint32_t item;
} filing;

static void file_in_leaf(void *context, uint32_t leaf)
{
    filing *to = context;
    BW_PUSH(to->lists[leaf], to->item);
}

// Lists the world's faces, or its brushes, in each leaf that they come within a quarter of a unit of.
static index_list fill_leaves(bw_bsp *bsp, bool faces)
{
    filing to = {BW_NEW(index_list, bsp->leaf_count), 0};
    for (; to.item < (faces ? bsp->models[0].face_count : bsp->models[0].brush_count); to.item++) {
        bw_bounds bounds = faces ? face_bounds(bsp, to.item) : brush_bounds(bsp, to.item);
        bw_leaves_in_box(bsp, bw_bounds_expand(bounds, 0.25f), file_in_leaf, &to);
    }
    index_list all = {0};
    for (uint32_t i = 0; i < bsp->leaf_count; i++) {
        bw_leaf *leaf = &bsp->leaves[i];
        *(faces ? &leaf->first_face : &leaf->first_brush) = all.count;
        *(faces ? &leaf->face_count : &leaf->brush_count) = to.lists[i].count;
        for (uint32_t j = 0; j < to.lists[i].count; j++)
            BW_PUSH(all, to.lists[i].items[j]);
        free(to.lists[i].items);
    }
    free(to.lists);
    return all;
}

static void put_faces_in_fog(bw_bsp *bsp)
{
    for (uint32_t fog = 0; fog < bsp->fog_count; fog++)
        for (uint32_t face = 0; face < bsp->models[0].face_count; face++)
            if (bw_bounds_overlap(face_bounds(bsp, face), brush_bounds(bsp, (uint32_t)bsp->fogs[fog].brush)))
                bsp->faces[face].fog = (int32_t)fog;
}

static void lay_out_light(const builder *level, bw_bsp *bsp)
{
    const size_t page_bytes = (size_t)3 * PAGE_SIDE * PAGE_SIDE;
    bsp->lightmap_side = PAGE_SIDE;
    bsp->lightmap_count = level->page_colours.count;
    bsp->lightmaps = bw_alloc(bsp->lightmap_count, page_bytes);
    for (size_t i = 0; i < bsp->lightmap_count * page_bytes; i++)
        bsp->lightmaps[i] = (uint8_t)(level->page_colours.items[i / page_bytes] >> (16 - i % 3 * 8));

    bw_bounds world = bsp->models[0].bounds;
    bsp->grid_count = level->has_grid;
    for (int axis = 0; axis < 3; axis++) {
        float size = axis == 2 ? 128 : 64;
        bsp->grid_count *=
            (uint32_t)(floorf(bw_component(world.max, axis) / size) - ceilf(bw_component(world.min, axis) / size) + 1);
    }
    bsp->grid = BW_NEW(bw_grid_cell, bsp->grid_count);
    for (uint32_t i = 0; i < bsp->grid_count; i++)
        bsp->grid[i] = level->grid_cell;
}

// Moves the builder's arrays into a bw_bsp, and frees the rest.
static bw_bsp lay_out(builder *level)
{
    bw_bsp bsp = {
        .entity_text = bw_format("{\n\"classname\" \"worldspawn\"\n%s}\n%s",
                                 level->world_pairs.count ? level->world_pairs.items : "",
                                 level->entities.count ? level->entities.items : ""),
    };
    bsp.shaders = level->shaders.items, bsp.shader_count = level->shaders.count;
    bsp.sides = level->sides.items, bsp.side_count = level->sides.count;
    bsp.vertices = level->vertices.items, bsp.vertex_count = level->vertices.count;
    bsp.indices = level->indices.items, bsp.index_count = level->indices.count;
    bsp.fogs = level->fogs.items, bsp.fog_count = level->fogs.count;
    lay_out_models(level, &bsp);
    lay_out_tree(level, &bsp);
    lay_out_light(level, &bsp);
    put_faces_in_fog(&bsp);
    index_list faces = fill_leaves(&bsp, true), brushes = fill_leaves(&bsp, false);
    bsp.leaf_faces = faces.items, bsp.leaf_face_count = faces.count;
    bsp.leaf_brushes = brushes.items, bsp.leaf_brush_count = brushes.count;
    free(level->models.items);
    free(level->splits.items);
    free(level->page_colours.items);
    free(level->world_pairs.items);
    free(level->entities.items);
    free(level);
    return bsp;
}

bw_bytes bsp_bytes(const bw_bsp *bsp)
{
    bw_bytes bytes = bw_bsp_write(bsp);
    keep(bytes.data);
    return bytes;
}

bw_bytes level_bytes(builder *level)
{
    bw_bsp bsp = lay_out(level);
    bw_bytes bytes = bsp_bytes(&bsp);
    bw_bsp_free(&bsp);
    return bytes;
}

const char *write_level(const char *folder, const char *name, builder *level)
{
    return write_bytes(folder, name, level_bytes(level));
}

bw_bsp builder_finish(builder *level)
{
    bw_bytes bytes = level_bytes(level);
    bw_bsp bsp;
    bw_error error;
    if (!bw_bsp_read(&bsp, bytes.data, bytes.size, &error))
        fail_msg("the level is not valid: %s", error.message);
    return bsp;
}

void set_area(bw_bsp *bsp, bw_vec3 point, int32_t area)
{
    bsp->leaves[bw_leaf_at(bsp, point)].area = area;
    bsp->area_count = BW_MAX(bsp->area_count, (uint32_t)(area + 1));
}

void set_unseen(bw_bsp *bsp, bw_vec3 one, bw_vec3 other)
{
    size_t a = (size_t)bsp->leaves[bw_leaf_at(bsp, one)].cluster,
           b = (size_t)bsp->leaves[bw_leaf_at(bsp, other)].cluster;
    bsp->visibility[a * bsp->visibility_row_bytes + b / 8] &= (uint8_t) ~(1U << b % 8);
    bsp->visibility[b * bsp->visibility_row_bytes + a / 8] &= (uint8_t) ~(1U << a % 8);
}
