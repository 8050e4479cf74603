// From a camera to a list of draws: the renderer's front end (Quake III: R_RenderView).
//
// Culling sets a bit for each surface that may be seen. The scene's surfaces were sorted by material at load, and
// their triangles lie in the same order in one index buffer. So nothing is sorted or copied here: each batch (the
// surfaces of one material) with any bit set becomes a draw, and each run of set bits becomes one range of indices.
//
// Branches on `occlusion` and `painter` are options, and can be skipped at a first reading.
#include "bsp/locate.h"
#include "draw/builder.h"
#include "scene/animate.h"

#include <assert.h>

void bw_cull(bw_visible_set *visible, const bw_scene *scene, const bw_frame *frame, bw_camera camera, bool no_pvs)
{
    const bw_bsp *bsp = &scene->level->bsp;
    visible->camera = camera;
    visible->view = bw_cull_view_of(bsp, &camera, frame->no_entities ? NULL : frame->snapshot.area_groups, no_pvs);
    BW_RESERVE(visible->surfaces, bw_bitset_words(scene->surfaces.count) + 1);
    memset(visible->surfaces.items, 0, bw_bitset_words(scene->surfaces.count) * sizeof(uint64_t));
    if (frame->plain)
        bw_mark_visible_faces(bsp, &visible->view, scene->face_bits, visible->surfaces.items);
    else // the same walk, flattened and with tighter bounds
        bw_face_tree_mark(scene->face_tree, &visible->view, visible->surfaces.items);
}

void bw_cull_frame(bw_visible_set *visible, const bw_scene *scene, const bw_frame *frame)
{
    bw_camera camera = bw_frame_camera(frame);
    if (frame->frozen && !frame->overview)
        camera = bw_camera_of(*frame->frozen, frame->fov, camera.half_width / camera.half_height);
    bw_cull(visible, scene, frame, camera, frame->no_pvs || frame->overview);
}

bw_draw bw_begin_draw(const bw_list_builder *builder, const bw_batch *batch, const bw_instance *instance)
{
    int32_t fog = instance && instance->fog >= 0 ? instance->fog : batch->fog;
    bw_draw draw = {.passes = batch->material.passes[fog >= 0 || builder->view_fog >= 0][builder->style],
                    .view_uniforms = builder->world_uniforms,
                    .ranges.first = builder->list->range_sizes.count};
    assert(draw.passes); // bw_scene_prepare builds them
    if (instance || fog >= 0)
        draw.view_uniforms =
            bw_add_view_uniforms(builder, &builder->projection, instance ? &instance->pose : &BW_IDENTITY_POSE,
                                 fog >= 0 ? fog : builder->view_fog, instance ? &instance->light : NULL);
    return draw;
}

void bw_add_indices(bw_draw_list *list, const bw_draw *draw, uint32_t first_index, uint32_t index_count)
{
    bw_add_range(list, draw->ranges.first, first_index, index_count);
    list->stats.triangles_drawn += index_count / 3;
}

void bw_end_draw(bw_draw_list *list, bw_draw draw)
{
    draw.ranges.count = list->range_sizes.count - draw.ranges.first;
    if (!draw.ranges.count || !draw.passes->count)
        return;
    BW_PUSH(list->draws, draw);
    BW_PUSH(list->listed_passes, draw.passes);
}

// One draw, with a range for each run of visible surfaces. An instance was culled whole, so all of it is drawn.
void bw_list_batch(const bw_list_builder *builder, const bw_batch *batch, const bw_instance *instance)
{
    const uint64_t *visible = instance ? NULL : builder->visible->surfaces.items;
    bw_surface_run run = {0};
    if (!bw_next_run(builder->scene, batch, visible, &run))
        return;
    bw_draw draw = bw_begin_draw(builder, batch, instance);
    draw.solid_batch = !instance && draw.passes->solid ? batch : NULL;
    do {
        if (builder->occlusion)
            bw_add_unoccluded(builder, &draw, instance, run);
        else
            bw_add_indices(builder->list, &draw, run.first_index, run.index_count);
        // The surfaces of an item's model are not faces of the map.
        if (builder->scene->surfaces.items[run.first].face != BW_NONE)
            builder->list->stats.faces_drawn += run.end - run.first;
    } while (bw_next_run(builder->scene, batch, visible, &run));
    bw_end_draw(builder->list, draw);
}

