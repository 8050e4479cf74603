// Shadow rays for the light compiler (q3map2: TraceLine).
//
// Brushes and triangles share one BVH, built as for collision. A ray takes the slab test against a node's boxes, the
// brush clip with no skin against a brush, and the Moller-Trumbore test against a triangle.
#include "compile/light/shadow_rays.h"

#include "base/limits.h"
#include "base/simd.h"
#include "collision/build.h"

#include <assert.h>

/// In place of contents.
enum { BRUSH = 1, OPAQUE_TRIANGLE = 2, FILTER = 4 };

#define BOX_PADDING 0.03125f
#define EDGE_SLACK 1e-4f // of a triangle's size, so that rounding opens no cracks
#define NEARLY_ZERO 1e-20f

/// Convexes are numbered with the brushes first and then the triangles.
struct bw_shadow_world {
    bw_collision world;
    bw_shadow_triangle *triangles;
    uint32_t root;
};

typedef struct {
    bw_vec3 from, travel;
    float limit;     ///< the fraction past which nothing matters
    uint32_t convex; ///< the one that set it, or BW_NONE
    bw_vec3 transmittance;
    bool met_filter;
} ray;

/// The fraction at which the ray enters a brush, which is 0 if it starts inside, or FLT_MAX.
static inline float enter_brush(const bw_collision *world, const bw_convex *brush, const ray *path)
{
    const bw_float4 zero = {0};
    bw_float4 enter = zero, leave = zero + path->limit;
    for (uint32_t side = 0; side < brush->side_count; side += 4) {
        const bw_plane_block *block = &world->blocks.items[brush->first_block + side / BW_LANES];
        uint32_t lane = side % BW_LANES;
        bw_float4 x = bw_float4_load(block->x + lane), y = bw_float4_load(block->y + lane),
                  z = bw_float4_load(block->z + lane);
        bw_float4 depth =
            bw_float4_load(block->distance + lane) - (x * path->from.x + y * path->from.y + z * path->from.z);
        bw_float4 slope = x * path->travel.x + y * path->travel.y + z * path->travel.z + NEARLY_ZERO;
        // This is huge with the climb's sign, and so rules each side out of one of the two tests.
        bw_float4 crossing = depth / slope, way = slope * 1e30f;
        enter = bw_float4_max(enter, bw_float4_min(crossing, -way));
        leave = bw_float4_min(leave, bw_float4_max(crossing, -way));
    }
    float latest = BW_MAX(BW_MAX(enter[0], enter[1]), BW_MAX(enter[2], enter[3]));
    return bw_int4_mask(latest <= leave) == 0xf ? latest : FLT_MAX;
}

/// The fraction at which the ray crosses a triangle, or FLT_MAX.
static inline float intersect_triangle(const bw_shadow_triangle *triangle, const ray *path, float slack)
{
    bw_vec3 first = bw_sub(triangle->corners[1], triangle->corners[0]);
    bw_vec3 second = bw_sub(triangle->corners[2], triangle->corners[0]);
    bw_vec3 offset = bw_sub(triangle->corners[0], path->from);
    bw_vec3 normal = bw_cross(first, second), turn = bw_cross(offset, path->travel);
    float scale = 1 / (bw_dot(normal, path->travel) + NEARLY_ZERO), fraction = bw_dot(normal, offset) * scale;
    float u = bw_dot(turn, second) * scale, v = -bw_dot(turn, first) * scale;
    bool crosses = (u >= -slack) & (v >= -slack) & (u + v <= 1 + slack) & (fraction > 0) & (fraction <= path->limit);
    return crosses ? fraction : FLT_MAX;
}

static bool is_opaque(const bw_shadow_triangle *triangle)
{
    return triangle->transmittance.x + triangle->transmittance.y + triangle->transmittance.z <= 0;
}

/// Whether the convex stops the ray within its limit.
static inline bool intersect(const bw_shadow_world *shadows, uint32_t convex, ray *path)
{
    const bw_collision *world = &shadows->world;
    float fraction;
    if (convex < world->convexes.count) {
        fraction = enter_brush(world, &world->convexes.items[convex], path);
    } else {
        const bw_shadow_triangle *triangle = &shadows->triangles[convex - world->convexes.count];
        fraction = intersect_triangle(triangle, path, is_opaque(triangle) ? EDGE_SLACK : -FLT_EPSILON);
        if (fraction <= path->limit && !is_opaque(triangle)) {
            path->transmittance = bw_multiply(path->transmittance, triangle->transmittance);
            path->met_filter = true;
            return false;
        }
    }
    if (fraction > path->limit)
        return false;
    path->limit = fraction;
    path->convex = convex;
    return true;
}

