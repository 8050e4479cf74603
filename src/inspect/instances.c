#include "inspect/instances.h"

bw_bodies bw_list_bodies(const bw_scene *scene, const bw_frame *frame)
{
    bw_bodies bodies = {0};
    BW_PUSH(bodies, (bw_pick){.placement.entity = BW_NONE, .scale = 1});
    for (uint32_t i = 0; !frame->no_entities && i < frame->snapshot.placement_count; i++)
        BW_PUSH(bodies, (bw_pick){.placement = frame->snapshot.placements[i], .scale = 1});
    for (uint32_t i = 0; !frame->no_entities && frame->mode != BW_MODE_FLAT && i < scene->props.list.count; i++) {
        const bw_prop *prop = &scene->props.list.items[i];
        bw_placement placement = bw_prop_placement(&scene->props, prop, frame->view.time);
        placement.model = scene->level->bsp.model_count + prop->model;
        placement.entity = prop->entity;
        BW_PUSH(bodies, (bw_pick){.placement = placement, .scale = prop->scale});
    }
    return bodies;
}

bw_placer bw_placer_of(const bw_scene *scene, const bw_pick *pick, bw_axes camera)
{
    bw_axes axes = bw_angles_to_axes(pick->placement.angles);
    bw_placer made = {&scene->mesh,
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

bw_vec3 bw_placed_vertex(const bw_placer *by, uint32_t vertex_number)
{
    const bw_mesh_vertex *vertex = &by->mesh->vertices.items[vertex_number];
    bw_vec3 position = vertex->position, stance = vertex->normal;
    if (by->sprite && by->sprite->kind == BW_DEFORM_AUTOSPRITE)
        position = bw_add_scaled(bw_add_scaled(vertex->pivot, by->camera.left, stance.x), by->camera.up, stance.y);
    else if (by->sprite)
        position = bw_add_scaled(vertex->pivot, bw_normalize(bw_cross(stance, by->camera.forward)), bw_length(stance));
    return bw_add_scaled(by->origin, bw_rotate(by->axes, position), by->scale);
}

bw_placed bw_placed_triangle(const bw_placer *by, uint32_t first_index)
{
    const uint32_t *indices = by->mesh->indices.items + first_index;
    bw_vec3 a = bw_placed_vertex(by, indices[0]), b = bw_placed_vertex(by, indices[1]),
            c = bw_placed_vertex(by, indices[2]);
    return (bw_placed){{a, b, c}, bw_cross(bw_sub(c, a), bw_sub(b, a))};
}
