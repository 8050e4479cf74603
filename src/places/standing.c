#include "places/standing.h"

#include "bsp/locate.h"
#include "collision/slide.h"
#include "game/entity_defs.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"

#define LONGEST_FALL 4096.0f
#define ENOUGH_ROOM 128.0f
enum { MAX_ANCHORS = 1024, MAX_OBSTACLES = 4096, CELLS_TRIED = 256, HEADINGS = 8, VIEWS = 72 };

// Spreads harm back along target chains, a link for each round. Namesakes are fired together, so they share a verdict.
static bool *find_harmful(const bw_game_defs *cast, uint32_t count)
{
    enum { LINKS = 8 };
    bool *harmful = BW_NEW(bool, count), *name_is_harmful = BW_NEW(bool, count);
    for (int round = 0; round < LINKS; round++) {
        for (uint32_t i = count; i--;) {
            const bw_entity_def *actor = &cast->entities[i];
            bool passes_on =
                actor->kind == BW_TARGET_RELAY || actor->kind == BW_TARGET_DELAY || actor->kind == BW_TRIGGER_MULTIPLE;
            harmful[i] = passes_on ? actor->first_target != BW_NONE && name_is_harmful[actor->first_target]
                                   : actor->kind >= BW_TARGET_PUSH && actor->kind <= BW_TRIGGER_HURT;
            name_is_harmful[i] =
                harmful[i] || (actor->next_same_name != BW_NONE && name_is_harmful[actor->next_same_name]);
        }
    }
    free(name_is_harmful);
    return harmful;
}

static bw_bounds room_taken(const bw_collision *world, const bw_entity_def *mover)
{
    enum { MOMENTS = 32, MILLISECONDS_APART = 370 };
    bw_bounds room = bw_bounds_empty();
    for (int i = 0; i < MOMENTS; i++) {
        bw_placement placement = bw_idle_placement(mover, i * MILLISECONDS_APART);
        if (mover->kind >= BW_MOVER_DOOR && !mover->turns && i < 2)
            placement.origin = mover->ends[i];
        room = bw_bounds_union(room, bw_placement_bounds(world, &placement));
    }
    return room;
}

bw_standing bw_standing_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world)
{
    bw_standing footing = {.bsp = bsp, .world = world};
    bw_spawns spawns = bw_find_spawns(bsp, entities);
    for (uint32_t i = 0; i < spawns.count && i < MAX_ANCHORS / 2; i++)
        if (spawns.items[i].entity != BW_NONE)
            BW_PUSH(footing.anchors, spawns.items[i].origin);
    free(spawns.items);

    bw_game_defs cast = bw_game_defs_create(bsp, entities, true);
    bool *harmful = find_harmful(&cast, entities->count);
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity_def *actor = &cast.entities[i];
        if (bw_item_kind_of(&entities->items[i]) != BW_NOT_AN_ITEM && footing.anchors.count < MAX_ANCHORS)
            BW_PUSH(footing.anchors, bw_entity_vector(&entities->items[i], "origin", (bw_vec3){0}));
        else if (bw_is_trigger(actor) && harmful[i] && footing.triggers.count < MAX_OBSTACLES)
            BW_PUSH(footing.triggers, actor->home);
        else if (bw_is_mover(actor) && bsp->models[actor->home.model].brush_count &&
                 footing.movers.count < MAX_OBSTACLES)
            BW_PUSH(footing.movers, room_taken(world, actor));
    }
    footing.movers_left_out = cast.left_out;
    free(harmful);
    bw_game_defs_free(&cast);
    return footing;
}

void bw_standing_free(bw_standing *footing)
{
    free(footing->anchors.items);
    free(footing->triggers.items);
    free(footing->movers.items);
    *footing = (bw_standing){0};
}

static bw_vec3 raised(bw_vec3 point, float height)
{
    return bw_add(point, (bw_vec3){0, 0, height});
}

