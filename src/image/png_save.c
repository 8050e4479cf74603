// Writes a PNG: the signature, then IHDR, one IDAT of filtered and deflated rows, and IEND.
#include "base/os.h"
#include "image/image.h"

#include <libdeflate.h>

enum { COMPRESSION_LEVEL = 1, FILTER_UP = 2, CHUNK_HEAD = 8, CHUNK_TAIL = 4, HEADER_SIZE = 13 };

static void put_32(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Frames the `size` bytes that are already at `chunk + CHUNK_HEAD`, and returns where the next chunk starts.
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    put_32(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_32(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_HEAD + size + CHUNK_TAIL;
}

// One filter for every row: choosing among the five would cost more than compressing does.
static bw_bytes filter_rows(const uint8_t *pixels, size_t row_size, size_t height)
{
    bw_bytes rows = {bw_alloc(height, row_size + 1), height * (row_size + 1)};
    memcpy(rows.data + 1, pixels, row_size);
    for (size_t y = 1; y < height; y++) {
        const uint8_t *row = pixels + y * row_size, *above = row - row_size;
        uint8_t *restrict out = rows.data + y * (row_size + 1);
        *out++ = FILTER_UP;
        for (size_t i = 0; i < row_size; i++)
            out[i] = (uint8_t)(row[i] - above[i]);
    }
    return rows;
}

bw_bytes bw_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    if (!compressor)
        bw_out_of_memory((size_t)width * height, channels);
    bw_bytes rows = filter_rows(pixels, (size_t)width * channels, height);
    size_t room = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *file = bw_alloc(sizeof signature + HEADER_SIZE + room + (size_t)3 * (CHUNK_HEAD + CHUNK_TAIL), 1);
    memcpy(file, signature, sizeof signature);

    uint8_t *chunk = file + sizeof signature, *header = chunk + CHUNK_HEAD;
    put_32(header, width);
    put_32(header + 4, height);
    header[8] = 8;                                         // bits in a channel
    header[9] = channels == 4 ? 6 : channels == 3 ? 2 : 0; // RGBA, RGB or grey
    chunk = close_chunk(chunk, "IHDR", HEADER_SIZE);
    size_t packed = libdeflate_zlib_compress(compressor, rows.data, rows.size, chunk + CHUNK_HEAD, room);
    chunk = close_chunk(chunk, "IDAT", packed);
    chunk = close_chunk(chunk, "IEND", 0);

    libdeflate_free_compressor(compressor);
    free(rows.data);
    return (bw_bytes){file, (size_t)(chunk - file)};
}

bool bw_png_save(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, uint32_t channels,
                 bw_error *error)
{
    bw_bytes file = bw_png_encode(pixels, width, height, channels);
    bool written = bw_os_write(path, file.data, file.size, error);
    free(file.data);
    return written;
}
