/// The viewer's window and frame clock.
#pragma once

#include "app/context.h"
#include "base/cancel.h"

typedef struct {
    bw_context context;
    double now;                     ///< when this frame began
    double last_event;              ///< when the last event came that might change the picture
    bool idle;                      ///< the last step drew nothing
    bool quit;                      ///< the user has asked to leave
    const atomic_bool *interrupted; ///< NULL, or set by SIGINT and SIGTERM
} bw_platform;

bool bw_platform_open(bw_platform *platform, uint32_t width, uint32_t height, bw_error *error);
/// Advances `now`, and returns the seconds to simulate.
double bw_platform_begin_frame(bw_platform *platform);
/// The seconds between the display's refreshes, or 0 if there is no display to ask.
double bw_platform_refresh_period(const bw_platform *platform);
