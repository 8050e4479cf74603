/// The inside of a search path, for the files of this folder.
#pragma once

#include "files/mount.h"

typedef BW_ARRAY(bw_mount *) bw_mount_list;

struct bw_files {
    bw_notes *notes;
    bw_watch *watch;
    const bw_profile *profile;
    bw_mount_list mounts;  ///< from the highest priority down
    uint32_t first_listed; ///< the first mount of a fallback, else 0
    _Atomic uint64_t bytes_read;
};

/// Takes over a reference to `mount`, and puts it below the rest. False if it is NULL.
bool bw_files_add_mount(bw_files *files, bw_mount *mount);
