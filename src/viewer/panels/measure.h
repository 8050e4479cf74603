/// The ruler (ruler.c), and the trail and stopwatch on screen (trail.c).
#pragma once

#include "inspect/snap.h"
#include "ui/widgets.h"
#include "viewer/actions.h"

#include <SDL.h>

/// Off when zeroed.
typedef struct {
    bool on, no_snap;
    bw_vec3 ends[2];
    uint32_t end_count;
    bw_snap aim; ///< where a click would put an end
} bw_ruler;

void bw_toggle_ruler(bw_viewer *viewer);
bool bw_ruler_is_on(const bw_viewer *viewer);
/// Sees events while no panel is open. True if it consumed one.
bool bw_handle_ruler(bw_viewer *viewer, const SDL_Event *event);
/// Puts the next end under the pointer, or the crosshair. A third starts again.
void bw_place_ruler_end(bw_viewer *viewer);
/// Aims, and adds the ruler's lines to the frame.
void bw_outline_ruler(bw_viewer *viewer);
/// Its ends, and a card cut from the top of `room`.
void bw_draw_ruler(bw_viewer *viewer, bw_rect *room);

void bw_toggle_trail(bw_viewer *viewer);
bool bw_trail_is_shown(const bw_viewer *viewer);
void bw_erase_trail(bw_viewer *viewer);
void bw_step_back(bw_viewer *viewer);
/// Readies the stopwatch, stops it, or puts it away.
void bw_press_stopwatch(bw_viewer *viewer);
const char *bw_stopwatch_state(const bw_viewer *viewer);
/// Adds the trail's lines to the frame.
void bw_outline_trail(bw_viewer *viewer);
/// The jumps' labels, and a card cut from the top of `room`.
void bw_draw_trail(bw_viewer *viewer, bw_rect *room);

/// Cuts a covered card from the top of `room`, in the middle, and returns its inside.
bw_rect bw_draw_tool_card(bw_widgets *widgets, bw_rect *room, float width, float height);
/// A button cut from the right of `row`.
bool bw_tool_button(bw_widgets *widgets, bw_rect *row, const char *text);
