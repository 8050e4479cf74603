// Standing spots, by generate and test. Candidate points are dropped to the floor with a trace of the player's box.
// Those that land safely are scored by the free space around them, less a penalty for being far from any spawn point
// or item, and the highest score wins.
#include "places/standing.h"

#include "bsp/locate.h"
#include "collision/slide.h"
#include "game/entity_defs.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"

#define LONGEST_FALL 4096.0f
#define ENOUGH_ROOM 128.0f
enum { MAX_ANCHORS = 1024, MAX_OBSTACLES = 4096, HULLS_TRIED = 256, HEADINGS = 8, VIEWS = 72 };

// Marks the entities that hurt, throw or teleport, or that fire one which does. The mark moves one link back along the
// target chains in each round. Entities with one targetname fire together, so they share it.
static bool *find_harmful(const bw_game_defs *defs, uint32_t count)
{
    enum { LINKS = 8 };
    bool *harmful = BW_NEW(bool, count), *name_is_harmful = BW_NEW(bool, count);
    for (int round = 0; round < LINKS; round++) {
        for (uint32_t i = count; i--;) {
            const bw_entity_def *def = &defs->entities[i];
            bool passes_on =
                def->kind == BW_TARGET_RELAY || def->kind == BW_TARGET_DELAY || def->kind == BW_TRIGGER_MULTIPLE;
            harmful[i] = passes_on ? def->first_target != BW_NONE && name_is_harmful[def->first_target]
                                   : def->kind >= BW_TARGET_PUSH && def->kind <= BW_TRIGGER_HURT;
            name_is_harmful[i] = harmful[i] || (def->next_same_name != BW_NONE && name_is_harmful[def->next_same_name]);
        }
    }
    free(name_is_harmful);
    return harmful;
}

static bw_bounds swept_bounds(const bw_bsp *bsp, const bw_entity_def *mover)
{
    enum { SAMPLES = 32, MILLISECONDS_APART = 370 };
    bw_bounds room = bw_bounds_empty();
    for (int i = 0; i < SAMPLES; i++) {
        bw_placement placement = bw_idle_placement(mover, i * MILLISECONDS_APART);
        if (mover->kind >= BW_MOVER_DOOR && !mover->turns && i < 2)
            placement.origin = mover->ends[i];
        room = bw_bounds_union(room, bw_placement_bounds(bsp, &placement));
    }
    return room;
}

bw_standing bw_standing_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world)
{
    bw_standing standing = {.bsp = bsp, .world = world};
    bw_spawns spawns = bw_find_spawns(bsp, entities);
    for (uint32_t i = 0; i < spawns.count && i < MAX_ANCHORS / 2; i++)
        if (spawns.items[i].entity != BW_NONE)
            BW_PUSH(standing.anchors, spawns.items[i].origin);
    free(spawns.items);

    bw_game_defs defs = bw_game_defs_create(bsp, entities, true);
    bool *harmful = find_harmful(&defs, entities->count);
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity_def *def = &defs.entities[i];
        if (bw_item_kind_of(&entities->items[i]) != BW_NOT_AN_ITEM && standing.anchors.count < MAX_ANCHORS)
            BW_PUSH(standing.anchors, bw_entity_vector(&entities->items[i], "origin", (bw_vec3){0}));
        else if (bw_is_trigger(def) && harmful[i] && standing.triggers.count < MAX_OBSTACLES)
            BW_PUSH(standing.triggers, def->home);
        else if (bw_is_mover(def) && bsp->models[def->home.model].brush_count && standing.movers.count < MAX_OBSTACLES)
            BW_PUSH(standing.movers, swept_bounds(bsp, def));
    }
    standing.movers_left_out = defs.left_out;
    free(harmful);
    bw_game_defs_free(&defs);
    return standing;
}

void bw_standing_free(bw_standing *standing)
{
    free(standing->anchors.items);
    free(standing->triggers.items);
    free(standing->movers.items);
    *standing = (bw_standing){0};
}

static bw_vec3 raised(bw_vec3 point, float height)
{
    return bw_add(point, bw_up(height));
}

