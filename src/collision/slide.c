// Sliding along walls and stepping up stairs (Quake III: PM_SlideMove, PM_StepSlideMove).
//
// A move is a few traces. After each hit, the part of the velocity that points into the plane is taken out, and the
// rest of the time is spent moving along the plane. Two planes leave only their crease, and three stop the body.
// If anything was in the way, the move is tried again from one step higher, and the body is then put back down.
#include "collision/slide.h"

#define OVERCLIP 1.001f // a clipped velocity points slightly away from the plane, so the next trace is clear of it
#define LEAVING 0.1     // the least speed away from a plane that counts as clear of it
#define SAME_PLANE 0.99

enum { MAX_TRACES = 4, MAX_PLANES = 5 };

typedef struct {
    bw_vec3 normals[MAX_PLANES];
    uint32_t count;
} planes;

/// Under gravity a body moves at its mean velocity, and ends with another.
typedef struct {
    bw_vec3 moving, final;
} velocities;

bw_vec3 bw_clip_velocity(bw_vec3 velocity, bw_vec3 normal)
{
    float into = bw_dot(velocity, normal);
    return bw_sub(velocity, bw_scale(normal, into < 0 ? into * OVERCLIP : into / OVERCLIP));
}

void bw_add_touched_entity(bw_slide_move *move, uint32_t entity)
{
    for (uint32_t i = 0; i < move->touched_count; i++)
        if (move->touched[i] == entity)
            return;
    if (entity != BW_NONE && move->touched_count < BW_MAX_TOUCHED)
        move->touched[move->touched_count++] = entity;
}

static velocities clip_both(velocities both, bw_vec3 normal)
{
    return (velocities){bw_clip_velocity(both.moving, normal), bw_clip_velocity(both.final, normal)};
}

/// The first plane from `start` on that `velocity` runs into, leaving out two; or the count.
static uint32_t next_blocker(const planes *clip_planes, bw_vec3 velocity, uint32_t start, uint32_t skip,
                             uint32_t skip_too)
{
    while (start < clip_planes->count &&
           (start == skip || start == skip_too || bw_dot(velocity, clip_planes->normals[start]) >= LEAVING))
        start++;
    return start;
}

/// Turns the velocities along a plane, or along the crease of two. False in a corner of three.
static bool clip_to_planes(const planes *clip_planes, velocities *both)
{
    uint32_t first = next_blocker(clip_planes, both->moving, 0, BW_NONE, BW_NONE);
    if (first == clip_planes->count)
        return true;
    velocities turned = clip_both(*both, clip_planes->normals[first]);
    for (uint32_t second = 0;
         (second = next_blocker(clip_planes, turned.moving, second, first, first)) < clip_planes->count; second++) {
        turned = clip_both(turned, clip_planes->normals[second]);
        if (bw_dot(turned.moving, clip_planes->normals[first]) >= 0)
            continue;
        bw_vec3 crease = bw_normalize(bw_cross(clip_planes->normals[first], clip_planes->normals[second]));
        turned.moving = bw_scale(crease, bw_dot(crease, both->moving));
        turned.final = bw_scale(crease, bw_dot(crease, both->final));
        if (next_blocker(clip_planes, turned.moving, 0, first, second) < clip_planes->count)
            return false;
    }
    *both = turned;
    return true;
}

/// Adds a plane that was hit, and clips the velocities to all so far. False if that brings the body to a stop.
static bool add_clip_plane(planes *clip_planes, bw_vec3 normal, velocities *both)
{
    if (clip_planes->count == MAX_PLANES)
        return false;
    for (uint32_t i = 0; i < clip_planes->count; i++) {
        // Meeting a plane again is rounding, which a nudge away from it mends.
        if (bw_dot(normal, clip_planes->normals[i]) > SAME_PLANE) {
            both->moving = bw_add(both->moving, normal);
            return true;
        }
    }
    clip_planes->normals[clip_planes->count++] = normal;
    return clip_to_planes(clip_planes, both);
}

/// Returns whether it hit anything.
bool bw_slide(bw_slide_move *move, bool apply_gravity, float gravity)
{
    velocities both = {move->velocity, move->velocity};
    if (apply_gravity) {
        both.final.z -= gravity * move->seconds;
        both.moving.z = (both.moving.z + both.final.z) * 0.5f;
        if (move->has_ground)
            both.moving = bw_clip_velocity(both.moving, move->ground_normal);
    }
    bw_vec3 unclipped = both.final;
    planes clip_planes = {0};
    if (move->has_ground)
        clip_planes.normals[clip_planes.count++] = move->ground_normal;
    // An imaginary wall behind the body, so that clipping never turns it back.
    clip_planes.normals[clip_planes.count++] = bw_normalize(both.moving);

    float seconds = move->seconds;
    int traces = 0;
    for (; traces < MAX_TRACES; traces++) {
        bw_vec3 goal = bw_add_scaled(move->origin, both.moving, seconds);
        bw_hit hit = bw_trace_obstacles(move->obstacles, move->shape, move->origin, goal);
        if (hit.all_solid) {
            move->velocity = (bw_vec3){both.moving.x, both.moving.y, 0};
            return true;
        }
        move->origin = hit.end;
        if (hit.fraction == 1)
            break;
        bw_add_touched_entity(move, hit.entity);
        seconds -= seconds * hit.fraction;
        if (!add_clip_plane(&clip_planes, hit.normal, &both)) {
            move->velocity = (bw_vec3){0};
            return true;
        }
    }
    // A player keeps their velocity for a moment after a teleport or a hard landing.
    move->velocity = move->keeps_velocity ? unclipped : apply_gravity ? both.final : both.moving;
    return traces > 0;
}

