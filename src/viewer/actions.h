/// Everything that a key can do. The settings file and the help panel are both made from this one table.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct bw_viewer bw_viewer;

/// What lasts while a key is held.
typedef enum {
    BW_HOLD_NOTHING,
    BW_HOLD_FORWARD,
    BW_HOLD_BACK,
    BW_HOLD_LEFT,
    BW_HOLD_RIGHT,
    BW_HOLD_UP,
    BW_HOLD_DOWN,
    BW_HOLD_FASTER,
    BW_HOLD_LOOK,
    BW_HOLD_COUNT,
} bw_hold;

typedef struct {
    const char *name; ///< `key.NAME` in the settings file, so it is kept for good
    const char *group, *text;
    const char *keys; ///< the defaults, parted by spaces
    /// An action has one of these three.
    bw_hold hold;
    void (*run)(bw_viewer *window);
    void (*run_numbered)(bw_viewer *window, uint32_t number); ///< told which of its keys was pressed, from 1
    bool without_level;                                       ///< it may run before the first level has loaded
} bw_action;

extern const bw_action bw_actions[];
extern const uint32_t bw_action_count;
