#include "draw/occlusion.h"

#include "base/bitset.h"

#include <string.h>

enum {
    SHADING_COST = 12, ///< of a pixel, over that of drawing its depth alone
    SHELLS = 1024,
    LOOK_AHEAD = 4, ///< surfaces
};

typedef struct bw_candidate {
    uint32_t surface, shell;
} candidate;

// Each shell round the eye is about 2% wider than the last, since a float's top bits are nearly its logarithm.
static uint32_t shell_of(const bw_surface *surface, bw_vec3 eye)
{
    bw_vec3 offset = bw_sub(surface->centre, eye);
    float squared = bw_dot(offset, offset) + 1, one = 1;
    uint32_t bits, least;
    memcpy(&bits, &squared, sizeof bits);
    memcpy(&least, &one, sizeof least);
    return BW_MIN((bits - least) >> 19, SHELLS - 1);
}

static void sort_surfaces(bw_occlusion *occlusion, const bw_scene *scene, const uint64_t *visible, bw_vec3 eye)
{
    uint32_t starts[SHELLS + 1] = {0}, end = scene->surfaces.count;
    occlusion->found.count = occlusion->near_to_far.count = 0;
    for (uint32_t i = 0; (i = bw_bit_find(visible, i, end, true)) < end; i++) {
        const bw_surface *surface = &scene->surfaces.items[i];
        if (bw_plane_distance(scene->shapes[i].front, eye) < 0)
            continue;
        uint32_t shell = shell_of(surface, eye);
        starts[shell + 1]++;
        BW_PUSH(occlusion->found, (candidate){i, shell});
    }
    for (uint32_t shell = 0; shell < SHELLS; shell++)
        starts[shell + 1] += starts[shell];
    BW_RESERVE(occlusion->near_to_far, occlusion->found.count);
    occlusion->near_to_far.count = occlusion->found.count;
    for (uint32_t i = 0; i < occlusion->found.count; i++)
        occlusion->near_to_far.items[starts[occlusion->found.items[i].shell]++] = occlusion->found.items[i];
}

static void try_surface(bw_occlusion *occlusion, bw_scene *scene, uint32_t number, uint32_t style)
{
    static const unsigned sides[] = {[BW_DRAW_FRONT] = BW_FRONT_FACING,
                                     [BW_DRAW_BACK] = BW_BACK_FACING,
                                     [BW_DRAW_BOTH] = BW_FRONT_FACING | BW_BACK_FACING};
    const bw_surface *surface = &scene->surfaces.items[number];
    bw_batch *batch = &scene->batches.items[surface->batch];
    // A sky's faces choose its cells even from behind a wall.
    if (batch->sky || !bw_coverage_shows_box(&occlusion->coverage, &scene->shapes[number].bounds))
        return;
    const bw_plan *plan = bw_finish_plan(scene, &batch->material, batch->fog >= 0, style);
    const bw_material *material = batch->material.key.material;
    bool strays = material->deform_count || material->polygon_offset;
    uint32_t first = surface->part.first_index / 3;
    for (uint32_t triangle = first; triangle < first + surface->part.index_count / 3; triangle++) {
        const bw_vec3 *corners = scene->triangles[triangle].corners;
        if (strays || (plan->solid ? bw_coverage_add_wall(&occlusion->coverage, corners, triangle)
                                   : bw_coverage_shows_triangle(&occlusion->coverage, corners, sides[plan->sides])))
            bw_bit_set(occlusion->shown.items, triangle);
    }
}

void bw_find_shown(bw_occlusion *occlusion, bw_scene *scene, const uint64_t *visible, bw_vec3 eye, uint32_t style)
{
    size_t words = bw_bitset_words(scene->mesh.indices.count / 3);
    BW_RESERVE(occlusion->shown, words);
    BW_RESERVE(occlusion->occluders, words);
    memset(occlusion->shown.items, 0, words * sizeof(uint64_t));
    memset(occlusion->occluders.items, 0, words * sizeof(uint64_t));
    sort_surfaces(occlusion, scene, visible, eye);
    const candidate *sorted = occlusion->near_to_far.items;
    for (uint32_t i = 0, count = occlusion->near_to_far.count; i < count; i++) {
        const bw_surface *soon = &scene->surfaces.items[sorted[BW_MIN(i + LOOK_AHEAD, count - 1)].surface];
        __builtin_prefetch(&scene->triangles[soon->part.first_index / 3]);
        __builtin_prefetch(&scene->triangles[(soon->part.first_index + soon->part.index_count) / 3]);
        try_surface(occlusion, scene, sorted[i].surface, style);
    }
    for (uint32_t i = 0; i < occlusion->coverage.walls.count; i++) {
        const bw_wall *wall = &occlusion->coverage.walls.items[i];
        if (wall->hides * SHADING_COST > wall->samples)
            bw_bit_set(occlusion->occluders.items, wall->order);
    }
}

bool bw_shows_part(const bw_occlusion *occlusion, bw_mesh_part part)
{
    uint32_t end = (part.first_index + part.index_count) / 3;
    return bw_bit_find(occlusion->shown.items, part.first_index / 3, end, true) < end;
}

void bw_occlusion_free(bw_occlusion *occlusion)
{
    bw_coverage_free(&occlusion->coverage);
    free(occlusion->shown.items);
    free(occlusion->occluders.items);
    free(occlusion->found.items);
    free(occlusion->near_to_far.items);
    *occlusion = (bw_occlusion){0};
}
