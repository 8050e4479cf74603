// Where players and items are put: on one spot, in a hazard, or in a wall by a teleporter.
#include "base/limits.h"
#include "check/run.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"

#define SAME_SPOT 8.0f
#define SHORT_FALL 64.0f
#define EXIT_STRIDE 3.2f // the first tick of a teleporter's push
#define START_OFF 1U
#define SPECTATORS_ONLY 1U
enum { NEIGHBOURS_COMPARED = 256 };

static bw_vec3 origin_of(const bw_entity *entity)
{
    return bw_entity_vector(entity, "origin", (bw_vec3){0});
}

typedef struct {
    bw_vec3 origin;
    uint32_t entity;
    bool is_spawn;
} spot;

static int compare_spots(const void *first, const void *second)
{
    const spot *a = first, *b = second;
    return a->origin.x != b->origin.x ? (a->origin.x > b->origin.x) - (a->origin.x < b->origin.x)
                                      : (a->entity > b->entity) - (a->entity < b->entity);
}

static bool same_value(const bw_entity *one, const bw_entity *other, const char *key)
{
    const char *a = bw_entity_value(one, key), *b = bw_entity_value(other, key);
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// Spawn points of different classes serve different modes or moments, and DarkPlaces' games choose modes by
// `gametypefilter`. The items of a team take turns.
static bool conflict(const bw_check_run *run, const spot *a, const spot *b)
{
    if (a->is_spawn != b->is_spawn || !(run->modes_of[a->entity] & run->modes_of[b->entity]) ||
        bw_length(bw_sub(a->origin, b->origin)) >= SAME_SPOT)
        return false;
    const bw_entity *one = &run->level->entities.items[a->entity], *other = &run->level->entities.items[b->entity];
    if (!same_value(one, other, "gametypefilter"))
        return false;
    if (a->is_spawn)
        return strcmp(bw_canonical_class(one), bw_canonical_class(other)) == 0 && same_value(one, other, "nobots");
    return !bw_entity_value(one, "team") || !same_value(one, other, "team");
}

// An item with a targetname is hidden until it is fired or given, and a flag is there only in its own modes.
static bool is_plain_item(const bw_entity *entity)
{
    return bw_item_kind_of(entity) != BW_NOT_AN_ITEM && !bw_entity_value(entity, "targetname") &&
           !strstr(entity->class_name, "flag");
}

static bw_vec3 resting_place(const bw_level *level, const bw_entity *item)
{
    bw_vec3 origin = origin_of(item);
    if (bw_item_is_suspended(item))
        return origin;
    bw_shape box = {.box = {bw_splat(-BW_ITEM_RADIUS), bw_splat(BW_ITEM_RADIUS)}};
    return bw_trace(level->collision, box, origin, bw_sub(origin, bw_up(SHORT_FALL)), BW_CONTENTS_SOLID).end;
}

static void check_stacks(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    BW_ARRAY(spot) spots = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        bool is_spawn = bw_is_spawn_class(&run->level->bsp, entity->class_name);
        if ((is_spawn || is_plain_item(entity)) && bw_game_has_class(run, entity->class_name))
            BW_PUSH(spots, (spot){is_spawn ? origin_of(entity) : resting_place(run->level, entity), i, is_spawn});
    }
    bw_sort(spots.items, spots.count, sizeof *spots.items, compare_spots);
    for (uint32_t i = 0; i < spots.count && !bw_cancelled(run->level->cancel); i++) {
        for (uint32_t j = i; j-- && i - j <= NEIGHBOURS_COMPARED;) {
            if (!conflict(run, &spots.items[i], &spots.items[j]))
                continue;
            const bw_entity *entity = &entities->items[spots.items[i].entity];
            bw_report_fault(run, (bw_fault){BW_WARNING, "stacked-entities", entity->class_name, .site.entity = entity},
                            "%s is on the same spot as %s; move or delete one", bw_run_entity_name(run, entity),
                            bw_run_entity_name(run, &entities->items[spots.items[j].entity]));
            break;
        }
    }
    free(spots.items);
}

static const bw_entity *find_class(const bw_entities *entities, const char *const *classes)
{
    for (uint32_t i = 0; i < entities->count; i++)
        if (bw_names_hold(classes, entities->items[i].class_name))
            return &entities->items[i];
    return NULL;
}

static void check_flags(bw_check_run *run)
{
    static const char *const flags[2][4] = {{"team_CTF_redflag", "item_flag_team1", "team_CTF_alphaflag"},
                                            {"team_CTF_blueflag", "item_flag_team2", "team_CTF_betaflag"}};
    const bw_entity *red = find_class(&run->level->entities, flags[0]);
    const bw_entity *blue = find_class(&run->level->entities, flags[1]), *lone = red ? red : blue;
    if (!red != !blue)
        bw_report_fault(run, (bw_fault){BW_WARNING, "lone-flag", lone->class_name, .site.entity = lone},
                        "%s is the only team's flag, so no one can capture; add the other team's",
                        bw_run_entity_name(run, lone));
}

