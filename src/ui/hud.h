/// HUD widgets. Each cuts its rectangle out of `room`, which starts as bw_screen_rect,
/// so those that are drawn later keep clear of it.
#pragma once

#include "ui/theme.h"

typedef struct {
    bw_pen pen;
    char text[96];
} bw_label;

/// Free its `items`.
typedef BW_ARRAY(bw_label) bw_labels;

/// Text that is too long is cut, and control characters are replaced.
void bw_labels_add(bw_labels *labels, bw_pen pen, const char *format, ...) BW_PRINTF(3, 4);

enum { BW_FRAME_HISTORY = 120 };

/// The latest frames' times, in milliseconds. Empty when zeroed.
typedef struct {
    float times[BW_FRAME_HISTORY];
    uint32_t count;
} bw_frame_times;

void bw_frame_times_add(bw_frame_times *history, float milliseconds);
/// Over about the last half second.
float bw_frame_times_mean(const bw_frame_times *history);

/// At the bottom left, with `tip` at the right. The last labels are left out if there is no room.
void bw_draw_status(bw_canvas *canvas, bw_rect *room, const bw_labels *labels, bw_key_tip tip);

/// Across the top: an error that lasts.
void bw_draw_error_banner(bw_canvas *canvas, bw_rect *room, const char *title, const char *message);

/// At the top left: a graph, then `rows`, which are names and values in turn.
void bw_draw_statistics(bw_canvas *canvas, bw_rect *room, const bw_frame_times *history, const bw_labels *rows);

/// At the top right: states that someone might forget they are in.
void bw_draw_badges(bw_canvas *canvas, bw_rect *room, const bw_labels *badges);

/// At the bottom, in the middle: tips for a newcomer.
void bw_draw_hint(bw_canvas *canvas, bw_rect *room, const bw_key_tip *tips, uint32_t count);

/// At the bottom, in the middle. A negative `fraction` means that the end is unknown, and `seconds` then moves the bar.
void bw_draw_progress(bw_canvas *canvas, bw_rect *room, const char *text, float fraction, double seconds);

void bw_draw_crosshair(bw_canvas *canvas);
