#include "check/sight.h"

#include "bsp/locate.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"
#include "places/places.h"

#define SURFACE_GAP 0.03f // anything further in front of a surface covers it
#define LEAF_GAP 0.25f
#define SPOT_RADIUS 0.9f
#define BEST_DISTANCE 96.0f
#define SAMPLE_SPACING 32.0f
enum { MAX_SEEDS = 4096, MAX_SAMPLE_ROWS = 8 };

// False if the entity puts no player anywhere.
static bool find_destination(const bw_check_run *run, uint32_t number, bw_vec3 *origin)
{
    const bw_bsp *bsp = &run->level->bsp;
    const bw_entity *entity = &run->level->entities.items[number];
    const bw_entity_def *def = &run->defs.entities[number];
    bool carries = def->kind == BW_TRIGGER_PUSH || def->kind == BW_TRIGGER_TELEPORT || def->kind == BW_TARGET_PUSH ||
                   def->kind == BW_TARGET_TELEPORTER;
    *origin = bw_entity_centre(bsp, entity);
    if (carries && def->first_target != BW_NONE)
        *origin = bw_add(run->defs.entities[def->first_target].home.origin, bw_up(1));
    else if (def->kind == BW_MOVER_LIFT)
        origin->z = def->home.origin.z + bsp->models[entity->model].bounds.max.z - bw_player_box(bsp).box.min.z + 1;
    else if (bw_is_spawn_class(bsp, entity->class_name))
        origin->z += bsp->profile->player.spawn_lift;
    else
        return false;
    return bw_has_room_for_eye(run, *origin);
}

// Doors open. Items are signs of where players go, but not those with a targetname: these are kept in sealed boxes,
// to be given.
static bw_origins find_origins(const bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    const bw_standing *level_standing = bw_places_standing(run->level->places);
    bw_standing standing = {level_standing->bsp, level_standing->world, .triggers = level_standing->triggers};
    bw_origins seeds = {0};
    for (uint32_t i = 0; i < entities->count && seeds.count + standing.anchors.count < MAX_SEEDS; i++) {
        bw_vec3 origin;
        if (find_destination(run, i, &origin))
            BW_PUSH(seeds, origin);
        else if (bw_item_kind_of(&entities->items[i]) != BW_NOT_AN_ITEM &&
                 !bw_entity_value(&entities->items[i], "targetname"))
            BW_PUSH(standing.anchors, origin);
    }
    bw_origins origins = bw_flood_fill(run->level, &standing, seeds);
    free(standing.anchors.items);
    return origins;
}

static bw_origins find_eyes(const bw_check_run *run)
{
    const bw_level *level = run->level;
    bw_origins origins = find_origins(run), eyes = {0};
    for (uint32_t i = 0; i < origins.count && !bw_cancelled(level->cancel); i++) {
        bw_vec3 eye = bw_whole_units(bw_add(origins.items[i], bw_eye_offset(&level->bsp)));
        if (bw_has_room_for_eye(run, eye))
            BW_PUSH(eyes, eye);
    }
    free(origins.items);
    return eyes;
}

// A mover may bring any face into sight, and a sky portal may look anywhere. Foliage is not in the tree.
static bool *find_assumed_seen(const bw_level *level)
{
    const bw_bsp *bsp = &level->bsp;
    bool *seen = BW_NEW(bool, bsp->shader_count), *shown = BW_NEW(bool, bsp->model_count), has_sky_portal = false;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const bw_entity *entity = &level->entities.items[i];
        has_sky_portal |= bw_names_hold(bsp->profile->classes.sky_portals, entity->class_name);
        if (entity->model != BW_NONE && !bw_text_starts(bw_text_of(entity->class_name), "trigger_"))
            shown[entity->model] = true;
    }
    for (uint32_t i = 0; i < bsp->model_count; i++) {
        const bw_face *faces = bsp->faces + bsp->models[i].first_face;
        for (uint32_t j = 0; j < bsp->models[i].face_count; j++)
            seen[faces[j].shader] |= shown[i] || has_sky_portal || faces[j].type == BW_FACE_FOLIAGE;
    }
    free(shown);
    return seen;
}

bw_sight *bw_sight_create(const bw_check_run *run)
{
    bw_sight *sight = BW_NEW(bw_sight, 1);
    sight->tree = bw_triangle_tree_create(run);
    if (sight->tree.whole)
        sight->eyes = find_eyes(run);
    sight->assumed_seen = find_assumed_seen(run->level);
    bw_sight_renew_work(sight);
    return sight;
}

void bw_sight_destroy(bw_sight *sight)
{
    bw_triangle_tree_free(&sight->tree);
    free(sight->eyes.items);
    free(sight->assumed_seen);
    free(sight);
}

void bw_sight_renew_work(bw_sight *sight)
{
    sight->work_limit = sight->tree.work + BW_LIMIT_SIGHT_WORK;
}

