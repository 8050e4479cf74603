/// The compiler's last stage: lightmaps, vertex colours and the light grid.
#pragma once

#include "base/notes.h"
#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "material/material.h"

typedef struct {
    const bw_entities *entities; ///< the source's, with its lights, and with `model` set on those that have brushes
    bw_materials *materials;
    bw_files *files;
    bw_notes *notes; ///< may be NULL
    bool fast;       ///< coarser, and with no bounce
    /// May be NULL. Only the calling thread calls it.
    void (*progress)(void *context, const char *label, uint32_t done, uint32_t total);
    void *progress_context;
} bw_light_options;

/// Lights a complete and valid map that has no lightmaps and no grid. Each face must own its vertices, and an inline
/// model's are relative to its entity's `origin`. Polygons and patches get lightmaps where their materials use them;
/// those whose scripts show no light become BW_LIGHTMAP_NONE, and the rest stay BW_LIGHTMAP_VERTEX. The vertices' alpha
/// is kept. The result is the same on any number of threads. It fails only if the map is past a limit, and the error
/// does not name the file.
bool bw_bake_light(bw_bsp *bsp, const bw_light_options *options, bw_error *error);
