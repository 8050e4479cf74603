/// A scene's images, decoded on worker threads when they are first wanted. Call these from one thread at a time.
#pragma once

#include "image/image.h"
#include "material/material.h"

typedef struct {
    uint32_t number;     ///< for bw_texture_at
    uint32_t handle;     ///< the renderer's, once it has taken the image; else 0
    const bw_file *file; ///< NULL for the placeholder, and for pixels made in memory
    bool clamped, mipmapped;
    uint32_t light_shift;    ///< for a lightmap: how bw_overbright_shift treats it
    bool requested, pending; ///< it is pending from a request until it is handed over

    // A worker may be writing these while the texture is pending.
    size_t bytes;              ///< of its file's pixels; 0 if it has none, or they could not be used
    bw_error *refresh_failure; ///< or NULL
    bw_image image;            ///< private
} bw_texture;

typedef struct bw_textures bw_textures;

bw_textures *bw_textures_create(bw_files *files, bw_notes *notes);
void bw_textures_destroy(bw_textures *textures);

/// As in Quake III, the first use of a name decides whether its image repeats and has mipmaps.
bw_texture *bw_texture_for(bw_textures *textures, const bw_image_use *use);
/// A lightmap page in a file, or else in `pixels`, which it takes over.
bw_texture *bw_lightmap_texture(bw_textures *textures, const bw_file *file, bw_image pixels, uint32_t light_shift);

uint32_t bw_texture_count(const bw_textures *textures);
bw_texture *bw_texture_at(const bw_textures *textures, uint32_t index);

void bw_texture_request(bw_textures *textures, bw_texture *texture);

/// Requests again a texture that has `bytes` and is not pending. If its file has become unusable, it is handed over
/// with no pixels.
void bw_texture_refresh(bw_textures *textures, bw_texture *texture);
/// Helps to decode until no request is left waiting for a worker.
void bw_textures_help(bw_textures *textures);

/// Hands over one requested image that is ready, or returns NULL when there is none. With `wait` it helps to decode,
/// and returns NULL only when every request has been handed over. A file that cannot be used gives the placeholder.
bw_texture *bw_textures_take(bw_textures *textures, bool wait, bw_image *image);

/// How many were requested and not yet handed over.
uint32_t bw_textures_pending(const bw_textures *textures);
