/// The loose files below a folder, found without regard to case. Only folders that a search passes through are
/// listed, and a name is matched against listings alone, so none can lead outside. Any thread may search.
#pragma once

#include "base/os.h"
#include "files/entry.h"

typedef struct bw_loose bw_loose;
typedef BW_ARRAY(bw_entry *) bw_entry_list;

bw_loose *bw_loose_create(const char *folder);
void bw_loose_destroy(bw_loose *loose);

/// Names and folders must be normalized. NULL if there is no such file.
const bw_entry *bw_loose_find(bw_loose *loose, const char *name);
/// Adds the files below `folder`, which may be "", that end with `extension`.
void bw_loose_list(bw_loose *loose, bw_text folder, const char *extension, bw_entry_list *list);
/// If nothing has this name, watches for the first part of it that is missing.
void bw_loose_watch(bw_loose *loose, const char *name, bw_watch *watch);