// The first batch, from `from` on, that has a visible surface or is not the world's. `surface` keeps the search's
// place in the bitset between calls.
static uint32_t next_batch(const bw_list_builder *builder, uint32_t from, uint32_t *surface)
{
    const bw_scene *scene = builder->scene;
    if (from == scene->batches.count)
        return from;
    const bw_batch *batch = &scene->batches.items[from];
    *surface = bw_bit_find(builder->visible->surfaces.items, BW_MAX(*surface, batch->first_surface),
                           scene->surfaces.count, true);
    return *surface < scene->surfaces.count ? BW_MIN(scene->surfaces.items[*surface].batch, batch->next_submodel)
                                            : batch->next_submodel;
}

// Batches are in drawing order: opaque materials come before those that blend over them. `style` is the view mode,
// such as textured or lightmap only.
static void list_batches(const bw_list_builder *builder)
{
    const bw_draw_list *list = builder->list;
    const bw_scene *scene = builder->scene;
    for (uint32_t i = 0, surface = 0; (i = next_batch(builder, i, &surface)) < scene->batches.count; i++) {
        const bw_batch *batch = &scene->batches.items[i];
        if (builder->painter && bw_painter_set_holds(builder->painter->set, batch->material.key.material))
            continue;
        if (batch->sky && bw_mode_shows_materials(builder->style))
            bw_list_sky(builder, batch);
        else if (!batch->model)
            bw_list_batch(builder, batch, NULL);
        else
            for (uint32_t j = list->first_instances.items[batch->model]; j != BW_NONE;
                 j = list->instances.items[j].next)
                bw_list_batch(builder, batch, &list->instances.items[j]);
    }
}

bw_view_draws bw_list_view(bw_list_builder *builder)
{
    // The far plane is generous, since movers and props may stand well outside the world's own bounds.
    float farthest = bw_farthest_corner_distance(builder->scene->level->bsp.models[0].bounds, builder->camera->eye);
    builder->projection = bw_camera_projection(builder->camera, 2 * farthest + 4096);
    builder->world_uniforms =
        bw_add_view_uniforms(builder, &builder->projection, &BW_IDENTITY_POSE, builder->view_fog, NULL);
    if (builder->occlusion)
        bw_cull_occluded(builder);
    bw_cull_instances(builder);

    uint32_t first = builder->list->draws.count;
    list_batches(builder);
    if (builder->painter)
        bw_list_back_to_front(builder);
    bool fogged = builder->view_fog >= 0 && builder->style != BW_MODE_LIGHTMAP;
    return (bw_view_draws){*builder->camera, first, builder->list->draws.count - first, builder->world_uniforms,
                           .background = fogged ? builder->scene->fogs[builder->view_fog].colour : (bw_vec3){0}};
}

// A mirror or portal shows a second view, which is culled and listed like the first (R_MirrorViewBySurface).
static void list_portal_view(bw_list_builder builder)
{
    bw_draw_list *list = builder.list;
    bw_camera camera;
    const bw_portal_surface *portal = bw_portal_camera(builder.scene, list->visible.surfaces.items, builder.camera,
                                                       builder.frame->view.time, &camera);
    if (!portal)
        return;
    bw_cull(&list->other_visible, builder.scene, builder.frame, camera, builder.frame->no_pvs);
    builder.camera = &camera;
    builder.visible = &list->other_visible;
    if (!builder.occlusion || !bw_is_occluded(builder.occlusion, builder.scene->surfaces.items[portal->surface].part)) {
        list->portal = bw_list_view(&builder);
        bw_reduce_overdraw(&builder, &list->portal);
        bw_mesh_part face = builder.scene->surfaces.items[portal->surface].part;
        list->portal_face = (bw_ranges){list->range_sizes.count, 1};
        bw_add_range(list, list->portal_face.first, face.first_index, face.index_count);
        return;
    }
    // The statistics are the same with and without occlusion culling, so an occluded view is listed, then dropped.
    uint32_t before = list->stats.triangles_drawn;
    builder.occlusion = NULL;
    list->draws.count = list->listed_passes.count = bw_list_view(&builder).first_draw;
    list->stats.triangles_hidden += list->stats.triangles_drawn - before;
}

