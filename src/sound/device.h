/// The system's audio output, through SDL, which calls the mixer on a thread of its own.
#pragma once

#include "sound/soundscape.h"

/// Closed when zeroed. It must not move while it is open.
typedef struct {
    uint32_t id;          ///< SDL's
    bw_soundscape *scape; ///< what it plays, or NULL
} bw_audio_device;

bool bw_audio_device_open(bw_audio_device *device, bw_error *error);
void bw_audio_device_close(bw_audio_device *device);
/// When this returns, the earlier soundscape is no longer in use.
void bw_audio_device_play(bw_audio_device *device, bw_soundscape *scape);
