/// An inline model's position and orientation.
#pragma once

#include "base/vec.h"

#include <stdint.h>

/// Where an inline model stands now.
typedef struct {
    uint32_t model, entity;
    bw_vec3 origin, angles;
} bw_placement;
