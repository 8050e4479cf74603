/// The inside of a search.
///
/// It is Dijkstra's algorithm over saved games. A *move* is a short run of real ticks, such as a step or a jump, and a
/// *node* is the game that a move left. Nodes are told apart by a *key*, which is the player's cell with the state of
/// the switches nearby, and the cheapest to arrive at a key is kept. A *place* is a key without the switches.
#pragma once

#include "base/random.h"
#include "base/thread.h"
#include "game/state.h"
#include "reach/reach.h"

/// Costs are in ticks. Each of these outweighs any route's length, and the second outweighs the first.
enum { BW_COST_OF_GRAZING = 1 << 22, BW_COST_OF_NEEDS = 1 << 24 };

typedef BW_ARRAY(uint32_t) bw_index_list;
typedef BW_ARRAY(bw_route_step) bw_step_list;

/// What a route has built up that the game's own state lacks.
typedef struct {
    uint32_t ticks;
    uint32_t submerged;            ///< ticks since the last breath
    uint32_t next_hurt, next_burn; ///< the ticks from which a trigger, and lava or slime, can hurt again
    uint32_t pad;                  ///< the entity that threw the player in the last tick, or BW_NONE
    uint32_t powered_at;           ///< the tick at which haste or flight was touched
    uint32_t penalty;              ///< added to the cost, for what makes a route less natural
    float yaw;                     ///< of the last tick
    float damage;
    bw_needs needs;
} bw_trip;

typedef enum { BW_ON_FLOOR, BW_ON_MOVER, BW_IN_WATER, BW_ON_LADDER, BW_IN_AIR } bw_footing;

/// Four bytes in which a game's state differs from a fresh game's.
typedef struct {
    uint32_t index, value;
} bw_state_word;

typedef struct {
    uint32_t parent; ///< BW_NONE at a start
    uint32_t place;  ///< the first node of its place; BW_NONE if it only ends a route to an item or out of the level
    uint32_t cost;
    uint32_t ticks_left; ///< an estimate, in a guided search
    bw_trip trip;
    bw_vec3 origin;
    bw_footing footing;
    uint32_t switches; ///< from bw_switch_state
    bool settled;      ///< its moves have been tried, and no other can replace it
    bool at_border;    ///< beside a drop or a ledge
    bool at_wall;
    bool can_die;         ///< a move from it was hurt, or left the level
    uint32_t variants;    ///< of a place's first node: how many nodes the place has
    bw_route_step *steps; ///< from the parent
    bw_state_word *words;
    uint32_t step_count, word_count;
} bw_search_node;

typedef BW_ARRAY(bw_search_node) bw_search_nodes;

struct bw_route_tree {
    bw_search_nodes nodes;
};

/// An item that is sought.
typedef struct {
    bw_reach_item item;
    uint32_t cost; ///< of `item.node`; UINT32_MAX with none
    bool wanted, changes_movement;
} bw_goal;

/// A button, trigger or shootable door, with what it sets off.
typedef struct {
    uint32_t entity;
    bw_index_list chain; ///< the entities with a state that it leads to, and itself
    bw_vec3 centre;
    bw_bounds movers; ///< all that they sweep
} bw_switch;

/// The space that an entity takes. For a platform that moves by itself, it is what one stretch of its way sweeps.
typedef struct {
    uint32_t entity;
    bw_bounds bounds;
} bw_reach_volume;

/// The entities that the search has to know of.
typedef struct {
    BW_ARRAY(bw_switch) switches;
    BW_ARRAY(bw_reach_volume) tracks;
    BW_ARRAY(bw_reach_volume) volumes; ///< triggers and buttons
    bw_index_list pads, slow_hurts, random_destinations;
    float bottom; ///< there is nothing to land on or to touch below this
} bw_features;

typedef enum { BW_ARRIVAL_NODE, BW_ARRIVAL_LINK, BW_ARRIVAL_ITEM, BW_ARRIVAL_ESCAPE } bw_arrival_kind;

/// What a worker found, to be merged into the graph.
typedef struct {
    bw_arrival_kind kind;
    uint32_t index; ///< the node of a link, or the goal
    uint64_t key, place_key;
    bw_search_node node;
} bw_arrival;

typedef struct bw_search bw_search;

