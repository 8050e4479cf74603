// Walks the level from its spawn points and items, and counts what each place draws.
#include "base/limits.h"
#include "base/string_map.h"
#include "check/check.h"
#include "draw/draw_list.h"
#include "game/game.h"
#include "game/spawn.h"
#include "places/places.h"

#include <stdio.h>

#define STRIDE 64.0f
#define JUMP_HEIGHT 44.0f
#define MIN_GAP 192.0f
#define GAP_SHARE 0.125f ///< of the diagonal of all that can be reached
enum { MAX_COUNTED = 2048, ROUGH_TURN = 60, FINE_TURN = 5 };

typedef struct {
    const bw_standing *standing;
    BW_ARRAY(bw_vec3) origins;
    bw_string_map cells;
    bw_arena cell_names;
} flood_fill;

static bw_text cell_name(bw_vec3 origin, char name[64])
{
    snprintf(name, 64, "%ld %ld %ld", lroundf(origin.x / STRIDE), lroundf(origin.y / STRIDE),
             lroundf(origin.z / STRIDE));
    return bw_text_of(name);
}

static bool is_new(const flood_fill *fill, bw_vec3 origin)
{
    char name[64];
    return bw_string_map_find(&fill->cells, cell_name(origin, name)) == BW_NONE;
}

static void add_position(flood_fill *fill, bw_vec3 start)
{
    bw_vec3 origin;
    if (fill->origins.count == BW_LIMIT_HOTSPOT_POSITIONS || !bw_drop_to_floor(fill->standing, start, &origin) ||
        !is_new(fill, origin))
        return;
    char name[64];
    *bw_string_map_slot(&fill->cells, bw_text_of(bw_arena_text(&fill->cell_names, cell_name(origin, name)))) = 0;
    BW_PUSH(fill->origins, origin);
}

// Only what a player can reach counts: roofs and ledges see more, but no one stands there.
static void add_neighbours(flood_fill *fill, bw_vec3 origin)
{
    static const bw_vec3 steps[] = {{STRIDE, 0, 0}, {-STRIDE, 0, 0}, {0, STRIDE, 0}, {0, -STRIDE, 0}};
    const bw_collision *world = fill->standing->world;
    bw_shape box = bw_player_box(fill->standing->bsp);
    bw_vec3 top = bw_trace(world, box, origin, bw_add(origin, bw_up(JUMP_HEIGHT)), BW_MASK_PLAYER).end;
    for (size_t i = 0; i < BW_COUNT(steps); i++) {
        if (!is_new(fill, bw_add(origin, steps[i])))
            continue;
        add_position(fill, bw_trace(world, box, top, bw_add(top, steps[i]), BW_MASK_PLAYER).end);
        // A doorway may be too low to jump through.
        if (is_new(fill, bw_add(origin, steps[i])))
            add_position(fill, bw_trace(world, box, origin, bw_add(origin, steps[i]), BW_MASK_PLAYER).end);
    }
}

static flood_fill find_reachable(const bw_level *level)
{
    flood_fill fill = {.standing = bw_places_standing(level->places)};
    for (uint32_t i = 0; i < fill.standing->anchors.count; i++)
        add_position(&fill, fill.standing->anchors.items[i]);
    if (!fill.origins.count)
        add_position(&fill, bw_first_view(&level->bsp, &level->entities).eye);
    for (uint32_t i = 0; i < fill.origins.count && !bw_cancelled(level->cancel); i++)
        add_neighbours(&fill, fill.origins.items[i]);
    bw_string_map_free(&fill.cells);
    bw_arena_free(&fill.cell_names);
    return fill;
}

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
    flood_fill reached = find_reachable(scene->level);
    bw_draw_list list = {0};
    uint32_t count = BW_MIN(reached.origins.count, MAX_COUNTED);
    bw_hotspot *spots = BW_NEW(bw_hotspot, count);
    bw_bounds bounds = bw_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        bw_vec3 origin = reached.origins.items[(size_t)i * reached.origins.count / count];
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
    free(reached.origins.items);
    return chosen;
}
