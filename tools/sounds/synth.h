/// Subtractive and additive synthesis into a mono buffer. What runs past the end wraps to the start, and noise is
/// filtered round the buffer twice, so any result loops with no seam.
#pragma once

#include "base/random.h"

typedef struct {
    float *samples;
    uint32_t count, rate;
    bw_random random;
} track;

/// Times are in seconds. It rises in a straight line, and then falls to a thousandth of `gain` over `length`.
typedef struct {
    float start, attack, length, gain;
} envelope;

/// A sine wave whose pitch moves from one frequency to another.
void add_tone(track *out, envelope shape, float from_hertz, float to_hertz);
/// Noise through a band-pass filter whose centre moves likewise. A higher `resonance` narrows the band.
void add_burst(track *out, envelope shape, float from_hertz, float to_hertz, float resonance);
/// Endless noise, whose pitch and loudness swell together `swells` times in the track, by `depth` from 0 to 1.
void add_swelling_noise(track *out, float hertz, float resonance, uint32_t swells, float depth, float gain);
/// Short rising tones at random times in the first `seconds`, as bubbles make.
void add_bubbles(track *out, uint32_t count, float seconds, float hertz, float gain);
