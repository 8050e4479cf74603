/// A plan of the level from above.
#pragma once

#include "scene/scene.h"

/// Fits the part of the level that is played in, and cuts away what is above the highest player's head.
bw_bounds bw_overview_bounds(const bw_scene *scene);

/// Adds the lines that make a plan easy to read: the walls and ledges below the cut, which are edge-on from above.
void bw_debug_overview_edges(bw_debug_draw *debug, const bw_scene *scene, float cut);
