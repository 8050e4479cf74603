/// Going to areas, clusters, spawn points, locations and items.
#pragma once

#include "places/places.h"
#include "viewer/actions.h"

bool bw_go_to_place(bw_viewer *viewer, bw_place place, bw_error *error);
/// Goes to the next (1) or previous (-1) place of the current kind.
void bw_step_place(bw_viewer *viewer, int direction);
void bw_next_place_kind(bw_viewer *viewer);
