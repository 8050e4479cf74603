/// The entities that take part in a game, as *actors*: one for each entity, by the same number.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "bsp/placement.h"
#include "game/trajectory.h"

typedef enum {
    BW_ROLE_ABSENT,
    BW_ROLE_PLACE, ///< only something to aim at
    BW_ROLE_CORNER,
    // Fired by others.
    BW_ROLE_RELAY,
    BW_ROLE_DELAY,
    BW_ROLE_PUSH,
    BW_ROLE_TELEPORT,
    BW_ROLE_KILL,
    // Models that are touched, but not seen.
    BW_ROLE_SWITCH,
    BW_ROLE_PAD,
    BW_ROLE_TELEPORTER,
    BW_ROLE_HURT,
    BW_ROLE_LADDER,
    // Solid models. The last three have two positions.
    BW_ROLE_SCENERY, ///< still, or on a course that never ends
    BW_ROLE_TRAIN,
    BW_ROLE_DOOR,
    BW_ROLE_BUTTON,
    BW_ROLE_LIFT,
    BW_ROLE_COUNT
} bw_role;

typedef enum { BW_AT_REST, BW_GOING, BW_AT_FAR_END, BW_RETURNING } bw_leg;

/// The clock's first ticks, before the player joins.
enum { BW_WARM_UP_TICK = 100, BW_WARM_UP_END = 400 };

typedef struct {
    bw_role role;
    uint32_t flags;
    bw_placement home; ///< as the map has it
    uint32_t first_target, next_namesake;
    uint32_t leader, next_in_team;
    float speed, wait; ///< `wait` is in milliseconds
    int64_t alarm;     ///< when a wait ends; 0 for never
    bool disabled;
    bw_vec3 launch; ///< the velocity that a pad or a push gives
    float damage;   ///< each second

    // Solid models only.
    uint32_t slot; ///< in the cast's placements
    bw_course course;
    bool turns;      ///< the course gives its angles, and not its origin
    bw_vec3 ends[2]; ///< at rest, then far
    bw_leg leg;
    uint32_t corner; ///< where a train is heading
    bool needs_shot; ///< touching or approaching does nothing
    bool has_zone;   ///< it is set off by a player who is in `zone`
    bw_bounds zone;
} bw_actor;

typedef BW_ARRAY(uint32_t) bw_actor_list;

typedef struct {
    const bw_bsp *bsp;
    float gravity;
    bw_actor *actors;
    BW_ARRAY(bw_placement) placements; ///< where each solid model is now
    uint32_t left_out;                 ///< solid models past the limit
    bw_actor_list touchable;           ///< triggers, and movers with a zone
    bw_actor_list restless;            ///< what may move, or has an alarm to wait for
} bw_cast;

/// With `lenient`, Nexuiz's classes take part too.
bw_cast bw_cast_create(const bw_bsp *bsp, const bw_entities *entities, bool lenient);
void bw_cast_free(bw_cast *cast);

/// The worldspawn's, or 800.
float bw_gravity_of(const bw_entities *entities);

/// Sets an actor's role and numbers from its entity's keys.
void bw_read_actor(const bw_cast *cast, bw_actor *actor, const bw_entity *entity, bool lenient);

/// The bounds of its model, grown by 1 as the game has them.
bw_bounds bw_actor_bounds(const bw_cast *cast, const bw_actor *actor);
/// Where its course has a solid model at that time.
bw_placement bw_actor_at(const bw_actor *actor, double time);

/// Starts a train on the trip from the corner that it was heading for, or on that corner's wait. At the end of the
/// line it does nothing, and returns false.
bool bw_train_depart(const bw_cast *cast, bw_actor *train, int64_t time);
/// Ends a train's wait at a corner.
void bw_train_resume(bw_actor *train, int64_t time);

static inline bool bw_is_solid(const bw_actor *actor)
{
    return actor->role >= BW_ROLE_SCENERY;
}

static inline bool bw_is_trigger(const bw_actor *actor)
{
    return actor->role >= BW_ROLE_SWITCH && !bw_is_solid(actor);
}

static inline bool bw_has_two_positions(const bw_actor *actor)
{
    return actor->role >= BW_ROLE_DOOR;
}
