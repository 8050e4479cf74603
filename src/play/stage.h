/// A level's inline models with no player in it, for pictures. It needs no collision.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "bsp/placement.h"

typedef struct bw_stage bw_stage;

/// Both must outlive it. Nexuiz's classes are included.
bw_stage *bw_stage_create(const bw_bsp *bsp, const bw_entities *entities);
void bw_stage_destroy(bw_stage *stage);

/// Trains and whatever bobs, turns or swings are where the game has them at that time, and doors and lifts are at
/// rest. All areas are joined. Times may come in any order; the result holds until the next call.
bw_arrangement bw_stage_at(bw_stage *stage, double seconds);
