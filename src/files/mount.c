#include "files/mount.h"

#include "base/limits.h"

typedef struct {
    char *path;
    bw_path_state state;
    bw_archive *archive;
    bw_loose *unpacked;
    bw_error *failure;
} pack;

typedef struct {
    bw_mount *layer;
    BW_ARRAY(pack) packs;
} listing;

static bw_mount *create(bw_path_state state)
{
    bw_mount *layer = BW_NEW(bw_mount, 1);
    atomic_init(&layer->users, 1);
    layer->state = state;
    layer->failures = bw_notes_create();
    layer->pool.mutex = bw_mutex_create();
    return layer;
}

void bw_mount_release(bw_mount *layer)
{
    if (atomic_fetch_sub(&layer->users, 1) > 1)
        return;
    for (uint32_t i = 0; i < layer->archives.count; i++)
        bw_archive_close(layer->archives.items[i]);
    for (uint32_t i = 0; i < layer->unpacked.count; i++)
        bw_loose_destroy(layer->unpacked.items[i]);
    if (layer->loose)
        bw_loose_destroy(layer->loose);
    for (uint32_t i = 0; i < layer->packs.count; i++)
        free(layer->packs.items[i].path);
    free(layer->packs.items);
    bw_notes_destroy(layer->failures);
    bw_mutex_destroy(layer->pool.mutex);
    bw_string_map_free(&layer->winners);
    free(layer->entries.items);
    free(layer->archives.items);
    free(layer->unpacked.items);
    free(layer);
}

// The game compares in upper case, which puts `_` after the letters, and ranks the last name highest.
static int compare_priority(const char *a, const char *b)
{
    for (size_t i = 0; a[i] || b[i]; i++) {
        int first = (uint8_t)a[i] - (a[i] >= 'a' && a[i] <= 'z' ? 'a' - 'A' : 0);
        int second = (uint8_t)b[i] - (b[i] >= 'a' && b[i] <= 'z' ? 'a' - 'A' : 0);
        if (first != second)
            return second - first;
    }
    return strcmp(b, a);
}

static int compare_packs(const void *a, const void *b)
{
    return compare_priority(((const pack *)a)->path, ((const pack *)b)->path);
}

static int compare_files(const void *a, const void *b)
{
    return compare_priority((*(const bw_file *const *)a)->name, (*(const bw_file *const *)b)->name);
}

static void add_archive(bw_mount *layer, bw_archive *archive)
{
    BW_PUSH(layer->archives, archive);
    for (uint32_t i = 0; i < archive->entry_count; i++)
        BW_PUSH(layer->entries, &archive->entries[i]);
}

static void add_failure(bw_mount *layer, const char *path, const bw_error *error)
{
    bw_notes_add(layer->failures, BW_WARNING, "bad-archive", path, "%s; its files are left out", error->message);
}

// Goes from the lowest priority up, so that each copy is put on top of the chain for its name.
static void build_index(bw_mount *layer)
{
    for (uint32_t i = layer->entries.count; i--;) {
        bw_entry *entry = layer->entries.items[i];
        uint32_t *winner = bw_string_map_slot(&layer->winners, bw_text_of(entry->file.name));
        const bw_entry *below = *winner == BW_NONE ? NULL : layer->entries.items[*winner];
        if (below && below->file.pack == entry->file.pack)
            continue; // within one pack, the later copy wins
        entry->below = below;
        *winner = i;
    }
}

static void open_pack(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    listing *all = context;
    pack *one = &all->packs.items[index];
    one->state = bw_os_stat(one->path);
    if (one->state.kind == BW_PATH_FOLDER) {
        one->unpacked = bw_loose_create(one->path);
        return;
    }
    bw_error error;
    one->archive = bw_archive_open(one->path, &all->layer->pool, &error);
    if (!one->archive)
        one->failure = bw_duplicate(&error, 1, sizeof error);
    else if (index >= BW_OPEN_ARCHIVES)
        bw_archive_rest(one->archive);
}

