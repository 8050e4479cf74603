// Software occlusion culling, for drivers that rasterise on the CPU. Quake III has no counterpart.
//
// The visible surfaces are bucket-sorted from near to far. Each triangle is tested against a coarse depth buffer
// (visibility/occlusion/buffer.h), and is added to it if it is opaque. Those that fail never reach the driver. The
// buffer also counts how much each triangle hides of those drawn before it, which chooses the depth pre-pass.
#include "draw/builder.h"

enum {
    SHADING_COST = 12, ///< of a pixel, over that of drawing its depth alone
    BUCKETS = 1024,
    PREFETCH_DISTANCE = 4, ///< surfaces
};

typedef struct bw_candidate {
    uint32_t surface, bucket;
} candidate;

// Each bucket is about 2% farther from the eye than the last, since a float's top bits are nearly its logarithm.
static uint32_t bucket_of(const bw_surface *surface, bw_vec3 eye)
{
    bw_vec3 offset = bw_sub(surface->centre, eye);
    float squared = bw_dot(offset, offset) + 1, one = 1;
    uint32_t bits, least;
    memcpy(&bits, &squared, sizeof bits);
    memcpy(&least, &one, sizeof least);
    return BW_MIN((bits - least) >> 19, BUCKETS - 1);
}

static void sort_surfaces(bw_occlusion *occlusion, const bw_scene *scene, const uint64_t *visible, bw_vec3 eye)
{
    uint32_t starts[BUCKETS + 1] = {0}, end = scene->surfaces.count;
    occlusion->found.count = occlusion->near_to_far.count = 0;
    for (uint32_t i = 0; (i = bw_bit_find(visible, i, end, true)) < end; i++) {
        const bw_surface *surface = &scene->surfaces.items[i];
        if (bw_plane_distance(scene->shapes[i].front, eye) < 0)
            continue;
        uint32_t bucket = bucket_of(surface, eye);
        starts[bucket + 1]++;
        BW_PUSH(occlusion->found, (candidate){i, bucket});
    }
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++)
        starts[bucket + 1] += starts[bucket];
    BW_RESERVE(occlusion->near_to_far, occlusion->found.count);
    occlusion->near_to_far.count = occlusion->found.count;
    for (uint32_t i = 0; i < occlusion->found.count; i++)
        occlusion->near_to_far.items[starts[occlusion->found.items[i].bucket]++] = occlusion->found.items[i];
}

static void test_surface(bw_occlusion *occlusion, const bw_scene *scene, uint32_t number, uint32_t style)
{
    static const unsigned sides[] = {[BW_DRAW_FRONT] = BW_FRONT_FACING,
                                     [BW_DRAW_BACK] = BW_BACK_FACING,
                                     [BW_DRAW_BOTH] = BW_FRONT_FACING | BW_BACK_FACING};
    const bw_surface *surface = &scene->surfaces.items[number];
    const bw_batch *batch = &scene->batches.items[surface->batch];
    // A sky's faces choose its cells even from behind a wall.
    if (batch->sky || !bw_occlusion_test_box(&occlusion->buffer, &scene->shapes[number].bounds))
        return;
    const bw_pass_list *passes = batch->material.passes[batch->fog >= 0][style];
    const bw_material *material = batch->material.key.material;
    bool displaced = material->deform_count || material->polygon_offset;
    uint32_t first = surface->part.first_index / 3;
    for (uint32_t triangle = first; triangle < first + surface->part.index_count / 3; triangle++) {
        const bw_vec3 *corners = scene->triangles[triangle].corners;
        if (displaced ||
            (passes->solid ? bw_occlusion_add_occluder(&occlusion->buffer, corners, triangle)
                           : bw_occlusion_test_triangle(&occlusion->buffer, corners, sides[passes->sides])))
            bw_bit_set(occlusion->shown.items, triangle);
    }
}

void bw_cull_occluded(const bw_list_builder *builder)
{
    bw_occlusion *occlusion = builder->occlusion;
    const bw_scene *scene = builder->scene;
    bw_occlusion_buffer_clear(&occlusion->buffer, bw_viewport_of(&builder->projection, builder->camera->mirrored,
                                                                 builder->frame->width, builder->frame->height));
    size_t words = bw_bitset_words(scene->mesh.indices.count / 3);
    BW_RESERVE(occlusion->shown, words);
    BW_RESERVE(occlusion->prepass, words);
    memset(occlusion->shown.items, 0, words * sizeof(uint64_t));
    memset(occlusion->prepass.items, 0, words * sizeof(uint64_t));
    sort_surfaces(occlusion, scene, builder->visible->surfaces.items, builder->camera->eye);
    const candidate *sorted = occlusion->near_to_far.items;
    for (uint32_t i = 0, count = occlusion->near_to_far.count; i < count; i++) {
        const bw_surface *soon = &scene->surfaces.items[sorted[BW_MIN(i + PREFETCH_DISTANCE, count - 1)].surface];
        __builtin_prefetch(&scene->triangles[soon->part.first_index / 3]);
        __builtin_prefetch(&scene->triangles[(soon->part.first_index + soon->part.index_count) / 3]);
        test_surface(occlusion, scene, sorted[i].surface, builder->style);
    }
    for (uint32_t i = 0; i < occlusion->buffer.occluders.count; i++) {
        const bw_occluder *occluder = &occlusion->buffer.occluders.items[i];
        if (occluder->hides * SHADING_COST > occluder->samples)
            bw_bit_set(occlusion->prepass.items, occluder->order);
    }
}

bool bw_is_occluded(const bw_occlusion *occlusion, bw_mesh_part part)
{
    uint32_t end = (part.first_index + part.index_count) / 3;
    return bw_bit_find(occlusion->shown.items, part.first_index / 3, end, true) == end;
}

uint32_t bw_add_chosen_triangles(bw_draw_list *list, uint32_t first_range, const uint64_t *chosen, uint32_t first,
                                 uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t stop; (first = bw_bit_find(chosen, first, end, true)) < end; first = stop) {
        stop = bw_bit_find(chosen, first, end, false);
        bw_add_range(list, first_range, 3 * first, 3 * (stop - first));
        count += stop - first;
    }
    return count;
}

void bw_add_unoccluded(const bw_list_builder *builder, const bw_draw *draw, const bw_instance *instance,
                       bw_surface_run run)
{
    bw_draw_list *list = builder->list;
    if (instance && !instance->occluded) {
        bw_add_indices(list, draw, run.first_index, run.index_count);
        return;
    }
    uint32_t first = run.first_index / 3, count = run.index_count / 3;
    uint32_t shown = instance ? 0
                              : bw_add_chosen_triangles(list, draw->ranges.first, builder->occlusion->shown.items,
                                                        first, first + count);
    list->stats.triangles_drawn += count;
    list->stats.triangles_hidden += count - shown;
}
