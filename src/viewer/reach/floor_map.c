// A spot is only a point in its cell, and a search steps over some cells. Rays find the floor under the nine quarters
// of cells round each spot, so that tiles lie on slopes and stairs and stop at edges. Four in one plane become one
// tile.
#include "viewer/reach/floor_map.h"

#include "game/state.h"

#include <stdio.h>

#define QUARTER (BW_REACH_CELL / 2)
#define CHUNK 256.0f
#define DEEPEST_FLOOR 56.0f // below the player's origin
#define LEAST_UPWARD 0.7f   // the normal of ground that can be stood on
#define LIFT 1.0f

enum { ALL_QUARTERS = 15, KEY_PARTS = 6 };

// From soon to late. They also grow darker, so they can be told apart without hue.
static const bw_rgba colours[BW_TIME_BANDS] = {0xfdf06aa0U, 0x9be04aa0U, 0x2fc48ca0U,
                                               0x2a96c8a0U, 0x4660dca0U, 0x7a34b4a0U};

typedef struct {
    int32_t key[KEY_PARTS]; ///< the chunk's x, y and z, the cell's x and y, and the plane
    bw_plane plane;
    uint32_t quarters; ///< a bit for each
    float seconds;
} tile;

typedef BW_ARRAY(tile) tile_list;

static int32_t index_of(float coordinate, float size)
{
    return (int32_t)floorf(coordinate / size);
}

static bw_vec3 corner_of_quarter(int32_t cell_x, int32_t cell_y, uint32_t quarter, float z)
{
    return (bw_vec3){(float)cell_x * BW_REACH_CELL + (quarter & 1 ? QUARTER : 0),
                     (float)cell_y * BW_REACH_CELL + (quarter & 2 ? QUARTER : 0), z};
}

static bool find_floor(const bw_game *game, bw_vec3 origin, bw_vec3 above, bw_plane *floor)
{
    if (bw_trace_obstacles(&game->obstacles, (bw_shape){0}, origin, above).fraction < 1)
        return false;
    bw_hit hit = bw_trace_obstacles(&game->obstacles, (bw_shape){0}, above, bw_sub(above, bw_up(DEEPEST_FLOOR)));
    *floor = (bw_plane){hit.normal, bw_dot(hit.normal, hit.end)};
    return !hit.start_solid && hit.normal.z >= LEAST_UPWARD;
}

static void add_quarter(tile_list *tiles, bw_vec3 centre, bw_plane plane, float seconds)
{
    int32_t x = index_of(centre.x, BW_REACH_CELL), y = index_of(centre.y, BW_REACH_CELL);
    bw_vec3 corner = corner_of_quarter(x, y, 0, 0);
    uint32_t quarter = (centre.x - corner.x > QUARTER ? 1U : 0) | (centre.y - corner.y > QUARTER ? 2U : 0);
    // The plane's height at the cell's corner, which is the same from each quarter.
    float height = -bw_plane_distance(plane, corner) / plane.normal.z;
    BW_PUSH(*tiles, (tile){{index_of(centre.x, CHUNK), index_of(centre.y, CHUNK), index_of(height, CHUNK), x, y,
                            (int32_t)lroundf(height)},
                           plane,
                           1U << quarter,
                           seconds});
}

// A swimmer's spot gets one quarter, in the water.
static void add_spot(tile_list *tiles, const bw_game *game, const bw_reach_spot *spot)
{
    bw_vec3 at = spot->origin;
    bw_vec3 own = {(floorf(at.x / QUARTER) + 0.5f) * QUARTER, (floorf(at.y / QUARTER) + 0.5f) * QUARTER, at.z};
    if (spot->swimming) {
        add_quarter(tiles, own, (bw_plane){bw_up(1), at.z}, spot->seconds);
        return;
    }
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            bw_vec3 centre = bw_add_scaled(own, (bw_vec3){(float)x, (float)y, 0}, QUARTER);
            bw_plane plane;
            if (find_floor(game, at, centre, &plane))
                add_quarter(tiles, centre, plane,
                            spot->seconds + bw_length(bw_sub(centre, at)) / game->bsp->profile->player.speed);
        }
    }
}

static int compare_keys(const tile *a, const tile *b, int parts)
{
    for (int i = 0; i < parts; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] < b->key[i] ? -1 : 1;
    return 0;
}

static int compare_tiles(const void *a, const void *b)
{
    return compare_keys(a, b, KEY_PARTS);
}

