/// Lists of polygons that are being cut, for building a tree and for walking one.
#pragma once

#include "base/random.h"
#include "painter/tree.h"

typedef BW_ARRAY(bw_fragment) bw_fragments;
typedef BW_ARRAY(bw_dvec3) bw_point_pool;

/// Leaves out those with no area.
bw_fragments bw_fragments_of(bw_triangles input, bw_point_pool *pool);

/// Appends each fragment, or its halves, to `sorted[BW_SIDE_ON]`, `sorted[BW_SIDE_FRONT]` or `sorted[BW_SIDE_BACK]`,
/// keeping their order.
void bw_partition_fragments(bw_fragments fragments, bw_dplane plane, bw_point_pool *pool, bw_fragments sorted[3]);

/// The best of some planes drawn at random. It either holds one of the fragments, or has some wholly on each side, so
/// that every list after it is shorter. There is at least one fragment.
bw_dplane bw_choose_splitter(bw_triangles input, bw_fragments fragments, const bw_point_pool *pool, bw_random *random);
