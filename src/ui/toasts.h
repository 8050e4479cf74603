/// Short messages that fade by themselves.
#pragma once

#include "base/notes.h"
#include "ui/canvas.h"

enum { BW_MAX_TOASTS = 4 };

typedef struct {
    bw_severity severity;
    double ends;
    char text[400];
} bw_toast;

/// Newest first. Empty when zeroed.
typedef struct {
    bw_toast items[BW_MAX_TOASTS];
    uint32_t count;
    bool fresh; ///< one was added since the last update
} bw_toasts;

/// A note replaces the note before it; warnings and errors stack up, and stay longer.
void bw_toasts_add(bw_toasts *toasts, bw_severity severity, const char *text, double now);

/// Drops those whose time is up. Returns whether they look different from the last time that this was called.
bool bw_toasts_update(bw_toasts *toasts, double now);

/// Stacks them at the bottom of `room`, and takes their place from it.
void bw_draw_toasts(bw_canvas *canvas, bw_rect *room, const bw_toasts *toasts, double now);
