#include "files/mount.h"

#include "base/limits.h"
#include "files/package_name.h"

static bw_mount *create_mount(bw_path_state state)
{
    bw_mount *mount = BW_NEW(bw_mount, 1);
    atomic_init(&mount->references, 1);
    mount->state = state;
    mount->failures = bw_notes_create();
    mount->pool.mutex = bw_mutex_create();
    mount->index_cache.mutex = bw_mutex_create();
    return mount;
}

void bw_mount_release(bw_mount *mount)
{
    if (atomic_fetch_sub(&mount->references, 1) > 1)
        return;
    bw_index_cache_free(&mount->index_cache);
    for (uint32_t i = 0; i < mount->packs.count; i++) {
        const bw_pack *pack = &mount->packs.items[i];
        bw_archive_close(pack->archive);
        bw_loose_destroy(pack->unpacked);
        free(pack->path);
        free(pack->failure);
    }
    bw_loose_destroy(mount->loose);
    free(mount->folder);
    free(mount->stock_candidates.items);
    free(mount->packs.items);
    bw_notes_destroy(mount->failures);
    bw_mutex_destroy(mount->pool.mutex);
    for (uint32_t i = 0; i < mount->listings.count; i++)
        free(mount->listings.items[i].items);
    free(mount->listings.items);
    bw_string_map_free(&mount->listing_numbers);
    bw_string_map_free(&mount->winners);
    bw_string_map_free(&mount->deleted);
    bw_arena_free(&mount->names);
    free(mount->entries.items);
    free(mount);
}

// Quake III compares in upper case, which puts `_` after the letters, and ranks the last name highest.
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
    return compare_priority(((const bw_pack *)a)->path, ((const bw_pack *)b)->path);
}

static int compare_files(const void *a, const void *b)
{
    return compare_priority((*(const bw_file *const *)a)->name, (*(const bw_file *const *)b)->name);
}

static void add_entries(bw_mount *mount, bw_archive *archive)
{
    for (uint32_t i = 0; i < archive->entry_count; i++)
        BW_PUSH(mount->entries, &archive->entries[i]);
}

static void add_failure(bw_mount *mount, const char *path, const bw_error *error)
{
    bw_notes_add(mount->failures, BW_WARNING, "bad-archive", path, "%s; its files are left out", error->message);
}

// Goes from the lowest priority up, so that each copy is put on top of the chain for its name.
static void build_index(bw_mount *mount)
{
    for (uint32_t i = mount->entries.count; i--;) {
        bw_entry *entry = mount->entries.items[i];
        uint32_t *winner = bw_string_map_slot(&mount->winners, bw_text_of(entry->file.name));
        const bw_entry *overridden = *winner == BW_NONE ? NULL : mount->entries.items[*winner];
        if (overridden && overridden->file.pack == entry->file.pack)
            continue; // within one pack, the later copy wins
        entry->overridden = overridden;
        entry->mount = mount;
        *winner = i;
    }
}

static void open_pack(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    bw_mount *mount = context;
    bw_pack *pack = &mount->packs.items[index];
    pack->state = bw_os_stat(pack->path);
    if (pack->state.kind == BW_PATH_FOLDER) {
        pack->unpacked = bw_loose_create(pack->path);
        return;
    }
    bw_error error;
    pack->archive = bw_archive_open(pack->path, &mount->pool, &error);
    if (!pack->archive)
        pack->failure = bw_duplicate(&error, 1, sizeof error);
    else if (index >= BW_OPEN_ARCHIVES)
        bw_archive_suspend(pack->archive);
}

static void add_pack(bw_mount *mount, const bw_pack *pack)
{
    if (pack->unpacked) {
        bw_loose_list(pack->unpacked, bw_text_of(""), "", &mount->entries);
    } else if (pack->archive) {
        add_entries(mount, pack->archive);
        if (pack->archive->zip)
            bw_archive_pool_add(pack->archive);
    } else {
        add_failure(mount, pack->path, pack->failure);
    }
}

static bw_mount *open_packs(bw_mount *mount)
{
    bw_parallel_for(mount->packs.count, open_pack, mount);
    for (uint32_t i = 0; i < mount->packs.count; i++)
        add_pack(mount, &mount->packs.items[i]);
    build_index(mount);
    return mount;
}

static int compare_packages(const void *a, const void *b)
{
    const char *first = ((const bw_pack *)a)->path, *second = ((const bw_pack *)b)->path;
    int order = bw_compare_packages(bw_package_name_of(second), bw_package_name_of(first));
    return order ? order : strcmp(second, first); // a dpkdir outranks the dpk that was made from it
}

static void find_stock_candidates(bw_mount *mount)
{
    for (uint32_t i = 0; i < mount->packs.count; i++) {
        const char *path = mount->packs.items[i].path, *name = bw_path_base(bw_text_of(path)).start;
        const bw_profile *profile = bw_profiles;
        while (profile->name && !bw_names_hold(profile->stock_archives, name))
            profile++;
        if (profile->name)
            BW_PUSH(mount->stock_candidates, path);
    }
}

