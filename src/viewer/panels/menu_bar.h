/// The menu bar, which is made from bw_actions and shows while the pointer is free.
#pragma once

#include "ui/widgets.h"
#include "viewer/actions.h"

#include <SDL.h>

typedef struct {
    const char *open; ///< the heading whose menu is down, or NULL
    bool by_hover;    ///< the pointer moved to that heading, so a click on it must not close it
    bw_list list;
    const bw_action *chosen; ///< it runs after the frame, since it may change what is being drawn
    uint32_t number;
} bw_menu_bar;

/// Before the rest of the UI: makes room for the bar, and keeps the pointer from what lies under a menu.
void bw_begin_menu_bar(bw_viewer *viewer);
/// After the rest of the UI.
void bw_draw_menu_bar(bw_viewer *viewer);
void bw_run_menu_choice(bw_viewer *viewer);
/// The keys of an open menu. True if it consumed the event.
bool bw_handle_menu_bar(bw_viewer *viewer, const SDL_Event *event);

/// Where a heading is, and a row of the open menu. Either is empty if there is no such thing.
bw_rect bw_menu_heading_rect(bw_viewer *viewer, const char *heading);
bw_rect bw_menu_action_rect(const bw_viewer *viewer, const bw_action *action);
