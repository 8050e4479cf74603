#include "files/archive.h"

#include "base/file_kind.h"
#include "files/zip_source.h"

#include <libdeflate.h>

// Deflate's highest possible compression ratio.
enum { MAX_DEFLATE_RATIO = 1032 };

static bool fail_with_zip(zip_error_t *cause, bw_error *error)
{
    int code = zip_error_code_zip(cause);
    if (code == ZIP_ER_NOZIP)
        return bw_fail(error, BW_CORRUPT, "not a zip archive, or cut short");
    if (code == ZIP_ER_OPEN || code == ZIP_ER_READ || code == ZIP_ER_NOENT)
        return bw_fail(error, BW_IO, "cannot read: %s", strerror(zip_error_code_system(cause)));
    return bw_fail(error, BW_CORRUPT, "the zip archive is damaged (%s)", zip_error_strerror(cause));
}

// If the file is of a known format other than zip, names that format.
static const char *other_kind(zip_source_t *source)
{
    uint8_t start[16] = {0};
    if (!source || zip_source_open(source) != 0)
        return NULL;
    zip_source_read(source, start, sizeof start);
    zip_source_close(source);
    return memcmp(start, "PK", 2) == 0 ? NULL : bw_file_kind(start, sizeof start);
}

static void release_stream(bw_archive *archive)
{
    if (archive->stream)
        fclose(archive->stream);
    archive->stream = NULL;
}

static bool open_zip(bw_archive *archive, bw_error *error)
{
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = archive->memory.data
                               ? zip_source_buffer_create(archive->memory.data, archive->memory.size, 0, &cause)
                           : bw_os_open_files_are_locked
                               ? bw_zip_source_create(archive->path, archive->state.size, &archive->stream, &cause)
                               : zip_source_file_create(archive->path, 0, -1, &cause);
    archive->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (!archive->zip) {
        const char *other = other_kind(source);
        if (other)
            bw_error_set(error, BW_UNSUPPORTED, "this is %s, not a zip archive", other);
        else
            fail_with_zip(&cause, error);
        zip_source_free(source);
    }
    zip_error_fini(&cause);
    release_stream(archive);
    return archive->zip != NULL;
}

// Folders, and the resource forks that macOS adds.
static bool is_ignored(bw_text name)
{
    return bw_text_ends(name, "/") || bw_text_starts(name, "__MACOSX/") || bw_text_starts(bw_path_base(name), "._");
}

// The length of what comes before the first of a game's usual folders in `name`, or SIZE_MAX.
static size_t game_folder_at(const char *name)
{
    static const char *const folders[] = {"maps/",   "scripts/", "shaders/", "dds/",  "textures/",
                                          "models/", "env/",     "gfx/",     "sound/"};
    for (const char *part = name, *slash; (slash = strchr(part, '/')); part = slash + 1)
        for (size_t i = 0; i < BW_COUNT(folders); i++)
            if (bw_text_is((bw_text){part, (size_t)(slash + 1 - part)}, folders[i]))
                return (size_t)(part - name);
    return SIZE_MAX;
}

// People zip the folder that holds maps/ and textures/, where Quake III wants its contents.
static void strip_wrapper_folder(bw_archive *archive)
{
    bw_text wrapper = {NULL, SIZE_MAX};
    for (uint32_t i = 0; i < archive->entry_count && wrapper.length; i++) {
        const char *name = archive->entries[i].file.name;
        size_t length = game_folder_at(name);
        if (length < wrapper.length)
            wrapper = (bw_text){name, length};
    }
    for (uint32_t i = 0; wrapper.start && wrapper.length && i < archive->entry_count; i++)
        if (strncmp(archive->entries[i].file.name, wrapper.start, wrapper.length) == 0)
            archive->entries[i].file.name += wrapper.length;
}

