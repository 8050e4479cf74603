// Culls the models that are not part of the world (Quake III: R_AddEntitySurfaces), and makes each one's uniforms.
//
// A model's vertices stay in its own space. The camera, the fog and the light are moved into that space instead
// (R_RotateForEntity), so one program serves the world and the models alike.
#include "draw/builder.h"

static int32_t fog_at(const bw_scene *scene, bw_vec3 point)
{
    for (uint32_t i = 0; i < scene->level->bsp.fog_count; i++)
        if (scene->fogs[i].distance > 0 && bw_bounds_overlap(scene->fogs[i].bounds, (bw_bounds){point, point}))
            return (int32_t)i;
    return -1;
}

static void add_instance(const bw_list_builder *builder, uint32_t model, bw_placement placement, bw_vec3 scale)
{
    const bw_scene *scene = builder->scene;
    const bw_bsp *bsp = &scene->level->bsp;
    bw_bounds bounds = scene->model_bounds[model];
    if (bounds.min.x > bounds.max.x)
        return;
    float largest = fmaxf(scale.x, fmaxf(scale.y, scale.z));
    if (bw_length(placement.angles) > 0 || largest != 1 || fminf(scale.x, fminf(scale.y, scale.z)) != 1)
        bounds = bw_bounds_expand((bw_bounds){0}, largest * bw_farthest_corner_distance(bounds, (bw_vec3){0}));
    bounds = bw_bounds_translate(bounds, placement.origin);
    if (!bw_box_visible(bsp, &builder->visible->view, bounds))
        return;
    BW_PUSH(builder->list->instances,
            (bw_instance){
                .pose = {placement.origin, bw_angles_to_axes(placement.angles), scale},
                .light = bw_grid_light_at(bsp, &scene->grid, scene->lightmaps.brightness, placement.origin),
                .fog = model < bsp->model_count ? -1 : fog_at(scene, placement.origin),
                .next = builder->list->first_instances.items[model],
                .occluded = builder->occlusion && !bw_occlusion_test_box(&builder->occlusion->buffer, &bounds),
            });
    builder->list->first_instances.items[model] = builder->list->instances.count - 1;
}

void bw_cull_instances(const bw_list_builder *builder)
{
    bw_draw_list *list = builder->list;
    const bw_props *props = &builder->scene->props;
    list->instances.count = 0;
    BW_RESERVE(list->first_instances, builder->scene->model_count);
    memset(list->first_instances.items, 0xff, builder->scene->model_count * sizeof(uint32_t));
    if (builder->frame->no_entities || builder->style == BW_STYLE_CULLED)
        return;
    bool shows_props = builder->frame->mode != BW_MODE_FLAT && builder->frame->mode != BW_MODE_PAINTER;
    const bw_snapshot *snapshot = &builder->frame->snapshot;
    for (uint32_t i = 0; i < snapshot->placement_count; i++)
        add_instance(builder, snapshot->placements[i].model, snapshot->placements[i], bw_splat(1));
    for (uint32_t i = 0; shows_props && i < props->list.count; i++) {
        const bw_prop *prop = &props->list.items[i];
        add_instance(builder, builder->scene->level->bsp.model_count + prop->model,
                     bw_prop_placement(props, prop, builder->frame->view.time), prop->scale);
    }
}

static void put(float slot[4], bw_vec3 v, float w)
{
    memcpy(slot, (float[]){v.x, v.y, v.z, w}, 4 * sizeof *slot);
}

static void put_plane(float slot[4], bw_plane plane, const bw_pose *model)
{
    put(slot, bw_multiply(bw_rotate_inverse(model->axes, plane.normal), model->scale),
        bw_plane_distance(plane, model->origin));
}

uint32_t bw_add_view_uniforms(const bw_list_builder *builder, const bw_projection *projection, const bw_pose *model,
                              int32_t fog, const bw_grid_light *light)
{
    const bw_camera *camera = builder->camera;
    bw_view_uniforms uniforms = {0};
    for (int row = 0; row < 4; row++)
        put_plane(uniforms.to_clip[row], projection->rows[row], model);
    bw_vec3 unscale = {1 / model->scale.x, 1 / model->scale.y, 1 / model->scale.z};
    put(uniforms.eye, bw_multiply(bw_rotate_inverse(model->axes, bw_sub(camera->eye, model->origin)), unscale), 0);
    put(uniforms.forward, bw_rotate_inverse(model->axes, camera->axes.forward), 0);
    put(uniforms.left, bw_scale(bw_rotate_inverse(model->axes, camera->axes.left), camera->mirrored ? -1 : 1),
        camera->half_width);
    put(uniforms.up, bw_rotate_inverse(model->axes, camera->axes.up), camera->half_height);
    if (fog >= 0) {
        const bw_fog_volume *volume = &builder->scene->fogs[fog];
        put(uniforms.fog_colour, volume->colour, 1 / volume->distance);
        put(uniforms.fog_curve, (bw_vec3){(float)volume->curve, volume->start, volume->most}, volume->radial ? 1 : 0);
        put_plane(uniforms.fog_depth, volume->depth, model);
        uniforms.eye[3] = bw_plane_distance(volume->depth, camera->eye);
    }
    if (light) {
        put(uniforms.ambient, light->ambient, 0);
        put(uniforms.directed, light->directed, 0);
        put(uniforms.light_direction, bw_rotate_inverse(model->axes, light->direction), 0);
    }
    BW_PUSH(builder->list->view_uniforms, uniforms);
    return builder->list->view_uniforms.count - 1;
}
