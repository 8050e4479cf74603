/// The window inside the test's own process, where its state can be read. Give each test close_window as tear-down.
#pragma once

#include "support/app/display.h"
#include "support/app/picture.h"
#include "viewer/viewer.h"

#define step_until(viewer, condition)                                 \
    for (double start = bw_os_seconds(); step(viewer), !(condition);) \
    be_patient(start, #condition)

void step(bw_viewer *viewer);

/// Returns when every image has come. The map's own folder is its only game.
bw_viewer *open_map(void **state, const char *map);
bw_viewer *open_on(void **state, builder *level);
int close_window(void **state);

/// Presses and lets go of a key, and takes a step.
void tap(bw_viewer *viewer, SDL_Scancode key, SDL_Keymod modifiers);

/// With lines ended by LF, also on Windows.
const char *clipboard_text(void);

/// The level as the window draws it now, without the overlay.
picture level_picture(bw_viewer *viewer);
