#include "check/triangle_tree.h"

#include "bsp/patch.h"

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
        BW_PUSH(tree->boxes.boxes, (bw_boxed){bw_triangle_bounds(&triangle.shape), tree->triangles.count});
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

bw_triangle_tree bw_triangle_tree_create(const bw_check_run *run)
{
    bw_triangle_tree tree = {0};
    bw_tessellation cuts = bw_tessellation_create(&run->level->bsp);
    tree.whole = add_model(&tree, run, &cuts, &(bw_placement){.entity = BW_NONE});
    for (uint32_t i = 0; i < run->defs.placements.count && tree.whole; i++)
        tree.whole = add_model(&tree, run, &cuts, &run->defs.placements.items[i]);
    bw_tessellation_free(&cuts);
    if (tree.whole)
        bw_box_tree_build(&tree.boxes, run->level->cancel);
    else
        bw_triangle_tree_free(&tree);
    return tree;
}

void bw_triangle_tree_free(bw_triangle_tree *tree)
{
    free(tree->triangles.items);
    bw_box_tree_free(&tree->boxes);
    *tree = (bw_triangle_tree){0};
}

static bool add_to_list(void *context, uint32_t number)
{
    bw_triangle_list *list = context;
    BW_PUSH(*list, number);
    return true;
}

void bw_triangles_in_box(bw_triangle_tree *tree, bw_bounds box, bw_triangle_list *found)
{
    found->count = 0;
    tree->work += bw_box_tree_query(&tree->boxes, box, add_to_list, found);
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

typedef struct {
    const bw_drawn_triangle *triangles;
    bw_vec3 from, way;
    bool opaque_only, hit;
} segment_test;

static bool misses_triangle(void *context, uint32_t number)
{
    segment_test *test = context;
    const bw_drawn_triangle *triangle = &test->triangles[number];
    test->hit = (triangle->opaque || !test->opaque_only) && crosses_triangle(triangle, test->from, test->way);
    return !test->hit;
}

bool bw_segment_meets_triangle(bw_triangle_tree *tree, bw_vec3 from, bw_vec3 to, bool opaque_only)
{
    segment_test test = {tree->triangles.items, from, bw_sub(to, from), opaque_only, false};
    tree->work += bw_box_tree_query_segment(&tree->boxes, from, to, misses_triangle, &test);
    return test.hit;
}
