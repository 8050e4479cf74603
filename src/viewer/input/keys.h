/// Keys, mouse buttons, the wheel and gamepad buttons as one set of named key codes.
#pragma once

#include "base/text.h"

#include <SDL.h>

/// A code is an SDL scancode, or one of these.
enum {
    BW_KEY_MOUSE = SDL_NUM_SCANCODES, ///< plus SDL's number for the button
    BW_KEY_WHEEL_UP = BW_KEY_MOUSE + 256,
    BW_KEY_WHEEL_DOWN,
    BW_KEY_PAD, ///< plus SDL's number for the button
};

enum { BW_CTRL = 1, BW_ALT = 2, BW_SHIFT = 4 };

typedef struct {
    uint32_t code, modifiers;
} bw_key;

/// A key going down or coming up. The wheel only ever goes down.
typedef struct {
    bw_key key;        ///< with Ctrl held, a letter's code follows the keyboard's layout
    uint32_t position; ///< the code of the physical key
    bool down, repeated;
} bw_key_event;

/// False for other kinds of event. Only a keyboard's strokes have modifiers.
bool bw_to_key_event(const SDL_Event *event, bw_key_event *key_event);

/// The position of the key or button that went down, or 0 for any other event.
uint32_t bw_pressed_key(const SDL_Event *event);

/// Reads names such as "W", "Ctrl+1", "LeftShift", "RightClick" and "PadA", in any case.
bool bw_key_parse(bw_text name, bw_key *key);

/// Adds the key's name as it is printed on the user's own keyboard.
void bw_key_describe(bw_key key, bw_buffer *text);

/// Adds the key's name as bw_key_parse reads it.
void bw_key_spell(bw_key key, bw_buffer *text);

static inline bool bw_key_equal(bw_key a, bw_key b)
{
    return a.code == b.code && a.modifiers == b.modifiers;
}
