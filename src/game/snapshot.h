/// The changing part of a level, as the simulation hands it to whatever draws.
#pragma once

#include "bsp/placement.h"

typedef struct {
    const bw_placement *placements;
    uint32_t placement_count;
    /// One for each area. Two areas are joined, through open doors, if theirs are equal. NULL joins them all.
    const uint32_t *area_groups;
} bw_snapshot;
