// Each node splits its triangles at the middle of their centres' longest axis.
#include "check/triangle_tree.h"

#include "bsp/patch.h"

enum { LEAF_TRIANGLES = 4, MAX_DEPTH = 64 };

bw_bounds bw_triangle_bounds(const bw_triangle *triangle)
{
    const bw_vec3 *at = triangle->corners;
    return (bw_bounds){bw_vec_min(at[0], bw_vec_min(at[1], at[2])), bw_vec_max(at[0], bw_vec_max(at[1], at[2]))};
}

// False past the limit.
static bool add_face(bw_triangle_tree *tree, const bw_check_run *run, const bw_tessellation *cuts, uint32_t number,
                     const bw_placement *placement)
{
    const bw_bsp *bsp = &run->level->bsp;
    const bw_face *face = &bsp->faces[number];
    bool is_patch = face->type == BW_FACE_PATCH;
    bw_patch_size size = is_patch ? bw_patch_grid_size(bsp, cuts, number) : (bw_patch_size){0};
    size_t count = is_patch ? (size_t)6 * (size.width - 1) * (size.height - 1) : face->index_count;
    if (tree->triangles.count + count / 3 > BW_LIMIT_SIGHT_TRIANGLES)
        return false;
    bw_vertex *grid = is_patch ? BW_NEW(bw_vertex, (size_t)size.width * size.height) : NULL;
    uint32_t *cells = is_patch ? BW_NEW(uint32_t, count) : NULL;
    if (is_patch) {
        bw_patch_grid(bsp, cuts, number, grid);
        bw_grid_triangles(size, cells);
    }
    const bw_vertex *vertices = is_patch ? grid : bsp->vertices + face->first_vertex;
    const uint32_t *indices = is_patch ? cells : bsp->indices + face->first_index;
    const bw_material *material = run->checker->shader_materials[face->shader];
    bool is_cut_out = material->stage_count && material->stages->alpha_test;
    bw_drawn_triangle triangle = {.face = number,
                                  .entity = placement->entity,
                                  .opaque = material->sort <= BW_SORT_OPAQUE && !is_cut_out,
                                  .two_sided = material->sides != BW_DRAW_FRONT || material->deform_count};
    bw_axes axes = bw_angles_to_axes(placement->angles);
    for (size_t i = 0; i + 2 < count; i += 3) {
        for (size_t corner = 0; corner < 3; corner++)
            triangle.shape.corners[corner] =
                bw_add(placement->origin, bw_rotate(axes, vertices[indices[i + corner]].position));
        BW_PUSH(tree->triangles, triangle);
    }
    free(grid);
    free(cells);
    return true;
}

static bool add_model(bw_triangle_tree *tree, const bw_check_run *run, const bw_tessellation *cuts,
                      const bw_placement *placement)
{
    const bw_bsp *bsp = &run->level->bsp;
    const bw_model *model = &bsp->models[placement->model];
    for (uint32_t i = model->first_face; i < model->first_face + model->face_count; i++)
        if (bw_face_is_drawn(bsp, &bsp->faces[i]) && bsp->faces[i].type != BW_FACE_FOLIAGE &&
            !add_face(tree, run, cuts, i, placement))
            return false;
    return !bw_cancelled(run->level->cancel);
}

static bw_vec3 centre_of(const bw_drawn_triangle *triangle)
{
    const bw_vec3 *at = triangle->shape.corners;
    return bw_scale(bw_add(at[0], bw_add(at[1], at[2])), 1 / 3.0f);
}

// Returns how many come first.
static uint32_t partition(bw_drawn_triangle *triangles, uint32_t count)
{
    bw_bounds centres = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = bw_bounds_add_point(centres, centre_of(&triangles[i]));
    bw_vec3 size = bw_sub(centres.max, centres.min);
    int axis = size.z > BW_MAX(size.x, size.y) ? 2 : size.y > size.x;
    float middle = bw_component(bw_bounds_centre(centres), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bw_component(centre_of(&triangles[i]), axis) >= middle)
            continue;
        bw_drawn_triangle moved = triangles[i];
        triangles[i] = triangles[below];
        triangles[below++] = moved;
    }
    return below && below < count ? below : count / 2;
}

static bw_bounds build_node(bw_triangle_tree *tree, const bw_level *level, uint32_t first, uint32_t count,
                            uint32_t depth)
{
    uint32_t index = tree->nodes.count;
    bw_triangle_node node = {bw_bounds_empty(), first, count};
    BW_PUSH(tree->nodes, node);
    if (count <= LEAF_TRIANGLES || depth + 1 == MAX_DEPTH || bw_cancelled(level->cancel)) {
        for (uint32_t i = first; i < first + count; i++)
            node.bounds = bw_bounds_union(node.bounds, bw_triangle_bounds(&tree->triangles.items[i].shape));
    } else {
        uint32_t below = partition(tree->triangles.items + first, count);
        node = (bw_triangle_node){.bounds = build_node(tree, level, first, below, depth + 1)};
        node.first = tree->nodes.count;
        node.bounds = bw_bounds_union(node.bounds, build_node(tree, level, first + below, count - below, depth + 1));
    }
    tree->nodes.items[index] = node;
    return node.bounds;
}