static void add_pack(bw_mount *layer, const pack *one)
{
    if (one->unpacked) {
        BW_PUSH(layer->unpacked, one->unpacked);
        bw_loose_list(one->unpacked, bw_text_of(""), "", &layer->entries);
    } else if (one->archive) {
        add_archive(layer, one->archive);
        if (one->archive->zip)
            bw_archive_pool_add(one->archive);
    } else {
        add_failure(layer, one->path, one->failure);
    }
}

bw_mount *bw_mount_folder(const char *folder)
{
    listing all = {.layer = create(bw_os_stat(folder))};
    all.layer->loose = bw_loose_create(folder);
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        bw_text name = bw_text_of(names.items[i]);
        if ((bw_text_ends(name, ".pk3") || bw_text_ends(name, ".pk3dir")) && !bw_text_starts(name, "._"))
            BW_PUSH(all.packs, (pack){.path = bw_format("%s/%s", folder, names.items[i])});
    }
    bw_strings_free(&names);

    bw_sort(all.packs.items, all.packs.count, sizeof(pack), compare_packs);
    bw_parallel_for(all.packs.count, open_pack, &all);
    for (uint32_t i = 0; i < all.packs.count; i++) {
        add_pack(all.layer, &all.packs.items[i]);
        BW_PUSH(all.layer->packs, (bw_pack_state){all.packs.items[i].path, all.packs.items[i].state});
        free(all.packs.items[i].failure);
    }
    free(all.packs.items);
    build_index(all.layer);
    return all.layer;
}

// Maps are often shared as a zip of the pk3 and a readme. Nothing deeper is opened.
static void add_inner_archives(bw_mount *layer, const bw_archive *outer)
{
    bw_file_list inner = {0};
    for (uint32_t i = 0; i < outer->entry_count; i++)
        if (bw_text_ends(bw_text_of(outer->entries[i].file.name), ".pk3"))
            BW_PUSH(inner, &outer->entries[i].file);
    bw_sort(inner.items, inner.count, sizeof(const bw_file *), compare_files);

    size_t room = BW_LIMIT_FILE_BYTES;
    for (uint32_t i = 0; i < inner.count; i++) {
        bw_error error;
        bw_archive *archive = bw_archive_open_inner(bw_entry_of(inner.items[i]), &room, &error);
        if (archive)
            add_archive(layer, archive);
        else
            add_failure(layer, outer->path, &error);
    }
    free(inner.items);
}

// Frees the layer if its archive could not be opened.
static bw_mount *fill(bw_mount *layer, bw_archive *archive)
{
    if (!archive) {
        bw_mount_release(layer);
        return NULL;
    }
    add_archive(layer, archive);
    add_inner_archives(layer, archive);
    build_index(layer);
    return layer;
}

bw_mount *bw_mount_archive(const char *path, bw_error *error)
{
    bw_mount *layer = create(bw_os_stat(path));
    BW_PUSH(layer->packs, (bw_pack_state){bw_format("%s", path), layer->state});
    return fill(layer, bw_archive_open(path, &layer->pool, error));
}

bw_mount *bw_mount_embedded(const bw_embedded *file, bw_error *error)
{
    bw_mount *layer = create((bw_path_state){.size = file->size});
    return fill(layer, bw_archive_open_embedded(file, &layer->pool, error));
}

const bw_entry *bw_mount_find_packed(const bw_mount *layer, const char *name)
{
    uint32_t index = bw_string_map_find(&layer->winners, bw_text_of(name));
    return index == BW_NONE ? NULL : layer->entries.items[index];
}

void bw_mount_watch_packs(const bw_mount *layer, bw_watch *watch)
{
    for (uint32_t i = 0; i < layer->packs.count; i++)
        bw_watch_file(watch, layer->packs.items[i].path, layer->packs.items[i].state);
    if (layer->loose) {
        bw_loose_watch(layer->loose, "*.pk3", watch);
        bw_loose_watch(layer->loose, "*.pk3dir", watch);
    }
}

void bw_mount_watch_name(const bw_mount *layer, const char *name, bw_watch *watch)
{
    if (layer->loose)
        bw_loose_watch(layer->loose, name, watch);
    for (uint32_t i = 0; i < layer->unpacked.count; i++)
        bw_loose_watch(layer->unpacked.items[i], name, watch);
}
