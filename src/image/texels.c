// Plain texels by bit masks, and the block compressions S3TC (DXT) and ETC1, as the Khronos Data Format Specification
// describes them. A block holds 4 x 4 texels.
#include "image/texels.h"

#include "base/little_endian.h"

typedef struct {
    uint8_t texels[16][4]; ///< row by row
} block;

// Widens a channel to 8 bits by repeating its high bits, as cards do. `bits` is at least 4.
static uint8_t widen(uint32_t value, int bits)
{
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

// Two RGB565 colours, and 2 bits a texel that choose among them and their blends. In DXT1, the order of the two may
// ask for one blend and transparent black in place of two blends.
static void unpack_dxt_colours(const uint8_t *at, bool is_dxt1, block *out)
{
    uint8_t palette[4][4];
    for (size_t i = 0; i < 2; i++) {
        uint32_t rgb = bw_read_16(at + 2 * i);
        memcpy(palette[i], (uint8_t[]){widen(rgb >> 11, 5), widen(rgb >> 5 & 63, 6), widen(rgb & 31, 5), 255}, 4);
    }
    bool two_blends = !is_dxt1 || bw_read_16(at) > bw_read_16(at + 2);
    for (int channel = 0; channel < 4; channel++) {
        int first = palette[0][channel], second = palette[1][channel];
        palette[2][channel] = (uint8_t)(two_blends ? (2 * first + second) / 3 : (first + second) / 2);
        palette[3][channel] = (uint8_t)(two_blends ? (first + 2 * second) / 3 : 0);
    }
    uint32_t choices = bw_read_32(at + 4);
    for (int i = 0; i < 16; i++)
        memcpy(out->texels[i], palette[choices >> 2 * i & 3], 4);
}

// Two alphas, and 3 bits a texel. Their order asks for six blends, or for four with 0 and 255.
static void unpack_dxt5_alpha(const uint8_t *at, block *out)
{
    uint8_t palette[8] = {at[0], at[1], [7] = 255};
    int steps = at[0] > at[1] ? 7 : 5;
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (uint8_t)(((steps - i) * at[0] + i * at[1]) / steps);
    uint64_t choices = bw_read_16(at + 2) | (uint64_t)bw_read_32(at + 4) << 16;
    for (int i = 0; i < 16; i++)
        out->texels[i][3] = palette[choices >> 3 * i & 7];
}

// Each half of the block has a base colour and a pair of offsets. A texel adds or subtracts one of the pair.
static void unpack_etc1(const uint8_t *at, block *out)
{
    static const uint8_t offsets[8][2] = {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    bool differential = at[3] & 2, stacked = at[3] & 1;
    uint8_t bases[2][3];
    for (int channel = 0; channel < 3; channel++) {
        uint32_t byte = at[channel], second = (byte >> 3) + (byte & 3) - (byte & 4);
        bases[0][channel] = differential ? widen(byte >> 3, 5) : widen(byte >> 4, 4);
        bases[1][channel] = differential ? widen(second & 31, 5) : widen(byte & 15, 4);
    }
    int negative = at[4] << 8 | at[5], large = at[6] << 8 | at[7];
    for (int i = 0; i < 16; i++) {
        int x = i / 4, y = i % 4, half = (stacked ? y : x) / 2;
        int offset = offsets[at[3] >> (half ? 2 : 5) & 7][large >> i & 1] * (negative >> i & 1 ? -1 : 1);
        uint8_t *texel = out->texels[4 * y + x];
        for (int channel = 0; channel < 3; channel++) {
            int value = bases[half][channel] + offset;
            texel[channel] = (uint8_t)(value < 0 ? 0 : BW_MIN(value, 255));
        }
        texel[3] = 255;
    }
}

static void unpack_block(const uint8_t *at, bw_compression compression, block *out)
{
    if (compression == BW_TEXELS_ETC1)
        unpack_etc1(at, out);
    else
        unpack_dxt_colours(compression == BW_TEXELS_DXT1 ? at : at + 8, compression == BW_TEXELS_DXT1, out);
    for (int i = 0; i < 16 && compression == BW_TEXELS_DXT3; i++)
        out->texels[i][3] = widen((uint32_t)at[i / 2] >> i % 2 * 4 & 15, 4);
    if (compression == BW_TEXELS_DXT5)
        unpack_dxt5_alpha(at, out);
}

// These two are false if the data is too short.
static bool unpack_blocks(bw_bytes data, bw_compression compression, bw_image *image)
{
    size_t width = image->width, height = image->height;
    size_t block_bytes = compression == BW_TEXELS_DXT3 || compression == BW_TEXELS_DXT5 ? 16 : 8;
    if (data.size < (width + 3) / 4 * ((height + 3) / 4) * block_bytes)
        return false;
    const uint8_t *at = data.data;
    for (size_t y = 0; y < height; y += 4) {
        for (size_t x = 0; x < width; x += 4, at += block_bytes) {
            block unpacked;
            unpack_block(at, compression, &unpacked);
            for (size_t row = 0; row < 4 && y + row < height; row++)
                memcpy(image->pixels + 4 * ((y + row) * width + x), (uint8_t *)&unpacked + 16 * row,
                       4 * BW_MIN(width - x, 4));
        }
    }
    return true;
}

static bool unpack_plain(bw_bytes data, bw_texel_format format, size_t alignment, bw_image *image)
{
    size_t row_bytes = (size_t)image->width * format.bytes, pitch = (row_bytes + alignment - 1) / alignment * alignment;
    if (data.size < pitch * (image->height - 1) + row_bytes)
        return false;
    float scales[4];
    for (int channel = 0; channel < 4; channel++)
        scales[channel] = format.masks[channel] ? 255 / (float)format.masks[channel] : 0;
    uint8_t *out = image->pixels;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < row_bytes; x += format.bytes, out += 4) {
            uint32_t texel = 0;
            for (size_t i = 0; i < format.bytes; i++)
                texel |= (uint32_t)data.data[y * pitch + x + i] << 8 * i;
            for (int channel = 0; channel < 4; channel++)
                out[channel] = (uint8_t)((float)(texel & format.masks[channel]) * scales[channel] + 0.5f);
            if (!format.masks[3])
                out[3] = 255;
        }
    }
    return true;
}

bool bw_unpack_texels(bw_bytes data, bw_texel_format format, uint32_t row_alignment, bw_image *image, bw_error *error)
{
    bool whole = format.compression == BW_TEXELS_PLAIN ? unpack_plain(data, format, row_alignment, image)
                                                       : unpack_blocks(data, format.compression, image);
    return whole || bw_fail(error, BW_CORRUPT, "the image is cut short");
}
