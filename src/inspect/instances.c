#include "inspect/instances.h"

bw_model_instances bw_list_model_instances(const bw_scene *scene, const bw_frame *frame)
{
    bw_model_instances instances = {0};
    BW_PUSH(instances, (bw_pick){.placement.entity = BW_NONE, .scale = {1, 1, 1}});
    for (uint32_t i = 0; !frame->no_entities && i < frame->snapshot.placement_count; i++)
        BW_PUSH(instances, (bw_pick){.placement = frame->snapshot.placements[i], .scale = {1, 1, 1}});
    for (uint32_t i = 0; !frame->no_entities && frame->mode != BW_MODE_FLAT && i < scene->props.list.count; i++) {
        const bw_prop *prop = &scene->props.list.items[i];
        bw_placement placement = bw_prop_placement(&scene->props, prop, frame->view.time);
        placement.model = scene->level->bsp.model_count + prop->model;
        placement.entity = prop->entity;
        BW_PUSH(instances, (bw_pick){.placement = placement, .scale = prop->scale});
    }
    return instances;
}

bw_vertex_transform bw_vertex_transform_of(const bw_scene *scene, const bw_pick *pick, bw_axes camera)
{
    bw_axes axes = bw_angles_to_axes(pick->placement.angles);
    bw_vertex_transform made = {&scene->mesh,
                                pick->placement.origin,
                                axes,
                                {bw_rotate_inverse(axes, camera.forward), bw_rotate_inverse(axes, camera.left),
                                 bw_rotate_inverse(axes, camera.up)},
                                pick->scale,
                                NULL};
    const bw_material *material = pick->batch->material.key.material;
    for (uint32_t i = material->deform_count; i--;)
        if (material->deforms[i].kind == BW_DEFORM_AUTOSPRITE || material->deforms[i].kind == BW_DEFORM_AUTOSPRITE2)
            made.sprite = &material->deforms[i];
    return made;
}

bw_vec3 bw_transform_vertex(const bw_vertex_transform *model, uint32_t vertex_number)
{
    const bw_mesh_vertex *vertex = &model->mesh->vertices.items[vertex_number];
    bw_vec3 position = vertex->position, offset = vertex->normal;
    if (model->sprite && model->sprite->kind == BW_DEFORM_AUTOSPRITE)
        position =
            bw_add_scaled(bw_add_scaled(vertex->pivot, model->camera.left, offset.x), model->camera.up, offset.y);
    else if (model->sprite)
        position =
            bw_add_scaled(vertex->pivot, bw_normalize(bw_cross(offset, model->camera.forward)), bw_length(offset));
    return bw_add(model->origin, bw_rotate(model->axes, bw_multiply(position, model->scale)));
}

bw_world_triangle bw_transform_triangle(const bw_vertex_transform *model, uint32_t first_index)
{
    const uint32_t *indices = model->mesh->indices.items + first_index;
    bw_vec3 a = bw_transform_vertex(model, indices[0]), b = bw_transform_vertex(model, indices[1]),
            c = bw_transform_vertex(model, indices[2]);
    return (bw_world_triangle){{a, b, c}, bw_cross(bw_sub(c, a), bw_sub(b, a))};
}