static bool is_safe(const bw_standing *standing, bw_vec3 origin)
{
    if (bw_point_contents(standing->world, raised(origin, -23)) & (BW_CONTENTS_LAVA | BW_CONTENTS_SLIME))
        return false;
    bw_bounds body = bw_bounds_translate(bw_player_box(standing->bsp).box, origin);
    for (uint32_t i = 0; i < standing->movers.count; i++)
        if (bw_bounds_overlap(body, standing->movers.items[i]))
            return false;
    for (uint32_t i = 0; i < standing->triggers.count; i++) {
        const bw_placement *trigger = &standing->triggers.items[i];
        if (bw_bounds_overlap(body, bw_placement_bounds(standing->bsp, trigger)) &&
            bw_trace_model(standing->world, trigger, bw_player_box(standing->bsp), origin, origin, UINT32_MAX)
                .start_solid)
            return false;
    }
    return true;
}

static bw_hit trace_player(const bw_standing *standing, bw_vec3 from, bw_vec3 to)
{
    return bw_trace(standing->world, bw_player_box(standing->bsp), from, to, BW_MASK_PLAYER);
}

static bool fits(const bw_standing *standing, bw_vec3 origin)
{
    return !trace_player(standing, origin, origin).start_solid;
}

bool bw_drop_to_floor(const bw_standing *standing, bw_vec3 start, bw_vec3 *origin)
{
    static const float lifts[] = {0, 12, 30, -16};
    size_t lift = 0;
    while (!fits(standing, raised(start, lifts[lift])))
        if (++lift == BW_COUNT(lifts))
            return false;
    *origin = trace_player(standing, raised(start, lifts[lift]), raised(start, -LONGEST_FALL)).end;
    // Quake III's test for ground (PM_GroundTrace), from exactly the origin that is returned.
    bw_hit ground = trace_player(standing, *origin, raised(*origin, -0.25f));
    bool slides = ground.surface_flags & BW_SURFACE_SLICK && ground.normal.z < 1;
    return ground.fraction < 1 && ground.normal.z >= BW_MIN_WALK_NORMAL && !slides &&
           !(ground.surface_flags & BW_SURFACE_SKY) && fits(standing, *origin) && is_safe(standing, *origin);
}

static bw_vec3 heading(int step, int steps)
{
    return bw_angles_to_axes((bw_vec3){0, 360.0f * (float)step / (float)steps, 0}).forward;
}

// From 0 to 1: the mean of the shortest and the average free distance over the headings. A drop counts like a wall.
static float free_space_score(const bw_standing *standing, bw_vec3 origin)
{
    bw_vec3 start = trace_player(standing, origin, raised(origin, standing->bsp->profile->player.step)).end;
    float least = 1, sum = 0;
    for (int i = 0; i < HEADINGS; i++) {
        bw_hit walk = trace_player(standing, start, bw_add_scaled(start, heading(i, HEADINGS), ENOUGH_ROOM));
        bw_vec3 halfway = bw_lerp(start, walk.end, 0.5f);
        if (trace_player(standing, halfway, raised(halfway, -96)).fraction == 1)
            walk.fraction /= 4;
        least = fminf(least, walk.fraction);
        sum += walk.fraction;
    }
    return (least + sum / HEADINGS) / 2;
}

// A penalty for being far from, or out of sight of, the nearest anchor.
// Height counts for more than distance, since a roof is near the room below it.
static float anchor_penalty(const bw_standing *standing, bw_vec3 origin)
{
    float nearest = FLT_MAX;
    bw_vec3 anchor = origin;
    for (uint32_t i = 0; i < standing->anchors.count; i++) {
        bw_vec3 gap = bw_sub(standing->anchors.items[i], origin);
        float distance = bw_length((bw_vec3){gap.x, gap.y, 4 * gap.z});
        if (distance < nearest)
            nearest = distance, anchor = standing->anchors.items[i];
    }
    if (!standing->anchors.count)
        return origin.z / 4096;
    bool in_sight = bw_trace(standing->world, (bw_shape){0}, origin, raised(anchor, 8), BW_MASK_PLAYER).fraction == 1;
    return fmaxf(nearest - ENOUGH_ROOM, 0) / 512 + (in_sight ? 0 : 1);
}

typedef struct {
    const bw_standing *standing;
    bool found;
    float score;
    bw_vec3 origin;
} best_spot;

