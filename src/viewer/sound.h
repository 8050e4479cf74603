/// The window's sound. Nothing is opened or read until a level has been drawn and there is someone to hear it.
#pragma once

#include "sound/device.h"
#include "viewer/actions.h"

typedef struct {
    bw_audio_device device; ///< the viewer owns its soundscape
    bool muted;
    bool failed; ///< the device did not open; unmuting tries again
} bw_viewer_sound;

/// After each step's ticks.
void bw_update_sound(bw_viewer *viewer);
/// Before the session on screen is closed.
void bw_stop_sound(bw_viewer *viewer);

void bw_toggle_mute(bw_viewer *viewer);
bool bw_is_muted(const bw_viewer *viewer);
