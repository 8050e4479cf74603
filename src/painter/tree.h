/// A BSP tree of polygons, which gives an order that paints them correctly from any eye.
#pragma once

#include "base/memory.h"
#include "base/polygon.h"

/// A polygon this near a plane lies in it.
#define BW_PAINTER_EPSILON 0.02

/// A convex part of one triangle, which turns the same way.
typedef struct {
    uint32_t triangle;
    uint32_t first_point, point_count;
} bw_fragment;

typedef struct {
    bw_dplane plane;
    uint32_t children[2];                    ///< front, then back; BW_NONE for nothing
    uint32_t first_fragment, fragment_count; ///< those in the plane, in the order of their triangles
} bw_painter_node;

typedef struct {
    BW_ARRAY(bw_painter_node) nodes; ///< node 0 is the root, unless there are none
    BW_ARRAY(bw_fragment) fragments;
    BW_ARRAY(bw_dvec3) points;
    uint32_t polygon_count; ///< the triangles that have any area
    uint32_t depth;
} bw_painter_tree;

typedef struct {
    const bw_triangle *triangles;
    uint32_t count;
} bw_triangles;

/// The tree with the fewest fragments of `tries` seeded ones. `fragments`, which may be NULL, gets the count of each.
/// NULL if the triangles are past a limit; the error does not name the file.
bw_painter_tree *bw_painter_tree_build(bw_triangles input, uint32_t tries, uint64_t seed, uint64_t *fragments,
                                       bw_error *error);

/// Cuts the triangles by the planes of an earlier tree's nodes. NULL unless that uses each plane and places each
/// triangle. Whatever the planes are, a tree that comes back gives a correct order.
bw_painter_tree *bw_painter_tree_rebuild(bw_triangles input, const bw_dplane *planes, uint32_t plane_count);

void bw_painter_tree_destroy(bw_painter_tree *tree);

/// What a walk hands over. `points` lasts only for the call.
typedef struct {
    uint32_t triangle;
    bool moving;    ///< it is of the walk's own triangles, and not the tree's
    uint32_t layer; ///< equal for polygons that lie in one plane and come together
    const bw_dvec3 *points;
    uint32_t point_count;
} bw_painter_polygon;

/// Visits every fragment, far to near. The `moving` triangles are pushed down the tree on the way, cut as needed, and
/// visited in their places. The tree does not change.
void bw_walk_back_to_front(const bw_painter_tree *tree, bw_dvec3 eye, bw_triangles moving,
                           void (*visit)(void *context, const bw_painter_polygon *polygon), void *context);
