/// A pass's uniforms at one moment. Whatever is the same for every vertex is worked out here, in doubles, so that
/// programs stay small and a long run loses no precision.
#pragma once

#include "scene/passes.h"

/// Fills in a new pass for time 0, and notes whether time changes it.
void bw_animate_start(bw_pass *pass);

/// Brings its `uniforms` and `textures` to `time`.
void bw_animate(bw_pass *pass, double time);

double bw_wave_at(bw_wave wave, double time);
