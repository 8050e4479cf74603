/// One folder with its archives, or one archive with those inside it: the unit that search paths share.
#pragma once

#include "base/string_map.h"
#include "files/archive.h"
#include "files/loose.h"

#include <stdatomic.h>

typedef struct {
    char *path;
    bw_path_state state; ///< from before it was read
} bw_pack_state;

typedef struct {
    atomic_uint users;
    bw_path_state state;           ///< of the folder or the archive
    bw_notes *failures;            ///< one for each archive that could not be read
    BW_ARRAY(bw_pack_state) packs; ///< on disk, whether or not they could be read
    bw_loose *loose;               ///< the folder's own files, which outrank its packs; NULL for an archive

    bw_entry_list entries; ///< of all packs, from the highest priority down
    bw_string_map winners; ///< into `entries`

    bw_archive_pool pool;
    BW_ARRAY(bw_archive *) archives;
    BW_ARRAY(bw_loose *) unpacked; ///< NAME.pk3dir folders
} bw_mount;

/// Each starts with one user.
bw_mount *bw_mount_folder(const char *folder);
bw_mount *bw_mount_archive(const char *path, bw_error *error);
bw_mount *bw_mount_embedded(const bw_embedded *file, bw_error *error);
/// Frees the layer when its last user has gone.
void bw_mount_release(bw_mount *layer);

/// The winning copy among the packs, from which `below` leads to the others; or NULL.
const bw_entry *bw_mount_find_packed(const bw_mount *layer, const char *name);

/// Watches the layer's packs, and for new ones.
void bw_mount_watch_packs(const bw_mount *layer, bw_watch *watch);
/// Watches for a file of this name in each of its folders that lacks one.
void bw_mount_watch_name(const bw_mount *layer, const char *name, bw_watch *watch);
