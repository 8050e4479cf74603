/// All the triangles that a level draws, where they are as it starts, in a bounding volume hierarchy. Collision cannot
/// say what is seen: glass and caulk are solid, and most models are not.
#pragma once

#include "base/box_tree.h"
#include "check/run.h"

typedef struct {
    bw_triangle shape; ///< clockwise from the front
    uint32_t face;
    uint32_t entity; ///< BW_NONE for the world
    bool opaque, two_sided;
} bw_drawn_triangle;

typedef struct {
    BW_ARRAY(bw_drawn_triangle) triangles;
    bw_box_tree boxes;
    bool whole;    ///< else it is empty: the level has over BW_LIMIT_SIGHT_TRIANGLES
    uint64_t work; ///< the nodes and triangles that queries have tested
} bw_triangle_tree;

bw_triangle_tree bw_triangle_tree_create(const bw_check_run *run);
void bw_triangle_tree_free(bw_triangle_tree *tree);

typedef BW_ARRAY(uint32_t) bw_triangle_list;

/// Replaces the list with the triangles whose boxes touch `box`.
void bw_triangles_in_box(bw_triangle_tree *tree, bw_bounds box, bw_triangle_list *found);

/// Whether the segment meets the drawn side of a triangle.
bool bw_segment_meets_triangle(bw_triangle_tree *tree, bw_vec3 from, bw_vec3 to, bool opaque_only);

bw_bounds bw_triangle_bounds(const bw_triangle *triangle);

/// Points to the front, and is twice as long as the area.
static inline bw_vec3 bw_front_of(const bw_triangle *triangle)
{
    return bw_cross(bw_sub(triangle->corners[2], triangle->corners[0]),
                    bw_sub(triangle->corners[1], triangle->corners[0]));
}