/// One thread's game. During a batch it changes nothing else.
typedef struct {
    const bw_search *search;
    bw_game *game;
    uint32_t from; ///< the node that the game was restored to
    bw_trip trip;
    bw_step_list steps; ///< since then
    bw_vec3 last_footing;
    float damage_at_footing;
    bool thrown; ///< by a pad or a teleporter, in the last tick

    bw_index_list near_goals; ///< those that can be touched from close to `near_centre`
    bw_vec3 near_centre;

    // Of the current job.
    BW_ARRAY(bw_arrival) arrivals;
    bool at_border, at_wall, can_die;
    uint64_t ticks;
} bw_walker;

typedef struct {
    uint64_t key; ///< 0 in an empty slot
    uint32_t node;
} bw_key_slot;

typedef struct {
    uint32_t from, to, ticks;
} bw_place_link;

/// The links into each place, as ranges of `links`.
typedef struct {
    uint32_t *first;
    bw_place_link *links;
} bw_links_in;

/// A binary heap of priority << 32 | node.
typedef BW_ARRAY(uint64_t) bw_node_queue;

struct bw_search {
    const bw_level *level;
    bw_reach_request request;
    bw_game *fresh; ///< never ticked
    bw_spawns spawns;
    bw_features features;
    BW_ARRAY(bw_goal) goals;
    bool follows_switches_far; ///< a switch counts wherever the player is, and not just near it
    bool finds_faults, keeps_links;

    const bw_search *guide;     ///< an earlier search, or NULL
    const uint32_t *ticks_left; ///< from each of its places to the one item that is wanted
    float yaw_offset;           ///< turns every step, which gives other routes

    bw_search_nodes nodes;
    bw_key_slot *slots; ///< an open-addressed table of keys and of places' keys
    uint32_t slot_count, used_slots;
    bw_node_queue queue;
    BW_ARRAY(bw_place_link) links;
    bw_index_list escapes;

    bw_walker *walkers[BW_MAX_WORKERS];
    uint64_t ticks, bytes;
    bool partial;
};

// reach.c

bw_search bw_search_create(const bw_level *level, const bw_reach_request *request);
void bw_search_explore(bw_search *search);
void bw_search_free(bw_search *search);

// features.c

bw_features bw_features_find(const bw_game *game);
void bw_features_free(bw_features *features);
/// A hash of the switches that are at work near the player, and of whether each has finished opening; 0 with none.
uint32_t bw_switch_state(const bw_search *search, const bw_game *game);
bool bw_switch_is_opening(const bw_search *search, const bw_game *game);
/// The distance between two boxes.
float bw_bounds_gap(bw_bounds a, bw_bounds b);

// goals.c

void bw_find_goals(bw_search *search);
/// Offers a route to each item that the player touches.
void bw_touch_goals(bw_walker *walker);
bool bw_goal_is_missing(const bw_goal *goal);
/// How far the player's origin is inside the box from which the item is picked up; negative outside it.
float bw_touch_depth(bw_vec3 player, bw_vec3 item);

// graph.c

typedef void bw_job_function(bw_walker *walker, uint32_t node, uint64_t argument);

typedef struct {
    bw_job_function *run;
    uint32_t node;
    uint64_t argument;
} bw_search_job;

typedef BW_ARRAY(bw_search_job) bw_search_jobs;

/// Runs the jobs on all cores, merges what they find in their order, and empties the list.
void bw_run_search_jobs(bw_search *search, bw_search_jobs *jobs);
/// Expands nodes, cheapest first, until none that costs less than `limit` is left.
void bw_flood(bw_search *search, uint32_t limit);
/// BW_NONE if no node has the key.
uint32_t bw_node_with_key(const bw_search *search, uint64_t key);
/// Whether it was cancelled, or has spent its budget.
bool bw_search_stopped(const bw_search *search);

void bw_queue_push(bw_node_queue *queue, uint32_t priority, uint32_t node);
uint32_t bw_queue_pop(bw_node_queue *queue);
/// The first node's priority, or UINT32_MAX with none.
uint32_t bw_queue_lowest(const bw_node_queue *queue);

bw_links_in bw_links_in_create(const bw_search *search);
void bw_links_in_free(bw_links_in *links);

// walker.c

