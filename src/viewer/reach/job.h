/// A search for routes on a thread of its own.
#pragma once

#include "base/thread.h"
#include "viewer/reach/floor_map.h"

typedef struct {
    enum {
        BW_SEEK_FLOOR,  ///< one quick pass, and a floor map
        BW_SEEK_FAULTS, ///< the whole search, and a floor map
        BW_SEEK_ITEM,   ///< a route to `entity`
        BW_SEEK_POINT,  ///< a route to where the player's origin is near `point`
    } kind;
    bool from_player; ///< otherwise from the spawn points
    uint32_t entity;
    bw_vec3 point;
} bw_reach_goal;

typedef struct {
    const bw_level *level;
    bw_rules rules;
    bw_reach_goal goal;
    bw_saved_game *from; ///< NULL for the spawn points
    bw_thread *thread;
    atomic_bool cancel;
    atomic_bool done; ///< the thread owns all that follows until this is set

    bw_reach *reach;
    bw_floor_map floor;
    uint32_t node;  ///< at the item or the point; BW_NONE if no route was found
    bw_needs needs; ///< of an item with none
} bw_reach_job;

/// Returns at once. `game` is copied, and `level` must outlive the job.
bw_reach_job *bw_reach_job_start(const bw_level *level, const bw_game *game, bw_rules rules, bw_reach_goal goal);
/// Cancels it, waits for it, and leaves NULL. NULL is ignored.
void bw_reach_job_destroy(bw_reach_job **job);
