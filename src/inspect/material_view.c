#include "inspect/material_view.h"

#include "bsp/locate.h"
#include "inspect/instances.h"
#include "places/standing.h"

// Backs away from the surface's largest triangle, and returns how well that shows it.
static float view_surface(const bw_scene *scene, const bw_pick *pick, bw_view *view)
{
    bw_vertex_transform model = bw_vertex_transform_of(scene, pick, bw_angles_to_axes((bw_vec3){0}));
    bw_mesh_part part = pick->surface->part;
    bw_world_triangle largest = {0};
    for (uint32_t i = part.first_index; i + 2 < part.first_index + part.index_count; i += 3) {
        bw_world_triangle next = bw_transform_triangle(&model, i);
        if (bw_length(next.area) > bw_length(largest.area))
            largest = next;
    }
    bw_vec3 centre = bw_scale(bw_add(largest.corners[0], bw_add(largest.corners[1], largest.corners[2])), 1 / 3.0f);
    bw_vec3 out =
        bw_scale(bw_normalize(largest.area), pick->batch->material.key.material->sides == BW_DRAW_BACK ? -1 : 1);
    // Straight up or down is no way to look at a room.
    if (fabsf(out.z) > 0.9f)
        out = bw_normalize(bw_add(out, (bw_vec3){-0.8f, 0, 0}));
    // A pick-up turns, and its largest triangle may be its underside.
    if (pick->surface->face == BW_NONE) {
        centre = bw_multiply(bw_bounds_centre(scene->model_bounds[pick->batch->model]), model.scale);
        centre = bw_add(model.origin, bw_rotate(model.axes, centre));
        out = bw_angles_to_axes((bw_vec3){-20, bw_longest_view_yaw(scene->level->collision, centre), 0}).forward;
    }
    float size = fminf(sqrtf(bw_length(largest.area)), 256), wanted = bw_clamp(1.5f * size, 64, 256);
    bw_hit hit = bw_trace(scene->level->collision, (bw_shape){0}, bw_add(centre, out),
                          bw_add_scaled(centre, out, wanted), BW_CONTENTS_SOLID);
    bw_vec3 angles = bw_direction_to_angles(bw_scale(out, -1));
    *view = (bw_view){bw_lerp(centre, hit.end, 0.85f), angles.x, angles.y, 0};
    const bw_bsp *bsp = &scene->level->bsp;
    bool is_open = !hit.start_solid && bsp->leaves[bw_leaf_at(bsp, view->eye)].cluster >= 0;
    return size * (is_open ? hit.fraction * hit.fraction : 1e-6f);
}

bool bw_view_of_material(const bw_scene *scene, const bw_frame *frame, const bw_material *material, bw_view *view)
{
    bw_model_instances instances = bw_list_model_instances(scene, frame);
    float best = 0;
    for (const bw_batch *batch = scene->batches.items; batch < scene->batches.items + scene->batches.count; batch++) {
        uint32_t instance = batch->material.key.material == material ? 0 : instances.count;
        while (instance < instances.count && instances.items[instance].placement.model != batch->model)
            instance++;
        for (uint32_t i = 0; instance < instances.count && i < batch->surface_count; i++) {
            bw_pick *pick = &instances.items[instance];
            pick->batch = batch;
            pick->surface = &scene->surfaces.items[batch->first_surface + i];
            bw_view candidate;
            float score = view_surface(scene, pick, &candidate);
            if (score > best) {
                best = score;
                *view = candidate;
            }
        }
    }
    free(instances.items);
    return best > 0;
}