// Unix keeps a file's mode in the upper half of the external attributes.
static bool is_link(const bw_archive *archive, uint64_t index)
{
    enum { TYPE_MASK = 0170000, TYPE_LINK = 0120000 };
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(archive->zip, index, 0, &system, &attributes) == 0 &&
           (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && (attributes >> 16 & TYPE_MASK) == TYPE_LINK;
}

// Reads the central directory. Takes over `setup.memory`, and copies `setup.path`.
static bw_archive *open_archive(bw_archive setup, bw_error *error)
{
    bw_archive *archive = bw_duplicate(&setup, 1, sizeof setup);
    archive->path = bw_arena_text(&archive->arena, bw_text_of(setup.path));
    archive->disk_path = setup.disk_path ? setup.disk_path : archive->path;
    if (!open_zip(archive, error)) {
        bw_error_prefix(error, "%s", archive->path);
        bw_archive_close(archive);
        return NULL;
    }
    uint64_t count = (uint64_t)zip_get_num_entries(archive->zip, 0);
    archive->entries = BW_NEW(bw_entry, count);
    for (uint64_t i = 0; i < count; i++) {
        const char *stored = zip_get_name(archive->zip, i, ZIP_FL_ENC_RAW);
        if (!stored || is_ignored(bw_text_of(stored)))
            continue;
        char *name = bw_arena_text(&archive->arena, bw_text_of(stored));
        if (bw_normalize_name(name))
            archive->entries[archive->entry_count++] =
                (bw_entry){{name, archive->path, false}, archive, i, NULL, is_link(archive, i), NULL};
    }
    strip_wrapper_folder(archive);
    return archive;
}

bw_archive *bw_archive_open(const char *path, bw_archive_pool *pool, bw_error *error)
{
    bw_path_state state = bw_os_stat(path);
    if (state.kind == BW_PATH_MISSING) {
        bw_error_set(error, BW_NOT_FOUND, "%s: no such file", path);
        return NULL;
    }
    if (state.kind != BW_PATH_FILE || !state.size) {
        bw_error_set(error, BW_CORRUPT, "%s: %s", path,
                     state.kind == BW_PATH_FILE ? "the file is empty" : "not an ordinary file");
        return NULL;
    }
    return open_archive((bw_archive){.path = path, .state = state, .pool = pool}, error);
}

bw_archive *bw_archive_open_inner(const bw_entry *entry, size_t *budget, bw_error *error)
{
    size_t cost;
    bw_bytes memory;
    bool read = bw_archive_read(entry, *budget, &memory, &cost, error);
    *budget -= BW_MIN(cost, *budget);
    if (!read)
        return NULL;
    char *path = bw_file_describe(&entry->file);
    const bw_archive *outer = entry->archive;
    bw_archive *archive =
        open_archive((bw_archive){path, outer->disk_path, {.size = memory.size}, memory, .pool = outer->pool}, error);
    free(path);
    return archive;
}

bw_archive *bw_archive_open_embedded(const bw_embedded *file, bw_archive_pool *pool, bw_error *error)
{
    bw_bytes memory = {bw_duplicate(file->data, file->size + 1, 1), file->size};
    return open_archive((bw_archive){.path = file->name, .state.size = file->size, .memory = memory, .pool = pool},
                        error);
}

void bw_archive_suspend(bw_archive *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    archive->zip = NULL;
}

void bw_archive_close(bw_archive *archive)
{
    if (!archive)
        return;
    bw_archive_suspend(archive);
    bw_arena_free(&archive->arena);
    free(archive->memory.data);
    free(archive->entries);
    free(archive);
}

void bw_archive_pool_add(bw_archive *archive)
{
    bw_archive **slot = &archive->pool->open[archive->pool->next_slot++ % BW_OPEN_ARCHIVES];
    if (*slot)
        bw_archive_suspend(*slot);
    *slot = archive;
}

static bool check_unchanged(const bw_archive *archive, bw_error *error)
{
    return archive->memory.data || bw_same_state(archive->state, bw_os_stat(archive->path)) ||
           bw_fail(error, BW_IO, "the archive has changed since it was opened");
}

static bool resume(bw_archive *archive, bw_error *error)
{
    if (archive->zip)
        return true;
    if (!check_unchanged(archive, error) || !open_zip(archive, error))
        return false;
    bw_archive_pool_add(archive);
    return true;
}

static bool check_record(const bw_archive *archive, const zip_stat_t *record, size_t limit, bw_error *error)
{
    bool deflated = record->comp_method == ZIP_CM_DEFLATE;
    if (record->encryption_method != ZIP_EM_NONE)
        return bw_fail(error, BW_UNSUPPORTED, "the file is encrypted");
    if (!deflated && record->comp_method != ZIP_CM_STORE)
        return bw_fail(error, BW_UNSUPPORTED, "compressed by zip method %u, where only deflate is read",
                       record->comp_method);
    if (record->size > limit || record->comp_size / 2 > limit + 512)
        return bw_fail(error, BW_LIMIT, "larger than the limit of %.4g MiB", (double)limit / (1 << 20));
    if (record->comp_size > archive->state.size ||
        (deflated ? record->size / MAX_DEFLATE_RATIO > record->comp_size : record->size != record->comp_size))
        return bw_fail(error, BW_CORRUPT, "the zip archive is damaged (impossible sizes)");
    return true;
}

// The entry's bytes as they are stored. The pool's mutex is held.
static bool read_stored(const bw_entry *entry, size_t limit, zip_stat_t *record, bw_bytes *stored, bw_error *error)
{
    bw_archive *archive = entry->archive;
    if (!resume(archive, error))
        return false;
    if (zip_stat_index(archive->zip, entry->index, ZIP_FL_ENC_RAW, record) != 0)
        return fail_with_zip(zip_get_error(archive->zip), error);
    if (!check_record(archive, record, limit, error))
        return false;
    zip_file_t *file = zip_fopen_index(archive->zip, entry->index, ZIP_FL_COMPRESSED);
    if (!file)
        return fail_with_zip(zip_get_error(archive->zip), error);
    *stored = (bw_bytes){bw_resize(NULL, record->comp_size + 1, 1), record->comp_size};
    bool done = zip_fread(file, stored->data, stored->size) == (zip_int64_t)stored->size;
    zip_fclose(file);
    return done || bw_fail(error, BW_CORRUPT, "the zip archive is damaged (the data is cut short)");
}

static bool inflate_in_place(bw_bytes *bytes, size_t size, bw_error *error)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return bw_fail(error, BW_LIMIT, "out of memory");
    bw_bytes stored = *bytes;
    *bytes = (bw_bytes){bw_resize(NULL, size + 1, 1), size};
    bool done = libdeflate_deflate_decompress(inflater, stored.data, stored.size, bytes->data, size, NULL) ==
                LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    free(stored.data);
    return done || bw_fail(error, BW_CORRUPT, "the zip archive is damaged (the data cannot be inflated)");
}

bool bw_archive_read(const bw_entry *entry, size_t limit, bw_bytes *bytes, size_t *cost, bw_error *error)
{
    const bw_archive *archive = entry->archive;
    zip_stat_t record;
    *bytes = (bw_bytes){0};
    bw_mutex_lock(archive->pool->mutex);
    bool done = read_stored(entry, limit, &record, bytes, error);
    release_stream(entry->archive);
    bw_mutex_unlock(archive->pool->mutex);
    *cost = done ? BW_MAX(record.size, bytes->size) : bytes->size;

    done = done && (record.comp_method == ZIP_CM_STORE || inflate_in_place(bytes, record.size, error)) &&
           (libdeflate_crc32(0, bytes->data, bytes->size) == record.crc ||
            bw_fail(error, BW_CORRUPT, "the zip archive is damaged (wrong checksum)"));
    if (done) {
        bytes->data[bytes->size] = 0;
        return true;
    }
    free(bytes->data);
    *bytes = (bw_bytes){0};
    check_unchanged(archive, error); // if the archive has changed, report that instead
    return bw_fail_in(error, "%s:%s", archive->path, entry->file.name);
}
