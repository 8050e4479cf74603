/// Spawn points, and the first view of a map. None of this needs collision.
#pragma once

#include "base/view.h"
#include "bsp/bsp.h"
#include "bsp/entities.h"

typedef struct {
    bw_vec3 origin; ///< of the player, already lifted off the floor
    float pitch, yaw;
    uint32_t entity; ///< BW_NONE if the map has no spawn point, and this is just an open place
} bw_spawn;

typedef BW_ARRAY(bw_spawn) bw_spawns;

/// At least one. They are the deathmatch points in file order, with any that are marked as initial first; failing
/// those, the game's own, team, race or intermission points; failing those, the middle of the largest open leaf. In a
/// mode of play with bases, the team points come first. Free its `items`.
bw_spawns bw_find_spawns(const bw_bsp *bsp, const bw_entities *entities);

/// Whether players start at entities of this class, in any mode of play.
bool bw_is_spawn_class(const bw_bsp *bsp, const char *class_name);

/// What a player who stands there sees.
bw_view bw_spawn_view(const bw_bsp *bsp, bw_spawn spawn);

/// A view that shows the map well: the intermission camera, aimed at its target, else the first spawn point.
bw_view bw_first_view(const bw_bsp *bsp, const bw_entities *entities);
