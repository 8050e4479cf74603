/// Play-testing by machine: a search over the game's own movement, which gives the inputs that lead to each item and
/// each spot of floor, into traps, and out of the level.
///
///     bw_reach *reach = bw_reach_search(level, &(bw_reach_request){.quick = true});
///     bw_route route = bw_reach_route(reach, reach->items[0].node);
///     ...for each step, call bw_game_tick(game, step.command) step.ticks times...
///     bw_route_free(&route);
///     bw_reach_destroy(reach);
///
/// A search only reads the level, so it may run on any thread while the level is drawn and played. It starts workers
/// of its own, and the answer does not depend on their number. The result may outlive the level.
#pragma once

#include "base/cancel.h"
#include "game/spawn.h"
#include "level/level.h"

#include <bspwalk/move.h>

#define BW_REACH_CELL 32.0f ///< floor spots are about this far apart

typedef enum { BW_TEAM_ANY, BW_TEAM_RED, BW_TEAM_BLUE } bw_team;
enum { BW_TEAM_COUNT = 2 };

/// When zeroed: the whole search, from every spawn point, by the rules of `replay`.
typedef struct {
    bw_rules rules; ///< of the game that will play the routes; `noclip` is ignored
    /// The one state to start from, saved from a game of this level with those rules. A route then works from exactly
    /// that state, so hold the game still meanwhile, or restore it. If NULL, each spawn point starts a fresh game.
    const bw_saved_game *from;
    bw_team team;    ///< only this team's spawn points
    bool team_times; ///< also find each team's route to each flag

    bool quick; ///< one pass: no harder search, no shots, no traps and no escapes
    /// If there are any, only these entities' items are sought, and the search ends as soon as it has them all. The
    /// spots are then those found so far, and there are no traps or escapes.
    const uint32_t *wanted;
    uint32_t wanted_count;

    uint32_t seed;
    uint64_t max_ticks;        ///< 0 for BW_LIMIT_REACH_TICKS, or fewer where many entities make each tick slow
    const atomic_bool *cancel; ///< may be NULL
    /// May be NULL. It is called on the searching thread.
    void (*progress)(void *context, uint32_t items_found, uint32_t item_count);
    void *context;
} bw_reach_request;

/// What a way depends on that a route's inputs cannot give.
typedef enum {
    BW_NEEDS_NOTHING,
    BW_NEEDS_POWER_UP, ///< it passes through haste or flight, which change movement in the real game
    BW_NEEDS_LUCK,     ///< it takes a teleporter whose destination the real game picks at random
    BW_NEEDS_SHOT,     ///< a door or a button must be shot
} bw_needs;

typedef struct {
    uint32_t entity;
    bw_vec3 origin; ///< once it has dropped to the floor
    uint32_t node;  ///< for bw_reach_route; BW_NONE if no route was found
    float seconds;
    bw_needs needs; ///< why there is no route, if a way was found all the same
    bool in_solid;  ///< the game removes it, so it was not sought
    bool hidden;    ///< it has a targetname, so it is absent until it is fired, and is mostly kept for a target_give
    bool has_team_times; ///< it is a flag with a route, both teams have spawn points, and the request asked
    struct {
        uint32_t node;
        float seconds;
    } teams[BW_TEAM_COUNT]; ///< red and blue
} bw_reach_item;

/// A place where the player can stand or swim.
typedef struct {
    bw_vec3 origin; ///< of the player, whose feet are 24 lower
    float seconds;
    uint32_t node;
    bool swimming, on_mover;
} bw_reach_spot;

/// A trap, or an escape.
typedef struct {
    bw_vec3 origin; ///< of the player: in the trap, or on the last footing before the fall
    bw_view view;
    uint32_t node;
    float seconds;
} bw_reach_fault;

typedef struct {
    bw_reach_item *items; ///< every pick-up and flag, in the entities' order
    bw_reach_spot *spots; ///< soonest first
    bw_reach_fault *traps, *escapes;
    uint32_t item_count, spot_count, trap_count, escape_count;
    uint64_t ticks; ///< that were simulated
    bool partial;   ///< the budget ran out, so what has no route may not have been tried
    struct bw_route_tree *routes;
} bw_reach;

/// `level` needs its collision. Returns NULL if it was cancelled.
bw_reach *bw_reach_search(const bw_level *level, const bw_reach_request *request);
/// NULL is ignored.
void bw_reach_destroy(bw_reach *reach);

/// The index of the spot whose origin is nearest to `point`, or BW_NONE if there are none.
uint32_t bw_reach_nearest_spot(const bw_reach *reach, bw_vec3 point);

/// The spawn points of every mode of play, or of one team. Free its `items`.
bw_spawns bw_reach_spawns(const bw_level *level, bw_team team);

typedef struct {
    uint32_t ticks;
    bw_command command; ///< held for that long. Its angles steer, and jump about: a camera needs its own
} bw_route_step;

/// The player is still moving at the end of a route.
typedef struct {
    bw_vec3 start; ///< for bw_game_place in a fresh game, unless the request had `from`
    bw_route_step *steps;
    uint32_t step_count, ticks;
} bw_route;

/// `node` is that of an item, a spot, a trap or an escape. BW_NONE gives a route with no steps.
bw_route bw_reach_route(const bw_reach *reach, uint32_t node);
void bw_route_free(bw_route *route);
/// The route as a script for `replay`. Free it.
char *bw_route_script(const bw_route *route);
