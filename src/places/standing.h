/// Finds standing spots: walkable ground, clear of triggers, movers and hazards.
#pragma once

#include "bsp/entities.h"
#include "collision/collision.h"
#include "places/leaf_hulls.h"

typedef struct {
    const bw_bsp *bsp;
    const bw_collision *world;
    BW_ARRAY(bw_vec3) anchors;       ///< where the author put spawn points and items
    BW_ARRAY(bw_placement) triggers; ///< those that hurt, throw or teleport
    BW_ARRAY(bw_bounds) movers;      ///< the swept bounds of each solid model
    uint32_t movers_left_out;        ///< those past BW_LIMIT_MOVERS
} bw_standing;

/// `bsp` and `world` must outlive it.
bw_standing bw_standing_create(const bw_bsp *bsp, const bw_entities *entities, const bw_collision *world);
void bw_standing_free(bw_standing *standing);

/// Lets a player fall from `start`, or from a little above it. False unless they land on walkable ground where they
/// fit, outside lava, slime and every mover and harmful trigger.
bool bw_drop_to_floor(const bw_standing *standing, bw_vec3 start, bw_vec3 *origin);

/// The best player origin in the region: roomy, and near the anchors.
bool bw_standing_spot_in(const bw_standing *standing, const bw_region *region, bw_vec3 *origin);

/// The best one from which `point` is in sight, about `gap` away from it.
bool bw_standing_spot_near(const bw_standing *standing, bw_vec3 point, float gap, bw_vec3 *origin);

/// The yaw of the longest open view.
float bw_longest_view_yaw(const bw_collision *world, bw_vec3 eye);
