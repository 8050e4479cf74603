/// Small copies of the images that were last asked for.
#pragma once

#include "image/image.h"

typedef struct {
    bw_image image;         ///< one level; it has no pixels if the file cannot be used
    uint32_t width, height; ///< of the original
} bw_thumbnail;

enum { BW_MAX_THUMBNAILS = 96 };

/// Empty when zeroed.
typedef struct {
    const bw_file *files[BW_MAX_THUMBNAILS];
    bw_thumbnail items[BW_MAX_THUMBNAILS];
    uint64_t last_used[BW_MAX_THUMBNAILS], clock;
} bw_thumbnails;

/// No larger than `side`, which should always be the same. The pixels last until BW_MAX_THUMBNAILS others are asked
/// for.
bw_thumbnail bw_thumbnail_of(bw_thumbnails *thumbnails, bw_files *files, const bw_file *file, uint32_t side);

/// Leaves it empty.
void bw_thumbnails_free(bw_thumbnails *thumbnails);
