/// Packs the map on screen in the background, as `bspwalk pack` does.
#pragma once

#include "viewer/actions.h"

/// If the map has no levelshot, the view on screen becomes it.
void bw_start_packing(bw_viewer *viewer);
/// Reports the result once there is one. With `cancel`, it ends the work and waits for that.
void bw_finish_packing(bw_viewer *viewer, bool cancel);
