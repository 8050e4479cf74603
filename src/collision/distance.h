/// True distances from a point to the world's brushes and patches, as they collide.
#pragma once

#include "base/polygon.h"
#include "collision/collision.h"

/// A *convex* is a brush, or a facet of a patch.
typedef struct {
    uint32_t convex; ///< BW_NONE if there is none within reach
    double distance; ///< 0 inside it; the reach, if there is none
} bw_nearest;

bw_nearest bw_nearest_convex(const bw_collision *world, bw_dvec3 point, double reach, uint32_t mask);

double bw_distance_to_convex(const bw_collision *world, uint32_t convex, bw_dvec3 point);

/// Every model's. The brushes come first, by their own numbers.
uint32_t bw_convex_count(const bw_collision *world);

typedef struct {
    bw_hit_kind kind;
    uint32_t index; ///< of the brush, or of the patch's face
} bw_convex_owner;

bw_convex_owner bw_convex_owner_of(const bw_collision *world, uint32_t convex);

/// The convex is what lies behind all of its sides. A facet lies in its first.
uint32_t bw_convex_plane_count(const bw_collision *world, uint32_t convex);
bw_dplane bw_convex_dplane(const bw_collision *world, uint32_t convex, uint32_t side);
/// The side's outline. False if it has next to no area, as a bevel has.
bool bw_convex_side_polygon(const bw_collision *world, uint32_t convex, uint32_t side, bw_polygon *polygon);
