#include "viewer/platform.h"

#include "base/os.h"
#include "game/game.h"

bool bw_platform_open(bw_platform *platform, uint32_t width, uint32_t height, bw_error *error)
{
    // SDL's defaults suit a game that has the screen to itself; this is a tool that sits beside an editor.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!bw_context_open(&platform->context, "bspwalk", width, height, error))
        return false;
    SDL_StopTextInput(); // or an input method may swallow the keys
    platform->now = bw_os_seconds();
    return true;
}

double bw_platform_begin_frame(bw_platform *platform)
{
    const double longest_frame = 0.5; // after a stall, the rest of the time is dropped
    double previous = platform->now;
    platform->now = bw_os_seconds();
    return platform->idle ? BW_TICK_SECONDS : fmin(platform->now - previous, longest_frame);
}

double bw_platform_refresh_period(const bw_platform *platform)
{
    SDL_DisplayMode mode;
    if (SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(platform->context.window), &mode) != 0)
        return 0;
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}
