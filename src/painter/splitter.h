/// Choosing the plane for a node.
#pragma once

#include "base/random.h"
#include "painter/fragments.h"

/// The best of some planes drawn at random. It either holds one of the pieces, or has some wholly on each side, so
/// that every list after it is shorter. There is at least one piece.
bw_dplane bw_choose_splitter(bw_triangles input, bw_pieces pieces, const bw_point_pool *pool, bw_random *random);
