/// A flattened node tree that culls faces quickly.
#pragma once

#include "visibility/pvs.h"

typedef struct bw_face_tree bw_face_tree;

/// Face f is bit `bits[f]`, or is left out if that is BW_NONE. `bounds[f]` holds whatever may be drawn of it.
bw_face_tree *bw_face_tree_create(const bw_bsp *bsp, const uint32_t *bits, const bw_bounds *bounds);
void bw_face_tree_destroy(bw_face_tree *tree);

/// As bw_mark_visible_faces, but it also leaves out some faces that are off screen while their leaf is on screen.
void bw_face_tree_mark(const bw_face_tree *tree, const bw_cull_view *view, uint64_t *bitset);
