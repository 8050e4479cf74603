/// Turns keys, the mouse and a gamepad into a frame's movement and turning (Quake III: cl_input.c).
#pragma once

#include "viewer/config/settings.h"

/// The moves run from -1 to 1.
typedef struct {
    float forward, right, up;
    bool faster;
    float pitch, yaw; ///< degrees to turn by
} bw_player_input;

/// Starts zeroed.
typedef struct {
    BW_ARRAY(struct bw_held_key) held;
    bool tapped[BW_HOLD_COUNT]; ///< pressed since the last tick, even if already let go
    bool captured;              ///< the mouse turns the view until this is cleared
    uint32_t modifiers;         ///< as of the current event; SDL_GetModState is ahead by the whole queue
    float mouse_x, mouse_y;     ///< motion that is not yet applied
    SDL_GameController *pad;    ///< the one that was plugged in or pressed last
    BW_ARRAY(SDL_GameController *) pads;
} bw_input;

/// Records any event. Returns the binding of a key that went down, unless it is one to hold, or else NULL.
const bw_binding *bw_input_handle(bw_input *input, const bw_bindings *bindings, const SDL_Event *event);

/// What was asked for in the last `seconds`. Takes the mouse's motion, but leaves taps until bw_input_ticked.
bw_player_input bw_input_take(bw_input *input, const bw_settings *settings, double seconds);
/// Clears the taps, once a tick has seen them.
void bw_input_ticked(bw_input *input);

/// Whether moving the mouse turns the view.
bool bw_input_looking(const bw_input *input);

/// Releases the mouse and every key.
void bw_input_release(bw_input *input);
void bw_input_free(bw_input *input);
