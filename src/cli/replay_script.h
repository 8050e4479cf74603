/// Replay scripts, with a step on each line: `start x y z` or `TICKS forward right up pitch yaw`.
#pragma once

#include "game/game.h"

typedef struct {
    bool starts;
    bw_vec3 origin;
    uint32_t ticks;
    bw_command command;
} bw_replay_step;

typedef BW_ARRAY(bw_replay_step) bw_replay_script;

/// A NULL path means standard input. Free the `items`, after a failure too.
bool bw_read_replay_script(const char *path, bw_replay_script *steps, bw_error *error);