bw_mount *bw_mount_folder(const char *folder, bw_mount **packages)
{
    bw_mount *mount = create_mount(bw_os_stat(folder)), *catalogue = NULL;
    mount->loose = bw_loose_create(folder);
    char *real = bw_os_real_path(folder);
    mount->folder = real ? real : bw_format("%s", folder);
    bw_strings names = bw_os_list(folder);
    for (uint32_t i = 0; i < names.count; i++) {
        bw_text name = bw_text_of(names.items[i]);
        bool is_package = bw_is_package(name);
        if (bw_text_starts(name, "._") || !(is_package || bw_text_ends(name, ".pk3") || bw_text_ends(name, ".pk3dir")))
            continue;
        if (is_package && !catalogue)
            catalogue = create_mount(mount->state);
        bw_mount *holder = is_package ? catalogue : mount;
        BW_PUSH(holder->packs, (bw_pack){.path = bw_format("%s/%s", folder, names.items[i])});
    }
    bw_strings_free(&names);

    if (catalogue) {
        catalogue->is_catalogue = true;
        bw_sort(catalogue->packs.items, catalogue->packs.count, sizeof(bw_pack), compare_packages);
        open_packs(catalogue);
    }
    *packages = catalogue;
    bw_sort(mount->packs.items, mount->packs.count, sizeof(bw_pack), compare_packs);
    find_stock_candidates(mount);
    return open_packs(mount);
}

bw_mount *bw_mount_package(const char *path)
{
    bw_mount *mount = create_mount(bw_os_stat(path));
    BW_PUSH(mount->packs, (bw_pack){.path = bw_format("%s", path)});
    return open_packs(mount);
}

bw_mount *bw_mount_packs(bw_strings paths)
{
    bw_mount *mount = create_mount(bw_os_stat(paths.items[0]));
    for (uint32_t i = 0; i < paths.count; i++)
        BW_PUSH(mount->packs, (bw_pack){.path = paths.items[i]});
    free(paths.items);
    return open_packs(mount);
}

// Maps are often shared as a zip of the pk3 and a readme. Nothing deeper is opened.
static void add_inner_archives(bw_mount *mount, const bw_archive *outer)
{
    bw_file_list inner = {0};
    for (uint32_t i = 0; i < outer->entry_count; i++)
        if (bw_text_ends(bw_text_of(outer->entries[i].file.name), ".pk3"))
            BW_PUSH(inner, &outer->entries[i].file);
    bw_sort(inner.items, inner.count, sizeof(const bw_file *), compare_files);

    size_t budget = BW_LIMIT_FILE_BYTES;
    for (uint32_t i = 0; i < inner.count; i++) {
        bw_error error;
        bw_archive *archive = bw_archive_open_inner(bw_entry_of(inner.items[i]), &budget, &error);
        BW_PUSH(mount->packs, (bw_pack){.archive = archive});
        if (archive)
            add_entries(mount, archive);
        else
            add_failure(mount, outer->path, &error);
    }
    free(inner.items);
}

// Takes over `path`. Frees the mount if its archive could not be opened.
static bw_mount *mount_archive(bw_mount *mount, char *path, bw_archive *archive)
{
    bw_pack pack = {.state = mount->state, .archive = archive};
    pack.path = path;
    BW_PUSH(mount->packs, pack);
    if (!archive) {
        bw_mount_release(mount);
        return NULL;
    }
    add_entries(mount, archive);
    add_inner_archives(mount, archive);
    build_index(mount);
    return mount;
}

bw_mount *bw_mount_archive(const char *path, bw_error *error)
{
    bw_mount *mount = create_mount(bw_os_stat(path));
    return mount_archive(mount, bw_format("%s", path), bw_archive_open(path, &mount->pool, error));
}

bw_mount *bw_mount_embedded(const bw_embedded *file, bw_error *error)
{
    bw_mount *mount = create_mount((bw_path_state){.size = file->size});
    return mount_archive(mount, NULL, bw_archive_open_embedded(file, &mount->pool, error));
}

const bw_entry *bw_mount_find_packed(const bw_mount *mount, const char *name)
{
    uint32_t index = bw_string_map_find(&mount->winners, bw_text_of(name));
    return index == BW_NONE ? NULL : mount->entries.items[index];
}

bw_entry_list bw_mount_list_packed(bw_mount *mount, bw_text folder, const char *extension)
{
    char *key = bw_format("%.*s//%s", (int)folder.length, folder.start, extension);
    bw_mutex_lock(mount->pool.mutex);
    uint32_t number = bw_string_map_find(&mount->listing_numbers, bw_text_of(key));
    if (number == BW_NONE) {
        bw_entry_list matches = {0};
        for (uint32_t i = 0; i < mount->entries.count; i++)
            if (bw_name_matches(mount->entries.items[i]->file.name, folder, extension))
                BW_PUSH(matches, mount->entries.items[i]);
        number = mount->listings.count;
        BW_PUSH(mount->listings, matches);
        *bw_string_map_slot(&mount->listing_numbers, bw_text_of(bw_arena_text(&mount->names, bw_text_of(key)))) =
            number;
    }
    bw_entry_list list = mount->listings.items[number];
    bw_mutex_unlock(mount->pool.mutex);
    free(key);
    return list;
}

void bw_mount_watch_packs(const bw_mount *mount, bw_watch *watch)
{
    for (uint32_t i = 0; i < mount->packs.count; i++)
        if (mount->packs.items[i].path)
            bw_watch_file(watch, mount->packs.items[i].path, mount->packs.items[i].state);
    if (mount->loose) {
        bw_loose_watch(mount->loose, "*.pk3", watch);
        bw_loose_watch(mount->loose, "*.pk3dir", watch);
        bw_loose_watch(mount->loose, "*.dpk", watch);
        bw_loose_watch(mount->loose, "*.dpkdir", watch);
    }
}

void bw_mount_watch_name(const bw_mount *mount, const char *name, bw_watch *watch)
{
    if (mount->loose)
        bw_loose_watch(mount->loose, name, watch);
    for (uint32_t i = 0; i < mount->packs.count; i++)
        if (mount->packs.items[i].unpacked)
            bw_loose_watch(mount->packs.items[i].unpacked, name, watch);
}
