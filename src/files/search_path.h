/// The inside of a search path, for the files of this folder.
#pragma once

#include "files/mount.h"

typedef BW_ARRAY(bw_mount *) bw_mount_list;

/// A game's folder whose archives are all stock.
typedef struct {
    const bw_mount *mount;
    bool with_loose; ///< its loose files are stock too
} bw_stock_folder;

struct bw_files {
    bw_notes *notes;
    bw_watch *watch;
    const bw_profile *profile;
    bw_mount_list mounts;  ///< from the highest priority down
    uint32_t first_listed; ///< the first mount of a fallback, else 0
    _Atomic uint64_t bytes_read;
    BW_ARRAY(bw_stock_folder) stock_folders;
    BW_ARRAY(bw_path_state) excluded; ///< archives whose files are not found
    bw_index_cache index_cache;       ///< for indexes that its mounts cannot share
    char *own_pack;                   ///< the name of the archive that holds the map, or NULL
};

bool bw_files_excludes(const bw_files *files, bw_path_state archive);

/// Takes over a reference to `mount`, and puts it below the rest. False if it is NULL.
bool bw_files_add_mount(bw_files *files, bw_mount *mount);
/// Whether one of the first `count` mounts is this folder or archive.
bool bw_files_has_mount(const bw_files *files, uint32_t count, bw_path_state state);
