// PNG and BMP, through stb_image.
#include "base/limits.h"
#include "base/little_endian.h"
#include "image/decoders.h"

// The library grows its buffers for as long as a PNG's stream goes on, whatever size the header gave.
#define STBI_MALLOC(size) malloc(size)
#define STBI_REALLOC(block, size) ((size) > BW_LIMIT_FILE_BYTES ? NULL : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_ASSERT(condition) ((void)0)
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

static bool unreadable(bw_bytes bytes, bw_error *error)
{
    return bw_fail(error, BW_CORRUPT, "the %s is damaged or cut short", *bytes.data == 'B' ? "BMP" : "PNG");
}

bool bw_decode_png_or_bmp(bw_bytes bytes, bw_image *image, bw_error *error)
{
    int size = (int)BW_MIN(bytes.size, BW_LIMIT_FILE_BYTES), width, height, channels;
    // The library would fill out a short BMP with black.
    bool short_bmp = *bytes.data == 'B' && (bytes.size < 6 || bytes.size < bw_read_32(bytes.data + 2));
    if (short_bmp || !stbi_info_from_memory(bytes.data, size, &width, &height, &channels))
        return unreadable(bytes, error);
    // A top-down BMP has a negative height.
    if (!bw_image_allocate(image, (uint32_t)width, (uint32_t)llabs(height), error))
        return false;
    uint8_t *pixels = stbi_load_from_memory(bytes.data, size, &width, &height, &channels, 4);
    bool whole = pixels && (uint32_t)width == image->width && (uint32_t)height == image->height;
    if (whole)
        memcpy(image->pixels, pixels, (size_t)4 * image->width * image->height);
    free(pixels);
    return whole || unreadable(bytes, error);
}