// What harms a player who is at `origin`, or NULL.
static const char *hazard_at(bw_check_run *run, const bw_entity_list *hurts, uint32_t spawn, bw_vec3 origin)
{
    const bw_level *level = run->level;
    bw_shape box = bw_player_box(&level->bsp);
    uint32_t contents = bw_point_contents(level->collision, bw_add(origin, bw_up(box.box.min.z + 1)));
    if (contents & (BW_CONTENTS_LAVA | BW_CONTENTS_SLIME))
        return contents & BW_CONTENTS_LAVA ? "lava" : "slime";
    for (uint32_t i = 0; i < hurts->count; i++) {
        const bw_entity *hurt = &level->entities.items[hurts->items[i]];
        bw_placement placement = {hurt->model, hurts->items[i], .origin = origin_of(hurt)};
        if (run->modes_of[spawn] & run->modes_of[hurts->items[i]] &&
            bw_trace_model(level->collision, &placement, box, origin, origin, UINT32_MAX).start_solid)
            return bw_run_entity_name(run, hurt);
    }
    return NULL;
}

static void check_hazards(bw_check_run *run)
{
    const bw_level *level = run->level;
    bw_entity_list hurts = {0};
    for (uint32_t i = 0; i < level->entities.count && hurts.count < BW_LIMIT_MOVERS; i++) {
        const bw_entity *entity = &level->entities.items[i];
        if (bw_is_class(entity, "trigger_hurt") && entity->model != BW_NONE && !(bw_entity_flags(entity) & START_OFF))
            BW_PUSH(hurts, i);
    }
    for (uint32_t i = 0; i < level->entities.count && !bw_cancelled(level->cancel); i++) {
        const bw_entity *entity = &level->entities.items[i];
        if (!bw_is_spawn_class(&level->bsp, entity->class_name))
            continue;
        bw_vec3 start = bw_add(origin_of(entity), bw_up(level->bsp.profile->player.spawn_lift));
        bw_obstacles solids = {level->collision, run->defs.placements.items, run->defs.placements.count,
                               .mask = BW_MASK_PLAYER};
        bw_hit fall = bw_trace_obstacles(&solids, bw_player_box(&level->bsp), start, bw_sub(start, bw_up(SHORT_FALL)));
        const char *hazard = hazard_at(run, &hurts, i, start);
        hazard = hazard ? hazard : hazard_at(run, &hurts, i, fall.end);
        if (hazard)
            bw_report_fault(run, (bw_fault){BW_ERROR, "spawn-in-hazard", entity->class_name, .site.entity = entity},
                            "%s starts a player in %s; move it clear", bw_run_entity_name(run, entity), hazard);
    }
    free(hurts.items);
}

// A player who is only just in a floor or a wall gets out by a step up, or by the teleporter's push.
static bool is_stuck_at(const bw_level *level, const bw_entity *exit)
{
    bw_vec3 origin = bw_add(origin_of(exit), bw_up(1));
    const bw_vec3 moves[] = {{0},
                             bw_up(level->bsp.profile->player.step),
                             bw_scale(bw_angles_to_axes(bw_entity_angles(exit)).forward, EXIT_STRIDE)};
    for (size_t i = 0; i < BW_COUNT(moves); i++) {
        bw_vec3 at = bw_add(origin, moves[i]);
        if (!bw_trace(level->collision, bw_player_box(&level->bsp), at, at, BW_MASK_PLAYER).start_solid)
            return false;
    }
    return true;
}

static void check_exits(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    bw_string_map exits = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        const char *target = bw_entity_value(entity, "target");
        if (target && (bw_is_class(entity, "target_teleporter") ||
                       (bw_is_class(entity, "trigger_teleport") && !(bw_entity_flags(entity) & SPECTATORS_ONLY))))
            *bw_string_map_slot(&exits, bw_text_of(target)) = i;
    }
    for (uint32_t i = 0; i < entities->count; i++) {
        const bw_entity *entity = &entities->items[i];
        const char *name = bw_entity_value(entity, "targetname");
        if (name && bw_string_map_find(&exits, bw_text_of(name)) != BW_NONE && bw_entity_value(entity, "origin") &&
            is_stuck_at(run->level, entity))
            bw_report_fault(run, (bw_fault){BW_ERROR, "exit-in-solid", name, .site.entity = entity},
                            "a teleporter sends players to %s, where they are stuck in solid; move it clear",
                            bw_run_entity_name(run, entity));
    }
    bw_string_map_free(&exits);
}

void bw_check_placement(bw_check_run *run)
{
    check_stacks(run);
    check_flags(run);
    check_hazards(run);
    check_exits(run);
}
