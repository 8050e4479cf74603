/// Which lightmap pages a map uses, where they are, and whether it has any light.
#pragma once

#include "level/level.h"

typedef struct {
    bool used;           ///< by a face, in any of its styles
    const bw_file *file; ///< for a used page that is not in the map: the image beside it, or NULL
} bw_light_page;

typedef struct {
    bw_light_page *items; ///< free it
    uint32_t count, file_count;
} bw_light_pages;

bw_light_pages bw_light_pages_find(const bw_level *level);

typedef enum {
    BW_LEVEL_LIT,
    BW_LEVEL_NEVER_LIT, ///< it has no lightmaps, and no compiler has lit its vertices
    BW_LEVEL_DARK,      ///< all of its light is black, as in a map that its game lights in real time
} bw_light_state;

bw_light_state bw_light_state_of(const bw_level *level, const bw_light_pages *pages);
