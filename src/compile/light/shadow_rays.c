#include "compile/light/shadow_rays.h"

#include "base/limits.h"
#include "collision/build.h"

#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/// In place of contents.
enum { BRUSH = 1, OPAQUE_SCREEN = 2, FILTER = 4 };

#define BOX_PADDING 0.03125f
#define EDGE_SLACK 1e-4f // of a triangle's size, so that rounding opens no cracks
#define NEARLY_ZERO 1e-20f

/// Solids are numbered with the brushes first and then the screens.
struct bw_shadow_world {
    bw_collision world;
    bw_shadow_triangle *screens;
    uint32_t root;
};

typedef struct {
    bw_vec3 from, travel;
    float limit;    ///< the fraction past which nothing matters
    uint32_t solid; ///< the one that set it, or BW_NONE
    bw_vec3 passes;
    bool met_filter;
} ray;

typedef float quad __attribute__((vector_size(16)));

static inline quad quad_at(const float *lanes)
{
    quad loaded;
    memcpy(&loaded, lanes, sizeof loaded);
    return loaded;
}

#ifdef __SSE__

#define quad_min _mm_min_ps
#define quad_max _mm_max_ps

/// A bit for each lane in which `a` is at most `b`.
static inline uint32_t quad_ordered(quad a, quad b)
{
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

#else

static inline quad quad_min(quad a, quad b)
{
    return (quad){BW_MIN(a[0], b[0]), BW_MIN(a[1], b[1]), BW_MIN(a[2], b[2]), BW_MIN(a[3], b[3])};
}

static inline quad quad_max(quad a, quad b)
{
    return -quad_min(-a, -b);
}

static inline uint32_t quad_ordered(quad a, quad b)
{
    return (uint32_t)((a[0] <= b[0]) | (a[1] <= b[1]) << 1 | (a[2] <= b[2]) << 2 | (a[3] <= b[3]) << 3);
}

#endif

/// The fraction at which the ray enters a brush, which is 0 if it starts inside, or FLT_MAX.
static inline float enter_brush(const bw_collision *world, const bw_convex *brush, const ray *path)
{
    const quad zero = {0};
    quad enter = zero, leave = zero + path->limit;
    for (uint32_t side = 0; side < brush->side_count; side += 4) {
        const bw_plane_block *block = &world->blocks.items[brush->first_block + side / BW_LANES];
        uint32_t lane = side % BW_LANES;
        quad x = quad_at(block->x + lane), y = quad_at(block->y + lane), z = quad_at(block->z + lane);
        quad depth = quad_at(block->distance + lane) - (x * path->from.x + y * path->from.y + z * path->from.z);
        quad climb = x * path->travel.x + y * path->travel.y + z * path->travel.z + NEARLY_ZERO;
        // This is huge with the climb's sign, and so rules each side out of one of the two tests.
        quad crossing = depth / climb, way = climb * 1e30f;
        enter = quad_max(enter, quad_min(crossing, -way));
        leave = quad_min(leave, quad_max(crossing, -way));
    }
    float latest = BW_MAX(BW_MAX(enter[0], enter[1]), BW_MAX(enter[2], enter[3]));
    return quad_ordered(zero + latest, leave) == 0xf ? latest : FLT_MAX;
}

/// The fraction at which the ray crosses a screen, or FLT_MAX.
static inline float cross_screen(const bw_shadow_triangle *screen, const ray *path, float slack)
{
    bw_vec3 first = bw_sub(screen->corners[1], screen->corners[0]);
    bw_vec3 second = bw_sub(screen->corners[2], screen->corners[0]);
    bw_vec3 offset = bw_sub(screen->corners[0], path->from);
    bw_vec3 normal = bw_cross(first, second), turn = bw_cross(offset, path->travel);
    float scale = 1 / (bw_dot(normal, path->travel) + NEARLY_ZERO), fraction = bw_dot(normal, offset) * scale;
    float u = bw_dot(turn, second) * scale, v = -bw_dot(turn, first) * scale;
    bool crosses = (u >= -slack) & (v >= -slack) & (u + v <= 1 + slack) & (fraction > 0) & (fraction <= path->limit);
    return crosses ? fraction : FLT_MAX;
}

static bool is_opaque(const bw_shadow_triangle *screen)
{
    return screen->transmittance.x + screen->transmittance.y + screen->transmittance.z <= 0;
}

/// Whether the solid stops the ray within its limit.
static inline bool meet(const bw_shadow_world *occluders, uint32_t solid, ray *path)
{
    const bw_collision *world = &occluders->world;
    float fraction;
    if (solid < world->convexes.count) {
        fraction = enter_brush(world, &world->convexes.items[solid], path);
    } else {
        const bw_shadow_triangle *screen = &occluders->screens[solid - world->convexes.count];
        fraction = cross_screen(screen, path, is_opaque(screen) ? EDGE_SLACK : -FLT_EPSILON);
        if (fraction <= path->limit && !is_opaque(screen)) {
            path->passes = bw_multiply(path->passes, screen->transmittance);
            path->met_filter = true;
            return false;
        }
    }
    if (fraction > path->limit)
        return false;
    path->limit = fraction;
    path->solid = solid;
    return true;
}

/// A bit for each child whose box the ray enters, and when it does.
static inline uint32_t enter_children(const bw_bvh_node *branch, const ray *path, const float inverse[3],
                                      const uint32_t backward[3], float *entries)
{
    const float from[3] = {path->from.x, path->from.y, path->from.z};
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < BW_LANES; lane += 4) {
        quad entry = {0}, exit = entry + path->limit;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float *near = branch->bounds[axis + backward[axis]], *far = branch->bounds[axis + 3 - backward[axis]];
            entry = quad_max(entry, (quad_at(near + lane) - from[axis]) * inverse[axis]);
            exit = quad_min(exit, (quad_at(far + lane) - from[axis]) * inverse[axis]);
        }
        memcpy(entries + lane, &entry, sizeof entry);
        lanes |= quad_ordered(entry, exit) << lane;
    }
    return lanes;
}

