/// The point of an area or cluster that is farthest from any obstacle.
#pragma once

#include "collision/collision.h"
#include "places/leaf_hulls.h"

/// Less clearance than this counts as none.
#define BW_MIN_CLEARANCE 0.125

typedef struct {
    bool found;
    bw_vec3 point;
    double clearance;
    bool proven;     ///< no point has 2% more; false only if the search ran into its limit
    uint32_t pieces; ///< how many it examined
} bw_roomiest_result;

/// The true distance to the nearest solid or player-clip brush or patch of the world; 0 inside one. With none at all,
/// it is BW_LIMIT_COORDINATE.
double bw_clearance(const bw_collision *world, bw_vec3 point);

/// Examines at most `most_pieces` beyond one for each leaf hull. BW_ROOMIEST_BUDGET is ample for every real map.
bw_roomiest_result bw_roomiest(const bw_bsp *bsp, const bw_collision *world, const bw_region *region,
                               uint32_t max_pieces);

enum { BW_ROOMIEST_BUDGET = 400000 };
