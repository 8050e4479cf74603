// DirectDraw Surface files. Only the largest level is read, since mipmaps are made alike for every format.
#include "base/little_endian.h"
#include "image/texels.h"

// Where the fields stand in the header.
enum { HEIGHT = 12, WIDTH = 16, FLAGS = 80, FOUR_CC = 84, BITS = 88, MASKS = 92, HEADER_SIZE = 128 };
enum { HAS_ALPHA = 0x1, HAS_FOUR_CC = 0x4, HAS_RGB = 0x40, HAS_LUMINANCE = 0x20000 };

static bool read_format(const uint8_t *header, bw_texel_format *format, bool *premultiplied, bw_error *error)
{
    static const bw_compression dxt[] = {BW_TEXELS_DXT1, BW_TEXELS_DXT3, BW_TEXELS_DXT3, BW_TEXELS_DXT5,
                                         BW_TEXELS_DXT5};
    uint32_t flags = bw_read_32(header + FLAGS), bits = bw_read_32(header + BITS);
    if (flags & HAS_FOUR_CC) {
        int number = header[FOUR_CC + 3] - '0';
        if (memcmp(header + FOUR_CC, "DXT", 3) != 0 || number < 1 || number > 5) {
            char shown[16];
            bw_printable(shown, sizeof shown, (bw_text){(const char *)header + FOUR_CC, 4});
            return bw_fail(error, BW_UNSUPPORTED, "a DDS of the kind %s cannot be decoded", shown);
        }
        format->compression = dxt[number - 1];
        *premultiplied = number % 2 == 0;
        return true;
    }
    if (!bits || bits > 32 || bits % 8)
        return bw_fail(error, BW_CORRUPT, "the DDS has %u bits a texel", bits);
    if (!(flags & (HAS_RGB | HAS_LUMINANCE)))
        return bw_fail(error, BW_UNSUPPORTED, "a DDS that is neither RGB nor grey cannot be decoded");
    format->bytes = bits / 8;
    for (size_t i = 0; i < 4; i++)
        format->masks[i] = bw_read_32(header + MASKS + (flags & HAS_LUMINANCE && i < 3 ? 0 : 4 * i));
    // Some writers leave the masks out, and DarkPlaces takes every plain file for BGRA.
    if (!(format->masks[0] | format->masks[1] | format->masks[2]))
        memcpy(format->masks, (uint32_t[]){0xff0000, 0xff00, 0xff, bits == 32 ? 0xff000000 : 0}, sizeof format->masks);
    return true;
}

bool bw_decode_dds(bw_bytes bytes, bw_image *image, bw_error *error)
{
    if (bytes.size < HEADER_SIZE)
        return bw_fail(error, BW_CORRUPT, "the DDS header is cut short");
    bw_texel_format format = {0};
    bool premultiplied = false, has_alpha = bw_read_32(bytes.data + FLAGS) & HAS_ALPHA;
    if (!read_format(bytes.data, &format, &premultiplied, error) ||
        !bw_image_allocate(image, bw_read_32(bytes.data + WIDTH), bw_read_32(bytes.data + HEIGHT), error) ||
        !bw_unpack_texels((bw_bytes){bytes.data + HEADER_SIZE, bytes.size - HEADER_SIZE}, format, 1, image, error))
        return false;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->pixels + 4 * i;
        if (!has_alpha)
            texel[3] = 255;
        for (int channel = 0; channel < 3 && premultiplied && texel[3]; channel++)
            texel[channel] = (uint8_t)BW_MIN(texel[channel] * 255 / texel[3], 255);
    }
    return true;
}
