/// What players can see: a sample of the places where their eyes can be, and lines of sight from those.
#pragma once

#include "check/flood_fill.h"
#include "check/triangle_tree.h"

typedef struct bw_sight {
    bw_triangle_tree tree;
    bw_origins eyes;    ///< in whole units
    bool *assumed_seen; ///< for each shader
    uint64_t work_limit;
} bw_sight;

bw_sight *bw_sight_create(const bw_check_run *run);
void bw_sight_destroy(bw_sight *sight);

/// Allows BW_LIMIT_SIGHT_WORK from now on.
void bw_sight_renew_work(bw_sight *sight);
/// False once that is spent, or the check is cancelled.
bool bw_sight_may_work(const bw_check_run *run);

/// Whether an eye within `range` sees a point on the front of a surface. `eye`, unless it is NULL, gets the best.
bool bw_point_is_seen(const bw_check_run *run, bw_vec3 point, bw_vec3 normal, float range, bw_vec3 *eye);

/// True too if that is not known.
bool bw_material_is_seen(const bw_check_run *run, const bw_material *material);
