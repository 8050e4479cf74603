// Walks the level in steps of 64 units, with jumps and drops, and keeps one position in each cell of that size.
#include "check/flood_fill.h"

#include "base/arena.h"
#include "base/limits.h"
#include "base/string_map.h"
#include "game/game.h"
#include "game/spawn.h"

#include <stdio.h>

#define STRIDE 64.0f
#define JUMP_HEIGHT 44.0f

typedef struct {
    const bw_standing *standing;
    bw_origins origins;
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
    if (fill->origins.count >= BW_LIMIT_HOTSPOT_POSITIONS || !bw_drop_to_floor(fill->standing, start, &origin) ||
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

bw_origins bw_flood_fill(const bw_level *level, const bw_standing *standing, bw_origins seeds)
{
    flood_fill fill = {.standing = standing, .origins = seeds};
    for (uint32_t i = 0; i < standing->anchors.count; i++)
        add_position(&fill, standing->anchors.items[i]);
    if (!fill.origins.count)
        add_position(&fill, bw_first_view(&level->bsp, &level->entities).eye);
    for (uint32_t i = 0; i < fill.origins.count && !bw_cancelled(level->cancel); i++)
        add_neighbours(&fill, fill.origins.items[i]);
    bw_string_map_free(&fill.cells);
    bw_arena_free(&fill.cell_names);
    return fill.origins;
}
