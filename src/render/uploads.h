/// A scene's mesh and images on the GPU.
#pragma once

#include "render/gl.h"
#include "scene/scene.h"

/// Holds nothing when zeroed.
typedef struct {
    GLuint vertex_array, buffers[3]; ///< vertices, indices, light styles
} bw_gpu_mesh;

/// Replaces what `gpu` holds, and leaves its vertex array bound.
void bw_upload_mesh(bw_gpu_mesh *gpu, const bw_mesh *mesh, GLenum usage);

typedef struct {
    bw_scene *scene;
    bw_gpu_mesh mesh, stream; ///< the scene's, and one frame's
    GLuint placeholder;       ///< the texture for an image that has not arrived
    GLuint lightmap_placeholder;
    float anisotropy;
    double last_upload;
} bw_uploads;

bw_uploads bw_uploads_create(bw_scene *scene);
void bw_uploads_free(bw_uploads *uploads);

/// Uploads requested images: with `wait` all of them, else those that are ready, for a few milliseconds.
/// It changes the bound texture.
void bw_upload_images(bw_uploads *uploads, bool wait);
/// The same, waiting only until this one is no longer pending.
void bw_upload_until(bw_uploads *uploads, const bw_texture *wanted);

void bw_uploads_set_anisotropy(bw_uploads *uploads, float samples);
