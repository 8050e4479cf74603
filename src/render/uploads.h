/// A scene's mesh and images on the GPU.
#pragma once

#include "render/gl.h"
#include "scene/parts.h"

typedef struct {
    bw_scene *scene;
    GLuint vertex_array, buffers[2];
    GLuint stand_in; ///< the texture for an image that has not arrived
    float anisotropy;
    double last_upload;
} bw_uploads;

bw_uploads bw_uploads_create(bw_scene *scene);
void bw_uploads_free(bw_uploads *uploads);

/// Uploads requested images: with `wait` all of them, else those that are ready, for a few milliseconds.
/// It changes the bound texture.
void bw_upload_images(bw_uploads *uploads, bool wait);

void bw_uploads_set_anisotropy(bw_uploads *uploads, float samples);
