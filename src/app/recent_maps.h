/// The maps that were last opened, kept in a config file.
#pragma once

#include "base/notes.h"
#include "base/text.h"

/// MAP arguments, the latest first. Damage to the file is a warning in `notes`, which may be NULL.
bw_strings bw_recent_maps_read(bw_notes *notes);
/// Puts the map first.
bool bw_recent_maps_add(const char *map, bw_error *error);
