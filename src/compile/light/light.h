/// The compiler's last stage: lightmaps, vertex colours and the light grid.
#pragma once

#include "compile/compile.h"

/// Lights a complete and valid map that has no lightmaps and no grid. Each face must own its vertices, and an inline
/// model's are relative to its entity's `origin`. Polygons and patches get lightmaps where their materials use them;
/// those whose scripts show no light become BW_LIGHTMAP_NONE, and the rest stay BW_LIGHTMAP_VERTEX. The vertices' alpha
/// is kept. The result is the same on any number of threads. It fails only if the map is past a limit, and the error
/// does not name the file. `entities` includes the lights, and has `model` set on those that have brushes.
bool bw_bake_light(bw_bsp *bsp, const bw_entities *entities, const bw_compile_options *options, bw_error *error);
