// TGA (Quake III: R_LoadTGA). An 18-byte header, an optional palette, then rows of BGR(A), grey or palette indices,
// plain or run-length encoded, and by default bottom row first. stb_image is not used, since it accepts short files and
// lacks Quake III's quirks.
#include "base/little_endian.h"
#include "image/decoders.h"

enum {
    HEADER_SIZE = 18,
    PALETTED = 1,
    TRUE_COLOUR = 2,
    GREY = 3,
    RUN_LENGTH = 8,
    RIGHT_TO_LEFT = 0x10,
    TOP_DOWN = 0x20
};

typedef enum { GREY_8, GREY_ALPHA_16, COLOUR_16, COLOUR_24, COLOUR_32, INDEX_8, NO_LAYOUT } layout;

static const uint8_t layout_sizes[] = {
    [GREY_8] = 1, [GREY_ALPHA_16] = 2, [COLOUR_16] = 2, [COLOUR_24] = 3, [COLOUR_32] = 4, [INDEX_8] = 1};

typedef struct {
    const uint8_t *at, *end;
    layout layout;
    bool run_length;
    uint8_t palette[256][4];
    /// The packet being read, which may span rows.
    size_t remaining;
    bool repeats;
    uint8_t repeated[4];
} reader;

static layout layout_of(uint32_t type, uint32_t bits)
{
    static const struct {
        uint8_t type, bits;
        layout layout;
    } layouts[] = {
        {TRUE_COLOUR, 32, COLOUR_32},
        {TRUE_COLOUR, 24, COLOUR_24},
        {TRUE_COLOUR, 16, COLOUR_16},
        {TRUE_COLOUR, 15, COLOUR_16},
        {GREY, 8, GREY_8},
        {GREY, 16, GREY_ALPHA_16},
        {PALETTED, 8, INDEX_8},
    };
    for (size_t i = 0; i < BW_COUNT(layouts); i++)
        if (layouts[i].type == type && layouts[i].bits == bits)
            return layouts[i].layout;
    return NO_LAYOUT;
}

static inline void put(uint8_t *out, uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha)
{
    memcpy(out, (uint8_t[]){red, green, blue, alpha}, 4);
}

// Nearly all texels come this way, so it works on whole words. Only little-endian hosts are supported.
static inline void put_bgra(uint8_t *out, uint32_t bgra)
{
    uint32_t red_and_blue = bgra & 0x00ff00ff, rgba = (bgra & 0xff00ff00) | red_and_blue << 16 | red_and_blue >> 16;
    memcpy(out, &rgba, 4);
}

static uint8_t expand_5_bits(uint32_t bits)
{
    return (uint8_t)((bits & 31) * 255 / 31);
}

// `count` is at least 1. As in Quake III, a fourth byte is alpha whatever the header says.
static void convert(const reader *from, layout format, const uint8_t *restrict in, uint8_t *restrict out, size_t count)
{
    const uint8_t *end = out + 4 * count;
    switch (format) {
    case COLOUR_32:
        for (; out < end; out += 4, in += 4)
            put_bgra(out, bw_read_32(in));
        break;
    case COLOUR_24:
        for (; out + 4 < end; out += 4, in += 3)
            put_bgra(out, bw_read_32(in) | 0xff000000);
        put(out, in[2], in[1], in[0], 255);
        break;
    case COLOUR_16:
        for (; out < end; out += 4, in += 2)
            put(out, expand_5_bits(bw_read_16(in) >> 10), expand_5_bits(bw_read_16(in) >> 5), expand_5_bits(*in), 255);
        break;
    case INDEX_8:
        for (; out < end; out += 4, in++)
            memcpy(out, from->palette[*in], 4);
        break;
    default:
        for (; out < end; out += 4, in += layout_sizes[format])
            put(out, *in, *in, *in, format == GREY_8 ? 255 : in[1]);
    }
}

static bool has(const reader *from, size_t size)
{
    return (size_t)(from->end - from->at) >= size;
}

static bool read_texels(reader *from, uint8_t *out, size_t count)
{
    size_t size = count * layout_sizes[from->layout];
    if (!has(from, size))
        return false;
    convert(from, from->layout, from->at, out, count);
    from->at += size;
    return true;
}

static bool read_rle_row(reader *from, uint8_t *out, size_t width)
{
    while (width) {
        if (!from->remaining) {
            if (!has(from, 1))
                return false;
            from->repeats = *from->at >= 0x80;
            from->remaining = (*from->at++ & 0x7fU) + 1;
            if (from->repeats && !read_texels(from, from->repeated, 1))
                return false;
        }
        size_t count = BW_MIN(from->remaining, width);
        if (from->repeats) {
            uint32_t texel;
            memcpy(&texel, from->repeated, 4);
            for (size_t i = 0; i < count; i++)
                memcpy(out + 4 * i, &texel, 4);
        } else if (!read_texels(from, out, count)) {
            return false;
        }
        out += 4 * count;
        width -= count;
        from->remaining -= count;
    }
    return true;
}

static bool cut_short(bw_error *error)
{
    return bw_fail(error, BW_CORRUPT, "the TGA is cut short");
}

// Passes the id field and the palette. Many files fill in the palette's fields though they say that they have none.
static bool read_preamble(reader *from, const uint8_t *header, bw_error *error)
{
    size_t first = bw_read_16(header + 3), count = header[1] ? bw_read_16(header + 5) : 0;
    size_t size = header[0] + count * ((header[7] + 7U) / 8);
    if (!has(from, size))
        return cut_short(error);
    if (from->layout == INDEX_8) {
        layout entries = layout_of(TRUE_COLOUR, header[7]);
        if (!count || first > 255 || entries == NO_LAYOUT)
            return bw_fail(error, BW_CORRUPT, "the TGA has no usable palette");
        convert(from, entries, from->at + header[0], (uint8_t *)from->palette + 4 * first, BW_MIN(count, 256 - first));
    }
    from->at += size;
    return true;
}

static void mirror_row(uint8_t *row, size_t width)
{
    for (uint8_t *left = row, *right = row + 4 * (width - 1); left < right; left += 4, right -= 4) {
        uint8_t kept[4];
        memcpy(kept, left, 4);
        memcpy(left, right, 4);
        memcpy(right, kept, 4);
    }
}

bool bw_decode_tga(bw_bytes bytes, bw_image *image, bw_error *error)
{
    const uint8_t *header = bytes.data;
    if (bytes.size < HEADER_SIZE)
        return bw_fail(error, BW_CORRUPT, "the file is too short to be an image");
    reader from = {.at = header + HEADER_SIZE,
                   .end = header + bytes.size,
                   .layout = layout_of(header[2] & ~(uint32_t)RUN_LENGTH, header[16]),
                   .run_length = header[2] & RUN_LENGTH};
    if (from.layout == NO_LAYOUT || header[1] > 1)
        return bw_fail(error, BW_CORRUPT, "not a TGA, JPEG, PNG, WebP, DDS, KTX, PCX or BMP image");
    if (!read_preamble(&from, header, error) ||
        !bw_image_allocate(image, bw_read_16(header + 12), bw_read_16(header + 14), error))
        return false;

    size_t width = image->width, height = image->height;
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = image->pixels + 4 * width * (header[17] & TOP_DOWN ? y : height - 1 - y);
        if (!(from.run_length ? read_rle_row(&from, row, width) : read_texels(&from, row, width)))
            return cut_short(error);
        if (header[17] & RIGHT_TO_LEFT)
            mirror_row(row, width);
    }
    return true;
}
