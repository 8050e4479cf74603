#include "render/gl.h"

#include "base/embedded.h"
#include "base/memory.h"

#include <assert.h>
#include <string.h>

extern const bw_embedded bw_shader_files[];

bool bw_gl_start(bw_error *error)
{
    // GLEW loads OpenGL and then GLX or EGL, whichever it was built for. That fails on a context of the other kind, and
    // nothing here needs it, so only what was loaded counts.
    GLenum result = glewInit();
    if (GLEW_VERSION_3_3)
        return true;
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version)
        return bw_fail(error, BW_NO_DISPLAY, "cannot load OpenGL: %s", (const char *)glewGetErrorString(result));
    return bw_fail(error, BW_NO_DISPLAY, "OpenGL 3.3 is needed, and the driver has %s", version);
}

bool bw_gl_is_software(void)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *driver = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; driver && i < BW_COUNT(names); i++)
        if (strstr(driver, names[i]))
            return true;
    return false;
}

const char *bw_gl_source(const char *name)
{
    const bw_embedded *file = bw_shader_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return (const char *)file->data;
}

GLuint bw_gl_program(const char *source, bw_error *error)
{
    static const GLenum kinds[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    static const char *const headings[] = {"#version 330 core\n#define VERTEX\n",
                                           "#version 330 core\n#define FRAGMENT\n"};
    GLuint program = glCreateProgram(), shaders[2];
    for (int i = 0; i < 2; i++) {
        shaders[i] = glCreateShader(kinds[i]);
        glShaderSource(shaders[i], 2, (const char *[]){headings[i], source}, NULL);
        glCompileShader(shaders[i]);
        glAttachShader(program, shaders[i]);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);

    char log[512] = "";
    for (int i = 0; i < 2; i++) {
        if (!linked && !log[0])
            glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
        glDeleteShader(shaders[i]);
    }
    if (linked)
        return program;
    if (!log[0])
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    bw_error_set(error, BW_NO_DISPLAY, "the OpenGL driver refused a program: %s", log);
    return 0;
}