bw_walker *bw_walker_create(const bw_search *search);
void bw_walker_destroy(bw_walker *walker);
/// Restores the node's game, or with BW_NONE the fresh one.
void bw_walker_restore(bw_walker *walker, uint32_t node);
/// False if the player died, or left the level.
bool bw_walker_tick(bw_walker *walker, bw_command command);
bw_footing bw_walker_footing(const bw_walker *walker);
uint32_t bw_trip_cost(const bw_trip *trip);
/// The key of a player who is at `origin`, and otherwise as now.
uint64_t bw_walker_key(const bw_walker *walker, bw_vec3 origin, uint32_t switches);
/// The key of a player who stands there on a floor that is still.
uint64_t bw_floor_key(bw_vec3 origin, uint32_t switches);
/// The side of the cell that the player is in.
float bw_walker_cell_size(const bw_walker *walker);
/// Offers the game as a node. Returns whether its key was new.
bool bw_walker_arrive(bw_walker *walker);
/// Offers the route so far, to an item or out of the level.
void bw_walker_end_route(bw_walker *walker, bw_arrival_kind kind, uint32_t goal, uint32_t cost);
/// Notes that the node can be reached in so many ticks more.
void bw_walker_link(bw_walker *walker, uint32_t node, uint32_t ticks);

// moves.c

typedef enum {
    BW_AIR_HOLD,  ///< the same keys as on the ground
    BW_AIR_BRAKE, ///< against the velocity, to drop straight down
    BW_AIR_TURN,  ///< towards `air_yaw`
    BW_AIR_AIM,   ///< so as to come down on `target`
} bw_air_steering;

/// Holds `command` until the player has gone `distance` and has a footing, or is blocked or thrown.
typedef struct {
    bw_command command;
    float distance;
    bool jumps; ///< at an edge or a wall, or else after `distance`
    bool crouches_in_air;
    bool avoids_falls; ///< gives up at a drop
    bool forecasts;    ///< gives up if a flight is forecast to find nothing new
    bw_air_steering steering;
    uint32_t steering_delay; ///< ticks in the air before it begins
    float air_yaw;
    bw_vec3 target;
} bw_move;

typedef struct {
    bool arrived;        ///< the player is alive, and may go on
    bool fell;           ///< from higher than stairs, or into harm
    float safe_distance; ///< how far the player had a footing, unhurt
} bw_move_result;

bw_move_result bw_make_move(bw_walker *walker, const bw_move *move);
/// These return false if the player died.
bool bw_brake(bw_walker *walker);
bool bw_stand(bw_walker *walker, uint32_t ticks);
bool bw_wait_for_new_key(bw_walker *walker);
/// Waits until the platform is near, and jumps on. False too if it never came.
bool bw_board(bw_walker *walker, uint32_t entity);
/// In whole degrees, which keeps scripts short.
float bw_yaw_towards(bw_vec3 from, bw_vec3 to);

/// The move's input in the air, for a player who need not be the game's. `held` is the last input.
bw_command bw_steer(const bw_game *game, const bw_player *player, const bw_move *move, bw_command held);

// forecast.c

typedef struct {
    bool finds_nothing; ///< it kills, or ends at a known node, to which a link was added
    float end_height;
} bw_forecast;

/// For a player who has been in the air for `air_ticks` of the move.
bw_forecast bw_forecast_flight(bw_walker *walker, const bw_move *move, uint32_t air_ticks);

// expand.c

/// Tries the moves that the node's surroundings call for.
bw_job_function bw_expand_node;

// retry.c

/// Tries random runs of moves from borders, round missing items and in traps, and floods whatever they open.
/// `with_needs` is for after the flood that allows shots.
void bw_search_harder(bw_search *search, bool with_needs);

// faults.c

/// The settled nodes from which no known way leads to a start or to death. Free its `items`.
bw_index_list bw_trapped_nodes(const bw_search *search);
/// Fills in the traps and the escapes.
void bw_report_faults(const bw_search *search, bw_reach *reach);

// guided.c

/// Finds the teams' routes to flags, and replaces routes that another engine's rounding could break.
void bw_search_for_items_again(bw_search *search);

// route.c

bw_route bw_route_to(const bw_search_nodes *tree, uint32_t node);

bool bw_same_command(bw_command a, bw_command b);
