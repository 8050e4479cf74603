/// The changing part of a level, as the game hands it to whatever draws.
#pragma once

#include "base/vec.h"

#include <stdint.h>

/// Where an inline model stands now.
typedef struct {
    uint32_t model, entity;
    bw_vec3 origin, angles;
} bw_placement;

typedef struct {
    const bw_placement *placements;
    uint32_t placement_count;
    /// One for each area. Two areas are joined, through open doors, if theirs are equal. NULL joins them all.
    const uint32_t *area_groups;
} bw_arrangement;
