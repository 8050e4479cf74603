/// Finding and decoding images. Any thread may call these.
#pragma once

#include "files/files.h"

/// RGBA, top row first. Each mipmap level follows the last, with its sides halved (rounded down, to at least 1).
typedef struct {
    uint8_t *pixels; ///< free it
    uint32_t width, height, levels;
} bw_image;

/// What follows the name's last dot, or NULL if that is not an image's extension.
const char *bw_image_extension(const char *name);

/// Tries the extensions in the game's order, and then all others. NULL if there is no such image.
const bw_file *bw_image_find(bw_files *files, const char *name);

/// The name that finds the file: without its extension, or the folder of DDS files.
bw_text bw_image_stem(const bw_file *file);
/// Every copy of the file under any image extension, itself included. Free its `items`.
bw_file_list bw_image_alternatives(bw_files *files, const bw_file *file);

/// The file that holds a JPEG's alpha, in a game that has those, or NULL.
const bw_file *bw_image_alpha_file(bw_files *files, const bw_file *file);

/// With `mipmaps`, makes every level down to 1x1. The error names the file. Its status is BW_UNSUPPORTED for a known
/// format that has no decoder.
bool bw_image_load(bw_files *files, const bw_file *file, bool mipmaps, bw_image *image, bw_error *error);

/// The same from memory, in whichever format the bytes are. After a failure `image` has no pixels, but keeps
/// its size, so that the work can be counted.
bool bw_image_decode(bw_bytes bytes, bool mipmaps, bw_image *image, bw_error *error);

/// What Quake III shows for a missing image, with mipmaps.
bw_image bw_image_placeholder(void);

/// A file's bytes. `channels` is 3 or 4, or 1 for a grey PNG, and the top row comes first. A JPEG has no alpha.
bw_bytes bw_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels);
bw_bytes bw_jpeg_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels);

/// The same, written atomically.
bool bw_png_save(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                 bw_error *error);
bool bw_jpeg_save(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                  bw_error *error);
