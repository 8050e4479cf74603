/// The real window on an X server of the test's own, worked with xdotool. Nothing here sleeps for a fixed time: each
/// call waits for a sign, and fails the test after a minute without it. As in scratch.h, nothing needs freeing.
#pragma once

#include "base/os.h"
#include "base/view.h"

#include <sys/types.h>

/// Starts Xvfb on the first call, and gives this program and those that it runs a new, empty home folder, which it
/// returns. Without Xvfb the test is skipped, or fails if CI is "true".
const char *use_display(void);

/// XDOTOOL("keydown", "w"). The server has had the events when this returns. The result is what it printed.
#define XDOTOOL(...) run_xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})
const char *run_xdotool(const char *const *words);

/// Gives the X server one of setxkbmap's layouts, such as "fr".
void use_keyboard_layout(const char *layout);

/// For a loop that waits: `for (double start = bw_os_seconds(); !done(); be_patient(start, "..."))`.
void be_patient(double start, const char *awaited);

/// A running `bspwalk walk`.
typedef struct {
    pid_t process;
    const char *log; ///< the file that takes its standard error
    size_t log_read;
    const char *id; ///< the X window's, for xdotool
} open_window;

/// OPEN_WINDOW(map, "--noclip"). Returns when a small window shows the level and has the focus.
#define OPEN_WINDOW(...) start_window((const char *const[]){BW_PROGRAM, "walk", "--size=320x240", __VA_ARGS__, NULL})
open_window start_window(const char *const *words);
/// Presses Ctrl+Q, and checks the exit code.
void quit_window(open_window *window);

/// Waits for a line of the log that has `text` and follows the last one awaited. Returns the rest of that line.
const char *await_log(open_window *window, const char *text);

/// What Ctrl+C gives.
const char *copied_text(open_window *window);
bw_view copied_view(open_window *window);
/// Copies the view into `view` until the condition holds.
#define await_view(window, view, condition)                                                 \
    for (double await_start = bw_os_seconds(); (view) = copied_view(window), !(condition);) \
    be_patient(await_start, #condition)

/// Presses F12, and returns the picture's path.
const char *take_screenshot(open_window *window);
