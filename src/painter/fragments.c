#include "painter/fragments.h"

#include <string.h>

static void add_piece(bw_pieces *pieces, uint32_t triangle, const bw_dvec3 *points, uint32_t count, bw_point_pool *pool)
{
    BW_PUSH(*pieces, (bw_fragment){triangle, pool->count, count});
    BW_RESERVE(*pool, count);
    memcpy(pool->items + pool->count, points, count * sizeof *points);
    pool->count += count;
}

bw_pieces bw_pieces_of(bw_triangles input, bw_point_pool *pool)
{
    bw_pieces pieces = {0};
    for (uint32_t i = 0; i < input.count; i++) {
        const bw_vec3 *corners = input.triangles[i].corners;
        if (bw_triangle_plane(&input.triangles[i], &(bw_dplane){0}))
            add_piece(&pieces, i,
                      (bw_dvec3[]){bw_to_dvec3(corners[0]), bw_to_dvec3(corners[1]), bw_to_dvec3(corners[2])}, 3, pool);
    }
    return pieces;
}

void bw_sort_pieces(bw_pieces pieces, bw_dplane plane, bw_point_pool *pool, bw_pieces sorted[3])
{
    for (uint32_t i = 0; i < pieces.count; i++) {
        bw_fragment piece = pieces.items[i];
        bw_plane_side facing =
            bw_polygon_classify(pool->items + piece.first_point, piece.point_count, plane, BW_PAINTER_EPSILON);
        if (facing != BW_SIDE_CROSS) {
            BW_PUSH(sorted[facing], piece);
            continue;
        }
        bw_polygon front, back;
        bw_polygon_split(pool->items + piece.first_point, piece.point_count, plane, BW_PAINTER_EPSILON, &front, &back);
        add_piece(&sorted[BW_SIDE_FRONT], piece.triangle, front.points, front.count, pool);
        add_piece(&sorted[BW_SIDE_BACK], piece.triangle, back.points, back.count, pool);
    }
}
