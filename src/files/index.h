/// Data that is made from the files of one mount, such as the definitions in its shader scripts. The mount keeps it, so
/// that the maps of a folder of many archives do not each read them all again.
#pragma once

#include "files/files.h"

typedef struct {
    const char *extension; ///< of the files that are indexed
    /// `list` is as from bw_files_list, but some of its files may be hidden by a higher mount.
    void *(*create)(bw_files *files, bw_file_list list, void *context);
    void (*destroy)(void *index);
} bw_index_kind;

uint32_t bw_files_mount_count(const bw_files *files);

/// The index of the files below `folder` in one mount, made if it is new. `position` counts mounts in the order of
/// bw_files_list. It lasts as long as `files`, and `kind` and `folder` must last as long as the program.
const void *bw_files_index(bw_files *files, uint32_t position, const bw_index_kind *kind, const char *folder,
                           void *context);

/// For a file from an index: whether a higher mount has a copy of it.
bool bw_file_is_hidden(const bw_files *files, const bw_file *file);
