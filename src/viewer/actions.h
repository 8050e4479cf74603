/// Everything that a key or a menu can do. The menu bar, the settings file and the help panel are made from this one
/// table.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct bw_viewer bw_viewer;
typedef struct bw_panel bw_panel;

/// Actions that last while a key is held (Quake III: the +commands).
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
    const char *name;  ///< `key.NAME` in the settings file, so it must never change
    const char *group; ///< its heading in the menu bar and the help. Keep the rows of a group together
    const char *text;
    const char *keys; ///< the defaults, separated by spaces; may be empty
    /// An action has one of hold, overlays, panel, run, step and run_numbered.
    bw_hold hold;
    uint32_t overlays;     ///< bits of bw_frame.overlays to toggle
    const bw_panel *panel; ///< to toggle
    void (*run)(bw_viewer *viewer);
    void (*step)(bw_viewer *viewer, int direction);
    int direction;                                            ///< 1 or -1
    void (*run_numbered)(bw_viewer *viewer, uint32_t number); ///< told which of its keys was pressed, from 1
    bool without_level;                                       ///< it may run before the first level has loaded
    bool no_menu; ///< it means nothing in a menu; those to hold are left out anyway
    /// For the menu, and both may be NULL. Overlays and panels need neither.
    bool (*is_on)(const bw_viewer *viewer);
    const char *(*state)(const bw_viewer *viewer); ///< which choice a cycle is at; its menu stays open
} bw_action;

extern const bw_action bw_actions[];
extern const uint32_t bw_action_count;

/// `number` says which of its keys was pressed, from 1.
void bw_run_action(bw_viewer *viewer, const bw_action *action, uint32_t number);
