#include "files/index.h"

#include "files/search_path.h"

struct bw_cached_index {
    const bw_index_kind *kind;
    const char *folder;
    bw_mount *mount; ///< a reference; NULL in a mount's own cache
    void *index;
};

void bw_index_cache_free(bw_index_cache *cache)
{
    for (uint32_t i = 0; i < cache->indexes.count; i++) {
        const struct bw_cached_index *each = &cache->indexes.items[i];
        each->kind->destroy(each->index);
        if (each->mount)
            bw_mount_release(each->mount);
    }
    free(cache->indexes.items);
    bw_mutex_destroy(cache->mutex);
}

uint32_t bw_files_mount_count(const bw_files *files)
{
    return files->mounts.count;
}

static void *find_index(const bw_index_cache *cache, struct bw_cached_index wanted)
{
    for (uint32_t i = 0; i < cache->indexes.count; i++) {
        const struct bw_cached_index *each = &cache->indexes.items[i];
        if (each->kind == wanted.kind && each->mount == wanted.mount && strcmp(each->folder, wanted.folder) == 0)
            return each->index;
    }
    return NULL;
}

const void *bw_files_index(bw_files *files, uint32_t position, const bw_index_kind *kind, const char *folder,
                           void *context)
{
    bw_mount *mount = files->mounts.items[(files->first_listed + position) % files->mounts.count];
    // A watch must see each file that is read, and exclusions change the list, so such a path shares nothing.
    bool shares = !files->watch && !files->excluded.count;
    bw_index_cache *cache = shares ? &mount->index_cache : &files->index_cache;
    struct bw_cached_index cached = {kind, folder, shares ? NULL : mount, NULL};
    bw_mutex_lock(cache->mutex);
    cached.index = find_index(cache, cached);
    if (!cached.index) {
        bw_files alone = {.watch = files->watch, .mounts = {&mount, 1, 1}, .excluded = files->excluded};
        bw_file_list list = bw_files_list(&alone, folder, kind->extension);
        cached.index = kind->create(files, list, context);
        BW_PUSH(cache->indexes, cached);
        atomic_fetch_add(&mount->references, !shares);
        free(list.items);
    }
    bw_mutex_unlock(cache->mutex);
    return cached.index;
}
