/// A file watcher, for hot reloading. It knows the files that a level was made from, and the names that were looked up
/// but not found. It polls with stat, so renames, links and network folders all work.
/// Any thread may call these, and those that add to a watch ignore a NULL one.
#pragma once

#include "base/os.h"

typedef struct bw_watch bw_watch;

bw_watch *bw_watch_create(void);
void bw_watch_destroy(bw_watch *watch);

/// `state` is from before the file was read. A path that is already watched keeps its first state.
void bw_watch_file(bw_watch *watch, const char *path, bw_path_state state);

/// Watches for `name`, in any case, in a folder whose `state` is from before it was listed. "*.pk3" matches any such
/// file that is not yet watched.
void bw_watch_missing(bw_watch *watch, const char *folder, bw_path_state state, bw_text name);

/// Call it often: it limits its own polling rate. Returns the paths that have changed, come or gone,
/// once each, debounced until none of them is still changing, or for a second at most. `now` is in seconds.
bw_strings bw_watch_changes(bw_watch *watch, double now);
