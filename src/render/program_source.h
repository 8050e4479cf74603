/// Writes the GLSL for a program key. A program has no branch on its material: untaken branches cost a software
/// renderer more than its textures do.
#pragma once

#include "scene/passes.h"

/// For bw_gl_program; free it. Stage N samples the uniform `imageN`. A `padded` program draws the same, and a
/// software renderer readies it sooner.
char *bw_program_source(const bw_program_key *program_key, bool padded);
