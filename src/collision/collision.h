/// Sweeps of rays, boxes and spheres against a map's brushes and patches. Rays and boxes follow Quake III to the last
/// bit. Queries change nothing and allocate nothing, so they run on any thread.
#pragma once

#include "bsp/bsp.h"
#include "bsp/placement.h"

#include <bspwalk/trace.h>

typedef struct bw_collision bw_collision;

/// `bsp` must outlive the result. NULL if the map is past a limit; the error does not name the file.
bw_collision *bw_collision_create(const bw_bsp *bsp, bw_error *error);
void bw_collision_destroy(bw_collision *world);
/// From now on traces go through the node tree, and not the BVH. They give the same answers, more slowly.
void bw_collision_use_plain_trace(bw_collision *world);

/// Sweeps `shape` from `from` to `to`, stopping BW_SKIN short of the first surface of the world model in `mask`.
/// With equal ends it tests for overlap, and sets both flags.
bw_hit bw_trace(const bw_collision *world, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask);

/// The same against one inline model, where it stands.
bw_hit bw_trace_model(const bw_collision *world, const bw_placement *placement, bw_shape shape, bw_vec3 from,
                      bw_vec3 to, uint32_t mask);

/// The contents of all the world model's brushes that hold the point.
uint32_t bw_point_contents(const bw_collision *world, bw_vec3 point);

bw_bounds bw_shape_bounds(bw_shape shape, bw_vec3 origin);
/// A box around a placed model, with two units to spare. If the model is turned, it holds at any angle.
bw_bounds bw_placement_bounds(const bw_bsp *bsp, const bw_placement *placement);

/// Keeps what is near one moving body in one world, which makes its short traces faster and changes no answer.
/// Traces write to it, so it belongs to one thread. Free it with free().
typedef struct bw_trace_cache bw_trace_cache;
bw_trace_cache *bw_trace_cache_create(void);

/// What stops a body: the world, and any inline models in it.
typedef struct {
    const bw_collision *world;
    const bw_placement *placements;
    uint32_t placement_count;
    uint32_t mask;
    bw_trace_cache *cache; ///< or NULL
} bw_obstacles;

enum { BW_MAX_NEAR_PLACEMENTS = 8 };

/// The same obstacles for traces that stay inside `bounds`: the models that reach into it are copied to `placements`.
bw_obstacles bw_obstacles_in(const bw_obstacles *obstacles, bw_bounds bounds,
                             bw_placement placements[BW_MAX_NEAR_PLACEMENTS]);

/// The first hit among them all.
bw_hit bw_trace_obstacles(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to);
/// Which of the `wanted` contents are at a point, in the world or the models.
uint32_t bw_obstacle_contents(const bw_obstacles *obstacles, bw_vec3 point, uint32_t wanted);

/// Moves towards `to`, along whatever is in the way and up steps of 18 units. The result describes the first hit,
/// except that `end` is where the move ends.
bw_hit bw_trace_sliding(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to);
