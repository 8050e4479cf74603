/// Replay scripts, with a step on each line: `start x y z` or `TICKS forward right up pitch yaw`.
#pragma once

#include "app/lines.h"
#include "game/game.h"

typedef struct {
    bool starts;
    bw_vec3 origin;
    uint32_t ticks;
    bw_command command;
} bw_replay_step;

/// Reads the current line.
bool bw_read_replay_step(const bw_lines *lines, bw_replay_step *read, bw_error *error);
