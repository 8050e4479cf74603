/// A level's inline models with no player in it, for pictures. It needs no collision.
#pragma once

#include "bsp/bsp.h"
#include "bsp/entities.h"
#include "bsp/placement.h"

typedef struct bw_diorama bw_diorama;

/// Both must outlive it. Nexuiz's classes are included.
bw_diorama *bw_diorama_create(const bw_bsp *bsp, const bw_entities *entities);
void bw_diorama_destroy(bw_diorama *diorama);

/// Trains and whatever bobs, turns or swings are where the game has them at that time, and doors and lifts are at
/// rest. All areas are joined. Times may come in any order; the result holds until the next call.
bw_arrangement bw_diorama_at(bw_diorama *diorama, double seconds);
