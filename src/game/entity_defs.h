/// What each entity is and how it is linked to others: the part of a game that never changes. There is a definition for
/// each entity, by the same number.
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
    BW_MOVER_SCENERY, ///< still, or on a trajectory that never ends
    BW_MOVER_TRAIN,
    BW_MOVER_DOOR,
    BW_MOVER_BUTTON,
    BW_MOVER_LIFT,
    BW_ENTITY_KIND_COUNT
} bw_entity_kind;

/// Where a door, button or lift is between its two positions (Quake III: moverState_t).
typedef enum { BW_MOVER_AT_POS1, BW_MOVER_1_TO_2, BW_MOVER_AT_POS2, BW_MOVER_2_TO_1 } bw_mover_state;

/// The clock's first ticks, before the player joins.
enum { BW_WARM_UP_TICK = 100, BW_WARM_UP_END = 400 };

/// The part of an entity that changes.
typedef struct {
    bw_trajectory trajectory;
    int64_t next_think; ///< when a wait ends; 0 for never
    bw_mover_state mover_state;
    uint32_t corner; ///< the path corner that a train is heading for
    bool disabled;
} bw_entity_state;

typedef struct {
    bw_entity_kind kind;
    uint32_t flags;
    bw_placement home; ///< as the map has it
    uint32_t first_target, next_same_name;
    uint32_t leader, next_in_team;
    uint32_t next_corner; ///< of a path corner
    float speed, wait;    ///< `wait` is in milliseconds
    bw_vec3 launch;       ///< the velocity that a pad or a push gives
    float damage;         ///< each second
    bw_entity_state initial;
    uint32_t state; ///< in a game's entity states; BW_NONE if it stays as `initial`

    // Solid models only.
    uint32_t slot;   ///< in the placements
    bool turns;      ///< the trajectory gives its angles, and not its origin
    bw_vec3 ends[2]; ///< its two positions
    bool needs_shot; ///< touching or approaching does nothing
    bool has_zone;   ///< it is set off by a player who is in `zone`
    bw_bounds zone;  ///< for a trigger, a box round its model
} bw_entity_def;

typedef BW_ARRAY(uint32_t) bw_entity_list;

typedef struct {
    const bw_bsp *bsp;
    float gravity;
    bw_entity_def *entities;
    BW_ARRAY(bw_placement) placements; ///< where each solid model starts
    uint32_t entity_count, state_count;
    uint32_t left_out;        ///< solid models past the limit
    bw_entity_list touchable; ///< triggers, and movers with a zone
    bw_entity_list thinkers;  ///< what may move, or has a wait to end
} bw_game_defs;

/// With `lenient`, func_wall, func_ladder and func_door_rotating take part too.
bw_game_defs bw_game_defs_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient);
void bw_game_defs_free(bw_game_defs *defs);

/// The worldspawn's, or the game's.
float bw_gravity_of(const bw_bsp *bsp, const bw_entities *entities);

/// Sets a definition's kind and numbers from its entity's keys.
void bw_read_entity_def(const bw_game_defs *defs, bw_entity_def *def, const bw_entity *entity, bool lenient);

/// The bounds of its model, grown by 1 as Quake III has them.
bw_bounds bw_entity_def_bounds(const bw_game_defs *defs, const bw_entity_def *def);
/// Where a trajectory has a solid model at that time.
bw_placement bw_mover_placement(const bw_entity_def *def, const bw_trajectory *trajectory, double time);

/// The same, if nothing ever sets it off.
static inline bw_placement bw_idle_placement(const bw_entity_def *def, double time)
{
    return bw_mover_placement(def, &def->initial.trajectory, time);
}

static inline bool bw_is_mover(const bw_entity_def *def)
{
    return def->kind >= BW_MOVER_SCENERY;
}

static inline bool bw_is_trigger(const bw_entity_def *def)
{
    return def->kind >= BW_TRIGGER_MULTIPLE && !bw_is_mover(def);
}

static inline bool bw_has_two_positions(const bw_entity_def *def)
{
    return def->kind >= BW_MOVER_DOOR;
}
