// Writes a release as a zip archive. It is made in memory, so that the file can be replaced atomically.
#include "base/os.h"
#include "pack/release.h"

#include <zip.h>

// The date is 1 January 2000, and the time is noon, which every time zone has.
enum { DOS_DATE = 20 << 9 | 1 << 5 | 1, DOS_TIME = 12 << 11, DEFLATE_LEVEL = 6, PROGRESS_STEPS = 1000 };

typedef struct {
    const bw_release *release;
    void (*progress)(const char *label, uint32_t done, uint32_t total);
} writer;

static void show_progress(zip_t *zip, double done, void *context)
{
    (void)zip;
    const writer *state = context;
    if (state->progress)
        state->progress("compressing", (uint32_t)(done * PROGRESS_STEPS), PROGRESS_STEPS);
}

static int is_cancelled(zip_t *zip, void *context)
{
    (void)zip;
    const writer *state = context;
    return bw_cancelled(state->release->level->cancel);
}

static bool add_entry(zip_t *zip, const bw_release_file *file)
{
    zip_source_t *data = zip_source_buffer(zip, file->bytes.data, file->bytes.size, 0);
    zip_int64_t added = data ? zip_file_add(zip, file->path, data, 0) : -1;
    if (added < 0) {
        zip_source_free(data);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    return zip_file_set_dostime(zip, index, DOS_TIME, DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_DOS, 0) == 0 &&
           zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, DEFLATE_LEVEL) == 0;
}

static bool compress(writer *state, zip_source_t *memory, bw_error *error)
{
    const bw_release *release = state->release;
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    if (!zip)
        return bw_fail(error, BW_LIMIT, "%s: no memory for the archive", release->out);
    zip_source_keep(memory);
    zip_register_progress_callback_with_state(zip, 1.0 / PROGRESS_STEPS, show_progress, NULL, state);
    zip_register_cancel_callback_with_state(zip, is_cancelled, NULL, state);
    bool added = true;
    for (uint32_t i = 0; i < release->files.count && added; i++)
        added = add_entry(zip, &release->files.items[i]);
    if (added && zip_close(zip) == 0)
        return true;
    bw_error_set(error, BW_IO, "%s: %s", release->out, zip_strerror(zip));
    zip_discard(zip);
    return false;
}

static bool save(const char *path, zip_source_t *memory, bw_error *error)
{
    zip_stat_t record;
    if (zip_source_stat(memory, &record) != 0 || zip_source_open(memory) != 0)
        return bw_fail(error, BW_IO, "%s: %s", path, zip_error_strerror(zip_source_error(memory)));
    bw_bytes bytes = {bw_resize(NULL, record.size, 1), record.size};
    zip_source_read(memory, bytes.data, bytes.size);
    zip_source_close(memory);
    bool saved = bw_os_make_folder_for(path, error) && bw_os_write(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return saved;
}

bool bw_release_write(const bw_release *release, void (*progress)(const char *label, uint32_t done, uint32_t total),
                      bw_error *error)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    bool done = compress(&(writer){release, progress}, memory, error) && save(release->out, memory, error);
    zip_source_free(memory);
    return done;
}
