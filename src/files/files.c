#include "files/files.h"

#include "base/limits.h"
#include "files/index.h"
#include "files/search_path.h"

bw_files *bw_files_create(bw_notes *notes)
{
    bw_files *files = BW_NEW(bw_files, 1);
    files->notes = notes;
    files->index_cache.mutex = bw_mutex_create();
    files->profile = BW_DEFAULT_PROFILE;
    return files;
}

void bw_files_set_profile(bw_files *files, const bw_profile *profile)
{
    files->profile = profile;
}

const bw_profile *bw_files_profile(const bw_files *files)
{
    return files->profile;
}

void bw_files_destroy(bw_files *files)
{
    if (!files)
        return;
    bw_index_cache_free(&files->index_cache);
    for (uint32_t i = 0; i < files->mounts.count; i++)
        bw_mount_release(files->mounts.items[i]);
    free(files->mounts.items);
    free(files->stock_folders.items);
    free(files->excluded.items);
    free(files->own_pack);
    free(files);
}

void bw_files_set_watch(bw_files *files, bw_watch *watch)
{
    files->watch = watch;
}

static void report_failures(const bw_mount *mount, bw_notes *notes)
{
    for (uint32_t i = 0; i < bw_notes_count(mount->failures); i++) {
        bw_note note = bw_notes_get(mount->failures, i);
        bw_notes_add(notes, note.severity, note.code, note.subject, "%s", note.message);
    }
}

void bw_files_report(const bw_files *files, bw_notes *notes)
{
    for (uint32_t i = 0; i < files->mounts.count; i++)
        report_failures(files->mounts.items[i], notes);
}

bool bw_files_add_mount(bw_files *files, bw_mount *mount)
{
    if (!mount)
        return false;
    BW_PUSH(files->mounts, mount);
    report_failures(mount, files->notes);
    if (files->watch)
        bw_mount_watch_packs(mount, files->watch);
    return true;
}

bool bw_files_has_mount(const bw_files *files, uint32_t count, bw_path_state state)
{
    for (uint32_t i = 0; i < count; i++)
        if (bw_same_state(files->mounts.items[i]->state, state))
            return true;
    return false;
}

void bw_files_add_folder(bw_files *files, const char *folder)
{
    if (bw_files_has_mount(files, files->mounts.count, bw_os_stat(folder)))
        return;
    bw_text path = bw_text_of(folder);
    while (path.length > 1 && path.start[path.length - 1] == '/')
        path.length--;
    char *normalized = bw_text_copy(path);
    bw_mount *packages;
    bw_files_add_mount(files, bw_mount_folder(normalized, &packages));
    bw_files_add_mount(files, packages);
    free(normalized);
}

bool bw_files_add_archive(bw_files *files, const char *path, bw_error *error)
{
    return bw_files_add_mount(files, bw_mount_archive(path, error));
}

bool bw_files_add_embedded(bw_files *files, const bw_embedded *archive, bw_error *error)
{
    return bw_files_add_mount(files, bw_mount_embedded(archive, error));
}

void bw_files_add_shared(bw_files *files, const bw_files *other)
{
    // A folder's two mounts have one state, and are added together.
    for (uint32_t i = 0, before = files->mounts.count; i < other->mounts.count; i++) {
        bw_mount *mount = other->mounts.items[i];
        if (!bw_files_has_mount(files, before, mount->state)) {
            atomic_fetch_add(&mount->references, 1);
            bw_files_add_mount(files, mount);
        }
    }
}

void bw_files_add_fallback(bw_files *files, const bw_files *other)
{
    files->first_listed = files->mounts.count;
    bw_files_add_shared(files, other);
}

void bw_files_exclude(bw_files *files, const char *archive)
{
    bw_path_state state = bw_os_stat(archive);
    if (state.kind == BW_PATH_FILE)
        BW_PUSH(files->excluded, state);
}

bool bw_files_excludes(const bw_files *files, bw_path_state archive)
{
    for (uint32_t i = 0; i < files->excluded.count; i++)
        if (bw_same_state(files->excluded.items[i], archive))
            return true;
    return false;
}

// An archive that was put above its own folder, whose mount is `rank`, does not hide itself.
static bool is_skipped(const bw_files *files, uint32_t rank, const bw_archive *archive)
{
    return archive && (bw_files_has_mount(files, rank, archive->state) || bw_files_excludes(files, archive->state));
}