static bool is_peaceful(const bw_standing *footing, bw_vec3 origin)
{
    if (bw_point_contents(footing->world, raised(origin, -23)) & (BW_CONTENTS_LAVA | BW_CONTENTS_SLIME))
        return false;
    bw_bounds body = bw_bounds_translate(BW_PLAYER_BOX.box, origin);
    for (uint32_t i = 0; i < footing->movers.count; i++)
        if (bw_bounds_overlap(body, footing->movers.items[i]))
            return false;
    for (uint32_t i = 0; i < footing->triggers.count; i++) {
        const bw_placement *trigger = &footing->triggers.items[i];
        if (bw_bounds_overlap(body, bw_placement_bounds(footing->world, trigger)) &&
            bw_trace_model(footing->world, trigger, BW_PLAYER_BOX, origin, origin, UINT32_MAX).start_solid)
            return false;
    }
    return true;
}

static bool fits(const bw_collision *world, bw_vec3 origin)
{
    return !bw_trace(world, BW_PLAYER_BOX, origin, origin, BW_MASK_PLAYER).start_solid;
}

bool bw_drop_to_floor(const bw_standing *footing, bw_vec3 start, bw_vec3 *origin)
{
    static const float lifts[] = {0, 12, 30, -16};
    size_t lift = 0;
    while (!fits(footing->world, raised(start, lifts[lift])))
        if (++lift == BW_COUNT(lifts))
            return false;
    *origin = bw_trace(footing->world, BW_PLAYER_BOX, raised(start, lifts[lift]), raised(start, -LONGEST_FALL),
                       BW_MASK_PLAYER)
                  .end;
    // This is the game's own test for ground, from the very numbers that are handed out.
    bw_hit ground = bw_trace(footing->world, BW_PLAYER_BOX, *origin, raised(*origin, -0.25f), BW_MASK_PLAYER);
    bool slides = ground.surface_flags & BW_SURFACE_SLICK && ground.normal.z < 1;
    return ground.fraction < 1 && ground.normal.z >= BW_MIN_WALK_NORMAL && !slides &&
           !(ground.surface_flags & BW_SURFACE_SKY) && fits(footing->world, *origin) && is_peaceful(footing, *origin);
}

static bw_vec3 heading(int step, int steps)
{
    return bw_angles_to_axes((bw_vec3){0, 360.0f * (float)step / (float)steps, 0}).forward;
}

// From 0 to 1: how far one can walk, above all in the worst direction. A drop ends a walk as a wall does.
static float elbow_room(const bw_collision *world, bw_vec3 origin)
{
    bw_vec3 start = bw_trace(world, BW_PLAYER_BOX, origin, raised(origin, BW_STEP_HEIGHT), BW_MASK_PLAYER).end;
    float least = 1, sum = 0;
    for (int i = 0; i < HEADINGS; i++) {
        bw_hit walk = bw_trace(world, BW_PLAYER_BOX, start, bw_add_scaled(start, heading(i, HEADINGS), ENOUGH_ROOM),
                               BW_MASK_PLAYER);
        bw_vec3 halfway = bw_lerp(start, walk.end, 0.5f);
        if (bw_trace(world, BW_PLAYER_BOX, halfway, raised(halfway, -96), BW_MASK_PLAYER).fraction == 1)
            walk.fraction /= 4;
        least = fminf(least, walk.fraction);
        sum += walk.fraction;
    }
    return (least + sum / HEADINGS) / 2;
}

// Height counts for more than distance, since a roof is near the room below it.
static float remoteness(const bw_standing *footing, bw_vec3 origin)
{
    float nearest = FLT_MAX;
    bw_vec3 anchor = origin;
    for (uint32_t i = 0; i < footing->anchors.count; i++) {
        bw_vec3 gap = bw_sub(footing->anchors.items[i], origin);
        float distance = bw_length((bw_vec3){gap.x, gap.y, 4 * gap.z});
        if (distance < nearest)
            nearest = distance, anchor = footing->anchors.items[i];
    }
    if (!footing->anchors.count)
        return origin.z / 4096;
    bool in_sight = bw_trace(footing->world, (bw_shape){0}, origin, raised(anchor, 8), BW_MASK_PLAYER).fraction == 1;
    return fmaxf(nearest - ENOUGH_ROOM, 0) / 512 + (in_sight ? 0 : 1);
}

typedef struct {
    const bw_standing *footing;
    bool found;
    float score;
    bw_vec3 origin;
} contest;

