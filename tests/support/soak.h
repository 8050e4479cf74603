/// Random walks with no entities, with every tick checked against the brushes by brute force.
#pragma once

#include "base/random.h"
#include "game/game.h"
#include "level/level.h"

typedef struct {
    uint64_t ticks;   ///< that began outside every solid brush
    uint64_t inside;  ///< of those, how many ended in one
    uint64_t through; ///< and how many went in at one side of one and out at an opposite side
} soak_result;

/// Changes `command` now and then, as a restless player would.
void vary_command(bw_command *command, bw_random *random);

/// Adds to `result`, and describes each fault on standard error. The level needs its collision.
void soak(const bw_level *level, bw_body body, uint64_t ticks, uint64_t seed, soak_result *result);
