// PCX with 8 bits a channel: one plane and a palette at the file's end, or a plane for each channel.
#include "base/little_endian.h"
#include "image/decoders.h"

enum { HEADER_SIZE = 128, PALETTE_SIZE = 768, RUN = 0xc0 };

typedef struct {
    const uint8_t *at, *end;
    uint32_t remaining; ///< of the run being read, which may span rows
    uint8_t value;
} reader;

// Reads one row of one channel, and the padding after it.
static bool read_plane(reader *from, uint8_t *out, size_t width, size_t padded_width)
{
    for (size_t x = 0; x < padded_width; x++, from->remaining--) {
        while (!from->remaining) {
            bool is_run = from->at < from->end && *from->at >= RUN;
            if (from->end - from->at < 1 + is_run)
                return false;
            from->remaining = is_run ? *from->at++ - (uint32_t)RUN : 1;
            from->value = *from->at++;
        }
        if (x < width)
            out[4 * x] = from->value;
    }
    return true;
}

static bool cut_short(bw_error *error)
{
    return bw_fail(error, BW_CORRUPT, "the PCX is cut short");
}

bool bw_decode_pcx(bw_bytes bytes, bw_image *image, bw_error *error)
{
    const uint8_t *header = bytes.data;
    if (bytes.size < HEADER_SIZE)
        return cut_short(error);
    size_t planes = header[65], palette_size = planes == 1 ? PALETTE_SIZE : 0;
    if (header[3] != 8 || (planes != 1 && planes != 3 && planes != 4))
        return bw_fail(error, BW_CORRUPT, "a PCX must have 256 colours or full colour");
    if (bytes.size < HEADER_SIZE + palette_size)
        return cut_short(error);
    uint32_t width = bw_read_16(header + 8) - bw_read_16(header + 4) + 1;
    uint32_t height = bw_read_16(header + 10) - bw_read_16(header + 6) + 1;
    if (!bw_image_allocate(image, width, height, error))
        return false;

    const uint8_t *palette = header + bytes.size - palette_size;
    reader from = {.at = header + HEADER_SIZE, .end = palette};
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = image->pixels + 4 * y * width;
        memset(row, 255, (size_t)4 * width);
        for (size_t plane = 0; plane < planes; plane++)
            if (!read_plane(&from, row + plane, width, BW_MAX(bw_read_16(header + 66), width)))
                return cut_short(error);
        for (size_t x = 0; palette_size && x < width; x++)
            memcpy(row + 4 * x, palette + 3 * row[4 * x], 3);
    }
    return true;
}
