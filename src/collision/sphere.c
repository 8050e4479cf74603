// Sphere against one convex, by conservative advancement. Quake III has no exact counterpart: it pushes the planes out
// by the radius, which makes edges and corners too sharp.
//
// A convex lies wholly behind the plane through its nearest point, so a sphere can always advance to that plane.
// Repeating this is Newton's method on the distance, and it treats faces, edges and corners alike.
#include "collision/nearest.h"
#include "collision/sweep.h"

/// A sphere that would pass no closer than this is not stopped. Being less than the skin, it lets a sphere that rests
/// on a floor roll over the seams between its brushes.
#define GRAZE (BW_SKIN / 4)
#define CLOSE_ENOUGH 1e-5

enum { MAX_STEPS = 40 };

typedef struct {
    const bw_collision *world;
    const bw_convex *convex;
    bw_dvec3 from, travel;
    double radius;
} sphere_path;

typedef struct {
    double fraction, gap;
    bw_dvec3 normal;
} approach;

static approach approach_at(const sphere_path *path, double fraction)
{
    bw_dvec3 centre = bw_dadd_scaled(path->from, path->travel, fraction), nearest;
    if (!bw_closest_point_on_convex(path->world, path->convex, centre, &nearest))
        return (approach){.fraction = fraction, .gap = INFINITY};
    bw_dvec3 away = bw_dsub(centre, nearest);
    return (approach){fraction, bw_dlength(away) - path->radius, bw_dnormalize(away)};
}

/// Advances to where the sphere is closing in and within `gap`. False if that is not before `limit`.
static bool advance(const sphere_path *path, approach *now, double gap, double limit)
{
    for (int step = 0; step < MAX_STEPS; step++) {
        double closing = -bw_ddot(now->normal, path->travel);
        if (!(closing > CLOSE_ENOUGH))
            return false;
        if (now->gap <= gap + CLOSE_ENOUGH)
            break;
        double fraction = now->fraction + (now->gap - gap) / closing;
        if (!(fraction <= limit))
            return false;
        *now = approach_at(path, fraction);
    }
    return true;
}

/// The side that faces most nearly along `normal`.
static uint32_t facing_side(const sphere_path *path, bw_vec3 normal)
{
    uint32_t best = 0;
    for (uint32_t side = 1; side < path->convex->side_count; side++)
        if (bw_dot(bw_convex_plane(path->world, path->convex, side).normal, normal) >
            bw_dot(bw_convex_plane(path->world, path->convex, best).normal, normal))
            best = side;
    return best;
}

bool bw_clip_sphere(const bw_collision *world, const bw_sweep *sweep, uint32_t convex, bw_contact *contact)
{
    bw_dvec3 from = bw_to_dvec3(sweep->from);
    sphere_path path = {world, &world->convexes.items[convex], from, bw_dsub(bw_to_dvec3(sweep->to), from),
                        sweep->radius};
    bool is_facet = path.convex->edge_count > 0;
    approach stop = approach_at(&path, 0);
    if (stop.gap <= 0 && (!is_facet || sweep->is_position_test)) {
        *contact = (bw_contact){.convex = convex};
        contact->kind = approach_at(&path, 1).gap <= 0 ? BW_CONTACT_ALL_SOLID : BW_CONTACT_START_SOLID;
        return true;
    }
    if (!advance(&path, &stop, BW_SKIN, 1) || (float)stop.fraction > sweep->limit)
        return false;
    approach closest = stop;
    if (!advance(&path, &closest, GRAZE, 1))
        return false;
    bw_vec3 normal = bw_to_vec3(stop.normal);
    if (is_facet && bw_dot(bw_to_vec3(closest.normal), bw_convex_plane(world, path.convex, 0).normal) < -CLOSE_ENOUGH)
        return false;
    float fraction = (float)stop.fraction;
    *contact = (bw_contact){BW_CONTACT_HIT, convex, facing_side(&path, normal), fraction, fraction, normal};
    return true;
}
