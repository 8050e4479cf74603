/// A sample of the places where a player can stand.
#pragma once

#include "level/level.h"
#include "places/standing.h"

typedef BW_ARRAY(bw_vec3) bw_origins;

/// Adds to `seeds`, which may be in the air, the player origins that are reached from them and from the anchors.
/// Free the result's `items`.
bw_origins bw_flood_fill(const bw_level *level, const bw_standing *standing, bw_origins seeds);
