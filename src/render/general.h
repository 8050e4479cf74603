/// Draws a pass a stage at a time with one general program (an ubershader), so that nothing need be compiled for it.
#pragma once

#include "render/state.h"

/// shaders/general.glsl names the same groups of four.
typedef struct {
    float stage[BW_SLOT_TURBULENCE + 2][4], light[BW_SLOT_TINT][4]; ///< as in the pass
    float wave_deform[4];                                           ///< base, amplitude, phase and spread
    float wave_shape[4];                                            ///< weights: sine, triangle, square, sawtooth
    float move_deform[3], is_bulge;
    float is_sprite, is_long_sprite, is_reflection, is_projected;
    float rgb_weights[4];   ///< of one, the vertex's colour and the diffuse light
    float alpha_weights[4]; ///< of one, the vertex's alpha, the highlight and the portal's fade
    float fade[4];
    float source_weights[3], textured; ///< the blend factors' weights are of one, the colour and the alpha
    float target_weights[3], lit;
    float least_alpha, too_much_alpha, fogged, unused;
} bw_general_uniforms;

/// One draw call.
typedef struct {
    bw_general_uniforms uniforms;
    bw_texture *image, *lightmap; ///< either may be NULL
    bw_raster raster;
} bw_general_step;

enum { BW_MAX_GENERAL_STEPS = BW_MAX_PASS_STAGES + 1 };

/// The general program leaves out what is rare and slow to compile, such as noise and light styles.
bool bw_general_can_draw(const bw_pass_list *passes);

/// Returns how many steps there are. `raster` is the pass's own.
uint32_t bw_general_steps(const bw_pass *pass, bw_raster raster, bw_general_step steps[BW_MAX_GENERAL_STEPS]);