// The copy that follows `after`, or the first if that is NULL.
static const bw_file *find_copy(const bw_files *files, const char *name, const bw_file *after)
{
    for (uint32_t i = 0; i < files->mounts.count; i++) {
        const bw_mount *mount = files->mounts.items[i];
        if (files->watch)
            bw_mount_watch_name(mount, name, files->watch);
        if (mount->deleted.count && bw_string_map_find(&mount->deleted, bw_text_of(name)) != BW_NONE)
            continue;
        const bw_entry *entry = mount->loose ? bw_loose_find(mount->loose, name) : NULL;
        if (entry && !after)
            return &entry->file;
        if (entry && after == &entry->file)
            after = NULL;
        if (after && bw_entry_of(after)->mount != mount)
            continue;
        entry = after ? bw_entry_of(after)->overridden : bw_mount_find_packed(mount, name);
        after = NULL;
        for (; entry; entry = entry->overridden)
            if (!is_skipped(files, i, entry->archive))
                return &entry->file;
    }
    return NULL;
}

const bw_file *bw_files_find(bw_files *files, const char *name)
{
    char *normalized = bw_text_copy(bw_text_of(name));
    const bw_file *file = bw_normalize_name(normalized) ? find_copy(files, normalized, NULL) : NULL;
    free(normalized);
    return file;
}

uint32_t bw_files_rank(const bw_files *files, const bw_file *file)
{
    for (uint32_t i = 0; i < files->mounts.count; i++) {
        const bw_mount *mount = files->mounts.items[i];
        const bw_entry *entry = bw_entry_of(file);
        if (entry->mount ? entry->mount == mount : mount->loose && bw_loose_find(mount->loose, file->name) == entry)
            return i;
    }
    return files->mounts.count;
}

const bw_file *bw_files_overridden_by(bw_files *files, const bw_file *file)
{
    return find_copy(files, file->name, file);
}

bool bw_file_is_hidden(const bw_files *files, const bw_file *file)
{
    bw_files higher = {.mounts = {files->mounts.items, bw_files_rank(files, file), 0}, .excluded = files->excluded};
    return find_copy(&higher, file->name, NULL) != NULL;
}

static void add_winners(bw_files *files, bw_entry_list entries, bw_file_list *list)
{
    for (uint32_t i = 0; i < entries.count; i++)
        if (find_copy(files, entries.items[i]->file.name, NULL) == &entries.items[i]->file)
            BW_PUSH(*list, &entries.items[i]->file);
}

// Overridden files are watched too, or the watcher would report them as new.
static void watch_listed(const bw_files *files, bw_entry_list entries)
{
    for (uint32_t i = 0; i < entries.count; i++) {
        const bw_file *file = &entries.items[i]->file;
        char *path = file->loose ? bw_file_describe(file) : NULL;
        if (path)
            bw_watch_file(files->watch, path, bw_os_stat(path));
        free(path);
    }
}

bw_file_list bw_files_list(bw_files *files, const char *folder, const char *extension)
{
    bw_file_list list = {0};
    char *normalized = bw_text_copy(bw_text_of(folder));
    bool valid = !*folder || bw_normalize_name(normalized);
    char *pattern = bw_format("%s%s*%s", normalized, *normalized ? "/" : "", extension);
    for (uint32_t i = 0; valid && i < files->mounts.count; i++) {
        bw_mount *mount = files->mounts.items[(files->first_listed + i) % files->mounts.count];
        bw_entry_list loose = {0}, packed = bw_mount_list_packed(mount, bw_text_of(normalized), extension);
        if (mount->loose)
            bw_loose_list(mount->loose, bw_text_of(normalized), extension, &loose);
        if (files->watch) {
            bw_mount_watch_name(mount, pattern, files->watch);
            watch_listed(files, loose);
            watch_listed(files, packed);
        }
        add_winners(files, loose, &list);
        add_winners(files, packed, &list);
        free(loose.items);
    }
    free(pattern);
    free(normalized);
    return list;
}

void bw_files_count_decoded(bw_files *files, uint64_t bytes)
{
    atomic_fetch_add(&files->bytes_read, bytes);
}

bool bw_files_read(bw_files *files, const bw_file *file, size_t limit, bw_bytes *bytes, bw_error *error)
{
    *bytes = (bw_bytes){0};
    file = bw_files_follow_links(files, file, error);
    if (!file)
        return false;
    char *path = bw_file_describe(file);
    size_t cost = 0;
    bool done;
    if (atomic_load(&files->bytes_read) > BW_LIMIT_LEVEL_BYTES) {
        done = bw_fail(error, BW_LIMIT, "%s: not read: the level's files pass the limit of %u GiB, unpacked", path,
                       (unsigned)(BW_LIMIT_LEVEL_BYTES >> 30));
    } else if (file->loose) {
        if (files->watch)
            bw_watch_file(files->watch, path, bw_os_stat(path));
        done = bw_os_read(path, limit, bytes, error);
        cost = bytes->size;
    } else {
        done = bw_archive_read(bw_entry_of(file), limit, bytes, &cost, error);
    }
    bw_files_count_decoded(files, cost);
    free(path);
    return done;
}
