/// Finding the file for a sound's name.
#pragma once

#include "files/files.h"

/// Engines try the name as it is written, then each format that they know, and some a second folder. NULL if it is
/// missing.
const bw_file *bw_find_sound_file(bw_files *files, bw_text name);
