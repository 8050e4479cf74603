#include "sound/mixer.h"

#include <math.h>

#define GLIDE (1 / (0.015f * BW_MIX_RATE)) // the share of the way that a gain moves in one frame
#define INAUDIBLE 1e-5f

static bw_gains frame_at(const bw_clip *clip, uint32_t frame)
{
    const int16_t *samples = clip->samples + (size_t)frame * clip->channels;
    return (bw_gains){samples[0] / 32768.0f, samples[clip->channels - 1] / 32768.0f};
}

// Linear interpolation. After a clip's last frame comes the first of the next, so a loop has no seam.
static bw_gains sample(const bw_voice *voice)
{
    uint32_t frame = (uint32_t)(voice->position >> 32);
    float fraction = (float)(uint32_t)voice->position * 0x1p-32f;
    bw_gains from = frame_at(voice->clip, frame), to = {0};
    if (frame + 1 < voice->clip->frames)
        to = frame_at(voice->clip, frame + 1);
    else if (voice->next)
        to = frame_at(voice->next, 0);
    bw_gains value = {from.left + (to.left - from.left) * fraction, from.right + (to.right - from.right) * fraction};
    float mean = (value.left + value.right) / 2;
    return voice->stereo ? value : (bw_gains){mean, mean};
}

static void advance(bw_voice *voice)
{
    voice->position += ((uint64_t)voice->clip->rate << 32) / BW_MIX_RATE;
    while (voice->clip && voice->position >> 32 >= voice->clip->frames) {
        voice->position -= (uint64_t)voice->clip->frames << 32;
        voice->clip = voice->next;
    }
}

static float glide(float gain, float target)
{
    return fabsf(target - gain) < INAUDIBLE ? target : gain + (target - gain) * GLIDE;
}

void bw_mix_voice(bw_voice *voice, float *out, uint32_t frames)
{
    if (voice->next && voice->gains.left + voice->gains.right + voice->target.left + voice->target.right == 0)
        return;
    size_t at = BW_MIN(voice->delay, frames);
    voice->delay -= (uint32_t)at;
    for (; at < frames && voice->clip; at++) {
        voice->gains.left = glide(voice->gains.left, voice->target.left);
        voice->gains.right = glide(voice->gains.right, voice->target.right);
        bw_gains value = sample(voice);
        out[2 * at] += value.left * voice->gains.left;
        out[2 * at + 1] += value.right * voice->gains.right;
        advance(voice);
    }
}
