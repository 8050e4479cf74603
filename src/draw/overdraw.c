// Two ways to shade fewer pixels, neither of which changes the picture. Quake III has neither.
//
// Draws are in order of material and not of distance, so a pixel may be shaded and then covered. A depth pre-pass of
// the triangles that hide others lets the depth test reject most such pixels first. The sky, which Quake III draws
// before the walls, is moved after them for the same reason. Without occlusion culling, as on a GPU, the pre-pass would
// cost more than it saved.
#include "draw/builder.h"

static bool replaces_what_it_covers(const bw_draw *draw)
{
    const bw_pass *first = draw->passes->items;
    bool whole = first->program_key->stages[0].alpha_test == BW_ALPHA_TEST_NONE;
    return !draw->sky && !first->blended && first->depth_write && (whole || draw->passes->count == 1);
}

static void delay_sky(bw_draw_list *list, uint32_t first_draw)
{
    bw_draw *draws = list->draws.items;
    uint32_t first = first_draw, count = list->draws.count;
    while (first < count && !draws[first].sky)
        first++;
    uint32_t end = first;
    while (end < count && draws[end].sky)
        end++;
    for (; end < count && replaces_what_it_covers(&draws[end]); first++, end++) {
        bw_draw wall = draws[end];
        memmove(&draws[first + 1], &draws[first], (end - first) * sizeof *draws);
        draws[first] = wall;
    }
}

// From above, every storey of the level lies over the others.
static void add_solid_surfaces(const bw_list_builder *builder, uint32_t first_draw, uint32_t first_range)
{
    bw_draw_list *list = builder->list;
    for (uint32_t i = first_draw; i < list->draws.count; i++) {
        const bw_batch *batch = list->draws.items[i].solid_batch;
        for (bw_surface_run run = {0};
             batch && bw_next_run(builder->scene, batch, builder->visible->surfaces.items, &run);)
            bw_add_range(list, first_range, run.first_index, run.index_count);
    }
}

void bw_reduce_overdraw(const bw_list_builder *builder, bw_view_draws *view)
{
    bw_draw_list *list = builder->list;
    delay_sky(list, view->first_draw);
    uint32_t first_range = list->range_sizes.count;
    if (builder->occlusion) // it has measured what each triangle hides
        bw_add_chosen_triangles(list, first_range, builder->occlusion->prepass.items, 0,
                                builder->scene->mesh.indices.count / 3);
    else if (builder->camera->orthographic)
        add_solid_surfaces(builder, view->first_draw, first_range);
    view->depth_prepass = (bw_ranges){first_range, list->range_sizes.count - first_range};
}
