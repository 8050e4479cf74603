/// A level's inline models with no player in it, for pictures. It needs no collision.
#pragma once

#include "base/view.h"
#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "game/snapshot.h"

typedef struct bw_mover_poses bw_mover_poses;

/// Both must outlive it. Nexuiz's classes are included.
bw_mover_poses *bw_mover_poses_create(const bw_bsp *bsp, const bw_entities *entities);
void bw_mover_poses_destroy(bw_mover_poses *diorama);

/// Trains and whatever bobs, turns or swings are where the game has them at the view's time. Doors and lifts are at
/// rest, and a shut door parts two areas. Views may come in any order; the result holds until the next call.
bw_snapshot bw_mover_poses_at(bw_mover_poses *diorama, bw_view view);
