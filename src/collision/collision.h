/// Sweeps of rays, boxes and spheres against a map's brushes and patches. Rays and boxes follow the game to the last
/// bit. Queries change nothing and allocate nothing, so they run on any thread.
#pragma once

#include "bsp/bsp.h"
#include "bsp/placement.h"

/// How far short of a surface a sweep stops.
#define BW_SKIN 0.125f

typedef struct bw_collision bw_collision;

/// A ray when zeroed.
typedef struct {
    bw_bounds box; ///< around the point that moves; it never turns
    float radius;  ///< above 0 for a sphere around that point, and then `box` is ignored
} bw_shape;

typedef enum { BW_HIT_NOTHING, BW_HIT_BRUSH, BW_HIT_PATCH } bw_hit_kind;

typedef struct {
    float fraction; ///< of the way that was free
    bw_vec3 end;
    bw_vec3 normal;   ///< zero on a miss, and meaningless when all-solid
    bool start_solid; ///< alone, this blocks nothing: a shape may leave what it starts in
    bool all_solid;   ///< it never leaves, and `fraction` is 0

    bw_hit_kind kind; ///< the rest means something only if this is not BW_HIT_NOTHING
    uint32_t index;   ///< of the brush, or of the patch's face
    uint32_t shader;  ///< of the brush's side, or of the patch
    uint32_t surface_flags, contents;
    uint32_t model, entity; ///< 0 and BW_NONE for the world
} bw_hit;

/// `bsp` must outlive the result. NULL if the map is past a limit; the error does not name the file.
bw_collision *bw_collision_create(const bw_bsp *bsp, bw_error *error);
void bw_collision_destroy(bw_collision *world);

/// Sweeps `shape` from `from` to `to`, stopping BW_SKIN short of the first surface of the world model in `mask`.
/// With equal ends it tests for overlap, and sets both flags.
bw_hit bw_trace(const bw_collision *world, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask);

/// The same against one inline model, where it stands.
bw_hit bw_trace_model(const bw_collision *world, const bw_placement *placement, bw_shape shape, bw_vec3 from,
                      bw_vec3 to, uint32_t mask);

/// The contents of all the world model's brushes that hold the point.
uint32_t bw_contents_at(const bw_collision *world, bw_vec3 point);

bw_bounds bw_shape_bounds(bw_shape shape, bw_vec3 origin);
/// A box around a placed model, with two units to spare. If the model is turned, it holds at any angle.
bw_bounds bw_placed_bounds(const bw_collision *world, const bw_placement *placement);

/// What stops a body: the world, and any inline models in it.
typedef struct {
    const bw_collision *world;
    const bw_placement *placements;
    uint32_t placement_count;
    uint32_t mask;
} bw_obstacles;

/// The first hit among them all.
bw_hit bw_trace_obstacles(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to);
/// The contents at a point, of the world and the models, whatever the mask.
uint32_t bw_contents_among(const bw_obstacles *obstacles, bw_vec3 point);

/// Moves towards `to`, along whatever is in the way and up steps of 18 units. The result describes the first hit,
/// except that `end` is where the move ends.
bw_hit bw_trace_sliding(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to);
