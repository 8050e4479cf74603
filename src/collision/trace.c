// The entry points for traces (Quake III: CM_BoxTrace, CM_TransformedBoxTrace, SV_Trace).
//
// Each turns its shape into a sweep of the shape's centre, and hands that to the plain trace (tree_trace.c) or to the
// BVH (bvh/). An inline model is traced by moving the sweep into the model's own frame.
#include "collision/bvh/bvh.h"

static bool is_zero(bw_vec3 v)
{
    return (v.x == 0) & (v.y == 0) & (v.z == 0);
}

/// Field by field, since clearing the contacts would take as long as a short trace.
static inline void start_sweep(bw_sweep *sweep, const bw_shape *shape, bw_vec3 from, bw_vec3 to, uint32_t mask)
{
    bw_vec3 centre = {0};
    sweep->radius = shape->radius;
    sweep->extents = (bw_vec3){shape->radius, shape->radius, shape->radius};
    if (!(shape->radius > 0)) {
        centre = bw_bounds_centre(shape->box);
        sweep->extents = bw_sub(shape->box.max, centre);
    }
    sweep->from = bw_add(from, centre);
    sweep->to = bw_add(to, centre);
    sweep->mask = mask;
    sweep->is_ray = is_zero(sweep->extents);
    sweep->is_position_test = is_zero(bw_sub(to, from));
    sweep->cache = NULL;
    sweep->limit = 1;
    sweep->start_contents = 0;
    sweep->contact_count = 0;
}

/// Gathers a sweep's contacts with the world model, through the cache if there is one.
BW_INLINE void search_world(const bw_collision *world, bw_trace_cache *cache, bw_sweep *sweep)
{
    int32_t root = world->roots[0];
    if (cache) {
        bw_bounds swept = {bw_sub(bw_vec_min(sweep->from, sweep->to), sweep->extents),
                           bw_add(bw_vec_max(sweep->from, sweep->to), sweep->extents)};
        if (bw_bounds_contain(cache->bounds, swept) || bw_trace_cache_refill(world, cache, swept)) {
            if (!(cache->contents & sweep->mask))
                return;
            sweep->cache = cache;
            root = cache->root;
        }
    }
    world->search(world, root, sweep);
}

BW_INLINE void run_sweep(const bw_collision *world, bw_trace_cache *cache, uint32_t model, bw_sweep *sweep, bw_hit *hit)
{
    if (world->plain) {
        bw_tree_trace(world, model, sweep, hit);
        return;
    }
    if (model)
        world->search(world, world->roots[model], sweep);
    else
        search_world(world, cache, sweep);
    if (sweep->contact_count)
        bw_resolve_ties(world, model, sweep, hit);
}

/// Moves the sweep into the model's own frame, and returns that frame.
static bw_axes to_model_frame(const bw_placement *placement, bw_sweep *sweep)
{
    bw_axes axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (!is_zero(placement->angles))
        axes = bw_angles_to_axes(placement->angles);
    sweep->from = bw_rotate_inverse(axes, bw_sub(sweep->from, placement->origin));
    sweep->to = bw_rotate_inverse(axes, bw_sub(sweep->to, placement->origin));
    return axes;
}

BW_INLINE bw_hit trace_world(const bw_collision *world, bw_trace_cache *cache, bw_shape shape, bw_vec3 from, bw_vec3 to,
                             uint32_t mask)
{
    bw_sweep sweep;
    start_sweep(&sweep, &shape, from, to, mask);
    bw_hit hit = {.fraction = 1, .end = to, .entity = BW_NONE};
    run_sweep(world, cache, 0, &sweep, &hit);
    if (hit.fraction < 1)
        hit.end = bw_lerp(from, to, hit.fraction);
    return hit;
}

bw_hit bw_trace(const bw_collision *world, bw_shape shape, bw_vec3 from, bw_vec3 to, uint32_t mask)
{
    return trace_world(world, NULL, shape, from, to, mask);
}

