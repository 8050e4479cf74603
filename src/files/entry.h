/// The private part of a bw_file, and the normal form of names.
#pragma once

#include "files/files.h"

typedef struct bw_entry {
    bw_file file;
    struct bw_archive *archive;        ///< NULL for a loose file
    uint64_t index;                    ///< in the archive's directory
    const struct bw_entry *overridden; ///< the copy that this one overrides in its mount
    bool is_link;                      ///< a symbolic link in an archive, whose contents are a relative path
    const struct bw_mount *mount;      ///< whose packs have it; NULL for a folder's own loose file
} bw_entry;

static inline const bw_entry *bw_entry_of(const bw_file *file)
{
    return (const bw_entry *)file;
}

/// Turns `\` into `/` and drops empty and `.` parts, in place. False if nothing is left, or a part is `..`.
bool bw_normalize_name(char *name);

/// Whether `name` is below `folder`, which is normalized and may be "", and ends with `extension`.
bool bw_name_matches(const char *name, bw_text folder, const char *extension);
