/// One decoder for each image format. Each fills the first level of an image that it gets from bw_image_allocate, which
/// the caller frees even after a failure.
#pragma once

#include "image/image.h"

/// Checks the size against the limit, then makes a zeroed image with room for its mipmaps.
bool bw_image_allocate(bw_image *image, uint32_t width, uint32_t height, bw_error *error);

bool bw_decode_tga(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_jpeg(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_dds(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_ktx(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_webp(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_pcx(bw_bytes bytes, bw_image *image, bw_error *error);
bool bw_decode_png_or_bmp(bw_bytes bytes, bw_image *image, bw_error *error);
