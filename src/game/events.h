/// What happened in a game's ticks, for whoever asks to be told. Nothing here feeds back into the game.
#pragma once

#include "base/memory.h"

#include <bspwalk/move.h>

typedef enum {
    BW_EVENT_STEP, ///< in water, a stroke
    BW_EVENT_JUMP,
    BW_EVENT_LAND,
    BW_EVENT_ENTER_WATER,
    BW_EVENT_LEAVE_WATER,
    BW_EVENT_SUBMERGE,
    BW_EVENT_PAD,
    BW_EVENT_TELEPORT,
    BW_EVENT_DOOR_START,
    BW_EVENT_DOOR_STOP,
    BW_EVENT_LIFT_START,
    BW_EVENT_LIFT_STOP,
    BW_EVENT_BUTTON,
    BW_EVENT_TARGET, ///< the entity was fired
} bw_event_kind;

typedef struct {
    bw_event_kind kind;
    uint32_t tick;   ///< the log's count of ticks when it happened
    uint32_t entity; ///< the mover, pad, teleporter or target; else BW_NONE
    // For a step or a landing.
    uint32_t surface_flags;
    uint8_t water_level;
    float speed; ///< downward
} bw_event;

/// Empty when zeroed. Its reader sets `events.count` and `ticks` to 0 when it likes, and frees `events.items`.
typedef struct {
    BW_ARRAY(bw_event) events;
    uint32_t ticks;

    uint32_t stride;         ///< milliseconds of walking since the last step
    bool on_pad, was_on_pad; ///< in this tick and the last, since a pad launches on every tick that it is touched
} bw_event_log;

/// From now on the game adds to `log`, up to BW_LIMIT_EVENTS. NULL stops that.
void bw_game_set_event_log(bw_game *game, bw_event_log *log);
