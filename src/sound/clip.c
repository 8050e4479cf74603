#include "sound/clip.h"

#include "base/limits.h"

#include <SDL.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 192000 };

static bool decode_wav(bw_bytes bytes, bw_clip *clip, bw_error *error)
{
    SDL_AudioSpec spec;
    uint8_t *data;
    uint32_t size;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes.data, (int)bytes.size), 1, &spec, &data, &size))
        return bw_fail(error, BW_CORRUPT, "the WAV cannot be read: %s", SDL_GetError());
    clip->channels = BW_MIN(spec.channels, 2U);
    clip->rate = (uint32_t)spec.freq;
    // The rate is left to the mixer, which can resample across a loop's ends.
    SDL_AudioCVT conversion;
    bool converted = SDL_BuildAudioCVT(&conversion, spec.format, spec.channels, HIGHEST_RATE, AUDIO_S16SYS,
                                       (uint8_t)clip->channels, HIGHEST_RATE) >= 0;
    if (converted && size) {
        conversion.buf = memcpy(bw_alloc(size, (size_t)conversion.len_mult), data, size);
        conversion.len = (int)size;
        converted = SDL_ConvertAudio(&conversion) == 0;
        clip->frames = (uint32_t)conversion.len_cvt / (2 * clip->channels);
        clip->samples = bw_duplicate(conversion.buf, bw_clip_bytes(clip), 1);
        free(conversion.buf);
    }
    SDL_FreeWAV(data);
    return converted || bw_fail(error, BW_CORRUPT, "the WAV cannot be converted: %s", SDL_GetError());
}

static bool starts_with(bw_bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

static bool check_clip(const bw_clip *clip, size_t limit, bw_error *error)
{
    if (bw_clip_bytes(clip) > limit)
        return bw_fail(error, BW_LIMIT, "its samples pass the limit of %zu MiB for a level's sounds",
                       BW_LIMIT_SAMPLE_BYTES >> 20);
    if (clip->rate < LOWEST_RATE || clip->rate > HIGHEST_RATE)
        return bw_fail(error, BW_CORRUPT, "its rate of %u Hz is not from %d to %d", clip->rate, LOWEST_RATE,
                       HIGHEST_RATE);
    return clip->frames || bw_fail(error, BW_CORRUPT, "it has no samples");
}

bool bw_clip_decode(bw_bytes bytes, size_t limit, const atomic_bool *cancel, bw_clip *clip, bw_error *error)
{
    *clip = (bw_clip){0};
    bool decoded = starts_with(bytes, "RIFF")   ? decode_wav(bytes, clip, error)
                   : starts_with(bytes, "OggS") ? bw_decode_vorbis(bytes, limit, cancel, clip, error)
                                                : bw_fail(error, BW_UNSUPPORTED, "it is neither WAV nor Ogg Vorbis");
    if (decoded && check_clip(clip, limit, error))
        return true;
    free(clip->samples);
    *clip = (bw_clip){0};
    return false;
}
