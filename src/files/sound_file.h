/// Finding the file for a sound's name.
#pragma once

#include "files/files.h"

/// Engines try the name as it is written, then each format that they know, and some a second folder. NULL if it is
/// missing.
const bw_file *bw_find_sound_file(bw_files *files, bw_text name);

typedef bool bw_file_filter(const void *context, const bw_file *file);

/// The same, passing over those that `accepts` does not.
const bw_file *bw_find_sound_file_where(bw_files *files, bw_text name, bw_file_filter *accepts, const void *context);
