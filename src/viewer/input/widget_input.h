/// Turns SDL's events into the widgets' input.
#pragma once

#include "ui/widgets.h"
#include "viewer/actions.h"

#include <SDL.h>

/// Tracks the pointer. True for a left click or a turn of the wheel over a widget, which nothing else may see.
bool bw_feed_widgets(bw_viewer *viewer, const SDL_Event *event);

typedef enum { BW_FIELD_IGNORED, BW_FIELD_TAKEN, BW_FIELD_CHANGED } bw_field_result;

/// For the `handle` of a panel that `takes_text`, after its own keys. It takes every key that goes down, except Esc,
/// the function keys, and the chords that open a panel or quit.
bw_field_result bw_edit_field(bw_viewer *viewer, bw_field *field, const SDL_Event *event);

/// Up, Down, PageUp and PageDown move the selection among `count` items. True if it was one of them.
bool bw_steer_list(bw_list *list, uint32_t count, const SDL_Event *event);
