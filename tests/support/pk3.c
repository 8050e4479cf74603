#include "support/pk3.h"

#include <libdeflate.h>
#include <string.h>

typedef struct {
    const char *name;
    unsigned manner;
    uint32_t crc;
    size_t size, stored_size, offset;
} record;

static void put(bw_buffer *out, uint64_t number, size_t bytes)
{
    bw_buffer_add(out, &number, bytes);
}

// The part that the local header and the directory share, up to the length of the extra field.
static void put_description(bw_buffer *out, record file, bool with_sizes)
{
    bool wide = file.manner & ZIP_64;
    put(out, wide ? 45 : 20, 2);
    put(out, file.manner & ZIP_DATA_DESCRIPTORS ? 8 : 0, 2);
    put(out, file.manner & ZIP_STORED ? 0 : 8, 2);
    put(out, 0x28210000, 4); // midnight on 1 January 2000
    put(out, with_sizes ? file.crc : 0, 4);
    put(out, wide ? UINT32_MAX : with_sizes ? file.stored_size : 0, 4);
    put(out, wide ? UINT32_MAX : with_sizes ? file.size : 0, 4);
    put(out, strlen(file.name), 2);
    put(out, wide ? 20 : 0, 2);
}

static void put_name(bw_buffer *out, record file)
{
    bw_buffer_add(out, file.name, strlen(file.name));
    if (file.manner & ZIP_64) {
        put(out, 1, 2);
        put(out, 16, 2);
        put(out, file.size, 8);
        put(out, file.stored_size, 8);
    }
}

static void put_file(bw_buffer *out, bw_buffer *directory, const packed_file *source, unsigned manner)
{
    const void *data = source->text ? (const void *)source->text : source->bytes.data;
    size_t size = source->text ? strlen(source->text) : source->bytes.size;
    record file = {source->name, manner, libdeflate_crc32(0, data, size), size, size, out->count};
    if (!(manner & ZIP_STORED)) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
        size_t room = libdeflate_deflate_compress_bound(compressor, size);
        void *deflated = keep(bw_alloc(room, 1));
        file.stored_size = libdeflate_deflate_compress(compressor, data, size, deflated, room);
        data = deflated;
        libdeflate_free_compressor(compressor);
    }

    bw_buffer_add(out, "PK\3\4", 4);
    put_description(out, file, !(manner & ZIP_DATA_DESCRIPTORS));
    put_name(out, file);
    bw_buffer_add(out, data, file.stored_size);
    if (manner & ZIP_DATA_DESCRIPTORS) {
        bw_buffer_add(out, "PK\7\10", 4);
        put(out, file.crc, 4);
        put(out, file.stored_size, manner & ZIP_64 ? 8 : 4);
        put(out, file.size, manner & ZIP_64 ? 8 : 4);
    }

    bw_buffer_add(directory, source->is_link ? "PK\1\2\55\3" : "PK\1\2\55\0", 6);
    put_description(directory, file, true);
    put(directory, 0, 6);                                    // comment, disk and attributes
    put(directory, source->is_link ? 0120777U << 16 : 0, 4); // the Unix mode
    put(directory, file.offset, 4);
    put_name(directory, file);
}

static void put_wide_end(bw_buffer *out, uint32_t count, uint32_t start, uint32_t size)
{
    bw_buffer_add(out, "PK\6\6", 4);
    put(out, 44, 8);
    bw_buffer_add(out, "\55\0\55\0", 4);
    put(out, 0, 8);
    put(out, count, 8);
    put(out, count, 8);
    put(out, size, 8);
    put(out, start, 8);
    bw_buffer_add(out, "PK\6\7", 4);
    put(out, 0, 4);
    put(out, (uint64_t)start + size, 8);
    put(out, 1, 4);
}

bw_bytes pk3_bytes(const packed_file *files, unsigned manner)
{
    bw_buffer out = {0}, directory = {0};
    uint32_t count = 0;
    for (; files[count].name; count++)
        put_file(&out, &directory, &files[count], manner);
    uint32_t start = out.count, unknown = manner & ZIP_64 ? UINT32_MAX : 0;
    bw_buffer_add(&out, directory.items, directory.count);
    if (manner & ZIP_64)
        put_wide_end(&out, count, start, directory.count);
    bw_buffer_add(&out, "PK\5\6", 4);
    put(&out, 0, 4);
    put(&out, count | unknown, 2);
    put(&out, count | unknown, 2);
    put(&out, directory.count | unknown, 4);
    put(&out, start | unknown, 4);
    put(&out, 0, 2);
    free(directory.items);
    return (bw_bytes){keep(out.items), out.count};
}

const char *write_pk3(const char *folder, const char *name, const packed_file *files)
{
    return write_bytes(folder, name, pk3_bytes(files, 0));
}
