// The calls of include/bspwalk that take a level. Each hands the level's parts to the folder that does the work.
#include "bsp/locate.h"
#include "game/game.h"
#include "level/level.h"
#include "places/places.h"
#include "places/roomiest.h"

#include <bspwalk/locate.h>
#include <bspwalk/move.h>
#include <bspwalk/trace.h>

bw_level *bw_level_open(const char *map, const char *const *games, uint32_t game_count, bw_error *error)
{
    bw_level_request request = {.map = map, .games = games, .game_count = game_count, .with_collision = true};
    return bw_level_load(&request, error);
}

const char *bw_level_name(const bw_level *level)
{
    return level->name;
}

uint32_t bw_level_note_count(const bw_level *level)
{
    return bw_notes_count(level->notes);
}

bw_note bw_level_note(const bw_level *level, uint32_t index)
{
    return bw_notes_get(level->notes, index);
}

bw_location bw_level_locate(const bw_level *level, bw_vec3 point)
{
    uint32_t leaf = bw_leaf_at(&level->bsp, point);
    return (bw_location){leaf, level->bsp.leaves[leaf].cluster, level->bsp.leaves[leaf].area};
}

uint32_t bw_level_areas_in_box(const bw_level *level, bw_bounds box, int32_t *areas, uint32_t room)
{
    return bw_areas_in_box(&level->bsp, box, areas, room);
}

uint32_t bw_level_spans_along(const bw_level *level, bw_vec3 from, bw_vec3 to, bw_span *spans, uint32_t room)
{
    return bw_spans_along(&level->bsp, from, to, spans, room);
}

double bw_level_clearance(const bw_level *level, bw_vec3 point)
{
    return bw_clearance(level->collision, point);
}

uint32_t bw_level_region_count(const bw_level *level, bw_region_kind kind)
{
    return kind == BW_AREA ? level->bsp.area_count : kind == BW_CLUSTER ? level->bsp.cluster_count : 0;
}

static const char *region_word(bw_region_kind kind)
{
    return bw_place_kind_names[kind == BW_AREA ? BW_PLACE_AREA : BW_PLACE_CLUSTER];
}

static bool find_region(const bw_level *level, bw_region_kind kind, int32_t number, bw_region *region, bw_error *error)
{
    if (kind != BW_AREA && kind != BW_CLUSTER)
        return bw_fail(error, BW_USAGE, "%s: %d is not a kind of region", level->source, (int)kind);
    if (number < 0 || (uint32_t)number >= bw_level_region_count(level, kind))
        return bw_fail(error, BW_USAGE, "%s: has no %s %d", level->source, region_word(kind), number);
    const bw_leaf_hulls *hulls = bw_places_leaf_hulls(level->places, error);
    if (!hulls)
        return bw_fail_in(error, "%s", level->source);
    *region = bw_region_of(hulls, kind, number);
    return true;
}

bool bw_level_extent(const bw_level *level, bw_region_kind kind, int32_t number, bw_extent *extent, bw_error *error)
{
    bw_region region;
    if (!find_region(level, kind, number, &region, error))
        return false;
    *extent = (bw_extent){region.bounds, region.volume};
    return true;
}

bool bw_level_roomiest(const bw_level *level, bw_region_kind kind, int32_t number, bw_vec3 *point, bw_error *error)
{
    bw_region region;
    if (!find_region(level, kind, number, &region, error))
        return false;
    bw_roomiest_result roomiest = bw_roomiest(&level->bsp, level->collision, &region, BW_ROOMIEST_BUDGET);
    if (!roomiest.found)
        return bw_fail(error, BW_NOT_FOUND, "%s: %s %d has no free space", level->source, region_word(kind), number);
    *point = roomiest.point;
    return true;
}

bool bw_level_stand(const bw_level *level, bw_region_kind kind, int32_t number, bw_vec3 *origin, bw_error *error)
{
    bw_region region;
    if (!find_region(level, kind, number, &region, error))
        return false;
    return bw_standing_spot_in(bw_places_standing(level->places), &region, origin) ||
           bw_fail(error, BW_NOT_FOUND, "%s: %s %d has nowhere to stand", level->source, region_word(kind), number);
}

bw_hit bw_level_trace(const bw_level *level, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask)
{
    return bw_trace(level->collision, shape, from, to, mask);
}

bw_hit bw_level_slide(const bw_level *level, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask)
{
    return bw_trace_sliding(&(bw_obstacles){.world = level->collision, .mask = mask}, shape, from, to);
}

uint32_t bw_level_contents(const bw_level *level, bw_vec3 point)
{
    return bw_point_contents(level->collision, point);
}

const char *bw_level_shader_name(const bw_level *level, uint32_t shader)
{
    return shader < level->bsp.shader_count ? level->bsp.shaders[shader].name : NULL;
}

bw_game *bw_game_start(const bw_level *level, bw_rules rules)
{
    return bw_game_create(&level->bsp, &level->entities, level->collision, rules);
}
