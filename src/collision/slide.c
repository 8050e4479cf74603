#include "collision/slide.h"

#define OVERCLIP 1.001f
#define LEAVING 0.1 // the least speed away from a plane that counts as clear of it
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

void bw_note_bump(bw_slide_move *motion, uint32_t entity)
{
    for (uint32_t i = 0; i < motion->bumped_count; i++)
        if (motion->bumped[i] == entity)
            return;
    if (entity != BW_NONE && motion->bumped_count < BW_MAX_BUMPED)
        motion->bumped[motion->bumped_count++] = entity;
}

static velocities clip_both(velocities both, bw_vec3 normal)
{
    return (velocities){bw_clip_velocity(both.moving, normal), bw_clip_velocity(both.final, normal)};
}

/// The first plane from `start` on that `velocity` runs into, leaving out two; or the count.
static uint32_t next_blocker(const planes *met, bw_vec3 velocity, uint32_t start, uint32_t skip, uint32_t skip_too)
{
    while (start < met->count &&
           (start == skip || start == skip_too || bw_dot(velocity, met->normals[start]) >= LEAVING))
        start++;
    return start;
}

/// Turns the velocities along a plane, or along the crease of two. False in a corner of three.
static bool deflect(const planes *met, velocities *both)
{
    uint32_t first = next_blocker(met, both->moving, 0, BW_NONE, BW_NONE);
    if (first == met->count)
        return true;
    velocities turned = clip_both(*both, met->normals[first]);
    for (uint32_t second = 0; (second = next_blocker(met, turned.moving, second, first, first)) < met->count;
         second++) {
        turned = clip_both(turned, met->normals[second]);
        if (bw_dot(turned.moving, met->normals[first]) >= 0)
            continue;
        bw_vec3 crease = bw_normalize(bw_cross(met->normals[first], met->normals[second]));
        turned.moving = bw_scale(crease, bw_dot(crease, both->moving));
        turned.final = bw_scale(crease, bw_dot(crease, both->final));
        if (next_blocker(met, turned.moving, 0, first, second) < met->count)
            return false;
    }
    *both = turned;
    return true;
}

/// False if the body is brought to a stop.
static bool meet_plane(planes *met, bw_vec3 normal, velocities *both)
{
    if (met->count == MAX_PLANES)
        return false;
    for (uint32_t i = 0; i < met->count; i++) {
        // Meeting a plane again is rounding, which a nudge away from it mends.
        if (bw_dot(normal, met->normals[i]) > SAME_PLANE) {
            both->moving = bw_add(both->moving, normal);
            return true;
        }
    }
    met->normals[met->count++] = normal;
    return deflect(met, both);
}

bool bw_slide(bw_slide_move *motion, bool falls, float gravity)
{
    velocities both = {motion->velocity, motion->velocity};
    if (falls) {
        both.final.z -= gravity * motion->seconds;
        both.moving.z = (both.moving.z + both.final.z) * 0.5f;
        if (motion->has_ground)
            both.moving = bw_clip_velocity(both.moving, motion->ground_normal);
    }
    bw_vec3 unhindered = both.final;
    planes met = {0};
    if (motion->has_ground)
        met.normals[met.count++] = motion->ground_normal;
    met.normals[met.count++] = bw_normalize(both.moving); // so that it never turns back

    float seconds = motion->seconds;
    int traces = 0;
    for (; traces < MAX_TRACES; traces++) {
        bw_vec3 goal = bw_add_scaled(motion->origin, both.moving, seconds);
        bw_hit hit = bw_trace_obstacles(motion->obstacles, motion->shape, motion->origin, goal);
        if (hit.all_solid) {
            motion->velocity = (bw_vec3){both.moving.x, both.moving.y, 0};
            return true;
        }
        motion->origin = hit.end;
        if (hit.fraction == 1)
            break;
        bw_note_bump(motion, hit.entity);
        seconds -= seconds * hit.fraction;
        if (!meet_plane(&met, hit.normal, &both)) {
            motion->velocity = (bw_vec3){0};
            return true;
        }
    }
    motion->velocity = motion->keeps_velocity ? unhindered : falls ? both.final : both.moving;
    return traces > 0;
}