static void add_square(bw_floor_map *map, const tile *where, uint32_t quarter, float side, bw_rgba colour)
{
    bw_floor_chunk *chunk = &map->chunks.items[map->chunks.count - 1];
    bw_dvec3 points[4];
    for (int i = 0; i < 4; i++) {
        bw_vec3 point = bw_add(corner_of_quarter(where->key[3], where->key[4], quarter, 0),
                               (bw_vec3){i == 1 || i == 2 ? side : 0, i >= 2 ? side : 0, 0});
        point.z = LIFT - bw_plane_distance(where->plane, point) / where->plane.normal.z;
        chunk->bounds = bw_bounds_add_point(chunk->bounds, point);
        points[i] = bw_to_dvec3(point);
    }
    bw_debug_polygon(&map->tiles, BW_DEBUG_TRIANGLES, points, 4, colour);
    chunk->end = map->tiles.layers[BW_DEBUG_TRIANGLES].count;
}

static void add_tile(bw_floor_map *map, const tile *merged, float band_seconds)
{
    uint32_t band = (uint32_t)fminf(merged->seconds / band_seconds, BW_TIME_BANDS - 1);
    map->band_count = BW_MAX(map->band_count, band + 1);
    if (merged->quarters == ALL_QUARTERS)
        add_square(map, merged, 0, BW_REACH_CELL, colours[band]);
    for (uint32_t quarter = 0; quarter < 4 && merged->quarters != ALL_QUARTERS; quarter++)
        if (merged->quarters >> quarter & 1)
            add_square(map, merged, quarter, QUARTER, colours[band]);
}

// A round number, with which the bands hold all but the few latest spots.
static float seconds_in_band(const bw_reach *reach)
{
    static const float choices[] = {0.25f, 0.5f, 1, 1.5f, 2, 3, 5, 10, 20, 30, 60};
    float late = reach->spot_count ? reach->spots[(size_t)reach->spot_count * 9 / 10].seconds : 0;
    size_t i = 0;
    while (i + 1 < BW_COUNT(choices) && choices[i] * BW_TIME_BANDS < late)
        i++;
    return choices[i];
}

bw_floor_map bw_floor_map_create(const bw_reach *reach, const bw_game *game, const atomic_bool *cancel)
{
    bw_floor_map map = {0};
    float band = seconds_in_band(reach);
    for (int i = 0; i < BW_TIME_BANDS - 1; i++)
        snprintf(map.bands[i], sizeof *map.bands, "%g to %g s", band * (float)i, band * (float)(i + 1));
    snprintf(map.bands[BW_TIME_BANDS - 1], sizeof *map.bands, "%g s or more", band * (BW_TIME_BANDS - 1));

    tile_list tiles = {0};
    for (uint32_t i = 0; i < reach->spot_count && !bw_cancelled(cancel); i++)
        add_spot(&tiles, game, &reach->spots[i]);
    bw_sort(tiles.items, bw_cancelled(cancel) ? 0 : tiles.count, sizeof(tile), compare_tiles);
    for (uint32_t i = 0; i < tiles.count && !bw_cancelled(cancel);) {
        tile merged = tiles.items[i];
        if (!i || compare_keys(&merged, &tiles.items[i - 1], 3) != 0)
            BW_PUSH(map.chunks, (bw_floor_chunk){bw_bounds_empty(), 0});
        for (; i < tiles.count && compare_tiles(&merged, &tiles.items[i]) == 0; i++) {
            merged.quarters |= tiles.items[i].quarters;
            merged.seconds = fminf(merged.seconds, tiles.items[i].seconds);
        }
        add_tile(&map, &merged, band);
    }
    free(tiles.items);
    return map;
}

void bw_floor_map_free(bw_floor_map *map)
{
    bw_debug_draw_free(&map->tiles);
    free(map->chunks.items);
}

void bw_floor_map_draw(const bw_floor_map *map, const bw_bsp *bsp, const bw_cull_view *view, bw_debug_draw *debug)
{
    const bw_debug_vertices *all = &map->tiles.layers[BW_DEBUG_TRIANGLES];
    for (uint32_t i = 0, first = 0; i < map->chunks.count; first = map->chunks.items[i++].end)
        if (bw_box_visible(bsp, view, map->chunks.items[i].bounds))
            for (uint32_t j = first; j < map->chunks.items[i].end; j++)
                BW_PUSH(debug->layers[BW_DEBUG_TRIANGLES], all->items[j]);
    for (uint32_t i = 0; i < map->band_count; i++)
        BW_PUSH(debug->legend, (bw_legend_row){colours[i], map->bands[i]});
}
