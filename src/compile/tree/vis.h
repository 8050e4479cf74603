/// The visibility stage: leaves are grouped into clusters, and each cluster gets its potentially visible set (PVS).
#pragma once

#include "compile/state.h"
#include "compile/tree/tree.h"

/// All the portals between two clusters, as one winding that faces into the first.
typedef struct {
    bw_winding winding;
    bw_dplane plane;
    uint32_t clusters[2];
} bw_cluster_portal;

typedef struct {
    uint32_t cluster_count;
    BW_ARRAY(bw_cluster_portal) portals;
    uint8_t *pvs; ///< a row of bits for each cluster; NULL if everything is visible
    uint32_t row_bytes;
} bw_vis;

/// Gives each open leaf its cluster, and makes the portals between clusters.
void bw_make_clusters(const bw_compile_state *state, bw_tree *tree, bw_vis *vis);
/// The text of a .prt file. Free it.
char *bw_portal_file(const bw_vis *vis);
/// Fills `pvs`.
void bw_compute_pvs(bw_compile_state *state, bw_vis *vis);