/// Ends at any solid that stops the ray, unless it must find the `nearest`.
static inline __attribute__((always_inline)) void search(const bw_shadow_world *occluders, ray *path, uint32_t mask,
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
    } waiting[BW_MAX_BVH_DEPTH * BW_LANES];
    waiting[0].child = occluders->root;
    waiting[0].entry = 0;
    for (uint32_t count = 1; count;) {
        uint32_t child = waiting[--count].child, first = count;
        if (nearest && waiting[count].entry > path->limit)
            continue;
        if (child & BW_BVH_LEAF) {
            if (meet(occluders, child & ~BW_BVH_LEAF, path) && !nearest)
                return;
            continue;
        }
        const bw_bvh_node *branch = &occluders->world.nodes.items[child];
        float entries[BW_LANES];
        for (uint32_t lanes = enter_children(branch, path, inverse, backward, entries); lanes; lanes &= lanes - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(lanes), at = count;
            if (!(branch->contents[lane] & mask))
                continue;
            for (count++; nearest && at > first && waiting[at - 1].entry < entries[lane]; at--)
                waiting[at] = waiting[at - 1];
            waiting[at].child = branch->children[lane];
            waiting[at].entry = entries[lane];
        }
    }
}

static ray ray_between(bw_vec3 from, bw_vec3 to)
{
    return (ray){from, bw_sub(to, from), .limit = 1, .solid = BW_NONE, .passes = {1, 1, 1}};
}

static inline bool is_stopped(const bw_shadow_world *occluders, ray *path, uint32_t mask, uint32_t *blocker)
{
    if (*blocker == BW_NONE || !meet(occluders, *blocker, path))
        search(occluders, path, mask, false);
    *blocker = path->solid;
    return path->solid != BW_NONE;
}

