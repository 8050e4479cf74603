/// Rays of light. These need no answer to the last bit and most need no nearest hit, so they have a search of their
/// own, over the same boxes and convexes as other sweeps. Queries run on any thread.
#pragma once

#include "bsp/bsp.h"

typedef struct bw_shadow_world bw_shadow_world;

/// A triangle that stops or tints light from either side.
typedef struct {
    bw_vec3 corners[3];    ///< clockwise from the front
    bw_vec3 transmittance; ///< the share of each colour that gets through
    uint32_t shader;
} bw_shadow_triangle;

/// `brushes` lists those that stop light. Both lists are copied, but `bsp` must outlive the result.
bw_shadow_world *bw_shadow_world_create(const bw_bsp *bsp, const uint32_t *brushes, uint32_t brush_count,
                                        const bw_shadow_triangle *triangles, uint32_t triangle_count);
void bw_shadow_world_destroy(bw_shadow_world *shadows);

/// The share of each colour that gets from one point to the other. `blocker` starts as BW_NONE and remembers what last
/// stopped a ray. That is tried first, which is quick for a run of similar rays.
bw_vec3 bw_shadow_ray(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to, uint32_t *blocker);

/// Whether a brush contacts the segment, which may be a point. `blocker` is as above, but not to be shared with it.
bool bw_ray_hits_brush(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to, uint32_t *blocker);

/// Whether the first thing that the segment meets is the back of an opaque triangle.
bool bw_ray_hits_back_face(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to);

/// The first thing that stops a ray altogether.
typedef struct {
    uint32_t shader; ///< of the brush's side or the triangle; BW_NONE if nothing was met
    bw_vec3 point;
    bw_vec3 normal;        ///< of its front, but not of length 1
    bw_vec3 transmittance; ///< what the triangles before it let through
} bw_ray_hit;

bw_ray_hit bw_ray_first_hit(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to);
