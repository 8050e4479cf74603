/// The options that the window, `shot` and `bench` share.
#pragma once

#include "app/args.h"
#include "app/lines.h"
#include "scene/frame.h"

extern const bw_option bw_view_options[];
/// For `--blend`. Ends with NULL.
extern const char *const bw_blend_names[];

typedef BW_ARRAY(bw_view) bw_views;

/// Changes in `frame` only what the options state, so fill it with defaults first. `--at` sets its view.
bool bw_read_view_options(const bw_args *args, bw_frame *frame, bw_error *error);

/// Reads `x y z pitch yaw [time]` from one line of text, or `(x y z) : yaw` as Quake III's `viewpos` prints it.
/// `name` is for errors.
bool bw_parse_view(const char *name, const char *text, bw_view *view, bw_error *error);
/// The shortest line that bw_parse_view takes back exactly. A time of 0 is left out. Free it.
char *bw_format_view(bw_view view);

/// Reads a file with a view on each line. Free its `items`, even after a failure.
bool bw_read_views(const char *path, bw_views *views, bw_error *error);