static bw_hit trace_vertically(const bw_slide_move *move, bw_vec3 from, float rise)
{
    return bw_trace_obstacles(move->obstacles, move->shape, from, (bw_vec3){from.x, from.y, from.z + rise});
}

static bw_vec3 contact_of_sphere(const bw_slide_move *move, const bw_hit *hit)
{
    return bw_add_scaled(hit->end, hit->normal, -(move->shape.radius + BW_SKIN));
}

bw_hit bw_trace_down(const bw_slide_move *move, bw_vec3 from, float depth)
{
    bw_hit hit = trace_vertically(move, from, -depth);
    if (!(move->shape.radius > 0) || hit.fraction == 1 || hit.normal.z <= 0 || hit.normal.z == 1)
        return hit;
    bw_vec3 inward = bw_normalize((bw_vec3){-hit.normal.x, -hit.normal.y, 0});
    bw_vec3 spot = bw_add_scaled(contact_of_sphere(move, &hit), inward, 0.5f), up = {0, 0, 1};
    bw_hit top = bw_trace_obstacles(move->obstacles, (bw_shape){0}, bw_add(spot, up), bw_sub(spot, up));
    if (top.normal.z >= BW_MIN_WALK_NORMAL && top.normal.z > hit.normal.z)
        hit.normal = top.normal;
    return hit;
}

/// A sphere that is raised by a step could roll onto a ledge higher than that, by as much as its radius.
static bool sphere_climbs_too_high(const bw_slide_move *move, bw_vec3 start)
{
    bw_hit below = trace_vertically(move, start, -1);
    bw_hit landing = trace_vertically(move, move->origin, fminf(start.z - move->origin.z, 0));
    float foot = below.fraction < 1 ? contact_of_sphere(move, &below).z : start.z - move->shape.radius;
    return landing.fraction < 1 && contact_of_sphere(move, &landing).z > foot + move->step + BW_SKIN;
}

void bw_step_slide(bw_slide_move *move, bool apply_gravity, float gravity)
{
    bw_vec3 start = move->origin, start_velocity = move->velocity;
    if (!bw_slide(move, apply_gravity, gravity))
        return;
    // A body that is rising steps only from just above a floor.
    if (move->velocity.z > 0 && bw_trace_down(move, start, move->step).normal.z < BW_MIN_WALK_NORMAL)
        return;
    bw_hit up = trace_vertically(move, start, move->step);
    if (up.all_solid)
        return;

    // Up, across, and down again by as much as it went up.
    bw_slide_move raised = *move;
    raised.origin = up.end;
    raised.velocity = start_velocity;
    bw_slide(&raised, apply_gravity, gravity);
    if (move->shape.radius > 0 && sphere_climbs_too_high(&raised, start))
        return;
    bw_hit down = bw_trace_down(&raised, raised.origin, up.end.z - start.z);
    raised.origin = down.end;
    if (down.fraction < 1)
        raised.velocity = bw_clip_velocity(raised.velocity, down.normal);
    raised.stepped = raised.origin.z - start.z;
    *move = raised;
}

bw_hit bw_trace_sliding(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to)
{
    bw_hit hit = bw_trace_obstacles(obstacles, shape, from, to);
    if (hit.fraction == 1 || hit.all_solid)
        return hit;
    // The slide's tolerances are speeds, made for a move that takes about a tick.
    bw_slide_move move = {
        .obstacles = obstacles, .shape = shape, .origin = from, .step = BW_STEP_HEIGHT, .seconds = 1.0f / 128};
    move.velocity = bw_scale(bw_sub(to, from), 1 / move.seconds);
    bw_slide_move stepping = move;
    bw_slide(&move, false, 0);
    bw_step_slide(&stepping, false, 0);
    // Quake III's step always stands. Over a long move it might run into a lintel that the slide passes under.
    bw_vec3 heading = {to.x - from.x, to.y - from.y, 0};
    hit.end = bw_dot(bw_sub(stepping.origin, move.origin), heading) > 0 ? stepping.origin : move.origin;
    return hit;
}
