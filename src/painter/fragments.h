/// Lists of polygons that are being cut, for building a tree and for walking one.
#pragma once

#include "painter/tree.h"

typedef BW_ARRAY(bw_fragment) bw_pieces;
typedef BW_ARRAY(bw_dvec3) bw_point_pool;

/// Leaves out those with no area.
bw_pieces bw_pieces_of(bw_triangles input, bw_point_pool *pool);

/// Appends each piece, or its halves, to `sorted[BW_SIDE_ON]`, `sorted[BW_SIDE_FRONT]` or `sorted[BW_SIDE_BACK]`,
/// keeping their order.
void bw_sort_pieces(bw_pieces pieces, bw_dplane plane, bw_point_pool *pool, bw_pieces sorted[3]);