bool bw_sight_may_work(const bw_check_run *run)
{
    return run->sight->eyes.count && run->sight->tree.work < run->sight->work_limit &&
           !bw_cancelled(run->level->cancel);
}

// Face on and near is best. 0 from behind, or from so far to the side that the surface is a line.
static float score_of(bw_vec3 eye, bw_vec3 point, bw_vec3 normal, float range)
{
    bw_vec3 way = bw_sub(eye, point);
    float height = bw_dot(way, normal);
    if (height < 1 || bw_dot(way, way) > range * range)
        return 0;
    float distance = bw_length(way);
    return height < distance / 16 ? 0 : height / distance / (BEST_DISTANCE + fabsf(distance - BEST_DISTANCE));
}

bool bw_point_is_seen(const bw_check_run *run, bw_vec3 point, bw_vec3 normal, float range, bw_vec3 *eye)
{
    bw_sight *sight = run->sight;
    const bw_bsp *bsp = &run->level->bsp;
    bw_vec3 front = bw_add_scaled(point, normal, SURFACE_GAP);
    int32_t cluster = bsp->leaves[bw_leaf_at(bsp, bw_add_scaled(point, normal, LEAF_GAP))].cluster;
    float best = 0;
    sight->tree.work += 1 + sight->eyes.count / 8;
    for (uint32_t i = 0; i < sight->eyes.count && cluster >= 0 && (eye || best == 0) && bw_sight_may_work(run); i++) {
        bw_vec3 from = sight->eyes.items[i];
        float score = score_of(from, point, normal, range);
        if (score <= best)
            continue;
        // Most eyes are behind a wall, which collision finds sooner.
        sight->tree.work += 8;
        bw_hit hit = bw_trace(run->level->collision, (bw_shape){0}, from, front, BW_CONTENTS_SOLID);
        bool is_wall = hit.fraction < 1 && !(hit.contents & BW_CONTENTS_TRANSLUCENT) &&
                       !(hit.surface_flags & BW_SURFACE_NO_DRAW) && hit.kind == BW_HIT_BRUSH &&
                       bw_length(bw_sub(hit.end, front)) > 4;
        if (is_wall || bw_segment_meets_triangle(&sight->tree, from, front, true))
            continue;
        best = score;
        if (eye)
            *eye = from;
    }
    return best > 0;
}

// A face that shows only through a hairline crack is not seen.
static bool spot_is_seen(const bw_check_run *run, bw_vec3 centre, bw_vec3 normal)
{
    bw_axes across = bw_angles_to_axes(bw_direction_to_angles(normal));
    for (int i = 0; i < 4; i++) {
        bw_vec3 offset = {0, i & 1 ? SPOT_RADIUS : -SPOT_RADIUS, i & 2 ? SPOT_RADIUS : -SPOT_RADIUS};
        if (!bw_point_is_seen(run, bw_add(centre, bw_rotate(across, offset)), normal, BW_LIMIT_COORDINATE, NULL))
            return false;
    }
    return true;
}

// Tries a lattice of points on it.
static bool triangle_is_seen(const bw_check_run *run, const bw_drawn_triangle *triangle)
{
    const bw_vec3 *at = triangle->shape.corners;
    bw_vec3 first = bw_sub(at[1], at[0]), second = bw_sub(at[2], at[0]);
    bw_vec3 normal = bw_normalize(bw_front_of(&triangle->shape));
    int rows = (int)bw_clamp(fmaxf(bw_length(first), bw_length(second)) / SAMPLE_SPACING, 2, MAX_SAMPLE_ROWS);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; row + column < rows; column++) {
            bw_vec3 point = bw_add_scaled(at[0], first, ((float)row + 1 / 3.0f) / (float)rows);
            point = bw_add_scaled(point, second, ((float)column + 1 / 3.0f) / (float)rows);
            if (spot_is_seen(run, point, normal) ||
                (triangle->two_sided && spot_is_seen(run, point, bw_scale(normal, -1))))
                return true;
        }
    }
    return false;
}

bool bw_material_is_seen(const bw_check_run *run, const bw_material *material)
{
    bw_triangle_tree *tree = &run->sight->tree;
    const bw_bsp *bsp = &run->level->bsp;
    tree->work += (tree->triangles.count + bsp->shader_count) / 8;
    for (uint32_t i = 0; i < bsp->shader_count && bw_sight_may_work(run); i++)
        if (run->checker->shader_materials[i] == material && run->sight->assumed_seen[i])
            return true;
    for (uint32_t i = 0; i < tree->triangles.count && bw_sight_may_work(run); i++) {
        const bw_drawn_triangle *triangle = &tree->triangles.items[i];
        if (run->checker->shader_materials[bsp->faces[triangle->face].shader] == material &&
            triangle_is_seen(run, triangle))
            return true;
    }
    return !bw_sight_may_work(run);
}