bw_hit bw_trace_model(const bw_collision *world, const bw_placement *placement, bw_shape shape, bw_vec3 from,
                      bw_vec3 to, uint32_t mask)
{
    bw_sweep sweep;
    start_sweep(&sweep, &shape, from, to, mask);
    bw_axes axes = to_model_frame(placement, &sweep);
    bw_hit hit = {.fraction = 1, .end = to, .model = placement->model, .entity = placement->entity};
    run_sweep(world, NULL, placement->model, &sweep, &hit);
    if (hit.fraction < 1) {
        hit.end = bw_lerp(from, to, hit.fraction);
        hit.normal = bw_rotate(axes, hit.normal);
    }
    return hit;
}

uint32_t bw_point_contents(const bw_collision *world, bw_vec3 point)
{
    return bw_obstacle_contents(&(bw_obstacles){.world = world}, point, UINT32_MAX);
}

bw_bounds bw_placement_bounds(const bw_bsp *bsp, const bw_placement *placement)
{
    bw_bounds bounds = bw_bounds_expand(bsp->models[placement->model].bounds, 1);
    if (!is_zero(placement->angles))
        bounds = bw_bounds_expand((bw_bounds){0}, bw_length(bw_vec_max(bw_scale(bounds.min, -1), bounds.max)));
    return bw_bounds_expand(bw_bounds_translate(bounds, placement->origin), 1);
}

bw_bounds bw_shape_bounds(bw_shape shape, bw_vec3 origin)
{
    return bw_bounds_translate(shape.radius > 0 ? bw_bounds_expand((bw_bounds){0}, shape.radius) : shape.box, origin);
}

bw_obstacles bw_obstacles_in(const bw_obstacles *obstacles, bw_bounds bounds,
                             bw_placement placements[BW_MAX_NEAR_PLACEMENTS])
{
    bw_obstacles inside = *obstacles;
    inside.placements = placements;
    inside.placement_count = 0;
    for (uint32_t i = 0; i < obstacles->placement_count; i++) {
        if (!bw_bounds_overlap(bounds, bw_placement_bounds(obstacles->world->bsp, &obstacles->placements[i])))
            continue;
        if (inside.placement_count == BW_MAX_NEAR_PLACEMENTS)
            return *obstacles;
        placements[inside.placement_count++] = obstacles->placements[i];
    }
    return inside;
}

bw_hit bw_trace_obstacles(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to)
{
    bw_hit first = trace_world(obstacles->world, obstacles->cache, shape, from, to, obstacles->mask);
    if (first.fraction == 0 || !obstacles->placement_count)
        return first;
    bw_bounds swept = bw_bounds_expand(bw_bounds_union(bw_shape_bounds(shape, from), bw_shape_bounds(shape, to)), 1);
    for (uint32_t i = 0; i < obstacles->placement_count && !first.all_solid; i++) {
        const bw_placement *placement = &obstacles->placements[i];
        if (!bw_bounds_overlap(swept, bw_placement_bounds(obstacles->world->bsp, placement)))
            continue;
        bw_hit hit = bw_trace_model(obstacles->world, placement, shape, from, to, obstacles->mask);
        bool start_solid = first.start_solid || hit.start_solid;
        if (hit.fraction < first.fraction || hit.all_solid)
            first = hit;
        first.start_solid = start_solid;
    }
    return first;
}

uint32_t bw_obstacle_contents(const bw_obstacles *obstacles, bw_vec3 point, uint32_t wanted)
{
    bw_sweep sweep;
    start_sweep(&sweep, &(bw_shape){0}, point, point, wanted);
    search_world(obstacles->world, obstacles->cache, &sweep);
    uint32_t contents = sweep.start_contents;
    for (uint32_t i = 0; i < obstacles->placement_count; i++) {
        const bw_placement *placement = &obstacles->placements[i];
        if (!bw_bounds_overlap((bw_bounds){point, point}, bw_placement_bounds(obstacles->world->bsp, placement)))
            continue;
        start_sweep(&sweep, &(bw_shape){0}, point, point, wanted);
        to_model_frame(placement, &sweep);
        obstacles->world->search(obstacles->world, obstacles->world->roots[placement->model], &sweep);
        contents |= sweep.start_contents;
    }
    return contents & wanted;
}