static void clear_list(bw_draw_list *list, const bw_scene *scene, bw_vec3 eye)
{
    const bw_bsp *bsp = &scene->level->bsp;
    uint32_t leaf = bw_leaf_at(bsp, eye);
    list->stats = (bw_frame_stats){.leaf = leaf,
                                   .cluster = bsp->leaves[leaf].cluster,
                                   .area = bsp->leaves[leaf].area,
                                   .faces_total = bsp->face_count};
    list->portal = list->sky_portal = list->culled = list->wireframe = (bw_view_draws){0};
    list->listed_passes.count = list->stream.vertices.count = list->stream.indices.count = 0;
    list->stream.styles.count = 0;
    list->draws.count = list->view_uniforms.count = list->range_sizes.count = list->range_offsets.count = 0;
}

void bw_build_draw_list(bw_draw_list *list, const bw_scene *scene, const bw_frame *frame)
{
    clear_list(list, scene, frame->view.eye);
    bw_camera camera = bw_frame_camera(frame);
    bw_list_builder builder = {
        .list = list, .scene = scene, .frame = frame, .camera = &camera, .visible = &list->visible, .view_fog = -1};
    bw_choose_style(&builder);
    // Debug modes are cheap to shade, and some are there to show what is hidden, so they get no occlusion culling.
    bool is_normal_view = bw_mode_shows_materials(frame->mode) && !frame->overview;
    if (is_normal_view && frame->occlusion == BW_OCCLUSION_ON)
        builder.occlusion = &list->occlusion;
    if (is_normal_view)
        builder.view_fog = bw_fog_round_eye(scene, camera.eye);
    list->has_sky_portal = builder.sky_is_portal = is_normal_view && bw_sky_portal_in_view(&builder);

    list->main = bw_list_view(&builder);
    bw_reduce_overdraw(&builder, &list->main);
    if (list->has_sky_portal)
        bw_mask_sky_faces(&builder, &list->main);
    builder.sky_is_portal = false;
    if (is_normal_view)
        list_portal_view(builder);
    if (list->has_sky_portal)
        bw_list_sky_portal(builder);
    bw_list_debug_views(builder);
}

// Images are decoded in the order of these requests, so the time to the first frame depends on it.
void bw_prepare_draws(const bw_draw_list *list, bw_scene *scene, double time)
{
    for (uint32_t i = 0; i < list->listed_passes.count; i++) {
        const bw_pass_list *passes = list->listed_passes.items[i];
        for (bw_pass *pass = passes->items; pass < passes->items + passes->count; pass++) {
            bw_animate(pass, time);
            for (uint32_t stage = 0; stage < bw_texture_units(pass->program_key); stage++)
                if (pass->textures[stage] && !pass->textures[stage]->requested)
                    bw_texture_request(scene->textures, pass->textures[stage]);
        }
    }
}

void bw_draw_list_free(bw_draw_list *list)
{
    bw_mesh_free(&list->stream);
    bw_debug_draw_free(&list->debug);
    free(list->draws.items);
    free(list->listed_passes.items);
    free(list->view_uniforms.items);
    free(list->range_sizes.items);
    free(list->range_offsets.items);
    free(list->visible.surfaces.items);
    free(list->other_visible.surfaces.items);
    bw_occlusion_buffer_free(&list->occlusion.buffer);
    free(list->occlusion.shown.items);
    free(list->occlusion.prepass.items);
    free(list->occlusion.found.items);
    free(list->occlusion.near_to_far.items);
    free(list->instances.items);
    free(list->first_instances.items);
}

void bw_scene_request_images(bw_scene *scene, const bw_frame *frame)
{
    bw_draw_list list = {0};
    // The driver is not known yet. Whichever it is, the images that are not occluded are needed first.
    bw_frame first = *frame;
    if (first.occlusion == BW_OCCLUSION_AUTO)
        first.occlusion = BW_OCCLUSION_ON;
    bw_scene_prepare(scene, &first);
    bw_cull_frame(&list.visible, scene, &first);
    bw_build_draw_list(&list, scene, &first);
    bw_prepare_draws(&list, scene, first.view.time);
    bw_draw_list_free(&list);
}
