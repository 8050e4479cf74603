/// OpenGL itself, and the few helpers that all drawing shares.
#pragma once

#include "base/error.h"

#ifndef GLEW_NO_GLU
#define GLEW_NO_GLU
#endif
#include <GL/glew.h>

/// Call once the context is current. Fails with BW_NO_DISPLAY below OpenGL 3.3.
bool bw_gl_start(bw_error *error);

/// Whether the driver draws with the processor.
bool bw_gl_is_software(void);

/// The text of a file in shaders/.
const char *bw_gl_source(const char *name);

/// Links a program from one text, which is compiled twice: with VERTEX defined, and with FRAGMENT. 0 on failure.
GLuint bw_gl_program(const char *source, bw_error *error);
