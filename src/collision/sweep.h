/// One trace in progress, and the tests against one convex that the plain trace and the BVH share.
#pragma once

#include "collision/world.h"

typedef enum {
    BW_CONTACT_HIT,         ///< the shape runs into the convex
    BW_CONTACT_START_SOLID, ///< it starts inside, and gets out
    BW_CONTACT_ALL_SOLID,   ///< it stays inside
} bw_contact_kind;

/// How a sweep meets one convex.
typedef struct {
    bw_contact_kind kind;
    uint32_t convex, side;
    float fraction; ///< where it would stop the sweep; 0 unless it is a hit
    float reach;    ///< how far the sweep must get to notice: more than `fraction` only for a ray and a facet
    bw_vec3 normal;
} bw_contact;

enum { BW_MAX_CONTACTS = 32 };

typedef struct bw_sweep {
    bw_vec3 from, to; ///< of the shape's centre, in the model's frame
    bw_vec3 extents;  ///< half the shape's size
    float radius;     ///< of a sphere; else 0
    uint32_t mask;    ///< the contents that stop it
    bool is_ray;
    bool is_position_test; ///< `from` equals `to`

    const bw_trace_cache *cache; ///< that serves this sweep, or NULL

    // What a BVH search has found so far.
    float limit;             ///< no contact at a greater fraction can matter
    uint32_t start_contents; ///< of every convex that it starts in
    uint32_t contact_count;
    bw_contact contacts[BW_MAX_CONTACTS];
} bw_sweep;

/// The plain trace. `hit` starts with a fraction of 1, and gets all but `end`, `model` and `entity`.
void bw_tree_trace(const bw_collision *world, uint32_t model, const bw_sweep *sweep, bw_hit *hit);

/// Makes the contact the trace's result, if it is nearer than the result so far.
void bw_apply_contact(const bw_collision *world, const bw_contact *contact, bw_hit *hit);

/// False if the sphere does not meet the convex.
bool bw_clip_sphere(const bw_collision *world, const bw_sweep *sweep, uint32_t convex, bw_contact *contact);

/// How far outside a facet's edges a ray may cross, so that rounding opens no cracks between neighbours.
#define BW_EDGE_SLACK (1.0f / 256)

/// A facet is too thin for the brush clip, so a ray must cross its plane from the front, and inside its edges.
static inline bool bw_clip_ray_to_facet(const bw_collision *world, const bw_sweep *sweep, uint32_t index,
                                        bw_contact *contact)
{
    const bw_convex *facet = &world->convexes.items[index];
    bw_plane plane = bw_convex_plane(world, facet, 0);
    float start = bw_plane_distance(plane, sweep->from), end = bw_plane_distance(plane, sweep->to);
    if (!(start > 0 && end <= 0))
        return false;
    float reach = start / (start - end), fraction = (start - BW_SKIN) / (start - end);
    bw_vec3 crossing = bw_lerp(sweep->from, sweep->to, reach);
    bool outside = fraction > sweep->limit;
    for (uint32_t side = 1; side <= facet->edge_count; side++)
        outside |= bw_plane_distance(bw_convex_plane(world, facet, side), crossing) > BW_EDGE_SLACK;
    *contact = (bw_contact){BW_CONTACT_HIT, index, 0, BW_MAX(fraction, 0), reach, plane.normal};
    return !outside;
}

static inline uint32_t bw_contact_shader(const bw_collision *world, const bw_contact *contact)
{
    const bw_bsp *bsp = world->bsp;
    const bw_convex *convex = &world->convexes.items[contact->convex];
    return convex->edge_count ? bsp->faces[convex->owner].shader
                              : bsp->sides[bsp->brushes[convex->owner].first_side + contact->side].shader;
}
