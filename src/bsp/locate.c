#include "bsp/locate.h"

#include "base/limits.h"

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
    int32_t waiting[BW_LIMIT_TREE_DEPTH + 1];
    waiting[0] = 0;
    for (uint32_t count = 1; count;) {
        int32_t at = waiting[--count];
        if (at < 0) {
            visit(context, (uint32_t)(-1 - at));
            continue;
        }
        const bw_node *node = &bsp->nodes[at];
        bw_plane plane = bsp->planes[node->plane];
        int foremost = (plane.normal.x > 0) | (plane.normal.y > 0) << 1 | (plane.normal.z > 0) << 2;
        if (bw_plane_distance(plane, bw_bounds_corner(box, foremost ^ 7)) <= 0)
            waiting[count++] = node->children[1];
        if (bw_plane_distance(plane, bw_bounds_corner(box, foremost)) > 0)
            waiting[count++] = node->children[0];
    }
}
