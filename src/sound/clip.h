/// A sound file, decoded whole: WAV through SDL, and Ogg Vorbis through stb_vorbis.
#pragma once

#include "base/cancel.h"
#include "base/memory.h"

typedef struct {
    int16_t *samples;  ///< frame by frame; free them
    uint32_t frames;   ///< at least 1
    uint32_t channels; ///< 1 or 2
    uint32_t rate;     ///< frames a second
} bw_clip;

/// The contents decide the format. It fails if the samples would take over `limit` bytes. The error does not name the
/// file, and after one `clip` is empty.
bool bw_clip_decode(bw_bytes bytes, size_t limit, const atomic_bool *cancel, bw_clip *clip, bw_error *error);

static inline size_t bw_clip_bytes(const bw_clip *clip)
{
    return (size_t)clip->frames * clip->channels * sizeof *clip->samples;
}

/// For bw_clip_decode, which checks the result. It stops soon after `limit` is passed.
bool bw_decode_vorbis(bw_bytes bytes, size_t limit, const atomic_bool *cancel, bw_clip *clip, bw_error *error);
