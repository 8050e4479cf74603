#include "painter/fragments.h"

#include <string.h>

static void add_fragment(bw_fragments *fragments, uint32_t triangle, const bw_dvec3 *points, uint32_t count,
                         bw_point_pool *pool)
{
    BW_PUSH(*fragments, (bw_fragment){triangle, pool->count, count});
    BW_RESERVE(*pool, count);
    memcpy(pool->items + pool->count, points, count * sizeof *points);
    pool->count += count;
}

bw_fragments bw_fragments_of(bw_triangles input, bw_point_pool *pool)
{
    bw_fragments fragments = {0};
    for (uint32_t i = 0; i < input.count; i++) {
        const bw_vec3 *corners = input.triangles[i].corners;
        if (bw_triangle_plane(&input.triangles[i], &(bw_dplane){0}))
            add_fragment(&fragments, i,
                         (bw_dvec3[]){bw_to_dvec3(corners[0]), bw_to_dvec3(corners[1]), bw_to_dvec3(corners[2])}, 3,
                         pool);
    }
    return fragments;
}

void bw_partition_fragments(bw_fragments fragments, bw_dplane plane, bw_point_pool *pool, bw_fragments sorted[3])
{
    for (uint32_t i = 0; i < fragments.count; i++) {
        bw_fragment fragment = fragments.items[i];
        bw_plane_side facing =
            bw_polygon_classify(pool->items + fragment.first_point, fragment.point_count, plane, BW_PAINTER_EPSILON);
        if (facing != BW_SIDE_CROSS) {
            BW_PUSH(sorted[facing], fragment);
            continue;
        }
        bw_polygon front, back;
        bw_polygon_split(pool->items + fragment.first_point, fragment.point_count, plane, BW_PAINTER_EPSILON, &front,
                         &back);
        add_fragment(&sorted[BW_SIDE_FRONT], fragment.triangle, front.points, front.count, pool);
        add_fragment(&sorted[BW_SIDE_BACK], fragment.triangle, back.points, back.count, pool);
    }
}
