// Counts what is drawn from each place where a player can stand.
#include "check/check.h"
#include "check/flood_fill.h"
#include "draw/draw_list.h"
#include "places/places.h"

#define MIN_GAP 192.0f
#define GAP_SHARE 0.125f ///< of the diagonal of all that can be reached
enum { MAX_COUNTED = 2048, ROUGH_TURN = 60, FINE_TURN = 5 };

static bw_hotspot worst_heading(bw_draw_list *list, const bw_scene *scene, bw_vec3 eye, int turn)
{
    bw_hotspot worst = {.view.eye = eye};
    bw_frame frame = {.view.eye = eye, .width = 1280, .height = 720, .fov = 90, .no_entities = true};
    for (int yaw = 0; yaw < 360 && !bw_cancelled(scene->level->cancel); yaw += turn) {
        frame.view.yaw = (float)yaw;
        bw_cull_frame(&list->visible, scene, &frame);
        bw_build_draw_list(list, scene, &frame);
        if (list->stats.triangles_drawn > worst.triangles)
            worst = (bw_hotspot){frame.view, list->stats.triangles_drawn};
    }
    return worst;
}

// Worst first. No two have one eye, so the order is the same with any qsort.
static int compare_hotspots(const void *first, const void *second)
{
    const bw_hotspot *a = first, *b = second;
    if (a->triangles != b->triangles)
        return a->triangles > b->triangles ? -1 : 1;
    bw_vec3 gap = bw_sub(a->view.eye, b->view.eye);
    float order = gap.x != 0 ? gap.x : gap.y != 0 ? gap.y : gap.z;
    return (order > 0) - (order < 0);
}

static bool is_far_from_all(const bw_hotspots *chosen, bw_vec3 eye, float gap)
{
    for (uint32_t i = 0; i < chosen->count; i++)
        if (bw_length(bw_sub(chosen->items[i].view.eye, eye)) < gap)
            return false;
    return true;
}

bw_hotspots bw_find_hotspots(const bw_scene *scene)
{
    bw_origins reached = bw_flood_fill(scene->level, bw_places_standing(scene->level->places), (bw_origins){0});
    bw_draw_list list = {0};
    uint32_t count = BW_MIN(reached.count, MAX_COUNTED);
    bw_hotspot *spots = BW_NEW(bw_hotspot, count);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 origin = reached.items[(size_t)i * reached.count / count];
        // Whole numbers, so that the printed view is the one that was counted.
        bw_vec3 eye = {roundf(origin.x) + 0.0f, roundf(origin.y) + 0.0f,
                       roundf(origin.z + scene->level->bsp.profile->player.eye) + 0.0f};
        spots[i] = worst_heading(&list, scene, eye, ROUGH_TURN);
        bounds = bw_bounds_add_point(bounds, eye);
    }
    bw_sort(spots, count, sizeof *spots, compare_hotspots);

    bw_hotspots chosen = {0};
    float gap = fmaxf(MIN_GAP, GAP_SHARE * bw_length(bw_sub(bounds.max, bounds.min)));
    for (uint32_t i = 0; i < count && chosen.count < BW_MAX_HOTSPOTS; i++) {
        if (is_far_from_all(&chosen, spots[i].view.eye, gap)) {
            chosen.items[chosen.count] = worst_heading(&list, scene, spots[i].view.eye, FINE_TURN);
            chosen.count++;
        }
    }
    bw_sort(chosen.items, chosen.count, sizeof *chosen.items, compare_hotspots);
    bw_draw_list_free(&list);
    free(spots);
    free(reached.items);
    return chosen;
}
