/// Moving a body along whatever it meets, and up steps, as Quake III does.
#pragma once

#include "collision/collision.h"

#define BW_STEP_HEIGHT 18.0f   ///< of bw_trace_sliding
#define BW_MIN_WALK_NORMAL 0.7 ///< the least Z of a floor's normal

enum { BW_MAX_TOUCHED = 16 };

typedef struct {
    const bw_obstacles *obstacles;
    bw_shape shape;
    bw_vec3 origin, velocity;
    float seconds;
    float step;      ///< the highest that it climbs
    bool has_ground; ///< whether it can be walked on or not
    bw_vec3 ground_normal;
    bool keeps_velocity; ///< what it hits changes its path, but not its velocity afterwards

    float stepped;                    ///< the height gained by a step
    uint32_t touched[BW_MAX_TOUCHED]; ///< the entities that it met
    uint32_t touched_count;
} bw_slide_move;

/// Takes out the part of `velocity` that is along the normal, and a little more if that points into the surface.
bw_vec3 bw_clip_velocity(bw_vec3 velocity, bw_vec3 normal);

/// Traces straight down from `from`. A sphere that lands on a floor's edge gets that floor's normal, not the tilted
/// one of the contact, so that it stands there as a box would.
bw_hit bw_trace_down(const bw_slide_move *move, bw_vec3 from, float depth);

/// Adds an entity to `touched`, once. BW_NONE is ignored.
void bw_add_touched_entity(bw_slide_move *move, uint32_t entity);

/// Moves for `seconds`. Returns whether anything was in the way. `apply_gravity` applies `gravity`, even if that is 0.
bool bw_slide(bw_slide_move *move, bool apply_gravity, float gravity);
/// The same, but if anything was in the way it tries again from a step higher.
void bw_step_slide(bw_slide_move *move, bool apply_gravity, float gravity);
