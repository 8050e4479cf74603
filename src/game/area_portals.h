/// Which areas see each other, through doors that are not shut.
#pragma once

#include "game/entity_defs.h"

/// Two areas, and what stands between them.
typedef struct {
    uint32_t door; ///< an entity, or BW_NONE for an opening that nothing shuts
    uint32_t areas[2];
    bw_bounds bounds;
} bw_area_portal;

typedef struct {
    BW_ARRAY(bw_area_portal) list;
    uint32_t *groups; ///< one for each area
} bw_area_portals;

/// Each door, button or lift that touches two areas. To Quake III, nothing else joins them.
bw_area_portals bw_area_portals_find(const bw_game_defs *defs);
/// Adds the area portals that have no door, where Quake III shows a hole.
void bw_area_portals_add_doorless(bw_area_portals *area_portals, const bw_bsp *bsp);
void bw_area_portals_free(bw_area_portals *area_portals);

/// The groups of a bw_snapshot, which hold until the next call. A door hides nothing from an eye inside it.
const uint32_t *bw_group_areas(bw_area_portals *area_portals, const bw_game_defs *defs, const bw_entity_state *states,
                               bw_vec3 eye);
