/// The overview panel's state.
#pragma once

#include "scene/frame.h"
#include "viewer/actions.h"

typedef struct {
    bw_bounds played; ///< the whole plan
    bw_bounds shown;  ///< the part in the window; its top is the height of the cut
    bool no_icons;
    bool runs;             ///< a click runs there by a route, as it does with Shift
    bool pressed, dragged; ///< the left button went down on the plan, and has since moved too far for a click
    float grip_x, grip_y;  ///< where the pointer holds the plan, in points
} bw_overview;

/// Draws a minimap into the bound frame buffer: what the overview shows if it is open, and else the whole level. It
/// starts the canvas afresh.
void bw_draw_minimap_picture(bw_viewer *viewer);
