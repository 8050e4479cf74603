// Spawn points, items and targets. Every mode of play counts, not only a free-for-all.
#include "check/run.h"
#include "game/game.h"
#include "game/items.h"
#include "game/spawn.h"

static void report_stuck(bw_check_run *run, const bw_entity *entity, bw_fault fault, bw_hit hit, const char *outcome)
{
    fault.subject = entity->class_name;
    fault.site.entity = entity;
    fault.detail = bw_run_entity_name(run, entity);
    bool in_clip = hit.all_solid && !(hit.contents & BW_CONTENTS_SOLID);
    bw_report_fault(run, fault, "%s is in %s, so %s; move it clear", fault.detail, in_clip ? "a clip brush" : "solid",
                    outcome);
}

static void check_spawn(bw_check_run *run, const bw_entity *entity)
{
    bw_vec3 origin =
        bw_add(bw_entity_vector(entity, "origin", (bw_vec3){0}), bw_up(run->level->bsp.profile->player.spawn_lift));
    bw_hit hit = bw_trace(run->level->collision, bw_player_box(&run->level->bsp), origin, origin, BW_MASK_PLAYER);
    bool removed = bw_run_profile(run)->classes.removes_stuck_spawns;
    if (hit.start_solid)
        report_stuck(run, entity, (bw_fault){removed ? BW_WARNING : BW_ERROR, .code = "spawn-in-solid"}, hit,
                     removed ? "the game removes it" : "a player who starts there is stuck");
}

static void check_item(bw_check_run *run, const bw_entity *entity)
{
    // Quake III drops an item's box to the floor. Otherwise only an item whose middle is buried is surely lost.
    bool dropped = bw_run_profile(run)->stock && !bw_item_is_suspended(entity);
    bw_vec3 origin = bw_add(bw_entity_vector(entity, "origin", (bw_vec3){0}), bw_up(dropped ? 0 : 1));
    float half = dropped ? BW_ITEM_RADIUS : 0;
    bw_shape shape = {.box = {{-half, -half, -half}, {half, half, half}}};
    bw_hit hit = bw_trace(run->level->collision, shape, origin, bw_sub(origin, bw_up(BW_ITEM_DROP)), BW_CONTENTS_SOLID);
    if (hit.start_solid)
        report_stuck(run, entity, (bw_fault){BW_WARNING, .code = "item-in-solid"}, hit,
                     dropped ? "the game removes it" : "it is hidden");
}

// The consequence of a missing target, for the classes that need one; NULL for the rest.
static const char *outcome_without_target(const bw_entity *entity)
{
    static const struct {
        const char *class_name, *outcome;
    } needs_target[] = {
        {"trigger_push", "it throws no one"},
        {"trigger_teleport", "it sends no one anywhere"},
        {"target_teleporter", "it sends no one anywhere"},
        {"func_train", "it never moves"},
    };
    for (size_t i = 0; i < BW_COUNT(needs_target); i++)
        if (bw_is_class(entity, needs_target[i].class_name))
            return needs_target[i].outcome;
    return NULL;
}

// These fire nothing, or their targets are for the compiler, which may have removed them.
static bool ignores_target(const bw_entity *entity)
{
    static const char *const prefixes[] = {"worldspawn",   "light",           "_",
                                           "misc_model",   "func_group",      "info_null",
                                           "info_notnull", "target_position", "target_location"};
    for (size_t i = 0; i < BW_COUNT(prefixes); i++)
        if (bw_text_starts(bw_text_of(entity->class_name), prefixes[i]))
            return true;
    return false;
}

// `names` gives an entity for each targetname, and an info_null only if there is no other.
static void check_target(bw_check_run *run, const bw_string_map *names, const bw_entity *entity)
{
    const char *target = bw_entity_value(entity, "target"), *outcome = outcome_without_target(entity);
    bool has_target = target && *target;
    uint32_t found = has_target ? bw_string_map_find(names, bw_text_of(target)) : BW_NONE;
    const char *fault = NULL;
    if (!has_target) {
        // In other games, a target_teleporter is where one arrives.
        bool is_destination = bw_is_class(entity, "target_teleporter");
        fault = outcome && !is_destination ? "has no target" : NULL;
    } else if (found == BW_NONE) {
        fault = bw_run_format(run, "targets \"%s\", but no entity has that targetname", target);
    } else if (outcome && bw_run_profile(run)->stock && bw_is_class(&run->level->entities.items[found], "info_null")) {
        fault = bw_run_format(run, "targets \"%s\", an info_null, which the game removes", target);
    }
    if (fault)
        bw_report_fault(run,
                        (bw_fault){outcome ? BW_ERROR : BW_WARNING, "missing-target",
                                   has_target ? target : entity->class_name, .site.entity = entity},
                        "%s %s%s%s", bw_run_entity_name(run, entity), fault, outcome ? ", so " : "",
                        outcome ? outcome : "");
}

static void check_jump(bw_check_run *run, const bw_entity *entity, const bw_entity_def *pad)
{
    if (pad->kind == BW_TRIGGER_PUSH && pad->initial.disabled && pad->first_target != BW_NONE &&
        bw_run_profile(run)->stock)
        bw_report_fault(run, (bw_fault){BW_ERROR, "bad-jump", bw_entity_value(entity, "target"), .site.entity = entity},
                        "%s aims no higher than itself, so it throws no one: its target is the top of the arc",
                        bw_run_entity_name(run, entity));
}

static bw_string_map gather_names(const bw_entities *entities)
{
    bw_string_map names = {0};
    for (uint32_t i = 0; i < entities->count; i++) {
        const char *name = bw_entity_value(&entities->items[i], "targetname");
        uint32_t *slot = name ? bw_string_map_slot(&names, bw_text_of(name)) : NULL;
        if (slot && (*slot == BW_NONE || !bw_is_class(&entities->items[i], "info_null")))
            *slot = i;
    }
    return names;
}

void bw_check_entities(bw_check_run *run)
{
    const bw_entities *entities = &run->level->entities;
    bw_string_map names = gather_names(entities);
    bool has_spawn = false, has_spectator_start = false;
    for (uint32_t i = 0; i < entities->count && !bw_cancelled(run->level->cancel); i++) {
        const bw_entity *entity = &entities->items[i];
        if (!bw_game_has_class(run, entity->class_name))
            continue;
        has_spectator_start |= bw_is_class(entity, "info_player_intermission") ||
                               strcmp(bw_canonical_class(entity), "info_player_deathmatch") == 0;
        if (bw_is_spawn_class(&run->level->bsp, entity->class_name)) {
            has_spawn = true;
            check_spawn(run, entity);
        } else if (bw_item_kind_of(entity) != BW_NOT_AN_ITEM) {
            check_item(run, entity);
        }
        if (!ignores_target(entity))
            check_target(run, &names, entity);
        check_jump(run, entity, &run->defs.entities[i]);
    }
    if (!has_spawn)
        bw_report_fault(run, (bw_fault){BW_ERROR, "no-spawn", .subject = run->level->name},
                        "the map has no spawn point, such as an info_player_deathmatch");
    else if (!has_spectator_start && bw_run_profile(run)->stock)
        bw_report_fault(run, (bw_fault){BW_ERROR, "no-spawn", .subject = run->level->name},
                        "the map has only teams' spawn points, so the game stops when a spectator joins; add an "
                        "info_player_intermission");
    bw_string_map_free(&names);
}
