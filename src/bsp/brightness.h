/// How much brighter than stored a map's light is shown (Quake III: R_ColorShiftLightingBytes).
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"

/// As in bw_profile_light: a shift at load, and then a scale while drawing, which may take light past white.
typedef struct {
    uint32_t shift;
    float scale;
} bw_brightness;

/// The game's, with what the worldspawn asks of it.
bw_brightness bw_brightness_of(const bw_profile_light *game, const bw_entity *worldspawn);

/// Multiplies by 2^shift. Where that overflows the colour is scaled back as a whole, which keeps its hue.
static inline void bw_overbright_shift(const uint8_t stored[3], uint32_t shift, uint8_t shown[3])
{
    uint32_t red = stored[0], green = stored[1], blue = stored[2], highest = BW_MAX(BW_MAX(red, green), blue);
    bool overflows = highest << shift > 255;
    shown[0] = (uint8_t)(overflows ? red * 255 / highest : red << shift);
    shown[1] = (uint8_t)(overflows ? green * 255 / highest : green << shift);
    shown[2] = (uint8_t)(overflows ? blue * 255 / highest : blue << shift);
}

/// The same, multiplying by `scale` too.
static inline void bw_brighten(const uint8_t stored[3], uint32_t shift, float scale, uint8_t shown[3])
{
    bw_overbright_shift(stored, shift, shown);
    if (scale == 1)
        return;
    float factor = fminf(scale, 255.0f / (float)BW_MAX(BW_MAX(shown[0], shown[1]), BW_MAX(shown[2], 1)));
    for (int i = 0; i < 3; i++)
        shown[i] = (uint8_t)(factor * (float)shown[i] + 0.5f);
}
