// Lists the sky (Quake III: RB_StageIteratorSky).
//
// A sky's faces are not drawn. The visible ones are projected onto a cube round the eye, and the cells of the cube
// that they cover are drawn at the far depth.
#include "draw/builder.h"

#define SKY_SHARE_OF_FAR (1 / 1.75f) // keeps the cube's corners inside the far plane
#define BEYOND_EVERYTHING 1e8f

/// For each side of the cube, the rectangle that the visible sky faces cover, from -1 to 1.
typedef struct {
    unsigned sides_in_view; ///< a bit for each
    bw_ndc_rect covered[BW_SKY_SIDES];
} sky_bounds;

static bool side_in_view(const bw_axes *side, const bw_frustum *frustum)
{
    for (int i = 0; i < 4; i++) {
        bw_vec3 normal = bw_rotate_inverse(*side, frustum->planes[i].normal);
        if (normal.x + fabsf(normal.y) + fabsf(normal.z) < 0)
            return false;
    }
    return true;
}

static sky_bounds start_bounds(const bw_list_builder *builder)
{
    sky_bounds bounds = {0};
    bw_frustum frustum = bw_camera_frustum(builder->camera);
    for (int side = 0; side < BW_SKY_SIDES; side++) {
        bool in_view = side_in_view(&bw_sky_sides[side], &frustum);
        float half = in_view && builder->scene->lightmaps.darkplaces ? 1 : -1; // DarkPlaces draws the whole sky
        bounds.sides_in_view |= (unsigned)in_view << side;
        bounds.covered[side] = (bw_ndc_rect){-half, half, -half, half};
    }
    return bounds;
}

// Points are in a side's own axes: ahead, left and up.
static void cover_point(bw_ndc_rect *covered, bw_vec3 point)
{
    if (point.x < 0.001f)
        return;
    float right = -point.y / point.x, up = point.z / point.x;
    *covered = (bw_ndc_rect){BW_MIN(covered->left, right), BW_MAX(covered->right, right), BW_MIN(covered->bottom, up),
                             BW_MAX(covered->top, up)};
}

static void cover_triangle(bw_ndc_rect *covered, const bw_axes *side, const bw_vec3 corners[3])
{
    static const bw_dvec3 edges[4] = {{-1, 1, 0}, {-1, -1, 0}, {-1, 0, 1}, {-1, 0, -1}};
    bw_polygon polygon;
    polygon.count = 3;
    unsigned any_outside = 0, all_outside = 15;
    for (int i = 0; i < 3; i++) {
        bw_vec3 p = bw_rotate_inverse(*side, corners[i]);
        unsigned outside = (unsigned)((p.y > p.x) | (-p.y > p.x) << 1 | (p.z > p.x) << 2 | (-p.z > p.x) << 3);
        any_outside |= outside;
        all_outside &= outside;
        polygon.points[i] = bw_to_dvec3(p);
    }
    if (all_outside)
        return;
    for (int i = 0; i < 4; i++)
        if (any_outside >> i & 1)
            bw_polygon_clip(&polygon, (bw_dplane){bw_dnormalize(edges[i]), 0}, 0.1);
    for (uint32_t i = 0; i < polygon.count; i++)
        cover_point(covered, bw_to_vec3(polygon.points[i]));
}

static void cover_run(sky_bounds *bounds, const bw_mesh *mesh, bw_vec3 eye, bw_surface_run run)
{
    for (uint32_t index = run.first_index; index < run.first_index + run.index_count; index += 3) {
        bw_vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = bw_sub(mesh->vertices.items[mesh->indices.items[index + i]].position, eye);
        if (bw_dot(bw_cross(bw_sub(corners[1], corners[0]), bw_sub(corners[2], corners[0])), corners[0]) < 0)
            continue;
        for (int side = 0; side < BW_SKY_SIDES; side++)
            if (bounds->sides_in_view >> side & 1)
                cover_triangle(&bounds->covered[side], &bw_sky_sides[side], corners);
    }
}