bw_triangle_tree bw_triangle_tree_create(const bw_check_run *run)
{
    bw_triangle_tree tree = {0};
    bw_tessellation cuts = bw_tessellation_create(&run->level->bsp);
    bool whole = add_model(&tree, run, &cuts, &(bw_placement){.entity = BW_NONE});
    for (uint32_t i = 0; i < run->defs.placements.count && whole; i++)
        whole = add_model(&tree, run, &cuts, &run->defs.placements.items[i]);
    bw_tessellation_free(&cuts);
    if (whole && tree.triangles.count)
        build_node(&tree, run->level, 0, tree.triangles.count, 0);
    else
        bw_triangle_tree_free(&tree);
    return tree;
}

void bw_triangle_tree_free(bw_triangle_tree *tree)
{
    free(tree->triangles.items);
    free(tree->nodes.items);
    *tree = (bw_triangle_tree){0};
}

void bw_triangles_in_box(bw_triangle_tree *tree, bw_bounds box, bw_triangle_list *found)
{
    found->count = 0;
    uint32_t stack[MAX_DEPTH + 1] = {0};
    for (uint32_t pending = tree->nodes.count > 0; pending;) {
        uint32_t index = stack[--pending];
        const bw_triangle_node *node = &tree->nodes.items[index];
        tree->work++;
        if (!bw_bounds_overlap(node->bounds, box))
            continue;
        if (!node->count) {
            stack[pending++] = node->first;
            stack[pending++] = index + 1;
            continue;
        }
        tree->work += node->count;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            if (bw_bounds_overlap(bw_triangle_bounds(&tree->triangles.items[i].shape), box))
                BW_PUSH(*found, i);
    }
}

// The slab method, with boxes padded for rounding.
static bool crosses_box(bw_bounds box, bw_vec3 from, bw_vec3 inverse)
{
    bw_vec3 a = bw_multiply(bw_sub(bw_sub(box.min, from), bw_splat(0.125f)), inverse);
    bw_vec3 b = bw_multiply(bw_add(bw_sub(box.max, from), bw_splat(0.125f)), inverse);
    float enter = BW_MAX(BW_MAX(BW_MIN(a.x, b.x), BW_MIN(a.y, b.y)), BW_MIN(a.z, b.z));
    float leave = BW_MIN(BW_MIN(BW_MAX(a.x, b.x), BW_MAX(a.y, b.y)), BW_MAX(a.z, b.z));
    return enter <= leave && enter <= 1 && leave >= 0;
}

// Moller and Trumbore's test. Edges are a little wide, so that nothing passes between neighbours.
static bool crosses_triangle(const bw_drawn_triangle *triangle, bw_vec3 from, bw_vec3 way)
{
    const float slack = 1e-4f;
    const bw_vec3 *at = triangle->shape.corners;
    bw_vec3 first = bw_sub(at[2], at[0]), second = bw_sub(at[1], at[0]), across = bw_cross(way, second);
    float determinant = bw_dot(first, across);
    if (determinant == 0 || (determinant < 0 && !triangle->two_sided))
        return false;
    bw_vec3 offset = bw_sub(from, at[0]), up = bw_cross(offset, first);
    float u = bw_dot(offset, across) / determinant, v = bw_dot(way, up) / determinant;
    float fraction = bw_dot(second, up) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && fraction >= 0 && fraction <= 1;
}

bool bw_segment_meets_triangle(bw_triangle_tree *tree, bw_vec3 from, bw_vec3 to, bool opaque_only)
{
    bw_vec3 way = bw_sub(to, from);
    bw_vec3 inverse = {1 / (way.x + copysignf(1e-9f, way.x)), 1 / (way.y + copysignf(1e-9f, way.y)),
                       1 / (way.z + copysignf(1e-9f, way.z))};
    uint32_t stack[MAX_DEPTH + 1];
    stack[0] = 0;
    for (uint32_t pending = tree->nodes.count > 0; pending;) {
        uint32_t index = stack[--pending];
        const bw_triangle_node *node = &tree->nodes.items[index];
        tree->work++;
        if (!crosses_box(node->bounds, from, inverse))
            continue;
        if (!node->count) {
            stack[pending++] = node->first;
            stack[pending++] = index + 1;
            continue;
        }
        tree->work += node->count;
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            const bw_drawn_triangle *triangle = &tree->triangles.items[i];
            if ((triangle->opaque || !opaque_only) && crosses_triangle(triangle, from, way))
                return true;
        }
    }
    return false;
}
