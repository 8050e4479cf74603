/// Which areas see each other, through doors that are not shut.
#pragma once

#include "game/entity_defs.h"

/// Two areas, and what stands between them.
typedef struct {
    uint32_t door; ///< an actor, or BW_NONE for an opening that nothing shuts
    uint32_t areas[2];
    bw_bounds bounds;
} bw_doorway;

typedef struct {
    BW_ARRAY(bw_doorway) list;
    uint32_t *groups; ///< one for each area
} bw_doorways;

/// Each door, button or lift that touches two areas. To the game, nothing else joins them.
bw_doorways bw_doorways_find(const bw_game_defs *cast);
/// Adds the area portals that have no door, where the game shows a hole.
void bw_doorways_add_doorless(bw_doorways *doorways, const bw_bsp *bsp);
void bw_doorways_free(bw_doorways *doorways);

/// The groups of a bw_snapshot, which hold until the next call. A door hides nothing from an eye inside it.
const uint32_t *bw_group_areas(bw_doorways *doorways, const bw_game_defs *cast, bw_vec3 eye);
