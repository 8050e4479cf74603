// The plain trace: a ray, sphere or box swept through the BSP node tree (Quake III: CM_TraceThroughTree).
//
// Read it from the bottom up: trace_node, trace_leaf, trace_convex, clip_box. The tree only finds the brushes that are
// near the path; the brushes' own planes decide where the shape stops.
//
// A place along the path is a *fraction*, from 0 at `from` to 1 at `to`. A box is shrunk to its centre, and each plane
// is pushed out by as much as the box reaches along the plane's normal (a Minkowski sum), so that all that is left to
// trace is a point. A ray is a box of no size.
#include "collision/sweep.h"

/// How far the box reaches from its centre along a normal.
static float box_offset(const bw_sweep *sweep, bw_vec3 normal)
{
    return bw_dot((bw_vec3){fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)}, sweep->extents);
}

/// The brush clip (Quake III: CM_TraceThroughBrush). A convex is what lies behind all of its planes, so the point is
/// inside from the last plane that it enters until the first that it leaves. If it leaves one before it has entered
/// all, it passes by. Entry and exit both come BW_SKIN (1/8 unit) early, so rounding never leaves a shape inside.
static bool clip_box(const bw_collision *world, const bw_sweep *sweep, uint32_t index, bw_contact *contact)
{
    const bw_convex *convex = &world->convexes.items[index];
    float enter = -1, leave = 1;
    uint32_t entered_side = 0;
    bool starts_outside = false, ends_outside = false;
    for (uint32_t side = 0; side < convex->side_count; side++) {
        bw_plane plane = bw_convex_plane(world, convex, side);
        plane.distance += box_offset(sweep, plane.normal);
        // The planes face outwards, so a positive distance is outside.
        float start = bw_plane_distance(plane, sweep->from), end = bw_plane_distance(plane, sweep->to);
        starts_outside |= start > 0;
        ends_outside |= end > 0;
        if (start > 0 && (end >= BW_SKIN || end >= start))
            return false; // it stays clear of this plane, or moves away from it
        if (start > 0) {
            float fraction = BW_MAX((start - BW_SKIN) / (start - end), 0);
            if (fraction > enter) {
                enter = fraction;
                entered_side = side;
            }
        } else if (end > 0) {
            leave = BW_MIN((start + BW_SKIN) / (start - end), leave);
        }
    }

    // A patch's facet stops only what comes at its front. Its last side is its back.
    bool is_facet = convex->edge_count > 0;
    if (!starts_outside) {
        // It starts inside, and either gets out or never leaves.
        *contact = (bw_contact){.kind = ends_outside ? BW_CONTACT_START_SOLID : BW_CONTACT_ALL_SOLID, .convex = index};
        return !is_facet || sweep->is_position_test;
    }
    *contact = (bw_contact){.kind = BW_CONTACT_HIT,
                            .convex = index,
                            .side = entered_side,
                            .fraction = enter,
                            .reach = enter,
                            .normal = bw_convex_plane(world, convex, entered_side).normal};
    return enter < leave && !(is_facet && entered_side + 1 == convex->side_count);
}

void bw_apply_contact(const bw_collision *world, const bw_contact *contact, bw_hit *hit)
{
    hit->start_solid |= contact->kind != BW_CONTACT_HIT;
    // A shape may always leave a brush that it starts in. Of equal hits, the first is kept.
    // `reach` is the same as `fraction`, except that for a ray and a facet it does not allow for the skin.
    if (contact->kind == BW_CONTACT_START_SOLID || contact->reach > hit->fraction || contact->fraction >= hit->fraction)
        return;
    const bw_convex *convex = &world->convexes.items[contact->convex];
    hit->all_solid = contact->kind == BW_CONTACT_ALL_SOLID;
    hit->fraction = contact->fraction;
    hit->normal = contact->normal;
    hit->kind = convex->edge_count ? BW_HIT_PATCH : BW_HIT_BRUSH;
    hit->index = convex->owner;
    hit->shader = bw_contact_shader(world, contact);
    hit->surface_flags = world->bsp->shaders[hit->shader].surface_flags;
    hit->contents = convex->contents;
}

