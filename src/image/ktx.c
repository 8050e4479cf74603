// Khronos texture files, version 1, which name their format by OpenGL's constants. Only the largest level is read.
#include "base/little_endian.h"
#include "image/texels.h"

// Where the fields stand in the header. Key-value pairs follow it, and then each level after its size.
enum { BYTE_ORDER_MARK = 12, TYPE = 16, FORMAT = 24, INTERNAL_FORMAT = 28, WIDTH = 36, HEIGHT = 40, FACES = 52 };
enum { PAIR_BYTES = 60, HEADER_SIZE = 64, ROW_ALIGNMENT = 4 };

enum { COMPRESSED = 0, BYTES = 0x1401, PACKED_4444 = 0x8033, PACKED_5551 = 0x8034, PACKED_565 = 0x8363 };
enum { ALPHA = 0x1906, RGB, RGBA, LUMINANCE, LUMINANCE_ALPHA, BGR = 0x80e0, BGRA };
enum { DXT1 = 0x83f0, DXT1_ALPHA, DXT3, DXT5, ETC1 = 0x8d64 };

static const struct {
    uint32_t type, format;
    bw_texel_format texels;
} formats[] = {
    {COMPRESSED, ETC1, {.compression = BW_TEXELS_ETC1}},
    {COMPRESSED, DXT1, {.compression = BW_TEXELS_DXT1}},
    {COMPRESSED, DXT1_ALPHA, {.compression = BW_TEXELS_DXT1}},
    {COMPRESSED, DXT3, {.compression = BW_TEXELS_DXT3}},
    {COMPRESSED, DXT5, {.compression = BW_TEXELS_DXT5}},
    {BYTES, RGBA, {BW_TEXELS_PLAIN, 4, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    {BYTES, BGRA, {BW_TEXELS_PLAIN, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {BYTES, RGB, {BW_TEXELS_PLAIN, 3, {0xff, 0xff00, 0xff0000, 0}}},
    {BYTES, BGR, {BW_TEXELS_PLAIN, 3, {0xff0000, 0xff00, 0xff, 0}}},
    {BYTES, LUMINANCE_ALPHA, {BW_TEXELS_PLAIN, 2, {0xff, 0xff, 0xff, 0xff00}}},
    {BYTES, LUMINANCE, {BW_TEXELS_PLAIN, 1, {0xff, 0xff, 0xff, 0}}},
    {BYTES, ALPHA, {BW_TEXELS_PLAIN, 1, {0, 0, 0, 0xff}}},
    {PACKED_4444, RGBA, {BW_TEXELS_PLAIN, 2, {0xf000, 0xf00, 0xf0, 0xf}}},
    {PACKED_5551, RGBA, {BW_TEXELS_PLAIN, 2, {0xf800, 0x7c0, 0x3e, 0x1}}},
    {PACKED_565, RGB, {BW_TEXELS_PLAIN, 2, {0xf800, 0x7e0, 0x1f, 0}}},
};

bool bw_decode_ktx(bw_bytes bytes, bw_image *image, bw_error *error)
{
    const uint8_t *header = bytes.data;
    if (bytes.size < HEADER_SIZE)
        return bw_fail(error, BW_CORRUPT, "the KTX header is cut short");
    if (bw_read_32(header + BYTE_ORDER_MARK) == 0x01020304)
        return bw_fail(error, BW_UNSUPPORTED, "a big-endian KTX cannot be decoded");
    if (bw_read_32(header + FACES) > 1)
        return bw_fail(error, BW_UNSUPPORTED, "a KTX cube map cannot be decoded");
    uint64_t start = (uint64_t)bw_read_32(header + PAIR_BYTES) + HEADER_SIZE + 4;
    if (start > bytes.size)
        return bw_fail(error, BW_CORRUPT, "the KTX is cut short");
    uint32_t type = bw_read_32(header + TYPE), format = bw_read_32(header + (type ? FORMAT : INTERNAL_FORMAT));
    size_t known = 0;
    while (known < BW_COUNT(formats) && (formats[known].type != type || formats[known].format != format))
        known++;
    if (known == BW_COUNT(formats))
        return bw_fail(error, BW_UNSUPPORTED, "a KTX of format 0x%x and type 0x%x cannot be decoded", format, type);
    bw_bytes data = {bytes.data + start, bytes.size - (size_t)start};
    if (!bw_image_allocate(image, bw_read_32(header + WIDTH), bw_read_32(header + HEIGHT), error) ||
        !bw_unpack_texels(data, formats[known].texels, ROW_ALIGNMENT, image, error))
        return false;
    for (size_t i = 0; format == DXT1 && i < (size_t)image->width * image->height; i++)
        image->pixels[4 * i + 3] = 255;
    return true;
}
