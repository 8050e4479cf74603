/// Writing WAV files. As in scratch.h, nothing needs freeing.
#pragma once

#include "support/scratch.h"

/// PCM of 8, 16 or 24 bits. `samples` has `count` values from -1 to 1, frame by frame.
bw_bytes wav_bytes(const float *samples, uint32_t count, uint32_t channels, uint32_t bits, uint32_t rate);
/// Mono, with every sample at `level`, so that what is heard of it is its gain.
bw_bytes steady_wav(float level, uint32_t frames, uint32_t rate);