static bw_hit trace_vertically(const bw_slide_move *motion, bw_vec3 from, float rise)
{
    return bw_trace_obstacles(motion->obstacles, motion->shape, from, (bw_vec3){from.x, from.y, from.z + rise});
}

static bw_vec3 contact_of_sphere(const bw_slide_move *motion, const bw_hit *hit)
{
    return bw_add_scaled(hit->end, hit->normal, -(motion->shape.radius + BW_SKIN));
}

bw_hit bw_trace_down(const bw_slide_move *motion, bw_vec3 from, float depth)
{
    bw_hit hit = trace_vertically(motion, from, -depth);
    if (!(motion->shape.radius > 0) || hit.fraction == 1 || hit.normal.z <= 0 || hit.normal.z == 1)
        return hit;
    bw_vec3 inward = bw_normalize((bw_vec3){-hit.normal.x, -hit.normal.y, 0});
    bw_vec3 spot = bw_add_scaled(contact_of_sphere(motion, &hit), inward, 0.5f), up = {0, 0, 1};
    bw_hit top = bw_trace_obstacles(motion->obstacles, (bw_shape){0}, bw_add(spot, up), bw_sub(spot, up));
    if (top.normal.z >= BW_MIN_WALK_NORMAL && top.normal.z > hit.normal.z)
        hit.normal = top.normal;
    return hit;
}

/// A sphere that is raised by a step could roll onto a ledge higher than that, by as much as its radius.
static bool sphere_climbs_too_high(const bw_slide_move *motion, bw_vec3 start)
{
    bw_hit footing = trace_vertically(motion, start, -1);
    bw_hit landing = trace_vertically(motion, motion->origin, fminf(start.z - motion->origin.z, 0));
    float foot = footing.fraction < 1 ? contact_of_sphere(motion, &footing).z : start.z - motion->shape.radius;
    return landing.fraction < 1 && contact_of_sphere(motion, &landing).z > foot + BW_STEP_HEIGHT + BW_SKIN;
}

void bw_step_slide(bw_slide_move *motion, bool falls, float gravity)
{
    bw_vec3 start = motion->origin, start_velocity = motion->velocity;
    if (!bw_slide(motion, falls, gravity))
        return;
    if (motion->velocity.z > 0 && bw_trace_down(motion, start, BW_STEP_HEIGHT).normal.z < BW_MIN_WALK_NORMAL)
        return;
    bw_hit up = trace_vertically(motion, start, BW_STEP_HEIGHT);
    if (up.all_solid)
        return;

    bw_slide_move raised = *motion;
    raised.origin = up.end;
    raised.velocity = start_velocity;
    bw_slide(&raised, falls, gravity);
    if (motion->shape.radius > 0 && sphere_climbs_too_high(&raised, start))
        return;
    bw_hit down = bw_trace_down(&raised, raised.origin, up.end.z - start.z);
    raised.origin = down.end;
    if (down.fraction < 1)
        raised.velocity = bw_clip_velocity(raised.velocity, down.normal);
    raised.stepped = raised.origin.z - start.z;
    *motion = raised;
}

bw_hit bw_trace_sliding(const bw_obstacles *obstacles, bw_shape shape, bw_vec3 from, bw_vec3 to)
{
    bw_hit hit = bw_trace_obstacles(obstacles, shape, from, to);
    if (hit.fraction == 1 || hit.all_solid)
        return hit;
    // The slide's tolerances are speeds, made for a move that takes about a tick.
    bw_slide_move motion = {.obstacles = obstacles, .shape = shape, .origin = from, .seconds = 1.0f / 128};
    motion.velocity = bw_scale(bw_sub(to, from), 1 / motion.seconds);
    bw_slide_move stepping = motion;
    bw_slide(&motion, false, 0);
    bw_step_slide(&stepping, false, 0);
    // The game's step always stands. Over a long move it might run into a lintel that the slide passes under.
    bw_vec3 heading = {to.x - from.x, to.y - from.y, 0};
    hit.end = bw_dot(bw_sub(stepping.origin, motion.origin), heading) > 0 ? stepping.origin : motion.origin;
    return hit;
}