/// A bit for each child whose box the ray enters, and when it does.
static inline uint32_t enter_children(const bw_bvh_node *node, const ray *path, const float inverse[3],
                                      const uint32_t backward[3], float *entries)
{
    const float from[3] = {path->from.x, path->from.y, path->from.z};
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < BW_LANES; lane += 4) {
        bw_float4 entry = {0}, exit = entry + path->limit;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float *near = node->bounds[axis + backward[axis]], *far = node->bounds[axis + 3 - backward[axis]];
            entry = bw_float4_max(entry, (bw_float4_load(near + lane) - from[axis]) * inverse[axis]);
            exit = bw_float4_min(exit, (bw_float4_load(far + lane) - from[axis]) * inverse[axis]);
        }
        memcpy(entries + lane, &entry, sizeof entry);
        lanes |= bw_int4_mask(entry <= exit) << lane;
    }
    return lanes;
}

/// Ends at any convex that stops the ray, unless it must find the `nearest`.
static inline __attribute__((always_inline)) void search(const bw_shadow_world *shadows, ray *path, uint32_t mask,
                                                         bool nearest)
{
    float inverse[3];
    uint32_t backward[3];
    for (int axis = 0; axis < 3; axis++) {
        inverse[axis] = 1 / (bw_component(path->travel, axis) + NEARLY_ZERO);
        backward[axis] = inverse[axis] < 0 ? 3 : 0;
    }
    struct {
        uint32_t child;
        float entry;
    } pending[BW_MAX_BVH_DEPTH * BW_LANES];
    pending[0].child = shadows->root;
    pending[0].entry = 0;
    for (uint32_t count = 1; count;) {
        uint32_t child = pending[--count].child, first = count;
        if (nearest && pending[count].entry > path->limit)
            continue;
        if (child & BW_BVH_LEAF) {
            if (intersect(shadows, child & ~BW_BVH_LEAF, path) && !nearest)
                return;
            continue;
        }
        const bw_bvh_node *node = &shadows->world.nodes.items[child];
        assert(count + BW_LANES <= BW_COUNT(pending));
        float entries[BW_LANES];
        for (uint32_t lanes = enter_children(node, path, inverse, backward, entries); lanes; lanes &= lanes - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(lanes), at = count;
            if (!(node->contents[lane] & mask))
                continue;
            for (count++; nearest && at > first && pending[at - 1].entry < entries[lane]; at--)
                pending[at] = pending[at - 1];
            pending[at].child = node->children[lane];
            pending[at].entry = entries[lane];
        }
    }
}

static ray ray_between(bw_vec3 from, bw_vec3 to)
{
    return (ray){from, bw_sub(to, from), .limit = 1, .convex = BW_NONE, .transmittance = {1, 1, 1}};
}

static inline bool is_stopped(const bw_shadow_world *shadows, ray *path, uint32_t mask, uint32_t *blocker)
{
    if (*blocker == BW_NONE || !intersect(shadows, *blocker, path))
        search(shadows, path, mask, false);
    *blocker = path->convex;
    return path->convex != BW_NONE;
}

bw_vec3 bw_shadow_ray(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to, uint32_t *blocker)
{
    ray path = ray_between(from, to);
    return is_stopped(shadows, &path, BRUSH | OPAQUE_TRIANGLE | FILTER, blocker) ? (bw_vec3){0} : path.transmittance;
}

bool bw_ray_hits_brush(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to, uint32_t *blocker)
{
    ray path = ray_between(from, to);
    return is_stopped(shadows, &path, BRUSH, blocker);
}

/// The side that a point on a brush is on.
static const bw_brush_side *side_at(const bw_bsp *bsp, const bw_brush *brush, bw_vec3 point)
{
    const bw_brush_side *nearest = &bsp->sides[brush->first_side];
    float highest = -FLT_MAX;
    for (const bw_brush_side *side = nearest, *end = side + brush->side_count; side < end; side++) {
        float height = bw_plane_distance(bsp->planes[side->plane], point);
        nearest = height > highest ? side : nearest;
        highest = BW_MAX(height, highest);
    }
    return nearest;
}

