#include "scene/scene.h"

static bool lacks_most_materials(const bw_scene *scene)
{
    uint32_t missing = 0;
    for (uint32_t i = 0; i < scene->batches.count; i++)
        if (scene->batches.items[i].material.key.material->kind == BW_MATERIAL_FALLBACK)
            missing += scene->batches.items[i].surface_count;
    return missing > scene->surfaces.count / 2;
}

static void build_passes(bw_scene *scene, bw_material_instance *material, bool fogged, uint32_t style)
{
    if (!material->passes[fogged][style])
        material->passes[fogged][style] = bw_build_passes(&scene->pass_builder, material->key, fogged, style);
}

static void prepare_style(bw_scene *scene, uint32_t style)
{
    const bw_bsp *bsp = &scene->level->bsp;
    for (uint32_t i = 0; !scene->prepared[style] && i < scene->batches.count; i++) {
        bw_batch *batch = &scene->batches.items[i];
        bool is_sky = batch->sky && bw_mode_shows_materials(style);
        for (int side = 0; side < (is_sky ? BW_SKY_SIDES : 1); side++)
            build_passes(scene, is_sky ? &batch->sky[side] : &batch->material, batch->fog >= 0, style);
        // Fog may come with the view; and one instance of a prop may stand in fog, and another outside it.
        if ((scene->has_view_fog || (batch->model >= bsp->model_count && bsp->fog_count)) && !is_sky)
            build_passes(scene, &batch->material, true, style);
    }
    scene->prepared[style] = true;
}

void bw_scene_prepare(bw_scene *scene, const bw_frame *frame)
{
    prepare_style(scene, frame->mode);
    if (frame->mode == BW_MODE_PAINTER) {
        bw_scene_build_painter(scene, BW_PAINTER_ALL);
        prepare_style(scene, scene->painters[BW_PAINTER_ALL].tree ? BW_STYLE_CUTS : BW_MODE_FLAT);
    }
    if (frame->exact_blend && bw_mode_shows_materials(frame->mode))
        bw_scene_build_painter(scene, BW_PAINTER_BLENDED);
    if (frame->wireframe != BW_WIREFRAME_OFF)
        prepare_style(scene, BW_STYLE_EDGES);
    if (frame->frozen)
        prepare_style(scene, BW_STYLE_CULLED);
    bw_overlays_prepare(scene->overlays, frame->overlays);
}

bw_scene *bw_scene_create(bw_level *level, bool with_entities, bw_error *error)
{
    const bw_bsp *bsp = &level->bsp;
    bw_scene *scene = BW_NEW(bw_scene, 1);
    scene->level = level;
    scene->textures = bw_textures_create(level->files, level->notes);
    scene->lightmaps = bw_lightmaps_create(level, scene->textures);
    scene->grid = bw_grid_layout_of(bsp->models[0].bounds, bw_worldspawn(&level->entities));
    scene->pass_builder = (bw_pass_builder){
        .textures = scene->textures, .unlit = scene->lightmaps.unlit, .darkplaces = scene->lightmaps.darkplaces};
    scene->pass_builder.vertex_fallback = bsp->profile->light.vertex_fallback;
    scene->overlays = bw_overlays_create(level);
    bw_scene_build_fog_volumes(scene);
    if (with_entities)
        scene->props = bw_props_load(level);
    if (!bw_scene_build_batches(scene, error)) {
        bw_error_prefix(error, "%s", level->source);
        bw_scene_destroy(scene);
        return NULL;
    }
    scene->pass_builder.mostly_missing = lacks_most_materials(scene);
    bw_scene_build_sky(scene);
    scene->portals = bw_portals_find(scene);
    scene->sky_portal = bw_sky_portal_find(scene);
    bw_scene_build_view_fogs(scene);
    prepare_style(scene, BW_MODE_LIT); // this names every image, so that all can be requested and counted
    return scene;
}

void bw_scene_destroy(bw_scene *scene)
{
    if (!scene)
        return;
    bw_textures_destroy(scene->textures);
    bw_lightmaps_free(&scene->lightmaps);
    bw_pass_builder_free(&scene->pass_builder);
    bw_props_free(&scene->props);
    bw_overlays_destroy(scene->overlays);
    for (int kind = 0; kind < BW_PAINTER_SETS; kind++)
        bw_scene_painter_free(&scene->painters[kind]);
    bw_mesh_free(&scene->mesh);
    bw_face_tree_destroy(scene->face_tree);
    free(scene->face_bits);
    free(scene->triangles);
    free(scene->shapes);
    free(scene->fogs);
    free(scene->surfaces.items);
    free(scene->batches.items);
    free(scene->model_bounds);
    free(scene->portals.items);
    free(scene);
}

void bw_scene_request_all_images(bw_scene *scene)
{
    for (uint32_t i = 0; i < bw_texture_count(scene->textures); i++)
        bw_texture_request(scene->textures, bw_texture_at(scene->textures, i));
}