static void score_candidate(best_spot *best, bw_vec3 origin, float penalty)
{
    const bw_collision *world = best->standing->world;
    if (bw_point_contents(world, bw_add(origin, bw_eye_offset(best->standing->bsp))) &
        (BW_MASK_LIQUID | BW_CONTENTS_NO_DROP))
        penalty += 1;
    if (best->found && 1 - penalty <= best->score)
        return;
    float score = free_space_score(best->standing, origin) - penalty;
    if (!best->found || score > best->score)
        *best = (best_spot){best->standing, true, score, origin};
}

static bool is_in(const bw_bsp *bsp, const bw_region *region, bw_vec3 point)
{
    return bw_leaf_region(&bsp->leaves[bw_leaf_at(bsp, point)], region->kind) == region->number;
}

static void try_in_region(best_spot *best, const bw_region *region, bw_vec3 start)
{
    const bw_standing *standing = best->standing;
    bw_vec3 origin;
    if (bw_drop_to_floor(standing, start, &origin) && is_in(standing->bsp, region, origin))
        score_candidate(best, origin,
                        anchor_penalty(standing, origin) +
                            (is_in(standing->bsp, region, raised(origin, standing->bsp->profile->player.eye)) ? 0 : 4));
}

// Tries the hull's centre, and if `thorough` also points between it and each vertex or edge.
static void try_hull(best_spot *best, const bw_region *region, const bw_polyhedron *hull, bool thorough)
{
    bw_dvec3 centre = bw_polyhedron_centre(hull);
    try_in_region(best, region, bw_to_vec3(centre));
    for (uint32_t i = 0; thorough && i < hull->points.count; i++) {
        bw_dvec3 edge = bw_dlerp(hull->points.items[i], hull->points.items[(i + 1) % hull->points.count], i % 2 * 0.5);
        try_in_region(best, region, bw_to_vec3(bw_dlerp(centre, edge, 0.45 + 0.25 * (i % 3))));
    }
}

bool bw_standing_spot_in(const bw_standing *standing, const bw_region *region, bw_vec3 *origin)
{
    best_spot best = {.standing = standing};
    for (uint32_t i = 0; i < standing->anchors.count; i++)
        if (bw_bounds_overlap(bw_bounds_expand(region->bounds, 32),
                              (bw_bounds){standing->anchors.items[i], standing->anchors.items[i]}))
            try_in_region(&best, region, standing->anchors.items[i]);
    // A large region is sampled, and searched through only if that finds nothing.
    bool is_small = region->hull_count < 16;
    for (uint32_t i = 0; i < region->hull_count; i += region->hull_count / HULLS_TRIED + 1)
        if (region->hulls[i]->volume > 0)
            try_hull(&best, region, &region->hulls[i]->polyhedron, is_small);
    for (uint32_t i = 0; !best.found && !is_small && i < region->hull_count; i++)
        if (region->hulls[i]->volume > 0)
            try_hull(&best, region, &region->hulls[i]->polyhedron, true);
    *origin = best.origin;
    return best.found;
}

bool bw_standing_spot_near(const bw_standing *standing, bw_vec3 point, float gap, bw_vec3 *origin)
{
    best_spot best = {.standing = standing};
    for (int i = 0; i <= 3 * HEADINGS; i++) {
        int ring = (i + HEADINGS - 1) / HEADINGS;
        float distance = 48 * (float)ring;
        if (bw_drop_to_floor(standing, bw_add_scaled(point, heading(i, HEADINGS), distance), origin) &&
            point.z - origin->z < 512 &&
            bw_trace(standing->world, (bw_shape){0}, raised(*origin, standing->bsp->profile->player.eye), point,
                     BW_CONTENTS_SOLID)
                    .fraction == 1)
            score_candidate(&best, *origin, (fabsf(distance - gap) + fabsf(point.z - origin->z)) / 192);
    }
    *origin = best.origin;
    return best.found;
}

float bw_longest_view_yaw(const bw_collision *world, bw_vec3 eye)
{
    // A small box, so that a narrow gap does not count as a view.
    const bw_shape probe = {.box = {{-6, -6, -4}, {6, 6, 4}}};
    int best = 0;
    float longest = 0;
    for (int i = 0; i < VIEWS; i++) {
        float reach =
            bw_trace(world, probe, eye, bw_add_scaled(eye, heading(i, VIEWS), 16384), BW_CONTENTS_SOLID).fraction;
        if (reach > longest)
            longest = reach, best = i;
    }
    return 360.0f * (float)best / VIEWS;
}
