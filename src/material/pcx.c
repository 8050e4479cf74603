// The one kind of PCX that the game reads: 8 bits a pixel, with a palette at the end.
#include "material/decoders.h"

enum { HEADER_SIZE = 128, PALETTE_SIZE = 768, RUN = 0xc0 };

static uint32_t read_16(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8;
}

bool bw_decode_pcx(bw_bytes bytes, bw_image *image, bw_error *error)
{
    const uint8_t *header = bytes.data;
    if (bytes.size < HEADER_SIZE + PALETTE_SIZE)
        return bw_fail(error, BW_CORRUPT, "the PCX is cut short");
    if (header[3] != 8 || header[65] != 1)
        return bw_fail(error, BW_UNSUPPORTED, "only a PCX of 256 colours is supported");
    uint32_t width = read_16(header + 8) - read_16(header + 4) + 1;
    uint32_t height = read_16(header + 10) - read_16(header + 6) + 1;
    if (!bw_image_allocate(image, width, height, error))
        return false;

    const uint8_t *at = header + HEADER_SIZE, *palette = header + bytes.size - PALETTE_SIZE;
    uint32_t padded_width = BW_MAX(read_16(header + 66), width), remaining = 0;
    size_t index = 0;
    uint8_t *out = image->pixels;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < padded_width; x++, remaining--) {
            while (!remaining) {
                if (at >= palette)
                    return bw_fail(error, BW_CORRUPT, "the PCX is cut short");
                remaining = *at >= RUN ? *at++ - (uint32_t)RUN : 1;
                index = *at++;
            }
            if (x < width) {
                memcpy(out, palette + 3 * index, 3);
                out[3] = 255;
                out += 4;
            }
        }
    }
    return true;
}