static void enter(contest *best, bw_vec3 origin, float penalty)
{
    const bw_collision *world = best->footing->world;
    if (bw_point_contents(world, raised(origin, BW_EYE_HEIGHT)) & (BW_MASK_LIQUID | BW_CONTENTS_NO_DROP))
        penalty += 1;
    if (best->found && 1 - penalty <= best->score)
        return;
    float score = elbow_room(world, origin) - penalty;
    if (!best->found || score > best->score)
        *best = (contest){best->footing, true, score, origin};
}

static bool is_in(const bw_bsp *bsp, const bw_region *region, bw_vec3 point)
{
    return bw_leaf_region(&bsp->leaves[bw_leaf_at(bsp, point)], region->kind) == region->number;
}

static void try_in_region(contest *best, const bw_region *region, bw_vec3 start)
{
    const bw_standing *footing = best->footing;
    bw_vec3 origin;
    if (bw_drop_to_floor(footing, start, &origin) && is_in(footing->bsp, region, origin))
        enter(best, origin,
              remoteness(footing, origin) + (is_in(footing->bsp, region, raised(origin, BW_EYE_HEIGHT)) ? 0 : 4));
}

// The cell's middle, and if `thorough` also the way from there to each side and corner.
static void try_cell(contest *best, const bw_region *region, const bw_polyhedron *hull, bool thorough)
{
    bw_dvec3 middle = bw_polyhedron_centre(hull);
    try_in_region(best, region, bw_to_vec3(middle));
    for (uint32_t i = 0; thorough && i < hull->points.count; i++) {
        bw_dvec3 edge = bw_dlerp(hull->points.items[i], hull->points.items[(i + 1) % hull->points.count], i % 2 * 0.5);
        try_in_region(best, region, bw_to_vec3(bw_dlerp(middle, edge, 0.45 + 0.25 * (i % 3))));
    }
}

bool bw_standing_spot_in(const bw_standing *footing, const bw_region *region, bw_vec3 *origin)
{
    contest best = {.footing = footing};
    for (uint32_t i = 0; i < footing->anchors.count; i++)
        if (bw_bounds_overlap(bw_bounds_expand(region->bounds, 32),
                              (bw_bounds){footing->anchors.items[i], footing->anchors.items[i]}))
            try_in_region(&best, region, footing->anchors.items[i]);
    // A large region is sampled, and searched through only if that finds nothing.
    bool is_small = region->hull_count < 16;
    for (uint32_t i = 0; i < region->hull_count; i += region->hull_count / CELLS_TRIED + 1)
        if (region->hulls[i]->volume > 0)
            try_cell(&best, region, &region->hulls[i]->polyhedron, is_small);
    for (uint32_t i = 0; !best.found && !is_small && i < region->hull_count; i++)
        if (region->hulls[i]->volume > 0)
            try_cell(&best, region, &region->hulls[i]->polyhedron, true);
    *origin = best.origin;
    return best.found;
}

bool bw_standing_spot_near(const bw_standing *footing, bw_vec3 point, float gap, bw_vec3 *origin)
{
    contest best = {.footing = footing};
    for (int i = 0; i <= 3 * HEADINGS; i++) {
        int ring = (i + HEADINGS - 1) / HEADINGS;
        float distance = 48 * (float)ring;
        if (bw_drop_to_floor(footing, bw_add_scaled(point, heading(i, HEADINGS), distance), origin) &&
            point.z - origin->z < 512 &&
            bw_trace(footing->world, (bw_shape){0}, raised(*origin, BW_EYE_HEIGHT), point, BW_CONTENTS_SOLID)
                    .fraction == 1)
            enter(&best, *origin, (fabsf(distance - gap) + fabsf(point.z - origin->z)) / 192);
    }
    *origin = best.origin;
    return best.found;
}

float bw_longest_view_yaw(const bw_collision *world, bw_vec3 eye)
{
    // A small box, so that a chink does not count as a view.
    const bw_shape gaze = {.box = {{-6, -6, -4}, {6, 6, 4}}};
    int best = 0;
    float longest = 0;
    for (int i = 0; i < VIEWS; i++) {
        float reach =
            bw_trace(world, gaze, eye, bw_add_scaled(eye, heading(i, VIEWS), 16384), BW_CONTENTS_SOLID).fraction;
        if (reach > longest)
            longest = reach, best = i;
    }
    return 360.0f * (float)best / VIEWS;
}
