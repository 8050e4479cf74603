/// Small DDS, KTX and WebP files. As in scratch.h, they need no freeing.
#pragma once

#include "support/scratch.h"

#include <string.h>

static inline bw_bytes with_header(const uint32_t *words, size_t count, bw_bytes data)
{
    bw_bytes file = {keep(bw_alloc(4 * count + data.size, 1)), 4 * count + data.size};
    for (size_t i = 0; i < 4 * count; i++)
        file.data[i] = (uint8_t)(words[i / 4] >> i % 4 * 8);
    memcpy(file.data + 4 * count, data.data, data.size);
    return file;
}

/// With an empty `four_cc`, the texels are BGRA.
static inline bw_bytes dds_bytes(uint32_t width, uint32_t height, uint32_t flags, const char *four_cc, bw_bytes data)
{
    const uint32_t words[32] = {0x20534444, 124, 0x1007,   height, width, [19] = 32, flags,
                                0,          32,  0xff0000, 0xff00, 0xff,  0xff000000};
    bw_bytes file = with_header(words, BW_COUNT(words), data);
    for (size_t i = 0; four_cc[i]; i++)
        file.data[84 + i] = (uint8_t)four_cc[i];
    return file;
}

/// `type` and `format` are OpenGL's. Four bytes of key-value pairs follow the header.
static inline bw_bytes ktx_bytes(uint32_t width, uint32_t height, uint32_t type, uint32_t format, bw_bytes data)
{
    const uint32_t words[] = {
        0x58544bab, 0xbb313120, 0x0a1a0a0d, 0x04030201, type, 1, type ? format : 0,  format, format, width, height,
        0,          0,          1,          1,          4,    0, (uint32_t)data.size};
    return with_header(words, BW_COUNT(words), data);
}

/// Lossless, with the texels (200, 100, 50, 255) and (1, 2, 3, 128) in a row.
static inline bw_bytes webp_bytes(void)
{
    static const uint8_t file[] = {82,  73, 70,  70, 38,  0,   0, 0,  87,  69,  66,  80,  86,  80, 56, 76,
                                   26,  0,  0,   0,  47,  1,   0, 0,  16,  15,  112, 1,   177, 61, 38, 200,
                                   182, 13, 109, 59, 208, 255, 7, 24, 236, 135, 140, 232, 127, 0};
    return (bw_bytes){keep(bw_duplicate(file, sizeof file, 1)), sizeof file};
}
