/// One trace in progress. A search gathers the solids that could decide it, in whatever order is fastest, and
/// bw_settle then gives the answer that the game's own order would.
#pragma once

#include "base/limits.h"
#include "collision/world.h"

typedef enum { BW_TOUCH_HIT, BW_TOUCH_STARTS_IN, BW_TOUCH_STAYS_IN } bw_touch_kind;

typedef struct {
    bw_touch_kind kind;
    uint32_t solid, side;
    float fraction; ///< where it would stop the sweep; 0 unless it is a hit
    float reach;    ///< how far the sweep must get to notice: more than `fraction` only for a ray and a facet
    bw_vec3 normal;
} bw_touch;

enum { BW_MAX_TOUCHES = 32 };

typedef struct bw_sweep {
    bw_vec3 from, to; ///< of the shape's centre, in the model's frame
    bw_vec3 extents;  ///< half the shape's size
    float radius;
    uint32_t mask;
    bool is_ray;
    bool is_still; ///< a test for overlap

    float limit;             ///< nothing farther along can matter
    uint32_t start_contents; ///< of every solid that it starts in
    uint32_t touch_count;
    bw_touch touches[BW_MAX_TOUCHES];
} bw_sweep;

typedef void bw_search(const bw_collision *world, int32_t entrance, bw_sweep *sweep);

/// Runs on any processor.
bw_search bw_search_portable;
/// Finds exactly what that does, with vector instructions if this processor has them.
bw_search *bw_best_search(void);

/// For a search to call.
void bw_note_touch(const bw_collision *world, bw_sweep *sweep, const bw_touch *touch);
void bw_sweep_sphere(const bw_collision *world, bw_sweep *sweep, uint32_t solid);

/// Fills in all but `end`, `model` and `entity`.
void bw_settle(const bw_collision *world, uint32_t model, bw_sweep *sweep, bw_hit *hit);

/// A stretch of the sweep, in fractions, and the subtree that it is in.
typedef struct {
    int32_t child;
    float start, end;
} bw_stretch;

/// A way down a tree of planes, nearest side first.
typedef struct {
    uint32_t waiting_count;
    bw_stretch waiting[BW_LIMIT_TREE_DEPTH + 1];
} bw_descent;

/// Takes a stretch through a node. If the shape comes within a unit of both sides, the later one is left waiting.
static inline bw_stretch bw_descend(bw_descent *descent, const bw_sweep *sweep, bw_stretch stretch, bw_plane plane,
                                    const int32_t *children)
{
    bw_vec3 slopes = {fabsf(plane.normal.x), fabsf(plane.normal.y), fabsf(plane.normal.z)};
    float margin = bw_dot(slopes, sweep->extents) + 1;
    float height = bw_plane_distance(plane, sweep->from), climb = bw_plane_distance(plane, sweep->to) - height;
    float first = height + climb * stretch.start, last = height + climb * stretch.end;
    if (BW_MIN(first, last) >= margin || BW_MAX(first, last) < -margin)
        return (bw_stretch){children[first < 0], stretch.start, stretch.end};

    bw_stretch sooner = {children[climb > 0], stretch.start, stretch.end};
    bw_stretch later = {children[!(climb > 0)], stretch.start, stretch.end};
    if (climb != 0) {
        float crossing = -height / climb, overlap = margin / fabsf(climb);
        sooner.end = BW_MIN(crossing + overlap, stretch.end);
        later.start = BW_MAX(crossing - overlap, stretch.start);
    }
    descent->waiting[descent->waiting_count++] = later;
    return sooner;
}

/// The next waiting stretch that starts within `limit`.
static inline bool bw_resume(bw_descent *descent, float limit, bw_stretch *stretch)
{
    while (descent->waiting_count) {
        *stretch = descent->waiting[--descent->waiting_count];
        if (stretch->start <= limit)
            return true;
    }
    return false;
}