static uint32_t cell_line(float coordinate, float (*round_to_line)(float))
{
    return (uint32_t)bw_clamp(round_to_line((coordinate + 1) * BW_SKY_CELLS / 2), 0, BW_SKY_CELLS);
}

static uint32_t add_sky_uniforms(const bw_list_builder *builder, int32_t fog)
{
    // Only fog shows how large the cube is.
    const bw_bsp *bsp = &builder->scene->level->bsp;
    float far_plane = fmaxf(
        bw_farthest_corner_distance(fog >= 0 ? bw_visible_bounds(bsp, &builder->visible->view) : bsp->models[0].bounds,
                                    builder->camera->eye),
        64);
    bw_camera camera = *builder->camera;
    camera.clipped = false;
    bw_projection projection = bw_camera_projection(&camera, 2 * far_plane);
    return bw_add_view_uniforms(builder, &projection,
                                &(bw_pose){camera.eye, BW_IDENTITY_POSE.axes, bw_splat(far_plane * SKY_SHARE_OF_FAR)},
                                fog, NULL);
}

static void add_sky_row(const bw_list_builder *builder, const bw_draw *draw, uint32_t first_index, uint32_t index_count)
{
    // A portal's plane cuts everything but the sky.
    if (!builder->occlusion || builder->camera->clipped) {
        bw_add_indices(builder->list, draw, first_index, index_count);
        return;
    }
    for (uint32_t index = first_index; index < first_index + index_count; index += 3) {
        bw_triangle triangle = bw_mesh_triangle(&builder->scene->mesh, index);
        for (int i = 0; i < 3; i++)
            triangle.corners[i] = bw_add_scaled(builder->camera->eye, triangle.corners[i], BEYOND_EVERYTHING);
        if (bw_occlusion_test_triangle(&builder->occlusion->buffer, triangle.corners,
                                       BW_FRONT_FACING | BW_BACK_FACING)) {
            bw_add_indices(builder->list, draw, index, 3);
        } else {
            builder->list->stats.triangles_drawn++;
            builder->list->stats.triangles_hidden++;
        }
    }
}

void bw_list_sky(const bw_list_builder *builder, const bw_batch *batch)
{
    bw_surface_run run = {0};
    if (batch->model || builder->sky_is_portal || builder->camera->orthographic ||
        !bw_next_run(builder->scene, batch, builder->visible->surfaces.items, &run))
        return;
    sky_bounds bounds = start_bounds(builder);
    do {
        cover_run(&bounds, &builder->scene->mesh, builder->camera->eye, run);
        builder->list->stats.faces_drawn += run.end - run.first;
    } while (bw_next_run(builder->scene, batch, builder->visible->surfaces.items, &run));

    bw_draw draw = {.view_uniforms = add_sky_uniforms(builder, batch->fog), .sky = true};
    for (uint32_t side = 0; side < BW_SKY_SIDES; side++) {
        bw_ndc_rect covered = bounds.covered[side];
        if (covered.left >= covered.right || covered.bottom >= covered.top)
            continue;
        uint32_t left = cell_line(covered.left, floorf), right = cell_line(covered.right, ceilf);
        uint32_t top = cell_line(-covered.top, floorf), bottom = cell_line(-covered.bottom, ceilf);
        uint32_t first = builder->scene->sky_cube.first_index + side * BW_SKY_CELLS * BW_SKY_ROW_INDICES + 6 * left;
        draw.passes = batch->sky[side].passes[batch->fog >= 0][builder->style];
        draw.ranges.first = builder->list->range_sizes.count;
        for (uint32_t row = top; draw.passes->count && row < bottom; row++)
            add_sky_row(builder, &draw, first + row * BW_SKY_ROW_INDICES, 6 * (right - left));
        bw_end_draw(builder->list, draw);
    }
}
