// A sky portal: the sky shows the level from another place, usually a small room that holds distant scenery.
//
// That view is drawn first, over the whole picture. In the main view the sky's faces then write only depth.
#include "draw/builder.h"

static bool sees_sky(const bw_list_builder *builder)
{
    const bw_scene *scene = builder->scene;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++)
        if (batch->sky && bw_next_run(scene, batch, builder->visible->surfaces.items, &(bw_surface_run){0}))
            return true;
    return false;
}

bool bw_sky_portal_in_view(const bw_list_builder *builder)
{
    return builder->scene->sky_portal.entity && builder->scene->batches.count && sees_sky(builder);
}

void bw_mask_sky_faces(const bw_list_builder *builder, bw_view_draws *view)
{
    const bw_scene *scene = builder->scene;
    bw_ranges *prepass = &view->depth_prepass;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        for (bw_surface_run run = {0};
             batch->sky && bw_next_run(scene, batch, builder->visible->surfaces.items, &run);) {
            bw_add_range(builder->list, prepass->first, run.first_index, run.index_count);
            builder->list->stats.faces_drawn += run.end - run.first;
        }
    }
    prepass->count = builder->list->range_sizes.count - prepass->first;
}

static bw_camera sky_camera(const bw_scene *scene, bw_camera camera)
{
    const bw_sky_portal *portal = &scene->sky_portal;
    bw_vec3 from_centre = bw_sub(camera.eye, bw_bounds_centre(scene->level->bsp.models[0].bounds));
    camera.eye = bw_add_scaled(portal->origin, from_centre, portal->parallax);
    camera.pvs_origin = portal->origin;
    if (portal->fov > 0) {
        bw_camera zoomed = bw_camera_of((bw_view){0}, portal->fov, camera.half_width / camera.half_height);
        camera.half_width = zoomed.half_width;
        camera.half_height = zoomed.half_height;
    }
    return camera;
}

void bw_list_sky_portal(bw_list_builder builder)
{
    bw_draw_list *list = builder.list;
    bw_camera camera = sky_camera(builder.scene, *builder.camera);
    bw_frame frame = *builder.frame;
    frame.no_entities |= builder.scene->sky_portal.no_entities;
    bw_cull(&list->other_visible, builder.scene, &frame, camera, frame.no_pvs);
    builder.frame = &frame;
    builder.camera = &camera;
    builder.visible = &list->other_visible;
    builder.view_fog = bw_view_fog_index(builder.scene, BW_SKY_PORTAL_FOG);
    if (builder.view_fog < 0)
        builder.view_fog = bw_view_fog_index(builder.scene, BW_GLOBAL_FOG);
    list->sky_portal = bw_list_view(&builder);
    bw_reduce_overdraw(&builder, &list->sky_portal);
}
