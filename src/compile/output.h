/// The output stage: what the earlier stages made becomes the lumps of a map.
#pragma once

#include "compile/surfaces/surfaces.h"
#include "compile/tree/vis.h"

/// Makes a whole, unlit map.
bool bw_emit_bsp(const bw_surfaces *surfaces, const bw_tree *tree, const bw_vis *vis, bw_bsp *bsp, bw_error *error);

/// The text of the entity lump. Free it.
char *bw_entity_text(const bw_compile_state *state, bool with_lights);
/// Fills in the entities of the source map.
void bw_map_entity_sources(const bw_compile_state *state, bw_source_map *sources);