bw_ray_hit bw_ray_first_hit(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to)
{
    const bw_collision *world = &shadows->world;
    ray path = ray_between(from, to);
    search(shadows, &path, BRUSH | OPAQUE_TRIANGLE | FILTER, true);
    // A filter may have been met before the nearer thing that hides it.
    if (path.met_filter) {
        path.transmittance = (bw_vec3){1, 1, 1};
        search(shadows, &path, FILTER, false);
    }
    bw_ray_hit hit = {
        .shader = BW_NONE, .point = bw_add_scaled(from, path.travel, path.limit), .transmittance = path.transmittance};
    if (path.convex < world->convexes.count) {
        const bw_bsp *bsp = world->bsp;
        const bw_brush_side *side = side_at(bsp, &bsp->brushes[world->convexes.items[path.convex].owner], hit.point);
        hit.shader = side->shader;
        hit.normal = bsp->planes[side->plane].normal;
    } else if (path.convex != BW_NONE) {
        const bw_shadow_triangle *triangle = &shadows->triangles[path.convex - world->convexes.count];
        const bw_vec3 *corners = triangle->corners;
        hit.shader = triangle->shader;
        hit.normal = bw_cross(bw_sub(corners[2], corners[0]), bw_sub(corners[1], corners[0]));
    }
    return hit;
}

bool bw_ray_hits_back_face(const bw_shadow_world *shadows, bw_vec3 from, bw_vec3 to)
{
    ray path = ray_between(from, to);
    uint32_t blocker = BW_NONE;
    return is_stopped(shadows, &path, OPAQUE_TRIANGLE, &blocker) &&
           bw_dot(bw_ray_first_hit(shadows, from, to).normal, path.travel) > 0;
}

static void add_brush(bw_collision_builder *builder, uint32_t index)
{
    const bw_bsp *bsp = builder->world->bsp;
    const bw_brush *brush = &bsp->brushes[index];
    bw_plane sides[BW_LIMIT_BRUSH_SIDES];
    uint16_t count = (uint16_t)BW_MIN(brush->side_count, BW_LIMIT_BRUSH_SIDES);
    if (!count)
        return;
    for (uint32_t i = 0; i < count; i++)
        sides[i] = bsp->planes[bsp->sides[brush->first_side + i].plane];
    bw_add_convex(builder, (bw_convex){.side_count = count, .owner = index, .contents = BRUSH}, sides,
                  bw_bounds_expand(bw_bounds_of_sides(sides, count), BOX_PADDING));
}

bw_shadow_world *bw_shadow_world_create(const bw_bsp *bsp, const uint32_t *brushes, uint32_t brush_count,
                                        const bw_shadow_triangle *triangles, uint32_t triangle_count)
{
    bw_shadow_world *shadows = BW_NEW(bw_shadow_world, 1);
    shadows->world.bsp = bsp;
    shadows->triangles = bw_duplicate(triangles, triangle_count, sizeof *triangles);
    bw_collision_builder builder = {.world = &shadows->world};
    for (uint32_t i = 0; i < brush_count; i++)
        add_brush(&builder, brushes[i]);
    BW_RESERVE(builder.items, triangle_count);
    for (uint32_t i = 0; i < triangle_count; i++) {
        const bw_vec3 *corners = triangles[i].corners;
        bw_bounds bounds =
            bw_bounds_add_point(bw_bounds_add_point((bw_bounds){corners[0], corners[0]}, corners[1]), corners[2]);
        BW_PUSH(builder.items, (bw_bvh_item){bw_bounds_expand(bounds, BOX_PADDING), BW_BVH_LEAF | builder.items.count,
                                             is_opaque(&triangles[i]) ? OPAQUE_TRIANGLE : FILTER});
    }
    shadows->root = bw_bvh_build(&shadows->world, builder.items.items, builder.items.count).child;
    free(builder.items.items);
    return shadows;
}

void bw_shadow_world_destroy(bw_shadow_world *shadows)
{
    if (!shadows)
        return;
    free(shadows->world.convexes.items);
    free(shadows->world.blocks.items);
    free(shadows->world.nodes.items);
    free(shadows->triangles);
    free(shadows);
}