/// Tests one brush or facet. Brush b is convex b.
static void trace_convex(const bw_collision *world, const bw_sweep *sweep, uint32_t index, bw_hit *hit)
{
    const bw_convex *convex = &world->convexes.items[index];
    if (hit->fraction == 0 || !(convex->contents & sweep->mask))
        return;
    bw_contact contact;
    bool meets;
    if (sweep->radius > 0)
        meets = bw_clip_sphere(world, sweep, index, &contact);
    else if (sweep->is_ray && convex->edge_count)
        meets = bw_clip_ray_to_facet(world, sweep, index, &contact);
    else
        meets = clip_box(world, sweep, index, &contact);
    if (meets)
        bw_apply_contact(world, &contact, hit);
}

/// Only a face that is a curved patch has facets. Flat faces are only drawn: the brushes behind them collide.
static void trace_patch(const bw_collision *world, const bw_sweep *sweep, uint32_t face, bw_hit *hit)
{
    for (uint32_t facet = world->first_facets[face]; facet < world->first_facets[face + 1]; facet++)
        trace_convex(world, sweep, facet, hit);
}

/// A brush that spans several leaves is tested in each, against the whole path, and gives the same answer each time.
static void trace_leaf(const bw_collision *world, const bw_sweep *sweep, const bw_leaf *leaf, bw_hit *hit)
{
    for (uint32_t i = 0; i < leaf->brush_count; i++)
        trace_convex(world, sweep, world->bsp->leaf_brushes[leaf->first_brush + i], hit);
    for (uint32_t i = 0; i < leaf->face_count; i++)
        trace_patch(world, sweep, world->bsp->leaf_faces[leaf->first_face + i], hit);
}

/// Takes the part of the path between the fractions `start` and `end` through a subtree. It goes to the front child,
/// the back child or both, near side first, so that a hit found early prunes the far side.
static void trace_node(const bw_collision *world, const bw_sweep *sweep, int32_t child, float start, float end,
                       bw_hit *hit)
{
    if (hit->fraction < start)
        return;
    if (child < 0) {
        trace_leaf(world, sweep, &world->bsp->leaves[-1 - child], hit);
        return;
    }
    const bw_node *node = &world->bsp->nodes[child];
    bw_plane plane = world->bsp->planes[node->plane];
    // Within `margin` of the plane, the shape may touch a brush on either side. The extra unit covers the skin.
    float margin = box_offset(sweep, plane.normal) + 1;
    // At fraction f, the centre is `distance + slope * f` in front of the plane.
    float distance = bw_plane_distance(plane, sweep->from), slope = bw_plane_distance(plane, sweep->to) - distance;
    float at_start = distance + slope * start, at_end = distance + slope * end;
    if (at_start >= margin && at_end >= margin) {
        trace_node(world, sweep, node->children[0], start, end, hit);
    } else if (at_start < -margin && at_end < -margin) {
        trace_node(world, sweep, node->children[1], start, end, hit);
    } else if (slope == 0) {
        trace_node(world, sweep, node->children[0], start, end, hit);
        trace_node(world, sweep, node->children[1], start, end, hit);
    } else {
        // The two parts overlap where the shape straddles the plane.
        float crossing = -distance / slope, overlap = margin / fabsf(slope);
        int near_side = slope > 0 ? 1 : 0; // a path that heads for the front comes from the back
        trace_node(world, sweep, node->children[near_side], start, BW_MIN(crossing + overlap, end), hit);
        trace_node(world, sweep, node->children[1 - near_side], BW_MAX(crossing - overlap, start), end, hit);
    }
}

void bw_tree_trace(const bw_collision *world, uint32_t model, const bw_sweep *sweep, bw_hit *hit)
{
    if (model == 0) {
        trace_node(world, sweep, 0, 0, 1, hit);
        return;
    }
    // An inline model, such as a door, has no tree: it is one short list.
    const bw_model *inline_model = &world->bsp->models[model];
    for (uint32_t i = 0; i < inline_model->brush_count; i++)
        trace_convex(world, sweep, inline_model->first_brush + i, hit);
    for (uint32_t i = 0; i < inline_model->face_count; i++)
        trace_patch(world, sweep, inline_model->first_face + i, hit);
}