bw_vec3 bw_shadow_ray(const bw_shadow_world *occluders, bw_vec3 from, bw_vec3 to, uint32_t *blocker)
{
    ray path = ray_between(from, to);
    return is_stopped(occluders, &path, BRUSH | OPAQUE_SCREEN | FILTER, blocker) ? (bw_vec3){0} : path.passes;
}

bool bw_ray_hits_brush(const bw_shadow_world *occluders, bw_vec3 from, bw_vec3 to, uint32_t *blocker)
{
    ray path = ray_between(from, to);
    return is_stopped(occluders, &path, BRUSH, blocker);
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

bw_ray_hit bw_ray_first_hit(const bw_shadow_world *occluders, bw_vec3 from, bw_vec3 to)
{
    const bw_collision *world = &occluders->world;
    ray path = ray_between(from, to);
    search(occluders, &path, BRUSH | OPAQUE_SCREEN | FILTER, true);
    // A filter may have been met before the nearer thing that hides it.
    if (path.met_filter) {
        path.passes = (bw_vec3){1, 1, 1};
        search(occluders, &path, FILTER, false);
    }
    bw_ray_hit sight = {
        .shader = BW_NONE, .point = bw_add_scaled(from, path.travel, path.limit), .transmittance = path.passes};
    if (path.solid < world->convexes.count) {
        const bw_bsp *bsp = world->bsp;
        const bw_brush_side *side = side_at(bsp, &bsp->brushes[world->convexes.items[path.solid].owner], sight.point);
        sight.shader = side->shader;
        sight.normal = bsp->planes[side->plane].normal;
    } else if (path.solid != BW_NONE) {
        const bw_shadow_triangle *screen = &occluders->screens[path.solid - world->convexes.count];
        const bw_vec3 *corners = screen->corners;
        sight.shader = screen->shader;
        sight.normal = bw_cross(bw_sub(corners[2], corners[0]), bw_sub(corners[1], corners[0]));
    }
    return sight;
}

bool bw_ray_hits_back_face(const bw_shadow_world *occluders, bw_vec3 from, bw_vec3 to)
{
    ray path = ray_between(from, to);
    uint32_t blocker = BW_NONE;
    return is_stopped(occluders, &path, OPAQUE_SCREEN, &blocker) &&
           bw_dot(bw_ray_first_hit(occluders, from, to).normal, path.travel) > 0;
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
                                        const bw_shadow_triangle *screens, uint32_t screen_count)
{
    bw_shadow_world *occluders = BW_NEW(bw_shadow_world, 1);
    occluders->world.bsp = bsp;
    occluders->screens = bw_duplicate(screens, screen_count, sizeof *screens);
    bw_collision_builder builder = {.world = &occluders->world};
    for (uint32_t i = 0; i < brush_count; i++)
        add_brush(&builder, brushes[i]);
    BW_RESERVE(builder.items, screen_count);
    for (uint32_t i = 0; i < screen_count; i++) {
        const bw_vec3 *corners = screens[i].corners;
        bw_bounds bounds =
            bw_bounds_add_point(bw_bounds_add_point((bw_bounds){corners[0], corners[0]}, corners[1]), corners[2]);
        BW_PUSH(builder.items, (bw_bvh_item){bw_bounds_expand(bounds, BOX_PADDING), BW_BVH_LEAF | builder.items.count,
                                             is_opaque(&screens[i]) ? OPAQUE_SCREEN : FILTER});
    }
    occluders->root = bw_bvh_build(&occluders->world, builder.items.items, builder.items.count).child;
    free(builder.items.items);
    return occluders;
}

void bw_shadow_world_destroy(bw_shadow_world *occluders)
{
    if (!occluders)
        return;
    free(occluders->world.convexes.items);
    free(occluders->world.blocks.items);
    free(occluders->world.nodes.items);
    free(occluders->screens);
    free(occluders);
}
