#include "render/target.h"

#include "base/memory.h"
#include "render/gl.h"

#include <string.h>

static GLuint attach(const bw_render_target *target, GLenum attachment, GLenum format)
{
    GLint most_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, BW_MIN((GLint)target->samples, most_samples), format,
                                     (GLsizei)target->width, (GLsizei)target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

bool bw_render_target_bind(bw_render_target *target, uint32_t width, uint32_t height, uint32_t samples, bw_error *error)
{
    if (target->framebuffer && target->width == width && target->height == height && target->samples == samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    bw_render_target_free(target);
    *target = (bw_render_target){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    bw_render_target_free(target);
    return bw_fail(error, BW_NO_DISPLAY, "the OpenGL driver cannot make a picture of %ux%u", width, height);
}

static void copy_to(const bw_render_target *target, GLuint framebuffer)
{
    GLint width = (GLint)target->width, height = (GLint)target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void bw_render_target_present(const bw_render_target *target)
{
    copy_to(target, 0);
}

uint8_t *bw_render_target_read(const bw_render_target *target)
{
    // Samples cannot be read until a copy has merged them.
    bw_render_target merged = {0};
    if (target->samples && bw_render_target_bind(&merged, target->width, target->height, 0, NULL)) {
        copy_to(target, merged.framebuffer);
        target = &merged;
    }
    // Reading in the buffer's own format spares the driver a conversion.
    size_t width = target->width, height = target->height;
    uint8_t *rgba = bw_resize(NULL, width * height, 4), *rgb = bw_resize(NULL, width * height, 3);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            memcpy(rgb + 3 * (y * width + x), rgba + 4 * ((height - 1 - y) * width + x), 3);
    free(rgba);
    bw_render_target_free(&merged);
    return rgb;
}

void bw_render_target_free(bw_render_target *target)
{
    if (target->framebuffer) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteRenderbuffers(1, &target->colour);
        glDeleteRenderbuffers(1, &target->depth);
    }
    *target = (bw_render_target){0};
}
