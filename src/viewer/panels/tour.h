/// The guided tour in the window. It plays in the session's own game while its panel is open.
#pragma once

#include "base/thread.h"
#include "tour/tour.h"
#include "ui/canvas.h"
#include "viewer/actions.h"

/// A session's. The tour is planned once, on a thread, when it is first wanted.
typedef struct {
    bw_tour *tour;
    bw_thread *planner;
    bw_tour_player player; ///< it has a game only while it plays
    double seconds;
} bw_touring;

extern const bw_panel bw_tour_panel;

/// Whether the tour has the camera and the game for this frame.
bool bw_advance_tour(bw_viewer *viewer, double seconds);

/// At the bottom, in the middle.
void bw_draw_tour_button(bw_viewer *viewer, bw_rect *room);
