/// Choosing a map's default view, for its levelshot.
#pragma once

#include "render/renderer.h"

/// The frame's own view, unless that is mostly wall, sky or darkness and a spawn point offers a much better one.
/// Draws small trial pictures, so it changes the bound frame buffer.
bw_view bw_choose_levelshot(const bw_scene *scene, bw_renderer *renderer, bw_frame frame);
