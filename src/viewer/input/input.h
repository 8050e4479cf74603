/// From keys, the mouse and a gamepad to what the player intends.
#pragma once

#include "viewer/config/settings.h"

/// The moves run from -1 to 1.
typedef struct {
    float forward, right, up;
    bool faster;
    float pitch, yaw; ///< degrees to turn by
} bw_intent;

/// Starts zeroed.
typedef struct {
    BW_ARRAY(struct bw_held_key) held;
    bool tapped[BW_HOLD_COUNT]; ///< pressed since the last tick, even if already let go
    bool captured;              ///< the mouse turns the view until this is cleared
    uint32_t modifiers;         ///< as of the event in hand; SDL knows them only as of the last in its queue
    float mouse_x, mouse_y;     ///< motion that is not yet applied
    SDL_GameController *pad;    ///< the one that was plugged in or pressed last
    BW_ARRAY(SDL_GameController *) pads;
} bw_input;

/// Takes note of any event. Returns the binding of a key that went down, unless it is one to hold, or else NULL.
const bw_binding *bw_input_handle(bw_input *input, const bw_bindings *bindings, const SDL_Event *event);

/// What was asked for in the last `seconds`. Takes the mouse's motion, but leaves taps until bw_input_ticked.
bw_intent bw_input_take(bw_input *input, const bw_settings *settings, double seconds);
/// Says that a tick has seen the intent.
void bw_input_ticked(bw_input *input);

/// Whether moving the mouse turns the view.
bool bw_input_looking(const bw_input *input);

/// Lets go of the mouse and of every key.
void bw_input_release(bw_input *input);
void bw_input_free(bw_input *input);
