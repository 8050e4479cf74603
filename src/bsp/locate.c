// Finds the leaves that a point, a box or a line is in (Quake III: CM_PointLeafnum, CM_BoxLeafnums).
//
// Each node has a plane that cuts its space in two, and a child for the front and for the back. A point takes one way
// down, by its side of each plane, and ends in a leaf: a convex piece of the map. A box or a line can go both ways.
#include "bsp/locate.h"

#include "base/bitset.h"
#include "base/dvec.h"
#include "base/limits.h"

#include <assert.h>

uint32_t bw_leaf_at(const bw_bsp *bsp, bw_vec3 point)
{
    int32_t at = 0;
    while (at >= 0) {
        const bw_node *node = &bsp->nodes[at];
        at = node->children[bw_plane_distance(bsp->planes[node->plane], point) > 0 ? 0 : 1];
    }
    return (uint32_t)(-1 - at);
}

void bw_leaves_in_box(const bw_bsp *bsp, bw_bounds box, void (*visit)(void *context, uint32_t leaf), void *context)
{
    int32_t stack[BW_LIMIT_TREE_DEPTH + 1];
    stack[0] = 0;
    for (uint32_t count = 1; count;) {
        int32_t at = stack[--count];
        if (at < 0) {
            visit(context, (uint32_t)(-1 - at));
            continue;
        }
        const bw_node *node = &bsp->nodes[at];
        bw_plane plane = bsp->planes[node->plane];
        assert(count + 2 <= BW_COUNT(stack));
        int foremost = (plane.normal.x > 0) | (plane.normal.y > 0) << 1 | (plane.normal.z > 0) << 2;
        if (bw_plane_distance(plane, bw_bounds_corner(box, foremost ^ 7)) <= 0)
            stack[count++] = node->children[1];
        if (bw_plane_distance(plane, bw_bounds_corner(box, foremost)) > 0)
            stack[count++] = node->children[0];
    }
}

typedef struct {
    const bw_bsp *bsp;
    uint64_t touched[BW_LIMIT_AREAS / 64];
} area_set;

static void add_area(void *context, uint32_t leaf)
{
    area_set *set = context;
    if (set->bsp->leaves[leaf].area >= 0)
        bw_bit_set(set->touched, (uint32_t)set->bsp->leaves[leaf].area);
}

uint32_t bw_areas_in_box(const bw_bsp *bsp, bw_bounds box, int32_t *areas, uint32_t room)
{
    area_set set = {.bsp = bsp};
    bw_leaves_in_box(bsp, box, add_area, &set);
    uint32_t count = 0;
    for (uint32_t area = 0; area < bsp->area_count; area++)
        if (bw_bit_test(set.touched, area) && count++ < room)
            areas[count - 1] = (int32_t)area;
    return count;
}

typedef struct {
    const bw_bsp *bsp;
    bw_dvec3 from, to;
    bw_span *spans;
    uint32_t room, count;
    int32_t last_area;
} line_walk;

static void add_span(line_walk *walk, bw_span span)
{
    if (!walk->count || span.area != walk->last_area) {
        if (walk->count++ < walk->room)
            walk->spans[walk->count - 1] = span;
    } else if (walk->count <= walk->room) {
        walk->spans[walk->count - 1].to = span.to;
    }
    walk->last_area = span.area;
}

static void walk_line(line_walk *walk, int32_t child, double start, double end)
{
    while (child >= 0) {
        const bw_node *node = &walk->bsp->nodes[child];
        bw_dplane plane = {bw_to_dvec3(walk->bsp->planes[node->plane].normal), walk->bsp->planes[node->plane].distance};
        double distance = bw_dplane_distance(plane, walk->from), slope = bw_dplane_distance(plane, walk->to) - distance;
        double crossing = slope != 0 ? -distance / slope : -1;
        if (crossing > start && crossing < end) {
            walk_line(walk, node->children[slope > 0], start, crossing);
            start = crossing;
        }
        child = node->children[slope == 0 ? distance <= 0 : (slope > 0) != (crossing <= start)];
    }
    add_span(walk, (bw_span){start, end, walk->bsp->leaves[-1 - child].area});
}

uint32_t bw_spans_along(const bw_bsp *bsp, bw_vec3 from, bw_vec3 to, bw_span *spans, uint32_t room)
{
    line_walk walk = {.bsp = bsp, .from = bw_to_dvec3(from), .to = bw_to_dvec3(to), .spans = spans, .room = room};
    walk_line(&walk, 0, 0, 1);
    return walk.count;
}

bw_bounds bw_brush_box(const bw_bsp *bsp, const bw_brush *brush)
{
    float reach[6];
    for (uint32_t i = 0; i < 6; i++)
        reach[i] = bsp->planes[bsp->sides[brush->first_side + i].plane].distance;
    return (bw_bounds){{-reach[0], -reach[2], -reach[4]}, {reach[1], reach[3], reach[5]}};
}
