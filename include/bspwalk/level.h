/// Opening a level. Every call that takes a `const bw_level *` may run on any number of threads at once.
/// The library prints nothing, except that running out of memory ends the process with a message.
#ifndef BSPWALK_LEVEL_H
#define BSPWALK_LEVEL_H

#include <bspwalk/types.h>
#include <bspwalk/version.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_level bw_level;

/// `map` is a .bsp, .pk3 or .map file, FILE.pk3:NAME, or a bare name such as "oa_dm1". `games` are folders of pk3s and
/// loose files, of which the last wins; with none, installed games are sought.
/// Returns NULL on failure. Here and elsewhere, `error` may be NULL.
bw_level *bw_level_open(const char *map, const char *const *games, uint32_t game_count, bw_error *error);

/// No other call may be using the level, and its games must be destroyed first. NULL is ignored.
void bw_level_close(bw_level *level);

/// The bare name. Like every string from a level, it lasts until the level is closed.
const char *bw_level_name(const bw_level *level);

/// What came up while the level was opened, such as which game it is from, or a damaged archive that was skipped.
uint32_t bw_level_note_count(const bw_level *level);
/// `index` must be below the count.
bw_note bw_level_note(const bw_level *level, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
