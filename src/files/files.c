#include "files/files.h"

#include "base/limits.h"
#include "files/mount.h"

struct bw_files {
    bw_notes *notes;
    bw_watch *watch;
    BW_ARRAY(bw_mount *) layers; ///< from the highest priority down
    _Atomic uint64_t spent;
};

bw_files *bw_files_create(bw_notes *notes)
{
    bw_files *files = BW_NEW(bw_files, 1);
    files->notes = notes;
    return files;
}

void bw_files_destroy(bw_files *files)
{
    if (!files)
        return;
    for (uint32_t i = 0; i < files->layers.count; i++)
        bw_mount_release(files->layers.items[i]);
    free(files->layers.items);
    free(files);
}

void bw_files_set_watch(bw_files *files, bw_watch *watch)
{
    files->watch = watch;
}

static void report_failures(const bw_mount *layer, bw_notes *notes)
{
    for (uint32_t i = 0; i < bw_notes_count(layer->failures); i++) {
        bw_note note = bw_notes_get(layer->failures, i);
        bw_notes_add(notes, note.severity, note.code, note.subject, "%s", note.message);
    }
}

void bw_files_report(const bw_files *files, bw_notes *notes)
{
    for (uint32_t i = 0; i < files->layers.count; i++)
        report_failures(files->layers.items[i], notes);
}

static void add_layer(bw_files *files, bw_mount *layer)
{
    BW_PUSH(files->layers, layer);
    report_failures(layer, files->notes);
    if (files->watch)
        bw_mount_watch_packs(layer, files->watch);
}

// Whether one of the first `count` layers is this folder or archive.
static bool has_layer(const bw_files *files, uint32_t count, bw_path_state state)
{
    for (uint32_t i = 0; i < count; i++)
        if (bw_same_state(files->layers.items[i]->state, state))
            return true;
    return false;
}

void bw_files_add_folder(bw_files *files, const char *folder)
{
    if (has_layer(files, files->layers.count, bw_os_stat(folder)))
        return;
    bw_text path = bw_text_of(folder);
    while (path.length > 1 && path.start[path.length - 1] == '/')
        path.length--;
    char *tidy = bw_text_copy(path);
    add_layer(files, bw_mount_folder(tidy));
    free(tidy);
}

bool bw_files_add_archive(bw_files *files, const char *path, bw_error *error)
{
    bw_mount *layer = bw_mount_archive(path, error);
    if (layer)
        add_layer(files, layer);
    return layer != NULL;
}

bool bw_files_add_embedded(bw_files *files, const bw_embedded *archive, bw_error *error)
{
    bw_mount *layer = bw_mount_embedded(archive, error);
    if (layer)
        add_layer(files, layer);
    return layer != NULL;
}

void bw_files_add_shared(bw_files *files, const bw_files *other)
{
    for (uint32_t i = 0; i < other->layers.count; i++) {
        bw_mount *layer = other->layers.items[i];
        if (!has_layer(files, files->layers.count, layer->state)) {
            atomic_fetch_add(&layer->users, 1);
            add_layer(files, layer);
        }
    }
}

// The copy that follows `after`, or the first if that is NULL.
static const bw_file *find_copy(const bw_files *files, const char *name, const bw_file *after)
{
    for (uint32_t i = 0; i < files->layers.count; i++) {
        const bw_mount *layer = files->layers.items[i];
        if (files->watch)
            bw_mount_watch_name(layer, name, files->watch);
        const bw_entry *entry = layer->loose ? bw_loose_find(layer->loose, name) : NULL;
        if (entry && !after)
            return &entry->file;
        if (entry && after == &entry->file)
            after = NULL;
        for (entry = bw_mount_find_packed(layer, name); entry; entry = entry->below) {
            // An archive that was put above its own folder does not hide itself.
            if (!after && !(entry->archive && has_layer(files, i, entry->archive->state)))
                return &entry->file;
            if (after == &entry->file)
                after = NULL;
        }
    }
    return NULL;
}

const bw_file *bw_files_find(bw_files *files, const char *name)
{
    char *tidy = bw_text_copy(bw_text_of(name));
    const bw_file *file = bw_tidy_name(tidy) ? find_copy(files, tidy, NULL) : NULL;
    free(tidy);
    return file;
}

const bw_file *bw_files_overridden_by(bw_files *files, const bw_file *file)
{
    return find_copy(files, file->name, file);
}

static void add_winners(const bw_files *files, bw_entry_list entries, bw_text folder, const char *extension,
                        bw_file_list *list)
{
    for (uint32_t i = 0; i < entries.count; i++) {
        const bw_file *file = &entries.items[i]->file;
        if (bw_name_matches(file->name, folder, extension) && find_copy(files, file->name, NULL) == file)
            BW_PUSH(*list, file);
    }
}

// Even those that are hidden, and so never read, or they would be taken for new ones.
static void watch_listed(const bw_files *files, bw_entry_list entries, bw_text folder, const char *extension)
{
    for (uint32_t i = 0; i < entries.count; i++) {
        const bw_file *file = &entries.items[i]->file;
        char *path = file->loose && bw_name_matches(file->name, folder, extension) ? bw_file_describe(file) : NULL;
        if (path)
            bw_watch_file(files->watch, path, bw_os_stat(path));
        free(path);
    }
}

bw_file_list bw_files_list(bw_files *files, const char *folder, const char *extension)
{
    bw_file_list list = {0};
    char *tidy = bw_text_copy(bw_text_of(folder));
    bool valid = !*folder || bw_tidy_name(tidy);
    char *pattern = bw_format("%s%s*%s", tidy, *tidy ? "/" : "", extension);
    for (uint32_t i = 0; valid && i < files->layers.count; i++) {
        const bw_mount *layer = files->layers.items[i];
        bw_entry_list loose = {0};
        if (layer->loose)
            bw_loose_list(layer->loose, bw_text_of(tidy), extension, &loose);
        if (files->watch) {
            bw_mount_watch_name(layer, pattern, files->watch);
            watch_listed(files, loose, bw_text_of(tidy), extension);
            watch_listed(files, layer->entries, bw_text_of(tidy), extension);
        }
        add_winners(files, loose, bw_text_of(tidy), extension, &list);
        add_winners(files, layer->entries, bw_text_of(tidy), extension, &list);
        free(loose.items);
    }
    free(pattern);
    free(tidy);
    return list;
}

void bw_files_count_decoded(bw_files *files, uint64_t bytes)
{
    atomic_fetch_add(&files->spent, bytes);
}

bool bw_files_read(bw_files *files, const bw_file *file, size_t limit, bw_bytes *bytes, bw_error *error)
{
    *bytes = (bw_bytes){0};
    char *path = bw_file_describe(file);
    size_t cost = 0;
    bool done;
    if (atomic_load(&files->spent) > BW_LIMIT_LEVEL_BYTES) {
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
