/// A camera's path through key frames. A key frame is a view whose time says when it is reached.
#pragma once

#include "base/error.h"
#include "base/view.h"

/// The view at any time. There is at least one key, and their times never go back. Two keys with one time make a cut.
/// The camera waits at the first key until its time, and stays at the last.
bw_view bw_camera_path_at(const bw_view *keys, uint32_t count, double time);

/// Gives a time to each key after the first whose time is 0, so that the camera keeps an even pace from one timed key
/// to the next. If the last key has no time, it gets `end`, or with a negative `end` the camera goes at walking speed.
/// Fails if the times go back.
bool bw_camera_path_schedule(bw_view *keys, uint32_t count, double end, bw_error *error);
