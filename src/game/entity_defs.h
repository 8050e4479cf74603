/// The entities that take part in a game, as *actors*: one for each entity, by the same number.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "bsp/placement.h"
#include "game/trajectory.h"

typedef enum {
    BW_ENTITY_UNUSED,
    BW_ENTITY_POSITION, ///< only something to aim at
    BW_ENTITY_PATH_CORNER,
    // Fired by others.
    BW_TARGET_RELAY,
    BW_TARGET_DELAY,
    BW_TARGET_PUSH,
    BW_TARGET_TELEPORTER,
    BW_TARGET_KILL,
    // Models that are touched, but not seen.
    BW_TRIGGER_MULTIPLE,
    BW_TRIGGER_PUSH,
    BW_TRIGGER_TELEPORT,
    BW_TRIGGER_HURT,
    BW_TRIGGER_LADDER,
    // Solid models. The last three have two positions.
    BW_MOVER_SCENERY, ///< still, or on a course that never ends
    BW_MOVER_TRAIN,
    BW_MOVER_DOOR,
    BW_MOVER_BUTTON,
    BW_MOVER_LIFT,
    BW_ENTITY_KIND_COUNT
} bw_entity_kind;

typedef enum { BW_AT_REST, BW_GOING, BW_AT_FAR_END, BW_RETURNING } bw_leg;

/// The clock's first ticks, before the player joins.
enum { BW_WARM_UP_TICK = 100, BW_WARM_UP_END = 400 };

typedef struct {
    bw_entity_kind kind;
    uint32_t flags;
    bw_placement home; ///< as the map has it
    uint32_t first_target, next_same_name;
    uint32_t leader, next_in_team;
    float speed, wait; ///< `wait` is in milliseconds
    int64_t alarm;     ///< when a wait ends; 0 for never
    bool disabled;
    bw_vec3 launch; ///< the velocity that a pad or a push gives
    float damage;   ///< each second

    // Solid models only.
    uint32_t slot; ///< in the cast's placements
    bw_trajectory trajectory;
    bool turns;      ///< the course gives its angles, and not its origin
    bw_vec3 ends[2]; ///< at rest, then far
    bw_leg leg;
    uint32_t corner; ///< where a train is heading
    bool needs_shot; ///< touching or approaching does nothing
    bool has_zone;   ///< it is set off by a player who is in `zone`
    bw_bounds zone;
} bw_entity_def;

typedef BW_ARRAY(uint32_t) bw_entity_list;

typedef struct {
    const bw_bsp *bsp;
    float gravity;
    bw_entity_def *entities;
    BW_ARRAY(bw_placement) placements; ///< where each solid model is now
    uint32_t left_out;                 ///< solid models past the limit
    bw_entity_list touchable;          ///< triggers, and movers with a zone
    bw_entity_list thinkers;           ///< what may move, or has an alarm to wait for
} bw_game_defs;

/// With `lenient`, Nexuiz's classes take part too.
bw_game_defs bw_game_defs_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient);
void bw_game_defs_free(bw_game_defs *cast);

/// The worldspawn's, or 800.
float bw_gravity_of(const bw_entities *entities);

/// Sets an actor's role and numbers from its entity's keys.
void bw_read_entity_def(const bw_game_defs *cast, bw_entity_def *actor, const bw_entity *entity, bool lenient);

/// The bounds of its model, grown by 1 as the game has them.
bw_bounds bw_entity_def_bounds(const bw_game_defs *cast, const bw_entity_def *actor);
/// Where its course has a solid model at that time.
bw_placement bw_idle_placement(const bw_entity_def *actor, double time);

/// Starts a train on the trip from the corner that it was heading for, or on that corner's wait. At the end of the
/// line it does nothing, and returns false.
bool bw_train_depart(const bw_game_defs *cast, bw_entity_def *train, int64_t time);
/// Ends a train's wait at a corner.
void bw_train_resume(bw_entity_def *train, int64_t time);

static inline bool bw_is_mover(const bw_entity_def *actor)
{
    return actor->kind >= BW_MOVER_SCENERY;
}

static inline bool bw_is_trigger(const bw_entity_def *actor)
{
    return actor->kind >= BW_TRIGGER_MULTIPLE && !bw_is_mover(actor);
}

static inline bool bw_has_two_positions(const bw_entity_def *actor)
{
    return actor->kind >= BW_MOVER_DOOR;
}
