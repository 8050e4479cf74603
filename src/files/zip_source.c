#include "files/zip_source.h"

#include "base/os.h"

#include <errno.h>

typedef struct {
    const char *path;
    uint64_t size, position;
    FILE **stream;
    zip_error_t error;
} source;

static zip_int64_t read_source(source *file, void *data, size_t size)
{
    if (!*file->stream)
        *file->stream = bw_os_open_at(file->path, file->position);
    size_t got = *file->stream ? fread(data, 1, size, *file->stream) : 0;
    file->position += got;
    if (*file->stream && !ferror(*file->stream))
        return (zip_int64_t)got;
    zip_error_set(&file->error, ZIP_ER_READ, errno);
    return -1;
}

static zip_int64_t seek_source(source *file, zip_int64_t position)
{
    if (position < 0)
        return -1;
    if (*file->stream && (uint64_t)position != file->position) {
        fclose(*file->stream);
        *file->stream = NULL;
    }
    file->position = (uint64_t)position;
    return 0;
}

static zip_int64_t run_command(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    source *file = context;
    switch (command) {
    case ZIP_SOURCE_OPEN:
        return seek_source(file, 0);
    case ZIP_SOURCE_READ:
        return read_source(file, data, (size_t)size);
    case ZIP_SOURCE_SEEK:
        return seek_source(file, zip_source_seek_compute_offset(file->position, file->size, data, size, &file->error));
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)file->position;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = file->size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&file->error, data, size);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_FREE:
        free(file);
        return 0;
    default:
        return 0;
    }
}

zip_source_t *bw_zip_source_create(const char *path, uint64_t size, FILE **stream, zip_error_t *cause)
{
    source *file = BW_NEW(source, 1);
    *file = (source){.path = path, .size = size, .stream = stream};
    zip_source_t *made = zip_source_function_create(run_command, file, cause);
    if (!made)
        free(file);
    return made;
}
