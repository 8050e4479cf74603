/// The layouts of texels that graphics cards read, and that DDS and KTX files hold. The top row comes first.
#pragma once

#include "image/decoders.h"

typedef enum { BW_TEXELS_PLAIN, BW_TEXELS_DXT1, BW_TEXELS_DXT3, BW_TEXELS_DXT5, BW_TEXELS_ETC1 } bw_compression;

typedef struct {
    bw_compression compression;
    uint32_t bytes;    ///< of a plain texel: from 1 to 4, little-endian
    uint32_t masks[4]; ///< its bits of red, green, blue and alpha. With none, a colour is 0 and alpha is 255
} bw_texel_format;

/// Fills an image that is already allocated. Rows of plain texels start at multiples of `row_alignment`.
bool bw_unpack_texels(bw_bytes data, bw_texel_format format, uint32_t row_alignment, bw_image *image, bw_error *error);
