// Lists the sky (Quake III: RB_StageIteratorSky).
//
// A sky's faces are not drawn. The visible ones are projected onto a cube round the eye, and the cells of the cube
// that they cover are drawn at the far depth.
#include "scene/sky.h"

#include "draw/builder.h"

#define SKY_SHARE_OF_FAR (1 / 1.75f) // keeps the cube's corners inside the far plane
#define BEYOND_EVERYTHING 1e8f

static uint32_t add_sky_uniforms(const bw_list_builder *builder, int32_t fog)
{
    // Only fog shows how large the cube is.
    const bw_bsp *bsp = &builder->scene->level->bsp;
    float far = fmaxf(
        bw_farthest_corner_distance(fog >= 0 ? bw_visible_bounds(bsp, &builder->visible->view) : bsp->models[0].bounds,
                                    builder->camera->eye),
        64);
    bw_camera camera = *builder->camera;
    camera.clipped = false;
    bw_projection projection = bw_camera_projection(&camera, 2 * far);
    return bw_add_view_uniforms(builder, &projection,
                                &(bw_pose){camera.eye, BW_IDENTITY_POSE.axes, far * SKY_SHARE_OF_FAR}, fog, NULL);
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
    if (batch->model || builder->camera->orthographic ||
        !bw_next_run(builder->scene, batch, builder->visible->surfaces.items, &run))
        return;
    bw_sky_cover cover = bw_sky_cover_start(builder->camera);
    do {
        bw_sky_cover_add(&cover, &builder->scene->mesh, run.first_index, run.index_count);
        builder->list->stats.faces_drawn += run.end - run.first;
    } while (bw_next_run(builder->scene, batch, builder->visible->surfaces.items, &run));
    if (builder->scene->lightmaps.darkplaces)
        bw_sky_cover_all(&cover);

    bw_draw draw = {.view_uniforms = add_sky_uniforms(builder, batch->fog), .sky = true};
    for (uint32_t side = 0; side < BW_SKY_SIDES; side++) {
        bw_sky_cells cells = bw_sky_cells_of(&cover, builder->scene->sky_cube, side);
        draw.passes = batch->sky[side].passes[batch->fog >= 0][builder->style];
        draw.ranges.first = builder->list->range_sizes.count;
        for (uint32_t row = 0; draw.passes->count && row < cells.row_count; row++)
            add_sky_row(builder, &draw, cells.first_index + row * cells.row_step, cells.index_count);
        bw_end_draw(builder->list, draw);
    }
}
