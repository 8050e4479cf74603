/// A release: a map with the files that it uses and its base game lacks, to be written as one pk3.
///
///     bw_release *release = bw_release_collect(request, "castle.pk3", &error);
///     if (release->needs_levelshot)
///         bw_release_add_levelshot(release, pixels);
///     if (!release->lacks && bw_release_write(release, NULL, &error))
///         bw_release_check(release, &findings, &error);
///     bw_release_destroy(release);
///
/// Nothing here needs OpenGL, and any thread may do it. The request's `cancel` flag makes each step fail early.
#pragma once

#include "check/check.h"

enum { BW_LEVELSHOT_WIDTH = 1024, BW_LEVELSHOT_HEIGHT = 768 };

/// Names come from files, so pass them through bw_printable to show them.
typedef struct {
    const char *path; ///< in the pk3; for a missing file, as the map names it
    const char *from; ///< where it was read, or "generated"; for a missing file, what names it
    bw_bytes bytes;   ///< only for a file that goes in
} bw_release_file;

/// Sorted by path.
typedef BW_ARRAY(bw_release_file) bw_release_files;

typedef struct {
    bw_release_files files, stock, missing;
    const char *lacks; ///< the first missing picture or model, or NULL: sounds and the like do not count
    bool needs_levelshot;
    bw_notes *notes; ///< warnings, such as of a file that would override the game's

    bw_level *level;
    bw_files *base_game;
    const char *out;
    bw_arena arena;
} bw_release;

/// Loads the map, or for a .map the .bsp beside it, and reads all that goes in. `out` is the pk3 that is to be written,
/// or NULL; an earlier version of it is not searched. NULL on failure.
bw_release *bw_release_collect(bw_level_request request, const char *out, bw_error *error);
void bw_release_destroy(bw_release *release);

/// `rgb` has the size above, with the top row first.
void bw_release_add_levelshot(bw_release *release, const uint8_t *rgb);

/// Replaces `out` atomically. The bytes depend only on `files`. `progress` may be NULL.
bool bw_release_write(const bw_release *release, void (*progress)(const char *label, uint32_t done, uint32_t total),
                      bw_error *error);

/// Loads the map from the written pk3, with only the base game beside it, and checks it.
bool bw_release_check(const bw_release *release, bw_findings *findings, bw_error *error);
