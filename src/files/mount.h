/// One folder with its archives, or one archive with those inside it: the unit that search paths share.
#pragma once

#include "base/string_map.h"
#include "files/archive.h"
#include "files/loose.h"

#include <stdatomic.h>

/// An archive or a folder that stands for one.
typedef struct {
    char *path;          ///< on disk; NULL for an archive that is in memory
    bw_path_state state; ///< from before it was read
    bw_archive *archive; ///< NULL for a folder, or if it could not be read
    bw_loose *unpacked;  ///< for a folder
    bw_error *failure;   ///< why it could not be read, or NULL
} bw_pack;

/// See index.h.
typedef struct {
    bw_mutex *mutex;
    BW_ARRAY(struct bw_cached_index) indexes;
} bw_index_cache;

void bw_index_cache_free(bw_index_cache *cache);

typedef struct bw_mount {
    atomic_uint references;
    bw_path_state state;                     ///< of the folder or the archive
    bw_notes *failures;                      ///< one for each archive that could not be read
    BW_ARRAY(bw_pack) packs;                 ///< from the highest priority down
    bw_loose *loose;                         ///< the folder's own files, which outrank its packs; NULL for an archive
    char *folder;                            ///< its real path; NULL as `loose` is
    BW_ARRAY(const char *) stock_candidates; ///< the paths of a folder's packs that are named as some game's own are

    bw_entry_list entries; ///< of all packs, from the highest priority down
    bw_string_map winners; ///< from a name to its winning copy in `entries`

    BW_ARRAY(bw_entry_list) listings; ///< kept by bw_mount_list_packed, under the pool's mutex
    bw_string_map listing_numbers;

    bool is_catalogue;     ///< it holds all of a folder's dpk packages, the newest of each name first
    bw_string_map deleted; ///< of one package: the names that a DELETED file hides
    bw_arena names;        ///< for those, and for the keys of listings

    bw_archive_pool pool;
    bw_index_cache index_cache;
} bw_mount;

/// Mounts are reference-counted, and each starts with one reference. `packages` is set to a second mount, the
/// catalogue of the folder's packages, or to NULL if it has none.
bw_mount *bw_mount_folder(const char *folder, bw_mount **packages);
/// One dpk or dpkdir. If it cannot be read, the mount is empty and has a failure.
bw_mount *bw_mount_package(const char *path);
/// Takes over `paths`, which are from the highest priority down.
bw_mount *bw_mount_packs(bw_strings paths);
bw_mount *bw_mount_archive(const char *path, bw_error *error);
bw_mount *bw_mount_embedded(const bw_embedded *file, bw_error *error);
/// Drops a reference.
void bw_mount_release(bw_mount *mount);

/// The winning copy among the packs, from which `below` leads to the others; or NULL.
const bw_entry *bw_mount_find_packed(const bw_mount *mount, const char *name);

/// Every copy among the packs that bw_name_matches. The mount keeps the list, since each map of a folder asks again.
bw_entry_list bw_mount_list_packed(bw_mount *mount, bw_text folder, const char *extension);

/// Watches the mount's packs, and for new ones.
void bw_mount_watch_packs(const bw_mount *mount, bw_watch *watch);
/// Watches for a file of this name in each of its folders that lacks one.
void bw_mount_watch_name(const bw_mount *mount, const char *name, bw_watch *watch);
