/// True distances to convexes, worked out from their planes.
#pragma once

#include "base/dvec.h"
#include "collision/world.h"

/// The convex's nearest point to `point`, which is `point` itself if that is inside. False if the sides enclose
/// nothing.
bool bw_closest_point_on_convex(const bw_collision *world, const bw_convex *convex, bw_dvec3 point, bw_dvec3 *nearest);
