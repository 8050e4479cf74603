#include "synth.h"

#include "base/vec.h"

#define TURN ((float)(2 * BW_PI))

/// A state-variable filter with trapezoidal integrators, which stays stable while its frequency moves.
typedef struct {
    float band, low;
} filter;

static float band_pass(filter *state, float input, float cycles_per_sample, float resonance)
{
    float g = tanf(TURN / 2 * fminf(cycles_per_sample, 0.45f));
    float band = (state->band + g * (input - state->low)) / (1 + g * (g + 1 / resonance));
    state->band = 2 * band - state->band;
    state->low += 2 * g * band;
    return band / sqrtf(resonance * 8 * g); // about as loud at any pitch and width
}

static uint32_t samples_in(const track *out, float seconds)
{
    return (uint32_t)(seconds * (float)out->rate);
}

static void add_shaped(track *out, envelope shape, uint32_t index, float value)
{
    float time = (float)index / (float)out->rate;
    float level = time < shape.attack ? time / shape.attack : powf(0.001f, (time - shape.attack) / shape.length);
    out->samples[(samples_in(out, shape.start) + index) % out->count] += value * level * shape.gain;
}

static float swept(const track *out, float from_hertz, float to_hertz, uint32_t index, uint32_t count)
{
    return from_hertz * powf(to_hertz / from_hertz, (float)index / (float)count) / (float)out->rate;
}

void add_tone(track *out, envelope shape, float from_hertz, float to_hertz)
{
    uint32_t count = samples_in(out, shape.attack + shape.length);
    float phase = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_shaped(out, shape, i, sinf(TURN * phase));
        phase = fmodf(phase + swept(out, from_hertz, to_hertz, i, count), 1);
    }
}

void add_burst(track *out, envelope shape, float from_hertz, float to_hertz, float resonance)
{
    uint32_t count = samples_in(out, shape.attack + shape.length);
    filter state = {0};
    for (uint32_t i = 0; i < count; i++) {
        float noise = bw_random_between(&out->random, -1, 1);
        add_shaped(out, shape, i, band_pass(&state, noise, swept(out, from_hertz, to_hertz, i, count), resonance));
    }
}

void add_swelling_noise(track *out, float hertz, float resonance, uint32_t swells, float depth, float gain)
{
    float offset = bw_random_between(&out->random, 0, TURN);
    bw_random seed = {bw_random_next(&out->random)};
    filter state = {0};
    for (int lap = 0; lap < 2; lap++) {
        bw_random random = seed;
        for (uint32_t i = 0; i < out->count; i++) {
            float angle = TURN * (float)i / (float)out->count;
            float swell = 1 + depth * sinf((float)swells * angle + offset + 0.8f * sinf(angle));
            float value = band_pass(&state, bw_random_between(&random, -1, 1),
                                    hertz * (0.6f + 0.4f * swell) / (float)out->rate, resonance);
            out->samples[i] += lap ? value * swell * gain : 0;
        }
    }
}

void add_bubbles(track *out, uint32_t count, float seconds, float hertz, float gain)
{
    for (uint32_t i = 0; i < count; i++) {
        float size = bw_random_between(&out->random, 0.4f, 1.6f), start = bw_random_between(&out->random, 0, seconds);
        float loudness = bw_random_between(&out->random, 0.2f, 1);
        add_tone(out, (envelope){start, 0.002f, 0.07f * size, gain * loudness * loudness}, hertz / size,
                 1.7f * hertz / size);
    }
}
