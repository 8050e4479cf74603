/// Adding clips into a stereo stream (Quake III: S_PaintChannels). It knows nothing of levels or devices.
#pragma once

#include "sound/clip.h"

enum { BW_MIX_RATE = 44100 };

typedef struct {
    float left, right;
} bw_gains;

/// A clip that is playing. Silent when zeroed.
typedef struct {
    const bw_clip *clip;    ///< NULL once it has ended
    const bw_clip *next;    ///< what follows it, over and over: itself for a loop; or NULL
    uint64_t position;      ///< in the clip's frames, with 32 bits of fraction
    uint32_t delay;         ///< frames of output before it starts
    bw_gains gains, target; ///< the first glides to the second, since a jump would click
    bool stereo;            ///< otherwise a clip's two channels are averaged
} bw_voice;

/// Adds the voice to `frames` pairs of left and right. A loop that cannot be heard waits where it is.
void bw_mix_voice(bw_voice *voice, float *out, uint32_t frames);
